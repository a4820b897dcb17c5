#include <benchmark/benchmark.h>

#include <chrono>

#include "formats/link/link.hpp"
#include "project/compile/compile.hpp"
#include "project/templates/templates.hpp"
#include "runtime/match/tape.hpp"
#include "runtime/match/timing.hpp"
#include "sim/math/geometry.hpp"
#include "tests/battles/battle.hpp"

namespace sandtable::tests {
namespace {

using namespace sim;

std::shared_ptr<const formats::Stage> three_way() {
  return formats::link_mission(project::compile(project::load_template("modern").value()),
                               "three_way")
      .value();
}

// Chains of a condition and an action, of the kinds that missions wait on. Few ever fire.
void add_waiting_graph(Battle& battle, int nodes) {
  Dice dice(3);
  battle.scenario.graph.variables.resize(1);
  const auto units = static_cast<std::int32_t>(battle.scenario.units.size());
  for (int chain = 0; chain < nodes / 2; ++chain) {
    Node condition{.team = static_cast<TeamIndex>(chain / 8 % 2), .count = 30 + dice.below(units)};
    constexpr std::array kinds{NodeKind::enters, NodeKind::enters,  NodeKind::leaves,
                               NodeKind::losses, NodeKind::health,  NodeKind::seen,
                               NodeKind::time,   NodeKind::variable};
    condition.kind = kinds.at(chain % kinds.size());
    if (chain % 8 < 3) {
      const Point centre = dice.point(battle.terrain.extent());
      condition.region = battle.region(centre, 20 + dice.below(40));
    }
    if (chain % 16 == 3 || chain % 8 == 4 || chain % 8 == 5)
      condition.units.unit = battle.scenario.units[dice.below(units)].id;
    condition.duration = seconds(dice.below(900));
    condition.share = Permille{500};
    condition.variable = 0;
    condition.value = 1;
    battle.after(battle.add(condition), {.kind = NodeKind::message});
  }
}

// The clash with and without the graph, tick about, so that both meet the same machine.
void graph_cost(benchmark::State& state) {
  Battle battle = clash(10'000);
  for (auto _ : state) {
    std::vector<Simulation> both;
    both.push_back(battle.start());
    add_waiting_graph(battle, static_cast<int>(state.range(0)));
    both.push_back(battle.start());
    std::array<runtime::TickTimer, 2> timers;
    for (int tick = 0; tick < seconds(30).raw; ++tick) {
      for (const int turn : {tick % 2, 1 - tick % 2})
        timers.at(turn).time(
            [&] { both[turn].step(tick == 0 ? battle.opening : std::span<const Command>{}); });
    }
    state.counters["mean_ms"] = timers[0].result().mean_ms;
    state.counters["added_percent"] =
        (timers[1].result().wall_s / timers[0].result().wall_s - 1) * 100;
  }
}

void time_match(benchmark::State& state, const std::shared_ptr<const Scenario>& scenario,
                Ticks limit) {
  for (auto _ : state) {
    Simulation simulation(scenario, 1);
    simulation.prepare_routes();
    state.counters["opening_units"] = static_cast<double>(simulation.alive());
    runtime::TickTimer timer;
    while (simulation.tick() < limit && simulation.outcome() == Outcome::undecided)
      timer.time([&] { simulation.step(); });
    const runtime::Timing timing = timer.result();
    state.counters["game_s"] = simulation.tick().raw / static_cast<double>(ticks_per_second);
    state.counters["times_real_time"] = state.counters["game_s"] / timing.cpu_s;
    state.counters["p99_ms"] = timing.p99_ms;
    state.counters["max_ms"] = timing.max_ms;
  }
}

void three_way_match(benchmark::State& state) {
  time_match(state, three_way()->scenario, seconds(600));
}

// Eight copies of one of three_way's bases in a ring on open ground, with 625 units each.
void eight_ais(benchmark::State& state) {
  const auto stage = three_way();
  auto scenario = std::make_shared<Scenario>(*stage->scenario);
  std::vector<UnitSetup> base = std::exchange(scenario->units, {});
  std::erase_if(base, [](const UnitSetup& unit) { return unit.team != 0; });
  const auto keep = [&](const UnitSetup& unit) { return scenario->types[unit.type].key_structure; };
  const Point home = std::ranges::find_if(base, keep)->at;
  for (std::size_t index = 0; base.size() < 625; ++index) {
    if (!scenario->types[base[index].type].structure) base.push_back(base[index]);
  }
  scenario->terrain = std::make_shared<Terrain>(
      Terrain::flat(512, 512, metres(4),
                    stage->scenario->terrain->surface(stage->scenario->terrain->cell_at(home))));
  scenario->teams.resize(8, scenario->teams.front());
  for (TeamIndex team = 0; team < 8; ++team) {
    scenario->teams[team].side = team;
    for (UnitSetup unit : base) {
      unit.id = UnitId{scenario->units.size() + 1};
      unit.team = team;
      unit.at =
          unit.at - home + at(1024, 1024) + along(direction_of(degrees(45 * team)), metres(800));
      scenario->units.push_back(unit);
    }
  }
  time_match(state, scenario, seconds(180));
}

// Half an hour of three_way, whose headquarters cannot fall.
void seek_and_resume(benchmark::State& state) {
  auto stage = std::make_shared<formats::Stage>(*three_way());
  auto scenario = std::make_shared<Scenario>(*stage->scenario);
  for (UnitRules& type : scenario->types)
    type.health = type.key_structure ? limits::health : type.health;
  stage->scenario = scenario;
  const auto milliseconds = [](const auto& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
  };
  for (auto _ : state) {
    runtime::Tape tape(runtime::Run(stage, 1, 1), true);
    tape.seek(seconds(1800));
    state.counters["units_at_end"] = static_cast<double>(tape.simulation().alive());
    state.counters["keyframe_mib"] = static_cast<double>(tape.keyframe_bytes()) / (1 << 20);
    double worst = 0;
    Dice dice(1);
    for (int seeks = 0; seeks < 40; ++seeks)
      worst =
          std::max(worst, milliseconds([&] { tape.seek(Ticks{dice.below(seconds(1800).raw)}); }));
    state.counters["worst_seek_ms"] = worst;
    state.counters["resume_at_12_min_ms"] =
        milliseconds([&] { runtime::Tape(stage, tape.recording(), 1).seek(seconds(720)); });
  }
}

}  // namespace

BENCHMARK(graph_cost)
    ->Name("graph")
    ->ArgName("nodes")
    ->Arg(2000)
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);
BENCHMARK(three_way_match)->Name("three_way")->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK(eight_ais)->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK(seek_and_resume)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace sandtable::tests

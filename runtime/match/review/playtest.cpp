#include "runtime/match/review/playtest.hpp"

#include <algorithm>
#include <mutex>
#include <set>

#include "formats/records/review_records.hpp"
#include "runtime/match/run.hpp"
#include "runtime/match/rush.hpp"

namespace sandtable::runtime {
namespace {

using formats::StandIn;

constexpr std::int32_t most_heat_cells = 96;  // each way
constexpr std::uint8_t stuck_seconds = 30;
constexpr std::size_t most_stuck = 8;  // in one run

std::size_t cell_of(const Heat& heat, sim::Point at) {
  return static_cast<std::size_t>(std::clamp(at.z.raw / heat.cell_size.raw, 0, heat.depth - 1)) *
             heat.width +
         std::clamp(at.x.raw / heat.cell_size.raw, 0, heat.width - 1);
}

void watch_units(const sim::Simulation& simulation, Heat& heat, BotRun& run,
                 std::set<sim::UnitId>& stuck) {
  const sim::Units& units = simulation.state().units;
  for (sim::Row row = 0; row < units.rows(); ++row) {
    if (!units.alive(row)) continue;
    if (units.stance[row] >= sim::Stance::moving)
      ++heat.traffic[cell_of(heat, units.position[row])];
    if (units.stalled_seconds[row] >= stuck_seconds && stuck.size() < most_stuck &&
        stuck.insert(units.id[row]).second)
      run.stuck.push_back(
          {units.type[row], units.team[row], units.position[row], simulation.tick()});
  }
}

// A test of that one run, or of none if it was stopped.
Playtest play(const formats::Stage& stage, const PlaytestOptions& options, std::uint64_t seed,
              StandIn player) {
  Playtest test = playtest_of_nothing(stage);
  BotRun run{.seed = seed, .by_bot = player == StandIn::bot};
  sim::Simulation simulation(stage.scenario, seed);
  std::vector<sim::Command> due;
  for (const formats::TimedCommand& timed : replay_of(stage, run).commands)
    due.push_back(timed.command);
  std::set<sim::UnitId> stuck;
  while (simulation.outcome() == sim::Outcome::undecided &&
         simulation.tick() < options.tick_limit) {
    if (options.batch.stop.stop_requested()) return playtest_of_nothing(stage);
    if (const auto order = player == StandIn::rush ? rush_order(simulation) : std::nullopt) {
      due.emplace_back(*order);
      run.orders.push_back({simulation.tick(), *order});
    }
    simulation.step(std::exchange(due, {}));
    for (const sim::Event& event : simulation.events()) {
      if (event.kind == sim::EventKind::death) ++test.heat.deaths[cell_of(test.heat, event.at)];
    }
    if (simulation.tick().raw % sim::ticks_per_second == 0)
      watch_units(simulation, test.heat, run, stuck);
  }
  run.outcome = simulation.outcome();
  run.ticks = simulation.tick();
  run.hash = simulation.hash();
  const std::vector<sim::NodeStatus>& nodes = simulation.state().nodes;
  std::ranges::copy_if(
      simulation.objectives(), std::back_inserter(run.met),
      [&](sim::NodeIndex node) { return nodes[node].state == sim::ObjectiveState::met; });
  if (!run.by_bot) {
    test = playtest_of_nothing(stage);
    (player == StandIn::idle ? test.idle : test.rush) = std::move(run);
    return test;
  }
  std::ranges::transform(nodes, test.fired.begin(),
                         [](const sim::NodeStatus& node) { return node.fired > 0 ? 1 : 0; });
  test.runs.push_back(std::move(run));
  return test;
}

void add(Playtest& total, const Playtest& part) {
  for (const BotRun& run : part.runs)
    total.runs.insert(std::ranges::upper_bound(total.runs, run.seed, {}, &BotRun::seed), run);
  if (part.idle) total.idle = part.idle;
  if (part.rush) total.rush = part.rush;
  const auto sum = [](auto& into, const auto& from) {
    std::ranges::transform(into, from, into.begin(), std::plus{});
  };
  sum(total.fired, part.fired);
  sum(total.heat.deaths, part.heat.deaths);
  sum(total.heat.traffic, part.heat.traffic);
}

}  // namespace

Playtest playtest_of_nothing(const formats::Stage& stage) {
  const sim::Point extent = stage.scenario->terrain->extent();
  const sim::Length size = std::max(std::max(extent.x, extent.z) / most_heat_cells + sim::Length{1},
                                    stage.scenario->terrain->cell_size);
  Heat heat{(extent.x.raw + size.raw - 1) / size.raw, (extent.z.raw + size.raw - 1) / size.raw,
            size};
  heat.deaths.resize(static_cast<std::size_t>(heat.width) * heat.depth);
  heat.traffic = heat.deaths;
  return {.fired = std::vector<std::int32_t>(stage.scenario->graph.nodes.size()),
          .heat = std::move(heat)};
}

int Playtest::count(sim::Outcome outcome) const {
  return static_cast<int>(std::ranges::count(runs, outcome, &BotRun::outcome));
}

Rate Playtest::win_rate() const {
  return rate_of(count(sim::Outcome::victory), static_cast<int>(runs.size()));
}

Rate Playtest::rate_met(sim::NodeIndex objective) const {
  const auto meets = [objective](const BotRun& run) {
    return std::ranges::count(run.met, objective) > 0;
  };
  return rate_of(static_cast<int>(std::ranges::count_if(runs, meets)),
                 static_cast<int>(runs.size()));
}

const BotRun* Playtest::proof() const {
  const auto best = std::ranges::min_element(runs, {}, [](const BotRun& run) {
    return std::pair(run.outcome != sim::Outcome::victory, run.ticks);
  });
  return best != runs.end() && best->outcome == sim::Outcome::victory ? &*best : nullptr;
}

std::vector<sim::NodeIndex> Playtest::never_fired() const {
  std::vector<sim::NodeIndex> nodes;
  for (sim::NodeIndex node = 0; node < fired.size(); ++node) {
    if (fired[node] == 0 && !runs.empty()) nodes.push_back(node);
  }
  return nodes;
}

Playtest playtest(const std::shared_ptr<const formats::Stage>& stage,
                  const PlaytestOptions& options) {
  Playtest test = playtest_of_nothing(*stage);
  test.content_hash = sim::content_hash(*stage->scenario);
  test.first_seed = options.first_seed;
  test.planned = options.runs;
  test.tick_limit = options.tick_limit;
  const int share = (options.runs - options.shard + options.shards - 1) / options.shards;
  // The baselines tend to be the longest, so they start first.
  constexpr std::array baselines{StandIn::idle, StandIn::rush};
  const int ahead = options.shard == 0 ? static_cast<int>(baselines.size()) : 0;
  std::mutex adding;
  run_batch(options.batch, share + ahead, [&](int index) {
    const int place = index < ahead ? 0 : options.shard + (index - ahead) * options.shards;
    const Playtest one = play(*stage, options, options.first_seed + place,
                              index < ahead ? baselines[index] : StandIn::bot);
    const std::scoped_lock lock(adding);
    add(test, one);
  });
  return test;
}

Result<Playtest> join_shards(const formats::Stage& stage, std::span<const Playtest> shards) {
  if (shards.empty()) return fail("there are no shards to join");
  Playtest test = shards.front();
  if (test.content_hash != sim::content_hash(*stage.scenario))
    return fail("the shards are of other content, another mission or another difficulty");
  const auto plan = [](const Playtest& part) {
    return std::tuple(part.content_hash, part.first_seed, part.planned, part.tick_limit);
  };
  for (const Playtest& shard : shards.subspan(1)) {
    if (plan(shard) != plan(test)) return fail("the shards are of different playtests");
    add(test, shard);
  }
  if (const auto twice = std::ranges::adjacent_find(test.runs, {}, &BotRun::seed);
      twice != test.runs.end())
    return fail("seed {} is in two shards", twice->seed);
  if (std::ssize(test.runs) != test.planned)
    return fail("a shard is missing: these hold {} of {} runs", test.runs.size(), test.planned);
  return test;
}

formats::Replay replay_of(const formats::Stage& stage, const BotRun& run) {
  formats::Replay replay = blank_replay(stage, run.seed);
  const sim::Control control = run.by_bot ? sim::Control::ai : sim::Control::player;
  replay.commands.push_back({{}, sim::SetControl{sim::player_team(*stage.scenario), control}});
  replay.commands.insert(replay.commands.end(), run.orders.begin(), run.orders.end());
  if (run.ticks.raw == 0) return replay;
  replay.mods = stage.mods;
  replay.content_hash = sim::content_hash(*stage.scenario);
  replay.checkpoints.push_back({run.ticks, run.hash});
  return replay;
}

}  // namespace sandtable::runtime

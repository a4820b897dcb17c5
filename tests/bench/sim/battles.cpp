#include <benchmark/benchmark.h>
#include <malloc.h>

#include "runtime/match/threads.hpp"
#include "runtime/match/timing.hpp"
#include "sim/world/snapshot.hpp"
#include "tests/battles/battle.hpp"
#include "tests/bench/sim/modern.hpp"

namespace sandtable::tests {
namespace {

constexpr int battle_seconds = 30;

std::size_t heap_in_use() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

// Times the battle's first 30 s, the tick of the orders included and loading left out.
void time_battle(benchmark::State& state, const Battle& battle, int threads) {
  for (auto _ : state) {
    sim::Simulation simulation = battle.start(1, runtime::parallel_on(threads));
    simulation.prepare_routes();
    runtime::TickTimer timer;
    std::int32_t last_wait = 0;
    for (int tick = 0; tick < battle_seconds * sim::ticks_per_second; ++tick) {
      timer.time(
          [&] { simulation.step(tick == 0 ? battle.opening : std::span<const sim::Command>{}); });
      const auto& travel = simulation.state().units.travel;
      if (last_wait == tick && std::ranges::count(travel, sim::Travel::waiting) > 0) ++last_wait;
    }
    const runtime::Timing timing = timer.result();
    state.SetIterationTime(timing.wall_s);
    state.counters["cpu_ms_per_sim_s"] = timing.cpu_s * 1000 / battle_seconds;
    state.counters["mean_ms"] = timing.mean_ms;
    state.counters["p99_ms"] = timing.p99_ms;
    state.counters["max_ms"] = timing.max_ms;
    state.counters["ticks_to_route_all"] = last_wait + 1;
    state.counters["alive_percent"] = 100.0 * static_cast<double>(simulation.alive()) /
                                      static_cast<double>(battle.scenario.units.size());
  }
}

int argument(const benchmark::State& state, std::size_t index) {
  return static_cast<int>(state.range(index));
}

void clash_of(benchmark::State& state) {
  time_battle(state, clash(argument(state, 0)), argument(state, 1));
}

void modern_of(benchmark::State& state) { time_battle(state, modern_clash(argument(state, 0)), 1); }

void gap_of(benchmark::State& state) {
  const sim::SurfaceIndex wall = state.range(1) != 0 ? surface::stone : surface::water;
  time_battle(state, gap(argument(state, 0), wall), 1);
}

void maze_of(benchmark::State& state) {
  time_battle(state, maze(1024, argument(state, 0), 2000), argument(state, 1));
}

// Mixed units on hills and broken ground, which no fast path was made for.
void rough_of(benchmark::State& state) {
  Battle battle = random_battle(6, argument(state, 0) / 3);
  const sim::Point extent = battle.terrain.extent();
  for (sim::TeamIndex team = 0; team < 3; ++team) {
    battle.opening.emplace_back(
        battle.order_all(team, sim::OrderKind::attack_move, {extent.x / 2, extent.z / 2}));
  }
  time_battle(state, battle, 1);
}

// The heap that the clash holds after 10 s, less that of the same map with no units.
void memory_of(benchmark::State& state) {
  const Battle battle = clash(argument(state, 0));
  const auto heap_for = [&](const Battle& played) {
    const auto scenario = played.finish();
    const std::size_t before = heap_in_use();
    sim::Simulation simulation(scenario, 1);
    simulation.step(played.opening);
    while (simulation.tick() < sim::seconds(10)) simulation.step();
    return static_cast<double>(heap_in_use() - before);
  };
  Battle empty = battle;
  empty.scenario.units.resize(1);
  for (auto _ : state) {
    state.counters["bytes_per_unit"] = (heap_for(battle) - heap_for(empty)) / argument(state, 0);
  }
}

sim::Simulation clash_in_progress(int units) {
  const Battle battle = clash(units);
  sim::Simulation simulation = battle.start();
  simulation.step(battle.opening);
  while (simulation.tick() < sim::seconds(8)) simulation.step();
  return simulation;
}

void take_snapshot(benchmark::State& state) {
  const sim::Simulation simulation = clash_in_progress(argument(state, 0));
  for (auto _ : state) benchmark::DoNotOptimize(sim::State(simulation.state()));
  state.counters["bytes"] = static_cast<double>(sim::bytes_of(simulation.state()));
}

void restore_snapshot(benchmark::State& state) {
  sim::Simulation simulation = clash_in_progress(argument(state, 0));
  const sim::State snapshot = simulation.state();
  for (auto _ : state) simulation.restore(snapshot);
}

void hash_state(benchmark::State& state) {
  const sim::Simulation simulation = clash_in_progress(argument(state, 0));
  for (auto _ : state) benchmark::DoNotOptimize(simulation.hash());
}

void once(benchmark::internal::Benchmark* timed) {
  timed->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond);
}

}  // namespace

BENCHMARK(clash_of)
    ->Name("clash")
    ->ArgNames({"units", "threads"})
    ->ArgsProduct({{500, 2000, 10'000, 100'000}, {1}})
    ->Args({100'000, 2})
    ->Apply(once);
BENCHMARK(modern_of)->Name("modern")->ArgName("units")->Arg(500)->Arg(10'000)->Apply(once);
BENCHMARK(gap_of)
    ->Name("gap")
    ->ArgNames({"units", "wall_blocks_sight"})
    ->ArgsProduct({{10'000}, {0, 1}})
    ->Apply(once);
BENCHMARK(maze_of)
    ->Name("maze")
    ->ArgNames({"corridor", "threads"})
    ->ArgsProduct({{1, 3, 7, 15}, {1, 2}})
    ->Apply(once);
BENCHMARK(rough_of)->Name("rough")->ArgName("units")->Arg(600)->Arg(10'000)->Apply(once);
BENCHMARK(memory_of)->Name("memory")->Arg(100'000)->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK(take_snapshot)->Arg(10'000)->Unit(benchmark::kMillisecond);
BENCHMARK(restore_snapshot)->Arg(10'000)->Unit(benchmark::kMillisecond);
BENCHMARK(hash_state)->Arg(10'000)->Unit(benchmark::kMillisecond);

}  // namespace sandtable::tests

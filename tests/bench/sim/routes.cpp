#include <benchmark/benchmark.h>

#include <algorithm>
#include <ctime>
#include <utility>

#include "sim/nav/cost_grid.hpp"
#include "sim/nav/min_heap.hpp"
#include "tests/battles/moving_ai.hpp"
#include "tests/support/folders.hpp"

namespace sandtable::tests {
namespace {

constexpr double long_route_cells = 256;

// Textbook A* over cells, with the octile estimate, a binary heap, and memory that is reused.
class PlainAStar {
 public:
  explicit PlainAStar(const sim::Terrain& terrain)
      : stride_(terrain.width + 2),
        nodes_(static_cast<std::size_t>(stride_) * (terrain.depth + 2)) {
    for (std::int32_t z = 0; z < terrain.depth; ++z) {
      for (std::int32_t x = 0; x < terrain.width; ++x) {
        nodes_[index({x, z})].open = terrain.surface({x, z}) == surface::grass;
      }
    }
  }

  std::uint32_t cost(sim::Cell from, sim::Cell to) {
    ++search_;
    heap_.clear();
    offer(from, 0, to);
    for (;;) {
      const auto place = static_cast<std::int32_t>(sim::min_heap::pop(heap_));
      if (std::exchange(nodes_[place].settled, true)) continue;
      const sim::Cell here{place % stride_ - 1, place / stride_ - 1};
      const std::uint32_t so_far = nodes_[place].cost;
      if (here == to) return so_far;
      for (const std::int32_t z : {-1, 0, 1}) {
        for (const std::int32_t x : {-1, 0, 1}) {
          if (nodes_[place + x].open && nodes_[place + z * stride_].open) {
            const sim::Cell next{here.x + x, here.z + z};
            offer(next, so_far + sim::octile_cost(here, next, 1), to);
          }
        }
      }
    }
  }

 private:
  struct Node {
    std::uint32_t cost = 0, search = 0;
    bool open = false, settled = false;
  };

  [[nodiscard]] std::uint32_t index(sim::Cell cell) const {
    return (cell.z + 1) * stride_ + cell.x + 1;
  }

  void offer(sim::Cell cell, std::uint32_t cost, sim::Cell goal) {
    Node& node = nodes_[index(cell)];
    if (!node.open || (node.search == search_ && node.cost <= cost)) return;
    node = {cost, search_, true, false};
    // Among equals the one nearer the goal goes first, which spares A* its widest plateaus.
    const std::uint64_t rest = sim::octile_cost(cell, goal, 1);
    sim::min_heap::push(heap_, (cost + rest) << 16 | std::min<std::uint64_t>(rest, 0xffff),
                        index(cell));
  }

  std::int32_t stride_;
  std::vector<Node> nodes_;
  std::vector<std::uint64_t> heap_;
  std::uint32_t search_ = 0;
};

template <class Work>
double cpu_seconds(Work work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

// Our time covers the search and the smoothed walk to the end, from no graph and no fields.
void moving_ai(benchmark::State& state, const std::filesystem::path& file) {
  const MovingAiMap map = read_moving_ai(file);
  const sim::Terrain& terrain = map.battle.terrain;
  for (auto _ : state) {
    const sim::Survey survey(*map.battle.finish(), movement::tracked, 0);
    PlainAStar plain(terrain);
    double ours = 0, theirs = 0, long_routes = 0, sum = 0, worst = 0, unsolved = 0;
    std::vector<MovingAiMap::Problem> problems = map.problems;
    std::ranges::stable_sort(problems, std::greater{}, &MovingAiMap::Problem::optimum);
    for (const MovingAiMap::Problem& problem : problems) {
      std::optional<sim::RouteTrace> route;
      const double took = cpu_seconds([&] {
        route = survey.route(terrain.centre_of(problem.from), terrain.centre_of(problem.to));
      });
      unsolved += route ? 0 : 1;
      const double cells =
          route ? static_cast<double>(route->millimetres) / terrain.cell_size.raw : 0;
      const double ratio = problem.optimum > 0 ? cells / problem.optimum : 1;
      sum += ratio;
      worst = std::max(worst, ratio);
      if (problem.optimum < long_route_cells) continue;
      ++long_routes;
      ours += took;
      theirs +=
          cpu_seconds([&] { benchmark::DoNotOptimize(plain.cost(problem.from, problem.to)); });
    }
    state.counters["unsolved"] = unsolved;
    state.counters["mean_ratio"] = sum / static_cast<double>(problems.size());
    state.counters["worst_ratio"] = worst;
    if (long_routes == 0) continue;
    state.counters["long_us"] = ours / long_routes * 1e6;
    state.counters["a_star_us"] = theirs / long_routes * 1e6;
    state.counters["speed_up"] = theirs / ours;
  }
}

const bool registered = [] {
  const auto data = public_data();
  if (!data) return false;
  for (const auto& file : moving_ai_maps(*data / "movingai")) {
    benchmark::RegisterBenchmark(("moving_ai/" + file.stem().string()).c_str(), moving_ai, file)
        ->Iterations(1)
        ->Unit(benchmark::kMillisecond);
  }
  return true;
}();

}  // namespace
}  // namespace sandtable::tests

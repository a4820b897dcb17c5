#include <cstdlib>
#include <limits>
#include <map>

#include "sim/mapgen/sketch.hpp"
#include "sim/math/geometry.hpp"
#include "sim/math/random.hpp"
#include "sim/nav/min_heap.hpp"

namespace sandtable::sim::mapgen {
namespace {

enum Purpose : std::uint8_t { wander = 40, houses };

constexpr std::int32_t steepest_grade = 22;  // percent
constexpr Length ford_bed{-400};

// Roads like level, dry ground, and wander a little even there.
std::uint64_t toll(const Terrain& sketch, const Plan& plan, Cell from, Cell to) {
  const Point at = corner_point(sketch, to);
  const Length run = length(at - corner_point(sketch, from));
  const std::int64_t grade = std::min<std::int64_t>(
      300, std::int64_t{std::abs((sketch.height(to) - sketch.height(from)).raw)} * 100 / run.raw);
  const Length height = sketch.height(to);
  const std::int64_t wet = height < -wading_depth ? 900 : height < Length{1200} ? 300 : 0;
  const auto scorches = [at](const Volcano& volcano) {
    return within(at, volcano.at, volcano.radius);
  };
  const std::int64_t hot = std::ranges::any_of(plan.volcanoes, scorches) ? 600 : 0;
  const std::int64_t whim = noise(plan.seed(wander), at, plan.feature / 3) * 70 / one;
  return (120 + whim + grade * grade + wet + hot) * run.raw / sketch.cell_size.raw;
}

std::vector<Point> cheapest_way(const Terrain& sketch, const Plan& plan, Point from, Point to) {
  const Cell first = sketch.cell_at(from);
  const Cell last = sketch.cell_at(to);
  std::vector<std::uint64_t> costs(sketch.heights.size(),
                                   std::numeric_limits<std::uint64_t>::max());
  std::vector<Cell> onward(sketch.heights.size());
  std::vector<std::uint64_t> heap;
  costs[sketch.corner_index(last)] = 0;
  min_heap::push(heap, 0, static_cast<std::uint32_t>(sketch.corner_index(last)));
  for (;;) {
    const std::uint64_t cost = min_heap::lowest_cost(heap);
    const auto index = static_cast<std::int32_t>(min_heap::pop(heap));
    const Cell here{index % (sketch.width + 1), index / (sketch.width + 1)};
    if (here == first) break;
    if (cost != costs[index]) continue;
    const CellRect around = only(here).grown(1).clipped(sketch.corners());
    for (std::int32_t z = around.z0; z < around.z1; ++z) {
      for (std::int32_t x = around.x0; x < around.x1; ++x) {
        const std::size_t next = sketch.corner_index({x, z});
        if (costs[next] <= cost) continue;
        const std::uint64_t total = cost + toll(sketch, plan, here, {x, z});
        if (total >= costs[next]) continue;
        costs[next] = total;
        onward[next] = here;
        min_heap::push(heap, total, static_cast<std::uint32_t>(next));
      }
    }
  }
  std::vector<Point> way{from};
  for (Cell corner = first; corner != last;) {
    corner = onward[sketch.corner_index(corner)];
    way.push_back(corner_point(sketch, corner));
  }
  way.push_back(to);
  return way;
}

// Averages each inner value with its neighbours, `passes` times.
template <class Value, class Mean>
void smooth(std::vector<Value>& values, int passes, Mean mean) {
  for (int pass = 0; pass < passes; ++pass) {
    const std::vector<Value> before = values;
    for (std::size_t i = 1; i + 1 < values.size(); ++i) {
      values[i] = mean(mean(before[i - 1], before[i + 1]), before[i]);
    }
  }
}

// Rounded, with a point at least every cell.
std::vector<Point> curved(std::vector<Point> way, Length cell_size) {
  smooth(way, 24, [](Point a, Point b) { return a + scaled(b - a, 1, 2); });
  std::vector<Point> points{way.front()};
  for (std::size_t i = 1; i < way.size(); ++i) {
    const std::int32_t parts = length(way[i] - way[i - 1]).raw / cell_size.raw + 1;
    for (std::int32_t part = 1; part <= parts; ++part) {
      points.push_back(way[i - 1] + scaled(way[i] - way[i - 1], part, parts));
    }
  }
  return points;
}

// The road's height at each point: never under a ford's depth of water, and never steep.
std::vector<Length> profile(const Terrain& terrain, const std::vector<Point>& road) {
  std::vector<Length> heights;
  heights.reserve(road.size());
  for (const Point at : road) heights.push_back(std::max(terrain.height_at(at), ford_bed));
  smooth(heights, 12, [](Length a, Length b) { return (a + b) / 2; });
  const auto cut = [&](std::size_t at, std::size_t beside) {
    const Length rise = length(road[at] - road[beside]) / 100 * steepest_grade;
    heights[at] = std::min(heights[at], heights[beside] + rise);
  };
  for (std::size_t i = 1; i < road.size(); ++i) cut(i, i - 1);
  for (std::size_t i = road.size() - 1; i-- > 0;) cut(i, i + 1);
  return heights;
}

void lay_road(Terrain& terrain, const std::vector<Point>& road) {
  const std::vector<Length> heights = profile(terrain, road);
  const Length bed = terrain.cell_size * 5 / 2;
  const Length verge = terrain.cell_size * 6;
  // Each corner follows the nearest point of the road.
  std::map<std::size_t, std::pair<Length, Length>> nearest;
  for (std::size_t i = 0; i < road.size(); ++i) {
    for_each_around(terrain, terrain.corners(), road[i], verge, [&](Cell corner) {
      const std::pair here(length(corner_point(terrain, corner) - road[i]), heights[i]);
      auto& best = nearest.try_emplace(terrain.corner_index(corner), here).first->second;
      best = std::min(best, here);
    });
  }
  for (const auto& [index, found] : nearest) {
    terrain.heights[index].raw = static_cast<std::int32_t>(mix(
        found.second.raw, terrain.heights[index].raw, ease(bed.raw, verge.raw, found.first.raw)));
  }
}

}  // namespace

std::vector<std::vector<Point>> grade_roads(Terrain& terrain, const Terrain& sketch,
                                            const Plan& plan) {
  const std::vector<Point>& starts = plan.recipe.starts;
  std::vector<std::vector<Point>> roads;
  for (auto start = starts.begin() + 1; start != starts.end(); ++start) {
    const Point joined = *std::ranges::min_element(
        starts.begin(), start, {}, [&](Point other) { return squared(other - *start); });
    roads.push_back(curved(cheapest_way(sketch, plan, joined, *start), terrain.cell_size));
    lay_road(terrain, roads.back());
  }
  // A road may have cut through an earlier one. Laid again in turn, they come to meet level.
  for (int pass = 0; roads.size() > 1 && pass < 4; ++pass) {
    for (const std::vector<Point>& road : roads) lay_road(terrain, road);
  }
  return roads;
}

void pave(Terrain& terrain, const std::vector<Point>& road) {
  const Length half_width = terrain.cell_size * 5 / 4;
  for (const Point at : road) {
    for_each_around(terrain, terrain.cells(), at, half_width, [&](Cell cell) {
      const Point centre = terrain.centre_of(cell);
      if (within(centre, at, half_width) && terrain.height_at(centre).raw >= 0) {
        set_ground(terrain, cell, Ground::road);
      }
    });
  }
}

std::vector<HouseSite> build_village(Terrain& terrain, const std::vector<Point>& road,
                                     const Plan& plan) {
  constexpr std::size_t most_houses = 14;
  constexpr Length plot = metres(15);
  const Length set_back = terrain.cell_size * 5 / 4 + metres(7);
  std::vector<HouseSite> sites;
  for (std::size_t i = road.size() * 3 / 10 + 1; i + 1 < road.size() && sites.size() < most_houses;
       ++i) {
    const Angle street = bearing(road[i + 1] - road[i - 1]);
    for (const std::int32_t side : {-1, 1}) {
      const Angle outward = turned(street, side * full_turn / 4);
      const Point at = road[i] + along(direction_of(outward), set_back);
      const auto crowds = [&](const HouseSite& other) { return within(at, other.at, plot); };
      if (terrain.clamped(at) != at || terrain.height_at(at) < Length{1400} ||
          std::ranges::any_of(sites, crowds) ||
          below(random_bits(plan.seed(houses), i, side), 3) != 0) {
        continue;
      }
      sites.push_back({at, turned(outward, full_turn / 2)});
      for_each_around(terrain, terrain.cells(), at, plot, [&](Cell cell) {
        const Point centre = terrain.centre_of(cell);
        if (within(centre, at, plot) && terrain.height_at(centre).raw >= 0) {
          set_ground(terrain, cell, Ground::grass);
        }
      });
    }
  }
  return sites;
}

}  // namespace sandtable::sim::mapgen

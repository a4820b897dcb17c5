#include "sim/mapgen/sketch.hpp"
#include "sim/math/geometry.hpp"
#include "sim/math/random.hpp"
#include "sim/nav/min_heap.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::sim::mapgen {
namespace {

constexpr int rounds = 8;
constexpr Length shore{900};  // nothing is cut below this

// Each corner's way to the sea or the map's edge.
struct Drainage {
  std::vector<std::uint32_t> receiver;  // itself, at an outlet
  std::vector<std::uint32_t> order;     // each corner comes after its receiver
};

// Floods inland from the outlets, lowest ground first, so that hollows drain over their rims.
Drainage find_drainage(const Terrain& land, std::uint64_t seed) {
  constexpr std::uint32_t dry = 0xffffffff;
  Drainage drainage{.receiver = std::vector<std::uint32_t>(land.heights.size(), dry)};
  std::vector<std::uint64_t> heap;
  const auto reach = [&](Cell corner, std::optional<std::uint32_t> from) {
    const auto index = static_cast<std::uint32_t>(land.corner_index(corner));
    if (drainage.receiver[index] != dry) return;
    drainage.receiver[index] = from.value_or(index);
    // A little chance keeps streams from running along the grid's eight directions.
    const std::int32_t jitter = below(scramble(seed + index), land.cell_size.raw / 8 + 1);
    min_heap::push(
        heap, std::int64_t{land.heights[index].raw} + 4 * std::int64_t{limits::height.raw} + jitter,
        index);
  };
  for (std::int32_t z = 0; z <= land.depth; ++z) {
    for (std::int32_t x = 0; x <= land.width; ++x) {
      const bool edge = x == 0 || z == 0 || x == land.width || z == land.depth;
      if (edge || land.height({x, z}) <= shore) reach({x, z}, std::nullopt);
    }
  }
  while (!heap.empty()) {
    const std::uint32_t index = drainage.order.emplace_back(min_heap::pop(heap));
    const Cell corner{static_cast<std::int32_t>(index) % (land.width + 1),
                      static_cast<std::int32_t>(index) / (land.width + 1)};
    const CellRect around = only(corner).grown(1).clipped(land.corners());
    for (std::int32_t z = around.z0; z < around.z1; ++z) {
      for (std::int32_t x = around.x0; x < around.x1; ++x) reach({x, z}, index);
    }
  }
  return drainage;
}

// The stream-power law: ground sinks towards its receiver with the root of the area it drains.
void cut_valleys(Terrain& land, const Drainage& drainage) {
  std::vector<std::uint32_t> area(land.heights.size(), 1);
  for (auto index = drainage.order.rbegin(); index != drainage.order.rend(); ++index) {
    if (drainage.receiver[*index] != *index) area[drainage.receiver[*index]] += area[*index];
  }
  for (const std::uint32_t index : drainage.order) {
    if (drainage.receiver[index] == index) continue;
    const std::int64_t below = std::max(land.heights[drainage.receiver[index]], shore).raw;
    const Fraction power = square_root(area[index]) * percent(5);
    const std::int64_t height = land.heights[index].raw;
    land.heights[index].raw = static_cast<std::int32_t>(
        height <= below ? below + 1 : mix(height, below + 1, power * one / (one + power)));
  }
}

// Soil creeps downhill, which widens the cuts into valleys.
void creep(Terrain& land) {
  const Terrain before = land;
  for (std::int32_t z = 0; z <= land.depth; ++z) {
    for (std::int32_t x = 0; x <= land.width; ++x) {
      const auto at = [&](std::int32_t east, std::int32_t south) -> std::int64_t {
        return before
            .height({std::clamp(x + east, 0, land.width), std::clamp(z + south, 0, land.depth)})
            .raw;
      };
      if (at(0, 0) <= shore.raw) continue;
      const std::int64_t mean = (at(-1, 0) + at(1, 0) + at(0, -1) + at(0, 1)) / 4;
      land.heights[land.corner_index({x, z})].raw =
          static_cast<std::int32_t>(mix(at(0, 0), mean, percent(45)));
    }
  }
}

}  // namespace

void erode(Terrain& sketch, std::uint64_t seed) {
  for (int round = 0; round < rounds; ++round) {
    cut_valleys(sketch, find_drainage(sketch, seed));
    creep(sketch);
  }
}

}  // namespace sandtable::sim::mapgen

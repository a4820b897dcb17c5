#include "sim/scenario/ground_rules.hpp"

#include <algorithm>

#include "sim/scenario/limits.hpp"

namespace sandtable::sim {
namespace {

constexpr std::int32_t largest_clearance = 8;

}  // namespace

Percent crossing_cost(const MovementRules& movement, SurfaceIndex surface, Percent slope) {
  if (movement.flies) return open_ground;
  if (slope > movement.max_slope) return impassable;
  const std::int64_t factor = 100 + std::int64_t{slope.raw} * movement.slope_cost.raw / 100;
  const std::int64_t cost = movement.surface_costs[surface].raw * factor / 100;
  return {static_cast<std::int32_t>(std::min<std::int64_t>(cost, limits::dearest_surface.raw))};
}

std::int32_t clearance(const UnitRules& type, Length cell_size) {
  return std::min(type.radius.raw / cell_size.raw, largest_clearance);
}

CellRect footprint(const Terrain& terrain, const UnitRules& type, Point at) {
  const Point half{type.radius, type.radius};
  const CellRect cells = terrain.cells_in(at - half, at + half);
  return cells.empty() ? only(terrain.cell_at(at)) : cells;
}

std::optional<SiteFault> site_fault(const Terrain& terrain, const MovementRules& movement,
                                    const UnitRules& type, Point at) {
  if (terrain.clamped(at) != at) return SiteFault::off_map;
  if (movement.flies) return std::nullopt;
  const CellRect cells = type.structure ? footprint(terrain, type, at)
                                        : only(terrain.cell_at(at))
                                              .grown(clearance(type, terrain.cell_size))
                                              .clipped(terrain.cells());
  for (std::int32_t z = cells.z0; z < cells.z1; ++z) {
    for (std::int32_t x = cells.x0; x < cells.x1; ++x) {
      if (movement.surface_costs[terrain.surface({x, z})] == impassable) {
        return SiteFault::impassable_surface;
      }
      if (terrain.slope({x, z}) > movement.max_slope) return SiteFault::too_steep;
    }
  }
  return std::nullopt;
}

}  // namespace sandtable::sim

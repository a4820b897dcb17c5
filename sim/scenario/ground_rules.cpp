#include "sim/scenario/ground_rules.hpp"

#include <algorithm>
#include <cstdlib>

#include "sim/scenario/limits.hpp"

namespace sandtable::sim {
namespace {

constexpr std::int32_t largest_clearance = 8;

// A landform is judged by how far a cell lies above the ground this far around it.
constexpr Length landform_reach = metres(24);
constexpr Percent gentle_rise{4};
constexpr Percent sharp_rise{12};

template <class Test>
bool any_cell(CellRect cells, Test test) {
  for (std::int32_t z = cells.z0; z < cells.z1; ++z) {
    for (std::int32_t x = cells.x0; x < cells.x1; ++x) {
      if (test(Cell{x, z})) return true;
    }
  }
  return false;
}

bool any_water(const Scenario& rules, const Terrain& terrain,
               const std::vector<SurfaceIndex>& surfaces, CellRect cells) {
  return any_cell(cells.clipped(terrain.cells()), [&](Cell cell) {
    return rules.surfaces[surfaces[terrain.cell_index(cell)]].water;
  });
}

std::int32_t block_cells(const Terrain& terrain, const UnitRules& type) {
  return std::max(1, (type.radius * 2 + terrain.cell_size / 2).raw / terrain.cell_size.raw);
}

Permille landform_cover(const GameRules& game, const Terrain& terrain, Cell cell) {
  const std::int32_t reach = std::max(1, landform_reach.raw / terrain.cell_size.raw);
  // Four times the height of the middle of a cell.
  const auto height = [&](std::int32_t east, std::int32_t south) {
    const Cell at{std::clamp(cell.x + east * reach, 0, terrain.width - 1),
                  std::clamp(cell.z + south * reach, 0, terrain.depth - 1)};
    const Length* north = &terrain.heights[terrain.corner_index(at)];
    return std::int64_t{
        (north[0] + north[1] + north[terrain.width + 1] + north[terrain.width + 2]).raw};
  };
  const std::int64_t above =
      4 * height(0, 0) - height(1, 0) - height(-1, 0) - height(0, 1) - height(0, -1);
  const std::int64_t rise = above * 100 / (16 * std::int64_t{reach} * terrain.cell_size.raw);
  if (std::abs(rise) < gentle_rise.raw) return {};
  if (std::abs(rise) < sharp_rise.raw) return rise < 0 ? game.valley_cover : game.plateau_cover;
  return rise < 0 ? game.basin_cover : game.ridge_cover;
}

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
  if (is_bridge(type)) {
    const std::int32_t size = block_cells(terrain, type);
    const Cell cell = terrain.cell_at(at);
    const Cell corner{cell.x / size * size, cell.z / size * size};
    return CellRect{corner.x, corner.z, corner.x + size, corner.z + size}.clipped(terrain.cells());
  }
  const Point half{type.radius, type.radius};
  const CellRect cells = terrain.cells_in(at - half, at + half);
  return cells.empty() ? only(terrain.cell_at(at)) : cells;
}

std::optional<Refusal> site_fault(const Scenario& rules, const Terrain& terrain,
                                  const std::vector<SurfaceIndex>& surfaces, const UnitRules& type,
                                  Point at) {
  if (terrain.clamped(at) != at) return Refusal::off_map;
  const MovementRules& movement = rules.movements[type.movement];
  if (movement.flies && !type.structure) return std::nullopt;
  const CellRect cells = type.structure ? footprint(terrain, type, at)
                                        : only(terrain.cell_at(at))
                                              .grown(clearance(type, terrain.cell_size))
                                              .clipped(terrain.cells());
  if (is_bridge(type))
    return any_water(rules, terrain, surfaces, cells) ? std::nullopt
                                                      : std::optional(Refusal::not_over_water);

  std::optional<Refusal> fault;
  any_cell(cells, [&](Cell cell) {
    const SurfaceIndex surface = surfaces[terrain.cell_index(cell)];
    if (crossing_cost(movement, surface, {}) == impassable) {
      fault = Refusal::impassable_surface;
    } else if (!rules.surfaces[surface].level &&
               crossing_cost(movement, surface, terrain.slope(cell)) == impassable) {
      fault = Refusal::too_steep;
    } else if (type.structure && !rules.surfaces[surface].buildable) {
      fault = Refusal::not_buildable;
    }
    return fault.has_value();
  });
  if (fault || !type.needs_water_within) return fault;
  const std::int32_t reach =
      (type.needs_water_within->raw + terrain.cell_size.raw - 1) / terrain.cell_size.raw;
  return any_water(rules, terrain, surfaces, cells.grown(reach))
             ? std::nullopt
             : std::optional(Refusal::needs_water);
}

bool landform_counts(const GameRules& game) {
  return (game.basin_cover.raw | game.valley_cover.raw | game.plateau_cover.raw |
          game.ridge_cover.raw) != 0;
}

Permille cover(const Scenario& rules, const Terrain& terrain, SurfaceIndex surface,
               const MovementRules& movement, Cell cell) {
  if (movement.flies) return unchanged;
  const GameRules& game = rules.game;
  Permille share =
      rules.surfaces[surface].cover - times(movement.canopy, rules.surfaces[surface].vegetation);
  if (landform_counts(game)) share += landform_cover(game, terrain, cell);
  return std::min(std::max(share, game.best_cover), game.worst_cover);
}

std::vector<Point> bridge_blocks(const Scenario& rules, const Terrain& terrain,
                                 const std::vector<SurfaceIndex>& surfaces, const UnitRules& type,
                                 Point from, Point to) {
  const std::int32_t size = block_cells(terrain, type);
  const Cell first{terrain.cell_at(from).x / size, terrain.cell_at(from).z / size};
  const Cell last{terrain.cell_at(to).x / size, terrain.cell_at(to).z / size};
  const std::int32_t across = std::abs(last.x - first.x);
  const std::int32_t down = std::abs(last.z - first.z);
  std::vector<Point> blocks;
  // One step east or south at a time, as units cannot pass between blocks that meet at a corner.
  for (Cell gone; gone.x <= across && gone.z <= down;
       ++((2 * gone.x + 1) * down < (2 * gone.z + 1) * across ? gone.x : gone.z)) {
    const Cell block{first.x + (last.x < first.x ? -gone.x : gone.x),
                     first.z + (last.z < first.z ? -gone.z : gone.z)};
    const CellRect cells =
        footprint(terrain, type, terrain.centre_of({block.x * size, block.z * size}));
    if (!any_water(rules, terrain, surfaces, cells)) continue;
    blocks.push_back({terrain.cell_size * (cells.x0 + cells.x1) / 2,
                      terrain.cell_size * (cells.z0 + cells.z1) / 2});
  }
  return blocks;
}

}  // namespace sandtable::sim

#include "sim/nav/nav_layer.hpp"

#include "sim/scenario/ground_rules.hpp"

namespace sandtable::sim {
namespace {

constexpr std::int32_t rows_per_job = 16;

// Blocks every cell within `clearance` of a blocked one along one axis.
void widen_walls(std::vector<StepCost>& costs, std::size_t lines, std::size_t line_step,
                 std::int32_t length, std::size_t cell_step, std::int32_t clearance) {
  const std::vector<StepCost> before = costs;
  for (std::size_t line = 0; line < lines; ++line) {
    for (std::int32_t i = 0; i < length; ++i) {
      if (before[line * line_step + i * cell_step] != blocked) continue;
      for (std::int32_t j = std::max(0, i - clearance); j < std::min(length, i + clearance + 1);
           ++j) {
        costs[line * line_step + j * cell_step] = blocked;
      }
    }
  }
}

}  // namespace

NavLayer::NavLayer(const GroundState& ground, const MovementRules& movement, std::int32_t clearance,
                   const Orientation& orientation, const ParallelFor& parallel_for)
    : ground_(ground),
      movement_(movement),
      clearance_(clearance),
      grid_(orientation, ground.terrain().cell_size),
      graph_(grid_) {
  const CellRect map = ground.terrain().cells();
  const auto band = [map](std::size_t index) {
    const auto top = static_cast<std::int32_t>(index) * rows_per_job;
    return CellRect{0, top, map.x1, top + rows_per_job}.clipped(map);
  };
  std::vector<std::vector<StepCost>> bands((map.z1 + rows_per_job - 1) / rows_per_job);
  parallel_for(bands.size(), [&](std::size_t index) { bands[index] = costs_in(band(index)); });
  for (std::size_t index = 0; index < bands.size(); ++index)
    grid_.assign(band(index), bands[index]);
}

std::vector<StepCost> NavLayer::costs_in(CellRect cells) const {
  const Terrain& terrain = ground_.terrain();
  const std::vector<SurfaceIndex>& surfaces = ground_.surfaces();
  const CellRect wide = cells.grown(clearance_).clipped(terrain.cells());
  std::vector<StepCost> costs;
  costs.reserve(static_cast<std::size_t>(wide.width()) * wide.depth());
  for (std::int32_t z = wide.z0; z < wide.z1; ++z) {
    for (std::int32_t x = wide.x0; x < wide.x1; ++x) {
      const std::size_t index = terrain.cell_index({x, z});
      const Percent slope = ground_.is_level(surfaces[index]) ? Percent{} : terrain.slope({x, z});
      const Percent cost = ground_.built_on(index) && !movement_.flies
                               ? impassable
                               : crossing_cost(movement_, surfaces[index], slope);
      costs.push_back(static_cast<StepCost>((cost.raw + percent_per_step / 2) / percent_per_step));
    }
  }
  if (clearance_ == 0) return costs;

  widen_walls(costs, wide.depth(), wide.width(), wide.width(), 1, clearance_);
  widen_walls(costs, wide.width(), 1, wide.depth(), wide.width(), clearance_);
  std::vector<StepCost> inside;
  for (std::int32_t z = cells.z0; z < cells.z1; ++z) {
    const auto row = costs.begin() + (z - wide.z0) * wide.width() + (cells.x0 - wide.x0);
    inside.insert(inside.end(), row, row + cells.width());
  }
  return inside;
}

void NavLayer::update(CellRect cells) {
  const CellRect affected = cells.grown(clearance_).clipped(ground_.terrain().cells());
  if (affected.empty() || !grid_.assign(affected, costs_in(affected))) return;
  const CellRect seen = grid_.orientation().seen(affected);
  graph_.invalidate(seen);
  fields_.forget(seen);
}

std::optional<Point> NavLayer::nearest_reachable(Point from, Point goal) const {
  const Regions& regions = graph_.regions();
  const Island island = regions.island_of(grid_.cell_at(from));
  const Cell cell = grid_.cell_at(goal);
  if (island != no_island && regions.island_of(cell) == island) return goal;
  const std::optional<Cell> nearest = regions.nearest(cell, island);
  if (!nearest) return std::nullopt;
  // The point of that cell nearest the goal, a little inside its edge.
  const Point centre = grid_.centre_of(*nearest);
  const Length leeway = grid_.cell_size() * 3 / 8;
  return Point{std::clamp(goal.x, centre.x - leeway, centre.x + leeway),
               std::clamp(goal.z, centre.z - leeway, centre.z + leeway)};
}

}  // namespace sandtable::sim

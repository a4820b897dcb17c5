#include "sim/systems/groundwork.hpp"

#include <utility>

namespace sandtable::sim {
namespace {

std::vector<CellRect> update_structures(World& world) {
  const Units& units = world.state.units;
  std::vector<CellRect> footprints;
  world.structures.clear();
  for (Row row = 0; row < units.rows(); ++row) {
    if (!units.alive(row) || !world.facts(row).structure) continue;
    world.structures.push_back(row);
    footprints.push_back(world.footprint_of(row));
  }
  return world.ground.set_footprints(std::move(footprints));
}

}  // namespace

GroundChange derive_ground(World& world) {
  GroundChange change;
  std::vector<CellRect> touched = world.ground.set_surface_changes(world.state.surface_changes);
  if (!touched.empty()) ++world.surface_revision;
  for (const CellRect cells : touched) change.sight |= world.fog.update_blockers(cells);
  if (std::exchange(world.structures_changed, false)) {
    const std::vector<CellRect> footprints = update_structures(world);
    touched.insert(touched.end(), footprints.begin(), footprints.end());
  }
  for (auto& [key, layer] : world.layers) {
    for (const CellRect cells : touched) layer.update(cells);
  }
  change.costs = !touched.empty();
  return change;
}

void settle_ground(World& world) {
  const GroundChange change = derive_ground(world);
  if (change.sight) {
    // No set of viewers hashes to the spoilt signature, so each tile in view is drawn again.
    for (std::uint64_t& viewers : world.state.fog_viewers) viewers += viewers != 0 ? 1 : 0;
  }
  if (!change.costs) return;
  Units& units = world.state.units;
  for (Row row = 0; row < units.rows(); ++row) {
    if (!units.alive(row) || world.facts(row).layer == nullptr) continue;
    step_out_of_wall(world, row);
    if (units.travel[row] == Travel::underway) units.travel[row] = Travel::fresh;
  }
}

void step_out_of_wall(World& world, Row row) {
  NavLayer* layer = world.facts(row).layer;
  Point& at = world.state.units.position[row];
  if (layer == nullptr || layer->grid().at(layer->grid().cell_at(at)) != blocked) return;
  layer->repair_regions(world.parallel_for);
  at = layer->nearest_reachable(at, at).value_or(at);
}

}  // namespace sandtable::sim

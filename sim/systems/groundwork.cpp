#include "sim/systems/groundwork.hpp"

#include <utility>

#include "sim/scenario/ground_rules.hpp"
#include "sim/systems/harvest.hpp"

namespace sandtable::sim {
namespace {

// In cells. A unit whose route strays farther than this from the box between it and its goal
// learns of a change there only when it comes to it.
constexpr std::int32_t detour_margin = 32;

std::vector<CellRect> update_structures(World& world) {
  std::vector<CellRect> footprints;
  world.structures.clear();
  world.decks.clear();
  world.for_each_unit([&](Row row) {
    const TypeFacts& facts = world.facts(row);
    if (!facts.structure) return;
    world.structures.add({world.outline(row), row});
    if (!facts.rules->deck) {
      footprints.push_back(world.footprint_of(row));
    } else if (!world.state.units.has(row, condition::unfinished)) {
      world.decks.push_back({world.footprint_of(row), *facts.rules->deck});
    }
  });
  world.structures.arrange();
  return world.ground.set_footprints(std::move(footprints));
}

std::vector<CellRect> update_surfaces(World& world) {
  std::vector<SurfaceChange> changes = world.state.surface_changes;
  changes.insert(changes.end(), world.decks.begin(), world.decks.end());
  return world.ground.set_surface_changes(changes);
}

bool may_care(const World& world, Row row, CellRect changed) {
  const Units& units = world.state.units;
  const CellRect way = only(world.terrain().cell_at(units.position[row]))
                           .joined(only(world.terrain().cell_at(units.destination[row])));
  return units.destination[row] != units.task[row].goal ||
         !way.grown(detour_margin).clipped(changed).empty();
}

}  // namespace

GroundChange derive_ground(World& world) {
  GroundChange change;
  if (!world.structures_changed && !world.surfaces_changed) return change;
  world.surfaces_changed = false;
  std::vector<CellRect> touched;
  if (std::exchange(world.structures_changed, false)) touched = update_structures(world);
  for (const CellRect cells : update_surfaces(world)) {
    ++world.surface_revision;
    change.sight |= world.fog.update_blockers(cells);
    touched.push_back(cells);
  }
  for (const CellRect cells : touched) {
    for (auto& [key, layer] : world.layers) layer.update(cells);
    change.cells = change.cells.joined(cells);
  }
  return change;
}

void settle_ground(World& world) {
  lay_worked_out_ground(world);
  const GroundChange change = derive_ground(world);
  if (change.sight) {
    // No set of viewers hashes to the spoilt signature, so each tile in view is drawn again.
    for (std::uint64_t& viewers : world.state.fog_viewers) viewers += viewers != 0 ? 1 : 0;
  }
  if (change.cells.empty()) return;
  Units& units = world.state.units;
  world.for_each_unit([&](Row row) {
    if (world.facts(row).layer == nullptr) return;
    step_out_of_wall(world, row);
    if (units.travel[row] == Travel::underway && may_care(world, row, change.cells))
      units.travel[row] = Travel::fresh;
  });
}

void step_out_of_wall(World& world, Row row) {
  NavLayer* layer = world.facts(row).layer;
  Point& at = world.state.units.position[row];
  if (layer == nullptr || layer->grid().at(layer->grid().cell_at(at)) != blocked) return;
  layer->repair_regions(world.parallel_for);
  at = layer->nearest_reachable(at, at).value_or(at);
  world.state.units.dozes_until[row] = {};
}

}  // namespace sandtable::sim

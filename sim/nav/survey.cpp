#include "sim/nav/survey.hpp"

#include "sim/nav/nav_layer.hpp"
#include "sim/nav/route_trace.hpp"
#include "sim/scenario/ground_rules.hpp"

namespace sandtable::sim {
namespace {

GroundState opening_ground(const Scenario& scenario) {
  GroundState ground(*scenario.terrain, scenario.surfaces);
  std::vector<CellRect> footprints;
  std::vector<SurfaceChange> decks;
  for (const UnitSetup& unit : scenario.units) {
    const UnitRules& type = scenario.types[unit.type];
    if (is_bridge(type)) {
      decks.push_back({footprint(*scenario.terrain, type, unit.at), *type.deck});
    } else if (type.structure) {
      footprints.push_back(footprint(*scenario.terrain, type, unit.at));
    }
  }
  ground.set_surface_changes(decks);
  ground.set_footprints(std::move(footprints));
  return ground;
}

}  // namespace

struct Survey::Parts {
  Parts(const Scenario& scenario, MovementIndex movement_index, std::int32_t clearance,
        ParallelFor parallel)
      : terrain(scenario.terrain),
        movement(scenario.movements[movement_index]),
        ground(opening_ground(scenario)),
        parallel_for(std::move(parallel)),
        layer(ground, movement, clearance, Orientation(*terrain, 0), parallel_for) {}

  // Regions and the graph are made on first use, as each costs far more than what comes before.
  NavLayer& surveyed() {
    std::call_once(once, [this] { layer.repair_regions(parallel_for); });
    return layer;
  }

  std::shared_ptr<const Terrain> terrain;
  MovementRules movement;
  GroundState ground;
  ParallelFor parallel_for;
  NavLayer layer;
  std::once_flag once;
  std::mutex route_mutex;
};

Survey::Survey(const Scenario& scenario, MovementIndex movement, std::int32_t clearance,
               const ParallelFor& parallel_for)
    : parts_(std::make_unique<Parts>(scenario, movement, clearance, parallel_for)) {}

Survey::~Survey() = default;

Percent Survey::cost(Cell cell) const { return {parts_->layer.grid().at(cell) * percent_per_step}; }

std::uint32_t Survey::island(Cell cell) const {
  return parts_->surveyed().graph().regions().island_of(cell);
}

std::optional<RouteTrace> Survey::route(Point from, Point to) const {
  NavLayer& layer = parts_->surveyed();
  const std::scoped_lock lock(parts_->route_mutex);
  layer.repair(parts_->parallel_for);
  layer.trim_fields();
  return trace_route(layer, from, to);
}

}  // namespace sandtable::sim

#include "sim/simulation.hpp"

#include <algorithm>
#include <tuple>

#include "sim/nav/route_trace.hpp"
#include "sim/systems/crowd.hpp"
#include "sim/systems/decide.hpp"
#include "sim/systems/groundwork.hpp"
#include "sim/systems/lifecycle.hpp"
#include "sim/systems/motion.hpp"
#include "sim/systems/objectives.hpp"
#include "sim/systems/sighting.hpp"
#include "sim/systems/tasks.hpp"
#include "sim/systems/travel.hpp"
#include "sim/world/snapshot.hpp"

namespace sandtable::sim {
namespace {

// Neighbours get neighbouring rows, which keeps their data in the same cache lines.
std::vector<UnitSetup> in_row_order(std::vector<UnitSetup> units) {
  constexpr Length band = metres(32);
  std::ranges::sort(units, {}, [band](const UnitSetup& unit) {
    return std::tuple(unit.at.z.raw / band.raw, unit.at.x, unit.id);
  });
  return units;
}

void apply(World& world, const Order& order) { give_order(world, order); }

void apply(World& world, const Resurface& resurface) {
  const CellRect cells = resurface.cells.clipped(world.terrain().cells());
  if (cells.empty() || resurface.surface >= world.scenario->surfaces.size()) return;
  world.state.surface_changes.push_back({cells, resurface.surface});
  settle_ground(world);
}

void apply(World& world, const Spawn& spawn) {
  if (spawn.type >= world.types.size() || spawn.team >= world.scenario->teams.size()) return;
  const UnitId id = spawned_id(world.state.count().spawned++);
  add_unit(world, {.id = id, .type = spawn.type, .team = spawn.team, .at = spawn.at});
  world.prepare(spawn.type);
  settle_ground(world);
  if (const auto found = world.row_of.find(id); found != world.row_of.end()) {
    step_out_of_wall(world, found->second);
  }
}

void decide_and_list(World& world, Chunk& chunk) {
  decide(world, chunk);
  list_bodies(world, chunk);
}

}  // namespace

Simulation::Simulation(std::shared_ptr<const Scenario> scenario, std::uint64_t seed,
                       ParallelFor parallel_for)
    : world_(std::make_unique<World>(std::move(scenario), std::move(parallel_for))) {
  World& world = *world_;
  State& state = world.state;
  state.count().seed = seed;
  state.team_strength.resize(world.scenario->teams.size());
  world.fog.allocate(state);
  open_objectives(world);
  for (const UnitSetup& unit : in_row_order(world.scenario->units)) add_unit(world, unit);
  derive_ground(world);
  for (Row row = 0; row < state.units.rows(); ++row) {
    world.prepare(state.units.type[row]);
    step_out_of_wall(world, row);
  }
  refresh_sight(world);
}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::prepare_routes() {
  for (auto& [key, layer] : world_->layers) layer.repair(world_->parallel_for);
}

void Simulation::step(std::span<const Command> commands) {
  World& world = *world_;
  world.events.clear();
  for (auto& [key, layer] : world.layers) layer.trim_fields();
  for (const Command& command : commands) {
    std::visit([&](const auto& what) { apply(world, what); }, command);
  }

  world.for_each_chunk(decide_and_list);
  plan_routes(world);
  gather_crowds(world);
  world.for_each_chunk(move_units);
  rouse_neighbours(world);
  advance_queues(world);
  land_blows(world);
  if (world.structures_changed) settle_ground(world);

  world.state.count().tick += Ticks{1};
  if (tick().raw % Fog::period.raw == 0) refresh_sight(world);
  judge(world);
}

const Scenario& Simulation::scenario() const { return *world_->scenario; }
const State& Simulation::state() const { return world_->state; }
std::uint64_t Simulation::hash() const { return hash_of(world_->state); }
std::size_t Simulation::alive() const { return world_->row_of.size(); }
const std::vector<Event>& Simulation::events() const { return world_->events; }

void Simulation::restore(const State& snapshot) {
  World& world = *world_;
  if (world.orientation() != Orientation(world.terrain(), snapshot.count().seed)) {
    world.layers.clear();
    for (TypeFacts& type : world.types) type.layer = nullptr;
  }
  world.state = snapshot;
  world.events.clear();
  world.structures_changed = true;
  derive_ground(world);
  const Units& units = world.state.units;
  world.row_of.clear();
  for (Row row = 0; row < units.rows(); ++row) {
    if (!units.alive(row)) continue;
    world.row_of[units.id[row]] = row;
    world.prepare(units.type[row]);
  }
  index_sightings(world);
}

std::optional<Row> Simulation::row_of(UnitId unit) const {
  const auto found = world_->row_of.find(unit);
  return found == world_->row_of.end() ? std::nullopt : std::optional(found->second);
}

std::vector<Point> Simulation::way_ahead(Row row) const {
  const Units& units = state().units;
  if (units.travel[row] != Travel::underway) return {};
  std::vector<Point> way{units.aim[row]};
  for (std::uint32_t step = units.route[row].begin + 1; step < units.route[row].end; ++step) {
    way.push_back(world_->facts(row).layer->grid().centre_of(state().route_steps[step].cell()));
  }
  way.push_back(units.destination[row]);
  return way;
}

Knowledge Simulation::knowledge(SideIndex side, Point at) const {
  const Fog& fog = world_->fog;
  return fog.knowledge(state(), side, fog.cell_at(world_->terrain().clamped(at)));
}

FogMap Simulation::fog_map(SideIndex side) const { return world_->fog.map(state(), side); }

const std::vector<SurfaceIndex>& Simulation::surfaces() const { return world_->ground.surfaces(); }
std::uint64_t Simulation::surface_revision() const { return world_->surface_revision; }

bool Simulation::passable(TypeIndex type, Point at) {
  world_->prepare(type);
  const NavLayer* layer = world_->types[type].layer;
  return world_->terrain().clamped(at) == at &&
         (layer == nullptr || layer->grid().at(layer->grid().cell_at(at)) != blocked);
}

std::optional<RouteTrace> Simulation::route(MovementIndex movement, Point from, Point to) {
  NavLayer& layer = world_->layer(movement, 0);
  layer.repair(world_->parallel_for);
  layer.trim_fields();
  return trace_route(layer, from, to);
}

}  // namespace sandtable::sim

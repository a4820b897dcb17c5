#include "sim/simulation.hpp"

#include <algorithm>

#include "sim/ai/outlook.hpp"
#include "sim/ai/think.hpp"
#include "sim/mission/actions.hpp"
#include "sim/mission/graph.hpp"
#include "sim/mission/tallies.hpp"
#include "sim/nav/route_trace.hpp"
#include "sim/systems/abilities.hpp"
#include "sim/systems/capture.hpp"
#include "sim/systems/checks.hpp"
#include "sim/systems/combat.hpp"
#include "sim/systems/commands.hpp"
#include "sim/systems/crowd.hpp"
#include "sim/systems/decide.hpp"
#include "sim/systems/economy.hpp"
#include "sim/systems/going.hpp"
#include "sim/systems/groundwork.hpp"
#include "sim/systems/lifecycle.hpp"
#include "sim/systems/morale.hpp"
#include "sim/systems/motion.hpp"
#include "sim/systems/production.hpp"
#include "sim/systems/sighting.hpp"
#include "sim/systems/tasks.hpp"
#include "sim/systems/travel.hpp"
#include "sim/systems/verdict.hpp"
#include "sim/world/snapshot.hpp"

namespace sandtable::sim {
namespace {

// Neighbours get neighbouring rows, which keeps their data in the same cache lines.
void add_opening_units(World& world) {
  constexpr Length band = metres(32);
  const std::vector<UnitSetup>& units = world.scenario->units;
  std::vector<std::pair<std::int64_t, const UnitSetup*>> by_place;
  by_place.reserve(units.size());
  for (const UnitSetup& unit : units) {
    by_place.emplace_back((std::int64_t{unit.at.z.raw / band.raw} << 32) + unit.at.x.raw, &unit);
  }
  std::ranges::sort(by_place, [](const auto& a, const auto& b) {
    return a.first != b.first ? a.first < b.first : a.second->id < b.second->id;
  });
  add_free_rows(world, std::min(units.size(), limits::live_units));
  world.row_of.reserve(units.size());
  for (const auto& [place, unit] : by_place) add_unit(world, *unit);
}

void decide_and_list(World& world, Chunk& chunk) {
  decide(world, chunk);
  list_bodies(world, chunk);
}

void move_and_fight(World& world) {
  world.for_each_chunk(decide_and_list);
  plan_routes(world);
  gather_crowds(world);
  world.for_each_chunk(move_units);
  rouse_neighbours(world);
  advance_queues(world);
  if (world.uses.churn) update_churn(world);

  land_abilities(world);
  if (world.uses.burning && world.is_time_for(seconds(1))) burn(world);
  resolve_shots(world);
  if (world.uses.suppression) shed_suppression(world);
  settle_ground(world);
}

// Capture comes first, while the crowds still hold no row that a new unit has taken.
void make_and_earn(World& world) {
  if (world.uses.capture && world.is_time_for(Fog::period)) contest_captures(world);
  advance_jobs(world);
  if (world.uses.spawners) run_spawners(world);
  settle_ground(world);
  update_totals(world);
  if (world.uses.economy && world.is_time_for(seconds(1))) settle_accounts(world);
}

}  // namespace

Simulation::Simulation(std::shared_ptr<const Scenario> scenario, std::uint64_t seed,
                       ParallelFor parallel_for)
    : world_(std::make_unique<World>(std::move(scenario), seed, std::move(parallel_for))) {
  World& world = *world_;
  const Units& units = world.state.units;
  add_opening_units(world);
  derive_ground(world);
  world.for_each_unit([&](Row row) {
    world.prepare(units.team[row], units.type[row]);
    step_out_of_wall(world, row);
  });
  update_totals(world);
  refresh_sight(world);
  open_graph(world);
  if (!world.agenda.wiring.reveals.empty()) refresh_sight(world);
}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::prepare_routes() {
  for (auto& [key, layer] : world_->layers) layer.repair(world_->parallel_for);
}

bool Simulation::prepare_routes_a_little() {
  return std::ranges::all_of(world_->layers, [&](auto& layer) {
    return layer.second.repair_a_little(world_->parallel_for);
  });
}

void Simulation::step(std::span<const Command> commands) {
  World& world = *world_;
  world.events.clear();
  for (auto& [key, layer] : world.layers) layer.trim_fields();
  world.refusals.clear();
  for (std::size_t index = 0; index < commands.size(); ++index) {
    if (const std::optional<Refusal> refusal = check(commands[index])) {
      world.refusals.emplace_back(index, *refusal);
    } else {
      carry_out(world, commands[index]);
    }
  }
  world.ai_commands.clear();
  ai::think(world);
  move_and_fight(world);
  world.state.count().tick += Ticks{1};
  make_and_earn(world);
  if (world.uses.morale) update_morale(world);
  if (world.is_time_for(Fog::period)) {
    refresh_sight(world);
    update_tallies(world);
  }
  run_graph(world);
  ai::note_deaths(world);
  judge(world);
}

std::optional<Refusal> Simulation::check(const Command& command) const {
  return sim::check(*world_, command);
}
const std::vector<std::pair<std::size_t, Refusal>>& Simulation::refusals() const {
  return world_->refusals;
}

const std::vector<Command>& Simulation::ai_commands() const { return world_->ai_commands; }

Offer Simulation::type_offer(TeamIndex team, TypeIndex type) const {
  return offer_of_type(*world_, team, type);
}
Offer Simulation::technology_offer(TeamIndex team, TechnologyIndex technology) const {
  return offer_of_technology(*world_, team, technology);
}
Offer Simulation::ability_offer(TeamIndex team, AbilityIndex ability) const {
  return offer_of_ability(*world_, team, ability);
}

std::int32_t Simulation::soldiers(Row row) const { return soldiers_left(*world_, row); }
Permille Simulation::churn(Point at) const {
  return {churn_at(*world_, at) * unchanged.raw / fully_churned};
}
std::vector<ChurnedCell> Simulation::churned_cells() const { return sim::churned_cells(*world_); }
Permille Simulation::cover(MovementIndex movement, Point at) const {
  return world_->cover_at(movement, at);
}

const Scenario& Simulation::scenario() const { return *world_->scenario; }
const State& Simulation::state() const { return world_->state; }
std::uint64_t Simulation::hash() const { return hash_of(world_->state); }
std::uint32_t Simulation::sides_standing() const { return sim::sides_standing(*world_); }
std::pair<Outcome, Ending> Simulation::verdict_for(TeamIndex team) const {
  return sim::verdict_for(*world_, team);
}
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
  world.refusals.clear();
  world.ai_commands.clear();
  for (std::size_t team = 0; team < snapshot.teams.size(); ++team)
    world.take_up_rules(static_cast<TeamIndex>(team));
  world.structures_changed = true;
  derive_ground(world);
  take_census(world);
  update_totals(world);
  world.for_each_unit(
      [&](Row row) { world.prepare(snapshot.units.team[row], snapshot.units.type[row]); });
  index_sightings(world);
  derive_agenda(world);
}

std::span<const NodeIndex> Simulation::objectives() const {
  return world_->agenda.wiring.objectives;
}
NodeStatus Simulation::node_status(NodeIndex node) const { return live_status(*world_, node); }
std::vector<Row> Simulation::units_of(NodeIndex node) const {
  return sim::units_of(*world_, scenario().graph.nodes[node]);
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

Percent Simulation::ground_cost(TeamIndex team, TypeIndex type, Point at) {
  if (!world_->on_map(at)) return impassable;
  world_->prepare(team, type);
  const TypeFacts& facts = world_->facts(team, type);
  return facts.layer == nullptr ? open_ground : sim::ground_cost(*world_, facts, at);
}

std::optional<RouteTrace> Simulation::route(MovementIndex movement, Point from, Point to) {
  NavLayer& layer = world_->layer(movement, 0);
  layer.repair(world_->parallel_for);
  layer.trim_fields();
  return trace_route(layer, from, to);
}

}  // namespace sandtable::sim

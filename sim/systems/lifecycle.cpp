#include "sim/systems/lifecycle.hpp"

#include "sim/math/random.hpp"
#include "sim/systems/crowd.hpp"
#include "sim/systems/objectives.hpp"
#include "sim/systems/tasks.hpp"

namespace sandtable::sim {
namespace {

Row claim_row(State& state) {
  Units& units = state.units;
  if (!state.free_rows.empty()) {
    const Row row = state.free_rows.back();
    state.free_rows.pop_back();
    return row;
  }
  const Row row = units.rows();
  for_each_unit_column([&](const char*, auto column) { (units.*column).emplace_back(); });
  units.handle[row] = Handle{row}.next_generation();
  return row;
}

void remove_unit(World& world, Row row) {
  State& state = world.state;
  Units& units = state.units;
  count_death(world, row);
  clear_queue(state, row);
  world.structures_changed |= world.facts(row).structure;
  world.row_of.erase(units.id[row]);
  --state.team_strength[units.team[row]];
  const Handle next = units.handle[row].next_generation();
  for_each_unit_column([&](const char*, auto column) { (units.*column)[row] = {}; });
  units.handle[row] = next;
  state.free_rows.push_back(row);
}

// Turns shots at the ground into blows to the units that cover the spot.
void aim_ground_blows(const World& world, Chunk& chunk) {
  for (const GroundBlow& shot : chunk.ground_blows) {
    const auto first = std::ssize(chunk.blows);
    const auto strike = [&](Row row) { chunk.blows.push_back({row, shot.damage, shot.from}); };
    for_each_body_near(world, shot.at, Length{}, false,
                       [&](const Body& body) { strike(body.row); });
    std::ranges::sort(chunk.blows.begin() + first, chunk.blows.end(), {}, &Blow::victim);
    const Cell cell = world.terrain().cell_at(shot.at);
    if (!world.ground.built_on(world.terrain().cell_index(cell))) continue;
    for (const Row row : world.structures) {
      if (world.footprint_of(row).contains(cell)) strike(row);
    }
  }
  chunk.ground_blows.clear();
}

}  // namespace

void add_unit(World& world, const UnitSetup& setup) {
  if (world.row_of.size() >= limits::live_units) return;
  Units& units = world.state.units;
  const Row row = claim_row(world.state);
  const Point at = world.terrain().clamped(setup.at);
  units.id[row] = setup.id;
  units.type[row] = setup.type;
  units.team[row] = setup.team;
  units.luck[row] = static_cast<std::uint32_t>(random_bits(world.state.count().seed, setup.id));
  units.health[row] = world.scenario->types[setup.type].health;
  units.position[row] = units.destination[row] = units.task[row].goal = at;
  units.heading[row] = setup.facing;
  units.seen_by[row] = static_cast<std::uint16_t>(1U << world.side(row));
  world.row_of[setup.id] = row;
  ++world.state.team_strength[setup.team];
  world.structures_changed |= world.facts(row).structure;
  count_birth(world, row);
}

void land_blows(World& world) {
  Units& units = world.state.units;
  for (Chunk& chunk : world.chunks) {
    world.events.insert(world.events.end(), chunk.events.begin(), chunk.events.end());
    chunk.events.clear();
    aim_ground_blows(world, chunk);
  }
  for (Chunk& chunk : world.chunks) {
    for (const Blow& blow : chunk.blows) {
      if (!units.alive(blow.victim)) continue;
      world.events.push_back(world.event(EventKind::hit, blow.victim, blow.from));
      units.health[blow.victim] -= blow.damage;
      if (units.alive(blow.victim)) continue;
      world.events.push_back(world.event(EventKind::death, blow.victim, blow.from));
      remove_unit(world, blow.victim);
    }
    chunk.blows.clear();
  }
}

}  // namespace sandtable::sim

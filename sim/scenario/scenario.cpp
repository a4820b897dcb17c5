#include "sim/scenario/scenario.hpp"

#include <algorithm>

#include "sim/math/hasher.hpp"
#include "sim/math/random.hpp"

namespace sandtable::sim {
namespace {

// Taking each struct apart by name makes a new field a compile error here until it is hashed.

void add(Hasher& hasher, const MovementRules& movement) {
  const auto& [flies, max_slope, slope_cost, surface_costs] = movement;
  hasher.add(flies, max_slope, slope_cost, surface_costs);
}

void add(Hasher& hasher, const UnitRules& type) {
  const auto& [health, speed, turn_rate, radius, sight, movement, structure, weapons] = type;
  hasher.add(health, speed, turn_rate, radius, sight, movement, structure);
  for (const auto& [damage, range, reload, hits_ground, hits_air] : weapons) {
    hasher.add(damage, range, reload, hits_ground, hits_air);
  }
}

void add(Hasher& hasher, const Objective& objective) {
  const auto& [kind, team, primary, deadline, centre, radius, count, target_team, target_type,
               target_unit] = objective;
  hasher.add(kind, team, primary, deadline.value_or(Ticks{-1}), centre, radius, count,
             target_team ? *target_team : -1, target_type ? *target_type : -1, target_unit);
}

// A sum, as their order makes no difference.
std::uint64_t hash_of(const std::vector<UnitSetup>& units) {
  std::uint64_t sum = 0;
  for (const auto& [id, type, team, at, facing] : units) {
    sum += random_bits(0, id, type, team, at.x.raw, at.z.raw, facing.raw);
  }
  return sum;
}

}  // namespace

TeamIndex player_team(const Scenario& scenario) {
  const auto found = std::ranges::find(scenario.teams, Control::player, &TeamSetup::control);
  return found == scenario.teams.end() ? 0 : static_cast<TeamIndex>(found - scenario.teams.begin());
}

bool counts_for(const Scenario& scenario, const Objective& objective, const UnitSetup& unit) {
  if (objective.target_unit != UnitId::none) return unit.id == objective.target_unit;
  if (objective.target_type && unit.type != *objective.target_type) return false;
  if (objective.target_team) return unit.team == *objective.target_team;
  return objective.kind == ObjectiveKind::reach_area
             ? unit.team == objective.team
             : scenario.teams[unit.team].side != scenario.teams[objective.team].side;
}

std::uint64_t content_hash(const Scenario& scenario) {
  const auto& [terrain, surfaces, movements, types, teams, units, objectives] = scenario;
  const auto& [width, depth, cell_size, heights, cell_surfaces] = *terrain;
  Hasher hasher;
  hasher.add(width, depth, cell_size, heights, cell_surfaces, surfaces, teams, hash_of(units));
  for (const MovementRules& movement : movements) add(hasher, movement);
  for (const UnitRules& type : types) add(hasher, type);
  for (const Objective& objective : objectives) add(hasher, objective);
  return hasher.value();
}

}  // namespace sandtable::sim

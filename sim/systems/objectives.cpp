#include "sim/systems/objectives.hpp"

#include "sim/math/geometry.hpp"

namespace sandtable::sim {
namespace {

bool counts_for(const World& world, const Objective& objective, Row row) {
  const Units& units = world.state.units;
  return counts_for(*world.scenario, objective, {units.id[row], units.type[row], units.team[row]},
                    world.side(row) == world.side_of_team[objective.team]);
}

// Calls `change(objective, status)` for each open `destroy` objective that the unit counts for.
template <class Change>
void for_each_bounty(World& world, Row row, Change change) {
  for (std::size_t index = 0; index < world.state.objectives.size(); ++index) {
    const Objective& objective = world.scenario->objectives[index];
    ObjectiveStatus& status = world.state.objectives[index];
    if (objective.kind == ObjectiveKind::destroy && status.state == ObjectiveState::open &&
        counts_for(world, objective, row)) {
      change(objective, status);
    }
  }
}

std::int32_t units_in_area(const World& world, const Objective& objective) {
  const Units& units = world.state.units;
  std::int32_t count = 0;
  for (Row row = 0; row < units.rows(); ++row) {
    if (within(units.position[row], objective.centre, objective.radius) && units.alive(row) &&
        counts_for(world, objective, row)) {
      ++count;
    }
  }
  return count;
}

void settle(const World& world, const Objective& objective, ObjectiveStatus& status) {
  const bool time_is_up = objective.deadline && world.state.tick() >= *objective.deadline;
  if (objective.kind == ObjectiveKind::survive) {
    if (time_is_up) status.state = ObjectiveState::met;
    return;
  }
  const bool reach = objective.kind == ObjectiveKind::reach_area;
  if (reach) status.progress = units_in_area(world, objective);
  const bool runner_lost = reach && objective.target_unit != UnitId::none &&
                           !world.row_of.contains(objective.target_unit);
  if (status.progress >= status.needed) {
    status.state = ObjectiveState::met;
  } else if (runner_lost || time_is_up) {
    status.state = ObjectiveState::failed;
  }
}

// Each is a set of sides, as bits.
struct Standings {
  std::uint32_t playing = 0, with_units = 0, with_primaries = 0, with_unmet = 0, with_failed = 0;
};

Standings standings(const World& world) {
  const Scenario& scenario = *world.scenario;
  Standings sides;
  std::uint32_t leaderless = 0;
  std::uint32_t with_keys = 0;
  std::uint32_t lost_keys = 0;
  for (std::size_t team = 0; team < scenario.teams.size(); ++team) {
    if ((scenario.teams[team].neutral || !scenario.teams[team].judged) &&
        team != player_team(scenario))
      continue;
    const TeamStatus& status = world.state.teams[team];
    const std::uint32_t side = 1U << status.side;
    const bool alone_is_out = scenario.elimination == Elimination::all_but_commanders;
    sides.playing |= side;
    if (status.strength > (alone_is_out ? status.commanders : 0)) sides.with_units |= side;
    if (status.commanders_lost > 0) leaderless |= side;
    if (status.key_structures > 0) with_keys |= side;
    if (status.key_structures_lost > 0) lost_keys |= side;
  }
  sides.with_units &= ~leaderless;
  if (scenario.elimination == Elimination::key_structures)
    sides.with_units &= with_keys | ~lost_keys;
  for (std::size_t index = 0; index < world.state.objectives.size(); ++index) {
    const Objective& objective = world.scenario->objectives[index];
    if (!objective.primary) continue;
    const std::uint32_t side = 1U << world.side_of_team[objective.team];
    const ObjectiveState state = world.state.objectives[index].state;
    sides.with_primaries |= side;
    if (state != ObjectiveState::met) sides.with_unmet |= side;
    if (state == ObjectiveState::failed) sides.with_failed |= side;
  }
  return sides;
}

Outcome outcome_for(std::uint32_t player, const Standings& sides) {
  const std::uint32_t winners = sides.with_primaries & ~sides.with_unmet;
  const std::uint32_t standing = sides.with_units & ~sides.with_failed;
  if ((winners & player) != 0) {
    const bool alone = winners == player && (sides.with_units != 0 || sides.playing == player);
    return alone ? Outcome::victory : Outcome::draw;
  }
  if (winners != 0) return Outcome::defeat;
  // With one side and nothing to achieve, there is no contest to end.
  if (sides.playing == player && sides.with_primaries == 0) return Outcome::undecided;
  if ((standing & player) == 0) {
    const bool all_fell = standing == 0 && (sides.with_primaries & player) == 0;
    return all_fell ? Outcome::draw : Outcome::defeat;
  }
  const bool last_side = standing == player && (sides.with_primaries & player) == 0;
  return last_side ? Outcome::victory : Outcome::undecided;
}

}  // namespace

void count_birth(World& world, Row row) {
  for_each_bounty(world, row, [](const Objective& objective, ObjectiveStatus& status) {
    if (objective.count == 0) ++status.needed;
  });
}

void count_death(World& world, Row row) {
  for_each_bounty(world, row, [](const Objective&, ObjectiveStatus& status) { ++status.progress; });
}

void recount_targets(World& world) {
  for (std::size_t index = 0; index < world.state.objectives.size(); ++index) {
    const Objective& objective = world.scenario->objectives[index];
    ObjectiveStatus& status = world.state.objectives[index];
    if (objective.kind == ObjectiveKind::destroy && objective.count == 0 &&
        status.state == ObjectiveState::open)
      status.needed = status.progress;
  }
  world.for_each_unit([&](Row row) { count_birth(world, row); });
}

void open_objectives(World& world) {
  for (const Objective& objective : world.scenario->objectives) {
    const std::int32_t least = objective.kind == ObjectiveKind::reach_area ? 1 : 0;
    world.state.objectives.push_back({.needed = std::max(least, objective.count)});
  }
}

void judge(World& world) {
  State& state = world.state;
  if (state.outcome.front() != Outcome::undecided) return;
  for (std::size_t index = 0; index < state.objectives.size(); ++index) {
    if (state.objectives[index].state != ObjectiveState::open) continue;
    settle(world, world.scenario->objectives[index], state.objectives[index]);
  }
  const std::uint32_t player = 1U << world.side_of_team[player_team(*world.scenario)];
  state.outcome.front() = outcome_for(player, standings(world));
}

}  // namespace sandtable::sim

#include "sim/systems/verdict.hpp"

#include <bit>

#include "sim/mission/graph.hpp"

namespace sandtable::sim {
namespace {

// Sets of sides, as bits.
struct Forces {
  std::uint32_t playing = 0, with_units = 0;
};

Forces forces(const World& world) {
  const Scenario& scenario = *world.scenario;
  Forces sides;
  std::uint32_t leaderless = 0;
  std::uint32_t with_keys = 0;
  std::uint32_t lost_keys = 0;
  for (std::size_t team = 0; team < scenario.teams.size(); ++team) {
    if ((scenario.teams[team].neutral || !scenario.teams[team].judged) &&
        team != player_team(scenario) && scenario.teams[team].control != Control::player)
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
  return sides;
}

bool lasts_to_the_end(const Node& node) { return is_kept(node.kind) && !node.deadline; }

Agenda::Standings standings(const World& world) {
  Agenda::Standings sides;
  for (const NodeIndex index : world.agenda.wiring.objectives) {
    const Node& node = world.scenario->graph.nodes[index];
    const ObjectiveState state = world.state.nodes[index].state;
    const bool primary = node.importance == Importance::primary;
    if (state == ObjectiveState::cancelled ||
        (!primary && node.importance != Importance::constraint))
      continue;
    const SideIndex side = world.side_of_team[node.team];
    const std::uint32_t bit = 1U << side;
    if (state == ObjectiveState::failed) {
      sides.with_failed |= bit;
      sides.failure[side] = index;
    }
    if (!primary || lasts_to_the_end(node)) continue;
    sides.with_primaries |= bit;
    if (state != ObjectiveState::met) sides.with_unmet |= bit;
  }
  return sides;
}

std::pair<Outcome, Ending> verdict(const World& world, const Agenda::Standings& goals,
                                   TeamIndex team) {
  const SideIndex own = world.side_of_team[team];
  const std::uint32_t player = 1U << own;
  const Forces sides = forces(world);
  const std::uint32_t winners = goals.with_primaries & ~goals.with_unmet & ~goals.with_failed;
  const std::uint32_t standing = sides.with_units & ~goals.with_failed;
  const bool has_goal = (goals.with_primaries & player) != 0;
  if ((winners & player) != 0) {
    const bool alone = winners == player && (sides.with_units != 0 || sides.playing == player);
    return {alone ? Outcome::victory : Outcome::draw, {Cause::objectives}};
  }
  if ((goals.with_failed & player) != 0)
    return {Outcome::defeat, {Cause::failed, goals.failure[own]}};
  if (winners != 0) return {Outcome::defeat, {Cause::objectives}};
  // With one side and nothing to achieve, there is no contest to end.
  const bool contest = sides.playing != player || goals.with_primaries != 0;
  // A match between AIs goes on while any two are left.
  const bool watched = !has_goal && std::popcount(standing) > 1 &&
                       world.scenario->teams[team].control == Control::ai;
  if (contest && !watched && (standing & player) == 0)
    return {standing == 0 && !has_goal ? Outcome::draw : Outcome::defeat, {Cause::elimination}};
  if (contest && standing == player && !has_goal) return {Outcome::victory, {Cause::elimination}};
  const std::optional<Ticks> limit = world.scenario->graph.time_limit;
  if (limit && world.state.tick() >= *limit)
    return {has_goal ? Outcome::defeat : Outcome::draw, {Cause::time_limit}};
  return {Outcome::undecided, {}};
}

Outcome scripted(const World& world, NodeIndex index, TeamIndex team) {
  const Node& node = world.scenario->graph.nodes[index];
  const bool own = world.side_of_team[node.team] == world.side_of_team[team];
  return own == (node.kind == NodeKind::win) ? Outcome::victory : Outcome::defeat;
}

void end(World& world, Outcome outcome, Ending ending) {
  State& state = world.state;
  if (outcome == Outcome::undecided || state.outcome.front() != Outcome::undecided) return;
  state.outcome.front() = outcome;
  state.ending.front() = ending;
  if (outcome != Outcome::victory) return;
  const SideIndex own = world.side_of_team[player_team(*world.scenario)];
  for (const NodeIndex index : world.agenda.wiring.objectives) {
    const Node& node = world.scenario->graph.nodes[index];
    if (is_kept(node.kind) && state.nodes[index].state == ObjectiveState::open &&
        world.side_of_team[node.team] == own)
      set_objective(world, index, ObjectiveState::met);
  }
}

}  // namespace

void judge(World& world) {
  if (world.state.outcome.front() != Outcome::undecided) return;
  if (!world.agenda.standings) world.agenda.standings = standings(world);
  const Scenario& scenario = *world.scenario;
  const Agenda::Standings& goals = *world.agenda.standings;
  // It goes on for as long as anyone who plays it has neither won nor lost.
  for (std::size_t team = player_team(scenario) + 1; team < scenario.teams.size(); ++team) {
    if (scenario.teams[team].control == Control::player &&
        verdict(world, goals, static_cast<TeamIndex>(team)).first == Outcome::undecided)
      return;
  }
  const auto [outcome, ending] = verdict(world, goals, player_team(scenario));
  end(world, outcome, ending);
}

std::pair<Outcome, Ending> verdict_for(const World& world, TeamIndex team) {
  const Outcome outcome = world.state.outcome.front();
  const Ending ending = world.state.ending.front();
  const SideIndex side = world.side_of_team[team];
  if (outcome != Outcome::undecided && side == world.side_of_team[player_team(*world.scenario)])
    return {outcome, ending};
  if (ending.cause == Cause::script) return {scripted(world, ending.node, team), ending};
  if (world.state.tick().raw == 0) return {};
  return verdict(world, standings(world), team);
}

std::uint32_t sides_standing(const World& world) { return forces(world).with_units; }

void end_by_script(World& world, NodeIndex index) {
  end(world, scripted(world, index, player_team(*world.scenario)), {Cause::script, index});
}

}  // namespace sandtable::sim

#include "sim/scenario/node_rules.hpp"

#include "sim/scenario/ground_rules.hpp"

namespace sandtable::sim {
namespace {

using enum NodeKind;

template <class... Kinds>
constexpr bool is_one_of(NodeKind kind, Kinds... kinds) {
  return ((kind == kinds) || ...);
}

template <class Index, class List>
bool absent_or_in(const std::optional<Index>& index, const List& list) {
  return !index || *index < list.size();
}

bool names_what_exists(const Scenario& scenario, const Node& node) {
  const MissionGraph& graph = scenario.graph;
  return node.team < scenario.teams.size() && absent_or_in(node.other, scenario.teams) &&
         absent_or_in(node.units.team, scenario.teams) &&
         absent_or_in(node.units.type, scenario.types) && absent_or_in(node.type, scenario.types) &&
         absent_or_in(node.region, graph.regions) && absent_or_in(node.goal, graph.regions) &&
         absent_or_in(node.route, graph.routes) && absent_or_in(node.variable, graph.variables) &&
         absent_or_in(node.objective, graph.nodes) &&
         absent_or_in(node.resource, scenario.resources) &&
         absent_or_in(node.technology, scenario.technologies) &&
         absent_or_in(node.ability, scenario.abilities) &&
         absent_or_in(node.surface, scenario.surfaces);
}

bool has_aim(const Node& node) {
  switch (node.order) {
    case MissionOrder::attack:
    case MissionOrder::guard: return node.target != UnitId::none;
    case MissionOrder::hold:
    case MissionOrder::stop: return true;
    default: return node.goal || node.route;
  }
}

}  // namespace

bool has_port(NodeKind kind, Input input) {
  switch (input) {
    case Input::start: return kind != mission_start;
    case Input::stop:
      return role_of(kind) == NodeRole::action ? is_one_of(kind, spawn, reveal)
                                               : kind != mission_start;
    case Input::of: return is_one_of(kind, all_of, any_of, none_of, held_for, branch);
  }
  return false;
}

bool has_port(NodeKind kind, Output output) {
  switch (output) {
    case Output::then: return !is_one_of(kind, win, lose);
    case Output::otherwise:
      return role_of(kind) == NodeRole::objective || is_one_of(kind, branch, chance);
    case Output::holds: return role_of(kind) != NodeRole::action;
  }
  return false;
}

bool can_link(NodeKind from, Output output, NodeKind to, Input input) {
  return has_port(from, output) && has_port(to, input) &&
         (output == Output::holds) == (input == Input::of);
}

bool picks_units(NodeKind kind) {
  return is_one_of(kind, destroy, reach_area, hold, deny, escort, protect, capture, survive, build,
                   eliminate_commanders, enters, leaves, unit_count, losses, health, seen, captured,
                   built, order, remove, harm, change_owner);
}

bool is_complete(const Scenario& scenario, const Node& node) {
  if (!names_what_exists(scenario, node)) return false;
  switch (node.kind) {
    case reach_area:
    case hold:
    case deny:
    case escort:
    case enters:
    case leaves:
    case reveal:
    case camera: return node.region.has_value();
    case gather:
    case resources:
    case grant: return node.resource.has_value();
    case variable:
    case set_variable:
    case add_variable: return node.variable.has_value();
    case objective_state:
    case set_objective:
      return node.objective &&
             role_of(scenario.graph.nodes[*node.objective].kind) == NodeRole::objective;
    case spawn: return node.type && node.region;
    case order: return has_aim(node);
    case change_owner: return node.other.has_value();
    case unlock:
    case forbid: return node.type || node.technology || node.ability;
    case change_surface: return node.region && node.surface;
    default: return true;
  }
}

Scope scope_of(NodeKind kind) {
  if (is_one_of(kind, capture, captured)) return Scope::anyone;
  return is_one_of(kind, destroy, deny, eliminate_commanders, seen) ? Scope::foes : Scope::own;
}

bool matches(const Scenario& scenario, const UnitFilter& filter, Scope scope, TeamIndex team,
             const UnitIdentity& unit) {
  if (filter.unit != UnitId::none) return unit.id == filter.unit;
  const UnitRules& type = scenario.types[unit.type];
  const bool grouped = filter.group != no_group;
  if ((grouped && unit.group != filter.group) || (filter.type && unit.type != *filter.type) ||
      (filter.unit_class && type.unit_class != filter.unit_class) ||
      (filter.build != Build::any && type.structure != (filter.build == Build::structure)))
    return false;
  // A prize is often made invulnerable, so that it cannot be lost.
  const bool fixture = is_bridge(type) || (type.invulnerable && scope != Scope::anyone);
  if (fixture && !grouped && !filter.type) return false;
  if (filter.team) return unit.team == *filter.team;
  if (grouped || scope == Scope::anyone) return true;
  return scope == Scope::own ? unit.team == team : !unit.allied && !unit.neutral;
}

bool counts_for(const Scenario& scenario, const Node& node, const UnitIdentity& unit) {
  return matches(scenario, node.units, scope_of(node.kind), node.team, unit) &&
         (node.kind != eliminate_commanders || scenario.types[unit.type].commander);
}

bool counts_for(const Scenario& scenario, const Node& node, const UnitSetup& unit) {
  const TeamSetup& owner = scenario.teams[unit.team];
  return counts_for(scenario, node,
                    UnitIdentity{unit.id, unit.type, unit.group, unit.team,
                                 owner.side == scenario.teams[node.team].side, owner.neutral});
}

}  // namespace sandtable::sim

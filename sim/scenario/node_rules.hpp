#pragma once

#include "sim/scenario/scenario.hpp"

// What is known about a node without running it. The simulation, validator and editor share these.
namespace sandtable::sim {

enum class NodeRole : std::uint8_t { objective, condition, action };

constexpr NodeRole role_of(NodeKind kind) {
  if (kind <= NodeKind::scripted) return NodeRole::objective;
  return kind <= NodeKind::held_for ? NodeRole::condition : NodeRole::action;
}

// It changes nothing in the simulation, and is only told to whoever shows the match.
constexpr bool is_cue(NodeKind kind) {
  return kind == NodeKind::message || (kind >= NodeKind::camera && kind <= NodeKind::cutscene);
}

// It is met by not failing.
constexpr bool is_kept(NodeKind kind) {
  return kind == NodeKind::deny || kind == NodeKind::protect || kind == NodeKind::survive;
}

[[nodiscard]] bool has_port(NodeKind kind, Input input);
[[nodiscard]] bool has_port(NodeKind kind, Output output);
// Truth goes to truth and a pulse to a pulse, between ports that exist. Other links are ignored.
[[nodiscard]] bool can_link(NodeKind from, Output output, NodeKind to, Input input);

// Whether the kind reads `units`.
[[nodiscard]] bool picks_units(NodeKind kind);

// Whether it has all that its kind needs, and all that it names exists.
[[nodiscard]] bool is_complete(const Scenario& scenario, const Node& node);

// What a filter asks about.
struct UnitIdentity {
  UnitId id{};
  TypeIndex type = 0;
  GroupIndex group = no_group;
  TeamIndex team = 0;
  bool allied = false;  // with the node's team, or in it
  bool neutral = false;
};

// Whose units a filter means if it does not say.
enum class Scope : std::uint8_t { own, foes, anyone };
[[nodiscard]] Scope scope_of(NodeKind kind);

[[nodiscard]] bool matches(const Scenario& scenario, const UnitFilter& filter, Scope scope,
                           TeamIndex team, const UnitIdentity& unit);
[[nodiscard]] bool counts_for(const Scenario& scenario, const Node& node, const UnitIdentity& unit);
// With the sides as they are at the start.
[[nodiscard]] bool counts_for(const Scenario& scenario, const Node& node, const UnitSetup& unit);

}  // namespace sandtable::sim

#pragma once

#include <optional>
#include <vector>

#include "sim/scenario/indices.hpp"
#include "sim/scenario/terrain.hpp"

// A mission's script: nodes that send each other pulses, and read each other's truth.
namespace sandtable::sim {

// The comments name the fields of Node that each kind reads. `units` is its filter, whose team is
// `team` unless it says otherwise; for kinds marked "foes" it is every team hostile to `team`.
// Losses, captures and what was built are counted from the start of the mission.
enum class NodeKind : std::uint8_t {
  // Objectives of `team`, with `importance` and `deadline`
  destroy,               // foes: `count` of `units` have died, or all of them if it is zero
  reach_area,            // `count` of `units` stand in `region` together
  hold,                  // `count` of `units` stay in `region` for `duration`, and no foe does
  deny,                  // foes: fails once `count` of `units` stand in `region`
  escort,                // as reach_area, zero meaning all; fails once too few are left
  protect,               // fails once `count` of `units` are lost, or all of them if it is zero
  capture,               // anyone's: the side has captured `count` of `units`, or all of them
  survive,               // fails once all of `units` are lost
  gather,                // the team holds `amount` of `resource`
  research,              // it has `technology`, or if there is none tier `count`
  build,                 // it has `count` of `units`, finished
  eliminate_commanders,  // foes: every commander among `units` is dead
  scripted,              // only set_objective settles it

  // Conditions, with `repeat`
  mission_start,
  time,             // the mission is `duration` old
  timer,            // `duration` has passed since it was started
  enters,           // `count` of `units` stand in `region`
  leaves,           // `count` of `units` have walked out of `region`
  unit_count,       // the number of `units`, in `region` if it has one, `compare` `count`
  losses,           // `count` of `units` have died, or all of them if it is zero
  health,           // `count` of `units` have less than `share` of their health
  seen,             // foes: `team` sees `count` of `units`, in `region` if it has one
  captured,         // anyone's: `team`'s side has captured `count` of `units`
  built,            // `count` of `units` have been made
  resources,        // `team`'s `resource` `compare` `amount`
  researched,       // as the research objective
  variable,         // `variable` `compare` `value`
  objective_state,  // `objective` is in `state`
  difficulty,       // the match's difficulty `compare` `difficulty`
  all_of,           // these four read the truths linked to Input::of
  any_of,
  none_of,
  held_for,  // they have all held for `duration` without a break

  // Actions
  branch,          // `then` if every truth linked to Input::of holds, else `otherwise`
  chance,          // `then` with a chance of `share`, else `otherwise`
  message,         // to `team`'s side; the text of this and the other cues is in the Stage
  spawn,           // `count` of `type` for `team` in `region`, joining `group`; see `waves`
  order,           // `units`, in `region` if it has one, get `order`: see `goal`
  remove,          // `units`, in `region` if it has one, leave the world; they are no loss
  harm,            // the same lose `share` of their full health
  reveal,          // `team`'s side sees `region` for `duration`, or for ever if that is zero
  grant,           // `amount` of `resource` to `team`; less than zero takes
  set_variable,    // `variable` becomes `value`
  add_variable,    // `variable` grows by `value`
  set_objective,   // `objective` goes to `state`, unless it is settled
  change_owner,    // `units`, in `region` if it has one, go over to team `other`
  change_side,     // `team` joins the side that team `other` is on, or leaves it for one of its own
  unlock,          // `team` may have `type`, `technology` and `ability`, whatever they need
  forbid,          // it may not
  change_surface,  // `region` becomes `surface`
  ai_stance,       // `team`'s AI takes `stance`, about `region` if it has one
  camera,          // cue: `team`'s side looks at `region`
  music,           // cue
  sound,           // cue
  cutscene,        // cue
  win,             // for `team`'s side
  lose,
};
inline constexpr std::size_t node_kinds = static_cast<std::size_t>(NodeKind::lose) + 1;

enum class Input : std::uint8_t {
  // Pulse. Runs an action. Opens an objective, or sets a condition watching; with no such link
  // these two begin with the mission.
  start,
  stop,  // pulse: cancels an objective, rests a condition, or ends a spawn's waves or a reveal
  of,    // truth
};

enum class Output : std::uint8_t {
  then,       // pulse: the objective was met, the condition came true, or the action is done
  otherwise,  // pulse: the objective failed, or the other way of a branch or chance
  holds,      // truth: the objective has been met, or the condition is true now
};

struct Link {
  NodeIndex from = 0;
  Output output = Output::then;
  Input input = Input::start;
};

enum class Build : std::uint8_t { any, mobile, structure };

// Every part that is set must match. Naming a team, a group or a unit lifts the usual team.
// Bridges and the invulnerable match only by type, group or name.
struct UnitFilter {
  std::optional<TeamIndex> team;
  std::optional<TypeIndex> type;
  std::optional<ClassIndex> unit_class;
  Build build = Build::any;
  GroupIndex group = no_group;
  UnitId unit = UnitId::none;
};

enum class Importance : std::uint8_t {
  primary,     // a side wins once none is left to meet, and loses on failing one
  optional,    // it decides nothing
  hidden,      // optional, and not shown until it is met
  constraint,  // it need not be met, but failing it loses
};

enum class ObjectiveState : std::uint8_t { locked, open, met, failed, cancelled };
enum class Compare : std::uint8_t { at_least, at_most, exactly };
enum class Difficulty : std::uint8_t { easy, normal, hard };
enum class MissionOrder : std::uint8_t { attack_move, move, patrol, attack, guard, hold, stop };

enum class AiStance : std::uint8_t {
  free,     // it plays as it sees fit
  passive,  // it gives no orders, but its idle units advance on enemies that they see
  defend,   // it builds, and keeps its army about the region or its base
  attack,   // it sends all it has at the region or the enemy, whatever the odds
};

struct Node {
  NodeKind kind{};
  std::uint64_t id = 0;     // permanent: it names the units that it spawns, and seeds its chances
  std::vector<Link> links;  // into this node
  TeamIndex team = 0;
  UnitFilter units;
  std::optional<RegionIndex> region;
  std::int32_t count = 0;  // zero means one, where the kind gives it no other meaning
  Ticks duration;

  Importance importance = Importance::primary;
  // From its opening. deny, protect and survive are met then, or without one at victory, which
  // they do not hold up; the other kinds fail.
  std::optional<Ticks> deadline;

  // It fires each time it comes true; a timer, and a count of things that happen, begin again.
  // Otherwise it fires once for each start.
  bool repeat = false;
  Compare compare = Compare::at_least;
  Permille share;
  std::optional<ResourceIndex> resource;
  Amount amount;
  std::optional<VariableIndex> variable;
  std::int32_t value = 0;
  std::optional<NodeIndex> objective;
  ObjectiveState state = ObjectiveState::met;
  Difficulty difficulty = Difficulty::normal;

  std::optional<TypeIndex> type;
  std::optional<TechnologyIndex> technology;
  std::optional<AbilityIndex> ability;
  std::optional<SurfaceIndex> surface;
  std::optional<TeamIndex> other;
  GroupIndex group = no_group;
  std::int32_t waves = 1;  // `duration` apart, each `value` larger than the last
  AiStance stance = AiStance::free;

  // For an order, and for what is spawned if it has anywhere to go: along `route` and then to
  // `goal`, or at `target` to attack or guard.
  MissionOrder order = MissionOrder::attack_move;
  std::optional<RegionIndex> goal;
  std::optional<RouteIndex> route;
  UnitId target = UnitId::none;
};

struct Circle {
  Point centre;
  Length radius;
};

struct Path {
  std::vector<Point> points;
  bool loop = false;
};

// A node that lacks something that it needs, or names a team that is not there, does nothing: see
// `is_complete`. So a link never has to be left out with it.
struct MissionGraph {
  std::vector<Node> nodes;  // pulses sent together arrive in this order
  std::vector<Circle> regions;
  std::vector<Path> routes;
  std::vector<std::int32_t> variables;  // at the start
  Difficulty difficulty = Difficulty::normal;
  std::optional<Ticks> time_limit;  // a defeat if the player has primaries, else a draw
};

}  // namespace sandtable::sim

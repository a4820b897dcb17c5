#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "sim/ai/mind.hpp"
#include "sim/mission/mission_state.hpp"
#include "sim/nav/ground_state.hpp"
#include "sim/nav/route_step.hpp"
#include "sim/orders/order.hpp"
#include "sim/scenario/limits.hpp"
#include "sim/world/reports.hpp"

// Everything that one tick hands to the next. Whatever else the simulation keeps is a function of
// this and the scenario. Columns are hashed as bytes, so their types have no padding.
namespace sandtable::sim {

using Row = std::uint32_t;

// A unit's row, with a count of the row's uses so that a later unit is not mistaken for it.
struct Handle {
  static constexpr int row_bits = 18;
  static_assert(limits::live_units <= 1U << row_bits);

  std::uint32_t bits = 0;  // zero names no unit

  bool operator==(const Handle&) const = default;
  explicit operator bool() const { return bits != 0; }
  [[nodiscard]] Row row() const { return bits & ((1U << row_bits) - 1); }
  [[nodiscard]] Handle next_generation() const {
    const std::uint32_t next = bits + (1U << row_bits);
    return {next >> row_bits == 0 ? next + (1U << row_bits) : next};
  }
};

// One unit's part in an order.
struct Task {
  Point goal;
  Handle target;
  Speed pace;  // zero is full speed
  Angle facing;
  bool has_facing = false;
  OrderKind kind = OrderKind::stop;
};

// Queues are lists threaded through `State::queued`, by index plus one; zero ends a list.
struct QueuedTask {
  Task task;
  std::uint32_t next = 0;
};

enum class Travel : std::uint8_t {
  still,     // it has nowhere to go
  fresh,     // it has a new goal, or has lost its way
  waiting,   // for a route
  underway,  // towards `aim`
};

// What a unit is doing this tick, as the crowd around it sees.
enum class Stance : std::uint8_t {
  idle,     // makes way for friends
  firm,     // holding, or fighting at close quarters
  firing,   // from far enough to make room for friends
  moving,   // towards `aim`
  chasing,  // straight at its target
};

// The part of `State::route_steps` that a unit has yet to pass. Units may share steps.
struct RouteSpan {
  std::uint32_t begin = 0, end = 0;
};

// Finer than a Permille, as it moves by a share of a small gap on each tick.
using Morale = Quantity<struct MoraleTag>;
inline constexpr std::int32_t morale_per_permille = 1000;
constexpr Permille to_permille(Morale morale) {
  return {(morale.raw + morale_per_permille / 2) / morale_per_permille};
}

inline constexpr Point nowhere{{-1}, {-1}};

// A unit or a technology in a maker's queue, or a structure at work on itself.
struct Job {
  Handle maker;
  JobKind kind{};
  std::uint16_t index = 0;
  std::int64_t done = 0, needed = 1;
  Goods paid{};

  [[nodiscard]] Permille progress() const {
    return {static_cast<std::int32_t>(done * unchanged.raw / needed)};
  }
};

// A shot in flight.
struct Missile {
  Handle shooter, target;  // no target for a shot at the ground
  Point from, at;
  Ticks lands;
  Health damage;
  Permille accuracy;
  std::uint32_t luck = 0;
  std::uint32_t in_the_air = 0;
  TypeIndex type = 0;
  std::uint8_t weapon = 0;
  TeamIndex team = 0;
};

// An ability on its way.
struct Strike {
  Ticks lands;
  Point at;
  std::uint16_t team = 0, ability = 0;
};

// A cell of a deposit that can run out, and has been started on.
struct Working {
  std::int64_t cell = 0;   // its index
  std::int64_t taken = 0;  // as an Amount's raw value
};

// A column for each field and a row for each unit. A unit keeps its row for life.
struct Units {
  std::vector<UnitId> id;
  std::vector<Handle> handle;
  std::vector<TypeIndex> type;
  std::vector<TeamIndex> team;
  std::vector<std::uint32_t> luck;  // from seed and id: staggers periodic work and breaks ties
  std::vector<Health> health;       // zero in a row that is free
  std::vector<Point> position;
  std::vector<Angle> heading;

  std::vector<Task> task;
  std::vector<std::uint32_t> queue;

  std::vector<Travel> travel;
  std::vector<Stance> stance;
  std::vector<Point> destination;  // the task's goal, or the nearest point to it within reach
  std::vector<Point> aim;
  std::vector<RouteSpan> route;
  std::vector<Ticks> travel_tick;  // waiting: since when; underway: when to aim again
  std::vector<Point> anchor;       // where it was when it last made some way
  std::vector<std::uint8_t> stalled_seconds;
  std::vector<Ticks> dozes_until;    // at rest or in a queue, it stays put unless it is nudged
  std::vector<Ticks> crowded_until;  // it swings wide of corners
  std::vector<Ticks> urged_until;    // it edges forward as it fires, for friends out of range

  std::vector<Handle> target;
  std::vector<Point> target_at;
  std::vector<std::array<Ticks, limits::weapons_per_unit>> loaded_at;

  std::vector<Point> sighted_at;       // where it was when the fog was last drawn
  std::vector<std::uint16_t> seen_by;  // a bit for each side

  std::vector<Health> full_health;
  std::vector<Speed> speed;
  std::vector<std::uint8_t> conditions;  // bits of `condition`
  std::vector<Morale> morale;
  std::vector<std::int32_t> suppression;  // Permille times ticks a second
  std::vector<std::int32_t> kills;
  std::vector<std::uint8_t> rank;
  std::vector<std::uint32_t> roster_place;  // plus one; zero is none
  std::vector<std::uint8_t> run_up;         // ticks at speed since its last blow
  std::vector<Ticks> exposed_until;         // after a shot from hiding
  std::vector<Point> rally;                 // where what it makes goes; where a gatherer returns to
  std::vector<Amount> load;
  std::vector<ResourceIndex> load_kind;
  std::vector<std::uint32_t> made;  // units and structures, which are named by it
  std::vector<std::int32_t> spawned;
  std::vector<Ticks> spawn_clock;
  std::vector<Ticks> captured_for;
  std::vector<TeamIndex> captor;

  std::vector<GroupIndex> group;
  std::vector<Counted> counted;
  std::vector<Duty> duty;

  [[nodiscard]] bool has(Row row, int any_of) const { return (conditions[row] & any_of) != 0; }
  void set(Row row, std::uint8_t bit, bool on) {
    conditions[row] =
        static_cast<std::uint8_t>(on ? conditions[row] | bit : conditions[row] & ~bit);
  }
  [[nodiscard]] Row rows() const { return static_cast<Row>(id.size()); }
  [[nodiscard]] bool alive(Row row) const { return health[row].raw > 0; }
  [[nodiscard]] bool alive(Handle unit) const { return unit && handle[unit.row()] == unit; }
};

// Calls `visit(name, member)` for each column of Units.
template <class Visit>
constexpr void for_each_unit_column(Visit visit) {
  visit("id", &Units::id);
  visit("handle", &Units::handle);
  visit("type", &Units::type);
  visit("team", &Units::team);
  visit("luck", &Units::luck);
  visit("health", &Units::health);
  visit("position", &Units::position);
  visit("heading", &Units::heading);
  visit("task", &Units::task);
  visit("queue", &Units::queue);
  visit("travel", &Units::travel);
  visit("stance", &Units::stance);
  visit("destination", &Units::destination);
  visit("aim", &Units::aim);
  visit("route", &Units::route);
  visit("travel_tick", &Units::travel_tick);
  visit("anchor", &Units::anchor);
  visit("stalled_seconds", &Units::stalled_seconds);
  visit("dozes_until", &Units::dozes_until);
  visit("crowded_until", &Units::crowded_until);
  visit("urged_until", &Units::urged_until);
  visit("target", &Units::target);
  visit("target_at", &Units::target_at);
  visit("loaded_at", &Units::loaded_at);
  visit("sighted_at", &Units::sighted_at);
  visit("seen_by", &Units::seen_by);
  visit("full_health", &Units::full_health);
  visit("speed", &Units::speed);
  visit("conditions", &Units::conditions);
  visit("morale", &Units::morale);
  visit("suppression", &Units::suppression);
  visit("kills", &Units::kills);
  visit("rank", &Units::rank);
  visit("roster_place", &Units::roster_place);
  visit("run_up", &Units::run_up);
  visit("exposed_until", &Units::exposed_until);
  visit("rally", &Units::rally);
  visit("load", &Units::load);
  visit("load_kind", &Units::load_kind);
  visit("made", &Units::made);
  visit("spawned", &Units::spawned);
  visit("spawn_clock", &Units::spawn_clock);
  visit("captured_for", &Units::captured_for);
  visit("captor", &Units::captor);
  visit("group", &Units::group);
  visit("counted", &Units::counted);
  visit("duty", &Units::duty);
}

struct Counters {
  std::uint64_t seed = 0;
  Ticks tick;  // how many have run
  std::uint32_t spawned = 0;
  std::uint32_t free_queued = 0;       // the list of unused entries of `queued`
  std::uint32_t route_steps_kept = 0;  // by the last sweep of `route_steps`
};

// What is not one row a unit.
struct Tables {
  std::vector<Counters> counters{1};
  std::vector<Outcome> outcome{Outcome::undecided};
  std::vector<Ending> ending{1};
  std::vector<NodeStatus> nodes;
  // For each node: events that it has fired for, units spawned, or since when all has held.
  std::vector<std::int32_t> node_marks;
  std::vector<Tally> tallies;  // by watch
  std::vector<Postponed> postponed;
  std::vector<std::int32_t> variables;
  std::vector<JournalEntry> journal;
  std::vector<Permit> permits;  // by team, then types, technologies and abilities
  std::vector<TeamStatus> teams;
  std::vector<Mind> minds;  // by team
  std::vector<Foe> foes;    // by the team that knows of them, then id
  // These two stay empty until an AI needs them: by team, then district or type.
  std::vector<Ticks> searched_at, shelved_until;
  std::vector<std::uint8_t> researched;  // by team, then technology
  std::vector<std::uint8_t> licensed;    // by team, then type; empty in a game without licences
  std::vector<Ticks> ready_at;           // by team, then ability
  std::vector<Job> jobs;                 // in the order given
  std::vector<Missile> missiles;
  std::vector<Strike> strikes;
  std::vector<RosterEntry> roster;
  std::vector<std::uint32_t>
      churn_patches;  // for each patch of the map, its number in `churn` from 1
  std::vector<std::uint8_t> churn;
  std::vector<Row> free_rows;
  std::vector<QueuedTask> queued;
  std::vector<RouteStep> route_steps;
  std::vector<SurfaceChange> surface_changes;
  std::vector<Working> workings;  // by cell
  // By side, then tile, then row of the tile.
  std::vector<std::uint64_t> fog_visible, fog_explored;
  std::vector<std::uint64_t> fog_viewers;  // by side and tile: a hash of who last saw into it
};

template <class Visit>
constexpr void for_each_table(Visit visit) {
  visit("counters", &Tables::counters);
  visit("outcome", &Tables::outcome);
  visit("ending", &Tables::ending);
  visit("nodes", &Tables::nodes);
  visit("node_marks", &Tables::node_marks);
  visit("tallies", &Tables::tallies);
  visit("postponed", &Tables::postponed);
  visit("variables", &Tables::variables);
  visit("journal", &Tables::journal);
  visit("permits", &Tables::permits);
  visit("teams", &Tables::teams);
  visit("minds", &Tables::minds);
  visit("foes", &Tables::foes);
  visit("searched_at", &Tables::searched_at);
  visit("shelved_until", &Tables::shelved_until);
  visit("researched", &Tables::researched);
  visit("licensed", &Tables::licensed);
  visit("ready_at", &Tables::ready_at);
  visit("jobs", &Tables::jobs);
  visit("missiles", &Tables::missiles);
  visit("strikes", &Tables::strikes);
  visit("roster", &Tables::roster);
  visit("churn_patches", &Tables::churn_patches);
  visit("churn", &Tables::churn);
  visit("free_rows", &Tables::free_rows);
  visit("queued", &Tables::queued);
  visit("route_steps", &Tables::route_steps);
  visit("surface_changes", &Tables::surface_changes);
  visit("workings", &Tables::workings);
  visit("fog_visible", &Tables::fog_visible);
  visit("fog_explored", &Tables::fog_explored);
  visit("fog_viewers", &Tables::fog_viewers);
}

// A copy is a snapshot.
struct State : Tables {
  Units units;

  [[nodiscard]] Counters& count() { return counters.front(); }
  [[nodiscard]] const Counters& count() const { return counters.front(); }
  [[nodiscard]] Ticks tick() const { return count().tick; }
};

}  // namespace sandtable::sim

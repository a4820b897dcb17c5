#include "sim/world/soundness.hpp"

#include <algorithm>

#include "sim/nav/orientation.hpp"
#include "sim/systems/going.hpp"
#include "sim/systems/harvest.hpp"

namespace sandtable::sim {
namespace {

// Leaves room to count on, and to add two of them.
constexpr std::int32_t largest = (1 << 30) - 1;

constexpr bool in(auto value, auto lowest, auto highest) {
  return lowest <= value && value <= highest;
}
constexpr bool is_count(std::int32_t value) { return in(value, -largest, largest); }
constexpr bool is_time(Ticks time) { return time == never || is_count(time.raw); }
// A bool that is neither 0 nor 1 may not even be read as one.
bool is_flag(const bool& flag) { return std::as_bytes(std::span(&flag, 1))[0] <= std::byte{1}; }
constexpr bool all_hold(auto test, const auto&... values) { return (test(values) && ...); }

bool are_goods(const Goods& goods) {
  return std::ranges::all_of(
      goods, [](Amount amount) { return in(amount, -limits::amount, limits::amount); });
}

class Inspection {
 public:
  Inspection(const State& state, const Scenario& scenario)
      : state_(state), units_(state.units), scenario_(scenario), terrain_(*scenario.terrain) {}

  std::string_view first_fault() {
    inspect_units();
    inspect_lists();
    inspect_teams();
    inspect_work();
    inspect_ground();
    inspect_mission();
    inspect_minds();
    return fault_;
  }

 private:
  void each(std::string_view name, const auto& column, auto test) {
    if (fault_.empty() && !std::ranges::all_of(column, test)) fault_ = name;
  }
  void each_row(std::string_view name, auto test) {
    for (Row row = 0; row < units_.rows() && fault_.empty(); ++row) {
      if (!test(row)) fault_ = name;
    }
  }

  // Where a unit may be sent or aim, which can be off the map.
  [[nodiscard]] static bool is_place(Point at) {
    const Length far = limits::map_extent + limits::range * 2;
    return in(at.x, -limits::range * 2, far) && in(at.z, -limits::range * 2, far);
  }
  [[nodiscard]] bool on_map(Point at) const { return terrain_.clamped(at) == at; }
  [[nodiscard]] bool is_handle(Handle unit) const { return !unit || unit.row() < units_.rows(); }
  [[nodiscard]] bool is_team(std::size_t team) const { return team < scenario_.teams.size(); }
  [[nodiscard]] bool is_type(std::size_t type) const { return type < scenario_.types.size(); }
  [[nodiscard]] bool is_node(std::size_t node) const { return node < scenario_.graph.nodes.size(); }
  [[nodiscard]] bool is_task(const Task& task) const {
    return on_map(task.goal) && is_handle(task.target) && in(task.pace, Speed{}, limits::speed) &&
           is_flag(task.has_facing) && task.kind <= OrderKind::guard;
  }

  void inspect_units() {
    const auto placed = [this](Point at) { return on_map(at); };
    each("units.type", units_.type, [this](TypeIndex type) { return is_type(type); });
    each("units.team", units_.team, [this](TeamIndex team) { return is_team(team); });
    each("units.captor", units_.captor, [this](TeamIndex team) { return is_team(team); });
    each("units.task", units_.task, [this](const Task& task) { return is_task(task); });
    each("units.target", units_.target, [this](Handle unit) { return is_handle(unit); });
    each("units.position", units_.position, placed);
    each("units.destination", units_.destination, placed);
    each("units.aim", units_.aim, placed);
    each("units.anchor", units_.anchor, placed);
    each("units.sighted_at", units_.sighted_at, placed);
    each("units.target_at", units_.target_at, placed);
    each("units.rally", units_.rally, [this](Point at) { return at == nowhere || on_map(at); });
    each("units.travel", units_.travel, [](Travel travel) { return travel <= Travel::underway; });
    each("units.stance", units_.stance, [](Stance stance) { return stance <= Stance::chasing; });
    each("units.speed", units_.speed,
         [](Speed speed) { return in(speed, Speed{}, limits::speed); });
    each("units.load", units_.load, [](Amount load) { return in(load, Amount{}, limits::amount); });
    each("units.load_kind", units_.load_kind, [](auto kind) { return kind < limits::resources; });
    each("units.morale", units_.morale, [](Morale morale) { return is_count(morale.raw); });
    each("units.rank", units_.rank,
         [this](auto rank) { return rank <= scenario_.game.ranks.size(); });
    each("units.roster_place", units_.roster_place,
         [this](auto place) { return place <= state_.roster.size(); });
    each("units.duty", units_.duty,
         [](Duty duty) { return duty < nth(Duty::first_gatherer, limits::resources); });
    each("units.route", units_.route, [this](RouteSpan route) {
      return route.begin <= route.end && route.end <= state_.route_steps.size();
    });
    each("units.counted", units_.counted, [this](const Counted& counted) {
      return on_map(counted.at) && is_team(counted.first_team) && is_flag(counted.finished);
    });
    each("units.loaded_at", units_.loaded_at,
         [](const auto& times) { return std::ranges::all_of(times, is_time); });
    each_row("units.handle", [this](Row row) { return units_.handle[row].row() == row; });
    each_row("units.health", [this](Row row) {
      return in(units_.full_health[row], Health{}, limits::health) &&
             in(units_.health[row], Health{}, units_.full_health[row]);
    });
    each_row("the units' clocks", [this](Row row) {
      return all_hold(is_time, units_.travel_tick[row], units_.dozes_until[row],
                      units_.crowded_until[row], units_.urged_until[row], units_.exposed_until[row],
                      units_.spawn_clock[row], units_.captured_for[row]) &&
             all_hold(is_count, units_.suppression[row], units_.kills[row], units_.spawned[row]);
    });
    // Only what can move has routes to look up.
    each_row("units.travel", [this](Row row) {
      return !units_.alive(row) || units_.travel[row] == Travel::still ||
             !scenario_.types[units_.type[row]].structure;
    });
  }

  // No row, id or queued task is held twice, so no list loops.
  void inspect_lists() {
    std::vector<UnitId> ids;
    for (Row row = 0; row < units_.rows(); ++row) {
      if (units_.alive(row)) ids.push_back(units_.id[row]);
    }
    std::ranges::sort(ids);
    if (std::ranges::adjacent_find(ids) != ids.end() || units_.rows() > limits::live_units)
      fault_ = "units.id";
    std::vector<std::uint8_t> freed(units_.rows());
    each("free_rows", state_.free_rows, [&](Row row) {
      return row < units_.rows() && !units_.alive(row) && std::exchange(freed[row], 1) == 0;
    });
    std::vector<std::uint8_t> listed(state_.queued.size());
    const auto is_list = [&](std::uint32_t entry) {
      for (; entry != 0; entry = state_.queued[entry - 1].next) {
        if (entry > listed.size() || std::exchange(listed[entry - 1], 1) != 0) return false;
      }
      return true;
    };
    each("units.queue", units_.queue, is_list);
    each("counters", state_.counters, [&](const Counters& count) {
      return is_list(count.free_queued) && in(count.tick, Ticks{}, limits::duration);
    });
    each("queued", state_.queued, [this](const QueuedTask& entry) { return is_task(entry.task); });
  }

  void inspect_teams() {
    each("teams", state_.teams, [this](const TeamStatus& team) {
      return all_hold(are_goods, team.stock, team.income) && team.side < limits::teams &&
             (is_team(team.side) ||
              std::ranges::count(scenario_.teams, team.side, &TeamSetup::side) > 0) &&
             all_hold(is_count, team.tier, team.strength, team.commanders, team.commanders_lost,
                      team.key_structures, team.key_structures_lost, team.recent_losses, team.made,
                      team.lost, team.destroyed, team.spent) &&
             all_hold(is_flag, team.short_of_power, team.wages_unpaid, team.propaganda_unpaid) &&
             team.control <= Control::none && team.stance <= AiStance::attack &&
             team.stance_node <= scenario_.graph.nodes.size();
    });
    each("ready_at", state_.ready_at, is_time);
    each("roster", state_.roster, [this](const RosterEntry& entry) {
      return is_type(entry.type) && is_team(entry.team) &&
             entry.rank <= scenario_.game.ranks.size();
    });
  }

  void inspect_work() {
    each("jobs", state_.jobs, [this](const Job& job) {
      constexpr std::int64_t most_work = std::int64_t{1} << 52;
      const bool named = job.kind == JobKind::technology ? job.index < scenario_.technologies.size()
                                                         : is_type(job.index);
      return job.maker && is_handle(job.maker) && job.kind <= JobKind::structure && named &&
             in(job.needed, 1, most_work) && in(job.done, 0, most_work) && are_goods(job.paid);
    });
    each("missiles", state_.missiles, [this](const Missile& shot) {
      return is_handle(shot.shooter) && is_handle(shot.target) && on_map(shot.from) &&
             is_place(shot.at) && is_time(shot.lands) && is_count(shot.damage.raw) &&
             is_type(shot.type) && shot.weapon < scenario_.types[shot.type].weapons.size() &&
             is_team(shot.team);
    });
    each("strikes", state_.strikes, [this](const Strike& strike) {
      return on_map(strike.at) && is_team(strike.team) && is_time(strike.lands) &&
             strike.ability < scenario_.abilities.size();
    });
  }

  void inspect_ground() {
    const Cell seen = Orientation(terrain_, state_.count().seed).seen_size();
    each("route_steps", state_.route_steps,
         [seen](RouteStep step) { return step.x < seen.x && step.z < seen.z; });
    each("surface_changes", state_.surface_changes, [this](const SurfaceChange& change) {
      const CellRect cells = change.cells;
      return in(cells.x0, 0, cells.x1) && cells.x1 <= terrain_.width && in(cells.z0, 0, cells.z1) &&
             cells.z1 <= terrain_.depth && change.surface < scenario_.surfaces.size();
    });
    each("workings", state_.workings, [this](const Working& working) {
      return working.taken >= ran_out && in(working.cell, 0, std::ssize(terrain_.surfaces) - 1);
    });
    each("churn_patches", state_.churn_patches, [this](std::size_t patch) {
      return patch * churn_patch_cells * churn_patch_cells <= state_.churn.size();
    });
  }

  void inspect_mission() {
    each("outcome", state_.outcome, [](Outcome outcome) { return outcome <= Outcome::draw; });
    each("ending", state_.ending, [this](const Ending& ending) {
      const bool by_node = ending.cause == Cause::failed || ending.cause == Cause::script;
      return ending.cause <= Cause::script &&
             (is_node(ending.node) || (!by_node && ending.node == 0));
    });
    each("nodes", state_.nodes, [](const NodeStatus& node) {
      return node.state <= ObjectiveState::cancelled && is_flag(node.holds) &&
             is_count(node.fired) &&
             all_hold(is_time, node.since, node.fired_at, node.due, node.best_at);
    });
    each("node_marks", state_.node_marks, is_count);
    each("variables", state_.variables, is_count);
    each("tallies", state_.tallies, [](const Tally& tally) {
      return all_hold(is_count, tally.count, tally.happened, tally.gone);
    });
    each("postponed", state_.postponed, [this](const Postponed& entry) {
      return is_node(entry.node) && entry.errand <= Errand::look;
    });
    each("journal", state_.journal, [this](const JournalEntry& entry) {
      return is_node(entry.node) && entry.kind <= EntryKind::cancelled;
    });
  }

  void inspect_minds() {
    const auto is_squad = [](const Squad& squad) {
      return all_hold(is_place, squad.at, squad.goal) && is_flag(squad.in_step) &&
             all_hold(is_time, squad.since, squad.ordered_at) && squad.purpose <= Purpose::strike &&
             squad.order <= OrderKind::guard;
    };
    const auto is_sum = [](std::int64_t sum) { return in(sum, -1, std::int64_t{1} << 50); };
    const auto is_known = [this](Point at) { return at == nowhere || on_map(at); };
    each("minds", state_.minds, [&](const Mind& mind) {
      return is_sum(mind.opening_strength) && std::ranges::all_of(mind.spent, is_sum) &&
             on_map(mind.home) && is_place(mind.front) && is_known(mind.search) &&
             std::ranges::all_of(mind.deposits, is_known) &&
             all_hold(is_time, mind.prospected_at, mind.reassigned_at, mind.bridged_at,
                      mind.idle_since, mind.gained_at) &&
             (mind.saving_for == -1 || is_type(mind.saving_for)) &&
             std::ranges::all_of(mind.squads, is_squad);
    });
    each("foes", state_.foes, [this](const Foe& foe) {
      return on_map(foe.at) && is_time(foe.seen) && in(foe.health, Permille{}, unchanged) &&
             is_type(foe.type) && is_team(foe.team) && is_team(foe.known_to) &&
             all_hold(is_flag, foe.neutral, foe.lost);
    });
    each("searched_at", state_.searched_at, is_time);
    each("shelved_until", state_.shelved_until, is_time);
  }

  const State& state_;
  const Units& units_;
  const Scenario& scenario_;
  const Terrain& terrain_;
  std::string_view fault_;
};

}  // namespace

std::string_view unsound_column(const State& state, const Scenario& scenario) {
  return Inspection(state, scenario).first_fault();
}

}  // namespace sandtable::sim

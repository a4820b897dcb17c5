#include "sim/mission/actions.hpp"

#include <bit>

#include "sim/mission/graph.hpp"
#include "sim/mission/measures.hpp"
#include "sim/mission/tallies.hpp"
#include "sim/orders/formation.hpp"
#include "sim/systems/abilities.hpp"
#include "sim/systems/checks.hpp"
#include "sim/systems/commands.hpp"
#include "sim/systems/economy.hpp"
#include "sim/systems/groundwork.hpp"
#include "sim/systems/lifecycle.hpp"
#include "sim/systems/sighting.hpp"
#include "sim/systems/verdict.hpp"

namespace sandtable::sim {
namespace {

constexpr std::array order_kinds{OrderKind::attack_move, OrderKind::move,  OrderKind::patrol,
                                 OrderKind::attack,      OrderKind::guard, OrderKind::hold,
                                 OrderKind::stop};

class Action {
 public:
  Action(World& world, NodeIndex index)
      : world_(world),
        state_(world.state),
        graph_(world.scenario->graph),
        index_(index),
        node_(graph_.nodes[index]),
        status_(state_.nodes[index]),
        region_(node_.region ? &graph_.regions[*node_.region] : nullptr) {}

  void run() {
    status_.since = state_.tick();
    status_.state = ObjectiveState::met;
    Output output = Output::then;
    if (node_.kind == NodeKind::spawn) {
      status_.progress = 0;
      status_.needed = std::max(node_.waves, 1);
      return send_wave();
    }
    if (node_.kind == NodeKind::branch || node_.kind == NodeKind::chance) {
      status_.progress = takes_first_way() ? 1 : 0;
      output = status_.progress > 0 ? Output::then : Output::otherwise;
    } else if (!act()) {
      skip();
    }
    settle();
    fire(world_, index_, output);
  }

  void go_on() {
    if (status_.state != ObjectiveState::open || state_.tick() < status_.due) return;
    if (node_.kind == NodeKind::spawn) return send_wave();
    status_.state = ObjectiveState::met;
    status_.due = never;
  }

 private:
  void settle() {
    settle_ground(world_);
    update_totals(world_);
  }

  void skip() {
    status_.skipped = static_cast<std::uint16_t>(std::min(status_.skipped + 1, 0xffff));
    write_journal(world_, index_, EntryKind::skipped);
  }

  [[nodiscard]] bool takes_first_way() const {
    if (node_.kind == NodeKind::branch) return measure(world_, index_).reached;
    return below(random_bits(state_.count().seed, node_.id, status_.fired), unchanged.raw) <
           node_.share.raw;
  }

  // Says whether there was anything to act on.
  bool act() {
    using enum NodeKind;
    switch (node_.kind) {
      case order: return give_orders(units_of(world_, node_, region_));
      case remove: return for_each_unit([&](Row row) { withdraw(world_, row); });
      case harm: return for_each_unit([&](Row row) { wound(row); });
      case change_owner: return hand_over_units();
      case reveal: start_reveal(); break;
      case grant: carry_out(world_, Grant{node_.team, *node_.resource, node_.amount}); break;
      case set_variable: assign(node_.value); break;
      case add_variable:
        assign(std::int64_t{state_.variables[*node_.variable]} + node_.value);
        break;
      case set_objective: sim::set_objective(world_, *node_.objective, node_.state); break;
      case change_side: carry_out(world_, ChangeSide{node_.team, new_side()}); break;
      case unlock: permit(Permit::unlocked); break;
      case forbid: permit(Permit::forbidden); break;
      case change_surface: lay_surface(world_, *region_, *node_.surface, never, false); break;
      case ai_stance:
        state_.teams[node_.team].stance = node_.stance;
        state_.teams[node_.team].stance_node = static_cast<std::uint16_t>(index_ + 1);
        break;
      case win:
      case lose: end_by_script(world_, index_); break;
      default: write_journal(world_, index_, EntryKind::cue); break;
    }
    return true;
  }

  template <class Act>
  bool for_each_unit(Act act) {
    const std::vector<Row> rows = units_of(world_, node_, region_);
    std::ranges::for_each(rows, act);
    return !rows.empty();
  }

  void wound(Row row) {
    Units& units = state_.units;
    units.health[row] -= std::max(Health{1}, times(units.full_health[row], node_.share));
    if (!units.alive(row)) kill(world_, row, units.position[row]);
  }

  bool hand_over_units() {
    const bool any = for_each_unit([&](Row row) {
      if (state_.units.team[row] != *node_.other) hand_over(world_, row, *node_.other);
    });
    refresh_sight(world_);
    return any;
  }

  void start_reveal() {
    status_.state = ObjectiveState::open;
    status_.due = node_.duration.raw > 0 ? state_.tick() + node_.duration : never;
  }

  void assign(std::int64_t value) {
    state_.variables[*node_.variable] = static_cast<std::int32_t>(
        std::clamp<std::int64_t>(value, -limits::variable, limits::variable));
    world_.agenda.wake(world_.agenda.wiring.variable_readers[*node_.variable]);
  }

  [[nodiscard]] SideIndex new_side() const {
    if (node_.other) return world_.side_of_team[*node_.other];
    std::uint32_t taken = 0;
    for (std::size_t team = 0; team < state_.teams.size(); ++team)
      taken |= team == node_.team ? 0 : 1U << world_.side_of_team[team];
    return static_cast<SideIndex>(std::countr_one(taken));
  }

  void permit(Permit permit) {
    const auto set = [&](Permitted what, auto index) {
      if (index) state_.permits[world_.permit_slot(node_.team, what, *index)] = permit;
    };
    set(Permitted::type, node_.type);
    set(Permitted::technology, node_.technology);
    set(Permitted::ability, node_.ability);
  }

  [[nodiscard]] std::vector<Point> way() const {
    std::vector<Point> points;
    if (node_.route) points = graph_.routes[*node_.route].points;
    if (node_.goal) points.push_back(graph_.regions[*node_.goal].centre);
    return points;
  }

  // Says whether any unit took them.
  bool give_orders(const std::vector<Row>& rows) {
    Order order{.kind = order_kinds[static_cast<std::size_t>(node_.order)], .target = node_.target};
    std::vector<Point> points = goes_to_point(order.kind) ? way() : std::vector<Point>(1);
    const bool loops = goes_to_point(order.kind) && node_.route && graph_.routes[*node_.route].loop;
    if (loops && !node_.goal) order.kind = OrderKind::patrol;
    bool taken = false;
    for (std::size_t team = 0; team < state_.teams.size(); ++team) {
      order.team = static_cast<TeamIndex>(team);
      order.formation = faction_of(*world_.scenario, order.team).formation;
      order.queued = false;
      order.units.clear();
      for (const Row row : rows) {
        if (state_.units.team[row] != team) continue;
        order.units.push_back(state_.units.id[row]);
        state_.units.set(row, condition::scripted, order.kind != OrderKind::stop);
      }
      for (const Point point : points) {
        order.point = point;
        if (check(world_, order)) break;
        carry_out(world_, order);
        taken = order.queued = true;
      }
    }
    return taken;
  }

  void send_wave() {
    const std::int64_t size = std::clamp<std::int64_t>(
        std::max(node_.count, 1) + std::int64_t{node_.value} * status_.progress, 0, limits::wave);
    const std::vector<Point> points = way();
    const Point centre = region_->centre;
    const Angle facing = bearing(
        (points.empty() ? scaled(world_.terrain().extent(), 1, 2) : points.front()) - centre);
    const TypeFacts& facts = world_.facts(node_.team, *node_.type);
    const Length spacing = formation_spacing(facts.radius) * (facts.structure ? 2 : 1);
    std::vector<Row> rows;
    for (const Point at : formation_points(Formation::box, size, spacing, centre, facing)) {
      const UnitId id{random_bits(node_.id, state_.node_marks[index_]++) | 1};
      const UnitSetup setup{id, *node_.type, node_.team, at, facing, 0, false, node_.group};
      if (const std::optional<Row> row = bring_in(world_, setup, Origin::sent))
        rows.push_back(*row);
    }
    settle();
    if (std::ssize(rows) < size) skip();
    give_orders(rows);
    const bool last = ++status_.progress >= status_.needed;
    status_.state = last ? ObjectiveState::met : ObjectiveState::open;
    status_.due = last ? never : state_.tick() + std::max(node_.duration, Ticks{1});
    if (last) fire(world_, index_, Output::then);
  }

  World& world_;
  State& state_;
  const MissionGraph& graph_;
  NodeIndex index_;
  const Node& node_;
  NodeStatus& status_;
  const Circle* region_;
};

}  // namespace

void run_action(World& world, NodeIndex index) { Action(world, index).run(); }
void go_on_with(World& world, NodeIndex index) { Action(world, index).go_on(); }

void fire(World& world, NodeIndex index, Output output) {
  NodeStatus& status = world.state.nodes[index];
  status.fired = std::min(status.fired + 1, limits::variable);
  status.fired_at = world.state.tick();
  world.agenda.send(index, output);
}

std::vector<Row> units_of(const World& world, const Node& node, const Circle* circle) {
  std::vector<Row> rows;
  const auto consider = [&](Row row) {
    if ((circle == nullptr ||
         within(world.state.units.position[row], circle->centre, circle->radius)) &&
        counts_for(*world.scenario, node, identity_of(world, row, node.team)))
      rows.push_back(row);
  };
  if (node.units.unit == UnitId::none) {
    world.for_each_unit(consider);
  } else if (const auto found = world.row_of.find(node.units.unit); found != world.row_of.end()) {
    consider(found->second);
  }
  return rows;
}

}  // namespace sandtable::sim

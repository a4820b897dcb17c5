#include "sim/ai/wishes.hpp"

#include <set>

#include "sim/mission/tallies.hpp"

namespace sandtable::sim::ai {
namespace {

using enum ObjectiveState;

constexpr std::size_t most_traced = 512;  // nodes in one look

class Tracer {
 public:
  explicit Tracer(const Outlook& outlook)
      : outlook_(outlook),
        world_(outlook.world),
        nodes_(world_.scenario->graph.nodes),
        wiring_(world_.agenda.wiring) {}

  std::vector<Wish> trace() {
    for (const bool optional : {false, true}) {
      for (const NodeIndex index : wiring_.objectives) {
        const Node& node = nodes_[index];
        const NodeStatus& status = world_.state.nodes[index];
        const bool wanted =
            optional ? node.importance == Importance::optional && status.state == open
                     : node.importance == Importance::primary ||
                           (node.importance == Importance::constraint && status.state == open);
        if (wanted && ours(node.team)) follow(index, {.optional = optional});
      }
      for (const NodeIndex index : wiring_.endings) {
        if (!optional && ours(nodes_[index].team) == (nodes_[index].kind == NodeKind::win))
          follow(index, {});
      }
    }
    return std::move(wishes_);
  }

 private:
  [[nodiscard]] bool ours(TeamIndex team) const {
    return world_.side_of_team[team] == outlook_.side;
  }

  // Whether the units that it picks are of another side. A group or a named unit is asked about at
  // the start, which the mission's author knew.
  [[nodiscard]] bool about_others(NodeIndex index) const {
    const Node& node = nodes_[index];
    if (const std::optional<TeamIndex> team = wiring_.nodes[index].subject) return !ours(*team);
    return (scope_of(node.kind) == Scope::own) != ours(node.team);
  }

  void add(Want want, NodeIndex index, Wish wish) {
    wish.want = want;
    wish.node = &nodes_[index];
    wish.holds = world_.state.nodes[index].holds;
    wishes_.push_back(wish);
  }

  // Depth first, in the order of the links.
  void follow(NodeIndex first, const Wish& context) {
    for (pending_ = {{first, context}}; !pending_.empty();) {
      const auto [index, wish] = pending_.back();
      pending_.pop_back();
      if (!wiring_.nodes[index].complete || seen_.size() >= most_traced ||
          !seen_.insert(index).second)
        continue;
      const auto before = std::ssize(pending_);
      visit(index, wish);
      std::reverse(pending_.begin() + before, pending_.end());
    }
  }

  void follow_starts(NodeIndex index, const Wish& wish) {
    for (const Link& link : nodes_[index].links) {
      const bool by_failing = link.output == Output::otherwise && link.from < nodes_.size() &&
                              role_of(nodes_[link.from].kind) == NodeRole::objective;
      if (link.input == Input::start && link.from < nodes_.size() && !by_failing)
        pending_.emplace_back(link.from, wish);
    }
  }

  void follow_truths(NodeIndex index, Wish wish, bool all) {
    wish.stays |= all;
    for (const NodeIndex truth : wiring_.nodes[index].truths) pending_.emplace_back(truth, wish);
  }

  void follow_setters(std::span<const NodeIndex> setters, Wish wish, auto helps) {
    wish.stays = false;
    for (const NodeIndex setter : setters) {
      if (helps(nodes_[setter])) pending_.emplace_back(setter, wish);
    }
  }

  void visit(NodeIndex index, Wish wish) {
    const Node& node = nodes_[index];
    const NodeStatus& status = world_.state.nodes[index];
    const NodeRole role = role_of(node.kind);
    if (role == NodeRole::action) {
      if (node.kind == NodeKind::branch) follow_truths(index, wish, true);
      if (status.state == open && node.kind == NodeKind::spawn) add(Want::wait, index, wish);
      return follow_starts(index, wish);
    }
    if (role == NodeRole::condition) {
      if (status.state == open || (status.state == met && wish.stays)) return want(index, wish);
      wish.stays = false;
      return follow_starts(index, wish);
    }
    if (status.state > open) return;
    wish.stays = false;
    if (status.state == open && !is_kept(node.kind)) wish.due = std::min(wish.due, status.due);
    const ObjectiveState next = status.state == open ? met : open;
    follow_setters(wiring_.nodes[index].setters, wish,
                   [next](const Node& setter) { return setter.state == next; });
    status.state == open ? want(index, wish) : follow_starts(index, wish);
  }

  void want(NodeIndex index, Wish wish) {
    using enum NodeKind;
    const Node& node = nodes_[index];
    const bool others = picks_units(node.kind) && about_others(index);
    switch (node.kind) {
      case destroy:
      case eliminate_commanders:
      case losses:
      case health: return others ? add(Want::destroy, index, wish) : void();
      case hold: wish.stays = true; [[fallthrough]];
      case reach_area:
      case escort:
      case enters: return add(others ? Want::wait : Want::arrive, index, wish);
      case leaves: return add(others ? Want::wait : Want::leave, index, wish);
      case unit_count: return want_count(index, wish, node.compare != Compare::at_most, others);
      case deny: return add(Want::deny, index, wish);
      case protect:
      case survive: return add(Want::guard, index, wish);
      case capture:
      case captured: return add(ours(node.team) ? Want::capture : Want::wait, index, wish);
      case seen: return add(ours(node.team) ? Want::find : Want::wait, index, wish);
      case build:
      case built: return add(others ? Want::wait : Want::make, index, wish);
      case gather:
      case resources:
        return add(node.team == outlook_.team ? Want::gather : Want::wait, index, wish);
      case research:
      case researched:
        return add(node.team == outlook_.team ? Want::research : Want::wait, index, wish);
      case time:
      case timer: return add(Want::wait, index, wish);
      case variable:
        return follow_setters(wiring_.variable_setters[*node.variable], wish,
                              [&](const Node& setter) { return moves_towards(setter, node); });
      case objective_state: return void(pending_.emplace_back(*node.objective, wish));
      case held_for: add(Want::wait, index, wish); [[fallthrough]];
      case all_of: return follow_truths(index, wish, true);
      case any_of: return follow_truths(index, wish, false);
      case none_of: return want_none(index, wish);
      default: return;
    }
  }

  void want_count(NodeIndex index, const Wish& wish, bool more, bool others) {
    if (others)
      return add(more && nodes_[index].count > 0 ? Want::wait : Want::destroy, index, wish);
    if (nodes_[index].region) add(more ? Want::arrive : Want::leave, index, wish);
    if (more) add(Want::make, index, wish);
  }

  void want_none(NodeIndex index, const Wish& wish) {
    for (const NodeIndex truth : wiring_.nodes[index].truths) {
      const Node& node = nodes_[truth];
      const bool counts = node.kind == NodeKind::enters ||
                          (node.kind == NodeKind::unit_count && node.compare == Compare::at_least);
      if (!counts || !world_.state.nodes[truth].holds || !wiring_.nodes[truth].complete) continue;
      want_count(truth, wish, false, about_others(truth));
      if (!wishes_.empty() && wishes_.back().node == &node) wishes_.back().holds = false;
    }
  }

  [[nodiscard]] bool moves_towards(const Node& setter, const Node& test) const {
    const std::int64_t now = world_.state.variables[*test.variable];
    const std::int64_t after = setter.value + (setter.kind == NodeKind::add_variable ? now : 0);
    const auto gap = [&](std::int64_t value) {
      const std::int64_t over = value - test.value;
      if (test.compare == Compare::exactly) return std::abs(over);
      return std::max<std::int64_t>(0, test.compare == Compare::at_least ? -over : over);
    };
    return gap(after) < gap(now);
  }

  const Outlook& outlook_;
  const World& world_;
  const std::vector<Node>& nodes_;
  const Wiring& wiring_;
  std::set<NodeIndex> seen_;
  std::vector<std::pair<NodeIndex, Wish>> pending_;
  std::vector<Wish> wishes_;
};

}  // namespace

std::vector<Wish> wishes_of(const Outlook& outlook) { return Tracer(outlook).trace(); }

bool concerns(const Outlook& outlook, const Node& node, const Foe& foe) {
  const auto& sides = outlook.world.side_of_team;
  return counts_for(*outlook.world.scenario, node,
                    UnitIdentity{foe.id, foe.type, foe.group, foe.team,
                                 sides[foe.team] == sides[node.team], foe.neutral});
}

bool concerns(const Outlook& outlook, const Node& node, Row friendly) {
  return counts_for(*outlook.world.scenario, node, identity_of(outlook.world, friendly, node.team));
}

}  // namespace sandtable::sim::ai

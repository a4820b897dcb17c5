#include "project/validate/flow.hpp"

#include <algorithm>
#include <utility>

namespace sandtable::project::checks {
namespace {

using sim::Node;
using sim::NodeIndex;
using sim::NodeKind;
using sim::NodeRole;
using sim::ObjectiveState;

constexpr sim::Ticks far_off = sim::limits::duration * 50;  // sums of times stop here

std::optional<Event> event_of(ObjectiveState state) {
  constexpr std::array events{Event::started, Event::then, Event::otherwise, Event::stopped};
  if (state == ObjectiveState::locked) return std::nullopt;
  return events[static_cast<std::size_t>(state) - 1];
}

// Whether it can only pass once its group has had units.
bool needs_its_group(const Node& node) {
  if (node.units.group == sim::no_group || node.units.unit != sim::UnitId::none) return false;
  if (role_of(node.kind) == NodeRole::action || is_kept(node.kind)) return false;
  if (node.kind == NodeKind::unit_count) return !compares(0, node.compare, node.count);
  return node.kind != NodeKind::eliminate_commanders &&
         (node.kind != NodeKind::destroy || node.count > 0);
}

}  // namespace

bool compares(std::int64_t value, sim::Compare compare, std::int64_t with) {
  if (compare == sim::Compare::exactly) return value == with;
  return compare == sim::Compare::at_least ? value >= with : value <= with;
}

Flow::Flow(const sim::Scenario& scenario, std::vector<bool> carried, std::vector<bool> hopeless)
    : graph_(scenario.graph),
      hopeless_(std::move(hopeless)),
      recurs_(graph_.nodes.size()),
      met_by_script_(graph_.nodes.size()),
      manned_(sim::limits::groups + 1),
      wires_(graph_.nodes.size()),
      of_variable_(graph_.variables.size()),
      times_(graph_.nodes.size()) {
  hopeless_.resize(graph_.nodes.size());
  for (const sim::UnitSetup& unit : scenario.units) manned_[unit.group] = true;
  for (std::size_t variable = 0; variable < graph_.variables.size(); ++variable) {
    ranges_.push_back({{graph_.variables[variable]}, carried[variable], carried[variable]});
  }
  for (const Node& node : graph_.nodes) complete_.push_back(is_complete(scenario, node));
  for (NodeIndex index = 0; index < graph_.nodes.size(); ++index) {
    if (complete_[index]) wire(index);
  }
  find_recurring();
  while (!due_.empty()) {
    const auto [time, node, event] = due_.top();
    due_.pop();
    now_ = time;
    if (complete_[node] && !reaches(node, event)) happen(node, event);
  }
}

void Flow::wire(NodeIndex index) {
  const Node& node = graph_.nodes[index];
  Wires& wires = wires_[index];
  bool starts_itself = role_of(node.kind) != NodeRole::action;
  for (const sim::Link& link : node.links) {
    if (!can_link(graph_.nodes[link.from].kind, link.output, node.kind, link.input)) continue;
    if (link.input == sim::Input::of) wires.truths.push_back(link.from);
    if (link.input != sim::Input::of)
      wires_[link.from].out.push_back({index, link.output, link.input});
    if (link.input == sim::Input::start) wires.starters.push_back(link.from);
    starts_itself = starts_itself && link.input != sim::Input::start;
  }
  if (node.objective && node.kind == NodeKind::objective_state)
    wires.truths.push_back(*node.objective);
  if (node.objective && node.kind == NodeKind::set_objective) {
    if (node.state == ObjectiveState::open) wires_[*node.objective].starters.push_back(index);
    if (node.state == ObjectiveState::met) wires_[*node.objective].truths.push_back(index);
  }
  for (const NodeIndex truth : wires.truths) wires_[truth].readers.push_back(index);
  if (node.variable) of_variable_[*node.variable].push_back(index);
  for (const sim::GroupIndex group : {node.group, node.units.group}) {
    of_group_.resize(std::max<std::size_t>(of_group_.size(), group + 1));
    if (group != sim::no_group) of_group_[group].push_back(index);
  }
  if (starts_itself) schedule(index, Event::started);
}

// A cycle has a way in, so one of its nodes has two starters.
void Flow::find_recurring() {
  std::vector<NodeIndex> firing_again;
  for (NodeIndex index = 0; index < wires_.size(); ++index) {
    recurs_[index] = wires_[index].starters.size() > 1;
    if (recurs_[index] || graph_.nodes[index].repeat) firing_again.push_back(index);
  }
  while (!firing_again.empty()) {
    const NodeIndex index = firing_again.back();
    firing_again.pop_back();
    if (role_of(graph_.nodes[index].kind) == NodeRole::objective) continue;
    for (const sim::Link& link : wires_[index].out) {
      if (link.input != sim::Input::start || recurs_[link.from]) continue;
      recurs_[link.from] = true;
      firing_again.push_back(link.from);
    }
  }
}

void Flow::schedule(NodeIndex node, Event event, sim::Ticks after) {
  if (!reaches(node, event)) due_.emplace(std::min(now_ + after, far_off), node, event);
}

void Flow::happen(NodeIndex index, Event event) {
  const Node& node = graph_.nodes[index];
  times_[index][static_cast<std::size_t>(event)] = now_;
  for (const NodeIndex reader : wires_[index].readers) try_to_fire(reader);
  if (event == Event::started) {
    if (role_of(node.kind) == NodeRole::action) act(node);
    const bool sure = node.kind == NodeKind::chance && node.share == sim::unchanged;
    if (has_port(node.kind, sim::Output::otherwise) && !sure) schedule(index, Event::otherwise);
    return try_to_fire(index);
  }
  for (const sim::Link& link : wires_[index].out) {
    if (event != (link.output == sim::Output::then ? Event::then : Event::otherwise)) continue;
    schedule(link.from, link.input == sim::Input::start ? Event::started : Event::stopped);
  }
}

void Flow::act(const Node& node) {
  if (const auto event = event_of(node.state); event && node.objective) {
    schedule(*node.objective, *event);
    if (event == Event::then) met_by_script_[*node.objective] = true;
  }
  if (node.group != sim::no_group && !manned_[node.group]) {
    manned_[node.group] = true;
    for (const NodeIndex reader : of_group_[node.group]) try_to_fire(reader);
  }
  if (!node.variable) return;
  Range& range = ranges_[*node.variable];
  bool widened = false;
  if (node.kind == NodeKind::set_variable) {
    widened = range.values.insert(node.value).second;
  } else if (node.value != 0) {
    widened = !std::exchange(node.value > 0 ? range.rises : range.falls, true);
  }
  if (!widened) return;
  for (const NodeIndex reader : of_variable_[*node.variable]) try_to_fire(reader);
}

void Flow::try_to_fire(NodeIndex index) {
  if (!reaches(index, Event::started) || reaches(index, Event::then) || !can_pass(index)) return;
  const Node& node = graph_.nodes[index];
  sim::Ticks wait;
  if (is_kept(node.kind)) wait = node.deadline.value_or(sim::Ticks{});
  if (node.kind == NodeKind::time) wait = std::max(node.duration - now_, sim::Ticks{});
  if (node.kind == NodeKind::timer || node.kind == NodeKind::hold ||
      node.kind == NodeKind::held_for)
    wait = node.duration;
  if (node.kind == NodeKind::spawn) {
    wait.raw = static_cast<std::int32_t>(
        std::min<std::int64_t>(std::int64_t{node.waves - 1} * node.duration.raw, far_off.raw));
  }
  schedule(index, Event::then, wait);
}

bool Flow::can_pass(NodeIndex index) const {
  const Node& node = graph_.nodes[index];
  const std::vector<NodeIndex>& truths = wires_[index].truths;
  const auto holds = [&](NodeIndex other) { return reaches(other, Event::then); };
  if (hopeless_[index] || (needs_its_group(node) && !manned_[node.units.group])) return false;
  switch (node.kind) {
    case NodeKind::scripted: return false;
    case NodeKind::variable: return can_equal(node);
    case NodeKind::chance: return node.share.raw > 0;
    case NodeKind::any_of: return std::ranges::any_of(truths, holds);
    case NodeKind::all_of:
    case NodeKind::held_for:
    case NodeKind::branch: return !truths.empty() && std::ranges::all_of(truths, holds);
    case NodeKind::difficulty:
      return compares(static_cast<int>(graph_.difficulty), node.compare,
                      static_cast<int>(node.difficulty));
    case NodeKind::objective_state: {
      const std::optional<Event> event = event_of(node.state);
      return !event || reaches(truths.front(), *event);
    }
    default: return true;
  }
}

bool Flow::can_equal(const Node& test) const {
  const Range& range = ranges_[test.variable.value_or(0)];
  const std::int32_t lowest = range.falls ? -sim::limits::variable : *range.values.begin();
  const std::int32_t highest = range.rises ? sim::limits::variable : *range.values.rbegin();
  if (test.compare == sim::Compare::at_least) return highest >= test.value;
  if (test.compare == sim::Compare::at_most) return lowest <= test.value;
  return range.rises || range.falls ? lowest <= test.value && test.value <= highest
                                    : range.values.contains(test.value);
}

std::vector<NodeIndex> Flow::live(NodeKind kind) const {
  std::vector<NodeIndex> found;
  for (NodeIndex index = 0; index < graph_.nodes.size(); ++index) {
    if (graph_.nodes[index].kind == kind && reaches(index, Event::started)) found.push_back(index);
  }
  return found;
}

std::vector<NodeIndex> Flow::awaited(NodeIndex node) const {
  if (!reaches(node, Event::started)) return wires_[node].starters;
  const Node& waiting = graph_.nodes[node];
  std::vector<NodeIndex> others = wires_[node].truths;
  if (waiting.variable) {
    std::ranges::copy_if(
        of_variable_[*waiting.variable], std::back_inserter(others),
        [&](NodeIndex other) { return graph_.nodes[other].kind != NodeKind::variable; });
  }
  if (needs_its_group(waiting)) {
    std::ranges::copy_if(
        of_group_[waiting.units.group], std::back_inserter(others),
        [&](NodeIndex other) { return graph_.nodes[other].group == waiting.units.group; });
  }
  return others;
}

}  // namespace sandtable::project::checks

#include "runtime/match/review/explain.hpp"

#include <algorithm>
#include <set>

#include "formats/base/measures.hpp"
#include "formats/base/result.hpp"
#include "formats/records/nodes.hpp"
#include "sim/math/geometry.hpp"
#include "sim/scenario/node_rules.hpp"

namespace sandtable::runtime {
namespace {

using sim::NodeIndex;
using sim::NodeKind;
using State = sim::ObjectiveState;

constexpr std::size_t most_lines = 12;
constexpr std::array comparisons{"", "at most ", "exactly "};

class Explainer {
 public:
  Explainer(const formats::Stage& stage, sim::Simulation& simulation)
      : stage_(stage),
        scenario_(*stage.scenario),
        graph_(scenario_.graph),
        simulation_(simulation),
        state_(simulation.state()) {}

  std::vector<std::string> explain(NodeIndex first) {
    std::vector<std::string> lines;
    std::set<NodeIndex> told{first};
    pending_ = {first};
    for (std::size_t next = 0; next < pending_.size() && lines.size() < most_lines; ++next) {
      const NodeIndex index = pending_[next];
      if (next == 0 || told.insert(index).second)
        lines.push_back(fmt::format("{} {}.", node_title(stage_, index), account_of(index)));
    }
    return lines;
  }

 private:
  [[nodiscard]] std::string titles(const std::vector<NodeIndex>& nodes,
                                   std::string_view joint) const {
    std::string text;
    for (const NodeIndex node : nodes)
      text.append(text.empty() ? "" : joint).append(node_title(stage_, node));
    return text;
  }

  [[nodiscard]] std::vector<NodeIndex> sources(NodeIndex index, sim::Input input) const {
    std::vector<NodeIndex> nodes;
    for (const sim::Link& link : graph_.nodes[index].links) {
      if (link.input == input && link.from < graph_.nodes.size()) nodes.push_back(link.from);
    }
    return nodes;
  }

  // Their own accounts follow this one.
  std::string cite(const std::vector<NodeIndex>& nodes, std::string_view joint) {
    pending_.insert(pending_.end(), nodes.begin(), nodes.end());
    return titles(nodes, joint);
  }

  template <class Test>
  [[nodiscard]] std::vector<NodeIndex> nodes_that(Test test) const {
    std::vector<NodeIndex> nodes;
    for (NodeIndex index = 0; index < graph_.nodes.size(); ++index) {
      if (test(graph_.nodes[index])) nodes.push_back(index);
    }
    return nodes;
  }

  std::string account_of(NodeIndex index) {
    const sim::Node& node = graph_.nodes[index];
    const sim::NodeStatus& status = state_.nodes[index];
    if (!sim::is_complete(scenario_, node))
      return "lacks something that it needs, so it does nothing";
    const bool objective = sim::role_of(node.kind) == sim::NodeRole::objective;
    switch (status.state) {
      case State::locked: return not_started(index);
      case State::cancelled: return "was cancelled";
      case State::failed: return failure_of(index);
      case State::met:
        return objective ? "was met at " + clock_text(status.fired_at) : firing_of(index);
      case State::open: break;
    }
    if (sim::role_of(node.kind) == sim::NodeRole::action) {
      if (node.kind == NodeKind::reveal)
        return "has been revealing since " + clock_text(status.since);
      return fmt::format("has sent {} of {} waves; the next comes at {}", status.progress,
                         status.needed, clock_text(status.due));
    }
    std::string text = status.fired > 0 ? firing_of(index) + ", and now " : "";
    text += status.holds ? "holds, and must stop holding before it fires again" : want_of(index);
    if (objective && node.deadline) text += "; its deadline is " + clock_text(status.due);
    if (simulation_.outcome() != sim::Outcome::undecided) text += "; the mission is over";
    return text;
  }

  std::string not_started(NodeIndex index) {
    const std::vector<NodeIndex> starts = sources(index, sim::Input::start);
    std::vector<NodeIndex> stoppers = sources(index, sim::Input::stop);
    std::erase_if(stoppers, [&](NodeIndex other) { return state_.nodes[other].fired == 0; });
    if (!stoppers.empty()) return "was stopped by " + cite(stoppers, " or ");
    if (starts.empty()) return "has no link that starts it";
    return "has not started: it waits for " + cite(starts, " or ");
  }

  std::string firing_of(NodeIndex index) {
    const sim::Node& node = graph_.nodes[index];
    const sim::NodeStatus& status = state_.nodes[index];
    std::string text = status.fired == 1 ? "fired at " + clock_text(status.fired_at)
                                         : fmt::format("has fired {} times, last at {}",
                                                       status.fired, clock_text(status.fired_at));
    if (status.skipped > 0) text += ", but found nothing to act on";
    if (node.kind == NodeKind::branch || node.kind == NodeKind::chance)
      text += status.progress > 0 ? ", and went the first way" : ", and went the other way";
    return text;
  }

  std::string failure_of(NodeIndex index) {
    const sim::Node& node = graph_.nodes[index];
    const sim::NodeStatus& status = state_.nodes[index];
    const std::string when = "failed at " + clock_text(status.fired_at);
    if (status.fired_at >= status.due) return when + ", its deadline: it " + want_of(index);
    switch (node.kind) {
      case NodeKind::deny:
        return fmt::format("{}: {} got{}", when, counted(node, status.progress), place_of(node));
      case NodeKind::protect:
      case NodeKind::survive:
        return fmt::format("{}: it lost {}", when, counted(node, status.progress));
      case NodeKind::reach_area:
      case NodeKind::escort:
      case NodeKind::capture:
      case NodeKind::destroy: return when + ": too few of its units are left";
      default: return when + ", as another node set it to";
    }
  }

  [[nodiscard]] std::string counted(const sim::Node& node, std::int32_t count) const {
    const sim::UnitFilter& filter = node.units;
    if (filter.unit != sim::UnitId::none) {
      const auto named =
          std::ranges::find(stage_.named_units, filter.unit, &formats::NamedUnit::id);
      return named == stage_.named_units.end() || named->name.empty() ? "its unit" : named->name;
    }
    std::string noun = filter.type                             ? stage_.types[*filter.type].name
                       : filter.build == sim::Build::structure ? "structure"
                                                               : "unit";
    if (node.kind == NodeKind::eliminate_commanders) noun = "commander";
    if (count != 1 && !noun.ends_with('s')) noun += 's';
    if (filter.group != sim::no_group && filter.group <= stage_.group_names.size())
      noun += " of " + stage_.group_names[filter.group - 1];
    return fmt::format("{} {}", count, noun);
  }

  [[nodiscard]] std::string place_of(const sim::Node& node,
                                     std::string_view preposition = " in ") const {
    if (!node.region) return {};
    const bool named =
        *node.region < stage_.region_names.size() && !stage_.region_names[*node.region].empty();
    return std::string(preposition) + (named ? stage_.region_names[*node.region] : "its region");
  }

  std::string want_of(NodeIndex index) {
    using enum NodeKind;
    const sim::Node& node = graph_.nodes[index];
    const sim::NodeStatus& status = state_.nodes[index];
    const std::string compare = comparisons.at(static_cast<std::size_t>(node.compare));
    const std::string units = counted(node, status.needed);
    const auto needs = [&](const std::string& what) {
      const std::string best =
          status.best == status.progress && status.best_at == status.since
              ? fmt::format("it has never been nearer than {}", status.best)
              : fmt::format("the best was {}, at {}", status.best, clock_text(status.best_at));
      return fmt::format("needs {}; {}{}", what, best, obstacle(index));
    };
    switch (node.kind) {
      case destroy:
      case eliminate_commanders: return needs(units + " destroyed");
      case losses: return needs(units + " lost");
      case reach_area:
      case escort:
      case enters: return needs(units + place_of(node));
      case hold:
        if (status.progress < status.needed) return needs(units + place_of(node));
        return fmt::format("has enough units{}, and needs {} s with no enemy there; it has {}",
                           place_of(node), node.duration.raw / sim::ticks_per_second,
                           simulation_.node_status(index).progress);
      case leaves: return needs(units + " to leave" + place_of(node, " "));
      case unit_count: return needs(compare + units + place_of(node));
      case health: return needs(fmt::format("{} below {}% health", units, to_percent(node.share)));
      case seen: return needs(units + " seen" + place_of(node));
      case capture:
      case captured: return needs(units + " captured");
      case build:
      case built: return needs(units + " made");
      case gather:
      case resources:
        return needs(fmt::format("{}{} {}", node.kind == gather ? "" : compare, status.needed,
                                 stage_.resources[*node.resource].name));
      case research:
      case researched:
        return node.technology
                   ? "needs the technology " + stage_.technologies[*node.technology].name
                   : needs(fmt::format("tier {}", status.needed));
      case variable: {
        const auto setters = nodes_that([&](const sim::Node& other) {
          return (other.kind == set_variable || other.kind == add_variable) &&
                 other.variable == node.variable;
        });
        return needs(fmt::format("{} to be {}{}", stage_.variables[*node.variable].name, compare,
                                 status.needed)) +
               (setters.empty() ? "; no node changes it"
                                : "; it is changed by " + cite(setters, " and "));
      }
      case scripted: {
        const auto setters = nodes_that([&](const sim::Node& other) {
          return other.kind == set_objective && other.objective == index &&
                 other.state == State::met;
        });
        return setters.empty() ? "has no node that meets it" : "waits for " + cite(setters, " or ");
      }
      case objective_state:
        return "waits for " + cite({*node.objective}, "") + " to be in the state that it names";
      case difficulty: return "does not hold on this difficulty";
      case time:
      case timer: return "fires at " + clock_text(status.due);
      case all_of:
      case any_of:
      case none_of:
      case held_for: return truths_of(index);
      default: return "has not failed";
    }
  }

  std::string truths_of(NodeIndex index) {
    const NodeKind kind = graph_.nodes[index].kind;
    std::vector<NodeIndex> wrong = sources(index, sim::Input::of);
    if (wrong.empty()) return "reads no other node";
    std::erase_if(wrong, [&](NodeIndex other) {
      return state_.nodes[other].holds != (kind == NodeKind::none_of);
    });
    if (!wrong.empty())
      return fmt::format("needs {} {}to hold",
                         cite(wrong, kind == NodeKind::any_of ? " or " : " and "),
                         kind == NodeKind::none_of ? "not " : "");
    const sim::NodeStatus status = simulation_.node_status(index);
    return fmt::format("has held for {} s of {}", status.progress, status.needed);
  }

  [[nodiscard]] bool has_route(sim::Row row, sim::Circle goal) const {
    const sim::Units& units = state_.units;
    const sim::UnitRules& type = scenario_.types[units.type[row]];
    if (sim::within(units.position[row], goal.centre, goal.radius) ||
        scenario_.movements[type.movement].flies)
      return true;
    constexpr int bearings = 12;
    for (int turn = -1; turn < bearings; ++turn) {
      const sim::Point edge =
          sim::along(sim::direction_of(sim::degrees(360 / bearings * turn)), goal.radius * 7 / 8);
      const sim::Point to =
          scenario_.terrain->clamped(goal.centre + (turn < 0 ? sim::Point{} : edge));
      if (simulation_.route(type.movement, units.position[row], to)) return true;
    }
    return false;
  }

  // Names a unit that the ground keeps from where the node needs it. One of each type is asked.
  [[nodiscard]] std::string obstacle(NodeIndex index) const {
    const sim::Node& node = graph_.nodes[index];
    const sim::Units& units = state_.units;
    const std::vector<sim::Row> subjects =
        sim::picks_units(node.kind) ? simulation_.units_of(index) : std::vector<sim::Row>();
    const bool hunts = node.kind == NodeKind::destroy ||
                       node.kind == NodeKind::eliminate_commanders ||
                       node.kind == NodeKind::capture;
    const bool travels = node.region && node.kind != NodeKind::leaves &&
                         node.kind != NodeKind::seen && node.compare != sim::Compare::at_most;
    if (!hunts && !travels) return {};
    if (subjects.empty()) return "; there is no such unit now";
    std::vector<sim::Row> movers = subjects;
    if (hunts) {
      movers.clear();
      for (sim::Row row = 0; row < units.rows(); ++row) {
        if (units.alive(row) && units.team[row] == node.team &&
            !scenario_.types[units.type[row]].weapons.empty())
          movers.push_back(row);
      }
    }
    std::set<sim::TypeIndex> asked;
    for (const sim::Row row : movers) {
      const sim::UnitRules& type = scenario_.types[units.type[row]];
      if (type.speed.raw == 0 || !asked.insert(units.type[row]).second) continue;
      const sim::Circle goal =
          hunts ? sim::Circle{units.position[subjects.front()],
                              type.weapons.front().range +
                                  scenario_.types[units.type[subjects.front()]].radius * 2}
                : graph_.regions[*node.region];
      if (has_route(row, goal)) continue;
      return fmt::format("; {} at {:.0f}, {:.0f} has no route to {}",
                         unit_title(stage_, units, row), to_metres(units.position[row].x),
                         to_metres(units.position[row].z),
                         hunts ? unit_title(stage_, units, subjects.front()) : place_of(node, ""));
    }
    return {};
  }

  const formats::Stage& stage_;
  const sim::Scenario& scenario_;
  const sim::MissionGraph& graph_;
  sim::Simulation& simulation_;
  const sim::State& state_;
  std::vector<NodeIndex> pending_;
};

}  // namespace

std::vector<std::string> explain(const formats::Stage& stage, sim::Simulation& simulation,
                                 NodeIndex node) {
  return Explainer(stage, simulation).explain(node);
}

std::string node_title(const formats::Stage& stage, NodeIndex node) {
  if (!stage.nodes[node].name.empty()) return "'" + stage.nodes[node].name + "'";
  return fmt::format("{} #{}", formats::name_of(stage.scenario->graph.nodes[node].kind), node + 1);
}

std::string unit_title(const formats::Stage& stage, const sim::Units& units, sim::Row row) {
  const auto named = std::ranges::find(stage.named_units, units.id[row], &formats::NamedUnit::id);
  const std::string& type = stage.types[units.type[row]].name;
  return named == stage.named_units.end() || named->name.empty()
             ? "the " + type
             : fmt::format("the {} '{}'", type, named->name);
}

}  // namespace sandtable::runtime

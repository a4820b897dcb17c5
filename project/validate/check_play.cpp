#include <algorithm>

#include "formats/records/value_text.hpp"
#include "project/validate/judge.hpp"
#include "sim/math/geometry.hpp"
#include "sim/scenario/ground_rules.hpp"
#include "sim/simulation.hpp"

namespace sandtable::project::checks {
namespace {

using sim::Node;
using sim::NodeIndex;
using sim::NodeKind;
using sim::NodeRole;
using sim::ObjectiveState;

// What the real simulation makes of the graph as the mission starts.
struct Opening {
  explicit Opening(const std::shared_ptr<const sim::Scenario>& scenario) {
    if (scenario->graph.nodes.empty()) return;
    sim::Simulation simulation(scenario, 1);
    bool any_decided = false;
    for (NodeIndex index = 0; index < scenario->graph.nodes.size(); ++index) {
      const NodeKind kind = scenario->graph.nodes[index].kind;
      const bool fired = nodes.emplace_back(simulation.node_status(index)).fired > 0;
      by_chance = by_chance || (fired && kind == NodeKind::chance);
      any_decided = any_decided || (fired && role_of(kind) == NodeRole::objective);
      if (fired && kind == NodeKind::forbid) forbids.push_back(index);
    }
    if (by_chance) forbids.clear();
    if (any_decided) simulation.step();
    ending = simulation.state().ending.front();
    won = simulation.outcome() == sim::Outcome::victory;
  }

  std::vector<sim::NodeStatus> nodes;
  std::vector<NodeIndex> forbids;
  sim::Ending ending;
  bool won = false;
  bool by_chance = false;  // another seed may open otherwise
};

std::vector<bool> carried_in(const formats::Stage& stage) {
  std::vector<bool> carried(stage.variables.size());
  for (std::size_t index = 0; index < carried.size(); ++index)
    carried[index] = stage.variables[index].carried;
  return carried;
}

// Each node gets at most one finding here, the first that applies.
class PlayCheck {
 public:
  PlayCheck(Report& report, const formats::Mission& mission, const formats::Stage& stage,
            Surveys& surveys)
      : report_(report),
        mission_(mission),
        stage_(stage),
        scenario_(*stage.scenario),
        nodes_(scenario_.graph.nodes),
        opening_(stage.scenario),
        wired_(scenario_, carried_in(stage)),
        prospects_(scenario_, wired_, opening_.forbids),
        judge_(stage, wired_, prospects_, surveys),
        doubts_(nodes_.size()),
        reported_(nodes_.size()),
        flow_(scenario_, carried_in(stage), judge_each()) {}

  void run() {
    check_teams(report_, mission_, scenario_, flow_, prospects_);
    for (NodeIndex index = 0; index < nodes_.size(); ++index) {
      if (!is_complete(scenario_, nodes_[index])) continue;
      if (role_of(nodes_[index].kind) == NodeRole::objective) check_objective(index);
      if (role_of(nodes_[index].kind) == NodeRole::condition) check_condition(index);
      if (role_of(nodes_[index].kind) == NodeRole::action && flow_.reaches(index, Event::started))
        check_action(index);
    }
    check_silent_nodes();
  }

 private:
  // Says which nodes certainly never pass.
  std::vector<bool> judge_each() {
    std::vector<bool> hopeless(nodes_.size());
    for (NodeIndex index = 0; index < nodes_.size(); ++index) {
      const Node& node = nodes_[index];
      if (role_of(node.kind) == NodeRole::action || !wired_.reaches(index, Event::started))
        continue;
      Doubt& doubt = doubts_[index];
      doubt = judge_.test(node, record(index));
      if (!doubt && role_of(node.kind) == NodeRole::objective) doubt = timing(index);
      hopeless[index] = doubt && doubt->blocks && doubt->rule->severity == Severity::error;
    }
    return hopeless;
  }

  Doubt timing(NodeIndex index) {
    const Node& node = nodes_[index];
    if (node.kind == NodeKind::hold && node.deadline && *node.deadline < node.duration) {
      const sim::Ticks longer = std::min(node.duration + sim::seconds(300), sim::limits::duration);
      return Shortfall{
          &rule::too_short,
          fmt::format("it allows {}, and must be held for {}", time_text(*node.deadline),
                      time_text(node.duration)),
          setting("Allow " + time_text(longer), record(index), "deadline", longer.raw)};
    }
    const bool walks = node.kind == NodeKind::reach_area || node.kind == NodeKind::hold ||
                       node.kind == NodeKind::escort;
    // One that opens later may find its units anywhere, so only the time limit bears on it.
    const bool from_the_start =
        opening_.nodes[index].state == ObjectiveState::open && !opening_.by_chance;
    const sim::Ticks allowed =
        std::min(from_the_start ? node.deadline.value_or(sim::never) : sim::never,
                 scenario_.graph.time_limit.value_or(sim::never));
    return walks && allowed != sim::never ? judge_.pace(node, record(index), allowed) : Doubt{};
  }

  [[nodiscard]] const formats::GraphNode& record(NodeIndex index) const {
    return *report_.content().find<formats::GraphNode>(RecordId{stage_.nodes[index].id});
  }
  [[nodiscard]] const std::string& name(NodeIndex index) const { return stage_.nodes[index].name; }

  void add(const Rule& broken, NodeIndex index, std::string_view cause,
           std::optional<Edit> fix = {}) {
    if (!reported_[index]) report_.add(broken, record(index), cause, std::move(fix));
    reported_[index] = true;
  }

  // An objective that need not be met spoils no mission.
  void add_failing(NodeIndex index, Shortfall why) {
    const bool vital = nodes_[index].importance == sim::Importance::primary &&
                       !flow_.reaches(index, Event::stopped);
    add(vital || why.rule->severity != Severity::error ? *why.rule : rule::never_met, index,
        why.cause, std::move(why.fix));
  }

  void check_objective(NodeIndex index) {
    const Node& node = nodes_[index];
    const bool met = flow_.reaches(index, Event::then);
    if (const Doubt& doubt = doubts_[index]; doubt && !flow_.is_met_by_script(index))
      add_failing(index, *doubt);
    const bool lasts = is_kept(node.kind) && !node.deadline;
    if (!met && node.importance == sim::Importance::primary && !lasts &&
        !flow_.reaches(index, Event::stopped)) {
      const bool opens = flow_.reaches(index, Event::started);
      add(opens ? rule::impossible : rule::never_opens, index,
          (opens ? "it can never be met: " : "it never opens: ") + obstacle(index));
    }
    check_opening(index);
    check_time_limit(index);
    if (is_kept(node.kind) && flow_.reaches(index, Event::started) &&
        prospects_.picked_by(node).empty()) {
      add(rule::no_effect, index, "no unit counts towards it, so it cannot fail",
          removal(record(index)));
    }
    if (lasts && node.importance == sim::Importance::primary && !has_way_to_win(node.team)) {
      const sim::Ticks deadline = scenario_.graph.time_limit.value_or(sim::seconds(600));
      add(rule::no_deadline, index, "deadline: without one, lasting does not win the mission",
          setting("Give it " + time_text(deadline), record(index), "deadline", deadline.raw));
    }
  }

  [[nodiscard]] bool has_way_to_win(sim::TeamIndex team) const {
    return std::ranges::any_of(nodes_, [&](const Node& node) {
      const bool wins = role_of(node.kind) == NodeRole::objective
                            ? node.importance == sim::Importance::primary &&
                                  (!is_kept(node.kind) || node.deadline)
                            : node.kind == NodeKind::win;
      return wins && node.team < scenario_.teams.size() &&
             prospects_.may_be_allies(team, node.team);
    });
  }

  void check_opening(NodeIndex index) {
    const ObjectiveState state = opening_.nodes[index].state;
    if (state != ObjectiveState::met && state != ObjectiveState::failed) return;
    const sim::Cause cause = opening_.ending.cause;
    const bool ends_it = state == ObjectiveState::met
                             ? cause == sim::Cause::objectives &&
                                   nodes_[index].importance == sim::Importance::primary
                             : cause == sim::Cause::failed && opening_.ending.node == index;
    const std::string what = fmt::format("it is {} as the mission starts",
                                         state == ObjectiveState::met ? "met" : "failed");
    if (ends_it && !opening_.by_chance)
      add(rule::over_at_start, index,
          what + (opening_.won ? ", which wins it" : ", which ends it"));
    add(rule::already_decided, index, what);
  }

  void check_time_limit(NodeIndex index) {
    const Node& node = nodes_[index];
    const std::optional<sim::Ticks> limit = scenario_.graph.time_limit;
    const std::optional<sim::Ticks> start = flow_.earliest(index, Event::started);
    const std::optional<sim::Ticks> end = flow_.earliest(index, Event::then);
    if (!limit || !start || !end) return;
    const std::string beyond = fmt::format("the time limit is {}", time_text(*limit));
    const bool is_primary =
        role_of(node.kind) == NodeRole::objective && node.importance == sim::Importance::primary;
    if (*end > *limit && is_primary) {
      const sim::Ticks longer = std::min(*end + sim::seconds(60), sim::limits::duration);
      add_failing(
          index,
          {&rule::past_limit,
           fmt::format("it cannot be met before {}, and {}", time_text(*end), beyond),
           setting("Allow the mission " + time_text(longer), mission_, "time_limit", longer.raw)});
    } else if (*start <= *limit &&
               std::max(*end, *start + node.deadline.value_or(sim::Ticks{})) > *limit) {
      const sim::Ticks last = std::max(*end, *start + node.deadline.value_or(sim::Ticks{}));
      add(rule::too_late, index,
          fmt::format("its time is up at {} at the earliest, and {}", time_text(last), beyond));
    }
  }

  void check_condition(NodeIndex index) {
    const Node& node = nodes_[index];
    check_time_limit(index);
    const bool of_the_world = node.kind >= NodeKind::enters && node.kind <= NodeKind::researched;
    if (!of_the_world || opening_.nodes[index].fired == 0 || !node.links.empty()) return;
    if (pulses_.empty()) {
      pulses_.resize(nodes_.size());
      for (const Node& other : nodes_) {
        for (const sim::Link& link : other.links)
          pulses_[link.from] = pulses_[link.from] || link.output == sim::Output::then;
      }
    }
    if (pulses_[index])
      add(rule::true_at_start, index, "it is true already, so it fires as the mission starts");
  }

  void check_action(NodeIndex index) {
    const Node& node = nodes_[index];
    const sim::Ending ending = opening_.ending;
    if (ending.cause == sim::Cause::script && ending.node == index && !opening_.by_chance) {
      add(rule::over_at_start, index, "it ends the mission as it starts");
    }
    if (picks_units(node.kind) && prospects_.picked_by(node).empty()) {
      add(rule::no_effect, index, "there are never any units for it to act on",
          removal(record(index)));
    }
    if (node.kind == NodeKind::spawn) check_spawn(index);
    check_time_limit(index);
    if (node.goal && node.order <= sim::MissionOrder::patrol &&
        !judge_.has_route(node, scenario_.graph.regions[*node.goal])) {
      add(rule::no_route, index,
          fmt::format("its units have no route to '{}'", stage_.region_names[*node.goal]));
    }
  }

  void check_spawn(NodeIndex index) {
    const Node& node = nodes_[index];
    const sim::UnitRules& type = scenario_.types[node.type.value_or(0)];
    const sim::Point at = scenario_.graph.regions[node.region.value_or(0)].centre;
    const auto fault =
        site_fault(scenario_, *scenario_.terrain, scenario_.terrain->surfaces, type, at);
    const auto relays_it = [&](NodeIndex other) {
      const sim::Circle area = scenario_.graph.regions[nodes_[other].region.value_or(0)];
      return within(at, area.centre, area.radius);
    };
    if (!fault || fault == sim::Refusal::off_map ||
        std::ranges::any_of(flow_.live(NodeKind::change_surface), relays_it))
      return;
    std::optional<Edit> fix;
    if (const auto site = nearest_site(scenario_, type, at)) {
      fix = setting("Move its region to free ground", *report_.content().find(record(index).region),
                    "at", formats::Pair{site->x.raw, site->z.raw});
    }
    add(rule::blocked_spawn, index,
        "its units cannot stand in the middle of its region: " +
            formats::lower_case(reason(*fault)),
        std::move(fix));
  }

  [[nodiscard]] bool is_silent(NodeIndex index) const {
    const bool acts =
        role_of(nodes_[index].kind) == NodeRole::action && nodes_[index].kind != NodeKind::branch;
    return !flow_.reaches(index, acts ? Event::started : Event::then);
  }

  // One of the silent nodes that it waits on, unless the fault is its own.
  [[nodiscard]] std::optional<NodeIndex> blocker(NodeIndex index) const {
    for (const NodeIndex other : flow_.awaited(index)) {
      if (is_silent(other)) return other;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string obstacle(NodeIndex index) const {
    const Node& node = nodes_[index];
    if (const auto other = blocker(index))
      return fmt::format("it waits on '{}', which never fires", name(*other));
    if (!flow_.reaches(index, Event::started)) {
      return flow_.awaited(index).empty() ? "nothing is linked to start it"
                                          : "what is linked to start it never happens";
    }
    if (const Doubt& doubt = doubts_[index]) return doubt->cause;
    if (node.variable)
      return fmt::format("nothing gives '{}' such a value", stage_.variables[*node.variable].name);
    if (node.kind == NodeKind::scripted) return "no set_objective node meets it";
    return "what it waits for never happens";
  }

  // Only the first of a chain of silent nodes is reported, and one of a cycle.
  void check_silent_nodes() {
    std::vector<std::optional<NodeIndex>> walk_of(nodes_.size());
    for (NodeIndex first = 0; first < nodes_.size(); ++first) {
      std::vector<NodeIndex> path;
      std::optional<NodeIndex> next = first;
      for (; next && is_silent(*next) && !walk_of[*next]; next = blocker(*next)) {
        walk_of[*next] = first;
        path.push_back(*next);
      }
      if (path.empty() || (next && walk_of[*next] != first)) continue;
      if (next) {
        const std::span cycle(std::ranges::find(path, *next), path.end());
        const auto unreported =
            std::ranges::find_if(cycle, [&](NodeIndex index) { return !reported_[index]; });
        if (unreported == cycle.end()) continue;
        add(rule::never_fires, *unreported,
            fmt::format("it waits on itself, through a cycle of {} nodes that nothing starts",
                        cycle.size()));
      } else if (const Node& node = nodes_[path.back()];
                 is_complete(scenario_, node) && !lacks_truths(node)) {
        add(role_of(node.kind) == NodeRole::objective ? rule::never_met : rule::never_fires,
            path.back(), obstacle(path.back()));
      }
    }
  }

  // That is a finding of its own.
  [[nodiscard]] static bool lacks_truths(const Node& node) {
    return has_port(node.kind, sim::Input::of) &&
           std::ranges::count(node.links, sim::Input::of, &sim::Link::input) == 0;
  }

  Report& report_;
  const formats::Mission& mission_;
  const formats::Stage& stage_;
  const sim::Scenario& scenario_;
  const std::vector<Node>& nodes_;
  Opening opening_;
  Flow wired_;  // by the links alone
  Prospects prospects_;
  Judge judge_;
  std::vector<Doubt> doubts_;
  std::vector<bool> reported_, pulses_;
  Flow flow_;  // less the nodes that certainly never pass
};

}  // namespace

void check_play(Report& report, const formats::Mission& mission, const formats::Stage& stage,
                Surveys& surveys) {
  PlayCheck(report, mission, stage, surveys).run();
}

}  // namespace sandtable::project::checks

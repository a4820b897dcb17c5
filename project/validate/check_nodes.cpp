#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "formats/records/nodes.hpp"
#include "formats/records/value_text.hpp"
#include "project/validate/checks.hpp"
#include "sim/scenario/node_rules.hpp"

namespace sandtable::project::checks {
namespace {

using formats::GraphNode;
using formats::NodeLink;
using sim::NodeKind;
using sim::NodeRole;
using Nodes = std::vector<const GraphNode*>;

constexpr RecordId none = RecordId::none;

bool fits(const Content& content, const NodeLink& link, const GraphNode& to) {
  const auto* from = content.find<GraphNode>(link.from);
  return from != nullptr && from->owner == to.owner &&
         can_link(from->type, link.output, to.type, link.input);
}

void check_links(Report& report, const GraphNode& node) {
  for (const NodeLink& link : node.links) {
    if (fits(report.content(), link, node)) continue;
    const auto* from = report.content().find<GraphNode>(link.from);
    report.add(rule::bad_link, node,
               from != nullptr && from->owner == node.owner
                   ? fmt::format("its link from '{}' joins ports that do not fit", from->name)
                   : "it has a link from a node that is not in its mission",
               changing("Remove the link", node, [link](Record& record) {
                 std::erase(static_cast<GraphNode&>(record).links, link);
               }));
  }
}

// References that it needs are checked with all others.
std::string_view lack_of(const Content& content, const GraphNode& node) {
  const auto* objective = content.find<GraphNode>(node.objective);
  if (objective != nullptr && role_of(objective->type) != NodeRole::objective)
    return "objective: that node is not an objective";
  if (has_port(node.type, sim::Input::of) &&
      std::ranges::count(node.links, sim::Input::of, &NodeLink::input) == 0)
    return "no truth is linked to it";
  switch (node.type) {
    case NodeKind::message: return formats::trimmed(node.text).empty() ? "text: it has none" : "";
    case NodeKind::sound:
      return node.sound == none && formats::trimmed(node.built_in).empty() ? "it names no sound"
                                                                           : "";
    case NodeKind::research:
    case NodeKind::researched:
      return node.technology == none && node.count == 0 ? "it names neither a technology nor a tier"
                                                        : "";
    case NodeKind::change_owner: return node.other_team ? "" : "other_team: it has none";
    case NodeKind::unlock:
    case NodeKind::forbid:
      return node.unit_type == none && node.technology == none && node.ability == none
                 ? "it names no type, technology or ability"
                 : "";
    case NodeKind::order:
      if (node.order <= sim::MissionOrder::patrol)
        return node.goal == none && node.route == none ? "it has neither a goal nor a route" : "";
      return node.order <= sim::MissionOrder::guard && node.victim == none ? "victim: it has none"
                                                                           : "";
    default: return {};
  }
}

std::string_view idleness_of(const GraphNode& node, const formats::Mission& mission,
                             const Nodes& nodes) {
  if (node.type == NodeKind::grant && node.amount.raw == 0) return "amount: it is zero";
  if (node.type == NodeKind::add_variable && node.value == 0) return "value: it is zero";
  if (node.type != NodeKind::change_side || !node.other_team ||
      std::max(node.team, *node.other_team) >= mission.teams.size())
    return {};
  const std::optional<std::int32_t> side = mission.teams[node.team].side;
  const bool together = side && side == mission.teams[*node.other_team].side &&
                        std::ranges::count(nodes, NodeKind::change_side, &GraphNode::type) == 1;
  return together || node.team == *node.other_team ? "the team is on that side already" : "";
}

void check_scene(Report& report, const Record& user, RecordId cutscene,
                 const formats::Mission& mission) {
  const auto* scene = report.content().find<formats::Cutscene>(cutscene);
  const auto* home =
      scene != nullptr ? report.content().find<formats::Mission>(battlefield_of(*scene)) : nullptr;
  if (home == nullptr || home->map == mission.map) return;
  report.add(rule::wrong_ground, user,
             fmt::format("cutscene '{}' is set on the map of '{}', which is not this mission's",
                         scene->name, home->name));
}

// Walks back along the links between actions that take no time; a walk that meets itself is a ring.
void check_loops(Report& report, const Nodes& nodes) {
  const auto instant_source = [&](const NodeLink& link) -> const GraphNode* {
    const auto* from = report.content().find<GraphNode>(link.from);
    const bool instant = from != nullptr && link.input == sim::Input::start &&
                         role_of(from->type) == NodeRole::action && from->waves == 1 &&
                         !has_port(from->type, sim::Output::otherwise);
    return instant ? from : nullptr;
  };
  std::unordered_map<const GraphNode*, bool> on_path;  // false once it is done with
  for (const GraphNode* first : nodes) {
    if (!on_path.try_emplace(first, true).second) continue;
    std::vector<std::pair<const GraphNode*, std::size_t>> path{
        {first, 0}};  // node, and links taken
    while (!path.empty()) {
      const auto [node, taken] = path.back();
      ++path.back().second;
      if (taken == node->links.size()) {
        on_path[node] = false;
        path.pop_back();
      } else if (const GraphNode* from = instant_source(node->links[taken])) {
        const auto [entry, is_new] = on_path.try_emplace(from, true);
        if (is_new) path.emplace_back(from, 0);
        if (!is_new && entry->second)
          report.add(
              rule::busy_loop, *node,
              fmt::format(
                  "it starts itself again through '{}' with no wait, so it runs on every tick",
                  from->name));
      }
    }
  }
}

}  // namespace

void check_nodes(Report& report, const formats::Mission& mission) {
  const Nodes nodes = report.content().all<GraphNode>(mission.id);
  std::unordered_set<RecordId> linked;
  for (const GraphNode* node : nodes) {
    for (const NodeLink& link : node->links) linked.insert(link.from);
  }
  for (const GraphNode* node : nodes) {
    check_links(report, *node);
    if (node->sound == none && (node->type == NodeKind::music || node->type == NodeKind::sound))
      check_built_in(report, *node, node->built_in, node->type == NodeKind::music);
    check_scene(report, *node, node->cutscene, mission);
    if (const std::string_view lack = lack_of(report.content(), *node); !lack.empty()) {
      report.add(rule::incomplete, *node, lack, removal(*node));
    } else if (const std::string_view idle = idleness_of(*node, mission, nodes); !idle.empty()) {
      report.add(rule::no_effect, *node, idle, removal(*node));
    } else if (role_of(node->type) == NodeRole::condition && !linked.contains(node->id)) {
      report.add(rule::no_effect, *node, "it is linked to nothing", removal(*node));
    }
  }
  for (const RecordId scene : {mission.briefing_scene, mission.debriefing_scene})
    check_scene(report, mission, scene, mission);
  check_loops(report, nodes);
}

}  // namespace sandtable::project::checks

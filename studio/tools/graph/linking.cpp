#include "studio/tools/graph/linking.hpp"

#include "formats/records/value_text.hpp"
#include "project/edits/graph.hpp"
#include "project/edits/graph_layout.hpp"
#include "sim/scenario/node_rules.hpp"
#include "studio/tools/commands.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

using formats::GraphNode;
using sim::NodeKind;

std::optional<Port> first_fit(const GraphNode& node, Port held) {
  for (const Port port : ports_of(node)) {
    if (port.is_output != held.is_output && port.carries_truth() == held.carries_truth())
      return port;
  }
  return std::nullopt;
}

std::string_view freight(Port port) { return port.carries_truth() ? "truth" : "pulse"; }

Result<> join(Content& content, Port one, Port other) {
  if (!one.is_output) std::swap(one, other);
  return project::link_nodes(content, {one.node, one.output(), other.input()}, other.node);
}

bool suits(const Addition& addition, Port held) {
  if (const auto* kind = std::get_if<NodeKind>(&addition.what)) {
    return first_fit(formats::new_node(*kind), held).has_value();
  }
  return addition.what.index() > 0 && held.is_output && held.output() == sim::Output::then;
}

// The new card's port comes to lie about where the link was let go.
Result<RecordId> add_linked(Content& content, GraphNode node, std::optional<Vec> at,
                            std::optional<Port> held) {
  if (at && held) {
    at = *at - Vec{held->is_output ? 0.0 : project::card_size.x,
                   card_heading + card_summary + port_pitch / 2};
  }
  Result<RecordId> id =
      project::add_node(content, node, at ? std::optional(on_grid(*at)) : std::nullopt);
  if (!id || !held) return id;
  node.id = *id;
  return join(content, *held, *first_fit(node, *held)).map([&] { return *id; });
}

}  // namespace

formats::Spot on_grid(Vec at) {
  constexpr int step = 10;
  return {static_cast<std::int32_t>(std::lround(at.x / step) * step),
          static_cast<std::int32_t>(std::lround(at.y / step) * step)};
}

Result<Port> partner(const Content& content, Port held, const Hit& hit) {
  const GraphNode& node = *content.find<GraphNode>(hit.record);
  if (hit.part == Part::card) {
    if (const auto port = first_fit(node, held)) return *port;
    return fail("{} {} no {}", formats::describe(node.type).label,
                held.is_output ? "takes" : "gives", freight(held));
  }
  if (hit.port.is_output == held.is_output) {
    return fail("These are both {}: a link runs from a right edge to a left edge",
                held.is_output ? "outputs" : "inputs");
  }
  if (hit.port.carries_truth() != held.carries_truth()) {
    return fail("“{}” {} a {}, and this link carries a {}", label_of(node, hit.port),
                held.is_output ? "takes" : "gives", freight(hit.port), freight(held));
  }
  return hit.port;
}

Edit link_edit(const Content& content, Port one, Port other) {
  if (!one.is_output) std::swap(one, other);
  return {fmt::format("Link {} to {}", count_text(content, {one.node}),
                      count_text(content, {other.node})),
          [=](Content& now) { return join(now, one, other); }};
}

Edit unlink_edit(const Content& content, Port from, Port to) {
  return {fmt::format("Unlink {} from {}", count_text(content, {from.node}),
                      count_text(content, {to.node})),
          [=](Content& now) {
            return project::unlink_nodes(now, {from.node, from.output(), to.input()}, to.node);
          }};
}

std::vector<Addition> additions(std::string_view query, std::optional<Port> held) {
  std::vector<Addition> all;
  for (std::size_t index = 0; index < sim::node_kinds; ++index) {
    const formats::Variant& kind = formats::describe(static_cast<NodeKind>(index));
    all.push_back({kind.label, kind.help, kind.category, static_cast<NodeKind>(index)});
  }
  for (const project::PatternInfo& pattern : project::all_patterns()) {
    all.push_back({pattern.label, pattern.help, "Pattern", pattern.kind});
  }
  all.push_back({"Comment", "A note for authors. It does nothing in the game.", "Canvas"});
  std::erase_if(all, [&](const Addition& addition) {
    const std::string words = fmt::format("{} {} {} {} {} {}", addition.label, addition.category,
                                          addition.help, translated(addition.label),
                                          translated(addition.category), translated(addition.help));
    return !matches(words, query) || (held && !suits(addition, *held));
  });
  const std::string typed = formats::lower_case(formats::trimmed(query));
  std::ranges::stable_sort(all, std::greater(), [&](const Addition& addition) {
    const std::string label = formats::lower_case(addition.label);
    return std::tuple(
        label == typed, label.starts_with(typed),
        matches(fmt::format("{} {} {}", label, addition.category, translated(addition.label)),
                query));
  });
  return all;
}

GraphNode usual_node(const Session& session, NodeKind kind) {
  GraphNode node = formats::new_node(kind);
  node.owner = session.opened();
  if (!formats::use_of(node, *formats::describe(Kind::node).field("team"))) return node;
  const bool for_player =
      kind != NodeKind::spawn && kind != NodeKind::order && kind != NodeKind::ai_stance;
  const auto& teams = session.mission()->teams;
  const auto team = std::ranges::find_if(teams, [&](const formats::Team& known) {
    return !known.neutral && (known.control == sim::Control::player) == for_player;
  });
  if (team != teams.end()) node.team = static_cast<sim::TeamIndex>(team - teams.begin());
  return node;
}

void add_to_graph(Session& session, const Addition& addition, std::optional<Vec> at,
                  std::optional<Port> held) {
  const std::string label = fmt::format("Add {}", addition.label);
  const RecordId mission = session.opened();
  const formats::Spot spot = at ? on_grid(*at) : project::below_graph(session.content(), mission);
  if (const auto* kind = std::get_if<NodeKind>(&addition.what)) {
    session.add_one(label, [=, node = usual_node(session, *kind)](Content& content) {
      return add_linked(content, node, at, held);
    });
  } else if (const auto* shape = std::get_if<project::PatternKind>(&addition.what)) {
    const project::Pattern pattern{.kind = *shape,
                                   .mission = mission,
                                   .after = held ? held->node : RecordId::none,
                                   .canvas = spot};
    session.add_one(label,
                    [=](Content& content) { return project::add_pattern(content, pattern); });
  } else {
    formats::GraphFrame comment;
    comment.owner = mission;
    comment.canvas = spot;
    comment.colour = {190, 160, 80};
    session.add_one(label, [=](Content& content) { return project::add_record(content, comment); });
  }
}

}  // namespace sandtable::studio

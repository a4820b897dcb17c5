#include "project/edits/graph.hpp"

#include <algorithm>

#include "formats/records/value_text.hpp"
#include "project/edits/graph_layout.hpp"
#include "project/edits/identity.hpp"
#include "project/edits/twins.hpp"
#include "sim/scenario/node_rules.hpp"

namespace sandtable::project {
namespace {

using formats::GraphFrame;
using formats::GraphNode;
using formats::NodeLink;
using formats::Spot;

std::string_view port_name(std::size_t column, auto port) {
  return describe(Kind::node)
      .field("links")
      ->columns[column]
      .choices[static_cast<std::size_t>(port)];
}

Result<> check_link(const Content& content, NodeLink link, const GraphNode& to) {
  const auto* from = content.find<GraphNode>(link.from);
  if (from == nullptr || from->owner != to.owner)
    return fail("a link must join two nodes of one mission");
  if (!has_port(from->type, link.output)) {
    return fail("'{}' is a {} node, which has no output '{}'", from->name,
                formats::name_of(from->type), port_name(1, link.output));
  }
  if (!has_port(to.type, link.input)) {
    return fail("'{}' is a {} node, which has no input '{}'", to.name, formats::name_of(to.type),
                port_name(2, link.input));
  }
  if (can_link(from->type, link.output, to.type, link.input)) return {};
  return fail("'{}' cannot be linked to '{}': one is a pulse and the other a truth",
              port_name(1, link.output), port_name(2, link.input));
}

}  // namespace

Result<RecordId> add_node(Content& content, GraphNode node, std::optional<Spot> spot) {
  if (node.name.empty()) {
    node.name = formats::name_of(node.type);
    // Starting from the count spares a search through thousands of names.
    if (content.named(Kind::node, node.name, node.owner) != nullptr) {
      node.name = free_name(
          content, Kind::node,
          fmt::format("{}_{}", node.name, content.count(Kind::node, node.owner) + 1), node.owner);
    }
  }
  for (const NodeLink link : std::exchange(node.links, {})) {
    if (const auto fits = check_link(content, link, node); !fits) return failure(fits);
    if (std::ranges::count(node.links, link) == 0) node.links.push_back(link);
  }
  node.canvas = spot ? *spot : free_spot(content, node);
  return add_record(content, node);
}

Result<RecordId> add_region(Content& content, RecordId mission, std::string_view name,
                            sim::Circle area) {
  formats::Region region{.at = area.centre, .radius = area.radius};
  region.owner = mission;
  region.name = free_name(content, Kind::region, name, mission);
  return add_record(content, region);
}

Result<> link_nodes(Content& content, NodeLink link, RecordId to) {
  auto node = copy_of<GraphNode>(content, to);
  if (!node) return failure(node);
  if (auto fits = check_link(content, link, *node); !fits) return fits;
  if (std::ranges::count(node->links, link) == 0) node->links.push_back(link);
  return content.put(std::make_shared<GraphNode>(*node));
}

Result<> unlink_nodes(Content& content, NodeLink link, RecordId to) {
  auto node = copy_of<GraphNode>(content, to);
  if (!node) return failure(node);
  if (std::erase(node->links, link) == 0)
    return fail("{} has no such link", full_title(content, *node));
  return content.put(std::make_shared<GraphNode>(*node));
}

Result<> move_nodes(Content& content, Ids ids, Spot by) {
  return change_records(content, with_frame_members(content, ids),
                        [by](Record& record) -> Result<> {
                          const formats::Field* canvas = describe(record.kind).field("canvas");
                          if (canvas == nullptr) return {};
                          const formats::Pair at = get(record, *canvas).pair();
                          return set(record, *canvas, formats::Pair{at.x + by.x, at.z + by.y});
                        });
}

Result<RecordId> frame_nodes(Content& content, Ids ids, std::string_view title) {
  std::vector<RecordId> nodes(ids.begin(), ids.end());
  std::erase_if(nodes, [&](RecordId id) { return content.find<GraphNode>(id) == nullptr; });
  if (nodes.empty()) return fail("only nodes can be framed, and none is selected");
  const GraphNode& first = *content.find<GraphNode>(nodes.front());
  GraphFrame frame{.title = std::string(title), .canvas = first.canvas};
  frame.owner = first.owner;
  auto id = add_record(content, frame);
  if (!id) return id;
  if (const auto joined = set_field(content, nodes, "frame", to_value(*id)); !joined)
    return failure(joined);
  return id;
}

}  // namespace sandtable::project

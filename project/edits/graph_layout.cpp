#include "project/edits/graph_layout.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "project/edits/layers.hpp"

namespace sandtable::project {
namespace {

using formats::GraphFrame;
using formats::GraphNode;
using formats::Spot;
using Nodes = std::vector<const GraphNode*>;

std::int32_t right_of(const CanvasBox& box) { return box.corner.x + box.size.x; }
std::int32_t bottom_of(const CanvasBox& box) { return box.corner.y + box.size.y; }

void widen(std::optional<CanvasBox>& all, const CanvasBox& box) {
  const CanvasBox old = all.value_or(box);
  const Spot corner{std::min(old.corner.x, box.corner.x), std::min(old.corner.y, box.corner.y)};
  all = {corner,
         {std::max(right_of(old), right_of(box)) - corner.x,
          std::max(bottom_of(old), bottom_of(box)) - corner.y}};
}

CanvasBox framed(const CanvasBox& cards) {
  return {{cards.corner.x - frame_margin, cards.corner.y - frame_margin - frame_title},
          {cards.size.x + 2 * frame_margin, cards.size.y + 2 * frame_margin + frame_title}};
}

// Every card and frame of a graph.
std::vector<std::pair<RecordId, CanvasBox>> boxes_in(const Content& content, RecordId mission) {
  std::vector<std::pair<RecordId, CanvasBox>> boxes;
  std::map<RecordId, std::optional<CanvasBox>> cards;
  for (const GraphNode* node : content.all<GraphNode>(mission)) {
    boxes.emplace_back(node->id, CanvasBox{node->canvas, card_size});
    if (node->frame != RecordId::none) widen(cards[node->frame], boxes.back().second);
  }
  for (const GraphFrame* frame : content.all<GraphFrame>(mission)) {
    const std::optional<CanvasBox>& inside = cards[frame->id];
    boxes.emplace_back(frame->id, inside ? framed(*inside) : CanvasBox{frame->canvas, frame->size});
  }
  return boxes;
}

// The box's corner once it has moved down far enough to be clear of the obstacles.
Spot sunk(CanvasBox box, std::vector<CanvasBox> obstacles) {
  std::erase_if(obstacles, [&](const CanvasBox& other) {
    return right_of(other) <= box.corner.x || other.corner.x >= right_of(box) ||
           bottom_of(other) <= box.corner.y;
  });
  std::ranges::sort(obstacles, {}, [](const CanvasBox& other) { return other.corner.y; });
  for (const CanvasBox& other : obstacles) {
    if (box.overlaps(other)) box.corner.y = bottom_of(other) + card_gap.y;
  }
  return box.corner;
}

// A frame with its nodes, a comment, or a node alone.
struct Block {
  const GraphFrame* frame = nullptr;
  Nodes nodes;
  std::vector<CanvasBox> cards;  // from the block's own corner
};

std::vector<Block> blocks_of(const Content& content, RecordId mission) {
  std::vector<Block> blocks;
  std::map<RecordId, std::size_t> of_frame;
  for (const Record* record : content.listed(Kind::node, mission)) {
    const auto* node = as<GraphNode>(record);
    const auto* frame = content.find<GraphFrame>(node->frame);
    if (frame != nullptr && frame->owner != mission) frame = nullptr;
    const std::size_t index = frame != nullptr
                                  ? of_frame.try_emplace(frame->id, blocks.size()).first->second
                                  : blocks.size();
    if (index == blocks.size()) blocks.push_back({frame});
    blocks[index].nodes.push_back(node);
  }
  for (const GraphFrame* frame : content.all<GraphFrame>(mission)) {
    if (!of_frame.contains(frame->id)) blocks.push_back({frame});
  }
  return blocks;
}

// The links among the nodes in `places`, each of which says which box it is in.
std::vector<Arrow> arrows_among(const Nodes& nodes, const std::map<RecordId, std::size_t>& places) {
  std::vector<Arrow> arrows;
  for (const GraphNode* node : nodes) {
    for (const formats::NodeLink& link : node->links) {
      if (const auto from = places.find(link.from); from != places.end())
        arrows.push_back({from->second, places.at(node->id)});
    }
  }
  return arrows;
}

Spot arrange_inside(Block& block) {
  if (block.nodes.empty()) return block.frame->size;
  std::map<RecordId, std::size_t> places;
  for (const GraphNode* node : block.nodes) places.emplace(node->id, places.size());
  block.cards.assign(block.nodes.size(), {{}, card_size});
  const Spot size = arrange_in_layers(block.cards, arrows_among(block.nodes, places));
  if (block.frame == nullptr) return size;
  const CanvasBox box = framed({{}, size});
  for (CanvasBox& card : block.cards)
    card.corner = {card.corner.x - box.corner.x, card.corner.y - box.corner.y};
  return box.size;
}

template <class T>
Result<> put_at(Content& content, const T& record, Spot spot) {
  if (record.canvas == spot) return {};
  const auto moved = std::make_shared<T>(record);
  moved->canvas = spot;
  return content.put(moved);
}

// Where some blocks start: as near to where they were as the rest of the graph allows.
Spot origin_among_others(const Content& content, RecordId mission, std::span<const Block> blocks,
                         Spot size) {
  std::set<RecordId> moving;
  for (const Block& block : blocks) {
    if (block.frame != nullptr) moving.insert(block.frame->id);
    for (const GraphNode* node : block.nodes) moving.insert(node->id);
  }
  std::optional<CanvasBox> old;
  std::vector<CanvasBox> others;
  for (const auto& [id, box] : boxes_in(content, mission)) {
    if (moving.contains(id)) widen(old, box);
    if (!moving.contains(id)) others.push_back(box);
  }
  return sunk({old.value_or(CanvasBox{}).corner, size}, std::move(others));
}

}  // namespace

bool CanvasBox::overlaps(const CanvasBox& other) const {
  return corner.x < right_of(other) && other.corner.x < right_of(*this) &&
         corner.y < bottom_of(other) && other.corner.y < bottom_of(*this);
}

std::vector<RecordId> with_frame_members(const Content& content, Ids ids) {
  std::vector<RecordId> all(ids.begin(), ids.end());
  const std::set<RecordId> listed(ids.begin(), ids.end());
  std::set<RecordId> missions;
  for (const RecordId id : ids) {
    if (const auto* frame = content.find<GraphFrame>(id)) missions.insert(frame->owner);
  }
  for (const RecordId mission : missions) {
    for (const GraphNode* node : content.all<GraphNode>(mission)) {
      if (listed.contains(node->frame) && !listed.contains(node->id)) all.push_back(node->id);
    }
  }
  return all;
}

CanvasBox box_of(const Content& content, const GraphFrame& frame) {
  std::optional<CanvasBox> cards;
  for (const GraphNode* node : content.all<GraphNode>(frame.owner)) {
    if (node->frame == frame.id) widen(cards, {node->canvas, card_size});
  }
  return cards ? framed(*cards) : CanvasBox{frame.canvas, frame.size};
}

Spot below_graph(const Content& content, RecordId mission) {
  std::optional<CanvasBox> all;
  for (const auto& [id, box] : boxes_in(content, mission)) widen(all, box);
  return all ? Spot{all->corner.x, bottom_of(*all) + card_gap.y} : Spot{};
}

Spot free_spot(const Content& content, const GraphNode& node) {
  std::optional<Spot> wanted;
  for (const formats::NodeLink& link : node.links) {
    const auto* from = content.find<GraphNode>(link.from);
    if (from == nullptr) continue;
    const Spot beside{from->canvas.x + card_size.x + card_gap.x, from->canvas.y};
    if (!wanted || beside.x > wanted->x) wanted = beside;
  }
  std::vector<CanvasBox> obstacles;
  for (const auto& [id, box] : boxes_in(content, node.owner)) {
    if (id != node.frame) obstacles.push_back(box);
    if (id == node.frame && !wanted)
      wanted = {box.corner.x + frame_margin, box.corner.y + frame_margin + frame_title};
  }
  return sunk({wanted.value_or(Spot{}), card_size}, std::move(obstacles));
}

Result<> lay_out_graph(Content& content, RecordId mission, Ids only) {
  const Content before = content;
  std::vector<Block> blocks = blocks_of(before, mission);
  const std::set<RecordId> chosen(only.begin(), only.end());
  std::erase_if(blocks, [&](const Block& block) {
    return !only.empty() && (block.frame == nullptr || !chosen.contains(block.frame->id)) &&
           std::ranges::none_of(block.nodes,
                                [&](const GraphNode* node) { return chosen.contains(node->id); });
  });
  std::vector<CanvasBox> boxes;
  std::map<RecordId, std::size_t> places;
  Nodes nodes;
  for (Block& block : blocks) {
    for (const GraphNode* node : block.nodes)
      places.emplace(nodes.emplace_back(node)->id, boxes.size());
    boxes.push_back({{}, arrange_inside(block)});
  }
  const Spot size = arrange_in_layers(boxes, arrows_among(nodes, places));
  const Spot origin = only.empty() ? Spot{} : origin_among_others(before, mission, blocks, size);

  Result<> stored;
  for (std::size_t index = 0; index < blocks.size() && stored; ++index) {
    const Block& block = blocks[index];
    const Spot corner{origin.x + boxes[index].corner.x, origin.y + boxes[index].corner.y};
    if (block.frame != nullptr) stored = put_at(content, *block.frame, corner);
    for (std::size_t card = 0; card < block.nodes.size() && stored; ++card) {
      const Spot within = block.cards[card].corner;
      stored = put_at(content, *block.nodes[card], {corner.x + within.x, corner.y + within.y});
    }
  }
  return stored;
}

}  // namespace sandtable::project

#include "studio/tools/graph/board.hpp"

#include <ranges>

#include "project/edits/graph_layout.hpp"
#include "sim/scenario/node_rules.hpp"

namespace sandtable::studio {
namespace {

constexpr std::uint8_t ports_a_side = 3;
constexpr double folded_height = 66;

bool has(sim::NodeKind kind, Port port) {
  return port.is_output ? sim::has_port(kind, port.output()) : sim::has_port(kind, port.input());
}

// How many of the kind's ports on that side come before it.
int row_of(sim::NodeKind kind, Port port) {
  int row = 0;
  while (port.index-- > 0) row += has(kind, port) ? 1 : 0;
  return row;
}

Box box_of(const formats::GraphNode& node) {
  const int rows = std::max(row_of(node.type, {{}, false, ports_a_side}),
                            row_of(node.type, {{}, true, ports_a_side}));
  return {1.0 * node.canvas.x, 1.0 * node.canvas.y, project::card_size.x,
          card_heading + card_summary + rows * port_pitch + 5};
}

template <class Parts, class Id>
auto* part_with(Parts& parts, RecordId id, Id id_of) {
  const auto found = std::ranges::lower_bound(parts, id, {}, id_of);
  return found != parts.end() && id_of(*found) == id ? &*found : nullptr;
}

RecordId frame_id(const Plate& plate) { return plate.frame->id; }

bool passes(const Curve& curve, Vec at, double reach) {
  if (!curve.bounds().grown(reach).contains(at)) return false;
  const int steps = 8 + static_cast<int>((curve.points[3] - curve.points[0]).length() * 2 / reach);
  for (int step = 0; step <= steps; ++step) {
    if ((curve.at(1.0 * step / steps) - at).length() < reach) return true;
  }
  return false;
}

bool crosses(const Curve& curve, const Box& box) {
  constexpr int steps = 48;
  return std::ranges::any_of(std::views::iota(1, steps),
                             [&](int step) { return box.contains(curve.at(1.0 * step / steps)); });
}

// A level wire that passed behind a card would seem to end at that card's ports. `boxes` are in
// order of their tops.
std::vector<Curve> route(Vec from, Vec to, int lane, const std::vector<Box>& boxes) {
  constexpr double steepest = 200, clearance = 12, lane_width = 5;
  if (to.x - from.x < project::card_size.x || std::abs(to.y - from.y) > steepest)
    return {{from, to}};
  const Box way = Box::between(from + Vec{1, 0}, to - Vec{1, 0});
  std::optional<Box> blocked;
  for (auto box = std::ranges::lower_bound(boxes, way.y - project::card_size.y, {}, &Box::y);
       box != boxes.end() && box->y <= way.bottom(); ++box) {
    if (box->touches(way) && crosses({from, to}, *box))
      blocked = blocked ? blocked->joined(*box) : *box;
  }
  if (!blocked || blocked->x < way.x || blocked->right() > way.right()) return {{from, to}};
  const double level = blocked->bottom() + clearance + lane * lane_width;
  const Vec down{blocked->x, level}, up{blocked->right(), level};
  return {{from, down}, {down, up}, {up, to}};
}

}  // namespace

std::vector<Port> ports_of(const formats::GraphNode& node) {
  std::vector<Port> ports;
  for (const bool is_output : {false, true}) {
    for (Port port{node.id, is_output}; port.index < ports_a_side; ++port.index) {
      if (has(node.type, port)) ports.push_back(port);
    }
  }
  return ports;
}

std::string_view label_of(const formats::GraphNode& node, Port port) {
  return port.is_output ? formats::port_label(node.type, port.output())
                        : formats::port_label(node.type, port.input());
}

Vec Card::place_of(Port port) const {
  return {
      port.is_output ? box.right() : box.x,
      folded ? box.centre().y
             : box.y + card_heading + card_summary + (row_of(node->type, port) + 0.5) * port_pitch};
}

Box Plate::handle() const {
  return is_comment() || folded() ? box : Box{box.x, box.y, box.width, project::frame_title};
}

Box Plate::grip() const {
  return is_comment() ? Box{box.right() - 16, box.bottom() - 16, 16, 16}
                      : Box{box.x + 4, box.y + 4, 26, 26};
}

Curve::Curve(Vec from, Vec to) {
  const double ahead = to.x - from.x;
  const double bow = std::min(std::abs(to.y - from.y) / 2 + std::max(-ahead, 0.0) / 2, 120.0);
  const Vec pull{std::max(ahead / 2, bow), 0};
  points = {from, from + pull, to - pull, to};
}

Vec Curve::at(double share) const {
  const double rest = 1 - share;
  return points[0] * (rest * rest * rest) + points[1] * (3 * rest * rest * share) +
         points[2] * (3 * rest * share * share) + points[3] * (share * share * share);
}

Box Curve::bounds() const {
  return Box::between(points[0], points[1]).joined(Box::between(points[2], points[3]));
}

Board::Board(Content content, RecordId mission) : content_(std::move(content)) {
  for (const auto* node : content_.all<formats::GraphNode>(mission)) {
    cards.push_back({node, box_of(*node)});
  }
  for (const auto* frame : content_.all<formats::GraphFrame>(mission)) {
    plates.push_back(
        {frame,
         {1.0 * frame->canvas.x, 1.0 * frame->canvas.y, 1.0 * frame->size.x, 1.0 * frame->size.y}});
  }
  wrap_frames();
  string_wires();
}

void Board::wrap_frames() {
  for (const Card& card : cards) {
    Plate* plate = part_with(plates, card.node->frame, frame_id);
    if (!plate) continue;
    Box around = card.box.grown(project::frame_margin);
    around.y -= project::frame_title;
    around.height += project::frame_title;
    plate->box = plate->members++ == 0 ? around : plate->box.joined(around);
  }
  for (Plate& plate : plates) {
    if (plate.folded()) plate.box = {plate.box.x, plate.box.y, project::card_size.x, folded_height};
  }
  for (Card& card : cards) {
    const Plate* holder = plate(card.node->frame);
    if (holder && holder->folded()) card = {card.node, holder->box, true};
  }
}

void Board::string_wires() {
  std::vector<Box> boxes;
  boxes.reserve(cards.size());
  for (const Card& card : cards) boxes.push_back(card.box);
  std::ranges::sort(boxes, {}, &Box::y);
  for (const Card& target : cards) {
    for (const formats::NodeLink& link : target.node->links) {
      const Card* source = card(link.from);
      if (!source || (source->folded && source->node->frame == target.node->frame)) continue;
      const Port from{link.from, true, static_cast<std::uint8_t>(link.output)};
      const Port to{target.node->id, false, static_cast<std::uint8_t>(link.input)};
      Wire& wire = wires.emplace_back(
          Wire{from, to,
               route(source->place_of(from), target.place_of(to), from.index + to.index, boxes)});
      wire.bounds = wire.curves.front().bounds().joined(wire.curves.back().bounds());
    }
  }
}

const Card* Board::card(RecordId id) const {
  return part_with(cards, id, [](const Card& card) { return card.node->id; });
}

const Plate* Board::plate(RecordId id) const { return part_with(plates, id, frame_id); }

std::optional<Box> Board::bounds(std::span<const RecordId> ids) const {
  std::optional<Box> all;
  for (const RecordId id : ids) {
    const Card* node = card(id);
    const Plate* frame = plate(id);
    if (!node && !frame) continue;
    const Box& box = node ? node->box : frame->box;
    all = all ? all->joined(box) : box;
  }
  return all;
}

RecordIds Board::everything() const {
  RecordIds ids;
  for (const Card& card : cards) ids.push_back(card.node->id);
  for (const Plate& plate : plates) ids.push_back(plate.frame->id);
  return ids;
}

RecordIds Board::within(const Box& box) const {
  RecordIds ids;
  for (const Card& card : cards) {
    if (!card.folded && box.touches(card.box)) ids.push_back(card.node->id);
  }
  for (const Plate& plate : plates) {
    if (box.encloses(plate.box)) ids.push_back(plate.frame->id);
  }
  return ids;
}

Hit Board::hit(Vec at, double reach) const {
  for (const Card& card : cards | std::views::reverse) {
    if (card.folded || !card.box.grown(reach).contains(at)) continue;
    for (const Port port : ports_of(*card.node)) {
      const Vec away = card.place_of(port) - at;
      if (std::abs(away.x) <= reach * 1.5 && std::abs(away.y) <= port_pitch / 2) {
        return {Part::port, port.node, port};
      }
    }
    if (card.box.contains(at)) return {Part::card, card.node->id};
  }
  for (const Plate& plate : plates | std::views::reverse) {
    if (plate.grip().contains(at)) return {Part::grip, plate.frame->id};
    if (plate.handle().contains(at)) return {Part::plate, plate.frame->id};
  }
  for (const Wire& wire : wires) {
    const auto near = [&](const Curve& curve) { return passes(curve, at, reach * 0.75); };
    if (std::ranges::any_of(wire.curves, near)) return {Part::wire, {}, wire.from, wire.to};
  }
  return {};
}

}  // namespace sandtable::studio

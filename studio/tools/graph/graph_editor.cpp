#include "studio/tools/graph/graph_editor.hpp"

#include <utility>

#include "project/edits/graph.hpp"
#include "project/edits/graph_layout.hpp"
#include "studio/tools/actions.hpp"
#include "studio/tools/commands.hpp"

namespace sandtable::studio {
namespace {

using formats::GraphFrame;
using formats::GraphNode;

constexpr double least_zoom = 0.02, most_zoom = 2;
constexpr double reach_pixels = 8;

// A loose node that is dropped inside an open frame joins it.
RecordId frame_under(const Board& board, Vec at) {
  const auto found = std::ranges::find_if(board.plates, [&](const Plate& plate) {
    return !plate.is_comment() && !plate.folded() && plate.box.contains(at);
  });
  return found == board.plates.end() ? RecordId::none : found->frame->id;
}

}  // namespace

GraphEditor::GraphEditor(Session& session)
    : session_(session),
      subscription_(session.changed.listen([this](const News& news) { on_news(news); })) {}

void GraphEditor::on_news(const News& news) {
  if (news.of_records()) {
    cancel();  // a gesture cannot outlive the content that it began on
    board_.reset();
    found_.reset();
    hovered_ = {};
  }
  if (news.of_records() || news.selection) chosen_wire_ = {};
  if (news.opened) show_start();
  // What was selected elsewhere must be seen here.
  if (news.selection && !pressed_ && lookout_.size.x > 0) {
    const auto box = board().bounds(session_.selection());
    const bool seen = !box || (session_.only_selected() ? lookout_.shown().encloses(*box)
                                                        : lookout_.shown().touches(*box));
    if (!seen)
      fit(lookout_.zoom < 0.5 || !lookout_.shown().touches(*box)
              ? *box
              : lookout_.shown().joined(*box).grown(-24));
  }
  changed.send();
}

const Board& GraphEditor::board() {
  if (!board_) board_.emplace(session_.content(), session_.opened());
  return *board_;
}

void GraphEditor::resize(Vec size) {
  if (std::exchange(lookout_.size, size) != size && unmoved_) show_start();
}

void GraphEditor::pan(Vec pixels) {
  lookout_.origin = lookout_.origin - pixels * (1 / lookout_.zoom);
  unmoved_ = false;
  changed.send();
}

void GraphEditor::zoom_at(Vec pixel, double notches) {
  const Vec kept = lookout_.to_canvas(pixel);
  lookout_.zoom = std::clamp(lookout_.zoom * std::pow(1.18, notches), least_zoom, most_zoom);
  pan(pixel - lookout_.to_window(kept));
}

void GraphEditor::fit(const Box& box) {
  const Box room = box.grown(32);
  lookout_.zoom = std::clamp(std::min(lookout_.size.x / room.width, lookout_.size.y / room.height),
                             least_zoom, 1.0);
  lookout_.origin = box.centre() - lookout_.size * (0.5 / lookout_.zoom);
  unmoved_ = false;
  changed.send();
}

void GraphEditor::show_all() {
  if (lookout_.size.x > 0) fit(board().bounds(board().everything()).value_or(Box{}));
}

void GraphEditor::show_start() {
  const double readable_zoom = lookout_.size.x < 800 ? 0.56 : 0.76;
  show_all();
  if (lookout_.size.x > 0 && lookout_.zoom < readable_zoom) {
    lookout_.zoom = readable_zoom;
    lookout_.origin = board().bounds(board().everything()).value_or(Box{}).grown(24).corner();
  }
  unmoved_ = true;
}

void GraphEditor::show_selection() {
  if (const auto box = board().bounds(session_.selection())) fit(*box);
}

Hit GraphEditor::hit_at(Vec pixel) {
  return board().hit(lookout_.to_canvas(pixel), std::min(reach_pixels / lookout_.zoom, 16.0));
}

void GraphEditor::hover(std::optional<Vec> pixel) {
  pointer_ = pixel;
  const Hit hit = pixel ? hit_at(*pixel) : Hit{};
  if (std::exchange(hovered_, hit) != hit) changed.send();
}

Hit GraphEditor::point_out(Vec pixel) {
  cancel();
  pointer_ = pressed_ = pixel;
  const Hit hit = hit_at(pixel);
  if (!session_.selected(hit.record)) session_.select({hit.record});
  chosen_wire_ = hit.part == Part::wire ? hit : Hit{};
  pressed_.reset();
  changed.send();
  return hit;
}

void GraphEditor::press(const Hand& hand) {
  cancel();
  pointer_ = pressed_ = hand.at;
  unmoved_ = moved_ = false;
  held_ = hit_at(hand.at);
  if (held_.part == Part::port) {
    loose_end_ = {held_.port, lookout_.to_canvas(hand.at)};
  } else if (held_.part == Part::grip) {
    press_grip(*board().plate(held_.record));
  } else if (held_.record != RecordId::none) {
    RecordIds ids = selection();
    if (!hand.extends() && !session_.selected(held_.record)) ids.clear();
    if (std::erase(ids, held_.record) == 0 || !hand.extends()) ids.push_back(held_.record);
    session_.select(ids);
    gesture_ = moving();
  }
  changed.send();
}

void GraphEditor::press_grip(const Plate& plate) {
  GraphFrame frame = *plate.frame;
  if (!plate.is_comment()) {
    frame.collapsed = !frame.collapsed;
    edit_ = updating(frame.collapsed ? "Collapse a frame" : "Expand a frame", frame);
    return;
  }
  gesture_ = [frame, size = Vec{plate.box.width, plate.box.height}](Vec by) mutable {
    frame.size = on_grid({std::max(size.x + by.x, 120.0), std::max(size.y + by.y, 50.0)});
    return updating("Resize a comment", frame);
  };
}

GraphEditor::Gesture GraphEditor::moving() {
  const RecordIds ids = selection();
  const Card* card = ids.size() == 1 ? board().card(ids.front()) : nullptr;
  const bool loose = card && card->node->frame == RecordId::none;
  return [ids, label = "Move " + count_text(session_.content(), ids),
          centre = loose ? std::optional(card->box.centre()) : std::nullopt,
          before = board()](Vec by) {
    const RecordId frame = centre ? frame_under(before, *centre + by) : RecordId::none;
    return Edit{label, [ids, frame, by = on_grid(by)](Content& content) {
                  Result<> moved = project::move_nodes(content, ids, by);
                  if (!moved || frame == RecordId::none) return moved;
                  return project::set_field(content, ids, "frame", formats::to_value(frame));
                }};
  };
}

void GraphEditor::drag(const Hand& hand) {
  if (!pressed_) return;
  pointer_ = hand.at;
  moved_ = moved_ || hand.left(*pressed_);
  if (!moved_) return;
  const Vec from = lookout_.to_canvas(*pressed_), to = lookout_.to_canvas(hand.at);
  if (loose_end_) {
    drag_loose_end(hand);
  } else if (gesture_) {
    edit_ = gesture_(to - from);
    if (Content content = session_.content(); edit_->change(content)) {
      board_.emplace(std::move(content), session_.opened());
    }
  } else if (!edit_) {
    band_ = Box::between(from, to);
  }
  changed.send();
}

void GraphEditor::drag_loose_end(const Hand& hand) {
  LooseEnd& end = *loose_end_;
  end = {end.held, lookout_.to_canvas(hand.at)};
  const Hit hit = hit_at(hand.at);
  if (hit.part != Part::port && hit.part != Part::card) return;
  // A slip of the hand must not loop a node to itself, so that takes aiming at the port.
  if (hit.record == end.held.node && (hit.part == Part::card || hit.port == end.held)) return;
  const Result<Port> port = partner(session_.content(), end.held, hit);
  if (!port) end.refusal = port.error().message;
  if (!port) return;
  end.partner = *port;
  end.at = board().card(port->node)->place_of(*port);
}

void GraphEditor::drop_loose_end(const Hand& hand) {
  const LooseEnd end = *std::exchange(loose_end_, std::nullopt);
  if (end.partner) {
    session_.apply(link_edit(session_.content(), end.held, *end.partner));
  } else if (!end.refusal.empty()) {
    refused.send(end.refusal);
  } else if (hit_at(hand.at).record != end.held.node) {
    loose_end_ = end;
    offer_additions();
  }
}

void GraphEditor::release(const Hand& hand) {
  if (!pressed_) return;
  drag(hand);
  gesture_ = nullptr;
  if (loose_end_) {
    drop_loose_end(hand);
  } else if (const auto edit = std::exchange(edit_, std::nullopt)) {
    board_.reset();
    session_.apply(*edit);
  } else if (const auto band = std::exchange(band_, std::nullopt)) {
    RecordIds ids = board().within(*band);
    if (hand.extends()) std::ranges::copy(selection(), std::back_inserter(ids));
    session_.select(ids);
  } else if (!hand.extends()) {
    session_.select({held_.record});
    chosen_wire_ = held_.part == Part::wire ? held_ : Hit{};
    if (hand.twice && held_.record != RecordId::none) opened.send(held_.record);
    if (hand.twice && held_.part == Part::nothing) offer_additions();
  }
  pressed_.reset();
  changed.send();
}

bool GraphEditor::cancel() {
  if (!pressed_ && !loose_end_) return false;
  if (std::exchange(edit_, std::nullopt)) board_.reset();
  gesture_ = nullptr;
  pressed_.reset();
  loose_end_.reset();
  band_.reset();
  changed.send();
  return true;
}

void GraphEditor::remove_chosen_wire() {
  session_.apply(unlink_edit(session_.content(), chosen_wire_.port, chosen_wire_.other));
}

void GraphEditor::offer_additions() {
  const Vec pixel = pointer_.value_or(lookout_.size * 0.3);
  addition_at_ = lookout_.to_canvas(pixel);
  wants_addition.send(pixel);
}

void GraphEditor::add(const Addition& addition) {
  const auto held = loose_end_ ? std::optional(loose_end_->held) : std::nullopt;
  cancel();
  unmoved_ = false;
  // Whatever would land on other cards goes on free canvas instead.
  const bool large = std::holds_alternative<project::PatternKind>(addition.what);
  const Box room{addition_at_.x, addition_at_.y, large ? 1200.0 : project::card_size.x,
                 large ? 400.0 : card_heading + card_summary};
  const bool clear = (held && !large) || board().within(room).empty();
  add_to_graph(session_, addition, clear ? std::optional(addition_at_) : std::nullopt, held);
}

RecordIds GraphEditor::selection() const {
  RecordIds ids = session_.selection();
  std::erase_if(ids, [&](RecordId id) { return !is_in_graph(*session_.content().find(id)); });
  return ids;
}

void GraphEditor::paste(const project::Clipboard& clipboard) {
  const auto spot = pointer_ ? std::optional(on_grid(lookout_.to_canvas(*pointer_))) : std::nullopt;
  studio::paste(session_, clipboard, clipboard.centre, spot);
}

void GraphEditor::duplicate() {
  const auto clipboard = project::copy_objects(session_.content(), selection());
  const Box box = *board().bounds(selection());
  const Box below{box.x, box.bottom() + 30, box.width, box.height};
  const bool clear = board().within(below).empty();
  studio::paste(session_, clipboard, clipboard.centre,
                clear ? std::optional(on_grid(below.corner())) : std::nullopt);
}

void GraphEditor::frame_selection() {
  session_.add_one("Frame " + count_text(session_.content(), selection()),
                   [ids = selection()](Content& content) {
                     return project::frame_nodes(content, ids, "Frame");
                   });
}

void GraphEditor::unframe_selection() {
  RecordIds nodes;
  std::ranges::copy_if(selection(), std::back_inserter(nodes),
                       [&](RecordId id) { return board().card(id) != nullptr; });
  session_.apply({"Unframe " + count_text(session_.content(), nodes), [nodes](Content& content) {
                    return project::set_field(content, nodes, "frame", formats::to_value({}));
                  }});
}

void GraphEditor::tidy() {
  const RecordIds only = selection().size() > 1 ? selection() : RecordIds{};
  session_.apply({"Tidy the graph", [only, mission = session_.opened()](Content& content) {
                    return project::lay_out_graph(content, mission, only);
                  }});
  show_all();
}

void GraphEditor::find(std::string query) {
  query_ = std::move(query);
  found_.reset();
  changed.send();
}

const RecordIds& GraphEditor::found() {
  if (found_) return *found_;
  std::vector<std::tuple<double, double, RecordId>> places;
  const auto consider = [&](const Record& record, const Box& box, const std::string& words) {
    if (matches(record.name + " " + words, query_)) places.emplace_back(box.y, box.x, record.id);
  };
  found_.emplace();
  if (query_.empty()) return *found_;
  for (const Card& card : board().cards) {
    const GraphNode& node = *card.node;
    consider(node, card.box,
             fmt::format("{} {} {}", formats::describe(node.type).label,
                         formats::summary_of(board().content(), node), node.text));
  }
  for (const Plate& plate : board().plates) {
    consider(*plate.frame, plate.box, plate.frame->title + " " + plate.frame->text);
  }
  std::ranges::sort(places);
  for (const auto& place : places) found_->push_back(std::get<RecordId>(place));
  return *found_;
}

void GraphEditor::select_next_found() {
  const RecordIds& ids = found();
  if (ids.empty()) return;
  const auto present =
      std::ranges::find_if(ids, [&](RecordId id) { return session_.selected(id); });
  session_.select({ids.end() - present > 1 ? *(present + 1) : ids.front()});
  if (lookout_.zoom < 0.5) show_selection();
}

}  // namespace sandtable::studio

#include "studio/panels/graph/graph_picture.hpp"

#include "project/edits/graph_layout.hpp"
#include "sim/scenario/node_rules.hpp"
#include "studio/tools/graph/live.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

using sim::NodeKind;

// Below the first zoom a card has only its summary, and below the second only its colour.
constexpr double ports_zoom = 0.55, words_zoom = 0.35;
constexpr double corner = 6;

class GraphPicture {
 public:
  GraphPicture(cairo_t* context, const Palette& colours, GraphEditor& editor,
               const Session& session, const GraphNotes& notes)
      : sketch_(context, editor.lookout().origin, editor.lookout().zoom),
        colours_(colours),
        editor_(editor),
        board_(editor.board()),
        session_(session),
        notes_(notes),
        zoom_(editor.lookout().zoom),
        shown_(editor.lookout().shown().grown(30)),
        found_(editor.found().begin(), editor.found().end()) {}

  void draw() {
    draw_grid();
    for (const Plate& plate : board_.plates) {
      if (!plate.folded() && shown_.touches(plate.box)) draw_plate(plate);
    }
    for (const Wire& wire : board_.wires) {
      if (!shown_.touches(wire.bounds)) continue;
      draw_wire(wire);
      if (zoom_ < ports_zoom) continue;
      for (const Port port : {wire.from, wire.to})
        linked_.emplace(port.node, port.is_output, port.index);
    }
    for (const Plate& plate : board_.plates) {
      if (plate.folded() && shown_.touches(plate.box)) draw_plate(plate);
    }
    for (const Card& card : board_.cards) {
      if (!card.folded && shown_.touches(card.box)) draw_card(card);
    }
    draw_gesture();
  }

 private:
  [[nodiscard]] double pixels(double count) const { return count / zoom_; }

  [[nodiscard]] wxColour colour_of(Port port) const {
    if (port.carries_truth()) return mixed("#a98bf0", colours_.text, 0.1);
    const bool other_way = port.is_output && port.output() == sim::Output::otherwise;
    return other_way ? colours_.error : mixed(colours_.muted, colours_.text, 0.4);
  }

  [[nodiscard]] const sim::NodeStatus* status_of(RecordId id) const {
    const auto found = notes_.statuses.find(id);
    return found == notes_.statuses.end() ? nullptr : &found->second;
  }

  [[nodiscard]] const project::Finding* finding_of(RecordId id) const {
    const auto found = notes_.findings.lower_bound(id);
    return found != notes_.findings.end() && found->first == id ? found->second : nullptr;
  }

  [[nodiscard]] wxColour colour_of(const project::Finding& finding) const {
    return finding.severity == project::Severity::error ? colours_.error : colours_.warning;
  }

  [[nodiscard]] wxColour colour_of(const sim::NodeStatus& status) const {
    if (status.state == sim::ObjectiveState::open) return "#4f9fe8";
    if (status.state == sim::ObjectiveState::failed || status.skipped > 0) return colours_.error;
    return status.state == sim::ObjectiveState::met ? colours_.good : colours_.faint;
  }

  void draw_grid() {
    sketch_.block(shown_, colours_.well);
    const wxColour fine = mixed(colours_.well, colours_.line, 0.2);
    const wxColour bold = mixed(colours_.well, colours_.line, 0.42);
    double step = 20;
    while (step * zoom_ < 14) step *= 5;
    for (const auto& [pitch, colour] : {std::pair(step, fine), std::pair(step * 5, bold)}) {
      for (int line = static_cast<int>(shown_.x / pitch); line * pitch < shown_.right(); ++line)
        sketch_.block({line * pitch, shown_.y, 0, shown_.height}, colour);
      for (int line = static_cast<int>(shown_.y / pitch); line * pitch < shown_.bottom(); ++line)
        sketch_.block({shown_.x, line * pitch, shown_.width, 0}, colour);
    }
  }

  void draw_plate(const Plate& plate) {
    const formats::GraphFrame& frame = *plate.frame;
    const wxColour tint = to_wx(frame.colour);
    const Box& box = plate.box;
    const Box heading{box.x, box.y, box.width, plate.is_comment() ? 4.0 : project::frame_title - 2};
    if (plate.folded())
      sketch_.fill({box.x + 5, box.y + 5, box.width, box.height}, mixed(colours_.well, tint, 0.3),
                   corner);
    if (plate.folded()) sketch_.fill(box, colours_.control, corner);
    sketch_.fill(box, faded(tint, plate.is_comment() ? 0.17 : 0.1), corner);
    sketch_.fill_heading(heading, mixed(colours_.well, tint, plate.is_comment() ? 0.8 : 0.42),
                         corner);
    if (session_.selected(frame.id) || found_.contains(frame.id)) {
      sketch_.outline(box, session_.selected(frame.id) ? colours_.text : colours_.accent, corner,
                      pixels(2));
    }
    if (plate.is_comment()) return draw_comment(plate);
    if (zoom_ < 0.12) return;
    sketch_.icon(plate.grip().centre(), plate.folded() ? "right" : "down", colours_.text);
    Box line{box.x + 32, box.y, box.width - 42, heading.height};
    const double taken = sketch_.text(line, frame.title.empty() ? frame.name : frame.title,
                                      {colours_.text, zoom_ < ports_zoom ? 22.0 : 14.0, true});
    if (!plate.folded()) {
      sketch_.text({line.x + taken + 14, line.y, line.width - taken - 14, line.height}, frame.text,
                   {mixed(colours_.muted, colours_.text, 0.5)});
      return;
    }
    line = {box.x + 12, heading.bottom(), box.width - 24, box.height - heading.height};
    sketch_.text(line, counted(plate.members, "node"), {colours_.muted});
    for (const auto& [id, finding] : notes_.findings) {
      const Card* card = board_.card(id);
      if (card && card->node->frame == frame.id) return draw_badge(box, *finding);
    }
  }

  void draw_comment(const Plate& plate) {
    if (zoom_ < words_zoom) return;
    const formats::GraphFrame& frame = *plate.frame;
    Box inside = plate.box.grown(-12);
    if (!frame.title.empty()) {
      sketch_.text({inside.x, inside.y, inside.width, 18}, frame.title, {colours_.text, 13, true});
      inside = {inside.x, inside.y + 22, inside.width, inside.height - 22};
    }
    const bool blank = frame.text.empty() && frame.title.empty();
    sketch_.text(inside, blank ? "Double-click to write" : frame.text,
                 {.colour = blank ? colours_.muted : colours_.text,
                  .lines = std::max(static_cast<int>(inside.height / 17), 1),
                  .from_top = true});
    const Vec end = plate.box.far_corner() - Vec{4, 4};
    for (const double length : {4.0, 9.0})
      sketch_.line({end - Vec{length, 0}, end - Vec{0, length}}, colours_.muted);
  }

  void draw_wire(const Wire& wire) {
    const auto is = [&](const Hit& hit) { return hit == Hit{Part::wire, {}, wire.from, wire.to}; };
    const sim::NodeStatus* source = status_of(wire.from.node);
    const bool lit = is(editor_.hovered()) || session_.selected(wire.from.node) ||
                     session_.selected(wire.to.node);
    wxColour colour = mixed(colours_.well, colour_of(wire.from), lit ? 1 : 0.72);
    if (source && wire.from.carries_truth() && source->holds) colour = colours_.good;
    if (is(editor_.chosen_wire())) colour = colours_.accent;
    const double width = std::max(lit || is(editor_.chosen_wire()) ? 3.0 : 2.0, pixels(1.2));
    for (const Curve& curve : wire.curves) {
      if (zoom_ < words_zoom) {
        sketch_.line({curve.points.front(), curve.points.back()}, colour, pixels(1));
      } else {
        sketch_.curve(curve.points, colour, width, wire.from.carries_truth());
      }
    }
  }

  void draw_card(const Card& card) {
    const formats::GraphNode& node = *card.node;
    const Box& box = card.box;
    const wxColour tint = studio::colour_of(node.type);
    const project::Finding* finding = finding_of(node.id);
    const sim::NodeStatus* status = status_of(node.id);
    const wxColour rim = session_.selected(node.id) ? colours_.text
                         : found_.contains(node.id) ? colours_.accent
                         : status                   ? colour_of(*status)
                         : finding                  ? colour_of(*finding)
                                                    : wxColour();
    if (zoom_ < words_zoom) {
      if (rim.IsOk()) sketch_.block(box.grown(pixels(1.5)), rim);
      return sketch_.block(box, tint);
    }
    if (zoom_ < ports_zoom) {
      if (rim.IsOk()) sketch_.block(box.grown(pixels(2)), rim);
      sketch_.block(box, mixed(colours_.control, tint, 0.22));
      sketch_.block({box.x, box.y, box.width, 12}, tint);
      sketch_.text({box.x + 8, box.y + 12, box.width - 16, box.height - 12},
                   formats::summary_of(board_.content(), node),
                   {colours_.text, 22, false, static_cast<int>((box.height - 12) / 30)});
      return;
    }
    sketch_.fill({box.x - 1, box.y + 1, box.width + 3, box.height + 3}, {0, 0, 0, 70}, corner + 2);
    sketch_.fill(box, colours_.control, corner);
    sketch_.fill_heading({box.x, box.y, box.width, card_heading}, tint, corner);
    if (rim.IsOk()) sketch_.outline(box, rim, corner, 2);
    draw_words(card);
    for (const Port port : ports_of(node)) draw_port(card, port);
    if (finding) draw_badge(box, *finding);
    if (status) draw_status(card, *status);
    if (!editor_.query().empty() && !found_.contains(node.id)) {
      sketch_.fill(box.grown(1), faded(colours_.well, 0.65), corner);
    }
  }

  void draw_words(const Card& card) {
    const formats::GraphNode& node = *card.node;
    const Box& box = card.box;
    sketch_.icon({box.x + 16, box.y + card_heading / 2}, icon_of(node.type), *wxWHITE, 15);
    const Box line{box.x + 30, box.y, box.width - 40, card_heading};
    const double taken =
        sketch_.text(line, translated(formats::describe(node.type).label), {*wxWHITE, 13.5, true}) +
        8;
    // A name that was never chosen says no more than the kind.
    if (!node.name.starts_with(formats::name_of(node.type))) {
      sketch_.text({line.x + taken, line.y, line.width - taken, line.height}, node.name,
                   {.colour = faded(*wxWHITE, 0.78), .size = 11, .align = wxALIGN_RIGHT});
    }
    sketch_.text({box.x + 10, box.y + card_heading + 1, box.width - 20, card_summary},
                 formats::summary_of(board_.content(), node), {colours_.text, 13, false, 2});
  }

  // A pulse is an arrowhead and a truth a disc. Each is hollow until it is linked.
  void draw_port(const Card& card, Port port) {
    const Vec at = card.place_of(port);
    const auto& end = editor_.loose_end();
    const bool misfit = end && port != end->held &&
                        (port.is_output == end->held.is_output ||
                         port.carries_truth() != end->held.carries_truth());
    const bool lit = end ? end->partner == port || end->held == port
                         : editor_.hovered() == Hit{Part::port, port.node, port};
    const auto shape = [&](double size, const wxColour& colour) {
      if (port.carries_truth()) return sketch_.disc(at, size, colour);
      sketch_.polygon({at + Vec{-size, -size}, at + Vec{size * 0.1, -size},
                       at + Vec{size * 1.15, 0}, at + Vec{size * 0.1, size}, at + Vec{-size, size}},
                      colour);
    };
    shape(lit ? 7 : 5.2, misfit ? colours_.line : lit ? colours_.accent : colour_of(port));
    if (!lit && !linked_.contains({port.node, port.is_output, port.index}))
      shape(3.3, colours_.well);
    constexpr double width = 96, gap = 12;
    sketch_.text({port.is_output ? at.x - gap - width : at.x + gap, at.y - port_pitch / 2, width,
                  port_pitch},
                 translated(label_of(*card.node, port)),
                 {.colour = misfit ? colours_.faint : colours_.muted,
                  .size = 11,
                  .align = port.is_output ? wxALIGN_RIGHT : wxALIGN_LEFT});
  }

  void draw_badge(const Box& box, const project::Finding& finding) {
    const Vec at{box.right() - 2, box.y + 1};
    sketch_.disc(at, 11, colours_.well);
    sketch_.disc(at, 9, colour_of(finding));
    sketch_.text(Box{at.x, at.y}.grown(9), "!",
                 {colours_.well, 13, true, 1, wxALIGN_CENTRE_HORIZONTAL});
  }

  void draw_status(const Card& card, const sim::NodeStatus& status) {
    const std::string text = status_text(card.node->type, status, notes_.tick);
    const Lettering lettering{colours_.well, 11, true};
    const Box pill{card.box.x + 8, card.box.bottom() - 1,
                   Sketch::extent(text, card.box.width, lettering).x + 16, 18};
    sketch_.fill(pill, colour_of(status), 9);
    sketch_.text({pill.x + 8, pill.y, card.box.width, pill.height}, text, lettering);
  }

  void draw_gesture() {
    if (const auto& band = editor_.band()) {
      sketch_.fill(*band, faded(colours_.accent, 0.1));
      sketch_.outline(*band, colours_.accent, 0, pixels(1));
    }
    const auto& end = editor_.loose_end();
    if (!end) return;
    const Vec held = board_.card(end->held.node)->place_of(end->held);
    sketch_.curve((end->held.is_output ? Curve(held, end->at) : Curve(end->at, held)).points,
                  end->refusal.empty() ? colours_.accent : colours_.error, pixels(2.5),
                  end->held.carries_truth());
  }

  Sketch sketch_;
  const Palette& colours_;
  const GraphEditor& editor_;
  const Board& board_;
  const Session& session_;
  const GraphNotes& notes_;
  double zoom_;
  Box shown_;
  std::set<RecordId> found_;
  std::set<std::tuple<RecordId, bool, int>> linked_;
};

// Words that keep their size, below a pixel and inside the window.
void draw_bubble(cairo_t* context, const Palette& colours, Vec window, Vec at,
                 const std::string& text, const wxColour& rim) {
  constexpr double width = 340, margin = 9;
  const Lettering lettering{.colour = colours.text, .lines = 12, .from_top = true};
  const Vec size = Sketch::extent(text, width, lettering) + Vec{margin, margin} * 2;
  const Box box{std::max(std::min(at.x, window.x - size.x - 4), 4.0),
                std::min(at.y, window.y - size.y - 4), size.x, size.y};
  Sketch sketch(context);
  sketch.fill(box, colours.panel, corner);
  sketch.outline(box, rim, corner);
  sketch.text({box.x + margin, box.y + margin, width, 0}, text, lettering);
}

}  // namespace

void draw_graph(cairo_t* context, const Palette& colours, GraphEditor& editor,
                const Session& session, const GraphNotes& notes) {
  GraphPicture(context, colours, editor, session, notes).draw();
  const Lookout& lookout = editor.lookout();
  if (const auto& end = editor.loose_end()) {
    if (end->refusal.empty()) return;
    return draw_bubble(context, colours, lookout.size, lookout.to_window(end->at) + Vec{14, 20},
                       end->refusal, colours.error);
  }
  const Card* card = editor.board().card(editor.hovered().record);
  if (!card || editor.hovered().part != Part::card) return;
  std::string text;
  const auto [first, last] = notes.findings.equal_range(card->node->id);
  for (auto item = first; item != last; ++item)
    text += (text.empty() ? "" : "\n") + item->second->message;
  if (text.empty()) return;
  draw_bubble(context, colours, lookout.size,
              lookout.to_window({card->box.x, card->box.bottom()}) + Vec{0, 8}, text,
              colours.faint);
}

wxColour colour_of(NodeKind kind) {
  if (sim::role_of(kind) == sim::NodeRole::objective) return {168, 118, 34};
  if (kind >= NodeKind::all_of && kind <= NodeKind::chance) return {112, 88, 176};
  if (sim::role_of(kind) == sim::NodeRole::condition) return {48, 110, 172};
  if (kind == NodeKind::win || kind == NodeKind::lose) return {176, 68, 62};
  return sim::is_cue(kind) ? wxColour(162, 74, 130) : wxColour(46, 128, 96);
}

std::string_view icon_of(NodeKind kind) {
  using enum NodeKind;
  static const std::map<NodeKind, std::string_view> icons{{destroy, "destroy"},
                                                          {hold, "flag"},
                                                          {escort, "route"},
                                                          {protect, "faction"},
                                                          {survive, "history"},
                                                          {gather, "resource"},
                                                          {research, "technology"},
                                                          {build, "home"},
                                                          {eliminate_commanders, "destroy"},
                                                          {mission_start, "play"},
                                                          {time, "history"},
                                                          {timer, "history"},
                                                          {enters, "start"},
                                                          {leaves, "movement"},
                                                          {unit_count, "box"},
                                                          {losses, "destroy"},
                                                          {seen, "shown"},
                                                          {captured, "flag"},
                                                          {built, "home"},
                                                          {resources, "resource"},
                                                          {researched, "technology"},
                                                          {variable, "variable"},
                                                          {objective_state, "objective"},
                                                          {held_for, "history"},
                                                          {chance, "dice"},
                                                          {message, "line_said"},
                                                          {spawn, "unit"},
                                                          {order, "route"},
                                                          {remove, "delete"},
                                                          {reveal, "shown"},
                                                          {grant, "resource"},
                                                          {set_variable, "variable"},
                                                          {add_variable, "variable"},
                                                          {set_objective, "objective"},
                                                          {change_owner, "replace"},
                                                          {change_side, "replace"},
                                                          {unlock, "unlocked"},
                                                          {forbid, "locked"},
                                                          {change_surface, "layers"},
                                                          {camera, "camera"},
                                                          {music, "music"},
                                                          {sound, "sound"},
                                                          {cutscene, "cutscene"},
                                                          {win, "flag"},
                                                          {lose, "error"}};
  if (icons.contains(kind)) return icons.at(kind);
  if (sim::role_of(kind) == sim::NodeRole::objective) return "objective";
  return kind <= chance ? "graph" : "ability";
}

}  // namespace sandtable::studio

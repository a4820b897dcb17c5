#pragma once

#include "project/edits/objects.hpp"
#include "studio/tools/graph/linking.hpp"

namespace sandtable::studio {

// The part of a canvas that a window shows.
struct Lookout {
  Vec origin;  // of the canvas, at the window's top left
  double zoom = 1;
  Vec size;  // of the window

  [[nodiscard]] Vec to_canvas(Vec pixel) const { return origin + pixel * (1 / zoom); }
  [[nodiscard]] Vec to_window(Vec at) const { return (at - origin) * zoom; }
  [[nodiscard]] Box shown() const { return Box::between(origin, to_canvas(size)); }
};

// A link that is being dragged, or that waits for the node that it will lead to.
struct LooseEnd {
  Port held;
  Vec at;
  std::optional<Port> partner;
  std::string refusal;  // of what is under it
};

// The open mission's graph as the mouse works it. A gesture shows on the board and makes one edit
// when it ends.
class GraphEditor {
 public:
  explicit GraphEditor(Session& session);

  [[nodiscard]] const Board& board();
  [[nodiscard]] const Lookout& lookout() const { return lookout_; }
  void resize(Vec size);
  void pan(Vec pixels);
  void zoom_at(Vec pixel, double notches);
  void show_all();
  // The whole graph, or if that could not be read its top left.
  void show_start();
  void show_selection();

  void hover(std::optional<Vec> pixel);
  void press(const Hand& hand);
  void drag(const Hand& hand);
  void release(const Hand& hand);
  // Drops an unfinished gesture. Returns whether there was one.
  bool cancel();
  // Selects what is there unless it is selected already, as before a menu.
  Hit point_out(Vec pixel);

  [[nodiscard]] const Hit& hovered() const { return hovered_; }
  [[nodiscard]] const std::optional<LooseEnd>& loose_end() const { return loose_end_; }
  [[nodiscard]] const std::optional<Box>& band() const { return band_; }
  // A selected wire is no record, so it is kept here. Its part is `nothing` if there is none.
  [[nodiscard]] const Hit& chosen_wire() const { return chosen_wire_; }
  void remove_chosen_wire();

  // Sends `wants_addition` for the pointer's place, or else the middle of the window.
  void offer_additions();
  // Answers that, and takes up the loose end.
  void add(const Addition& addition);

  // The selected nodes and frames.
  [[nodiscard]] RecordIds selection() const;
  // At the pointer, or else below the graph.
  void paste(const project::Clipboard& clipboard);
  void duplicate();
  void frame_selection();
  void unframe_selection();
  // The selection, if that is several nodes, or else the whole graph.
  void tidy();

  // The nodes and frames whose name, kind or words match, from the top down.
  void find(std::string query);
  [[nodiscard]] const std::string& query() const { return query_; }
  [[nodiscard]] const RecordIds& found();
  void select_next_found();

  Signal<> changed;
  Signal<Vec> wants_addition;  // at this pixel
  Signal<RecordId> opened;     // by a double click
  Signal<const std::string&> refused;

 private:
  // Gives the edit that a drag would make if it ended this far from where it began.
  using Gesture = std::function<Edit(Vec by)>;

  void on_news(const News& news);
  [[nodiscard]] Hit hit_at(Vec pixel);
  void fit(const Box& box);
  void press_grip(const Plate& plate);
  [[nodiscard]] Gesture moving();
  void drag_loose_end(const Hand& hand);
  void drop_loose_end(const Hand& hand);

  Session& session_;
  std::optional<Board> board_;  // made when it is next needed
  Lookout lookout_;
  bool unmoved_ = true;  // until the author moves the view, it follows the window's size
  std::optional<Vec> pointer_, pressed_;
  Vec addition_at_;
  Hit hovered_, held_, chosen_wire_;
  bool moved_ = false;
  Gesture gesture_;
  std::optional<Edit> edit_;
  std::optional<LooseEnd> loose_end_;
  std::optional<Box> band_;
  std::string query_;
  std::optional<RecordIds> found_;
  Subscription subscription_;
};

}  // namespace sandtable::studio

#pragma once

#include <map>

#include "formats/link/link.hpp"
#include "project/terrain/symmetry.hpp"
#include "runtime/view/view.hpp"
#include "studio/tools/session.hpp"

namespace sandtable::studio {

// What a tool adds to the scene for the moment: its cursor, ghosts and handles.
struct Decor {
  runtime::Marks marks;
  std::vector<runtime::Figure> figures;
  std::vector<runtime::LooseProp> props;
};

namespace ink {
inline constexpr runtime::Rgba white{255, 255, 255}, faint{255, 255, 255, 130};
inline constexpr runtime::Rgba selected{255, 206, 84}, refused{255, 110, 96};
inline constexpr runtime::Rgba region{110, 200, 255}, route{205, 160, 255};
}  // namespace ink

[[nodiscard]] constexpr runtime::Rgba rgba(formats::Colour colour, std::uint8_t alpha = 255) {
  return {colour.red, colour.green, colour.blue, alpha};
}

// Keeps the view's scene in step with a session, and shows gestures before they are committed.
// Each change costs in proportion to what it touches.
class Diorama {
 public:
  Diorama(Session& session, runtime::View& view);

  // The author's ground, or null if no map is open. A tool may change it and call `touch`.
  [[nodiscard]] sim::Terrain* terrain() const { return terrain_.get(); }
  void touch(const project::Touched& cells);
  // Shows the content as an edit would leave it.
  void preview(const Edit& edit);
  void preview(const Content& content);
  // Drops whatever is being previewed.
  void revert();
  // Stores the touched ground as one step of history.
  void commit_terrain(std::string label);

  // The ground as the game would play it, water included. A map must be open.
  [[nodiscard]] const sim::Terrain& played_terrain();
  // About the lowest and highest ground, from a sample of it. A map must be open.
  [[nodiscard]] std::pair<sim::Length, sim::Length> height_span() const;
  [[nodiscard]] const formats::LinkedRules& rules() const { return rules_; }
  // The content on show, which differs from the session's during a preview.
  [[nodiscard]] const Content& shown() const { return shown_; }
  // Rises whenever the content on show changes.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  [[nodiscard]] std::span<const runtime::Figure> units() const;
  // Of the open mission; a map alone has the usual colours.
  [[nodiscard]] formats::Colour team_colour(std::size_t team) const;

  // Replaces the last decor, and redraws unless nothing at all can have changed.
  void decorate(Decor decor);

 private:
  void on_news(const News& news);
  // Unless `afresh`, it updates only what differs from the content on show.
  void show(const Content& content, bool afresh = false);
  void load_terrain();
  void link_stage();
  void place_all_units();
  void place_units(const formats::Change& change);
  [[nodiscard]] std::optional<runtime::Figure> figure_of(const Record* record);
  void mark_selection();
  void draw_fixtures();

  Session& session_;
  runtime::View& view_;
  Content shown_;
  std::uint64_t revision_ = 1;
  RecordId map_{};
  formats::LinkedRules rules_;
  std::shared_ptr<sim::Terrain> terrain_;
  std::optional<sim::Terrain> played_;
  project::Touched touched_;
  std::size_t unit_count_ = 0;  // the scene's figures start with these, sorted by id
  std::map<RecordId, runtime::Label> unit_names_;
  runtime::Marks fixtures_;
  bool plain_and_drawn_ = false;  // the scene has had no decor and no change since the last redraw
  Subscription subscription_;
};

}  // namespace sandtable::studio

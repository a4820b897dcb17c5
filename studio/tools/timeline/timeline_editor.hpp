#pragma once

#include "studio/tools/plane.hpp"
#include "studio/tools/timeline/scene_edits.hpp"

namespace sandtable::studio {

inline constexpr double track_heading = 168, ruler_height = 26, lane_height = 28;

enum class Grip : std::uint8_t { nothing, ruler, heading, track, clip, start, end };

struct Touch {
  Grip grip = Grip::nothing;
  std::size_t track = 0;
  RecordId clip{};
  bool operator==(const Touch&) const = default;
};

// One cutscene's tracks as the mouse works them, in the pixels of a window with a ruler above and
// the tracks' headings on the left. A gesture shows on the reel and makes one edit when it ends.
class TimelineEditor {
 public:
  explicit TimelineEditor(Session& session);

  // Of the cutscene that was last selected or had a part selected, or else of the first.
  [[nodiscard]] const Reel& reel() const { return reel_; }
  // Shows the content as an edit would leave it, or with none as it is.
  void preview(const std::optional<Edit>& edit);

  [[nodiscard]] double playhead() const { return playhead_; }  // seconds
  void seek(double seconds);
  [[nodiscard]] bool playing() const { return playing_; }
  void toggle_playing();
  // Moves the playhead on while it is playing, and stops at the end.
  void advance(double seconds);

  void resize(Vec size);
  void pan(Vec pixels);
  void zoom_at(double x, double notches);
  void show_all();
  [[nodiscard]] double x_of(double seconds) const;
  [[nodiscard]] double seconds_at(double x) const;
  // The seconds between the ruler's figures, and between its finest lines, which clips snap to.
  [[nodiscard]] std::pair<double, double> ruler_steps() const;
  [[nodiscard]] Box box_of(std::size_t track) const;
  [[nodiscard]] Box box_of(std::size_t track, const Clip& clip) const;
  [[nodiscard]] Touch touch(Vec at) const;

  void hover(std::optional<Vec> at);
  void press(const Hand& hand);
  void drag(const Hand& hand);
  void release(const Hand& hand);
  // Drops an unfinished gesture. Returns whether there was one.
  bool cancel();

  [[nodiscard]] const Touch& hovered() const { return hovered_; }
  [[nodiscard]] const std::optional<Box>& band() const { return band_; }
  // The time that a drag has snapped to.
  [[nodiscard]] const std::optional<sim::Ticks>& snapped() const { return snapped_; }
  // The selected keys and clips.
  [[nodiscard]] RecordIds selection() const;
  // Copies them to the playhead, or if they start there to just after themselves.
  void duplicate();

  bool snaps = true;  // Ctrl turns it over for one drag

  Signal<> changed;
  Signal<const Touch&> opened;  // by a double click, which on a track has moved the playhead there

 private:
  void on_news(const News& news);
  [[nodiscard]] RecordId nearest_key(std::size_t track, int lane, double x) const;
  void scrub(const Hand& hand);
  // How far to shift so that one of `edges` meets the playhead, another clip or the ruler's lines.
  [[nodiscard]] sim::Ticks snap(const std::vector<sim::Ticks>& edges, double seconds,
                                const Hand& hand);
  [[nodiscard]] Edit dragged_edit(const Hand& hand);
  void reveal(double seconds);

  Session& session_;
  RecordId cutscene_{};
  Reel reel_, stored_;
  double playhead_ = 0;
  bool playing_ = false;
  Vec size_;
  double left_ = 0, pixels_a_second_ = 60, scroll_ = 0;
  bool fits_all_ = true;  // until the author moves the view, it follows the window's size
  std::optional<Vec> pressed_;
  Touch hovered_, held_;
  bool moved_ = false;
  std::optional<Edit> edit_;
  std::optional<Box> band_;
  std::optional<sim::Ticks> snapped_;
  Subscription subscription_;
};

}  // namespace sandtable::studio

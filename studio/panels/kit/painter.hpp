#pragma once

#include <cairo.h>

#include "studio/panels/kit/theme.hpp"
#include "studio/tools/plane.hpp"

namespace sandtable::studio {

class Canvas;

struct Click {
  wxPoint at;
  wxPoint from;  // where the button went down
  bool twice = false, shift = false, control = false;
  bool first = false, last = false;  // of a drag: the button has gone down, or come up
};

// Hands a drag to an editor that has `press`, `drag` and `release`.
template <class Editor>
void steer(Editor& editor, const Click& click) {
  const Hand hand{{1.0 * click.at.x, 1.0 * click.at.y}, click.shift, click.control, click.twice};
  click.first ? editor.press(hand) : click.last ? editor.release(hand) : editor.drag(hand);
}

// A part of a window that can be pointed at. Its name is how scripts find it.
struct Spot {
  std::string name;
  wxRect area;
  std::string value;
  std::string tip;
  bool enabled = true;
  std::function<void(const Click&)> click;
  std::function<void(const Click&)> drag;  // on the press, each move and the release
  std::function<void()> menu;
};

// A window with parts that are not windows themselves.
class HasSpots {
 public:
  // In the window's own coordinates.
  [[nodiscard]] virtual std::vector<Spot> spots() = 0;

 protected:
  ~HasSpots() = default;
};

enum class Face : std::uint8_t { plain, strong, small, heading, title };

struct Ink {
  wxColour colour;
  Face face = Face::plain;
  int align = wxALIGN_LEFT;
};

// Draws a Canvas and collects its spots. With no device it only collects.
class Painter {
 public:
  Painter(Canvas& owner, wxDC* device, const wxRect& shown, std::optional<wxPoint> pointer);

  void fill(const wxRect& area, const wxColour& colour, int radius = 0);
  void outline(const wxRect& area, const wxColour& colour, int radius = 0, int width = 1);
  void polygon(std::span<const wxPoint> points, const wxColour& colour);
  // One line, in the middle of the area's height and cut short to fit.
  void text(const wxRect& area, std::string_view text, const Ink& ink);
  // Wraps, and returns the height that it took.
  int paragraph(wxPoint at, int width, std::string_view text, const Ink& ink);
  void icon(const wxRect& area, std::string_view name, const wxColour& colour, int size = 16);
  // As large as fits. Returns where it lies.
  wxRect picture(const wxRect& area, const wxBitmap& bitmap);
  [[nodiscard]] int width_of(std::string_view text, Face face = Face::plain) const;

  // For a Sketch. Null while it only collects.
  [[nodiscard]] cairo_t* context() const;

  // Later spots lie over earlier ones. Returns whether it is enabled and under the pointer.
  bool add(Spot spot);

  Canvas& canvas;
  const Palette& colours;
  const wxRect visible;
  int height = 0;  // of all there is to draw; more than is visible scrolls
  std::vector<Spot> spots;

 private:
  [[nodiscard]] bool draws(const wxRect& area) const { return device_ && area.Intersects(visible); }
  [[nodiscard]] wxFont font(Face face) const;

  wxDC* device_;
  std::optional<wxPoint> pointer_;
};

// Each cuts a strip off `area` and returns it.
wxRect take_left(wxRect& area, int width);
wxRect take_right(wxRect& area, int width);
wxRect take_top(wxRect& area, int height);

}  // namespace sandtable::studio

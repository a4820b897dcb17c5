#pragma once

#include <cairo.h>

#include "studio/panels/kit/theme.hpp"
#include "studio/tools/plane.hpp"

namespace sandtable::studio {

struct Lettering {
  wxColour colour;
  double size = 12.5;  // pixels
  bool bold = false;
  int lines = 1;  // one lies in the middle of its box's height, as do more unless `from_top`
  int align = wxALIGN_LEFT;
  bool from_top = false;
};

// Draws smooth shapes and text at any zoom. Text is shaped once and kept, so a canvas with much of
// it can be drawn for every frame of a drag.
class Sketch {
 public:
  // `origin` comes to lie at the context's own.
  explicit Sketch(cairo_t* context, Vec origin = {}, double zoom = 1);
  ~Sketch();
  Sketch(const Sketch&) = delete;
  Sketch& operator=(const Sketch&) = delete;

  void clip(const Box& box);
  void fill(const Box& box, const wxColour& colour, double radius = 0);
  // Only its upper corners are round.
  void fill_heading(const Box& box, const wxColour& colour, double radius);
  // Moved onto whole pixels, which is many times quicker.
  void block(const Box& box, const wxColour& colour);
  void outline(const Box& box, const wxColour& colour, double radius, double width = 1);
  void line(std::initializer_list<Vec> points, const wxColour& colour, double width = 1);
  void curve(const std::array<Vec, 4>& points, const wxColour& colour, double width,
             bool dashed = false);
  void polygon(std::initializer_list<Vec> points, const wxColour& colour);
  void disc(Vec centre, double radius, const wxColour& colour);
  void diamond(Vec centre, double radius, const wxColour& colour);
  void icon(Vec centre, std::string_view name, const wxColour& colour, int size = 16);
  // Cut short to fit. Returns the width that it took.
  double text(const Box& box, std::string_view text, const Lettering& lettering);
  [[nodiscard]] static Vec extent(std::string_view text, double width, const Lettering& lettering);

 private:
  void trace(const Box& box, double upper_radius, double lower_radius);
  void trace(std::initializer_list<Vec> points);
  void use(const wxColour& colour);
  void stroke(const wxColour& colour, double width);

  cairo_t* context_;
  double zoom_;
};

[[nodiscard]] wxColour mixed(const wxColour& from, const wxColour& to, double share);
[[nodiscard]] wxColour faded(const wxColour& colour, double opacity);

[[nodiscard]] inline Vec to_vec(wxPoint at) { return {1.0 * at.x, 1.0 * at.y}; }
[[nodiscard]] inline wxRect to_wx(const Box& box) {
  return {wxRound(box.x), wxRound(box.y), wxRound(box.width), wxRound(box.height)};
}

}  // namespace sandtable::studio

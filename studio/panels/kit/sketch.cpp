#include "studio/panels/kit/sketch.hpp"

#include <pango/pangocairo.h>

#include <numbers>
#include <unordered_map>

#include "studio/panels/kit/icons.hpp"

namespace sandtable::studio {
namespace {

constexpr double quarter = std::numbers::pi / 2;

// Letters that are not fitted to pixels keep their places at every zoom.
PangoContext* make_type_context() {
  PangoContext* context = pango_font_map_create_context(pango_cairo_font_map_get_default());
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(context, options);
  cairo_font_options_destroy(options);
  pango_context_set_round_glyph_positions(context, FALSE);
  return context;
}

PangoLayout* shaped(std::string_view text, double width, const Lettering& lettering) {
  using Layout =
      std::unique_ptr<PangoLayout, decltype([](PangoLayout* made) { g_object_unref(made); })>;
  constexpr std::size_t most_kept = 8192;
  static PangoContext* const context = make_type_context();
  static std::unordered_map<std::string, Layout> kept;
  if (kept.size() > most_kept) kept.clear();
  const int whole_width = std::max(static_cast<int>(width), 1);
  Layout& layout = kept[fmt::format("{} {} {} {} {} {}", whole_width, lettering.size,
                                    lettering.bold, lettering.lines, lettering.align, text)];
  if (layout) return layout.get();
  layout.reset(pango_layout_new(context));
  PangoFontDescription* font =
      pango_font_description_from_string(lettering.bold ? "Noto Sans Bold" : "Noto Sans");
  pango_font_description_set_absolute_size(font, lettering.size * PANGO_SCALE);
  pango_layout_set_font_description(layout.get(), font);
  pango_font_description_free(font);
  pango_layout_set_width(layout.get(), whole_width * PANGO_SCALE);
  // A height in lines would count for each paragraph.
  pango_layout_set_height(layout.get(),
                          pango_units_from_double(lettering.size * 1.4 * lettering.lines));
  pango_layout_set_wrap(layout.get(), PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize(layout.get(), PANGO_ELLIPSIZE_END);
  pango_layout_set_alignment(layout.get(), lettering.align == wxALIGN_LEFT    ? PANGO_ALIGN_LEFT
                                           : lettering.align == wxALIGN_RIGHT ? PANGO_ALIGN_RIGHT
                                                                              : PANGO_ALIGN_CENTER);
  pango_layout_set_text(layout.get(), text.data(), static_cast<int>(text.size()));
  return layout.get();
}

Vec size_of(PangoLayout* layout) {
  wxPoint size;
  pango_layout_get_pixel_size(layout, &size.x, &size.y);
  return to_vec(size);
}

}  // namespace

Sketch::Sketch(cairo_t* context, Vec origin, double zoom) : context_(context), zoom_(zoom) {
  cairo_save(context_);
  // Whole pixels keep edges and letters from shimmering during a pan.
  cairo_translate(context_, std::round(-origin.x * zoom), std::round(-origin.y * zoom));
  cairo_scale(context_, zoom, zoom);
  cairo_set_tolerance(context_, 0.25);
  cairo_set_dash(context_, nullptr, 0, 0);
}

Sketch::~Sketch() { cairo_restore(context_); }

void Sketch::use(const wxColour& colour) {
  cairo_set_source_rgba(context_, colour.Red() / 255.0, colour.Green() / 255.0,
                        colour.Blue() / 255.0, colour.Alpha() / 255.0);
}

void Sketch::stroke(const wxColour& colour, double width) {
  use(colour);
  cairo_set_line_width(context_, width);
  cairo_stroke(context_);
}

void Sketch::trace(const Box& box, double upper_radius, double lower_radius) {
  const double most = std::min(box.width, box.height) / 2;
  const double up = std::min(upper_radius, most), down = std::min(lower_radius, most);
  cairo_new_path(context_);
  cairo_arc(context_, box.right() - up, box.y + up, up, -quarter, 0);
  cairo_arc(context_, box.right() - down, box.bottom() - down, down, 0, quarter);
  cairo_arc(context_, box.x + down, box.bottom() - down, down, quarter, quarter * 2);
  cairo_arc(context_, box.x + up, box.y + up, up, quarter * 2, quarter * 3);
  cairo_close_path(context_);
}

void Sketch::trace(std::initializer_list<Vec> points) {
  cairo_new_path(context_);
  for (const Vec at : points) cairo_line_to(context_, at.x, at.y);
}

void Sketch::clip(const Box& box) {
  trace(box, 0, 0);
  cairo_clip(context_);
}

void Sketch::fill(const Box& box, const wxColour& colour, double radius) {
  trace(box, radius, radius);
  use(colour);
  cairo_fill(context_);
}

void Sketch::fill_heading(const Box& box, const wxColour& colour, double radius) {
  trace(box, radius, 0);
  use(colour);
  cairo_fill(context_);
}

void Sketch::block(const Box& box, const wxColour& colour) {
  const auto whole = [&](double length) { return std::round(length * zoom_) / zoom_; };
  cairo_new_path(context_);
  cairo_rectangle(context_, whole(box.x), whole(box.y), std::max(whole(box.width), 1 / zoom_),
                  std::max(whole(box.height), 1 / zoom_));
  use(colour);
  cairo_fill(context_);
}

void Sketch::outline(const Box& box, const wxColour& colour, double radius, double width) {
  trace(box.grown(width / 2), radius, radius);
  stroke(colour, width);
}

void Sketch::line(std::initializer_list<Vec> points, const wxColour& colour, double width) {
  trace(points);
  stroke(colour, width);
}

void Sketch::curve(const std::array<Vec, 4>& points, const wxColour& colour, double width,
                   bool dashed) {
  static constexpr std::array dashes{7.0, 4.0};
  trace({points[0]});
  cairo_curve_to(context_, points[1].x, points[1].y, points[2].x, points[2].y, points[3].x,
                 points[3].y);
  cairo_set_dash(context_, dashes.data(), dashed ? 2 : 0, 0);
  stroke(colour, width);
  cairo_set_dash(context_, nullptr, 0, 0);
}

void Sketch::polygon(std::initializer_list<Vec> points, const wxColour& colour) {
  trace(points);
  use(colour);
  cairo_fill(context_);
}

void Sketch::disc(Vec centre, double radius, const wxColour& colour) {
  fill(Box{centre.x, centre.y}.grown(radius), colour, radius);
}

void Sketch::diamond(Vec centre, double radius, const wxColour& colour) {
  const Vec across{radius, 0}, down{0, radius};
  polygon({centre - down, centre + across, centre + down, centre - across}, colour);
}

void Sketch::icon(Vec centre, std::string_view name, const wxColour& colour, int size) {
  Vec density;
  cairo_surface_get_device_scale(cairo_get_target(context_), &density.x, &density.y);
  const int pixels = wxRound(size * zoom_);
  cairo_save(context_);
  cairo_scale(context_, 1 / zoom_, 1 / zoom_);
  studio::icon(name, colour, pixels, density.x)
      .Draw(context_, wxRound(centre.x * zoom_ - pixels / 2.0),
            wxRound(centre.y * zoom_ - pixels / 2.0));
  cairo_restore(context_);
}

double Sketch::text(const Box& box, std::string_view text, const Lettering& lettering) {
  if (text.empty() || box.width < lettering.size) return 0;
  PangoLayout* layout = shaped(text, box.width, lettering);
  const Vec size = size_of(layout);
  use(lettering.colour);
  trace({{box.x, std::round(box.y + (lettering.from_top ? 0 : (box.height - size.y) / 2))}});
  pango_cairo_show_layout(context_, layout);
  return size.x;
}

Vec Sketch::extent(std::string_view text, double width, const Lettering& lettering) {
  return size_of(shaped(text, width, lettering));
}

wxColour mixed(const wxColour& from, const wxColour& to, double share) {
  return {wxColour::AlphaBlend(to.Red(), from.Red(), share),
          wxColour::AlphaBlend(to.Green(), from.Green(), share),
          wxColour::AlphaBlend(to.Blue(), from.Blue(), share)};
}

wxColour faded(const wxColour& colour, double opacity) {
  return {colour.Red(), colour.Green(), colour.Blue(), static_cast<unsigned char>(opacity * 255)};
}

}  // namespace sandtable::studio

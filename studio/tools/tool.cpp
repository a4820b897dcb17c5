#include "studio/tools/tool.hpp"

#include <cmath>
#include <utility>

#include "formats/base/measures.hpp"
#include "sim/math/geometry.hpp"

namespace sandtable::studio {
namespace {

float pixels_between(runtime::Pixel from, runtime::Pixel to) {
  return std::hypot(to.x - from.x, to.y - from.y);
}

void draw_outline(project::BrushShape shape, sim::Point at, sim::Length radius, runtime::Pen pen,
                  runtime::Marks& marks) {
  if (shape == project::BrushShape::circle) {
    marks.circles.push_back({at, radius, pen});
    return;
  }
  runtime::GroundLine line{.pen = pen, .closed = true};
  sim::Point corner{radius, shape == project::BrushShape::square ? radius : sim::Length{}};
  for (int side = 0; side < 4; ++side) {
    line.points.push_back(at + corner);
    corner = {-corner.z, corner.x};
  }
  marks.lines.push_back(std::move(line));
}

}  // namespace

sim::Length Bench::reach(sim::Point at, float pixels) const {
  const runtime::Viewpoint viewpoint = view.viewpoint();
  const sim::Length step = terrain().cell_size;
  const sim::Point aside =
      sim::along(sim::direction_of(from_degrees(viewpoint.camera.bearing + 90)), step);
  const auto from = runtime::pixel_of(view.scene(), viewpoint, at);
  const auto to = runtime::pixel_of(view.scene(), viewpoint, at + aside);
  if (!from || !to) return step;
  return from_metres(to_metres(step) * pixels / std::max(pixels_between(*from, *to), 0.01F));
}

bool dragged(const Pointer& from, const Pointer& to) {
  return pixels_between(from.pixel, to.pixel) > 4;
}

void LineTool::press(const Pointer& pointer) {
  if (pointer.double_click) return finish();
  const sim::Point at = bench.terrain().clamped(pointer.at);
  if (points_.empty() || points_.back() != at) points_.push_back(at);
}

void LineTool::hover(const Pointer& pointer) {
  if (points_.empty()) return;
  std::vector<sim::Point> points = points_;
  points.push_back(bench.terrain().clamped(pointer.at));
  preview(points);
}

void LineTool::finish() {
  const std::vector<sim::Point> points = std::exchange(points_, {});
  bench.diorama.revert();
  if (points.size() > 1) commit(points);
}

void LineTool::step_back() {
  if (!points_.empty()) points_.pop_back();
  bench.diorama.revert();
  if (points_.size() > 1) preview(points_);
}

void LineTool::draw_points(Decor& decor) const {
  for (const sim::Point point : points_) {
    decor.marks.circles.push_back({point, bench.reach(point, 4), {ink::white}, ink::selected});
  }
}

void draw_brush(const Bench& bench, const project::Brush& brush, sim::Point at,
                runtime::Rgba colour, Decor& decor) {
  const project::Images images = bench.images();
  const sim::Length core = brush.radius / 100 * (100 - brush.falloff.raw);
  for (int image = 0; image < images.count(); ++image) {
    const sim::Point centre = images.point(at, image);
    if (image > 0) colour.alpha = ink::faint.alpha;
    draw_outline(brush.shape, centre, brush.radius, {colour, 2}, decor.marks);
    if (core.raw > 0) draw_outline(brush.shape, centre, core, {colour, 1, true}, decor.marks);
  }
}

}  // namespace sandtable::studio

#include <algorithm>
#include <array>
#include <utility>

#include "project/terrain/course.hpp"
#include "studio/tools/fixtures.hpp"
#include "studio/tools/tool.hpp"

// The tools that change the ground itself: sculpting, painting, roads and rivers.
namespace sandtable::studio {
namespace {

using project::BrushTool;

std::optional<sim::SurfaceIndex> slot_of(const Bench& bench, RecordId surface) {
  const auto* record = bench.session.content().find<formats::Surface>(surface);
  return record ? std::optional(record->slot) : std::nullopt;
}

void show_course(const Bench& bench, const project::Course& course) {
  bench.diorama.revert();
  bench.diorama.touch(project::apply_course(bench.terrain(), course, bench.symmetry()));
}

class StrokeTool : public Tool {
 public:
  using Tool::Tool;

  [[nodiscard]] bool tracing() const override { return live_.has_value(); }

 protected:
  void begin(project::Stroke stroke, std::string label, sim::Point at) {
    live_.emplace(std::move(stroke), bench.symmetry());
    label_ = std::move(label);
    extend(at);
  }
  // A repeated point is another dab, so only `hold` may send one.
  void extend_to_new(sim::Point at) {
    if (live_ && at != last_) extend(at);
  }
  void dab_again() {
    if (live_) extend(last_);
  }
  void end() {
    if (std::exchange(live_, std::nullopt)) bench.diorama.commit_terrain(label_);
  }

 private:
  void extend(sim::Point at) {
    last_ = at;
    bench.diorama.touch(live_->extend(bench.terrain(), at));
  }

  std::optional<project::LiveStroke> live_;
  std::string label_;
  sim::Point last_;
};

class SculptTool final : public StrokeTool {
 public:
  using StrokeTool::StrokeTool;

  void press(const Pointer& pointer) override {
    ToolSettings& settings = bench.settings;
    const SculptMode mode = mode_with(pointer.modifiers);
    if (mode == SculptMode::set_height && pointer.modifiers.control) {
      settings.height = bench.terrain().height_at(pointer.at);
      bench.changed();
    } else if (mode == SculptMode::ramp) {
      ramp_start_ = pointer;
    } else {
      static constexpr std::array labels{"Raise ground",   "Lower ground", "Smooth ground",
                                         "Flatten ground", "Set height",   "Terrace ground",
                                         "Roughen ground", "Erode ground"};
      begin({.tool = static_cast<BrushTool>(mode),
             .brush = settings.sculpt_brush,
             .height = mode == SculptMode::terrace ? settings.terrace_step : settings.height,
             .seed = bench.session.project().history().applied},
            labels.at(static_cast<std::size_t>(mode)), pointer.at);
    }
  }

  void drag(const Pointer& pointer) override {
    extend_to_new(pointer.at);
    if (!ramp_start_ || !dragged(*ramp_start_, pointer)) return;
    const project::Brush& brush = bench.settings.sculpt_brush;
    const sim::Length verge = brush.radius / 100 * brush.falloff.raw;
    show_course(bench, {.kind = project::CourseKind::ramp,
                        .points = {ramp_start_->at, pointer.at},
                        .width = (brush.radius - verge) * 2,
                        .verge = verge});
  }

  void hold() override { dab_again(); }

  void release(const Pointer& /*pointer*/) override {
    end();
    if (std::exchange(ramp_start_, std::nullopt)) bench.diorama.commit_terrain("Make a ramp");
  }

  void decorate(const std::optional<Pointer>& pointer, Decor& decor) const override {
    if (!pointer) return;
    project::Brush brush = bench.settings.sculpt_brush;
    if (bench.settings.sculpt == SculptMode::ramp) brush.shape = project::BrushShape::circle;
    draw_brush(bench, brush, pointer->at, ink::white, decor);
    if (ramp_start_) draw_arrow(decor.marks, ramp_start_->at, pointer->at, {ink::selected});
  }

  [[nodiscard]] std::string hint() const override {
    switch (bench.settings.sculpt) {
      case SculptMode::raise: return "Drag to raise  ·  Ctrl lowers  ·  Shift smooths  ·  [ ] size";
      case SculptMode::lower: return "Drag to lower  ·  Ctrl raises  ·  Shift smooths  ·  [ ] size";
      case SculptMode::flatten: return "Drag from the height you want  ·  Shift smooths";
      case SculptMode::set_height: return "Drag to level  ·  Ctrl-click picks the height";
      case SculptMode::ramp: return "Drag from one end of the ramp to the other";
      default: return "Drag or hold over the ground  ·  Shift smooths  ·  [ ] size";
    }
  }

 private:
  [[nodiscard]] SculptMode mode_with(runtime::Modifiers modifiers) const {
    const SculptMode mode = bench.settings.sculpt;
    if (modifiers.shift) return SculptMode::smooth;
    if (modifiers.control && mode == SculptMode::raise) return SculptMode::lower;
    if (modifiers.control && mode == SculptMode::lower) return SculptMode::raise;
    return mode;
  }

  std::optional<Pointer> ramp_start_;
};

class PaintTool final : public StrokeTool {
 public:
  using StrokeTool::StrokeTool;

  void press(const Pointer& pointer) override {
    const PaintMode mode = pointer.modifiers.control ? PaintMode::pick : bench.settings.paint;
    if (mode == PaintMode::pick) return pick(pointer.at);
    const auto* surface = bench.session.content().find<formats::Surface>(bench.settings.surface);
    if (!surface) return;
    paint_ = {surface->slot, bench.settings.limits.filter()};
    label_ = "Paint " + surface->name;
    if (mode == PaintMode::brush) {
      begin({.tool = BrushTool::paint, .brush = bench.settings.paint_brush, .paint = paint_},
            label_, pointer.at);
    } else if (mode == PaintMode::rectangle) {
      corner_ = pointer.at;
    } else if (bench.on_map(pointer.at)) {
      flood(mode, pointer.at);
    }
  }

  void drag(const Pointer& pointer) override {
    extend_to_new(pointer.at);
    if (!corner_) return;
    const auto [west, east] = std::minmax(corner_->x, pointer.at.x);
    const auto [north, south] = std::minmax(corner_->z, pointer.at.z);
    bench.diorama.revert();
    const sim::CellRect cells = bench.terrain().cells_in({west, north}, {east, south});
    bench.diorama.touch(project::paint_rect(bench.terrain(), cells, paint_, bench.symmetry()));
  }

  void release(const Pointer& /*pointer*/) override {
    end();
    if (std::exchange(corner_, std::nullopt)) bench.diorama.commit_terrain(label_);
  }

  void decorate(const std::optional<Pointer>& pointer, Decor& decor) const override {
    if (!pointer) return;
    const sim::Point at = pointer->at;
    if (corner_) {
      decor.marks.lines.push_back(
          {{*corner_, {at.x, corner_->z}, at, {corner_->x, at.z}}, {ink::white}, true});
    } else if (bench.settings.paint == PaintMode::brush && !pointer->modifiers.control) {
      draw_brush(bench, bench.settings.paint_brush, at, ink::white, decor);
    } else {
      const sim::Terrain& terrain = bench.terrain();
      draw_brush(bench, {terrain.cell_size / 2, {}, {100}, project::BrushShape::square},
                 terrain.centre_of(terrain.cell_at(at)), ink::white, decor);
    }
  }

  [[nodiscard]] std::string hint() const override {
    switch (bench.settings.paint) {
      case PaintMode::brush: return "Drag to paint  ·  Ctrl-click picks a surface  ·  [ ] size";
      case PaintMode::rectangle: return "Drag a rectangle to paint it";
      case PaintMode::fill: return "Click to fill one patch of a surface";
      case PaintMode::replace: return "Click a surface to replace it over the whole map";
      case PaintMode::pick: break;
    }
    return "Click the ground to pick its surface";
  }

 private:
  void pick(sim::Point at) {
    const sim::SurfaceIndex slot = bench.terrain().surface(bench.terrain().cell_at(at));
    for (const auto* surface : bench.session.content().all<formats::Surface>()) {
      if (surface->slot == slot) bench.settings.surface = surface->id;
    }
    if (bench.settings.paint == PaintMode::pick) bench.settings.paint = PaintMode::brush;
    bench.changed();
  }

  void flood(PaintMode mode, sim::Point at) {
    sim::Terrain& terrain = bench.terrain();
    paint_.filter.only_on = terrain.surface(terrain.cell_at(at));
    bench.diorama.touch(mode == PaintMode::fill
                            ? project::paint_fill(terrain, at, paint_, bench.symmetry())
                            : project::paint_rect(terrain, terrain.cells(), paint_, {}));
    bench.diorama.commit_terrain(label_);
  }

  project::Paint paint_;
  std::string label_;
  std::optional<sim::Point> corner_;
};

class RoadTool final : public LineTool {
 public:
  using LineTool::LineTool;

  void decorate(const std::optional<Pointer>& pointer, Decor& decor) const override {
    draw_points(decor);
    if (!pointer) return;
    draw_brush(bench, {course({}).width / 2, {}, {100}}, pointer->at, ink::white, decor);
  }

  [[nodiscard]] std::string hint() const override {
    if (!unfinished())
      return is_road() ? "Click where the road starts" : "Click where the river starts";
    return "Click each bend  ·  Double-click or Enter ends it  ·  Backspace steps back";
  }

 private:
  [[nodiscard]] bool is_road() const { return bench.settings.road == RoadMode::road; }

  [[nodiscard]] project::Course course(std::vector<sim::Point> points) const {
    const ToolSettings& settings = bench.settings;
    if (is_road()) {
      return {.points = std::move(points),
              .width = settings.road_width,
              .verge = settings.road_width * 3 / 2,
              .surface = slot_of(bench, settings.road_surface)};
    }
    return {project::CourseKind::river,
            std::move(points),
            settings.river_width,
            settings.river_width + settings.river_depth * 3,
            settings.river_depth,
            slot_of(bench, settings.river_surface),
            slot_of(bench, settings.bank_surface)};
  }

  void preview(const std::vector<sim::Point>& points) override {
    show_course(bench, course(points));
  }

  void commit(const std::vector<sim::Point>& points) override {
    preview(points);
    bench.diorama.commit_terrain(is_road() ? "Lay a road" : "Carve a river");
  }
};

}  // namespace

std::unique_ptr<Tool> make_sculpt_tool(const Bench& bench) {
  return std::make_unique<SculptTool>(bench);
}
std::unique_ptr<Tool> make_paint_tool(const Bench& bench) {
  return std::make_unique<PaintTool>(bench);
}
std::unique_ptr<Tool> make_road_tool(const Bench& bench) {
  return std::make_unique<RoadTool>(bench);
}

}  // namespace sandtable::studio

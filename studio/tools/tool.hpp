#pragma once

#include "studio/tools/diorama.hpp"
#include "studio/tools/settings.hpp"
#include "studio/tools/worker.hpp"

namespace sandtable::studio {

// What a tool works with. While it is given input, a map is open.
struct Bench {
  Session& session;
  runtime::View& view;
  Diorama& diorama;
  ToolSettings& settings;
  Worker& worker;
  Task changed;  // call it after changing the settings, or the decor outside an event

  [[nodiscard]] sim::Terrain& terrain() const { return *diorama.terrain(); }
  [[nodiscard]] formats::Symmetry symmetry() const { return session.map()->symmetry; }
  [[nodiscard]] project::Images images() const { return {symmetry(), terrain()}; }
  [[nodiscard]] bool on_map(sim::Point at) const { return terrain().clamped(at) == at; }
  // The length on the ground at `at` of this many pixels.
  [[nodiscard]] sim::Length reach(sim::Point at, float pixels) const;
};

struct Pointer {
  sim::Point at;  // it may be off the map
  runtime::Pixel pixel;
  runtime::Modifiers modifiers;
  bool double_click = false;
};

// Whether the pointer has moved further than a hand shakes during a click.
[[nodiscard]] bool dragged(const Pointer& from, const Pointer& to);

// One way of using the left button. A gesture shows itself through the diorama and makes one edit
// when it ends. To cancel one, the workbench reverts the diorama and makes a new tool.
class Tool {
 public:
  explicit Tool(Bench given) : bench(std::move(given)) {}
  virtual ~Tool() = default;

  virtual void press(const Pointer& pointer) = 0;
  virtual void drag(const Pointer& /*pointer*/) {}
  virtual void release(const Pointer& /*pointer*/) {}
  virtual void hover(const Pointer& /*pointer*/) {}
  // Called at a steady rate while the button is down and the pointer is still.
  virtual void hold() {}
  // Whether the drag must follow every move of the mouse, rather than its latest place.
  [[nodiscard]] virtual bool tracing() const { return false; }
  virtual void settings_changed() {}
  // Enter: ends a gesture of several clicks.
  virtual void finish() {}
  // Backspace: takes back the last of those clicks.
  virtual void step_back() {}
  // Whether such a gesture is under way.
  [[nodiscard]] virtual bool unfinished() const { return false; }

  virtual void decorate(const std::optional<Pointer>& pointer, Decor& decor) const = 0;
  // What the mouse and keys do now, for the status bar.
  [[nodiscard]] virtual std::string hint() const = 0;

 protected:
  Bench bench;
};

[[nodiscard]] std::unique_ptr<Tool> make_select_tool(const Bench& bench);
[[nodiscard]] std::unique_ptr<Tool> make_sculpt_tool(const Bench& bench);
[[nodiscard]] std::unique_ptr<Tool> make_paint_tool(const Bench& bench);
[[nodiscard]] std::unique_ptr<Tool> make_road_tool(const Bench& bench);
[[nodiscard]] std::unique_ptr<Tool> make_scatter_tool(const Bench& bench);
[[nodiscard]] std::unique_ptr<Tool> make_place_tool(const Bench& bench);
[[nodiscard]] std::unique_ptr<Tool> make_mark_tool(const Bench& bench);
[[nodiscard]] std::unique_ptr<Tool> make_ruler_tool(const Bench& bench);
// For `settings.picking`, which it resets when it is done.
[[nodiscard]] std::unique_ptr<Tool> make_pick_tool(const Bench& bench);

[[nodiscard]] bool placing_bridge(const Diorama& diorama, const ToolSettings& settings);

// A tool that collects a line of points, a click for each, until a double click or Enter.
class LineTool : public Tool {
 public:
  using Tool::Tool;

  void press(const Pointer& pointer) override;
  void hover(const Pointer& pointer) override;
  void finish() override;
  void step_back() override;
  [[nodiscard]] bool unfinished() const override { return !points_.empty(); }

 protected:
  // Each is given at least two points.
  virtual void preview(const std::vector<sim::Point>& points) = 0;
  virtual void commit(const std::vector<sim::Point>& points) = 0;
  void draw_points(Decor& decor) const;

 private:
  std::vector<sim::Point> points_;
};

// The brush's outline and the edge of its full effect, at each image of `at`.
void draw_brush(const Bench& bench, const project::Brush& brush, sim::Point at,
                runtime::Rgba colour, Decor& decor);

}  // namespace sandtable::studio

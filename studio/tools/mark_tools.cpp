#include <algorithm>
#include <utility>

#include "project/edits/graph.hpp"
#include "studio/tools/new_maps.hpp"
#include "studio/tools/placing.hpp"

namespace sandtable::studio {
namespace {

// Objectives, regions and start positions.
class MarkTool final : public Tool {
 public:
  using Tool::Tool;

  void press(const Pointer& pointer) override { aim_ = {pointer}; }
  void drag(const Pointer& pointer) override { aim_->drag(pointer); }

  void release(const Pointer& /*pointer*/) override {
    const Aim aim = *std::exchange(aim_, std::nullopt);
    if (!bench.on_map(aim.from.at) || lacks_mission()) return;
    switch (bench.settings.mark) {
      case MarkMode::start: return add_start(aim);
      case MarkMode::objective: return add_objective(aim);
      default: return add_region(aim);
    }
  }

  void decorate(const std::optional<Pointer>& pointer, Decor& decor) const override {
    if (!pointer) return;
    const Aim aim = aim_.value_or(Aim{*pointer});
    const bool start = bench.settings.mark == MarkMode::start;
    if (lacks_mission()) {
      return decor.marks.labels.push_back({pointer->at, std::string(needs_mission), ink::refused});
    }
    draw_brush(bench, {start ? start_radius(bench.terrain()) : radius(aim), {}, {100}}, aim.from.at,
               start ? rgba(bench.diorama.team_colour(bench.settings.team)) : ink::region, decor);
    if (start && aim.to) draw_arrow(decor.marks, aim.from.at, *aim.to, {ink::white});
  }

  [[nodiscard]] std::string hint() const override {
    if (bench.settings.mark == MarkMode::start)
      return "Click where the team starts  ·  Drag to set its facing";
    if (bench.settings.mark == MarkMode::region) return "Drag from the region's centre to its edge";
    return "Drag out the area that the team must reach";
  }

 private:
  [[nodiscard]] bool lacks_mission() const {
    return bench.settings.mark != MarkMode::start && !bench.session.mission();
  }

  [[nodiscard]] sim::Length radius(const Aim& aim) const {
    return aim.radius(bench.terrain().cell_size);
  }

  // A team has one start, so giving it another moves that one.
  void add_start(const Aim& aim) {
    formats::Start start;
    start.owner = bench.session.map()->id;
    start.team = bench.settings.team;
    for (const auto* known : bench.session.content().all<formats::Start>(start.owner)) {
      if (known->team == start.team) start = *known;
    }
    start.at = aim.from.at;
    start.facing = aim.facing(sim::bearing(sim::scaled(bench.terrain().extent(), 1, 2) - start.at));
    bench.session.apply(
        {"Set a start position", [start, clear = bench.settings.clear_starts,
                                  mission = bench.session.opened()](Content& content) {
           Result<> made = start.id == RecordId::none
                               ? project::done(project::add_record(content, start))
                               : project::update_record(content, start);
           if (made && clear) made = make_clearing(content, start.owner, start.at);
           return made ? man_the_starts(content, mission) : made;
         }});
  }

  void add_objective(const Aim& aim) {
    formats::GraphNode node;
    node.owner = bench.session.opened();
    node.team = bench.settings.team;
    const Content& now = bench.session.content();
    // Its region takes the same name, so the name must be free for both.
    for (int number = 1; node.name.empty() || now.named(Kind::node, node.name, node.owner) ||
                         now.named(Kind::region, node.name, node.owner);
         ++number) {
      node.name = fmt::format("goal_{}", number);
    }
    const sim::Circle area{aim.from.at, radius(aim)};
    bench.session.add_one("Add an objective", [node, area](Content& content) {
      return project::add_region(content, node.owner, node.name, area)
          .and_then([&](RecordId region) {
            formats::GraphNode marked = node;
            marked.region = region;
            return project::add_node(content, marked);
          });
    });
  }

  void add_region(const Aim& aim) {
    formats::Region region;
    region.owner = bench.session.opened();
    region.name = project::free_name(bench.session.content(), Kind::region, "region", region.owner);
    region.at = aim.from.at;
    region.radius = radius(aim);
    bench.session.add_one("Add a region", [region](Content& content) {
      return project::add_record(content, region);
    });
  }

  std::optional<Aim> aim_;
};

class RouteTool final : public LineTool {
 public:
  using LineTool::LineTool;

  void press(const Pointer& pointer) override {
    if (bench.session.mission()) LineTool::press(pointer);
  }

  void decorate(const std::optional<Pointer>& pointer, Decor& decor) const override {
    draw_points(decor);
    if (pointer && !bench.session.mission()) {
      decor.marks.labels.push_back({pointer->at, std::string(needs_mission), ink::refused});
    }
  }

  [[nodiscard]] std::string hint() const override {
    return "Click each waypoint  ·  Double-click or Enter ends the route";
  }

 private:
  [[nodiscard]] formats::Route route(const std::vector<sim::Point>& points) const {
    formats::Route route;
    route.owner = bench.session.opened();
    route.name = project::free_name(bench.session.content(), Kind::route, "route", route.owner);
    for (const sim::Point at : points) route.points.push_back({at});
    return route;
  }

  void preview(const std::vector<sim::Point>& points) override {
    bench.diorama.preview(adding({}, route(points)));
  }

  void commit(const std::vector<sim::Point>& points) override {
    bench.session.add_one("Add a route", [added = route(points)](Content& content) {
      return project::add_record(content, added);
    });
  }
};

}  // namespace

std::unique_ptr<Tool> make_mark_tool(const Bench& bench) {
  if (bench.settings.mark == MarkMode::route) return std::make_unique<RouteTool>(bench);
  return std::make_unique<MarkTool>(bench);
}

}  // namespace sandtable::studio

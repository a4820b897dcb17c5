#include <algorithm>
#include <utility>

#include "project/edits/maps.hpp"
#include "project/edits/objects.hpp"
#include "project/terrain/field.hpp"
#include "sim/math/geometry.hpp"
#include "sim/scenario/ground_rules.hpp"
#include "studio/tools/fixtures.hpp"
#include "studio/tools/new_maps.hpp"
#include "studio/tools/tool.hpp"

// The tools that add things to a map: units, scenery and the mission's marks.
namespace sandtable::studio {
namespace {

constexpr std::string_view needs_mission = "This belongs to a mission: open one, or make a new one";

// A click sets a place, and a drag from it a direction or a size.
struct Aim {
  Pointer from;
  std::optional<sim::Point> to;

  void drag(const Pointer& pointer) {
    if (to || dragged(from, pointer)) to = pointer.at;
  }
  [[nodiscard]] sim::Angle facing(sim::Angle otherwise) const {
    return to ? sim::bearing(*to - from.at) : otherwise;
  }
};

template <class T>
Edit adding(std::string label, T record) {
  return {std::move(label), [record = std::move(record)](Content& content) {
            return project::done(project::add_record(content, record));
          }};
}

class PlaceTool final : public Tool {
 public:
  using Tool::Tool;

  void press(const Pointer& pointer) override { aim_ = {pointer}; }
  void drag(const Pointer& pointer) override { aim_->drag(pointer); }

  void release(const Pointer& /*pointer*/) override {
    const Aim aim = *std::exchange(aim_, std::nullopt);
    bench.settings.facing = aim.facing(bench.settings.facing);
    const Content& content = bench.session.content();
    if (const auto* type = content.find<formats::UnitType>(bench.settings.placing)) {
      place_units(*type, aim);
    } else if (const auto* model = content.find<formats::StoredModel>(bench.settings.placing);
               model && bench.on_map(aim.from.at)) {
      bench.session.apply(adding("Place " + model->name, scenery(aim)));
    }
    bench.changed();
  }

  void decorate(const std::optional<Pointer>& pointer, Decor& decor) const override {
    if (!pointer) return;
    const Aim aim = aim_.value_or(Aim{*pointer});
    if (aim.to) draw_arrow(decor.marks, aim.from.at, *aim.to, {ink::white});
    if (const auto type = bench.diorama.rules().type_index(bench.settings.placing)) {
      return draw_ghosts(*type, aim, decor);
    }
    const auto prop = formats::link_prop(bench.diorama.rules(), scenery(aim));
    if (!prop || !bench.on_map(prop->at)) return;
    const project::Images images = bench.images();
    for (int image = 0; image < images.count(); ++image) {
      decor.props.push_back({{.model = prop->model,
                              .at = images.point(prop->at, image),
                              .facing = images.angle(prop->facing, image)}});
    }
  }

  [[nodiscard]] std::string hint() const override {
    if (bench.settings.placing == RecordId::none) return "Add a unit type or import a model first";
    return "Click to place  ·  Drag to set the facing  ·  [ ] changes how many";
  }

 private:
  [[nodiscard]] sim::Point spot(const Aim& aim) const {
    const sim::Terrain& terrain = bench.terrain();
    const bool snap = bench.settings.snap && bench.on_map(aim.from.at);
    return snap ? terrain.centre_of(terrain.cell_at(aim.from.at)) : aim.from.at;
  }

  [[nodiscard]] formats::Scenery scenery(const Aim& aim) const {
    formats::Scenery scenery;
    scenery.owner = bench.session.map()->id;
    scenery.model = bench.settings.placing;
    scenery.at = spot(aim);
    scenery.facing = aim.facing(bench.settings.facing);
    return scenery;
  }

  [[nodiscard]] std::vector<formats::Placement> formation(const Aim& aim) const {
    formats::Placement unit;
    unit.owner = bench.session.opened();
    unit.type = bench.settings.placing;
    unit.team = bench.settings.team;
    unit.at = spot(aim);
    unit.facing = aim.facing(bench.settings.facing);
    std::vector<formats::Placement> units;
    for (const sim::Point at : project::formation_places(
             bench.session.content(), unit, bench.settings.formation, bench.settings.count)) {
      units.emplace_back(unit).at = at;
    }
    return units;
  }

  // Why the game would not let a unit stand here; empty if it would.
  [[nodiscard]] std::string objection(sim::TypeIndex type, sim::Point at) const {
    if (!bench.session.mission()) return std::string(needs_mission);
    const formats::LinkedRules& linked = bench.diorama.rules();
    const sim::UnitRules& rules = linked.rules.types[type];
    const sim::MovementRules& movement = linked.rules.movements[rules.movement];
    const sim::Terrain& terrain = bench.diorama.played_terrain();
    if (const auto fault = sim::site_fault(linked.rules, terrain, terrain.surfaces, rules, at)) {
      if (fault == sim::Refusal::off_map) return "Off the map";
      const std::string& mover = linked.looks.movement_names[rules.movement];
      if (fault == sim::Refusal::too_steep) return fmt::format("Too steep for {}", mover);
      const sim::SurfaceIndex surface = terrain.surface(terrain.cell_at(at));
      if (movement.surface_costs[surface] != sim::impassable) return "Too near impassable ground";
      return fmt::format("{} is impassable to {}", linked.looks.surfaces[surface].name, mover);
    }
    if (movement.flies) return {};
    const sim::Cell cell = terrain.cell_at(at);
    const sim::CellRect own = rules.structure
                                  ? sim::footprint(terrain, rules, at)
                                  : sim::CellRect{cell.x, cell.z, cell.x + 1, cell.z + 1};
    for (const runtime::Figure& other : structures()) {
      if (!own.clipped(sim::footprint(terrain, linked.rules.types[other.type], other.at)).empty()) {
        return fmt::format("Blocked by {}", linked.looks.types[other.type].name);
      }
    }
    return {};
  }

  // Gathered once for each state of the content, since a formation asks about many places.
  [[nodiscard]] const std::vector<runtime::Figure>& structures() const {
    const std::uint64_t revision = bench.diorama.revision();
    if (std::exchange(structures_revision_, revision) == revision) return structures_;
    structures_.clear();
    for (const runtime::Figure& unit : bench.diorama.units()) {
      if (bench.diorama.rules().rules.types[unit.type].structure) structures_.push_back(unit);
    }
    return structures_;
  }

  void draw_ghosts(sim::TypeIndex type, const Aim& aim, Decor& decor) const {
    const project::Images images = bench.images();
    std::string reason;
    for (const formats::Placement& unit : formation(aim)) {
      const std::string own = objection(type, unit.at);
      if (reason.empty()) reason = own;
      decor.figures.push_back(
          {.type = type,
           .team = unit.team,
           .at = unit.at,
           .heading = unit.facing,
           .presence = own.empty() ? runtime::Presence::ghost : runtime::Presence::refused});
      for (int image = 1; own.empty() && image < images.count(); ++image) {
        const sim::Length radius = bench.diorama.rules().rules.types[type].radius;
        decor.marks.circles.push_back({images.point(unit.at, image), radius, {ink::faint}});
      }
    }
    if (!reason.empty()) decor.marks.labels.push_back({aim.from.at, reason, ink::refused});
  }

  void place_units(const formats::UnitType& type, const Aim& aim) {
    const sim::TypeIndex index = *bench.diorama.rules().type_index(type.id);
    std::vector<formats::Placement> units = formation(aim);
    std::erase_if(units, [&](const auto& unit) { return !objection(index, unit.at).empty(); });
    if (units.empty()) return;
    const std::string label = units.size() == 1
                                  ? "Place " + type.name
                                  : fmt::format("Place {} × {}", units.size(), type.name);
    bench.session.apply({label, [units](Content& content) -> Result<> {
                           for (const formats::Placement& unit : units) {
                             const auto added = project::add_record(content, unit);
                             if (!added) return failure(added);
                           }
                           return {};
                         }});
  }

  std::optional<Aim> aim_;
  mutable std::vector<runtime::Figure> structures_;
  mutable std::uint64_t structures_revision_ = 0;
};

// The stroke's work gathers in a draft of the content, so each move costs only its own dabs.
class ScatterTool final : public Tool {
 public:
  using Tool::Tool;

  void press(const Pointer& pointer) override {
    erasing_ = pointer.modifiers.control;
    draft_ = bench.session.content();
    last_ = pointer.at;
    drag(pointer);
  }

  void drag(const Pointer& pointer) override {
    const sim::Point from = std::exchange(last_, pointer.at);
    bench.session.check(erasing_ ? erase() : sow(from));
    bench.diorama.preview(draft_);
  }

  void release(const Pointer& /*pointer*/) override {
    bench.session.apply(project::prepared_edit(erasing_ ? "Clear scenery" : "Scatter scenery",
                                               bench.session.content(), draft_));
    bench.diorama.revert();
  }

  void decorate(const std::optional<Pointer>& pointer, Decor& decor) const override {
    if (!pointer) return;
    draw_brush(bench, bench.settings.scatter_brush, pointer->at,
               pointer->modifiers.control ? ink::refused : ink::white, decor);
  }

  [[nodiscard]] std::string hint() const override {
    if (bench.settings.scatter_models.empty()) return "Choose the models to scatter";
    return "Drag to scatter  ·  Ctrl clears  ·  [ ] size";
  }

 private:
  Result<> sow(sim::Point from) {
    const ToolSettings& settings = bench.settings;
    if (settings.scatter_models.empty()) return {};
    auto spots = project::scatter_spots(bench.terrain(), {.brush = settings.scatter_brush,
                                                          .spacing = settings.spacing,
                                                          .filter = settings.limits.filter(),
                                                          .path = {from, last_}});
    const sim::Terrain& played = bench.diorama.played_terrain();
    std::erase_if(spots, [&](const project::ScatterSpot& spot) {
      const auto& look =
          bench.diorama.rules().looks.surfaces[played.surface(played.cell_at(spot.at))];
      return look.texture == formats::Texture::water || look.texture == formats::Texture::paving ||
             look.texture == formats::Texture::lava;
    });
    const RecordIds models(settings.scatter_models.begin(), settings.scatter_models.end());
    return project::scatter_scenery(draft_, bench.session.map()->id, models, spots);
  }

  Result<> erase() {
    RecordIds under;
    for (const auto* scenery : draft_.all<formats::Scenery>(bench.session.map()->id)) {
      if (project::field::brush_share(bench.settings.scatter_brush, scenery->at - last_) > 0 &&
          bench.session.within_reach(*scenery)) {
        under.push_back(scenery->id);
      }
    }
    return project::remove_records(draft_, under);
  }

  Content draft_;
  sim::Point last_;
  bool erasing_ = false;
};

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
    if (!aim.to) return bench.terrain().cell_size * 8;
    return std::max(sim::length(*aim.to - aim.from.at), bench.terrain().cell_size);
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
    bench.session.apply({"Set a start position", [start, clear = bench.settings.clear_starts, mission = bench.session.opened()](Content& content) {
      Result<> made = start.id == RecordId::none ? project::done(project::add_record(content, start)) : project::update_record(content, start);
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
    const project::Circle area{aim.from.at, radius(aim)};
    bench.session.add_one("Add an objective", [node, area](Content& content) {
      return project::add_objective(content, node, area);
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

std::unique_ptr<Tool> make_place_tool(const Bench& bench) {
  return std::make_unique<PlaceTool>(bench);
}
std::unique_ptr<Tool> make_scatter_tool(const Bench& bench) {
  return std::make_unique<ScatterTool>(bench);
}
std::unique_ptr<Tool> make_mark_tool(const Bench& bench) {
  if (bench.settings.mark == MarkMode::route) return std::make_unique<RouteTool>(bench);
  return std::make_unique<MarkTool>(bench);
}

}  // namespace sandtable::studio

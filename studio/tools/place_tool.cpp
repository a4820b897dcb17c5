#include <algorithm>
#include <utility>

#include "sim/scenario/ground_rules.hpp"
#include "studio/tools/placing.hpp"

namespace sandtable::studio {
namespace {

class PlaceTool final : public Tool {
 public:
  using Tool::Tool;

  void press(const Pointer& pointer) override { aim_ = {pointer}; }
  void drag(const Pointer& pointer) override { aim_->drag(pointer); }
  void settings_changed() override {
    if (!bridging()) bank_.reset();
  }
  void step_back() override { bank_.reset(); }
  [[nodiscard]] bool unfinished() const override { return bank_.has_value(); }

  void release(const Pointer& /*pointer*/) override {
    const Aim aim = *std::exchange(aim_, std::nullopt);
    if (bridging() && !bank_ && !aim.to) {
      bank_ = aim.from.at;
      return bench.changed();
    }
    bench.settings.facing = aim.facing(bench.settings.facing);
    const Content& content = bench.session.content();
    if (const auto* type = content.find<formats::UnitType>(bench.settings.placing)) {
      place_units(*type, aim);
      bank_.reset();
    } else if (const auto* model = content.find<formats::StoredModel>(bench.settings.placing);
               model && bench.on_map(aim.from.at)) {
      bench.session.apply(adding("Place " + model->name, scenery(aim)));
    }
    bench.changed();
  }

  void decorate(const std::optional<Pointer>& pointer, Decor& decor) const override {
    if (!pointer) return;
    const Aim aim = aim_.value_or(Aim{*pointer});
    if (aim.to || bank_)
      draw_arrow(decor.marks, bank_.value_or(aim.from.at), aim.to.value_or(aim.from.at),
                 {ink::white});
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
    if (bridging()) return bank_ ? "Click the far bank" : "Click one bank, then the other";
    return "Click to place  ·  Drag to set the facing  ·  [ ] changes how many";
  }

 private:
  [[nodiscard]] bool bridging() const { return placing_bridge(bench.diorama, bench.settings); }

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
    std::vector<sim::Point> places{unit.at};
    if (!bridging()) {
      places = project::formation_places(bench.session.content(), unit, bench.settings.formation,
                                         bench.settings.count);
    } else {
      const formats::LinkedRules& linked = bench.diorama.rules();
      const sim::Terrain& terrain = bench.diorama.played_terrain();
      const sim::Point from = bank_.value_or(aim.from.at), to = aim.to.value_or(aim.from.at);
      unit.facing = sim::bearing(to - from);
      const auto blocks =
          sim::bridge_blocks(linked.rules, terrain, terrain.surfaces,
                             linked.rules.types[*linked.type_index(unit.type)], from, to);
      // With no water on the way, one refused block says so. The first click is on land, though.
      if (!blocks.empty() || from == to) places = blocks;
    }
    std::vector<formats::Placement> units(places.size(), unit);
    for (std::size_t index = 0; index < places.size(); ++index) units[index].at = places[index];
    return units;
  }

  // Why the game would not let a unit stand here; empty if it would.
  [[nodiscard]] std::string objection(sim::TypeIndex type, sim::Point at) const {
    if (!bench.session.mission()) return std::string(needs_mission);
    const formats::LinkedRules& linked = bench.diorama.rules();
    const sim::UnitRules& rules = linked.rules.types[type];
    const sim::MovementRules& movement = linked.rules.movements[rules.movement];
    const sim::Terrain& terrain = bench.diorama.played_terrain();
    const sim::Cell cell = terrain.cell_at(at);
    const sim::CellRect own =
        rules.structure ? sim::footprint(terrain, rules, at) : sim::only(cell);
    for (const runtime::Figure& other : structures()) {
      const sim::UnitRules& standing = linked.rules.types[other.type];
      if (own.clipped(sim::footprint(terrain, standing, other.at)).empty()) continue;
      if (!rules.structure && (movement.flies || sim::is_bridge(standing))) return {};
      return fmt::format("Blocked by {}", linked.looks.types[other.type].name);
    }
    const auto fault = sim::site_fault(linked.rules, terrain, terrain.surfaces, rules, at);
    if (!fault) return {};
    const std::string& mover = linked.looks.movement_names[rules.movement];
    const sim::SurfaceIndex surface = terrain.surface(cell);
    if (fault == sim::Refusal::too_steep) return fmt::format("Too steep for {}", mover);
    if (fault == sim::Refusal::impassable_surface &&
        movement.surface_costs[surface] == sim::impassable) {
      return fmt::format("{} is impassable to {}", linked.looks.surfaces[surface].name, mover);
    }
    return std::string(sim::reason(*fault));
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
  std::optional<sim::Point> bank_;  // where a bridge starts
  mutable std::vector<runtime::Figure> structures_;
  mutable std::uint64_t structures_revision_ = 0;
};

}  // namespace

bool placing_bridge(const Diorama& diorama, const ToolSettings& settings) {
  const auto type = diorama.rules().type_index(settings.placing);
  return type && sim::is_bridge(diorama.rules().rules.types[*type]);
}

std::unique_ptr<Tool> make_place_tool(const Bench& bench) {
  return std::make_unique<PlaceTool>(bench);
}

}  // namespace sandtable::studio

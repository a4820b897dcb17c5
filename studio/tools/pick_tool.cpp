#include <algorithm>
#include <utility>

#include "project/edits/graph.hpp"
#include "studio/tools/actions.hpp"
#include "studio/tools/placing.hpp"

namespace sandtable::studio {
namespace {

using formats::Placement;

// Fills one field of a record from the map.
class PickTool final : public Tool {
 public:
  explicit PickTool(const Bench& given)
      : Tool(given),
        wanted_(*given.settings.picking),
        field_(*formats::describe(given.session.content().find(wanted_.record)->kind)
                    .field(wanted_.field)) {}

  void press(const Pointer& pointer) override { aim_ = {pointer}; }
  void drag(const Pointer& pointer) override { aim_->drag(pointer); }

  void release(const Pointer& pointer) override {
    const Aim aim = *std::exchange(aim_, std::nullopt);
    const sim::Point at = bench.terrain().clamped(aim.from.at);
    if (field_.type == formats::FieldType::pair) return give(formats::Pair{at.x.raw, at.z.raw});
    const Record* known = aim.to ? nullptr : under(pointer);
    const auto* unit = formats::as<Placement>(known);
    if (field_.refers_to == Kind::group && (!unit || unit->group == RecordId::none)) {
      return give_group(unit ? RecordIds{unit->id} : boxed(aim.from, pointer));
    }
    if (known)
      return give(formats::to_value(field_.refers_to == Kind::group ? unit->group : known->id));
    if (field_.refers_to != Kind::region) return;
    give_new(
        [area = sim::Circle{at, radius(aim)}, mission = bench.session.opened()](Content& content) {
          return project::add_region(content, mission, "region", area);
        });
  }

  void decorate(const std::optional<Pointer>& pointer, Decor& decor) const override {
    if (!pointer) return;
    const Aim aim = aim_.value_or(Aim{*pointer});
    const Record* known = aim.to ? nullptr : under(*pointer);
    const runtime::Pen pen{ink::selected, 3};
    if (const auto* region = formats::as<formats::Region>(known)) {
      decor.marks.circles.push_back({region->at, region->radius, pen});
    } else if (known) {
      const sim::Point at = *project::place_of(*known);
      decor.marks.circles.push_back({at, bench.reach(at, 16), pen});
    } else if (wants(Kind::region)) {
      decor.marks.circles.push_back({aim.from.at, radius(aim), {ink::region, 2, true}});
    } else if (wants(Kind::group) && aim.to) {
      decor.marks.box = {aim.from.pixel, pointer->pixel};
    }
  }

  [[nodiscard]] std::string hint() const override {
    const char* how = wants(Kind::region) ? "Click a region, or drag out a new one"
                      : wants(Kind::group)
                          ? "Click a unit of a group, or drag a box round units to group them"
                      : wants(Kind::route)     ? "Click a waypoint of a route"
                      : wants(Kind::placement) ? "Click a unit"
                                               : "Click the place";
    return fmt::format("{}  ·  Escape cancels", how);
  }

 private:
  [[nodiscard]] bool wants(Kind kind) const {
    return field_.type == formats::FieldType::reference && field_.refers_to == kind;
  }

  [[nodiscard]] sim::Length radius(const Aim& aim) const {
    return aim.radius(bench.terrain().cell_size);
  }

  [[nodiscard]] const Record* unit_of(std::size_t figure) const {
    return bench.session.content().find(
        static_cast<RecordId>(bench.view.scene().figures[figure].id));
  }

  [[nodiscard]] const Record* under(const Pointer& pointer) const {
    const Content& content = bench.session.content();
    if (wants(Kind::placement) || wants(Kind::group)) {
      const auto figure =
          runtime::pick_figure(bench.view.scene(), bench.view.viewpoint(), pointer.pixel);
      return figure ? unit_of(*figure) : nullptr;
    }
    const formats::Region* smallest = nullptr;
    for (const auto* region : content.all<formats::Region>(bench.session.opened())) {
      const bool inside =
          wants(Kind::region) && sim::within(region->at, pointer.at, region->radius);
      if (inside && (!smallest || region->radius < smallest->radius)) smallest = region;
    }
    if (!wants(Kind::route)) return smallest;
    for (const auto* route : content.all<formats::Route>(bench.session.opened())) {
      for (const formats::Waypoint& waypoint : route->points) {
        if (sim::within(waypoint.at, pointer.at, bench.reach(pointer.at, 16))) return route;
      }
    }
    return nullptr;
  }

  [[nodiscard]] RecordIds boxed(const Pointer& from, const Pointer& to) const {
    RecordIds units;
    for (const std::size_t figure : runtime::figures_in_box(
             bench.view.scene(), bench.view.viewpoint(), from.pixel, to.pixel)) {
      if (const Record* unit = unit_of(figure)) units.push_back(unit->id);
    }
    return units;
  }

  void give_group(const RecordIds& units) {
    if (units.empty()) return;
    const auto name =
        project::free_name(bench.session.content(), Kind::group, "group", bench.session.opened());
    give_new([=](Content& content) { return project::group_units(content, units, name); });
  }

  void give(const formats::Value& value) {
    bench.settings.picking.reset();
    bench.session.apply(setting(bench.session.content(), {wanted_.record}, wanted_.field, value));
  }

  void give_new(const std::function<Result<RecordId>(Content&)>& make) {
    bench.settings.picking.reset();
    bench.session.apply(
        {setting(bench.session.content(), {wanted_.record}, wanted_.field, {}).label,
         [make, wanted = wanted_](Content& content) {
           return make(content).and_then([&](RecordId id) {
             return project::set_field(content, {&wanted.record, 1}, wanted.field,
                                       formats::to_value(id));
           });
         }});
  }

  Picking wanted_;
  const formats::Field& field_;
  std::optional<Aim> aim_;
};

}  // namespace

std::unique_ptr<Tool> make_pick_tool(const Bench& bench) {
  return std::make_unique<PickTool>(bench);
}

}  // namespace sandtable::studio

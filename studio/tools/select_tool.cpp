#include <algorithm>
#include <utility>

#include "project/edits/objects.hpp"
#include "sim/math/geometry.hpp"
#include "studio/tools/actions.hpp"
#include "studio/tools/fixtures.hpp"
#include "studio/tools/tool.hpp"

namespace sandtable::studio {
namespace {

constexpr float grip_pixels = 8;

bool near_segment(sim::Point from, sim::Point to, sim::Point at, sim::Length reach) {
  const sim::Direction direction = sim::direction_of(sim::bearing(to - from));
  const sim::Length along =
      std::clamp(sim::projected(at - from, direction), sim::Length{}, sim::length(to - from));
  return sim::within(from + sim::along(direction, along), at, reach);
}

// The ring round the selection, whose knob turns it.
struct Dial {
  sim::Point centre;
  sim::Length radius;
  sim::Angle facing;
  [[nodiscard]] sim::Point knob() const {
    return centre + sim::along(sim::direction_of(facing), radius);
  }
};

class SelectTool final : public Tool {
 public:
  using Tool::Tool;

  void press(const Pointer& pointer) override {
    start_ = pointer;
    moved_ = false;
    edit_.reset();
    gesture_ = grip_under(pointer.at);
    if (gesture_) return;
    const Record* hit = object_under(pointer);
    if (!hit) return;
    Session& session = bench.session;
    if (pointer.double_click) {
      session.select(alike(session, {hit->id}));
    } else if (extends(pointer)) {
      RecordIds ids = session.selection();
      if (std::erase(ids, hit->id) == 0) ids.push_back(hit->id);
      session.select(objects_among(session, ids));
    } else if (!session.in_selection(*hit)) {
      session.select({hit->id});
    }
    clicked_ = pointer.double_click || extends(pointer) ? RecordId::none : hit->id;
    gesture_ = moving(*project::place_of(*hit), pointer.at);
  }

  void drag(const Pointer& pointer) override {
    moved_ = moved_ || dragged(*start_, pointer);
    if (!moved_ || !gesture_) return;
    edit_ = gesture_(pointer);
    bench.diorama.preview(*edit_);
  }

  void release(const Pointer& pointer) override {
    const Pointer start = *std::exchange(start_, std::nullopt);
    const RecordId clicked = std::exchange(clicked_, RecordId::none);
    turned_dial_.reset();
    if (edit_) {
      bench.session.apply(*edit_);
      bench.diorama.revert();
    } else if (!gesture_) {
      RecordIds ids =
          extends(pointer) ? objects_among(bench.session, bench.session.selection()) : RecordIds{};
      if (moved_) gather_box(start.pixel, pointer.pixel, ids);
      bench.session.select(ids);
    } else if (clicked != RecordId::none) {
      bench.session.select({clicked});
    }
  }

  void decorate(const std::optional<Pointer>& pointer, Decor& decor) const override {
    if (start_ && moved_ && !gesture_ && pointer) decor.marks.box = {start_->pixel, pointer->pixel};
    const auto ring = turned_dial_ ? turned_dial_ : dial();
    if (!ring) return;
    decor.marks.circles.push_back({ring->centre, ring->radius, {ink::faint, 1.5F, true}});
    decor.marks.circles.push_back(
        {ring->knob(), bench.reach(ring->knob(), grip_pixels - 2), {ink::white}, ink::selected});
  }

  [[nodiscard]] std::string hint() const override {
    if (!dial())
      return "Click or drag a box to select  ·  Wheel zooms  ·  Middle drag pans  ·  Right drag "
             "turns";
    return "Drag to move  ·  Drag the knob to turn  ·  Shift adds  ·  Double-click selects all of "
           "a type";
  }

 private:
  // Gives the edit that the drag would make if it ended at the pointer.
  using Gesture = std::function<Edit(const Pointer&)>;

  static bool extends(const Pointer& pointer) {
    return pointer.modifiers.shift || pointer.modifiers.control;
  }

  [[nodiscard]] std::optional<Dial> dial() const {
    const Content& content = bench.diorama.shown();
    // The walk over a large selection is kept until the selection or the content changes.
    if (measured_ != bench.session.selection() || measured_revision_ != bench.diorama.revision()) {
      measured_ = bench.session.selection();
      measured_revision_ = bench.diorama.revision();
      bounds_ = measure(content, objects_among(bench.session, measured_));
    }
    if (!bounds_) return std::nullopt;
    return Dial{bounds_->centre, bounds_->radius + bench.reach(bounds_->centre, 30),
                bounds_->facing};
  }

  [[nodiscard]] std::optional<Dial> measure(const Content& content, const RecordIds& ids) const {
    if (ids.empty()) return std::nullopt;
    Dial bounds{project::centre_of(content, ids)};
    for (const RecordId id : ids) {
      const Record& record = *content.find(id);
      sim::Length size;
      if (const auto* unit = formats::as<formats::Placement>(&record)) {
        bounds.facing = unit->facing;
        if (const auto* type = content.find<formats::UnitType>(unit->type)) size = type->radius;
      } else if (const auto* scenery = formats::as<formats::Scenery>(&record)) {
        bounds.facing = scenery->facing;
      } else if (const auto* start = formats::as<formats::Start>(&record)) {
        bounds.facing = start->facing;
        size = start_radius(bench.terrain());
      } else if (ids.size() == 1) {
        return std::nullopt;  // a lone region or route has grips of its own
      }
      bounds.radius =
          std::max(bounds.radius, sim::length(*project::place_of(record) - bounds.centre) + size);
    }
    return bounds;
  }

  [[nodiscard]] Gesture grip_under(sim::Point at) {
    const sim::Length reach = bench.reach(at, grip_pixels);
    if (const auto ring = dial(); ring && sim::within(ring->knob(), at, reach * 3 / 2)) {
      return turning(*ring);
    }
    const Record* only = bench.session.only_selected();
    if (!only || only->owner != bench.session.opened()) return {};
    if (const auto* region = formats::as<formats::Region>(only)) {
      if (std::abs((sim::length(at - region->at) - region->radius).raw) > reach.raw) return {};
      return [resized = *region](const Pointer& pointer) mutable {
        resized.radius = std::max(sim::length(pointer.at - resized.at), sim::metres(1));
        return updating("Resize " + resized.name, resized);
      };
    }
    const auto* route = formats::as<formats::Route>(only);
    for (std::size_t index = 0; route && index < route->points.size(); ++index) {
      if (!sim::within(route->points[index].at, at, reach)) continue;
      return [this, index, bent = *route](const Pointer& pointer) mutable {
        bent.points[index].at = bench.terrain().clamped(pointer.at);
        return updating("Move a waypoint of " + bent.name, bent);
      };
    }
    return {};
  }

  [[nodiscard]] Gesture turning(Dial ring) {
    return [this, ring](const Pointer& pointer) {
      sim::Angle facing = sim::bearing(pointer.at - ring.centre);
      if (bench.settings.snap || pointer.modifiers.control) {
        constexpr std::int32_t stops = 24;
        facing = sim::degrees((facing.raw * stops + sim::full_turn / 2) / sim::full_turn * 15);
      }
      turned_dial_ = {ring.centre, ring.radius, facing};
      return turn_edit(bench.session, sim::turned(facing, -ring.facing.raw));
    };
  }

  // `anchor` is the place of the object that was grabbed, which is the one that snaps.
  [[nodiscard]] Gesture moving(sim::Point anchor, sim::Point grabbed) {
    const RecordIds ids = objects_among(bench.session, bench.session.selection());
    const std::string label = "Move " + count_text(bench.session.content(), ids);
    return [this, ids, label, anchor, grabbed](const Pointer& pointer) {
      const sim::Terrain& terrain = bench.terrain();
      sim::Point goal = terrain.clamped(anchor + pointer.at - grabbed);
      if (bench.settings.snap || pointer.modifiers.control) {
        goal = terrain.centre_of(terrain.cell_at(goal));
      }
      return Edit{label, [ids, by = goal - anchor](Content& content) {
                    return project::move_objects(content, ids, by);
                  }};
    };
  }

  [[nodiscard]] const Record* reachable(RecordId id) const {
    const Record* record = bench.session.content().find(id);
    return record && bench.session.within_reach(*record) ? record : nullptr;
  }

  // Small things come before the large ones that they may stand in.
  [[nodiscard]] const Record* object_under(const Pointer& pointer) const {
    const runtime::Scene& scene = bench.view.scene();
    if (const auto index = runtime::pick_figure(scene, bench.view.viewpoint(), pointer.pixel)) {
      if (const Record* unit = reachable(static_cast<RecordId>(scene.figures[*index].id))) {
        return unit;
      }
    }
    const Content& content = bench.session.content();
    const sim::Length reach = bench.reach(pointer.at, grip_pixels);
    const Record* best = nullptr;
    std::pair<sim::Length, std::int64_t> best_rank;
    const auto consider = [&](const Record* record, sim::Point at, sim::Length radius) {
      const std::pair rank(radius, sim::squared(at - pointer.at));
      if (!sim::within(at, pointer.at, std::max(radius, reach)) || (best && best_rank < rank))
        return;
      if (!bench.session.within_reach(*record)) return;
      best = record;
      best_rank = rank;
    };
    const RecordId map = bench.session.map()->id;
    for (const auto* scenery : content.all<formats::Scenery>(map)) {
      consider(scenery, scenery->at, scenery_radius(*scenery));
    }
    for (const auto* start : content.all<formats::Start>(map)) {
      consider(start, start->at, start_radius(bench.terrain()));
    }
    // A region is taken by its rim or label, so that a box can start inside it.
    for (const auto* region : content.all<formats::Region>(bench.session.opened())) {
      const sim::Length from_rim = sim::length(pointer.at - region->at) - region->radius;
      consider(region, std::abs(from_rim.raw) <= reach.raw ? pointer.at : region->at, reach * 2);
    }
    for (const auto* route : content.all<formats::Route>(bench.session.opened())) {
      for (std::size_t end = 0; end < route->points.size(); ++end) {
        const sim::Point from = route->points[end == 0 ? 0 : end - 1].at;
        if (near_segment(from, route->points[end].at, pointer.at, reach)) {
          consider(route, pointer.at, reach * 2);
        }
      }
    }
    return best;
  }

  // Units, if the box holds any: the trees among them are seldom wanted.
  void gather_box(runtime::Pixel corner, runtime::Pixel opposite, RecordIds& ids) const {
    const runtime::Scene& scene = bench.view.scene();
    const runtime::Viewpoint viewpoint = bench.view.viewpoint();
    const std::size_t before = ids.size();
    for (const std::size_t index : runtime::figures_in_box(scene, viewpoint, corner, opposite)) {
      if (const Record* unit = reachable(static_cast<RecordId>(scene.figures[index].id))) {
        ids.push_back(unit->id);
      }
    }
    if (ids.size() > before) return;
    const auto [left, right] = std::minmax(corner.x, opposite.x);
    const auto [top, bottom] = std::minmax(corner.y, opposite.y);
    for (const RecordId id : all_objects(bench.session)) {
      const auto at = runtime::pixel_of(scene, viewpoint, *project::place_of(*reachable(id)));
      if (at && at->x >= left && at->x <= right && at->y >= top && at->y <= bottom)
        ids.push_back(id);
    }
  }

  std::optional<Pointer> start_;
  bool moved_ = false;
  RecordId clicked_{};
  Gesture gesture_;
  std::optional<Edit> edit_;
  std::optional<Dial> turned_dial_;
  mutable RecordIds measured_;
  mutable std::uint64_t measured_revision_ = 0;
  mutable std::optional<Dial> bounds_;
};

}  // namespace

std::unique_ptr<Tool> make_select_tool(const Bench& bench) {
  return std::make_unique<SelectTool>(bench);
}

}  // namespace sandtable::studio

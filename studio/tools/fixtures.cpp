#include "studio/tools/fixtures.hpp"

#include <algorithm>

#include "sim/math/geometry.hpp"
#include "studio/tools/actions.hpp"

namespace sandtable::studio {
namespace {

using runtime::Marks;
using runtime::Pen;
using runtime::Rgba;

// More rings than this would hide the scenery and slow the view.
constexpr std::size_t ring_limit = 2000;

Rgba wash(Rgba colour) { return {colour.red, colour.green, colour.blue, 36}; }

void draw_axes(Marks& marks, formats::Symmetry symmetry, sim::Point extent) {
  if (symmetry == formats::Symmetry::none) return;
  const Pen pen{ink::faint, 1.5F, true};
  const sim::Point middle{extent.x / 2, extent.z / 2};
  if (symmetry != formats::Symmetry::mirror_z) {
    marks.lines.push_back({{{middle.x, {}}, {middle.x, extent.z}}, pen});
  }
  if (symmetry != formats::Symmetry::mirror_x) {
    marks.lines.push_back({{{{}, middle.z}, {extent.x, middle.z}}, pen});
  }
}

void draw_route(Marks& marks, const formats::Route& route, Pen pen, sim::Length dot) {
  if (route.points.empty()) return;
  runtime::GroundLine line{.pen = pen, .closed = route.loop};
  for (const formats::Waypoint& waypoint : route.points) {
    line.points.push_back(waypoint.at);
    marks.circles.push_back({waypoint.at, dot, pen, pen.colour});
  }
  marks.labels.push_back({line.points.front(), route.name, pen.colour});
  marks.lines.push_back(std::move(line));
}

}  // namespace

sim::Length start_radius(const sim::Terrain& terrain) { return terrain.cell_size * 5; }

sim::Length scenery_radius(const formats::Scenery& scenery) {
  return {static_cast<std::int32_t>(3000 * std::min(formats::to_factor(scenery.scale), 1000.F))};
}

void draw_arrow(Marks& marks, sim::Point from, sim::Point to, Pen pen) {
  const sim::Point back = sim::scaled(from - to, 1, 4);
  const sim::Point aside = sim::scaled({-back.z, back.x}, 1, 2);
  marks.lines.push_back({{from, to}, pen});
  marks.lines.push_back({{to + back + aside, to, to + back - aside}, pen});
}

Marks fixture_marks(const Session& session, const Diorama& diorama) {
  const Content& content = diorama.shown();
  const sim::Terrain& terrain = *diorama.terrain();
  const auto visible = [&](const Record* record) {
    return !session.under_flag(Flag::hidden, *record);
  };
  const RecordIds lit = lit_records(session);
  const auto pen_for = [&](const Record* record, Rgba colour) {
    return std::ranges::binary_search(lit, record->id) ? Pen{ink::selected, 3} : Pen{colour, 2};
  };
  Marks marks;
  draw_axes(marks, session.map()->symmetry, terrain.extent());
  for (const auto* start : content.all<formats::Start>(session.map()->id)) {
    if (!visible(start)) continue;
    const Rgba colour = rgba(diorama.team_colour(start->team));
    const sim::Length radius = start_radius(terrain);
    marks.circles.push_back({start->at, radius, pen_for(start, colour), wash(colour)});
    draw_arrow(marks, start->at, start->at + sim::along(sim::direction_of(start->facing), radius),
               pen_for(start, colour));
    const formats::Mission* mission = session.mission();
    if (mission && mission->force == formats::Force::exact && !session.selected(start->id))
      continue;
    marks.labels.push_back({start->at, fmt::format("Start {}", start->team)});
  }
  for (const auto* region : content.all<formats::Region>(session.opened())) {
    if (!visible(region)) continue;
    const Pen pen = pen_for(region, ink::region);
    marks.circles.push_back({region->at, region->radius, pen, wash(pen.colour)});
    marks.labels.push_back({region->at, region->name, pen.colour});
  }
  for (const auto* route : content.all<formats::Route>(session.opened())) {
    if (visible(route))
      draw_route(marks, *route, pen_for(route, ink::route), terrain.cell_size / 2);
  }
  for (const RecordId id : session.selection()) {
    if (marks.circles.size() > ring_limit) break;
    if (const auto* scenery = content.find<formats::Scenery>(id)) {
      marks.circles.push_back({scenery->at, scenery_radius(*scenery), {ink::selected}});
    }
  }
  return marks;
}

}  // namespace sandtable::studio

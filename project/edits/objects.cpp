#include "project/edits/objects.hpp"

#include <algorithm>
#include <set>

#include "project/edits/identity.hpp"
#include "project/edits/twins.hpp"
#include "sim/math/geometry.hpp"
#include "sim/orders/formation.hpp"

namespace sandtable::project {
namespace {

using formats::Map;
using formats::Placement;
using sim::Point;

struct Box {
  Point north_west, south_east;
  [[nodiscard]] Point centre() const { return scaled(north_west + south_east, 1, 2); }
};

Box box_round(const Content& content, Ids ids) {
  std::optional<Box> box;
  for (const RecordId id : ids) {
    const Record* record = content.find(id);
    if (record == nullptr) continue;
    for (const Point at : places_of(*record)) {
      const auto [low, high] = box.value_or(Box{at, at});
      box = {{std::min(low.x, at.x), std::min(low.z, at.z)},
             {std::max(high.x, at.x), std::max(high.z, at.z)}};
    }
  }
  return box.value_or(Box{});
}

Result<> change_objects(Content& content, Ids ids, const std::function<void(Record&)>& change) {
  return change_records(content, with_group_members(content, ids), [&](Record& record) {
    change(record);
    return Result<>{};
  });
}

// Moves each object whole, so that its first point comes to `destination`.
Result<> move_each(Content& content, Ids ids,
                   const std::function<Point(const Record&, Point)>& destination) {
  return change_objects(content, ids, [&](Record& record) {
    const std::optional<Point> from = place_of(record);
    if (!from) return;
    const Point by = destination(record, *from) - *from;
    change_places(record, [by](Point at) { return at + by; });
  });
}

Result<> spread(Content& content, Ids ids, const Box& box) {
  const Point size = box.south_east - box.north_west;
  std::vector<std::tuple<sim::Length, Point, RecordId>> line;
  for (const RecordId id : ids) {
    const Record* record = content.find(id);
    if (const auto at = record != nullptr ? place_of(*record) : std::nullopt) {
      line.emplace_back(size.x >= size.z ? at->x : at->z, *at, id);
    }
  }
  if (line.size() < 3) return {};
  std::ranges::sort(line);
  const Point first = std::get<Point>(line.front());
  const Point span = std::get<Point>(line.back()) - first;
  std::map<RecordId, Point> places;
  for (const auto& entry : line) {
    const Point place = first + scaled(span, std::ssize(places), std::ssize(line) - 1);
    places[std::get<RecordId>(entry)] = place;
  }
  return move_each(content, ids, [&](const Record& record, Point) { return places.at(record.id); });
}

}  // namespace

const Map* map_of(const Content& content, const Record& record) {
  const Record* top = record.owner == RecordId::none ? &record : content.find(record.owner);
  if (const auto* mission = as<formats::Mission>(top)) return content.find<Map>(mission->map);
  return as<Map>(top);
}

std::optional<Point> place_of(const Record& record) {
  const std::vector<Point> places = places_of(record);
  return places.empty() ? std::nullopt : std::optional(places.front());
}

Point centre_of(const Content& content, Ids ids) {
  return box_round(content, with_group_members(content, ids)).centre();
}

std::vector<RecordId> with_group_members(const Content& content, Ids ids) {
  std::vector<RecordId> all(ids.begin(), ids.end());
  const std::set<RecordId> listed(ids.begin(), ids.end());
  std::set<RecordId> missions;
  for (const RecordId id : ids) {
    if (const auto* group = content.find<formats::Group>(id)) missions.insert(group->owner);
  }
  for (const RecordId mission : missions) {
    for (const Placement* unit : content.all<Placement>(mission)) {
      if (listed.contains(unit->group) && !listed.contains(unit->id)) all.push_back(unit->id);
    }
  }
  return all;
}

Result<> move_objects(Content& content, Ids ids, Point by) {
  return move_each(content, ids, [by](const Record&, Point at) { return at + by; });
}

Result<> rotate_objects(Content& content, Ids ids, sim::Angle by, std::optional<Point> pivot) {
  // Turning clockwise takes south to the opposite of `ahead`, and east to its right.
  const sim::Direction ahead = sim::direction_of(by);
  return change_objects(content, ids, [&](Record& record) {
    const Point centre = pivot ? *pivot : centre_of(content, {&record.id, 1});
    change_facing(record, [by](sim::Angle facing) { return sim::turned(facing, by.raw); });
    change_places(record, [&](Point at) {
      const Point offset = at - centre;
      return centre + along(right_of(ahead), offset.x) - along(ahead, offset.z);
    });
  });
}

Result<> snap_objects(Content& content, Ids ids) {
  return change_objects(content, ids, [&](Record& record) {
    const Map* map = map_of(content, record);
    if (map == nullptr) return;
    const sim::Terrain grid = grid_of(*map);
    change_places(record, [&](Point at) { return grid.centre_of(grid.cell_at(at)); });
  });
}

Result<> align_objects(Content& content, Ids ids, Alignment alignment) {
  const std::vector<RecordId> all = with_group_members(content, ids);
  const Box box = box_round(content, all);
  if (alignment == Alignment::spread) return spread(content, all, box);
  return move_each(content, all, [&](const Record&, Point at) -> Point {
    switch (alignment) {
      case Alignment::west: return {box.north_west.x, at.z};
      case Alignment::east: return {box.south_east.x, at.z};
      case Alignment::north: return {at.x, box.north_west.z};
      case Alignment::south: return {at.x, box.south_east.z};
      case Alignment::row: return {at.x, box.centre().z};
      default: return {box.centre().x, at.z};
    }
  });
}

Result<RecordId> group_named(Content& content, RecordId mission, std::string_view name) {
  if (const Record* group = content.named(Kind::group, name, mission)) return group->id;
  formats::Group group;
  group.owner = mission;
  group.name = name;
  return add_record(content, group);
}

Result<RecordId> group_units(Content& content, Ids ids, std::string_view name) {
  std::vector<std::shared_ptr<Placement>> units;
  for (const RecordId id : with_group_members(content, ids)) {
    if (const auto* unit = content.find<Placement>(id))
      units.push_back(std::make_shared<Placement>(*unit));
  }
  if (units.empty()) return fail("only units can be grouped, and none is selected");
  auto group = group_named(content, units.front()->owner, name);
  if (!group) return group;
  for (const std::shared_ptr<Placement>& unit : units) {
    if (unit->owner != units.front()->owner) return fail("a group's units must be of one mission");
    unit->group = *group;
    if (const auto stored = content.put(unit); !stored) return failure(stored);
  }
  return group;
}

std::vector<Point> formation_places(const Content& content, const Placement& unit,
                                    sim::Formation formation, int count) {
  const auto* type = content.find<formats::UnitType>(unit.type);
  const sim::Length radius = type != nullptr ? type->radius : formats::UnitType{}.radius;
  return sim::formation_points(formation, std::max(count, 0), sim::formation_spacing(radius),
                               unit.at, unit.facing);
}

Result<std::vector<RecordId>> stamp_formation(Content& content, const Placement& unit,
                                              sim::Formation formation, int count) {
  std::vector<RecordId> ids;
  Placement member = unit;
  for (const Point place : formation_places(content, unit, formation, count)) {
    member.at = place;
    if (!unit.name.empty() && count > 1)
      member.name = fmt::format("{}_{}", unit.name, ids.size() + 1);
    const auto id = add_record(content, member);
    if (!id) return failure(id);
    ids.push_back(*id);
  }
  return ids;
}

}  // namespace sandtable::project

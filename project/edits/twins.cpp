#include "project/edits/twins.hpp"

#include <algorithm>
#include <set>

#include "project/edits/identity.hpp"
#include "project/edits/objects.hpp"
#include "project/terrain/symmetry.hpp"
#include "sim/math/geometry.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::project {
namespace {

using formats::Field;
using formats::Map;
using formats::Unit;
using formats::Value;
using Ring = std::vector<std::shared_ptr<Record>>;

const Field* twin_field(const Record& record) { return describe(record.kind).field("twin"); }

sim::Point point_of(const Value& value) {
  return {{static_cast<std::int32_t>(value.pair().x)}, {static_cast<std::int32_t>(value.pair().z)}};
}

// Teams swap in pairs. With four images, each full set of four teams goes round with them.
std::int64_t team_of_image(const Map& map, int image_count, int image, std::int64_t team,
                           std::int64_t team_count) {
  if (image_count == 4 && (team | 3) < team_count) {
    if (map.symmetry == Symmetry::mirror_both) return team ^ image;
    return team / 4 * 4 + (team + image) % 4;
  }
  return (team | 1) < team_count ? team ^ (image % 2) : team;
}

// One map's symmetry, as it applies to the records of one owner.
class Mirror {
 public:
  Mirror(const Content& content, const Map& map, RecordId owner)
      : map_(map), images_(map.symmetry, grid_of(map).extent()) {
    const auto* mission = content.find<formats::Mission>(owner);
    team_count_ = mission != nullptr ? std::ssize(mission->teams) : sim::limits::teams;
  }

  [[nodiscard]] std::vector<sim::Point> places(const Record& record, int image) const {
    std::vector<sim::Point> places = places_of(record);
    for (sim::Point& place : places) place = images_.point(place, image);
    return places;
  }

  // Those that stand apart from the record and from each other.
  [[nodiscard]] std::vector<int> distinct_images(const Record& record) const {
    constexpr sim::Length rounding{2};
    std::vector<std::vector<sim::Point>> seen{places_of(record)};
    std::vector<int> distinct;
    for (int image = 1; image < images_.count(); ++image) {
      std::vector<sim::Point> at = places(record, image);
      const auto coincides = [&](const std::vector<sim::Point>& other) {
        return std::ranges::equal(at, other,
                                  [&](auto a, auto b) { return within(a, b, rounding); });
      };
      if (std::ranges::any_of(seen, coincides)) continue;
      seen.push_back(std::move(at));
      distinct.push_back(image);
    }
    return distinct;
  }

  [[nodiscard]] sim::Point settled(sim::Point at, sim::Length radius) const {
    for (int image = 1; image < images_.count(); ++image) {
      const sim::Point other = images_.point(at, image);
      if (squared(other - at) >= squared(radius * 2)) continue;
      if (map_.symmetry == Symmetry::quarter_turn) return scaled(grid_of(map_).extent(), 1, 2);
      at = scaled(at + other, 1, 2);
    }
    return at;
  }

  [[nodiscard]] std::shared_ptr<Record> image_of(const Record& record, int image) const {
    std::shared_ptr<Record> copy = clone(record);
    change_places(*copy, [&](sim::Point at) { return images_.point(at, image); });
    change_facing(*copy, [&](sim::Angle facing) { return images_.angle(facing, image); });
    change_each_value(*copy, [&](const Field& field, Value& value) {
      if (field.unit != Unit::team) return;
      value = team_of_image(map_, images_.count(), image, value.integer(), team_count_);
    });
    return copy;
  }

 private:
  Map map_;
  Images images_;
  std::int64_t team_count_;
};

sim::Length radius_of(const Content& content, const Record& record) {
  const auto* placement = as<formats::Placement>(&record);
  const auto* type =
      placement != nullptr ? content.find<formats::UnitType>(placement->type) : nullptr;
  return type != nullptr ? type->radius : sim::metres(1);
}

// An image has its own id, name and group: those of the twin that it replaces, if any.
void give_identity(const Content& content, const Record* replaced, Record& image) {
  if (auto* placement =
          image.kind == Kind::placement ? static_cast<formats::Placement*>(&image) : nullptr) {
    placement->group =
        replaced != nullptr ? as<formats::Placement>(replaced)->group : RecordId::none;
  }
  if (replaced != nullptr) {
    image.name = replaced->name;
  } else if (!image.name.empty()) {
    image.name = free_name(content, image.kind, image.name, image.owner);
  }
  image.id = replaced != nullptr ? replaced->id : new_id(content, image);
}

// The ring runs in order of id, so that it is the same whichever twin was edited.
Result<> put_ring(Content& content, Ring ring) {
  std::ranges::sort(ring, {}, &Record::id);
  for (std::size_t index = 0; index < ring.size(); ++index) {
    const RecordId next = ring.size() > 1 ? ring[(index + 1) % ring.size()]->id : RecordId::none;
    const std::shared_ptr<Record> linked = clone(*ring[index]);
    auto stored = set(*linked, *twin_field(*linked), to_value(next));
    if (stored) stored = content.put(linked);
    if (!stored) return stored;
  }
  return {};
}

}  // namespace

std::vector<const Record*> twins_of(const Content& content, const Record& record) {
  constexpr std::size_t most_twins = 3;
  std::vector<const Record*> twins;
  const Field* link = twin_field(record);
  for (const Record* twin = &record; link != nullptr && twins.size() < most_twins;) {
    twin = content.find(get(*twin, *link).id());
    if (twin == nullptr || twin->id == record.id || twin->kind != record.kind ||
        twin->owner != record.owner || std::ranges::count(twins, twin) > 0) {
      break;
    }
    twins.push_back(twin);
  }
  return twins;
}

Result<> put_with_twins(Content& content, const std::shared_ptr<Record>& record, Loner loner) {
  const Map* map = twin_field(*record) != nullptr ? map_of(content, *record) : nullptr;
  if (map == nullptr || map->symmetry == Symmetry::none) return content.put(record);

  const Content before = content;
  const Mirror mirror(before, *map, record->owner);
  const Record* old = before.find(record->id);
  std::vector<const Record*> spare;
  if (old != nullptr) spare = twins_of(before, *old);
  const bool alone = old != nullptr && spare.empty() && !mirror.distinct_images(*old).empty();
  if (auto stored = content.put(clone(*record));
      !stored || (alone && loner == Loner::stays_alone)) {
    return stored;
  }

  if (record->kind != Kind::route) {
    change_places(*record,
                  [&](sim::Point at) { return mirror.settled(at, radius_of(before, *record)); });
  }
  Ring ring{record};
  for (const int image : mirror.distinct_images(*record)) {
    const auto twin = std::ranges::find_if(spare, [&](const Record* other) {
      return places_of(*other) == mirror.places(*old, image) || spare.size() == 1;
    });
    ring.push_back(mirror.image_of(*record, image));
    give_identity(content, twin != spare.end() ? *twin : nullptr, *ring.back());
    if (twin != spare.end()) spare.erase(twin);
    if (auto stored = content.put(ring.back()); !stored) return stored;
  }
  for (const Record* twin : spare) content.erase(twin->id);
  return put_ring(content, std::move(ring));
}

Result<> change_records(Content& content, Ids ids, const std::function<Result<>(Record&)>& change) {
  std::set<RecordId> changed;
  for (const RecordId id : ids) {
    if (!changed.insert(id).second) continue;
    const auto record = existing(content, id);
    if (!record) return failure(record);
    for (const Record* twin : twins_of(content, **record)) changed.insert(twin->id);
    const std::shared_ptr<Record> copy = clone(**record);
    auto stored = change(*copy);
    if (stored) stored = put_with_twins(content, copy);
    if (!stored) return stored;
  }
  return {};
}

Result<> relink_twins(Content& content, RecordId map) {
  const Content before = content;
  using Spot = std::tuple<Kind, RecordId, std::vector<sim::Point>>;
  std::multimap<Spot, const Record*> unlinked;
  for (const Record* object : objects_on(before, map)) {
    unlinked.emplace(Spot{object->kind, object->owner, places_of(*object)}, object);
  }
  while (!unlinked.empty()) {
    const Record& object = *unlinked.extract(unlinked.begin()).mapped();
    const Mirror mirror(before, *before.find<Map>(map), object.owner);
    const std::vector<int> images = mirror.distinct_images(object);
    std::vector<decltype(unlinked)::iterator> found;
    for (const int image : images) {
      const auto twin = unlinked.find({object.kind, object.owner, mirror.places(object, image)});
      if (twin != unlinked.end()) found.push_back(twin);
    }
    if (found.size() < images.size()) found.clear();
    if (found.empty() && get(object, *twin_field(object)).id() == RecordId::none) continue;
    Ring ring{clone(object)};
    for (const auto twin : found) ring.push_back(clone(*unlinked.extract(twin).mapped()));
    if (auto stored = put_ring(content, std::move(ring)); !stored) return stored;
  }
  return {};
}

std::vector<const Record*> objects_on(const Content& content, RecordId map) {
  std::vector<const Record*> objects = owned_by(content, map);
  for (const auto* mission : content.all<formats::Mission>()) {
    if (mission->map != map) continue;
    for (const Record* owned : owned_by(content, mission->id)) {
      if (twin_field(*owned) != nullptr) objects.push_back(owned);
    }
  }
  return objects;
}

std::vector<sim::Point> places_of(const Record& record) {
  std::vector<sim::Point> places;
  for_each_value(record, [&](const Field& field, const Value& value) {
    if (field.unit == Unit::place) places.push_back(point_of(value));
  });
  return places;
}

void change_places(Record& record, const std::function<sim::Point(sim::Point)>& change) {
  change_each_value(record, [&](const Field& field, Value& value) {
    if (field.unit != Unit::place) return;
    const sim::Point place = change(point_of(value));
    value = formats::Pair{place.x.raw, place.z.raw};
  });
}

void change_facing(Record& record, const std::function<sim::Angle(sim::Angle)>& change) {
  change_each_value(record, [&](const Field& field, Value& value) {
    if (field.unit != Unit::degrees) return;
    value = std::int64_t{change({static_cast<std::uint16_t>(value.integer())}).raw};
  });
}

}  // namespace sandtable::project

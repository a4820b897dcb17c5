#include <algorithm>

#include "formats/records/value_text.hpp"
#include "project/edits/objects.hpp"
#include "project/edits/script/ops.hpp"

namespace sandtable::project::script {
namespace {

// A mission also gives access to the objects of its map. None if `place` has no such objects.
RecordId owner_of(const Content& content, Kind kind, const Record& place) {
  const std::optional<Kind> wanted = describe(kind).owner;
  const formats::Map* map = map_of(content, place);
  if (wanted == place.kind) return place.id;
  return wanted == Kind::map && map != nullptr ? map->id : RecordId::none;
}

// A name picks every object that has it, such as an objective and its region.
void pick_named(Args& args, const Record& place, const std::string& name,
                std::vector<RecordId>& ids) {
  const Content& content = args.content();
  const auto id = formats::parse_id(name);
  const std::size_t before = ids.size();
  for (const formats::KindInfo& kind : formats::all_kinds()) {
    const RecordId owner = owner_of(content, kind.kind, place);
    if (owner == RecordId::none) continue;
    const Record* found = id ? content.find(*id) : content.named(kind.kind, name, owner);
    if (found != nullptr && found->kind == kind.kind && found->owner == owner) {
      ids.push_back(found->id);
    }
  }
  if (ids.size() == before) {
    args.refuse(fmt::format("select: {} has no object '{}'", full_title(content, place), name));
  }
}

void pick_matching(Args& filter, const Record& place, std::vector<RecordId>& ids) {
  const Kind usual = place.kind == Kind::mission ? Kind::placement : Kind::scenery;
  const Kind kind = filter.has("kind") ? filter.kind() : usual;
  const RecordId owner = owner_of(filter.content(), kind, place);
  const std::optional<Box> box = filter.rect();
  std::vector<std::pair<const Field*, Value>> wanted;
  for (const Field& field : describe(kind).fields) {
    if (field.access != formats::Access::open || !filter.has(field.name)) continue;
    wanted.emplace_back(&field, filter.value(field, owner));
  }
  const auto inside = [&](const Record& record) {
    const std::optional<sim::Point> at = place_of(record);
    return at && at->x >= box->north_west.x && at->x <= box->south_east.x &&
           at->z >= box->north_west.z && at->z <= box->south_east.z;
  };
  if (owner == RecordId::none) return;
  for (const Record* record : filter.content().all(kind, owner)) {
    const auto holds = [&](const auto& test) { return get(*record, *test.first) == test.second; };
    if (std::ranges::all_of(wanted, holds) && (!box || inside(*record))) ids.push_back(record->id);
  }
}

}  // namespace

Selection read_selection(Args& args) {
  Selection selection{args.record(args.either("mission", "map") ? Kind::mission : Kind::map)};
  args.require("select");
  const Json* select = args.find("select");
  const Record* place = args.content().find(selection.owner);
  if (select == nullptr || place == nullptr) return selection;
  if (select->as<Json::Object>() != nullptr) {
    args.nested("select", *select,
                [&](Args& filter) { pick_matching(filter, *place, selection.ids); });
  } else {
    for (const std::string& name : args.names("select"))
      pick_named(args, *place, name, selection.ids);
  }
  if (selection.ids.empty()) args.refuse("select: nothing matches");
  return selection;
}

}  // namespace sandtable::project::script

#include <algorithm>
#include <set>

#include "project/edits/identity.hpp"
#include "project/edits/objects.hpp"
#include "project/edits/twins.hpp"

namespace sandtable::project {
namespace {

using formats::Placement;

// Adds each group whose units are all in `ids`, so that their copies form a group of their own.
void add_whole_groups(const Content& content, std::set<RecordId>& ids) {
  std::set<RecordId> groups;
  std::set<RecordId> missions;
  for (const RecordId id : ids) {
    const auto* unit = content.find<Placement>(id);
    if (unit == nullptr || unit->group == RecordId::none) continue;
    groups.insert(unit->group);
    missions.insert(unit->owner);
  }
  for (const RecordId mission : missions) {
    for (const Placement* unit : content.all<Placement>(mission)) {
      if (!ids.contains(unit->id)) groups.erase(unit->group);
    }
  }
  ids.merge(groups);
}

Result<RecordId> owner_for(const Content& content, const Record& record,
                           const Record& destination) {
  const formats::KindInfo& kind = describe(record.kind);
  if (kind.owner == destination.kind) return destination.id;
  const formats::Map* map = map_of(content, destination);
  if (kind.owner == Kind::map && map != nullptr) return map->id;
  return fail("{} can only be pasted into a {}", kind.plural, describe(*kind.owner).name);
}

}  // namespace

Clipboard copy_objects(const Content& content, Ids ids) {
  const std::vector<RecordId> listed = with_group_members(content, ids);
  std::set<RecordId> all(listed.begin(), listed.end());
  add_whole_groups(content, all);
  Clipboard clipboard{.centre = centre_of(content, listed)};
  for (const RecordId id : all) {
    const Record* record = content.find(id);
    if (record != nullptr && record->owner != RecordId::none)
      clipboard.records.push_back(clone(*record));
  }
  // A kind refers only to the kinds before it, so each link finds its copy already made.
  std::ranges::stable_sort(clipboard.records, {}, &Record::kind);
  return clipboard;
}

Result<std::vector<RecordId>> paste_objects(Content& content, const Clipboard& clipboard,
                                            RecordId mission_or_map, sim::Point at) {
  const auto destination = existing(content, mission_or_map);
  if (!destination) return failure(destination);
  Replacements copies;
  std::vector<RecordId> ids;
  for (const formats::RecordPtr& original : clipboard.records) {
    const std::shared_ptr<Record> copy = clone(*original);
    const auto owner = owner_for(content, *copy, **destination);
    if (!owner) return failure(owner);
    copy->owner = *owner;
    if (!copy->name.empty()) copy->name = free_name(content, copy->kind, copy->name, copy->owner);
    change_places(*copy, [&](sim::Point place) { return place - clipboard.centre + at; });
    retarget(*copy, copies);
    if (copy->kind == Kind::node) static_cast<formats::GraphNode&>(*copy).position = 0;
    if (const auto* unit = as<Placement>(copy.get())) {
      const Record* group = content.find(unit->group);
      if (group == nullptr || group->owner != unit->owner)
        retarget(*copy, {{unit->group, RecordId::none}});
    }
    const auto id = add_record(content, *copy);
    if (!id) return failure(id);
    copies[original->id] = ids.emplace_back(*id);
  }
  return ids;
}

}  // namespace sandtable::project

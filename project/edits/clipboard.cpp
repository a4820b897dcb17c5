#include <algorithm>
#include <set>

#include "project/edits/graph_layout.hpp"
#include "project/edits/identity.hpp"
#include "project/edits/objects.hpp"
#include "project/edits/twins.hpp"

namespace sandtable::project {
namespace {

using formats::GraphFrame;
using formats::GraphNode;
using formats::Placement;
using formats::Spot;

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

Spot* canvas_of(Record& record) {
  if (record.kind == Kind::frame) return &static_cast<GraphFrame&>(record).canvas;
  return record.kind == Kind::node ? &static_cast<GraphNode&>(record).canvas : nullptr;
}

// Brings the top left corner of the nodes and frames among `records` to `corner`.
void shift_canvas(std::span<const std::shared_ptr<Record>> records, Spot corner) {
  std::optional<Spot> least;
  for (const auto& record : records) {
    const Spot* spot = canvas_of(*record);
    if (spot != nullptr)
      least = {std::min(spot->x, least.value_or(*spot).x),
               std::min(spot->y, least.value_or(*spot).y)};
  }
  for (const auto& record : records) {
    Spot* spot = canvas_of(*record);
    if (spot != nullptr && least)
      *spot = {spot->x - least->x + corner.x, spot->y - least->y + corner.y};
  }
}

// Takes the copy out of groups and links that are not in its mission, and frames that stay behind.
void cut_ties(const Content& content, const std::set<RecordId>& copied, Record& copy) {
  const auto is_lost = [&](RecordId id) {
    const Record* other = content.find(id);
    return !copied.contains(id) && (other == nullptr || other->owner != copy.owner);
  };
  if (copy.kind == Kind::placement) {
    RecordId& group = static_cast<Placement&>(copy).group;
    if (is_lost(group)) group = RecordId::none;
  } else if (copy.kind == Kind::node) {
    auto& node = static_cast<GraphNode&>(copy);
    node.position = 0;
    if (!copied.contains(node.frame)) node.frame = RecordId::none;
    std::erase_if(node.links, [&](const formats::NodeLink& link) { return is_lost(link.from); });
  }
}

}  // namespace

Clipboard copy_objects(const Content& content, Ids ids) {
  const std::vector<RecordId> listed =
      with_frame_members(content, with_group_members(content, ids));
  std::set<RecordId> all(listed.begin(), listed.end());
  add_whole_groups(content, all);
  Clipboard clipboard{.centre = centre_of(content, listed)};
  for (const RecordId id : all) {
    const Record* record = content.find(id);
    if (record == nullptr || record->owner == RecordId::none) continue;
    const std::shared_ptr<Record> copy = clone(*record);
    if (const auto* frame = as<GraphFrame>(record))
      *canvas_of(*copy) = box_of(content, *frame).corner;
    clipboard.records.push_back(copy);
  }
  // Only nodes refer to their own kind, so every other link finds its copy already made.
  std::ranges::stable_sort(clipboard.records, {}, [](const formats::RecordPtr& record) {
    const auto* node = as<GraphNode>(record.get());
    return std::pair(record->kind, node != nullptr ? node->position : 0);
  });
  return clipboard;
}

Result<std::vector<RecordId>> paste_objects(Content& content, const Clipboard& clipboard,
                                            RecordId mission_or_map, sim::Point at,
                                            std::optional<Spot> canvas) {
  const auto destination = existing(content, mission_or_map);
  if (!destination) return failure(destination);
  std::vector<std::shared_ptr<Record>> records;
  std::set<RecordId> copied;
  for (const formats::RecordPtr& original : clipboard.records) {
    const auto owner = owner_for(content, *original, **destination);
    if (!owner) return failure(owner);
    records.emplace_back(clone(*original))->owner = *owner;
    copied.insert(original->id);
  }
  shift_canvas(records, canvas ? *canvas : below_graph(content, mission_or_map));

  Replacements copies;
  std::vector<RecordId> ids;
  for (const std::shared_ptr<Record>& copy : records) {
    if (!copy->name.empty()) copy->name = free_name(content, copy->kind, copy->name, copy->owner);
    change_places(*copy, [&](sim::Point place) { return place - clipboard.centre + at; });
    cut_ties(content, copied, *copy);
    if (copy->kind != Kind::node) retarget(*copy, copies);
    const auto id = add_record(content, *copy);
    if (!id) return failure(id);
    copies[copy->id] = ids.emplace_back(*id);
  }
  for (const RecordId id : ids) {
    const auto* node = content.find<GraphNode>(id);
    if (node == nullptr) continue;
    const std::shared_ptr<Record> linked = clone(*node);
    retarget(*linked, copies);
    if (const auto stored = content.put(linked); !stored) return failure(stored);
  }
  return ids;
}

}  // namespace sandtable::project

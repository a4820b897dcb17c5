#include <algorithm>
#include <set>

#include "formats/records/value_text.hpp"
#include "project/edits/identity.hpp"
#include "project/edits/records.hpp"
#include "project/edits/twins.hpp"

namespace sandtable::project {
namespace {

using formats::Field;
using formats::FieldType;
using formats::Map;
using formats::Surface;

constexpr std::string_view painted = "terrain";

// All that goes when these records are removed.
std::set<RecordId> with_dependants(const Content& content, Ids ids) {
  std::set<RecordId> all;
  for (const RecordId id : ids) {
    const Record* record = content.find(id);
    if (record == nullptr) continue;
    all.insert(id);
    for (const Record* twin : twins_of(content, *record)) all.insert(twin->id);
    for (const Record* owned : owned_by(content, id)) all.insert(owned->id);
    if (record->kind != Kind::actor) continue;
    for (const auto* key : content.all<formats::ActorKey>(record->owner)) {
      if (key->actor == id) all.insert(key->id);
    }
  }
  for (const Record* record : content.of_every_owner(Kind::translation)) {
    if (all.contains(as<formats::Translation>(record)->of)) all.insert(record->id);
  }
  return all;
}

bool may_refer(const std::vector<Field>& fields, const std::set<Kind>& kinds) {
  return std::ranges::any_of(fields, [&](const Field& field) {
    const bool direct = field.type == FieldType::reference && field.access == formats::Access::open;
    return (direct && kinds.contains(field.refers_to)) || may_refer(field.columns, kinds);
  });
}

bool any_cell_is(const formats::TerrainTiles& terrain, std::size_t tile, sim::SurfaceIndex slot) {
  const sim::CellRect cells =
      terrain.corners_of(tile).clipped({0, 0, terrain.cells().x, terrain.cells().z});
  for (std::int32_t row = 0; row < cells.depth(); ++row) {
    const auto* first = &terrain.tiles()[tile]->surfaces[row * formats::Tile::side];
    if (std::count(first, first + cells.width(), slot) > 0) return true;
  }
  return false;
}

bool is_painted(const formats::TerrainTiles& terrain, sim::SurfaceIndex slot) {
  for (std::size_t tile = 0; tile < terrain.tiles().size(); ++tile) {
    if (any_cell_is(terrain, tile, slot)) return true;
  }
  return false;
}

// The freed slot will go to the next new surface, so no cell may keep it.
void repaint(Content& content, const Map& map, sim::SurfaceIndex freed) {
  const auto* cover = content.find<Surface>(map.surface);
  const std::vector<const Record*> others = content.listed(Kind::surface);
  if (cover == nullptr && !others.empty()) cover = as<Surface>(others.front());
  formats::TerrainTiles tiles = *content.tiles(map.id);
  sim::Terrain terrain = tiles.terrain(map.cell_m);
  std::ranges::replace(terrain.surfaces, freed,
                       cover != nullptr ? cover->slot : sim::SurfaceIndex{});
  tiles.write(terrain.cells(), terrain);
  content.set_tiles(map.id, std::move(tiles));
}

// A node that lost its group or surface would otherwise act on something else.
bool merely_belongs(const Record& user, const Record& used) {
  if (used.kind == Kind::frame || used.kind == Kind::chapter) return true;
  return (used.kind == Kind::group || used.kind == Kind::surface) && user.kind != Kind::node;
}

Result<> remove_links(const Content& before, const std::set<RecordId>& gone, Content& content) {
  std::set<RecordId> missions;
  for (const RecordId id : gone) {
    if (const auto* node = before.find<formats::GraphNode>(id)) missions.insert(node->owner);
  }
  const auto is_cut = [&](const formats::NodeLink& link) { return gone.contains(link.from); };
  for (const RecordId mission : missions) {
    for (const auto* node : before.all<formats::GraphNode>(mission)) {
      if (gone.contains(node->id) || std::ranges::none_of(node->links, is_cut)) continue;
      const auto changed = std::make_shared<formats::GraphNode>(*node);
      std::erase_if(changed->links, is_cut);
      if (auto stored = content.put(changed); !stored) return stored;
    }
  }
  return {};
}

// Takes back the uses that mean nothing without the record.
Result<> release(Content& content, const Record& removed, const Use& use) {
  const Record& user = *content.find(use.user);
  if (use.field == painted) {
    repaint(content, *as<Map>(&user), as<Surface>(&removed)->slot);
  } else if (const auto* movement = as<formats::MovementClass>(&user)) {
    auto changed = std::make_shared<formats::MovementClass>(*movement);
    std::erase_if(changed->surface_costs,
                  [&](const auto& cost) { return cost.surface == use.used; });
    return content.put(changed);
  } else if (merely_belongs(user, removed)) {
    const std::shared_ptr<Record> changed = clone(user);
    retarget(*changed, {{use.used, RecordId::none}});
    return content.put(changed);
  }
  return {};
}

}  // namespace

std::vector<Use> find_uses(const Content& content, Ids ids) {
  const std::set<RecordId> gone = with_dependants(content, ids);
  std::set<Kind> used_kinds;
  for (const RecordId id : gone) {
    if (content.is_used(id)) used_kinds.insert(content.find(id)->kind);
  }
  std::vector<Use> uses;
  for (const formats::KindInfo& kind : formats::all_kinds()) {
    if (!may_refer(kind.fields, used_kinds)) continue;
    for (const Record* user : content.of_every_owner(kind.kind)) {
      if (gone.contains(user->id)) continue;
      for_each_value(*user, [&](const Field& field, const formats::Value& value) {
        if (field.type == FieldType::reference && field.access == formats::Access::open &&
            gone.contains(value.id())) {
          uses.push_back({user->id, outer_name(*user, field), value.id()});
        }
      });
    }
  }
  for (const RecordId id : gone) {
    const auto* surface = content.find<Surface>(id);
    if (surface == nullptr) continue;
    for (const Record* map : content.all(Kind::map)) {
      if (!gone.contains(map->id) && is_painted(*content.tiles(map->id), surface->slot)) {
        uses.push_back({map->id, painted, id});
      }
    }
  }
  return uses;
}

std::vector<UseLine> list_uses(const Content& content, std::span<const Use> uses) {
  constexpr std::size_t most_listed = 5;
  std::map<std::tuple<Kind, RecordId, std::string_view>, std::set<RecordId>> alike;
  for (const Use& use : uses) {
    if (const Record* user = content.find(use.user)) {
      alike[{user->kind, user->owner, use.field}].insert(user->id);
    }
  }
  std::vector<UseLine> lines;
  for (const auto& [likeness, users] : alike) {
    const auto [kind, owner, field] = likeness;
    if (users.size() > most_listed && owner != RecordId::none) {
      lines.push_back({fmt::format("{} {}{} of {} ({})", users.size(), describe(kind).name,
                                   kind == Kind::scenery ? " objects" : "s",
                                   full_title(content, *content.find(owner)), field),
                       {users.begin(), users.end()}});
      continue;
    }
    for (const RecordId user : users) {
      lines.push_back(
          {fmt::format("{} ({})", full_title(content, *content.find(user)), field), {user}});
    }
  }
  return lines;
}

std::vector<std::string> describe_uses(const Content& content, std::span<const Use> uses) {
  std::vector<std::string> texts;
  for (UseLine& line : list_uses(content, uses)) texts.push_back(std::move(line.text));
  return texts;
}

Result<> remove_records(Content& content, Ids ids) {
  const Content before = content;
  for (const RecordId id : ids) {
    if (const auto record = existing(before, id); !record) return failure(record);
  }
  const std::set<RecordId> gone = with_dependants(before, ids);
  for (const RecordId id : gone) content.erase(id);
  if (auto unlinked = remove_links(before, gone, content); !unlinked) return unlinked;
  for (const Use& use : find_uses(before, ids)) {
    if (auto released = release(content, *before.find(use.used), use); !released) return released;
  }
  return {};
}

}  // namespace sandtable::project

#include "formats/records/content.hpp"

#include <xxhash.h>

#include <algorithm>
#include <tuple>

#include "formats/base/files.hpp"
#include "formats/records/mod_records.hpp"
#include "formats/records/records.hpp"
#include "formats/records/review_records.hpp"
#include "formats/records/value_text.hpp"
#include "sim/math/random.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::formats {
namespace {

template <class Id>
std::uint64_t key(Id id) {
  return static_cast<std::uint64_t>(id);
}
std::uint64_t list_key(Kind kind, RecordId owner) { return sim::random_bits(key(owner), kind); }
std::uint64_t name_key(Kind kind, RecordId owner, std::string_view name) {
  return sim::random_bits(list_key(kind, owner), hash_of(as_bytes(name)));
}

std::uint64_t mixed(std::uint64_t hash, const Value& value) {
  if (const auto* number = std::get_if<std::int64_t>(&value))
    return sim::random_bits(hash, *number);
  if (const auto* pair = std::get_if<Pair>(&value)) return sim::random_bits(hash, pair->x, pair->z);
  if (const auto* text = std::get_if<std::string>(&value)) {
    return sim::random_bits(hash, hash_of(as_bytes(*text)));
  }
  if (const auto* items = std::get_if<Values>(&value)) {
    for (const Value& item : *items) hash = mixed(hash, item);
  }
  return sim::random_bits(hash);
}

void add_terrain_changes(RecordId map, const TerrainTiles* before, const TerrainTiles& after,
                         std::vector<TerrainChange>& changes) {
  const sim::CellRect whole{0, 0, after.cells().x, after.cells().z};
  if (before == nullptr || before->cells() != after.cells()) return changes.push_back({map, whole});
  for (std::size_t index = 0; index < after.tiles().size(); ++index) {
    const TilePtr& was = before->tiles()[index];
    const TilePtr& now = after.tiles()[index];
    if (was == now || *was == *now) continue;
    const sim::CellRect corners = after.corners_of(index);
    const sim::CellRect cells =
        sim::CellRect{corners.x0 - 1, corners.z0 - 1, corners.x1, corners.z1}.clipped(whole);
    const bool continues_row = !changes.empty() && changes.back().map == map &&
                               changes.back().cells.z0 == cells.z0 &&
                               changes.back().cells.x1 >= cells.x0;
    if (continues_row) {
      changes.back().cells.x1 = cells.x1;
    } else {
      changes.push_back({map, cells});
    }
  }
}

}  // namespace

Result<> check_fields(const Record& record) {
  const KindInfo& kind = describe(record.kind);
  if (auto valid = check_name(kind, record.name); !valid) return valid;
  for (const Field& field : kind.fields) {
    const Value value = get(record, field);
    if (auto valid = check(field, value); !valid) return valid;
    if (auto valid = check_use(record, field, value); !valid) return valid;
  }
  if (const Map* map = as<Map>(&record)) {
    const std::int64_t extent =
        std::int64_t{std::max(map->cells.x, map->cells.z)} * map->cell_m.raw;
    if (extent > sim::limits::map_extent.raw) {
      return fail("cell_m: the map would be {} m across; the limit is 1,000 km",
                  number_text(Unit::metres, extent));
    }
  }
  return {};
}

AssetId asset_of(const Record* record) {
  if (const auto* sound = as<StoredSound>(record)) return sound->file;
  if (const auto* run = as<KeptRun>(record)) return run->file;
  if (const auto* note = as<Note>(record)) return note->file;
  if (const auto* settings = as<Settings>(record)) return settings->icon;
  if (const auto* mod = as<Mod>(record)) return mod->base;
  const auto* model = as<StoredModel>(record);
  return model != nullptr ? model->file : AssetId::none;
}

std::vector<const Record*> asset_records(const Content& content) {
  std::vector<const Record*> records = content.all(Kind::model);
  for (const Kind kind : {Kind::sound, Kind::kept_run, Kind::note})
    std::ranges::copy(content.of_every_owner(kind), std::back_inserter(records));
  for (const Kind kind : {Kind::settings, Kind::mod}) {
    std::ranges::copy_if(content.all(kind), std::back_inserter(records),
                         [](const Record* record) { return asset_of(record) != AssetId::none; });
  }
  return records;
}

bool Change::touches(Kind kind) const {
  return std::ranges::any_of(
      records, [kind](const RecordChange& change) { return change.record().kind == kind; });
}

const Record* Content::find(RecordId id) const {
  const RecordPtr* record = records_.find(key(id));
  return record != nullptr ? record->get() : nullptr;
}

const Record* Content::named(Kind kind, std::string_view name, RecordId owner) const {
  const auto* record = names_.find(name_key(kind, owner, name));
  return record != nullptr && (*record)->kind == kind ? *record : nullptr;
}

std::size_t Content::count(Kind kind, RecordId owner) const {
  const auto* members = members_.find(list_key(kind, owner));
  return members != nullptr ? members->size() : 0;
}

std::vector<const Record*> Content::all(Kind kind, RecordId owner) const {
  std::vector<const Record*> records;
  if (const auto* members = members_.find(list_key(kind, owner))) {
    records.reserve(members->size());
    members->for_each([&](std::uint64_t, const Record* record) { records.push_back(record); });
  }
  return records;
}

std::vector<const Record*> Content::of_every_owner(Kind kind) const {
  const std::optional<Kind> owner_kind = describe(kind).owner;
  if (!owner_kind) return all(kind);
  std::vector<const Record*> records;
  for (const Record* owner : all(*owner_kind)) {
    const std::vector<const Record*> owned = all(kind, owner->id);
    records.insert(records.end(), owned.begin(), owned.end());
  }
  return records;
}

std::vector<const Record*> Content::listed(Kind kind, RecordId owner) const {
  const Field* position = describe(kind).field("position");
  if (position == nullptr) position = describe(kind).field("time");
  using Part = std::tuple<Mode, bool, std::int32_t, RecordId>;
  const auto part_of = [&](const Mission* mission) {
    if (mission == nullptr) return Part{};
    const auto* chapter = find<Chapter>(mission->chapter);
    if (chapter == nullptr) return Part{mission->mode, true, 0, {}};
    return Part{mission->mode, false, chapter->position, chapter->id};
  };
  std::vector<const Record*> records = all(kind, owner);
  std::vector<std::tuple<Part, std::int64_t, std::string_view, RecordId, const Record*>> keys;
  keys.reserve(records.size());
  for (const Record* record : records) {
    keys.emplace_back(part_of(as<Mission>(record)),
                      position != nullptr ? get(*record, *position).integer() : 0, record->name,
                      record->id, record);
  }
  std::ranges::sort(keys);
  std::ranges::transform(keys, records.begin(), [](const auto& key) { return std::get<4>(key); });
  return records;
}

const TerrainTiles* Content::tiles(RecordId map) const {
  const auto* tiles = tiles_.find(key(map));
  return tiles != nullptr ? tiles->get() : nullptr;
}

std::shared_ptr<const Bytes> Content::asset(AssetId id) const {
  const auto* bytes = assets_.find(key(id));
  return bytes != nullptr ? *bytes : nullptr;
}

std::vector<AssetId> Content::used_assets() const {
  std::vector<AssetId> used;
  for (const Record* record : asset_records(*this)) {
    if (asset(asset_of(record))) used.push_back(asset_of(record));
  }
  std::ranges::sort(used);
  used.erase(std::unique(used.begin(), used.end()), used.end());
  return used;
}

Result<> Content::check_place(const Record& record) const {
  const KindInfo& kind = describe(record.kind);
  const Record* old = find(record.id);
  if (record.id == RecordId::none) return fail("id: it has none");
  if (old != nullptr && (old->kind != record.kind || old->owner != record.owner)) {
    return fail("id: {} is already that of {}", id_text(record.id), full_title(*this, *old));
  }
  const Record* owner = find(record.owner);
  if (kind.owner ? owner == nullptr || owner->kind != *kind.owner
                 : record.owner != RecordId::none) {
    return fail("it must belong to {}",
                kind.owner ? fmt::format("a {}", describe(*kind.owner).name) : "no other record");
  }
  if (old == nullptr && count(record.kind, record.owner) >= kind.limit) {
    return fail("the limit is {} records of kind {}", kind.limit, kind.name);
  }
  if (!record.name.empty()) {
    const Record* namesake = named(record.kind, record.name, record.owner);
    if (namesake != nullptr && namesake != old) return fail("that name is already in use");
  }
  if (const Surface* surface = as<Surface>(&record)) {
    for (const Surface* other : all<Surface>()) {
      if (other->slot == surface->slot && other->id != surface->id) {
        return fail("slot: {} is already that of surface '{}'", surface->slot, other->name);
      }
    }
  }
  return {};
}

Result<> Content::put(const RecordPtr& record) {
  auto valid = check_fields(*record);
  if (valid) valid = check_place(*record);
  if (!valid) return failure(full_title(*this, *record), valid);

  RecordPtr& held = records_[key(record->id)];
  if (held) unlist(*held);
  held = record;
  count_uses(*record, 1);
  members_[list_key(record->kind, record->owner)][key(record->id)] = record.get();
  if (!record->name.empty()) {
    names_[name_key(record->kind, record->owner, record->name)] = record.get();
  }

  const Map* map = as<Map>(record.get());
  if (map != nullptr && (tiles(map->id) == nullptr || tiles(map->id)->cells() != map->cells)) {
    const auto* cover = find<Surface>(map->surface);
    set_tiles(map->id, {map->cells, cover != nullptr ? cover->slot : sim::SurfaceIndex{}});
  }
  return {};
}

void Content::unlist(const Record& record) {
  count_uses(record, -1);
  members_[list_key(record.kind, record.owner)].erase(key(record.id));
  if (!record.name.empty()) names_.erase(name_key(record.kind, record.owner, record.name));
}

void Content::count_uses(const Record& user, std::int32_t by) {
  for_each_value(user, [&](const Field& field, const Value& value) {
    if (field.type == FieldType::reference && value.id() != RecordId::none) {
      use_counts_[key(value.id())] += by;
    }
  });
}

bool Content::is_used(RecordId id) const {
  const std::int32_t* uses = use_counts_.find(key(id));
  return uses != nullptr && *uses > 0;
}

void Content::erase(RecordId id) {
  const Record* record = find(id);
  if (record == nullptr) return;
  unlist(*record);
  tiles_.erase(key(id));
  records_.erase(key(id));
}

void Content::set_tiles(RecordId map, TerrainTiles tiles) {
  tiles_[key(map)] = std::make_shared<const TerrainTiles>(std::move(tiles));
}

AssetId Content::add_asset(std::shared_ptr<const Bytes> bytes) {
  const AssetId id{hash_of(*bytes)};
  if (!asset(id)) assets_[key(id)] = std::move(bytes);
  return id;
}

Change difference(const Content& before, const Content& after) {
  Change change;
  const RecordPtr absent;
  before.records_.for_each_unshared(after.records_, [&](std::uint64_t id) {
    const RecordPtr* was = before.records_.find(id);
    const RecordPtr* now = after.records_.find(id);
    if (was != nullptr && now != nullptr && same_record(**was, **now)) return;
    change.records.push_back({was != nullptr ? *was : absent, now != nullptr ? *now : absent});
  });
  before.tiles_.for_each_unshared(after.tiles_, [&](std::uint64_t id) {
    const TerrainTiles* was = before.tiles(RecordId{id});
    const TerrainTiles* now = after.tiles(RecordId{id});
    if (now != nullptr && now != was) add_terrain_changes(RecordId{id}, was, *now, change.terrain);
  });
  return change;
}

std::uint64_t hash_of(const Record& record) {
  std::uint64_t hash = name_key(record.kind, record.owner, record.name) ^ key(record.id);
  for (const Field& field : describe(record.kind).fields) hash = mixed(hash, get(record, field));
  return hash;
}

std::uint64_t hash_of(ByteView bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace sandtable::formats

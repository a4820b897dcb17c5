#include "formats/mods/patch.hpp"

#include <map>
#include <set>

#include "formats/base/files.hpp"
#include "formats/records/fields.hpp"
#include "formats/records/records.hpp"
#include "sim/math/random.hpp"

namespace sandtable::formats {
namespace {

RecordPtr make_override(RecordId of, std::string_view part) {
  auto made = std::make_shared<Override>();
  made->id = RecordId{sim::random_bits(static_cast<std::uint64_t>(of), hash_of(as_bytes(part))) >>
                      1};  // positive
  made->of = of;
  made->part = part;
  return made;
}

// Inherited tiles are left blank.
TerrainTiles own_tiles(const TerrainTiles& terrain, const std::vector<std::string>& parts) {
  static const TilePtr blank = std::make_shared<const Tile>();
  const std::set<std::string_view> own(parts.begin(), parts.end());
  TerrainTiles kept = terrain;
  for (std::size_t index = 0; index < terrain.tiles().size(); ++index) {
    if (!own.contains(fmt::format("{}{}", tile_part, index))) kept.set_tile(index, blank);
  }
  return kept;
}

}  // namespace

Result<Content> stored_form(Content content) {
  if (const Result<> settled = settle_base(content); !settled) return failure(settled);
  if (!content.base()) return content;
  std::map<std::pair<Kind, RecordId>, std::vector<std::string>> copied;  // owners come first
  std::vector<RecordPtr> overrides;
  for (auto& [way, record, parts] : alterations(content)) {
    if (way == Alteration::Way::hidden) {
      overrides.push_back(make_override(record->id, hidden_part));
      continue;
    }
    copied[{record->kind, record->id}] = std::move(parts);
    if (const Record* owner = content.find(record->owner)) copied[{owner->kind, owner->id}];
    if (record->kind != Kind::map) continue;
    // Tiles name surfaces by slot, and another mod may have taken the slot.
    for (const Record* surface : content.all(Kind::surface)) copied[{Kind::surface, surface->id}];
  }
  Content patch;
  for (const auto& [key, parts] : copied) {
    const Record& record = *content.find(key.second);
    const Record* original = inherited(content, record.id);
    if (const Result<> put = patch.put(clone(record)); !put) return failure(put);
    if (const TerrainTiles* terrain = content.tiles(record.id))
      patch.set_tiles(record.id, original != nullptr ? own_tiles(*terrain, parts) : *terrain);
    const auto file = content.asset(asset_of(&record));
    if (file && asset_of(original) != asset_of(&record)) patch.add_asset(file);
    if (original != nullptr && parts.empty()) overrides.push_back(make_override(record.id, {}));
    for (const std::string& part : parts) overrides.push_back(make_override(record.id, part));
  }
  for (const RecordPtr& record : overrides) {
    if (const Result<> put = patch.put(record); !put) return failure(put);
  }
  return patch;
}

Result<Content> working_form(Content stored, std::shared_ptr<const Content> known_base) {
  stored.set_base(std::move(known_base));
  if (const Result<> settled = settle_base(stored); !settled) return failure(settled);
  if (!stored.base()) return stored;
  Content content = *stored.base();
  content.set_base(stored.base());
  if (const auto laid = lay_over(content, stored, IfMissing::add); !laid) return failure(laid);
  return content;
}

}  // namespace sandtable::formats

#include <algorithm>
#include <charconv>
#include <numeric>

#include "formats/mods/patch.hpp"
#include "formats/records/ownership.hpp"
#include "formats/records/records.hpp"
#include "formats/records/surface_slots.hpp"
#include "formats/records/value_text.hpp"

namespace sandtable::formats {
namespace {

using Parts = std::vector<std::string_view>;

class Overlay {
 public:
  Overlay(Content& content, const Content& patch, IfMissing if_missing)
      : content_(content), patch_(patch), if_missing_(if_missing) {
    for (const Override* change : patch.all<Override>())
      parts_[change->of].emplace_back(change->part);
    std::iota(slots_.begin(), slots_.end(), sim::SurfaceIndex{});
  }

  Result<std::vector<Claim>> lay() {
    for (const auto& [id, parts] : parts_) {
      if (std::ranges::count(parts, hidden_part) == 0) continue;
      erase_with_owned(content_, id);
      claims_.push_back({id, std::string(hidden_part)});
    }
    before_ = content_;
    // All go before any comes back, as a name may have passed from one to another.
    for (const auto& [id, parts] : parts_) content_.erase(id);
    const std::vector<const Record*> records = records_of_patch();
    for (const Record* record : records) {
      if (!is_inherited(*record) && parts_.contains(record->id) && if_missing_ == IfMissing::refuse)
        return fail("it changes {}, which is not there", full_title(patch_, *record));
      if (!is_inherited(*record)) make_room_for(*record);
    }
    // The inherited keep their surface slots, and so come first.
    for (const bool old : {true, false}) {
      for (const Record* record : records) {
        if (is_inherited(*record) != old) continue;
        if (const Result<> put = old ? change(*record) : add(*record); !put) return failure(put);
      }
    }
    for (const Record* map : patch_.all(Kind::map)) {
      if (const Result<> laid = lay_terrain(*map); !laid) return failure(laid);
    }
    return std::move(claims_);
  }

 private:
  [[nodiscard]] std::vector<const Record*> records_of_patch() const {
    std::vector<const Record*> records;
    for (const KindInfo& kind : all_kinds()) {
      if (kind.kind != Kind::override)
        std::ranges::copy(patch_.of_every_owner(kind.kind), std::back_inserter(records));
    }
    return records;
  }

  [[nodiscard]] bool is_inherited(const Record& record) const {
    const Record* there = before_.find(record.id);
    return there != nullptr && there->kind == record.kind && parts_.contains(record.id);
  }

  [[nodiscard]] RecordId id_for(RecordId id) const {
    const auto found = replaced_.find(id);
    return found != replaced_.end() ? found->second : id;
  }

  // It takes the id of what it replaces, so that what referred to that refers to it.
  void make_room_for(const Record& record) {
    const Record* rival = content_.find(record.id);
    if (rival == nullptr && !record.name.empty())
      rival = content_.named(record.kind, record.name, id_for(record.owner));
    if (const auto* translation = as<Translation>(&record); translation != nullptr && !rival)
      rival = content_.find(translation_like(*translation));
    if (rival != nullptr) replaced_[record.id] = rival->id;
    // Mods share a language, and each gives some of its translations.
    if (record.kind == Kind::language) return;
    claims_.push_back({id_for(record.id), std::string(added_part)});
    if (rival != nullptr) erase_with_owned(content_, rival->id);
  }

  RecordId translation_like(const Translation& wanted) {
    const RecordId language = id_for(wanted.owner);
    const auto [entry, is_new] = translations_.try_emplace(language);
    if (is_new) {
      for (const Translation* other : content_.all<Translation>(language))
        entry->second[{other->of, other->field, other->source}] = other->id;
    }
    return entry->second[{id_for(wanted.of), wanted.field, wanted.source}];
  }

  Result<> change(const Record& source) {
    const std::shared_ptr<Record> theirs = clone(source), record = clone(*before_.find(source.id));
    retarget(*theirs, replaced_);
    for (const std::string_view part : parts_.at(source.id)) {
      if (part == name_part) record->name = theirs->name;
      if (const Field* field = describe(source.kind).field(part))
        field->write(record.get(), *field, get(*theirs, *field));
      if (!part.empty()) claims_.push_back({source.id, std::string(part)});
    }
    return put(source, record);
  }

  Result<> add(const Record& source) {
    const std::shared_ptr<Record> record = clone(source);
    retarget(*record, replaced_);
    record->id = id_for(source.id);
    record->owner = id_for(source.owner);
    if (record->kind == Kind::surface) settle_slot(static_cast<Surface&>(*record));
    return put(source, record);
  }

  void settle_slot(Surface& surface) const {
    if (const auto* replaced = before_.find<Surface>(surface.id)) surface.slot = replaced->slot;
    if (std::ranges::count(content_.all<Surface>(), surface.slot, &Surface::slot) > 0)
      surface.slot = free_slot(content_);
  }

  Result<> put(const Record& source, const RecordPtr& record) {
    if (const auto* surface = as<Surface>(&source))
      slots_[surface->slot] = static_cast<const Surface&>(*record).slot;
    if (const auto file = patch_.asset(asset_of(record.get()))) content_.add_asset(file);
    return content_.put(record);
  }

  [[nodiscard]] TilePtr in_new_slots(const TilePtr& tile) const {
    if (std::ranges::all_of(tile->surfaces, [&](auto slot) { return slots_[slot] == slot; }))
      return tile;
    auto moved = std::make_shared<Tile>(*tile);
    for (sim::SurfaceIndex& slot : moved->surfaces) slot = slots_[slot];
    return moved;
  }

  Result<> lay_terrain(const Record& map) {
    const TerrainTiles& theirs = *patch_.tiles(map.id);
    const RecordId id = id_for(map.id);
    const bool whole =
        !is_inherited(map) || before_.tiles(id)->cells() != content_.tiles(id)->cells();
    TerrainTiles terrain = whole ? theirs : *before_.tiles(id);
    std::vector<std::size_t> indices(whole ? theirs.tiles().size() : 0);
    std::iota(indices.begin(), indices.end(), 0);
    for (const std::string_view part : whole ? Parts() : parts_.at(map.id)) {
      if (!part.starts_with(tile_part)) continue;
      std::from_chars(part.data() + tile_part.size(), part.data() + part.size(),
                      indices.emplace_back());
    }
    for (const std::size_t index : indices) {
      if (theirs.cells() != content_.tiles(id)->cells() || index >= theirs.tiles().size())
        return fail("it reshapes {}, which now has another size", full_title(patch_, map));
      terrain.set_tile(index, in_new_slots(theirs.tiles()[index]));
    }
    content_.set_tiles(id, std::move(terrain));
    return {};
  }

  Content& content_;
  const Content& patch_;
  IfMissing if_missing_;
  Content before_;  // with what is hidden gone
  std::map<RecordId, Parts> parts_;
  Replacements replaced_;
  std::array<sim::SurfaceIndex, 256> slots_{};  // in the content, of each slot in the patch
  std::map<RecordId, std::map<std::tuple<RecordId, std::string, std::string>, RecordId>>
      translations_;  // by language
  std::vector<Claim> claims_;
};

}  // namespace

Result<std::vector<Claim>> lay_over(Content& content, const Content& patch, IfMissing if_missing) {
  return Overlay(content, patch, if_missing).lay();
}

}  // namespace sandtable::formats

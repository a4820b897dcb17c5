#pragma once

#include <string_view>
#include <vector>

#include "formats/base/bytes.hpp"
#include "formats/base/result.hpp"
#include "formats/records/record.hpp"
#include "formats/records/shared_map.hpp"
#include "formats/records/terrain_tiles.hpp"

namespace sandtable::formats {

// A record that was added (no `before`), removed (no `after`) or altered.
struct RecordChange {
  RecordPtr before, after;
  [[nodiscard]] const Record& record() const { return after ? *after : *before; }
};

// Cells of a map whose surface or corner heights may differ: whole tiles, or the whole map when it
// is new or resized.
struct TerrainChange {
  RecordId map{};
  sim::CellRect cells;
};

struct Change {
  std::vector<RecordChange> records;  // by id
  std::vector<TerrainChange> terrain;

  [[nodiscard]] bool empty() const { return records.empty() && terrain.empty(); }
  [[nodiscard]] bool touches(Kind kind) const;
};

// All the records, terrain and assets of a project or pack. It is a value: copying takes constant
// time, and a copy may go to another thread. Every field in it is in range, and every name unique.
// A pointer that it returns lasts until this copy next changes.
class Content {
 public:
  [[nodiscard]] const Record* find(RecordId id) const;
  [[nodiscard]] const Record* named(Kind kind, std::string_view name, RecordId owner = {}) const;
  [[nodiscard]] std::size_t count(Kind kind, RecordId owner = {}) const;
  // In order of id.
  [[nodiscard]] std::vector<const Record*> all(Kind kind, RecordId owner = {}) const;
  [[nodiscard]] std::vector<const Record*> of_every_owner(Kind kind) const;
  // As people expect them: by position or time if they have one, else by name. Missions go chapter
  // by chapter, and skirmishes last.
  [[nodiscard]] std::vector<const Record*> listed(Kind kind, RecordId owner = {}) const;

  template <class T>
  [[nodiscard]] const T* find(RecordId id) const {
    return as<T>(find(id));
  }
  template <class T>
  [[nodiscard]] const T* named(std::string_view name, RecordId owner = {}) const {
    return as<T>(named(T::tag, name, owner));
  }
  template <class T>
  [[nodiscard]] std::vector<const T*> all(RecordId owner = {}) const {
    std::vector<const T*> typed;
    for (const Record* record : all(T::tag, owner)) typed.push_back(static_cast<const T*>(record));
    return typed;
  }

  // Not null for a map that exists, and of its size.
  [[nodiscard]] const TerrainTiles* tiles(RecordId map) const;
  [[nodiscard]] std::shared_ptr<const Bytes> asset(AssetId id) const;
  // Those that a record uses, in order.
  [[nodiscard]] std::vector<AssetId> used_assets() const;

  // Whether any record refers to this id, which may be that of one since deleted.
  [[nodiscard]] bool is_used(RecordId id) const;

  // Of a mod's project, the pack that it inherits from; else null.
  [[nodiscard]] const std::shared_ptr<const Content>& base() const { return base_; }

  // These change just what they are given. Authors' edits are in project/edits.

  // Adds or replaces by id. A map that is new or has another size becomes flat.
  [[nodiscard]] Result<> put(const RecordPtr& record);
  // Leaves what the record owns, which the caller must also erase.
  void erase(RecordId id);
  // `tiles` must be of the map's size.
  void set_tiles(RecordId map, TerrainTiles tiles);
  AssetId add_asset(std::shared_ptr<const Bytes> bytes);
  void set_base(std::shared_ptr<const Content> base) { base_ = std::move(base); }

  // Takes time in proportion to the difference if one was copied from the other.
  friend Change difference(const Content& before, const Content& after);

 private:
  [[nodiscard]] Result<> check_place(const Record& record) const;
  void unlist(const Record& record);
  void count_uses(const Record& user, std::int32_t by);

  SharedMap<RecordPtr> records_;
  SharedMap<SharedMap<const Record*>> members_;  // by kind and owner, then by id
  SharedMap<const Record*> names_;
  SharedMap<std::shared_ptr<const TerrainTiles>> tiles_;
  SharedMap<std::shared_ptr<const Bytes>> assets_;
  SharedMap<std::int32_t> use_counts_;
  std::shared_ptr<const Content> base_;
};

[[nodiscard]] Change difference(const Content& before, const Content& after);

// The file of a model, a sound, a kept run or a note, the game's icon or a mod's base; none for any
// other record, or for null.
[[nodiscard]] AssetId asset_of(const Record* record);
// The records that have files.
[[nodiscard]] std::vector<const Record*> asset_records(const Content& content);

// The checks of Content::put that need no other record.
[[nodiscard]] Result<> check_fields(const Record& record);

[[nodiscard]] std::uint64_t hash_of(const Record& record);
[[nodiscard]] std::uint64_t hash_of(ByteView bytes);

}  // namespace sandtable::formats

#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace sandtable::formats {

// Permanent, and unique in a project whatever the kind. A placement's id is also its sim::UnitId.
enum class RecordId : std::uint64_t { none = 0 };

// Names an imported file by the hash of its bytes.
enum class AssetId : std::uint64_t { none = 0 };

// An owner's kind comes before the kinds that it owns.
enum class Kind : std::uint8_t {
  model,
  sound,
  surface,
  movement_class,
  unit_type,
  faction,
  resource,
  unit_class,
  technology,
  ability,
  ai_profile,
  game,
  settings,
  map,
  start,
  scenery,
  chapter,
  variable,
  mission,
  group,
  region,
  route,
  placement,
  frame,
  node,
  cutscene,
  actor,
  camera_key,
  actor_key,
  line,
  cue,
  language,
  translation,
  mod,
  override,
  kept_run,
  probe,
  note,
};
inline constexpr std::size_t kind_count = static_cast<std::size_t>(Kind::note) + 1;

// What every record has. The structs in records.hpp add the fields of each kind.
struct Record {
  Kind kind{};
  RecordId id{};
  RecordId owner{};  // its map or mission, for the kinds that belong to one
  std::string name;  // a label, unique among its owner's records of that kind; some may have none
};

using RecordPtr = std::shared_ptr<const Record>;

template <Kind Tag>
struct RecordOf : Record {
  static constexpr Kind tag = Tag;
  RecordOf() : Record{.kind = Tag} {}
};

// Null unless `record` is a T.
template <class T>
[[nodiscard]] const T* as(const Record* record) {
  return record != nullptr && record->kind == T::tag ? static_cast<const T*>(record) : nullptr;
}

}  // namespace sandtable::formats

#pragma once

#include <span>

#include "formats/records/fields.hpp"
#include "project/edits/edit.hpp"

// Edits for records of every kind. On a symmetric map each also acts on the mirror images.
namespace sandtable::project {

using Ids = std::span<const RecordId>;

// Gives the record its id, and references that are `none` their usual records. A surface gets a
// free slot, a map flat ground, and a mission the last position. A name in use is refused.
[[nodiscard]] Result<RecordId> add_record(Content& content, const Record& record);

// Replaces the record that has the same id.
[[nodiscard]] Result<> update_record(Content& content, const Record& record);

// The records may be of different kinds, if each has a field of this name.
[[nodiscard]] Result<> set_field(Content& content, Ids ids, std::string_view field,
                                 const formats::Value& value);

[[nodiscard]] Result<> rename_record(Content& content, RecordId id, std::string_view name);

// Also removes what they own, their translations, a node's links and an actor's keys. Other
// references to them remain, as findings, except that units leave a removed group, nodes a frame,
// missions a chapter and rules a surface. Ground painted with a removed surface takes its map's
// own.
[[nodiscard]] Result<> remove_records(Content& content, Ids ids);

// Copies a record with all it owns, and a map's terrain. An empty name picks a free one.
[[nodiscard]] Result<RecordId> duplicate_record(Content& content, RecordId id,
                                                std::string_view name = {});

// `wanted`, or if that is taken "wanted_2", "wanted_3" and so on.
[[nodiscard]] std::string free_name(const Content& content, Kind kind, std::string_view wanted,
                                    RecordId owner = {});

struct Use {
  RecordId user{};
  std::string_view field;  // "terrain" for a map that is painted with a surface
  RecordId used{};
};

// What refers to these records, apart from what would be removed along with them.
[[nodiscard]] std::vector<Use> find_uses(const Content& content, Ids ids);

struct UseLine {
  std::string text;
  std::vector<RecordId> users;
};

// A line for each user, with many alike as one: "240 placements of mission 'clash' (type)".
[[nodiscard]] std::vector<UseLine> list_uses(const Content& content, std::span<const Use> uses);
// Their texts alone.
[[nodiscard]] std::vector<std::string> describe_uses(const Content& content,
                                                     std::span<const Use> uses);

}  // namespace sandtable::project

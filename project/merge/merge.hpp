#pragma once

#include <set>

#include "formats/records/fields.hpp"
#include "project/edits/edit.hpp"

// Three-way merging, by field and by terrain cell.
namespace sandtable::project {

struct ConflictKey {
  RecordId record{};
  std::string part;  // a field's name, or "name", "terrain" or "existence"
  auto operator<=>(const ConflictKey&) const = default;
};

// Both sides changed the same thing, and differently.
struct Conflict {
  ConflictKey key;
  std::string title;               // of the record
  std::string base, ours, theirs;  // for people
  sim::CellRect cells;             // of terrain
};

// Where each conflict goes. By default it is ours, but what one side deleted and the other changed
// is kept, and of two records with one name theirs is renamed: so no work is lost unasked.
struct Choices {
  std::set<ConflictKey> ours, theirs;
  static Choices all(std::span<const Conflict> conflicts, bool theirs);
};

struct Merged {
  Content content;
  std::vector<Conflict> conflicts;  // settled or not
};

// With an empty base, nothing counts as deleted and whatever differs is a conflict.
[[nodiscard]] Result<Merged> merge(const Content& base, const Content& ours, const Content& theirs,
                                   const Choices& choices = {});

// One record that both sides have. Without `base`, whatever differs is a conflict. It adds to
// `conflicts`.
[[nodiscard]] formats::RecordPtr merge_record(const Content& names, const Record* base,
                                              const Record& ours, const Record& theirs,
                                              const Choices& choices,
                                              std::vector<Conflict>& conflicts);

// "unit_type 'tank': health was 320; ours 400, theirs 350"
[[nodiscard]] std::string to_text(const Conflict& conflict);

}  // namespace sandtable::project

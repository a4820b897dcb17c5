#pragma once

#include <span>

#include "formats/records/fields.hpp"
#include "formats/records/ownership.hpp"
#include "project/edits/edit.hpp"

// Ids and ownership, for the other files of this folder.
namespace sandtable::project {

// An id for a record that has none. It is a hash of the record, so that the same edits give the
// same ids while different ones on two branches do not collide. It is never one that exists or is
// still referred to.
[[nodiscard]] RecordId new_id(const Content& content, const Record& record);

// The error says that there is no such record.
[[nodiscard]] Result<const Record*> existing(const Content& content, RecordId id);
template <class T>
[[nodiscard]] Result<T> copy_of(const Content& content, RecordId id) {
  if (const T* record = content.find<T>(id)) return *record;
  return fail("the record is gone, or is of another kind");
}

using formats::Replacements;

// The name of one of the record's fields, or of the list that it is a column of.
[[nodiscard]] std::string_view outer_name(const Record& record, const formats::Field& leaf);

}  // namespace sandtable::project

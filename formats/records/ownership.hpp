#pragma once

#include <map>

#include "formats/records/content.hpp"

// How records belong to and refer to each other.
namespace sandtable::formats {

[[nodiscard]] std::vector<const Record*> owned_by(const Content& content, RecordId owner);
void erase_with_owned(Content& content, RecordId id);

// Points references at the records that replace their targets.
using Replacements = std::map<RecordId, RecordId>;
void retarget(Record& record, const Replacements& replacements);

}  // namespace sandtable::formats

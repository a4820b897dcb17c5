#pragma once

#include <string>

namespace sandtable::project {

// Every kind of record and every field, in Markdown. It is docs/records.md.
[[nodiscard]] std::string records_reference();

}  // namespace sandtable::project

#pragma once

#include <string>
#include <vector>

#include "formats/base/bytes.hpp"
#include "formats/base/result.hpp"

// gettext's PO files, in UTF-8.
namespace sandtable::formats {

struct PoEntry {
  std::string context, source, text;
  std::string note;  // for the translator
  bool fuzzy = false;
  std::string old_source;  // what a fuzzy text was made from, if that is known
};

struct Catalogue {
  std::string project, language;
  std::vector<PoEntry> entries;
};

[[nodiscard]] Result<Bytes> encode_po(const Catalogue& catalogue);
// Obsolete entries are left out. An error gives the line.
[[nodiscard]] Result<Catalogue> decode_po(ByteView bytes);

}  // namespace sandtable::formats

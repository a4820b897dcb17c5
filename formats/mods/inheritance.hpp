#pragma once

#include "formats/pack/pack.hpp"
#include "formats/records/mod_records.hpp"

// A mod's project: content that began as a pack, its base, and what it has changed since.
namespace sandtable::formats {

// Null unless the content is a mod's.
[[nodiscard]] const Mod* own_mod(const Content& content);

// Makes Content::base agree with the content's own manifest. It is quick if it does already.
[[nodiscard]] Result<> settle_base(Content& content);

// The base's version of a record. Null if there is none, or no base.
[[nodiscard]] inline const Record* inherited(const Content& content, RecordId id) {
  return content.base() ? content.base()->find(id) : nullptr;
}

struct Alteration {
  enum class Way : std::uint8_t { added, overridden, hidden };

  Way way{};
  const Record* record = nullptr;  // the base's, if it is hidden
  std::vector<std::string> parts;  // those overridden: fields, "name", or "tile N" of a map
};
inline constexpr std::string_view name_part = "name", tile_part = "tile ";

// In order of kind. What a hidden record owned is left out. Empty without a base.
[[nodiscard]] std::vector<Alteration> alterations(const Content& content);

}  // namespace sandtable::formats

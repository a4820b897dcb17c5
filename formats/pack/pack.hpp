#pragma once

#include <filesystem>

#include "formats/records/content.hpp"

namespace sandtable::formats {

// A compiled game: id-keyed records, linked when a mission starts.
struct Pack {
  Content content;
};

// The same content gives the same bytes.
[[nodiscard]] Bytes encode_pack(const Pack& pack);
// Trusts nothing: every length, value and name is checked.
[[nodiscard]] Result<Pack> decode_pack(ByteView bytes);
// Errors name the file.
[[nodiscard]] Result<Pack> read_pack(const std::filesystem::path& path);

}  // namespace sandtable::formats

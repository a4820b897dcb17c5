#pragma once

#include "formats/mods/inheritance.hpp"

namespace sandtable::formats {

inline constexpr std::string_view mod_extension = ".stmod";

// A compiled mod's patch, less its base.
[[nodiscard]] Result<Bytes> encode_mod(const Pack& compiled);
// The patch, which has a manifest. It trusts nothing, and errors name the file.
[[nodiscard]] Result<Content> read_mod(const std::filesystem::path& path);

// Letters, digits, dots, dashes and underscores, so that lists of ids can be typed.
[[nodiscard]] Result<> check_mod_id(std::string_view id);
// "1.10" is [1, 10]. Zeros at the end are dropped, so that these compare as versions should.
[[nodiscard]] Result<std::vector<std::uint32_t>> parse_version(std::string_view text);
// Its id, and each version that it states.
[[nodiscard]] Result<> check_manifest(const Mod& mod);

}  // namespace sandtable::formats

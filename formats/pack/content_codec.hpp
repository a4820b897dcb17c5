#pragma once

#include <span>

#include "formats/archive/archive.hpp"
#include "formats/records/content.hpp"

// The bytes of content, which packs and mods share.
namespace sandtable::formats {

inline constexpr std::uintmax_t pack_size_limit = std::uintmax_t{2} << 30;

[[nodiscard]] Bytes encode_content(const Content& content, std::span<const AssetId> assets,
                                   ArchiveKind as);
[[nodiscard]] Result<Content> decode_content(ByteView bytes, ArchiveKind as);

}  // namespace sandtable::formats

#pragma once

#include <span>

#include "formats/base/bytes.hpp"
#include "formats/base/result.hpp"
#include "formats/records/terrain_tiles.hpp"

// Terrain tiles as projects and packs store them. Both directions use every core.
namespace sandtable::formats {

[[nodiscard]] std::vector<Bytes> encode_tiles(std::span<const TilePtr> tiles);
// Refuses damaged data, and heights beyond the simulation's limit.
[[nodiscard]] Result<std::vector<TilePtr>> decode_tiles(std::span<const Bytes> encoded);

}  // namespace sandtable::formats

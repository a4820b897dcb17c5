#pragma once

#include <map>

#include "formats/records/content.hpp"

// A terrain tile in the text form: a legend of its surfaces, then a line for each row of heights in
// millimetres, then one for each row of surfaces. "7*20" is twenty sevens.
namespace sandtable::project {

using SurfaceIds = std::map<sim::SurfaceIndex, formats::RecordId>;

[[nodiscard]] std::string tile_text(const formats::TerrainTiles& terrain, std::size_t tile,
                                    const SurfaceIds& surfaces);

// The legend's surfaces take the slots that they have in `content`.
[[nodiscard]] Result<formats::TilePtr> read_tile_text(const formats::Content& content,
                                                      const formats::TerrainTiles& terrain,
                                                      std::size_t tile, std::string_view text);

}  // namespace sandtable::project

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

// A tile's file apart from its project, as git hands it over.
struct LooseTile {
  std::map<std::int32_t, formats::RecordId> legend;
  std::vector<std::vector<std::int32_t>> rows;  // heights, then surfaces
  std::size_t height_rows = 0;
};
[[nodiscard]] Result<LooseTile> read_loose_tile(std::string_view text);
[[nodiscard]] std::string loose_tile_text(const LooseTile& tile);
// Renumbers `tile`'s surfaces as `model` has them, and gives it a legend that covers both.
void adopt_legend(const LooseTile& model, LooseTile& tile);

}  // namespace sandtable::project

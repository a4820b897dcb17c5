#pragma once

#include <filesystem>
#include <span>

#include "formats/records/records.hpp"
#include "project/edits/edit.hpp"
#include "project/terrain/scatter.hpp"
#include "sim/mapgen/generate.hpp"

// Edits for a map's ground. A terrain here is the author's, without the water level, and its
// surfaces are the slots of Surface records.
namespace sandtable::project {

// A working copy for tools to change. Keep it up to date with TerrainTiles::read.
[[nodiscard]] sim::Terrain authored_terrain(const Content& content, const formats::Map& map);

// Stores these cells and their corners from a working copy, as a stroke leaves them.
[[nodiscard]] Result<> write_terrain(Content& content, RecordId map, const sim::Terrain& terrain,
                                     std::span<const sim::CellRect> cells);

// Runs a tool of project/terrain on a fresh working copy, with the map's symmetry, and stores what
// it touched. Making the copy takes time in proportion to the map.
using TerrainTool = std::function<Touched(sim::Terrain& terrain, formats::Symmetry symmetry)>;
[[nodiscard]] Result<> edit_terrain(Content& content, RecordId map, const TerrainTool& tool);

// A PNG or JPEG as a mask: pixels that are light and not clear are set. Errors name the file.
[[nodiscard]] Result<Mask> read_mask(const std::filesystem::path& file);

// Adds scenery at each spot that has none yet, with one of `models` chosen by its place.
[[nodiscard]] Result<> scatter_scenery(Content& content, RecordId map,
                                       std::span<const RecordId> models,
                                       std::span<const ScatterSpot> spots);

// Sets the symmetry, and replaces the terrain and objects of the rest of the map, in all its
// missions, with images of the kept part (see Images::part_of).
[[nodiscard]] Result<> make_map_symmetric(Content& content, RecordId map,
                                          formats::Symmetry symmetry, int kept_part);

// A new map with the size and heights of `terrain`, as from a heightmap, covered in the usual
// surface.
[[nodiscard]] Result<RecordId> add_map(Content& content, std::string_view name,
                                       const sim::Terrain& terrain);

// Gives a map the size and heights of `terrain`. Its paint stays if its size does.
[[nodiscard]] Result<> replace_heights(Content& content, RecordId map, const sim::Terrain& terrain);

// Replaces a map's ground, size, water level, scenery and starts, keeping its symmetry. Surfaces
// that the project lacks, such as crops, are added.
[[nodiscard]] Result<> adopt_generated(Content& content, RecordId map,
                                       const sim::GeneratedMap& generated);

// The part of the map that stays put when its size changes.
enum class Anchor : std::uint8_t {
  north_west,
  north,
  north_east,
  west,
  centre,
  east,
  south_west,
  south,
  south_east,
};

// A map's new bounds in its present cells; they may reach beyond it on any side.
[[nodiscard]] sim::CellRect anchored_bounds(const formats::Map& map, sim::Cell cells,
                                            Anchor anchor);
// The objects of the map and its missions that these bounds would leave out.
[[nodiscard]] std::vector<RecordId> cut_by_resize(const Content& content, RecordId map,
                                                  sim::CellRect bounds);
// Crops or grows. New ground continues the edge; objects and cutscenes keep their ids and their
// ground, and objects that are cut are removed. Bounds that are off centre end the map's symmetry.
[[nodiscard]] Result<> resize_map(Content& content, RecordId map, sim::CellRect bounds);

}  // namespace sandtable::project

#pragma once

#include "formats/records/records.hpp"
#include "project/edits/edit.hpp"

namespace sandtable::project {

// How many places show the same thing: 1, 2 or 4. Image 0 is the original.
[[nodiscard]] int image_count(formats::Symmetry symmetry);

[[nodiscard]] sim::Point image_of(const formats::Map& map, int image, sim::Point point);
[[nodiscard]] sim::Angle image_of(const formats::Map& map, int image, sim::Angle facing);
// Teams swap in pairs (0 and 1, 2 and 3), or go round in fours on a quarter-turn map that has
// four. A team with no partner among `team_count` keeps its images.
[[nodiscard]] sim::TeamIndex image_team(const formats::Map& map, int image, sim::TeamIndex team,
                                        std::size_t team_count);

// Makes any tool symmetric. `terrain` differs from `before` in `cells` and their corners: this
// copies each difference to its images, and returns the cells that now differ, `cells` first. Where
// the tool reached two images of one corner, the greater change wins. Call it after each dab.
[[nodiscard]] std::vector<sim::CellRect> mirror_changes(const formats::Map& map,
                                                        const formats::TerrainTiles& before,
                                                        sim::CellRect cells, sim::Terrain& terrain);

// Sets the symmetry, and replaces the terrain and objects of the rest of the map, in all its
// missions, with images of the half or quarter that holds `keep`.
[[nodiscard]] Result<> make_symmetric(Content& content, RecordId map, formats::Symmetry symmetry,
                                      sim::Point keep);

}  // namespace sandtable::project

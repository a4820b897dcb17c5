#pragma once

#include "formats/heightmap/heightmap.hpp"
#include "sim/mapgen/generate.hpp"
#include "studio/tools/session.hpp"

// What the dialogs that make a map choose, and what those choices make.
namespace sandtable::studio {

struct ImportPlan {
  formats::HeightImport options;
  // Resamples the crop and stretches its heights, since real ground is far too large to fight on.
  bool fit = false;
  std::int32_t fitted_cells = 256;  // along the longer side
  sim::Length fitted_relief = sim::metres(110);
  sim::Percent flooded{0};  // the share of the ground that lies under water
  bool sea = false;         // puts the water at height zero instead
  bool paint = true;
};

// Fits a file of real ground, and takes any other as it is.
[[nodiscard]] ImportPlan usual_plan(const formats::Heightmap& heightmap);

struct PlannedGround {
  sim::Terrain terrain;
  std::optional<sim::Length> water_level;
  std::size_t no_data = 0;
};
[[nodiscard]] Result<PlannedGround> planned_ground(const formats::Heightmap& heightmap,
                                                   const ImportPlan& plan);
[[nodiscard]] Result<RecordId> add_planned_map(Content& content, std::string_view name,
                                               const PlannedGround& ground, bool paint);

struct GenerationPlan {
  sim::MapRecipe recipe;
  bool flat = false;
  formats::Symmetry symmetry = formats::Symmetry::none;
};
// Replaces the ground of `replaced`, or if that is none adds a map called `name`.
[[nodiscard]] Result<RecordId> generate(Content& content, const GenerationPlan& plan,
                                        std::string_view name, RecordId replaced);

// Levels the ground and fells the woods where a base is to stand.
[[nodiscard]] Result<> make_clearing(Content& content, RecordId map, sim::Point at);
// Gives a mission with no units a generated force, if its map has starts. Any other id is ignored.
[[nodiscard]] Result<> man_the_starts(Content& content, RecordId mission);

// With a team for the player and an enemy, or three on a map of four parts.
[[nodiscard]] Result<RecordId> add_mission_on(Content& content, RecordId map);

}  // namespace sandtable::studio

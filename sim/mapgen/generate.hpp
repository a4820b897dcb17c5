#pragma once

#include <optional>
#include <vector>

#include "sim/scenario/terrain.hpp"

namespace sandtable::sim {

enum class Landscape : std::uint8_t { hills, islands, volcanoes, bocage };

// What a generated cell is made of. The caller maps each to a surface of its project.
enum class Ground : SurfaceIndex {
  grass,
  mud,
  sand,
  snow,
  rock,
  shallow_water,
  deep_water,
  lava,
  ore,
  forest,
  road,
  wheat,
  ploughland,
  pasture,
  orchard,
  hedge,
};
inline constexpr std::size_t ground_count = 16;

struct MapRecipe {
  Landscape landscape = Landscape::hills;
  std::uint64_t seed = 1;
  std::int32_t width = 256, depth = 256;  // cells
  Length cell_size = metres(4);
  Length relief = metres(60);  // from the water to the highest ground
  // Each gets level, open ground, and a way to the others that fords any water between them.
  // If there are none, two are made, in the west and the east.
  std::vector<Point> starts;
};

struct HouseSite {
  Point at;
  Angle facing;
};

struct GeneratedMap {
  Terrain terrain;  // its surfaces are `Ground` values, water included
  std::optional<Length> water_level;
  std::vector<Point> starts;
  std::vector<HouseSite> houses;  // along the village street
};

// The same recipe gives the same map on every machine.
[[nodiscard]] GeneratedMap generate_map(const MapRecipe& recipe);

}  // namespace sandtable::sim

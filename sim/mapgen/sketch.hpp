#pragma once

#include <vector>

#include "sim/mapgen/generate.hpp"
#include "sim/mapgen/noise.hpp"

// The stages of map generation. The water stands at height zero throughout.
namespace sandtable::sim::mapgen {

struct Volcano {
  Point at;
  Length radius;
};

// A recipe, and the few large decisions drawn from its seed.
struct Plan {
  explicit Plan(const MapRecipe& wanted);

  // An independent seed for each use of noise.
  [[nodiscard]] std::uint64_t seed(std::uint64_t purpose) const;

  MapRecipe recipe;  // with its starts filled in
  Point extent;
  Length feature;  // from one hill to the next
  Length camp;     // the radius of the level ground at a start
  std::vector<Volcano> volcanoes;
};

// The land's large shapes, on a grid coarse enough to erode and to search whatever the map's size.
[[nodiscard]] Terrain sketch_land(const Plan& plan);

// Cuts valleys where water would run, and fills hollows, so that all land drains.
void erode(Terrain& sketch, std::uint64_t seed);

// The sketch at the map's own cell size.
[[nodiscard]] Terrain enlarge(const Terrain& sketch, const Plan& plan);

// Gives each start dry, level ground.
void level_camps(Terrain& terrain, const Plan& plan);

// Sets each cell's `Ground` from its height, its slope and the landscape.
void cover_ground(Terrain& terrain, const Plan& plan);

// Shapes the ground for roads that join the starts, with fords where they cross water. Returns
// each road's line.
std::vector<std::vector<Point>> grade_roads(Terrain& terrain, const Terrain& sketch,
                                            const Plan& plan);

void pave(Terrain& terrain, const std::vector<Point>& road);

// Lines the middle of a road with houses, and clears their plots.
[[nodiscard]] std::vector<HouseSite> build_village(Terrain& terrain, const std::vector<Point>& road,
                                                   const Plan& plan);

// Calls `visit(cell)` for the cells or corners in `bounds` that may lie within the circle.
template <class Visit>
void for_each_around(const Terrain& terrain, CellRect bounds, Point centre, Length radius,
                     Visit visit) {
  const CellRect box =
      only(terrain.cell_at(centre)).grown(radius.raw / terrain.cell_size.raw + 2).clipped(bounds);
  for (std::int32_t z = box.z0; z < box.z1; ++z) {
    for (std::int32_t x = box.x0; x < box.x1; ++x) visit(Cell{x, z});
  }
}

inline Point corner_point(const Terrain& terrain, Cell corner) {
  return {terrain.cell_size * corner.x, terrain.cell_size * corner.z};
}

inline void set_ground(Terrain& terrain, Cell cell, Ground ground) {
  terrain.surfaces[terrain.cell_index(cell)] = static_cast<SurfaceIndex>(ground);
}

inline constexpr Length wading_depth{1500};

}  // namespace sandtable::sim::mapgen

#include "sim/mapgen/generate.hpp"

#include "sim/mapgen/sketch.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::sim {

GeneratedMap generate_map(const MapRecipe& recipe) {
  const mapgen::Plan plan(recipe);
  Terrain sketch = mapgen::sketch_land(plan);
  mapgen::erode(sketch, recipe.seed);

  GeneratedMap map{.terrain = mapgen::enlarge(sketch, plan),
                   .water_level = Length{},
                   .starts = plan.recipe.starts};
  for (Length& height : map.terrain.heights) height = std::min(height, limits::height);
  mapgen::level_camps(map.terrain, plan);
  const std::vector<std::vector<Point>> roads = mapgen::grade_roads(map.terrain, sketch, plan);
  mapgen::cover_ground(map.terrain, plan);
  if (recipe.landscape == Landscape::bocage && !roads.empty()) {
    map.houses = mapgen::build_village(map.terrain, roads.front(), plan);
  }
  for (const std::vector<Point>& road : roads) mapgen::pave(map.terrain, road);
  return map;
}

}  // namespace sandtable::sim

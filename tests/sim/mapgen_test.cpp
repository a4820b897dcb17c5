#include <set>

#include "sim/mapgen/generate.hpp"
#include "tests/sim/game.hpp"

namespace sandtable::tests {
namespace {

constexpr std::array landscapes{Landscape::hills, Landscape::islands, Landscape::volcanoes,
                                Landscape::bocage};

// Wheels, which the most kinds of ground stop.
Scenario for_wheels(const GeneratedMap& map) {
  MovementRules wheels{.max_slope{45}, .surface_costs = std::vector(ground_count, open_ground)};
  for (const Ground barrier : {Ground::deep_water, Ground::lava, Ground::forest, Ground::hedge}) {
    wheels.surface_costs[static_cast<std::size_t>(barrier)] = impassable;
  }
  return {.terrain = std::make_shared<Terrain>(map.terrain), .movements{wheels}};
}

TEST(MapGenerators, EveryStartCanDriveToEveryOther) {
  for (std::uint64_t seed = 0; seed < sweep(12); ++seed) {
    Dice dice(seed);
    MapRecipe recipe{.landscape = landscapes[seed % 4],
                     .seed = seed,
                     .width = 64 + dice.below(120),
                     .depth = 64 + dice.below(120)};
    recipe.relief = metres(10 + dice.below(90));
    for (int count = dice.below(5); count > 0; --count) {
      recipe.starts.push_back(
          dice.point({recipe.cell_size * recipe.width, recipe.cell_size * recipe.depth}));
    }
    const GeneratedMap map = generate_map(recipe);
    const Survey survey(for_wheels(map), 0, 0);
    ASSERT_FALSE(map.starts.empty());
    for (const Point start : map.starts)
      ASSERT_TRUE(survey.route(map.starts.front(), start)) << seed;
  }
}

TEST(MapGenerators, EachLandscapeHasItsFeatures) {
  using enum Ground;
  const std::array<std::vector<Ground>, 4> features{
      {{grass, forest, shallow_water, road},
       {deep_water, sand, shallow_water},
       {lava, rock},
       {hedge, wheat, ploughland, pasture, orchard, road}}};
  for (std::size_t kind = 0; kind < landscapes.size(); ++kind) {
    const GeneratedMap map =
        generate_map({.landscape = landscapes[kind], .width = 160, .depth = 160});
    std::set<Ground> found;
    for (const SurfaceIndex surface : map.terrain.surfaces) found.insert(Ground{surface});
    EXPECT_THAT(found, testing::IsSupersetOf(features[kind])) << kind;
    if (landscapes[kind] == Landscape::bocage) {
      EXPECT_FALSE(map.houses.empty());
    }
  }
}

TEST(MapGenerators, TheSeedChangesTheMapAndAnySizeWorks) {
  for (const Landscape landscape : landscapes) {
    for (const auto& [width, depth] : {std::pair(1, 1), std::pair(2, 90), std::pair(33, 7)}) {
      const Terrain terrain = generate_map({landscape, 1, width, depth}).terrain;
      EXPECT_EQ(std::ssize(terrain.surfaces), width * depth);
      EXPECT_EQ(std::ssize(terrain.heights), (width + 1) * (depth + 1));
    }
    EXPECT_FALSE(generate_map({landscape, 1, 48, 48}).terrain ==
                 generate_map({landscape, 2, 48, 48}).terrain);
  }
}

}  // namespace
}  // namespace sandtable::tests

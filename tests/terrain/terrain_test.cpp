#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

#include "project/terrain/course.hpp"
#include "project/terrain/scatter.hpp"
#include "sim/math/geometry.hpp"
#include "sim/math/random.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::project {
namespace {

using sim::metres;
using sim::Terrain;

constexpr Symmetry plain = Symmetry::none;

sim::Point at(int x, int z) { return {metres(x), metres(z)}; }

// Rises 0.5 m a cell eastwards, with up to `grit` of noise.
Terrain hillside(int width, int depth, sim::Length grit = {}, sim::Length cell = metres(4)) {
  Terrain terrain = Terrain::flat(width, depth, cell);
  for (std::size_t index = 0; index < terrain.heights.size(); ++index) {
    terrain.heights[index] = {static_cast<std::int32_t>(index % (width + 1)) * 500 +
                              sim::below(sim::random_bits(1, index), grit.raw)};
  }
  return terrain;
}

Terrain after(Terrain terrain, BrushTool tool, std::vector<sim::Point> path,
              sim::Length height = {}) {
  const Brush brush{.radius = metres(40), .strength = {100}, .falloff = {30}};
  apply_stroke(terrain, {tool, brush, height, {.surface = 1}, 1, std::move(path)}, plain);
  return terrain;
}

std::ptrdiff_t painted(const Terrain& terrain) { return std::ranges::count(terrain.surfaces, 1); }

using Operation = std::function<Touched(Terrain&, Symmetry)>;

// Every operation, on a seeded path that wanders over the axes and off the map.
std::vector<Operation> every_operation(std::uint64_t seed, sim::Point extent) {
  std::vector<sim::Point> path{{extent.x / 2, extent.z / 2}};
  for (int step = 0; step < 3; ++step) {
    path.push_back({{sim::below(sim::random_bits(seed, step, 0), extent.x.raw + 8000) - 4000},
                    {sim::below(sim::random_bits(seed, step, 1), extent.z.raw + 8000) - 4000}});
  }
  const Paint paint{.surface = 2, .filter = {.max_slope = {{60}}}};
  std::vector<Operation> all;
  for (int tool = 0; tool <= static_cast<int>(BrushTool::paint); ++tool) {
    const Brush brush{.radius = metres(14), .shape = static_cast<BrushShape>((seed + tool) % 3)};
    const Stroke stroke{static_cast<BrushTool>(tool), brush, metres(3), paint, seed, path};
    all.emplace_back([=](Terrain& map, Symmetry kind) { return apply_stroke(map, stroke, kind); });
  }
  for (const CourseKind kind : {CourseKind::ramp, CourseKind::road, CourseKind::river}) {
    const Course course{.kind = kind, .points = path, .surface = 3, .edge_surface = 4};
    all.emplace_back([=](Terrain& map, Symmetry how) { return apply_course(map, course, how); });
  }
  const std::vector<PaintRule> rules{{{.surface = 5}, {40}, metres(20)}};
  all.insert(
      all.end(),
      {[=](Terrain& map, Symmetry kind) {
         return raise_mound(map, path[1], metres(30), metres(5), kind);
       },
       [=](Terrain& map, Symmetry kind) { return paint_rect(map, {-2, 3, 14, 6}, paint, kind); },
       [=](Terrain& map, Symmetry kind) { return paint_fill(map, path[2], {.surface = 6}, kind); },
       [=](Terrain& map, Symmetry kind) {
         return paint_mask(map, {3, 1, {true, false, false}}, paint, kind);
       },
       [=](Terrain& map, Symmetry kind) { return paint_by_rules(map, rules, seed, kind); }});
  return all;
}

bool changed_only_within(const Terrain& before, const Terrain& now, const Touched& touched) {
  for (int z = 0; z < now.depth; ++z) {
    for (int x = 0; x < now.width; ++x) {
      bool same = before.surface({x, z}) == now.surface({x, z});
      for (const sim::Cell corner : {sim::Cell{x, z}, {x + 1, z}, {x, z + 1}, {x + 1, z + 1}}) {
        same &= before.height(corner) == now.height(corner);
      }
      const auto holds = [&](sim::CellRect area) { return area.contains({x, z}); };
      if (!same && std::ranges::none_of(touched, holds)) return false;
    }
  }
  return true;
}

TEST(Symmetry, EveryOperationKeepsItExactlyAndReportsWhatItChanged) {
  std::uint64_t seed = 0;
  for (int kind = 0; kind <= static_cast<int>(Symmetry::quarter_turn); ++kind) {
    const auto symmetry = static_cast<Symmetry>(kind);
    for (const auto& [width, depth] : {std::pair{24, 24}, {25, 25}, {24, 17}, {21, 30}}) {
      Terrain terrain = hillside(width, depth, metres(3), {4000 + width % 2});
      make_symmetric(terrain, symmetry, width % 4);
      ASSERT_TRUE(is_symmetric(terrain, symmetry));
      int index = 0;
      for (const Operation& operation : every_operation(++seed, terrain.extent())) {
        SCOPED_TRACE(testing::Message() << kind << ", " << width << " wide, operation " << index++);
        const Terrain before = terrain;
        const Touched touched = operation(terrain, symmetry);
        ASSERT_TRUE(is_symmetric(terrain, symmetry));
        ASSERT_TRUE(changed_only_within(before, terrain, touched));
      }
    }
  }
}

TEST(Symmetry, AStrokeOnItsOwnImageCountsOnce) {
  Terrain single = Terrain::flat(20, 20, metres(4)), fourfold = single;
  const Stroke stroke{.path = {at(40, 40)}};
  apply_stroke(single, stroke, plain);
  apply_stroke(fourfold, stroke, Symmetry::quarter_turn);
  EXPECT_TRUE(single == fourfold);
  EXPECT_GT(single.height({10, 10}), sim::Length{});
}

TEST(Symmetry, MakingItKeepsTheChosenPart) {
  const Terrain before = hillside(32, 32, metres(2));
  EXPECT_FALSE(is_symmetric(before, Symmetry::mirror_x));
  for (const Symmetry symmetry : {Symmetry::mirror_both, Symmetry::quarter_turn}) {
    const Images images(symmetry, before);
    for (int part = 0; part < images.count(); ++part) {
      Terrain terrain = before;
      make_symmetric(terrain, symmetry, part);
      const sim::Point kept = images.point(at(12, 28), part);
      EXPECT_EQ(images.part_of(kept), part);
      EXPECT_EQ(terrain.height_at(at(12, 28)), before.height_at(kept));
    }
  }
}

TEST(Symmetry, FacingsTurnWithPlaces) {
  const Terrain terrain = Terrain::flat(32, 32, metres(4));
  for (const Symmetry symmetry : {Symmetry::mirror_both, Symmetry::quarter_turn}) {
    const Images images(symmetry, terrain);
    for (int image = 0; image < images.count(); ++image) {
      const sim::Point heading = images.point(at(50, 10), image) - images.point(at(10, 20), image);
      const sim::Angle expected = images.angle(sim::bearing(at(40, -10)), image);
      EXPECT_NEAR(sim::turn_between(sim::bearing(heading), expected), 0, 2);
    }
  }
}

TEST(Stroke, DoesNotDependOnHowOftenThePointerIsSampled) {
  std::vector<sim::Point> fine;
  for (int x = 20; x <= 220; ++x) fine.push_back(at(x, 100));
  const Terrain ground = hillside(64, 48);
  EXPECT_TRUE(after(ground, BrushTool::raise, fine) ==
              after(ground, BrushTool::raise, {fine.front(), fine.back()}));
}

TEST(Stroke, PreviewAndCommitAgree) {
  Terrain previewed = hillside(40, 40, metres(2)), committed = previewed;
  LiveStroke live({.tool = BrushTool::flatten}, Symmetry::half_turn);
  for (const sim::Point point : {at(10, 10), at(10, 10), at(90, 33), at(-500, 70)}) {
    live.extend(previewed, point);
  }
  apply_stroke(committed, live.stroke(), Symmetry::half_turn);
  EXPECT_TRUE(previewed == committed);
}

TEST(Stroke, EachToolDoesItsJob) {
  const Terrain even = hillside(48, 48), gritty = hillside(48, 48, metres(6));
  const std::vector<sim::Point> held(8, at(96, 96));
  const sim::Cell beside{27, 24};
  EXPECT_GT(after(even, BrushTool::raise, held).height(beside), even.height(beside));
  EXPECT_LT(after(even, BrushTool::lower, held).height(beside), even.height(beside));
  EXPECT_EQ(after(even, BrushTool::flatten, held).height(beside), metres(12));
  EXPECT_EQ(after(even, BrushTool::set_height, held, metres(-7)).height(beside), metres(-7));
  EXPECT_EQ(after(even, BrushTool::terrace, held, metres(5)).height(beside), metres(15));
  EXPECT_NE(after(even, BrushTool::noise, held).slope(beside), even.slope(beside));
  EXPECT_LT(after(gritty, BrushTool::smooth, held).slope(beside), sim::Percent{20});
  EXPECT_LT(after(gritty, BrushTool::erode, held).slope(beside), gritty.slope(beside));
  EXPECT_EQ(after(even, BrushTool::paint, held).surface(beside), 1);
  EXPECT_EQ(after(even, BrushTool::raise, held).height({35, 24}), even.height({35, 24}));
}

TEST(Stroke, AMoundHasItsStatedHeightWithinTheLimit) {
  Terrain terrain = Terrain::flat(64, 64, metres(4));
  raise_mound(terrain, at(101, 99), metres(60), {12'500}, plain);
  EXPECT_EQ(terrain.height({25, 25}).raw, 12'500);
  EXPECT_EQ(terrain.height({41, 25}).raw, 0);
  raise_mound(terrain, at(100, 100), sim::limits::map_extent, sim::limits::map_extent, plain);
  EXPECT_EQ(terrain.height({25, 25}), sim::limits::height);
}

TEST(Paint, KeepsToItsLimits) {
  Terrain terrain = hillside(20, 10);
  paint_rect(terrain, terrain.cells(), {1, {.min_height = metres(2), .max_height = metres(5)}},
             plain);
  EXPECT_EQ(painted(terrain), 60);
  paint_rect(terrain, terrain.cells(), {1, {.min_slope = {{20}}}}, plain);
  EXPECT_EQ(painted(terrain), 60);
  paint_fill(terrain, at(2, 2), {.surface = 1}, plain);  // stops at the band
  EXPECT_EQ(painted(terrain), 100);
  paint_rect(terrain, terrain.cells(), {2, {.only_on = 1}}, plain);
  EXPECT_EQ(std::ranges::count(terrain.surfaces, 2), 100);
}

TEST(Paint, RulesCoverAboutTheirShare) {
  for (const Symmetry symmetry : {plain, Symmetry::mirror_x, Symmetry::quarter_turn}) {
    Terrain terrain = hillside(200, 200);
    paint_by_rules(terrain, {{{{.surface = 1}, {30}, metres(40)}}}, 1, symmetry);
    EXPECT_NEAR(static_cast<double>(painted(terrain)) / 40'000, 0.3, 0.07);
  }
}

TEST(Course, ARampIsOneEvenSlope) {
  Terrain cliff = Terrain::flat(40, 20, metres(4));
  for (std::size_t index = 0; index < cliff.heights.size(); ++index) {
    if (index % 41 > 20) cliff.heights[index] = metres(20);
  }
  apply_course(cliff, {.kind = CourseKind::ramp, .points = {at(40, 40), at(120, 40)}}, plain);
  for (int x = 10; x < 30; ++x) EXPECT_NEAR(cliff.slope({x, 10}).raw, 25, 1) << x;
  EXPECT_EQ(cliff.slope({20, 1}).raw, 500);
}

TEST(Course, ARiverNeverClimbs) {
  Terrain terrain = hillside(64, 20, metres(3));
  apply_course(terrain,
               {CourseKind::river, {at(8, 40), at(248, 40)}, metres(12), metres(8), metres(4), 1},
               plain);
  for (int x = 3; x < 62; ++x) {
    EXPECT_LE(terrain.height({x - 1, 10}), terrain.height({x, 10})) << x;
    EXPECT_EQ(terrain.surface({x, 10}), 1);
  }
}

TEST(Scatter, AStreetHasTwoRowsThatFaceEachOther) {
  const Terrain terrain = hillside(64, 64);
  Street street{.points = {at(20, 100), at(220, 100)}, .spacing = metres(20)};
  const std::vector<ScatterSpot> spots = street_spots(terrain, street);
  ASSERT_EQ(spots.size(), 20U);
  for (int pair = 0; pair < 10; ++pair) {
    const ScatterSpot &south = spots[std::size_t{2} * pair], &north = spots[2 * pair + 1];
    EXPECT_TRUE(within(south.at, at(30 + 20 * pair, 116), sim::Length{50}));
    EXPECT_TRUE(within(north.at, at(30 + 20 * pair, 84), sim::Length{50}));
    EXPECT_EQ(south.facing, sim::bearing(at(0, -1)));
    EXPECT_EQ(north.facing, sim::bearing(at(0, 1)));
  }
  street.filter.max_height = metres(16);
  EXPECT_EQ(street_spots(terrain, street).size(), 10U);
  street = {.points = {at(20, 4), at(220, 4)}, .spacing = metres(20)};
  EXPECT_EQ(street_spots(terrain, street).size(), 10U);
  street.points = {at(20, 100), at(20, 100)};
  EXPECT_TRUE(street_spots(terrain, street).empty());
}

TEST(Scatter, FindsTheSameSpacedSpotsAgain) {
  const Terrain terrain = hillside(64, 64);
  Scatter scatter{.brush = {.strength = {100}},
                  .filter = {.max_height = metres(16)},
                  .path = {at(40, 100), at(200, 100)}};
  const std::vector<ScatterSpot> spots = scatter_spots(terrain, scatter);
  ASSERT_GT(spots.size(), 20U);
  for (const ScatterSpot& spot : spots) {
    EXPECT_LT(spot.at.x, metres(128));
    const auto near = [&](const ScatterSpot& other) {
      return within(spot.at, other.at, metres(2));
    };
    EXPECT_EQ(std::ranges::count_if(spots, near), 1);
  }
  scatter.path.resize(1);
  for (const ScatterSpot& spot : scatter_spots(terrain, scatter)) {
    EXPECT_EQ(std::ranges::count(spots, spot), 1);
  }
}

}  // namespace
}  // namespace sandtable::project

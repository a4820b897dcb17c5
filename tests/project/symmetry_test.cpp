#include <gmock/gmock.h>

#include "formats/link/link.hpp"
#include "formats/records/value_text.hpp"
#include "project/edits/objects.hpp"
#include "project/edits/twins.hpp"
#include "project/terrain/field.hpp"
#include "sim/math/geometry.hpp"
#include "sim/nav/survey.hpp"
#include "tests/authoring/authoring.hpp"

namespace sandtable::tests {
namespace {

using formats::Kind;
using formats::Map;
using formats::Placement;
using formats::Record;

std::string symmetric(std::string_view symmetry) {
  return fmt::format("{{'op':'make_symmetric','map':'plain','symmetry':'{}'}}", symmetry);
}

bool stand_together(const std::vector<sim::Point>& first, const std::vector<sim::Point>& second) {
  return std::ranges::equal(first, second, [](auto a, auto b) { return within(a, b, {2}); });
}

// The first thing that has no image, in any layer.
std::string asymmetry_of(const Content& content) {
  const Map& map = named<Map>(content, "plain");
  const auto stage = must(formats::link_mission({content}, "clash"));
  const sim::Terrain& terrain = *stage->scenario->terrain;
  if (!project::is_symmetric(terrain, map.symmetry)) return "the ground";
  const project::Images images(map.symmetry, terrain);
  const sim::Survey survey(*stage->scenario, stage->scenario->types[0].movement, 0);
  const std::vector<const Record*> objects = project::objects_on(content, map.id);
  for (int image = 1; image < images.count(); ++image) {
    bool fair = true;
    project::field::each_in(terrain.cells(), [&](sim::Cell cell) {
      fair = fair && survey.cost(cell) == survey.cost(images.cell(cell, image, terrain.cells()));
    });
    if (!fair) return "passability";
    for (const Record* object : objects) {
      std::vector<sim::Point> places = project::places_of(*object);
      for (sim::Point& place : places) place = images.point(place, image);
      std::vector<const Record*> ring = project::twins_of(content, *object);
      ring.push_back(object);
      const auto is_image = [&](const Record* other) {
        return stand_together(project::places_of(*other), places);
      };
      if (std::ranges::count_if(ring, is_image) != 1) return full_title(content, *object);
    }
  }
  return {};
}

class Symmetric : public testing::TestWithParam<const char*> {};

TEST_P(Symmetric, EveryEditKeepsEveryLayerSymmetric) {
  for (const sim::Cell cells : {sim::Cell{24, 24}, sim::Cell{25, 25}, sim::Cell{27, 22}}) {
    Content content = arena(cells.x, cells.z);
    for (std::uint64_t step = 0; step < 150; ++step) {
      const std::string line =
          step == 40 ? symmetric(GetParam())
          : step == 90
              ? "{'op':'generate','map':'plain','landscape':'bocage','relief':10}"
              : random_edit(step * cells.x, {sim::metres(cells.x * 4), sim::metres(cells.z * 4)});
      if (Content next = content; script_edit(line).change(next)) content = next;
      ASSERT_EQ(asymmetry_of(content), "") << cells.x << " cells, step " << step << ": " << line;
    }
    EXPECT_NE(named<Map>(content, "plain").symmetry, formats::Symmetry::none);
  }
}

TEST_P(Symmetric, NothingIsDoubledAtTheCentre) {
  const Content content = edited(edited(arena(25, 25), symmetric(GetParam())),
                                 "{'op':'place','mission':'clash','type':'tank','at':[50.4,49.7]}");
  EXPECT_EQ(content.of_every_owner(Kind::placement).size(), 1U);
}

INSTANTIATE_TEST_SUITE_P(Maps, Symmetric,
                         testing::Values("mirror_x", "mirror_z", "mirror_both", "half_turn",
                                         "quarter_turn"),
                         [](const auto& run) { return run.param; });

TEST(Twins, SwapOwnersAndFollowEachOther) {
  Content content =
      edited(edited(arena(), symmetric("mirror_x")),
             "{'op':'place','mission':'clash','type':'tank','at':[30,40],'facing':90,'name':'a'}");
  EXPECT_EQ(named<Placement>(content, "a_2").team, 1);
  EXPECT_EQ(named<Placement>(content, "a_2").facing, sim::degrees(270));
  content = edited(content, "{'op':'move','mission':'clash','select':'a_2','by':[-10,5]}");
  EXPECT_EQ(named<Placement>(content, "a").at, (sim::Point{sim::metres(40), sim::metres(45)}));
  content = edited(content, "{'op':'delete','mission':'clash','select':'a'}");
  EXPECT_TRUE(content.of_every_owner(Kind::placement).empty());
}

TEST(Twins, FourTeamsGetAQuarterEach) {
  const Content content = edited(edited(arena(), symmetric("quarter_turn")), R"(
{'op':'set','kind':'mission','name':'clash','fields':{'teams':[{},{},{},{}]}}
{'op':'place','mission':'clash','type':'tank','at':[30,40]})");
  std::vector<int> teams;
  for (const Record* unit : content.of_every_owner(Kind::placement))
    teams.push_back(formats::as<Placement>(unit)->team);
  EXPECT_THAT(teams, testing::UnorderedElementsAre(0, 1, 2, 3));
}

}  // namespace
}  // namespace sandtable::tests

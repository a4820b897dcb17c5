#include "sim/math/geometry.hpp"
#include "tests/gui/studio_test.hpp"

// Placing and selecting, with the outliner and the overlays.
namespace sandtable::tests {
namespace {

using namespace ::testing;
using Placement = StudioTest;

MATCHER_P2(StandsNear, x, z, "") {
  return sim::within(arg.at, point({1.0 * x, 1.0 * z}), sim::metres(3));
}

constexpr std::string_view three_tanks = R"(
{"op":"place","mission":"clash","type":"tank","team":0,"at":[60,100],"name":"lead"}
{"op":"place","mission":"clash","type":"tank","team":0,"at":[90,120]}
{"op":"place","mission":"clash","type":"tank","team":1,"at":[200,200]}
)";
constexpr std::string_view moat =
    R"({"op":"paint","map":"plain","rect":[120,0,140,200],"surface":"deep_water"})";

TEST_F(Placement, TheGhostSaysWhyAndThePaletteFilters) {
  create_plain(moat);
  launch();
  key("u");
  desktop.move(ground({130, 100}));
  await("view/label", "deep_water is impassable to tracked");
  desktop.shot("placement-ghost");
  click_ground({130, 100});
  EXPECT_EQ(steps(), 0);

  enter("tool/How many", "4");
  click("tool/Line");
  drag_ground({{60, 100}, {60, 130}, {60, 160}});
  await_step("Place 4 × tank");
  for (const formats::Placement& unit : stored_units()) {
    EXPECT_NEAR(unit.at.z.raw, 100'000, 3000);
    EXPECT_NEAR(unit.facing.raw, sim::degrees(180).raw, 400);
  }

  enter("palette search", "coni");
  await_gone("tool/unit tank");
  click("tool/model conifer");
  click_ground({200, 60});
  await_step("Place conifer");

  click("toolbar/tool.mark");
  click("tool/Region");
  drag_ground({{200, 200}, {210, 200}, {220, 200}});
  await("outliner/region region");
  click("tool/Route");
  click_ground({20, 220});
  click_ground({90, 230}, MouseButton::left, 2);
  await("outliner/route route");
  click("tool/Start");
  click_ground({30, 30});
  await_step("Set a start position");
  click("tool/Generate a force at each start");
  await_step("Generate the forces");
  EXPECT_EQ(stored().named<formats::Mission>("clash")->force, formats::Force::generated);
}

TEST_F(Placement, SelectsMovesAlignsAndCopiesBetweenMissions) {
  create_plain(three_tanks);
  launch();
  click_ground({60, 100});
  await("inspector/subject", "lead");
  click_ground({150, 30});
  drag_ground({{60, 100}, {60, 90}, {50, 60}});
  await_step("Move lead");
  EXPECT_THAT(stored_units().front(), StandsNear(50, 60));
  click_ground({90, 120}, MouseButton::left, 2);
  await("inspector/subject", "2 units");

  drag_ground({{20, 20}, {100, 100}, {230, 230}});
  await("inspector/subject", "3 units");
  enter("inspector/facing", "45");
  await_step("Set facing of 3 units");
  EXPECT_THAT(stored_units(), Each(Field(&formats::Placement::facing, sim::degrees(45))));
  click("tool/align.north");
  await_step("Align 3 units");
  EXPECT_THAT(stored_units(),
              ElementsAre(StandsNear(50, 60), StandsNear(90, 60), StandsNear(200, 60)));
  desktop.shot("placement-selection");
  click("tool/edit.turn");
  await_step("Turn 3 units");
  click("tool/edit.snap");
  await_step("Snap 3 units");
  EXPECT_EQ(stored_units().front().at.x.raw % 4000, 2000);
  click("tool/edit.duplicate");
  await_step("Paste 3 objects");
  click("tool/edit.group");
  await("outliner/group group");

  menu("Edit", "Copy");
  menu("Add", "New mission on this map");
  await("view bar/opened", "plain");
  click_ground({128, 128});
  key("ctrl+v");
  await_step(StartsWith("Paste"));
  EXPECT_EQ(stored_units("plain").size(), 3U);
  EXPECT_EQ(stored_units("clash").size(), 6U);
}

TEST_F(Placement, TheOutlinerHidesAndLocks) {
  create_plain(three_tanks);
  launch();
  click("outliner/Team 0");
  await("selected", "2");
  click("outliner/Team 0 fold");
  click("outliner/placement lead");
  await("inspector/subject", "lead");
  click("outliner/placement lead lock");
  click("outliner/Team 1 hide");
  drag_ground({{20, 20}, {100, 100}, {230, 230}});
  await("inspector/subject", "tank at 90, 120");
  desktop.shot("outliner");
  key("Delete");
  await_step(StartsWith("Delete"));
  EXPECT_THAT(stored_units(), ElementsAre(StandsNear(60, 100), StandsNear(200, 200)));
  enter("outliner search", "lea");
  await_gone("outliner/Team 1");
  quit();
  launch();
  await("outliner/Team 1 hide", "on");
}

TEST_F(Placement, OverlaysRulerAndMinimap) {
  create_plain(moat);
  launch();
  const ScreenPoint water = ground({130, 100});
  const auto redness = [&] {
    const std::vector<int> colour = desktop.colours({water.x - 3, water.y - 3}, {6, 6}, 1);
    return colour[0] - colour[2];
  };
  choose("view bar/Overlay", "Passability");
  wait_until("the moat to turn red", [&] { return redness() > 30; });
  choose("view bar/Movement", "air");
  wait_until("aircraft to pass", [&] { return redness() < 0; });
  for (const char* toggle :
       {"view bar/view.grid", "view bar/view.contours", "view bar/view.ranges"}) {
    click(toggle);
    await(toggle, "on");
  }

  key("l");
  drag_ground({{80, 40}, {130, 40}, {180, 40}});
  // Round the moat's end is 160 m south and back, at 20 m/s.
  await("status/message", MatchesRegex("(99|100|101) m direct.*tank: 3[4-9][0-9] m in 0:1[7-9]"));
  desktop.shot("overlays");

  desktop.click(find("minimap/map").at(0.25, 0.75));
  await("camera", ContainsRegex("^6[0-9][.0-9]* 1[89][0-9]"));
}

}  // namespace
}  // namespace sandtable::tests

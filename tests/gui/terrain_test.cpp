#include "formats/base/files.hpp"
#include "formats/image/image.hpp"
#include "project/terrain/symmetry.hpp"
#include "tests/gui/studio_test.hpp"

// The terrain brush and the surface painter.
namespace sandtable::tests {
namespace {

using namespace ::testing;

class Ground : public StudioTest {
 protected:
  [[nodiscard]] double height(Metres place) const {
    return stored_terrain().height_at(point(place)).raw / 1000.0;
  }

  [[nodiscard]] std::string surface(Metres place) const {
    const sim::Terrain terrain = stored_terrain();
    const formats::Content content = stored();
    for (const auto* record : content.all<formats::Surface>()) {
      if (record->slot == terrain.surface(terrain.cell_at(point(place)))) return record->name;
    }
    return {};
  }
};

TEST_F(Ground, ALongDragIsOneStepAndEscapeLeavesNone) {
  create_plain();
  launch();
  key("b");
  await("toolbar/tool.sculpt", "on");
  const ScreenPoint from = ground({60, 128}), to = ground({200, 128});
  std::vector<ScreenPoint> path(200);
  for (int event = 0; event < 200; ++event)
    path[event] = {from.x + (to.x - from.x) * event / 199, from.y};
  desktop.drag(path);
  await_step("Raise ground");
  EXPECT_EQ(steps(), 1);
  EXPECT_GT(height({128, 128}), 1);

  const sim::Terrain raised = stored_terrain();
  await("busy", "false");
  desktop.move(ground({60, 220}));
  await("status/ground", HasSubstr("height 0.0 m"));
  const std::string before = value("status/ground");
  desktop.press();
  desktop.glide({ground({62, 220}), ground({100, 220})});
  await("pressed", "true");
  key("Escape");
  desktop.release();
  desktop.move(ground({60, 220}));
  await("status/ground", before);
  EXPECT_EQ(steps(), 1);
  EXPECT_TRUE(stored_terrain() == raised);
  key("ctrl+z");
  await("steps", "0");
  EXPECT_EQ(height({128, 128}), 0);
}

TEST_F(Ground, EachBrushAndTheWaterLevel) {
  create_plain(R"({"op":"raise","map":"plain","at":[128,128],"radius":90,"by":30})");
  launch();
  click("toolbar/tool.sculpt");
  enter("tool/Radius", "22,5");
  await("tool/Radius", "22.5");
  const Control strength = find("tool/Strength slider");
  desktop.drag({strength.at(), strength.at(1.2)});
  await("tool/Strength", "100");
  for (const auto& [mode, label] :
       std::vector<std::pair<std::string, std::string>>{{"Noise", "Roughen ground"},
                                                        {"Erode", "Erode ground"},
                                                        {"Smooth", "Smooth ground"},
                                                        {"Terrace", "Terrace ground"},
                                                        {"Flatten", "Flatten ground"},
                                                        {"Lower", "Lower ground"},
                                                        {"Ramp", "Make a ramp"}}) {
    click("tool/" + mode);
    drag_ground({{80, 128}, {100, 128}, {128, 128}});
    await_step(label);
  }
  click("tool/Level");
  enter("tool/Height", "-4");
  drag_ground({{30, 30}, {60, 30}, {30, 30}, {60, 30}, {30, 30}, {60, 30}});
  await_step("Set height");
  EXPECT_NEAR(height({45, 30}), -4, 0.5);

  click("tool/Water");
  enter("tool/Water level", "-1.5");
  await("tool/Water level", "-1.5");
  EXPECT_EQ(stored().named<formats::Map>("plain")->water_level, sim::Length{-1500});
  desktop.move(ground({45, 30}));
  await("status/ground", HasSubstr("under water"));
  desktop.shot("terrain-brush");

  enter("tool/Strength", "lots");
  await("message/text", HasSubstr("Strength"));
  confirm("OK");
  EXPECT_EQ(value("tool/Strength"), "100");
}

TEST_F(Ground, ThePainterKeepsToItsLimits) {
  create_plain(R"({"op":"raise","map":"plain","at":[64,64],"radius":50,"by":20})");
  launch();
  click("toolbar/tool.paint");
  click("tool/mud");
  drag_ground({{180, 200}, {200, 200}});
  await_step("Paint mud");
  click("tool/ore");
  click("tool/Fill");
  click_ground({190, 200});
  await_step("Paint ore");
  EXPECT_EQ(surface({182, 200}), "ore");

  click("tool/snow");
  click("tool/Box");
  click("tool/Limit by height");
  enter("tool/Height from", "12");
  drag_ground({{10, 10}, {60, 60}, {130, 130}});
  await_step("Paint snow");
  EXPECT_EQ(surface({64, 64}), "snow");
  EXPECT_EQ(surface({110, 110}), "grass");
  click("tool/Limit by height");

  click("tool/Pick");
  click_ground({190, 200});
  await("tool/ore", "on");
  click("tool/Replace");
  click_ground({64, 64});
  await_step("Paint ore");
  EXPECT_EQ(surface({64, 64}), "ore");

  const formats::Image mask{2, 1, {0, 0, 0, 255, 255, 255, 255, 255}};
  ASSERT_TRUE(formats::write_file(folder / "mask.png", formats::encode_png(mask)));
  click("tool/sand");
  click("tool/map.mask");
  choose_file("Paint sand from a mask", folder / "mask.png");
  await_step("Paint sand from a mask");
  EXPECT_EQ(surface({140, 20}), "sand");
  EXPECT_EQ(surface({120, 240}), "grass");

  click("tool/map.auto_paint");
  click("options/rule 1");
  choose("options/Surface", "lava");
  enter("options/Cover", "100");
  desktop.shot("paint-by-rules");
  confirm("Paint");
  await_step("Paint by rules");
  EXPECT_EQ(surface({140, 20}), "lava");
}

TEST_F(Ground, RoadsRiversAndTreesFollowTheSymmetry) {
  create_plain(R"({"op":"raise","map":"plain","at":[200,40],"radius":40,"by":10})");
  launch();
  click("view bar/map.symmetry");
  click("options/East");
  desktop.shot("symmetry");
  confirm("Apply");
  await_step("Set the symmetry");
  EXPECT_NEAR(height({56, 40}), 10, 0.1);

  click("toolbar/tool.roads");
  click_ground({20, 120});
  click_ground({60, 130});
  click_ground({110, 120}, MouseButton::left, 2);
  await_step("Lay a road");
  EXPECT_EQ(surface({196, 130}), "road");
  click("tool/River");
  click_ground({20, 200});
  click_ground({110, 200});
  key("Return");
  await_step("Carve a river");
  EXPECT_EQ(surface({196, 200}), "shallow_water");
  EXPECT_LT(height({196, 200}), -1);

  click("toolbar/tool.scatter");
  await("tool/conifer", "on");
  drag_ground({{40, 60}, {70, 60}});
  await_step("Scatter scenery");
  desktop.shot("surface-painter");
  const formats::Content content = stored();
  const auto trees = content.all<formats::Scenery>(content.named<formats::Map>("plain")->id);
  const auto west =
      std::ranges::count_if(trees, [](const auto* tree) { return tree->at.x < sim::metres(128); });
  EXPECT_GT(west, 10);
  EXPECT_EQ(west * 2, std::ssize(trees));
  EXPECT_TRUE(project::is_symmetric(stored_terrain(), formats::Symmetry::mirror_x));
}

TEST_F(Ground, GeneratesAndResizes) {
  create("blank");
  launch();
  click("no map/map.generate");
  click("options/Islands");
  click("options/Another");
  enter("options/Cells east", "96");
  enter("options/Cells south", "96");
  choose("options/Symmetry", "Half turn");
  enter("options/Name", "plain");
  await("preview/caption", StartsWith("96 × 96 cells"));
  desktop.shot("generate");
  confirm("Generate");
  await("view bar/opened", "plain");
  const sim::Terrain whole = stored_terrain();
  EXPECT_TRUE(project::is_symmetric(whole, formats::Symmetry::half_turn));
  EXPECT_GT(std::ranges::max(whole.heights), sim::metres(10));
  EXPECT_EQ(stored().count(formats::Kind::mission), 1U);

  menu("Map", "Resize or crop the map…");
  click("options/East");
  enter("options/Cells east", "48");
  await("preview/caption", HasSubstr("1 object would be cut"));
  desktop.shot("resize");
  confirm("Resize");
  await("message/text", HasSubstr("start"));
  confirm("Cut");
  await_step("Resize plain");
  const sim::Terrain half = stored_terrain();
  EXPECT_EQ(half.width, 48);
  EXPECT_EQ(half.height({10, 40}), whole.height({58, 40}));
}

}  // namespace
}  // namespace sandtable::tests

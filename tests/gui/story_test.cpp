#include <cmath>

#include "formats/base/files.hpp"
#include "formats/link/link.hpp"
#include "formats/replay/replay.hpp"
#include "project/art/art.hpp"
#include "runtime/render/camera.hpp"
#include "tests/gui/studio_test.hpp"

namespace sandtable::tests {
namespace {

namespace fs = std::filesystem;
using namespace ::testing;

// Rolling hills, as a tile of big-endian metres.
Bytes generated_tile() {
  Bytes tile;
  for (int row = 0; row < 241; ++row) {
    for (int column = 0; column < 241; ++column) {
      const int metres =
          static_cast<int>(600 + 300 * std::sin(column / 17.0) * std::cos(row / 23.0));
      tile.insert(tile.end(),
                  {static_cast<std::uint8_t>(metres >> 8), static_cast<std::uint8_t>(metres)});
    }
  }
  return tile;
}

class Story : public StudioTest {
 protected:
  void tell(const std::string& name, const fs::path& heightmap, const fs::path& model) {
    name_ = name;
    import_into_a_new_project(heightmap, model);
    shape_the_ground();
    set_the_mission();
    play_and_win();
    reopen_and_build();
    win_in_the_player();
  }

 private:
  void import_into_a_new_project(const fs::path& heightmap, const fs::path& model) {
    project.clear();
    launch();
    await("view bar/opened");  // a first launch shows the sample
    project = folder / "war.sandtable";
    key("ctrl+n");
    click("start/new blank");
    choose_file("New project", folder / "war");
    await("active", StartsWith("war"));

    click("no map/file.import");
    choose_file("Import", heightmap);
    const Control crop = find("preview/crop");
    desktop.drag({crop.at(0.55, 0.6), crop.at(0.7, 0.7), crop.at(0.85, 0.82)});
    enter("options/Name", "front");
    enter("options/Relief", "45");
    enter("options/Under water", "0");
    await("preview/caption", HasSubstr("from 0.0 to 45.0 m"));
    desktop.shot(name_ + "-import");
    confirm("Import");
    await("view bar/opened", "front");

    click("toolbar/file.import");
    choose_file("Import", model);
    click("tool/make unit type");
    await_step("Add tank");
    enter("inspector/speed", "12,5");
    await("inspector/speed", "12.5");
  }

  void shape_the_ground() {
    const sim::Terrain imported = stored_terrain("front");
    click("toolbar/tool.sculpt");
    drag_ground({{300, 250}, {400, 230}, {500, 250}});
    await_step("Raise ground");
    click("toolbar/tool.paint");
    click("tool/road");
    drag_ground({{380, 500}, {500, 500}, {620, 500}});
    await_step("Paint road");
    const sim::Terrain shaped = stored_terrain("front");
    const sim::Point ridge{sim::metres(400), sim::metres(230)};
    EXPECT_GT(shaped.height_at(ridge), imported.height_at(ridge) + sim::metres(1));
    EXPECT_EQ(shaped.surface({125, 125}), stored().named<formats::Surface>("road")->slot);
  }

  void set_the_mission() {
    click("toolbar/tool.place");
    enter("tool/How many", "6");
    click_ground({420, 500});
    await_step("Place 6 × tank");
    click("tool/Team 1");
    enter("tool/How many", "2");
    click_ground({600, 500});
    await_step("Place 2 × tank");
    click("toolbar/tool.mark");
    click("tool/Team 0");
    drag_ground({{540, 500}, {555, 500}, {570, 500}});
    await_step("Add an objective");
    click("toolbar/edit.undo");
    key("ctrl+z");
    await_step("Place 6 × tank");
    EXPECT_EQ(stored_units("front").size(), 6U);
    key("ctrl+shift+z");
    click("toolbar/edit.redo");
    await_step("Add an objective");
    EXPECT_EQ(stored_units("front").size(), 8U);
    await("status/problems", "No problems");
    desktop.shot(name_ + "-mission");
  }

  void play_and_win() {
    const std::string camera = value("camera");
    const Bytes file = *formats::read_file(project);
    click("toolbar/play.start");
    await("outcome", "undecided");
    const Control view = find("view");
    desktop.drag({view.at(0.3, 0.25), view.at(0.5, 0.5), view.at(0.7, 0.7)});
    await("commanded", "6");
    key("Home");
    for (int faster = 0; faster < 3; ++faster) key("plus");
    // A click that lands on a passing enemy is an attack, which ends short of the goal.
    insist(
        "a victory", [&] { click_ground({545, 500}, MouseButton::right); },
        [&] { return value("outcome") == "victory"; });
    desktop.shot(name_ + "-victory");
    click("toolbar/play.stop");
    await_gone("outcome");
    EXPECT_EQ(value("camera"), camera);
    EXPECT_TRUE(*formats::read_file(project) == file);
    menu("Play", "Save the replay…");
    choose_file("Save the replay", folder / "studio.replay");
    await("status/message", "Wrote studio.replay");
  }

  void reopen_and_build() {
    const int before = steps();
    quit();
    const fs::path kept = std::exchange(project, {});
    launch();
    project = kept;
    await("view bar/opened", "front");
    EXPECT_EQ(steps(), before);
    key("ctrl+z");
    await_step("Place 2 × tank");
    key("ctrl+y");
    await_step("Add an objective");
    key("ctrl+b");
    choose_file("Build a pack", folder / "war.pack");
    await("status/message", StartsWith("Wrote war.pack"));
    quit();
    expect_to_reproduce(folder / "studio.replay");
  }

  // The player says nothing of its screen, but Home gives a camera that can be worked out.
  [[nodiscard]] runtime::Pixel goal_in_the_player() const {
    const auto stage = *formats::link_mission(*formats::read_pack(folder / "war.pack"), "front");
    const runtime::Scene scene{stage, stage->scenario->terrain};
    return *runtime::pixel_of(scene, {runtime::whole_map_camera(scene, 1280.F / 720), 1280, 720},
                              point({545, 500}));
  }

  void win_in_the_player() {
    Process player({program("sandtable-player"), folder / "war.pack", "--mission", "front",
                    "--profile", folder / "profile", "--record", folder / "player.replay"},
                   desktop.environment);
    wait_until("the player", [&] { return desktop.active_title() == "front - Sandtable"; });
    for (int faster = 0; faster < 3; ++faster) key("plus");
    const runtime::Pixel goal = goal_in_the_player();
    wait_until("victory", [&] {
      key("ctrl+a");
      key("Home");
      desktop.xdotool({"getactivewindow", "mousemove", "--window", "%1",
                       fmt::format("{:.0f}", goal.x), fmt::format("{:.0f}", goal.y), "click", "3"});
      return desktop.active_title() == "front - Victory - Sandtable";
    });
    desktop.shot(name_ + "-player");
    key("alt+F4");
    EXPECT_EQ(player.wait(), 0);
    expect_to_reproduce(folder / "player.replay");
  }

  // The replay holds the hashes that the window saw, and the command line checks each of them.
  void expect_to_reproduce(const fs::path& file) {
    const auto replay = formats::decode_replay(*formats::read_file(file));
    ASSERT_TRUE(replay);
    EXPECT_THAT(replay->commands, Not(IsEmpty()));
    for (const char* threads : {"1", "2", "8"}) {
      const Finished run =
          command_line({"replay", folder / "war.pack", file, "--threads", threads, "--json"});
      EXPECT_EQ(run.status, 0) << threads;
      EXPECT_THAT(run.output,
                  AllOf(HasSubstr("victory"),
                        HasSubstr(fmt::format("{:016x}", replay->checkpoints.back().hash))));
    }
  }

  std::string name_;
};

TEST_F(Story, OnGeneratedTerrainAndModels) {
  ASSERT_TRUE(formats::write_file(folder / "N44W072.hgt", generated_tile()));
  ASSERT_TRUE(formats::write_file(folder / "tank.glb", *project::generate_art("tank")));
  tell("story", folder / "N44W072.hgt", folder / "tank.glb");
}

TEST_F(Story, OnRealFiles) {
  const auto data = public_data();
  if (!data) GTEST_SKIP() << "SANDTABLE_TEST_DATA is not set";
  tell("real", *data / "heightmaps/srtm/N44W072.hgt", *data / "gltf/cc0/quaternius/tank.glb");
}

}  // namespace
}  // namespace sandtable::tests

#include <fstream>

#include "tests/gui/studio_test.hpp"

// The window itself, and the panels that serve every kind of record.
namespace sandtable::tests {
namespace {

using namespace ::testing;
using Shell = StudioTest;

constexpr std::string_view two_tanks = R"(
{"op":"place","mission":"clash","type":"tank","team":0,"at":[40,40]}
{"op":"place","mission":"clash","type":"tank","team":1,"at":[220,220]}
)";

// How often the scheduler has woken any of its threads.
long wakings(pid_t process) {
  long total = 0;
  for (const auto& task :
       std::filesystem::directory_iterator(fmt::format("/proc/{}/task", process))) {
    std::ifstream status(task.path() / "status");
    for (std::string word; status >> word;) {
      if (long count = 0; word.ends_with("ctxt_switches:") && status >> count) total += count;
    }
  }
  return total;
}

TEST_F(Shell, TheTreeAndTheInspectorEditAnyRecord) {
  create_plain(two_tanks);
  launch();
  click("inspector/Story");
  click("inspector/briefing");
  desktop.click(find("inspector/briefing").at(0.96));
  await_dialog("Briefing");
  desktop.type("Hold C:\\north.");
  key("Return");
  desktop.type("Go!");
  confirm("Set");
  await_step("Set briefing of clash");
  EXPECT_EQ(stored().named<formats::Mission>("clash")->briefing, "Hold C:\\north.\nGo!");

  enter("project search", "tank");
  click("project/unit_type tank");
  enter("inspector/radius", "1,5");
  await("inspector/radius", "1.5");
  enter("inspector/sight", "1.5");
  await("inspector/sight", "1.5");
  EXPECT_THAT(*stored().named<formats::UnitType>("tank"),
              AllOf(Field(&formats::UnitType::radius, sim::Length{1500}),
                    Field(&formats::UnitType::sight, sim::Length{1500})));
  enter("inspector/health", "-3");
  await("message/text", HasSubstr("health"));
  confirm("OK");
  await("inspector/health", "100");

  enter("inspector search", "weapons");
  await_gone("inspector/health");
  click("inspector/weapons");
  click("inspector/Add");
  await("inspector/weapons.1");
  click("inspector/weapons.0");
  desktop.shot("inspector");
  click("inspector/Remove");
  await_gone("inspector/weapons.1");
  EXPECT_THAT(stored().named<formats::UnitType>("tank")->weapons,
              ElementsAre(Field(&formats::Weapon::damage, formats::Weapon().damage)));

  enter("inspector search", "");
  click("project/unit_type tank");
  key("F2");
  await("focus", "text");
  desktop.type("R&D tank\n");
  click("project/unit_type R&D tank");
  key("Delete");
  await("message/text", HasSubstr("Used by R&D tank at 40, 40"));
  confirm("Cancel");
  EXPECT_EQ(stored().count(formats::Kind::unit_type), 1U);
}

TEST_F(Shell, ProblemsHaveFixesAndHistoryGoesBack) {
  create_plain(
      std::string(two_tanks) +
      R"({"op":"place","mission":"clash","type":"tank","team":0,"at":[400,40],"name":"stray"})");
  launch();
  await("status/problems", "1 error");
  key("ctrl+b");
  choose_file("Build a pack", folder / "game.pack");
  await("message/text", HasSubstr("stray"));
  confirm("OK");
  EXPECT_FALSE(exists(folder / "game.pack"));

  click("problems/placement.off_map");
  await("inspector/subject", "stray");
  desktop.shot("problems");
  click("problems/placement.off_map fix");
  await("status/problems", "No problems");
  EXPECT_LE(stored_units().back().at.x, sim::metres(256));
  click("history/0");
  await("status/problems", "1 error");
  click("history/1");
  await("status/problems", "No problems");
}

TEST_F(Shell, RemembersLayoutAndThemeAndSleepsWhenIdle) {
  create_plain();
  launch();
  const auto brightness = [&](const std::string& name) {
    return desktop.colours(find(name).corner, {8, 8}, 1)[1];
  };
  EXPECT_LT(brightness("tool"), 80);
  key("ctrl+k");
  await_dialog("Search the commands");
  desktop.type("light theme\n");
  wait_until("the light theme",
             [&] { return brightness("tool") > 200 && brightness("toolbar") > 200; });
  desktop.shot("light");
  click("docks/minimap close");
  await_gone("minimap");
  const Control project_pane = find("project");
  const ScreenPoint sash{project_pane.corner.x + project_pane.size.x + 2, project_pane.at().y};
  desktop.drag({sash, {sash.x + 30, sash.y}, {sash.x + 60, sash.y}});
  wait_until("a wider dock", [&] { return find("project").size.x > project_pane.size.x + 50; });
  const int width = find("project").size.x;
  click("toolbar/workspace.terrain");
  await("minimap");
  await_gone("outliner");
  key("ctrl+3");
  await("outliner");
  quit();

  launch();
  EXPECT_FALSE(shows("minimap"));
  EXPECT_EQ(find("project").size.x, width);
  wait_until("the light theme", [&] { return brightness("tool") > 200; });
  menu("Window", "Reset this workspace's layout");
  await("minimap");
  auto quiet_since = std::chrono::steady_clock::now();
  wait_until("a whole second of sleep", [&, last = 0L]() mutable {
    const auto now = std::chrono::steady_clock::now();
    const long count = wakings(studio_id());
    if (std::exchange(last, count) != count) quiet_since = now;
    return now - quiet_since > std::chrono::seconds(1);
  });
}

TEST_F(Shell, APanelIsDraggedOutAndDockedElsewhere) {
  create_plain();
  launch();
  const Control inspector = find("inspector");
  const ScreenPoint grip = find("docks/minimap").at(0.2), goal = inspector.at(0.5, 0.3);
  desktop.move(grip);
  desktop.press();
  desktop.glide({{grip.x + 10, grip.y}, {grip.x + 40, grip.y}});
  // The studio answers nothing during the drag. A floating panel looks for a dock only once it has
  // followed several slow moves.
  int nudge = 0, followed = 0;
  wait_until("the panel to follow", [&, last = std::string()]() mutable {
    desktop.move({goal.x + ++nudge % 30, goal.y});
    const std::string now =
        desktop.xdotool({"search", "--onlyvisible", "--name", "^Minimap$", "getwindowgeometry"});
    followed += std::exchange(last, now) != now;
    return followed > 10;
  });
  desktop.release();
  EXPECT_EQ(find("docks/minimap").corner.x, inspector.corner.x);
}

TEST_F(Shell, TheViewSurvivesFiftyMovesDuringPlay) {
  create_plain(two_tanks);
  launch();
  key("F5");
  await("outcome", "undecided");
  const auto picture = [&] {
    const Control view = find("view");
    return desktop.colours(view.corner, view.size, 8);
  };
  const auto shows_grass = [&] {
    const std::vector<int> levels = picture();
    const std::size_t middle = (4 * 8 + 4) * 3;
    return levels[middle + 1] > levels[middle + 2] + 25;
  };
  wait_until("grass", shows_grass);
  for (int round = 0; round < 13; ++round) {
    menu("Window", "Map in its own window");
    await("vacancy/back");
    if (round % 6 == 0) wait_until("grass in the floating view", shows_grass);
    click("vacancy/back");
    await_gone("vacancy/back");
    click("toolbar/workspace.start");
    await_gone("view");
    click("toolbar/workspace.mission");
    await("view");
  }
  wait_until("grass", shows_grass);
  const int tick = std::stoi(value("tick"));
  wait_until("more ticks", [&] { return std::stoi(value("tick")) > tick; });
  click("toolbar/play.pause");
  await("toolbar/play.pause", "on");
  key("shift+F5");
  await_gone("tick");
  wait_until("grass", shows_grass);
}

class Scaled : public StudioTest, public WithParamInterface<int> {
 protected:
  Scaled() : StudioTest(GetParam()) {}
};

// A marker cell is found by its colour on the screen, which owes nothing to the studio's own sums.
TEST_P(Scaled, TheViewFillsItsPaneAndAClickHitsTheCellUnderIt) {
  create_plain(R"({"op":"add","kind":"surface","name":"marker","fields":{"colour":"#ff00ff"}}
{"op":"paint","map":"plain","rect":[200,180,208,188],"surface":"marker"})");
  launch();
  constexpr int grid = 200;
  ScreenPoint marker;
  wait_until("the marker", [&] {
    const Control view = find("view");
    const std::vector<int> levels = desktop.colours(view.corner, view.size, grid);
    double across = 0, down = 0, count = 0;
    for (int cell = 0; cell < grid * grid; ++cell) {
      const int* colour = &levels.at(cell * 3);
      if (std::min(colour[0], colour[2]) < colour[1] + 60) continue;
      const auto [row, column] = std::div(cell, grid);
      across += column + 0.5;
      down += row + 0.5;
      ++count;
    }
    if (count == 0) return false;
    marker = view.at(across / count / grid, down / count / grid);
    // An unfilled corner would be black or the colour of a panel.
    for (const int corner : {0, grid - 1, grid * (grid - 1), grid * grid - 1})
      EXPECT_GT(levels[corner * 3 + 1], 60);
    return true;
  });
  click("toolbar/tool.place");
  desktop.click(marker);
  await_step("Place tank");
  desktop.shot(fmt::format("scale-{}", GetParam()));
  EXPECT_NEAR(stored_units().front().at.x.raw, 204'000, 2000);
  EXPECT_NEAR(stored_units().front().at.z.raw, 184'000, 2000);
}
INSTANTIATE_TEST_SUITE_P(Displays, Scaled, Values(1, 2));

}  // namespace
}  // namespace sandtable::tests

#include "formats/base/files.hpp"
#include "formats/replay/replay.hpp"
#include "tests/gui/studio_test.hpp"

namespace sandtable::tests {
namespace {

using namespace ::testing;

class Player : public StudioTest {
 protected:
  Player() {
    create_plain(R"({"op":"place","mission":"clash","type":"tank","team":0,"at":[60,128]}
{"op":"place","mission":"clash","type":"tank","team":0,"at":[60,140]}
{"op":"place","mission":"clash","type":"tank","team":1,"at":[140,128]}
{"op":"add","kind":"mission","name":"sequel","fields":{"map":"plain","teams":[{"control":"player"},{"control":"none"}]}}
{"op":"place","mission":"sequel","type":"tank","team":0,"at":[20,20]}
{"op":"place","mission":"sequel","type":"tank","team":1,"at":[200,200]})");
    EXPECT_EQ(command_line({"build", project, "-o", pack}).status, 0);
    desktop.move({1, 1});  // Over a menu, it would take the focus from the keys.
  }

  // What it says on refusing these arguments, with no display.
  static std::string refusal(Words arguments) {
    arguments.insert(arguments.begin(),
                     {"sh", "-c", R"(exec "$0" "$@" 2>&1)", program("sandtable-player")});
    const Finished run = run_program(arguments, {{"DISPLAY", ""}});
    EXPECT_EQ(run.status, 2) << run.output;
    return run.output;
  }
  void await_title(const std::string& title) {
    wait_until(title, [&] { return desktop.active_title() == title; });
  }
  [[nodiscard]] Words command(Words arguments) const {
    arguments.insert(arguments.begin(), {program("sandtable-player"), pack, "--profile", profile});
    return arguments;
  }
  // Low enough to be under a cutscene's letterbox.
  std::vector<int> foot_of_screen() { return desktop.colours({600, 790}, {8, 8}, 1); }
  void await_grass() {
    wait_until("the battlefield", [&] {
      const std::vector<int> ground = desktop.colours({700, 300}, {8, 8}, 1),
                             foot = foot_of_screen();
      return ground[1] > ground[2] + 25 && foot[1] > 30;
    });
  }
  // Goes down the menu, or up it, and waits for the page that the line opens.
  void choose(int down, const std::string& page) {
    for (int step = 0; step < std::abs(down); ++step) key(down > 0 ? "Down" : "Up");
    key("Return");
    await_title(page + " - Sandtable");
  }
  // In the window's own pixels.
  void click_at(int x, int y, const char* button) {
    desktop.xdotool({"getactivewindow", "mousemove", "--window", "%1", std::to_string(x),
                     std::to_string(y), "click", "--window", "0", button});
  }

  std::filesystem::path pack = folder / "Παιχνίδι ❤.pack";
  std::filesystem::path profile = folder / "profile", saves = profile / "games/Παιχνίδι ❤/saves";
  std::string front_page = "Παιχνίδι ❤";
};

TEST_F(Player, NamesWhatIsWrongWithItsInput) {
  const Bytes whole = *formats::read_file(pack);
  const std::filesystem::path bad = folder / "bad.pack";
  EXPECT_THAT(refusal({bad}), HasSubstr("bad.pack"));
  ASSERT_TRUE(formats::write_file(bad, {}));
  EXPECT_THAT(refusal({bad}), HasSubstr("empty"));
  ASSERT_TRUE(formats::write_file(bad, ByteView(whole).first(whole.size() / 2)));
  EXPECT_THAT(refusal({bad}), AnyOf(HasSubstr("truncated"), HasSubstr("cut short")));
  EXPECT_THAT(refusal({project}), HasSubstr("project"));
  EXPECT_THAT(refusal({pack, "--mission", "lost"}), HasSubstr("lost"));
  EXPECT_THAT(refusal({pack, "--threads", "many"}), HasSubstr("--threads"));
  EXPECT_THAT(refusal({pack, "--record", project}), HasSubstr("not a replay"));
}

TEST_F(Player, WinsByTheMinimapAndGoesOnToTheNextMission) {
  const std::filesystem::path replay = folder / "won.replay";
  desktop.environment["LC_ALL"] = "C";
  Process player(command({"--mission", "clash", "--seed", "7", "--record", replay}),
                 desktop.environment);
  await_title("clash - Sandtable");
  key("ctrl+a");
  wait_until("victory", [&] {
    click_at(107, 613, "3");
    return desktop.active_title() == "clash - Victory - Sandtable";
  });
  EXPECT_EQ(formats::decode_replay(*formats::read_file(replay))->seed, 7);
  EXPECT_EQ(command_line({"replay", pack, replay}).status, 0);
  desktop.shot("victory");
  wait_until("the sequel", [&] {
    click_at(470, 372, "1");
    return desktop.active_title() == "sequel - Sandtable";
  });
  key("alt+F4");
  EXPECT_EQ(player.wait(), 0);
}

// Each step is needed for the next: the strike needs the study, which needs the depot.
TEST_F(Player, ProducesBuildsResearchesAndStrikesByMouse) {
  project = folder / "economy.sandtable";
  create_plain(R"({"op":"add","kind":"resource","name":"gold","fields":{"start":100}}
{"op":"set","kind":"unit_type","name":"tank","fields":{"cost":[{"resource":"gold","amount":10}]}}
{"op":"add","kind":"unit_type","name":"depot","fields":{"structure":true,"radius":4}}
{"op":"add","kind":"unit_type","name":"base","fields":{"structure":true,"radius":6,"sight":200,"researches":true,"makes":["tank","depot"]}}
{"op":"add","kind":"technology","name":"study","fields":{"needs_structure":"depot"}}
{"op":"add","kind":"ability","name":"strike","fields":{"needs_technology":"study","radius":30,"damage":500}}
{"op":"place","mission":"clash","type":"base","team":0,"at":[60,60]}
{"op":"place","mission":"clash","type":"tank","team":1,"at":[200,200]})");
  ASSERT_EQ(command_line({"build", project, "-o", pack}).status, 0);
  const std::filesystem::path replay = folder / "economy.replay";
  Process player(command({"--mission", "clash", "--record", replay}), desktop.environment);
  await_title("clash - Sandtable");
  await_grass();
  constexpr int first_line = 144;
  click_at(640, 345, "1");
  click_at(1100, first_line, "1");
  click_at(1135, 80, "1");
  click_at(1100, first_line, "1");
  click_at(400, 300, "1");
  wait_until("victory", [&] {
    click_at(1220, 80, "1");
    click_at(1100, first_line, "1");
    click_at(1050, 108, "1");
    click_at(1100, first_line, "1");
    desktop.shot("economy");
    click_at(157, 663, "1");
    return desktop.active_title() == "clash - Victory - Sandtable";
  });
  EXPECT_THAT(command_line({"replay", pack, replay, "--json"}).output,
              ContainsRegex(R"("alive": ?3)"));
}

TEST_F(Player, GoesFromTheMenuThroughBriefingBuildingSavingAndLoadingToVictory) {
  project = folder / "campaign.sandtable";
  create_plain(
      R"({"op":"add","kind":"unit_type","name":"depot","fields":{"structure":true,"radius":4,"health":60}}
{"op":"add","kind":"unit_type","name":"base","fields":{"structure":true,"radius":6,"sight":200,"makes":["tank","depot"]}}
{"op":"place","mission":"clash","type":"base","team":0,"at":[60,60]}
{"op":"place","mission":"clash","type":"depot","team":1,"at":[200,200]}
{"op":"add","kind":"cutscene","name":"orders","fields":{"mission":"clash","length":3000}}
{"op":"camera_key","cutscene":"orders","time":0,"eye":[60,120],"eye_height":60,"target":[60,60]}
{"op":"line","cutscene":"orders","time":0,"duration":3000,"text":"Build a tank, and take the depot."}
{"op":"set","kind":"mission","name":"clash","fields":{"briefing_scene":"orders"}})");
  ASSERT_EQ(command_line({"build", project, "-o", pack}).status, 0);
  {
    Process player(command({}), desktop.environment);
    await_title(front_page + " - Sandtable");
    choose(0, "New campaign");
    choose(0, "clash");
    wait_until("the briefing", [&] { return foot_of_screen()[1] < 10; });
    key("Escape");
    await_grass();
    click_at(640, 345, "1");
    click_at(1100, 116, "1");
    click_at(1200, 80, "1");
    click_at(1100, 116, "1");
    click_at(400, 300, "1");
    desktop.move({1, 1});
    key("Escape");
    choose(1, "Save");
    choose(0, "clash");
    ASSERT_TRUE(exists(saves / "1.save"));
    key("alt+F4");
    EXPECT_EQ(player.wait(), 0);
  }
  // The game is updated, and a newer save is damaged.
  const std::filesystem::path played = folder / "played.pack", replay = folder / "whole.replay";
  std::filesystem::copy_file(pack, played);
  const std::filesystem::path update = folder / "update.jsonl";
  ASSERT_TRUE(formats::write_file(
      update, formats::as_bytes(R"({"op":"add","kind":"unit_type","name":"jeep"})")));
  ASSERT_EQ(command_line({"edit", project, update}).status, 0);
  ASSERT_EQ(command_line({"build", project, "-o", pack}).status, 0);
  std::filesystem::remove(saves / "auto.save");
  ASSERT_TRUE(formats::write_file(saves / "2.save", formats::as_bytes("SANDSAVE")));

  Process player(command({"--record", replay}), desktop.environment);
  await_title(front_page + " - Sandtable");
  choose(4, "Load");
  choose(0, "That did not work");
  choose(0, "Load");
  choose(1, "clash");
  key("space");
  wait_until("victory", [&] {
    key("plus");
    key("ctrl+a");
    click_at(150, 656, "3");
    return desktop.active_title() == "clash - Victory - Sandtable";
  });
  EXPECT_THAT(command_line({"replay", played, replay, "--json"}).output,
              ContainsRegex(R"("alive": ?3)"));
  EXPECT_TRUE(exists(saves / "2.save"));
  EXPECT_TRUE(exists(saves / "../campaign.json"));
}

TEST_F(Player, KeepsItsSettingsAndSpeaksGreek) {
  {
    Process player(command({}), desktop.environment);
    await_title(front_page + " - Sandtable");
    choose(5, "Settings");
    choose(0, "Ρυθμίσεις");
  }
  wait_until("the first window to go",
             [&] { return desktop.active_title() != "Ρυθμίσεις - Sandtable"; });
  Process player(command({}), desktop.environment);
  await_title(front_page + " - Sandtable");
  choose(1, "Αποστολές");
}

TEST_F(Player, OffersTheInstalledGamesAndGoesBackToThem) {
  Process player({program("sandtable-player"), "--profile", profile}, desktop.environment);
  await_title("Sandtable");
  choose(2, "Bocage");
  for (const char* pressed : {"Up", "Up", "Up", "Return"}) key(pressed);
  await_title("Sandtable");
  choose(-1, "Antiquity");
}

TEST_F(Player, TestsItselfWithNoDisplayAndSaysSoWithNoOpenGL) {
  const Words selftest{"sh", "-c", R"(exec "$0" --selftest 2>&1)", program("sandtable-player")};
  const Finished passed = run_program(selftest, {{"DISPLAY", ""}});
  EXPECT_EQ(passed.status, 0);
  EXPECT_THAT(passed.output, AllOf(HasSubstr("draw calls"), HasSubstr("the same hash")));
  const Finished failed =
      run_program(selftest, {{"DISPLAY", ""}, {"__EGL_VENDOR_LIBRARY_DIRS", folder / "none"}});
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.output, HasSubstr("OpenGL"));
}

}  // namespace
}  // namespace sandtable::tests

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
  // In the window's own pixels.
  void click_at(int x, int y, const char* button) {
    desktop.xdotool({"getactivewindow", "mousemove", "--window", "%1", std::to_string(x),
                     std::to_string(y), "click", "--window", "0", button});
  }

  std::filesystem::path pack = folder / "Παιχνίδι ❤.pack";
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
  Process player({program("sandtable-player"), pack, "--seed", "7", "--record", replay},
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
    click_at(502, 319, "1");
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
  Process player({program("sandtable-player"), pack, "--record", replay}, desktop.environment);
  await_title("clash - Sandtable");
  wait_until("the first picture", [&] {
    const std::vector<int> ground = desktop.colours({700, 300}, {8, 8}, 1);
    return ground[1] > ground[2] + 25;
  });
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

}  // namespace
}  // namespace sandtable::tests

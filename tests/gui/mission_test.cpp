#include "formats/base/files.hpp"
#include "formats/story/campaign.hpp"
#include "tests/gui/studio_test.hpp"

// The mission graph, the timeline, the campaign and the strings.
namespace sandtable::tests {
namespace {

using namespace ::testing;

class Mission : public StudioTest {
 protected:
  ScreenPoint canvas(double across, double down) { return find("graph/canvas").at(across, down); }

  void type_when_asked(const std::string& field, const std::string& text) {
    await("focus", field);
    desktop.type(text + "\n");
  }
  void add_node(const std::string& search, ScreenPoint at) {
    desktop.click(at, MouseButton::left, 2);
    type_when_asked("add search", search);
    await_step("Add " + search);
  }
  void add_node_after(const std::string& port, const std::string& search, ScreenPoint at) {
    drag("graph/" + port, at);
    type_when_asked("add search", search);
    await_step("Add " + search);
  }
  void set(const std::string& field, const std::string& text) {
    enter("inspector/" + field, text);
    await("inspector/" + field, text);
  }
  // As a list of the inspector takes it.
  void pick_from_list(const std::string& field, const std::string& name) {
    insist(
        field + " to be " + name,
        [&] {
          click("inspector/" + field);
          desktop.type(name + "\n");
        },
        [&] { return value("inspector/" + field) == name; });
  }
};

// It follows docs/first-mission.md step by step.
class FirstMission : public Mission {
 protected:
  static constexpr Metres camp{244, 690}, goal{340, 640}, hideout{478, 566};

  void set_the_stage() {
    create("blank");
    launch();
    project = folder / "first.sandtable";
    key("ctrl+n");
    click("start/new modern");
    choose_file("New project", folder / "first");
    await("active", StartsWith("first"));
    menu("Add", "New mission on this map");
    await_step("Add a mission");
    set("name", "patrol");
    pick_from_list("force", "exact");
    click("inspector/teams.1");
    pick_from_list("teams.1.control", "none");
    click("toolbar/tool.place");
    enter("tool/How many", "4");
    click_ground(camp);
    await_step("Place 4 × tank");
    click("tool/Team 1");
    enter("tool/How many", "1");
    click_ground({815, 348});
    await_step("Place tank");
    key("Escape");
  }

  void wire_the_graph() {
    click("toolbar/workspace.graph");
    add_node("Reach", canvas(0.04, 0.1));
    await("graph/reach_area/finding");
    click("pick/region");
    drag_ground({goal, {goal.x + 20, goal.z}, {goal.x + 45, goal.z}});
    await("graph/reach_area", HasSubstr("region"));

    add_node_after("reach_area/Met", "Spawn", canvas(0.36, 0.2));
    pick_from_list("unit_type", "infantry");
    set("count", "3");
    click("pick/region");
    click_ground(hideout);
    await("inspector/region", "region_2");
    click("pick/goal");
    click_ground(goal);
    await("inspector/goal", "region");

    add_node_after("spawn/Then", "Destroy", canvas(0.68, 0.2));
    pick_from_list("target_type", "infantry");
    add_node("Message", canvas(0.36, 0.45));
    set("text", "Ambush!");
    drag("graph/reach_area/Is met", find("graph/message/Run").at());
    await("status/message", HasSubstr("takes a pulse"));
    drag("graph/reach_area/Met", find("graph/message/Run").at());
    await_step("Link reach_area to message");
    desktop.shot("first-graph");
  }

  void key_the_briefing() {
    click("toolbar/workspace.scenes");
    menu("Add", "New briefing in a war room");
    await_step("Add a briefing");
    click("timeline/add Lines");
    type_when_asked("editor", "Scout the road east.");
    await_step(StartsWith("Set text"));
    drag("timeline/Lines 1", {find("timeline/Lines 1").at().x + find("timeline/0:01").at().x -
                                  find("timeline/0:00").at().x,
                              find("timeline/Lines 1").at().y});
    await("timeline/Lines 1", StartsWith("1 to"));
    click("timeline/0:04");
    const std::string first_shot = value("camera");
    const Control view = find("view");
    desktop.drag({view.at(), view.at(0.53), view.at(0.56)}, MouseButton::right);
    await("camera", Ne(first_shot));
    click("timeline bar/scene.key");
    await("timeline/Camera 2", "4 to 4");
    desktop.shot("first-path");
    click("timeline bar/rewind");
    click("timeline bar/scene.play");
    await("timeline/time", Ge("0:04.00"));
    await("timeline bar/scene.play", "off");
    click("timeline bar/rewind");
    await("camera", first_shot);
    await("status/problems", "1 warning");
    await("problems/translation.missing");
  }

  void play_both() {
    click("toolbar/workspace.graph");
    click("toolbar/play.start");
    await("graph/reach_area/status", StartsWith("Open"));
    // The match waits for the briefing to end.
    await("tick", Ne("0"));
    EXPECT_EQ(value("graph/destroy/status"), "Locked");
    key("ctrl+a");
    await("commanded", "4");
    key("Home");
    click_ground(goal, MouseButton::right);
    for (int faster = 0; faster < 3; ++faster) key("plus");
    await("graph/message/status", StartsWith("Fired"));
    desktop.shot("first-live");
    await("outcome", "victory");
    await("graph/destroy/status", StartsWith("Met"));
    click("toolbar/play.stop");
    await("toolbar/workspace.graph", "on");
  }
};

TEST_F(FirstMission, IsWiredKeyedAndWon) {
  set_the_stage();
  wire_the_graph();
  key_the_briefing();
  play_both();
}

constexpr std::string_view small_story = R"(
{"op":"place","mission":"clash","type":"tank","team":0,"at":[40,40],"name":"lead"}
{"op":"place","mission":"clash","type":"tank","team":1,"at":[220,220]}
{"op":"node","mission":"clash","name":"arrive","type":"enters","at":[100,100],"radius":20}
{"op":"node","mission":"clash","name":"say","type":"message","text":"They are here","after":["arrive"]}
)";

TEST_F(Mission, NodesAreBoxedCopiedFramedAndFound) {
  create_plain(small_story);
  launch();
  click("toolbar/workspace.graph");
  click("graph/arrive");
  click("pick/target_unit");
  click_ground({40, 40});
  await("graph/arrive", HasSubstr("lead"));

  const Control before = find("graph/say");
  desktop.move(before.at());
  desktop.press();
  desktop.glide({before.at(0.5, 1), before.at(0.5, 2)});
  wait_until("the card to follow", [&] { return find("graph/say") != before; });
  key("Escape");
  desktop.release();
  EXPECT_EQ(find("graph/say"), before);
  EXPECT_EQ(steps(), 1);

  desktop.drag({canvas(0.02, 0.3), canvas(0.5, 0.5), canvas(0.98, 0.55)});
  await("inspector/subject", "2 nodes");
  key("ctrl+c");
  desktop.move(canvas(0.1, 0.7));
  key("ctrl+v");
  await("graph/arrive_2 to say_2");
  key("ctrl+g");
  await_step("Frame 2 nodes");
  click("graph/frame Frame grip");
  await_gone("graph/say_2");
  click("graph/arrive to say");
  key("Delete");
  await_step("Unlink arrive from say");
  await("graph/say/finding");

  desktop.drag({canvas(0.9, 0.1), canvas(0.5, 0.1), canvas(0.02, 0.1)}, MouseButton::middle);
  await_gone("graph/arrive");
  enter("graph search", "lead");
  await("graph bar/count", "2 found");
  await("graph/arrive");
  click("graph bar/graph.add");
  type_when_asked("add search", "ambush");
  await_step("Add Ambush");
  click("graph bar/graph.tidy");
  await_step("Tidy the graph");
}

TEST_F(Mission, TheCampaignIsOrderedAndItsTextsTranslated) {
  create_plain(
      std::string(small_story) +
      R"({"op":"add","kind":"mission","name":"raid","fields":{"map":"plain","teams":[{"control":"player"}]}})");
  launch();
  click("toolbar/workspace.story");
  click("campaign/add.chapter");
  await_step("Add a chapter");
  desktop.drag({find("campaign/mission raid").at(0.1), find("campaign/mission clash").at(0.1, 0.8),
                find("campaign/mission clash").at(0.1, 0)});
  await("campaign/clash unlock", "After raid");
  choose("campaign/clash unlock", "Open from the start");
  await("campaign/clash unlock", "Open from the start");
  click("campaign/add.variable");
  click("campaign/Carry variable");
  await_step("Set carried of variable");
  EXPECT_EQ(formats::campaign_order(stored()).size(), 2U);

  enter("strings bar/add", "de");
  enter("strings search", "they are");
  await("strings/They are here", "missing");
  enter("strings/They are here translation", "Sie sind da");
  await("strings/They are here", "translated");
  click("strings bar/export");
  choose_file("Export translations", folder / "de.po");
  await("status/message", "Wrote de.po");
  key("ctrl+z");
  await("strings/They are here", "missing");
  click("strings bar/import");
  choose_file("Import translations", folder / "de.po");
  await("strings/They are here translation", "Sie sind da");
  desktop.click(find("strings/They are here").at(0.1));
  set("text", "They are near");
  await("strings/They are near", "stale");
  enter("strings search", "");
  desktop.shot("story");
}

TEST_F(Mission, AFindingLeadsToItsLineAndASoundToACue) {
  create_plain(std::string(small_story) +
               R"({"op":"add","kind":"cutscene","name":"intro","fields":{"mission":"clash"}}
{"op":"line","cutscene":"intro","time":6,"duration":0.2,"text":"Far too much to read so soon"})");
  // Two seconds of 8-bit mono at 8,000 Hz.
  using namespace std::string_literals;
  const std::string wave =
      "RIFF\xa4\x3e\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0\x40\x1f\0\0\1\0\x08\0data\x80\x3e\0\0"s +
      std::string(16'000, '\x80');
  ASSERT_TRUE(formats::write_file(folder / "horn.wav", formats::as_bytes(wave)));
  launch();
  click("problems/line.too_brief");
  await("timeline/time", "0:06.00");
  click("toolbar/file.import");
  choose_file("Import", folder / "horn.wav");
  await_step("Import horn");
  click("timeline/add Sound");
  await("timeline/Sound 1", "6 to 8");
}

TEST_F(Mission, TheBotPlaysOnTheChosenDifficultyAndShowsItsMind) {
  create_plain(R"({"op":"place","mission":"clash","type":"tank","team":0,"at":[20,20],"count":4}
{"op":"place","mission":"clash","type":"tank","team":1,"at":[230,230]}
{"op":"node","mission":"clash","name":"level","type":"difficulty","difficulty":"hard"}
{"op":"node","mission":"clash","name":"more","type":"spawn","team":1,"unit_type":"tank","at":[230,200],"radius":10,"after":["level"]})");
  launch();
  click("toolbar/workspace.graph");
  choose("toolbar/play options", "Play on hard");
  choose("toolbar/play options", "AI overlay");
  click("toolbar/play.start");
  await("graph/more/status", StartsWith("Fired"));
  choose("toolbar/play options", "Bot plays");
  await("view/label", HasSubstr("×"));
  desktop.shot("minds");
  for (int faster = 0; faster < 3; ++faster) key("plus");
  await("outcome", "victory");
}

TEST_F(Mission, TheSampleShowsItsGraphAndItsBriefing) {
  create("modern");
  launch();
  click("toolbar/workspace.graph");
  click("graph/village");
  await("inspector/subject", "village");
  desktop.shot("graph");
  click("toolbar/workspace.scenes");
  await("timeline bar/Cutscene", "first_contact_orders");
  click("timeline/Camera 2");
  click("timeline/0:05");
  await("timeline/time", "0:05.00");
  desktop.shot("timeline");
  choose("timeline bar/Cutscene", "first_contact_briefing");
  click("view bar/Free view");
  desktop.click(find("view").at(), MouseButton::wheel_down, 9);
  await("view bar/Free view", "on");
  desktop.shot("timeline-path");
  EXPECT_EQ(steps(), 0);
}

}  // namespace
}  // namespace sandtable::tests

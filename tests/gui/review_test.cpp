#include "formats/base/files.hpp"
#include "formats/records/review_records.hpp"
#include "project/edits/script.hpp"
#include "project/text/text_folder.hpp"
#include "tests/gui/studio_test.hpp"

// Rewinding, resuming, explanations, review notes, the Test workspace and merging.
namespace sandtable::tests {
namespace {

using namespace ::testing;

constexpr std::string_view patrol = R"(
{"op":"place","mission":"clash","type":"tank","team":0,"at":[80,80],"name":"lead"}
{"op":"place","mission":"clash","type":"tank","team":0,"at":[100,80],"count":3}
{"op":"place","mission":"clash","type":"tank","team":1,"at":[230,230]}
{"op":"node","mission":"clash","name":"arrive","type":"enters","at":[20,230],"radius":10}
{"op":"node","mission":"clash","name":"lull","type":"timer","duration":20}
{"op":"node","mission":"clash","name":"say","type":"message","text":"All quiet","after":["lull"]}
)";

std::string tank_with(std::string_view fields) {
  return fmt::format(R"({{"op":"set","kind":"unit_type","name":"tank","fields":{{{}}}}})", fields);
}

class Review : public StudioTest {
 protected:
  Review() { create_plain(patrol); }

  int tick() { return std::stoi(value("tick")); }
  void await_tick(int wanted) {
    await("tick", std::to_string(wanted));
    await("time/track", "still");
  }
  void go_to(int seconds) {
    enter("time/clock", clock_text(sim::seconds(seconds)));
    await_tick(sim::seconds(seconds).raw);
  }
  void play() {
    click("toolbar/play.start");
    await("tick", Ne("0"));
  }
  void stop() {
    click("toolbar/play.stop");
    await_gone("time");
  }
  // Returns once the order has been carried into a tick.
  void move_the_lead() {
    click_ground({80, 80});
    await("commanded", "1");
    click_ground({80, 95}, MouseButton::right);
    wait_until("the order to be given", [&, given = tick()] { return tick() > given + 2; });
  }
  void delete_the_lead() {
    click_ground({80, 80});
    await("inspector/subject", HasSubstr("lead"));
    key("Delete");
    await_step(StartsWith("Delete"));
  }
  static void edit_text_folder(const std::filesystem::path& text, const std::string& edits) {
    auto content = project::read_text_folder(text);
    ASSERT_TRUE(content && project::apply_script(*content, edits));
    ASSERT_TRUE(project::write_text_folder(*content, text));
  }
  void edit_project(const std::filesystem::path& file, const std::string& edits) {
    ASSERT_TRUE(formats::write_file(folder / "edits.jsonl", formats::as_bytes(edits)));
    ASSERT_EQ(command_line({"edit", file, folder / "edits.jsonl"}).status, 0);
  }
  formats::UnitType stored_tank() { return *stored().named<formats::UnitType>("tank"); }
};

TEST_F(Review, TheTimeBarWindsStepsAndTakesOver) {
  launch();
  play();
  go_to(45);
  await("time/mark 1", HasSubstr("0:20"));
  click("time/mark 1");
  await("time/clock", StartsWith("0:20"));
  const int marked = tick();
  click("time/time.back");
  await_tick(marked - 1);
  click("time/time.on");
  await_tick(marked);

  const Control track = find("time/track");
  desktop.drag({track.at(0.6, 0.7), track.at(0.4, 0.7), track.at(0.1, 0.7)});
  wait_until("a tenth of the minute", [&] { return std::abs(tick() - 120) < 10; });
  choose("time/viewer", "See all");
  await("fog", "false");
  desktop.shot("time-bar");

  click("time/time.take_over");
  await("fog", "true");
  choose("time/speed", "Full");
  wait_until("two minutes to pass", [&] { return tick() > sim::seconds(120).raw; });
  EXPECT_EQ(steps(), 0);
  go_to(25);
  click("time/review.keep");
  await_step("Keep a run");
}

TEST_F(Review, ARunResumesAfterAnEditAndSaysWhatDiffers) {
  launch();
  play();
  move_the_lead();
  go_to(150);
  stop();
  click("toolbar/play.resume");
  await_tick(3000);
  await("time/comparison", StartsWith("The content is as it was"));
  EXPECT_FALSE(shows("time/lapses"));
  stop();

  delete_the_lead();
  click("toolbar/play.resume");
  await_tick(3000);
  await("time/comparison", "First differs from the recording at 0:00.00");
  await("time/lapses", "1 order no longer applies");
  desktop.shot("resumed");
  click("time/comparison");
  await_tick(0);
}

TEST_F(Review, WindingPastACutsceneDoesNotShowIt) {
  edit_project(project,
               R"({"op":"add","kind":"cutscene","name":"aside","fields":{"mission":"clash"}}
{"op":"line","cutscene":"aside","time":0,"duration":300,"text":"A long speech"}
{"op":"node","mission":"clash","name":"late","type":"timer","duration":200}
{"op":"node","mission":"clash","name":"show","type":"cutscene","cutscene":"aside","after":["late"]})");
  launch();
  play();
  go_to(210);
  // A cutscene would take this click.
  click_ground({80, 80});
  await("commanded", "1");
}

TEST_F(Review, ANodeExplainsItselfAtTheTickOfTheTimeBar) {
  launch();
  click("toolbar/workspace.graph");
  click("graph/say");
  play();
  go_to(30);
  await("why/title", "'say' at 0:30.00");
  await("why/text", AllOf(HasSubstr("fired"), HasSubstr("0:20")));
  go_to(10);
  await("why/text", HasSubstr("waits for 'lull'"));
  desktop.shot("why");
}

TEST_F(Review, ANoteTravelsAsAFileAndOpensWhereItWasPinned) {
  launch();
  play();
  go_to(40);
  desktop.move(ground({90, 90}));
  key("F7");
  await("focus", "note text");
  desktop.type("Too quiet & <dull>");
  await("note text", "Too quiet & <dull>");
  desktop.shot("note-dialog");
  click("button/Save as a file…");
  choose_file("Save the note", folder / "quiet.stnote");
  await("status/message", "Wrote quiet.stnote");
  stop();
  EXPECT_EQ(steps(), 0);

  menu("Play", "Import a review note…");
  choose_file("Import a review note", folder / "quiet.stnote");
  await_tick(800);
  await("view/label", "Too quiet & <dull>");
  await("time/comparison", StartsWith("The content is as it was"));
  EXPECT_NEAR(std::stod(value("camera")), 90, 2);
  enter("notes/Answer", "Agreed");
  await_step("Answer a note");
  desktop.shot("note");
  click("notes/Resolve");
  await_step("Resolve a note");
  const formats::Content content = stored();
  const auto notes = content.all<formats::Note>(content.named<formats::Mission>("clash")->id);
  ASSERT_EQ(notes.size(), 1U);
  EXPECT_TRUE(notes[0]->resolved);
  EXPECT_THAT(notes[0]->answers, ElementsAre(Field(&formats::Answer::text, "Agreed")));

  stop();
  delete_the_lead();
  click("notes/note 1");
  click("notes/Open");
  await_tick(800);
  await("time/comparison", StartsWith("The content has changed"));
}

TEST_F(Review, APlaytestGivesAProofThatPassesAsATest) {
  launch();
  click("toolbar/workspace.test");
  enter("exam/Runs", "3");
  enter("exam/Time limit", "5");
  click("exam/start");
  await("results/verdict", HasSubstr("It can be won"));
  await("results/Won", StartsWith("100%"));
  desktop.shot("playtest");
  click("results/report");
  choose_file("Save the report", folder / "report.html");
  await("status/message", "Wrote report.html");
  click("results/proof");
  await_step("Keep a run");
  click("exam/Tests");
  click("exam/start");
  await("results/verdict", "1 of 1 test passed");
  desktop.shot("tests");

  click("exam/Playtest");
  click("results/Seed 2");
  choose("time/speed", "Full");
  click("time/play.pause");
  await("outcome", "victory");
}

TEST_F(Review, AnotherProjectIsMergedInAndAFolderIsLinked) {
  const std::filesystem::path base = folder / "base.sandtable", other = folder / "other.sandtable";
  for (const auto& copy : {base, other}) std::filesystem::copy_file(project, copy);
  edit_project(project, tank_with(R"("sight":200)"));
  edit_project(other, tank_with(R"("sight":300)"));
  launch();
  menu("File", "Merge…");
  choose_file("Merge in", other);
  choose_file("The version that both began from", base);
  click("sides/theirs");
  confirm("Merge");
  await_step("Merge other.sandtable");
  EXPECT_EQ(stored_tank().sight, sim::metres(300));

  const std::filesystem::path text = folder / "text";
  std::filesystem::create_directory(text);
  menu("File", "Link to a text folder…");
  choose_file("Link to a text folder", text / "");
  await("status/message", StartsWith("Wrote the text folder"));
  edit_text_folder(text, tank_with(R"("sight":250)"));
  await_step("Take in the text folder");
  EXPECT_EQ(stored_tank().sight, sim::metres(250));
}

using Balance = StudioTest;

TEST_F(Balance, ASkirmishIsWeighedAndItsTroopsDuel) {
  create("modern");
  launch();
  click("toolbar/workspace.test");
  click("exam/Fairness");
  choose("exam/Mission", "skirmish");
  enter("exam/Runs", "2");
  enter("exam/Time limit", "1");
  click("exam/start");
  await("results/verdict", HasSubstr(" reads "));
  await("results/Enemy", EndsWith("s away"));
  desktop.shot("fairness");
  click("exam/Duels");
  click("exam/start");
  wait_until("a duel", [&] {
    return std::ranges::any_of(screen(), [](const auto& control) {
      return control.first.starts_with("results/") &&
             control.first.find(" against ") != std::string::npos;
    });
  });
  desktop.shot("duels");

  click("exam/Playtest");
  enter("exam/Runs", "100000");
  click("exam/start");
  await("exam/Played", HasSubstr(" of "));
  click("exam/cancel");
  await("results/verdict");
  await("exam/start");
}

TEST_F(Review, APulledConflictIsSettledSideBySideAndUndoneAsOneStep) {
  const std::filesystem::path text = folder / "text", before = folder / "before.sandtable";
  std::filesystem::copy_file(project, before);
  ASSERT_EQ(command_line({"sync", project, "--link", text}).status, 0);
  edit_project(project, tank_with(R"("health":400)"));
  launch();

  edit_text_folder(text, tank_with(R"("health":350,"sight":300)"));
  await("conflicts/yours 1", "400");
  await("conflicts/theirs 1", "350");
  click("conflicts/yours 1");
  desktop.shot("conflict");
  confirm("Merge");
  await_step("Take in the text folder");
  EXPECT_EQ(stored_tank().sight, sim::metres(300));
  key("ctrl+s");
  await("status/message", StartsWith("Wrote the text folder"));
  EXPECT_EQ(formats::hash_of(*project::read_text_folder(text)->named<formats::UnitType>("tank")),
            formats::hash_of(stored_tank()));

  menu("File", "Compare with…");
  choose_file("Compare with", before);
  await("differences/line 1", HasSubstr("100 to 400"));
  desktop.shot("differences");
  confirm("OK");
  key("ctrl+z");
  await("steps", "1");
  EXPECT_EQ(stored_tank().sight, sim::metres(400));
}

}  // namespace
}  // namespace sandtable::tests

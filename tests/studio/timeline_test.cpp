#include "studio/tools/campaign.hpp"
#include "studio/tools/timeline/timeline_editor.hpp"
#include "tests/studio/editing.hpp"

namespace sandtable::studio {
namespace {

using namespace ::testing;

class Timeline : public EditingTest {
 protected:
  static constexpr std::size_t camera = 0, lines = 1;

  Timeline()
      : EditingTest(R"(
{"op":"add","kind":"cutscene","name":"intro","fields":{"mission":"clash"}}
{"op":"camera_key","cutscene":"intro","time":7.35,"eye":[10,10],"target":[50,50]}
{"op":"line","cutscene":"intro","time":1,"duration":2,"text":"One"}
{"op":"line","cutscene":"intro","time":10,"duration":2,"text":"Two"})") {
    editor.resize({947, 300});  // 60 pixels a second
  }

  const Clip& line(std::size_t index) { return editor.reel().tracks[lines].clips.at(index); }
  Vec at(double seconds, std::size_t track = lines) {
    return {editor.x_of(seconds), editor.box_of(track).y + lane_height / 2};
  }
  std::pair<double, double> span(std::size_t index) {
    return {to_seconds(line(index).start), to_seconds(line(index).end)};
  }

  TimelineEditor editor{session};
};

TEST_F(Timeline, AClipSnapsToTheRulerAndToOtherClipsUnlessControlIsHeld) {
  drag(editor, at(2), at(3.04));
  EXPECT_THAT(span(0), Pair(2, 4));
  drag(editor, at(3), at(6.42));
  EXPECT_THAT(span(0), Pair(5.35, 7.35));
  drag(editor, at(6), at(6.1), false, {.control = true});
  EXPECT_THAT(span(0), Pair(5.45, 7.45));
  EXPECT_EQ(steps(), 3U);
}

TEST_F(Timeline, TrimsKeepTheOtherEndAndNothingPassesZero) {
  drag(editor, at(2.97), at(4.97));
  EXPECT_THAT(span(0), Pair(1, 5));
  drag(editor, at(1.03), at(9));
  EXPECT_THAT(span(0), Pair(4.9, 5));
  drag(editor, at(0.5, camera), at(11));
  ASSERT_THAT(session.selection(), SizeIs(3));
  drag(editor, at(11), at(0));
  EXPECT_THAT(span(0), Pair(0, 0.1));
  EXPECT_THAT(span(1), Pair(5.1, 7.1));
}

TEST_F(Timeline, EscapeLeavesNoStepAndOverlapsTakeLanes) {
  drag(editor, at(2), at(10.5), true);
  EXPECT_EQ(editor.reel().tracks[lines].lanes, 2);
  EXPECT_TRUE(editor.cancel());
  editor.release({at(10.5)});
  EXPECT_THAT(span(0), Pair(1, 3));
  EXPECT_EQ(steps(), 0U);
}

TEST_F(Timeline, ZoomKeepsTheTimeUnderThePointerAndPlayStopsAtTheEnd) {
  const double x = editor.x_of(8);
  editor.zoom_at(x, 3);
  EXPECT_NEAR(editor.seconds_at(x), 8, 1e-6);
  drag(editor, {x, 5}, {editor.x_of(9), 5});
  EXPECT_DOUBLE_EQ(editor.playhead(), 9);
  editor.toggle_playing();
  editor.advance(60);
  EXPECT_FALSE(editor.playing());
  EXPECT_DOUBLE_EQ(editor.playhead(), 12);
}

TEST_F(Timeline, ABriefingTakesSomethingOnEveryTrack) {
  add_briefing(session, "briefing_room");
  const Reel reel = editor.reel();
  EXPECT_EQ(session.mission()->briefing_scene, reel.scene->id);
  for (std::size_t track = 1; track < reel.tracks.size(); ++track) {
    add_clip(session, reel, reel.tracks[track], sim::seconds(3), {});
    EXPECT_EQ(editor.reel().tracks[track].clips.back().start, sim::seconds(3));
    editor.duplicate();
    EXPECT_THAT(editor.reel().tracks[track].clips, SizeIs(reel.tracks[track].clips.size() + 2));
  }
}

class Campaign : public EditingTest {
 protected:
  Campaign()
      : EditingTest(R"({"op":"add","kind":"mission","name":"raid","fields":{"map":"plain"}})") {}

  std::string order() {
    std::string names;
    for (const CampaignRow& row : campaign_rows(session.content())) {
      if (const Record* record = session.content().find(row.id)) names += record->name + " ";
    }
    return names;
  }
  void move(Kind kind, std::string_view name, std::size_t gap) {
    session.apply(
        reorder_campaign(session.content(), session.content().named(kind, name)->id, gap));
  }
};

TEST_F(Campaign, MissionsMoveBetweenChaptersAndChaptersTakeTheirMissions) {
  add_chapter(session);
  add_chapter(session);
  EXPECT_EQ(order(), "chapter clash raid chapter_2 ");
  move(Kind::mission, "clash", 4);
  EXPECT_EQ(order(), "chapter raid chapter_2 clash ");
  EXPECT_EQ(unlock_text(session.content(), *session.mission()), "After raid");
  move(Kind::chapter, "chapter", 99);
  EXPECT_EQ(order(), "chapter_2 clash chapter raid ");
  move(Kind::mission, "raid", 0);
  EXPECT_EQ(order(), "chapter_2 raid clash chapter ");
}

}  // namespace
}  // namespace sandtable::studio

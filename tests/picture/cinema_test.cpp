#include <gmock/gmock.h>

#include <numeric>
#include <thread>

#include "runtime/cinema/reel.hpp"
#include "runtime/hud/game.hpp"
#include "tests/scenes/scenes.hpp"

namespace sandtable::tests {
namespace {

using namespace runtime;
using formats::Easing;
using testing::ElementsAre;

Screenplay briefing() {
  return {.set = art_index("briefing_room"),
          .length = 600,
          .cameras = {{1, 0, {0, 1.6F, 4}, {0, 1.4F, -1}}, {2, 4, {2, 1.6F, 2}, {0, 1.4F, -1}}},
          .cast = {{.id = 3,
                    .title = "Στρατηγός",
                    .model = art_index("host"),
                    .marks = {{.at = {-2, 0, -1}, .facing = 350},
                              {.time = 2, .at = {0, 0, -1}, .facing = 30}}}},
          .lines = {{4, 3, 100, 0, "Καλημέρα, 100%."},
                    {5, 200, 100.5F, std::nullopt, "Dawn.\r\n\r\nRain."}}};
}

TEST(Film, TheCameraEasesCurvesHoldsAndCuts) {
  Screenplay play{.cameras = {{.time = 1}, {.time = 5, .eye = {8, 0, 0}, .field_of_view = 60}}};
  for (const auto& [easing, x] : {std::pair(Easing::linear, 2.0F),
                                  {Easing::smooth, 1.25F},
                                  {Easing::ease_in, 0.5F},
                                  {Easing::ease_out, 3.5F}}) {
    play.cameras[1].easing = easing;
    EXPECT_FLOAT_EQ(camera_at(play, 2)->eye.x, x);
    EXPECT_FLOAT_EQ(camera_at(play, 2)->field_of_view, 40 + x * 2.5F);
  }
  EXPECT_EQ(camera_at(play, 0)->eye.x, 0);
  EXPECT_EQ(camera_at(play, 99)->eye.x, 8);

  play.cameras.push_back({.time = 9, .eye = {8, 0, 8}});
  play.cameras.push_back({.time = 12, .eye = {8, 0, 8}});
  EXPECT_LT(camera_at(play, 3)->eye.z, -0.3);
  EXPECT_EQ(camera_at(play, 10)->eye.z, 8);
  play.cameras[2].cut = true;
  EXPECT_EQ(camera_at(play, 3)->eye.z, 0);
  EXPECT_EQ(camera_at(play, 8.99)->eye.z, 0);
  EXPECT_EQ(camera_at(play, 9)->eye.z, 8);
  EXPECT_FALSE(camera_at({}, 0));
}

TEST(Film, AKeyFromTheViewGivesTheViewBack) {
  Dice dice(5);
  for (int trial = 0; trial < 100; ++trial) {
    const Camera camera{
        10, 20, 30, 1.0 + dice.below(500), 1.0 + dice.below(358), dice.below(170) - 85.0, 50};
    const Camera back = camera_of(key_of(camera));
    EXPECT_NEAR(back.distance, camera.distance, 0.01);
    EXPECT_NEAR(back.bearing, camera.bearing, 0.01);
    EXPECT_NEAR(back.pitch, camera.pitch, 0.01);
    EXPECT_EQ(back.field_of_view, 50);
  }
}

TEST(Film, AnActorWalksTurnsTheShortWayAndTalks) {
  Screenplay play = briefing();
  const auto actor_at = [&](double seconds) { return staging_at(play, seconds).performers.at(0); };
  EXPECT_EQ(actor_at(1).at.x, -1);
  EXPECT_EQ(actor_at(1).facing, 370);
  EXPECT_EQ(actor_at(1).action.clip, "walk");
  EXPECT_EQ(actor_at(2.1).before.clip, "walk");
  EXPECT_LT(actor_at(2.1).blend, 1);
  EXPECT_EQ(actor_at(4).action.clip, "talk");
  EXPECT_EQ(actor_at(4).action.seconds, 1);
  EXPECT_EQ(actor_at(201).action.clip, "");
  play.cast[0].marks.push_back({.time = 5, .visible = false});
  EXPECT_TRUE(staging_at(play, 5).performers.empty());
}

TEST(Film, AFadeOutStaysUntilTheNextFade) {
  const Screenplay play{
      .fades = {{.time = 1, .duration = 2}, {.time = 4, .duration = 1, .out = true}, {.time = 7}}};
  std::vector<int> alphas;
  for (const double seconds : {0.0, 2.0, 3.5, 4.5, 6.0, 7.0})
    alphas.push_back(fade_at(play, seconds).alpha);
  EXPECT_THAT(alphas, ElementsAre(255, 128, 0, 128, 255, 0));
}

TEST(Film, LinesAreTypedInWholeLettersAndWrittenAsSubRip) {
  const Screenplay play = briefing();
  EXPECT_EQ(line_at(play, 2.9), nullptr);
  EXPECT_EQ(typed_text(play.lines[0], 3), "");
  EXPECT_EQ(typed_text(play.lines[0], 3.1), "Καλη");
  EXPECT_EQ(typed_text(play.lines[0], 5), play.lines[0].text);
  EXPECT_EQ(subrip_of(play),
            "1\n00:00:03,000 --> 00:01:43,000\nΣτρατηγός: Καλημέρα, 100%.\n\n"
            "2\n00:03:20,000 --> 00:05:00,500\nDawn.\nRain.\n\n");
}

Screening screening_of(Screenplay play) {
  return {std::make_shared<formats::Stage>(stage_of(Battle(8, 8))),
          std::make_shared<Screenplay>(std::move(play))};
}

TEST(Reel, SeekingGivesThePictureOfPlayingThrough) {
  Screenplay play = briefing();
  play.effects = {{.time = 1,
                   .duration = 9,
                   .kind = formats::SceneEffect::fire,
                   .at = {1, 1, 0},
                   .radius = 0.5F}};
  const auto pictures = [&](const std::vector<double>& times) {
    std::vector<Bytes> taken;
    EXPECT_TRUE(shoot(screening_of(play), times, {320, 180}, [&](const formats::Image& image) {
      taken.push_back(image.rgba);
      return Result<>();
    }));
    return taken;
  };
  const std::vector<Bytes> played = pictures({0, 1.5, 4.5, 5}), sought = pictures({5, 1.5});
  EXPECT_TRUE(sought.at(0) == played.at(3));
  EXPECT_TRUE(sought.at(1) == played.at(1));
  EXPECT_FALSE(played[2] == played[3]);

  play.lights = {{.duration = 600, .at = {0, 2, 0}, .colour = {255, 255, 255}, .radius = 6}};
  const auto brightness = [](const Bytes& rgba) {
    return std::accumulate(rgba.begin(), rgba.end(), 0.0);
  };
  EXPECT_GT(brightness(pictures({5}).at(0)), brightness(played[3]) * 1.03);
}

TEST(SceneSound, IsHeardForItsSpanAndResumesAfterAJump) {
  const Screening screening =
      screening_of({.length = 2, .sounds = {{7, 0.5F, 0.5F, {.built_in = "explosion"}}}});
  const std::vector<float> stereo = mix_down(screening);
  const auto peak = [&](double from) {
    return std::ranges::max(
        std::span(stereo).subspan(static_cast<std::size_t>(from * 2 * sample_rate), 9600));
  };
  EXPECT_EQ(peak(0.3), 0);
  EXPECT_GT(peak(0.5), 0.2);
  EXPECT_EQ(peak(1.8), 0);

  std::vector<Cue> cues;
  Soundtrack soundtrack([&](const Cue& cue) { cues.push_back(cue); });
  SceneSound sound(soundtrack);
  for (const double seconds : {0.0, 0.75, 0.8})
    sound.follow({screening.stage, screening.play, seconds, true, 0, true});
  ASSERT_EQ(cues.size(), 1);
  EXPECT_EQ(cues[0].from, 0.25F);
}

TEST(SceneSound, ImportedMusicLoopsAtItsOwnRateAndInStereo) {
  // A WAV of 100 frames at 8 kHz, with half of full level on the left and silence on the right.
  Bytes wav;
  const auto add = [&](std::string_view tag, std::initializer_list<std::uint32_t> words) {
    wav.insert(wav.end(), tag.begin(), tag.end());
    for (const std::uint32_t word : words) {
      for (const int shift : {0, 8, 16, 24})
        wav.push_back(static_cast<std::uint8_t>(word >> shift));
    }
  };
  add("RIFF", {436});
  add("WAVEfmt ", {16, 0x20001, 8000, 32'000, 0x100004});
  add("data", {400});
  for (int frame = 0; frame < 100; ++frame) add("", {0x4000});
  formats::Stage stage = stage_of(Battle(8, 8));
  stage.sounds = {{"hum", std::make_shared<Bytes>(wav), 1}};
  const Screenplay play{
      .length = 1, .sounds = {{7, 0, 0.4F, {0}}}, .music = {{8, 0.5F, 0.5F, {0}}}};
  const std::vector<float> stereo =
      mix_down({std::make_shared<formats::Stage>(stage), std::make_shared<Screenplay>(play)});
  const auto left_at = [&](double seconds) {
    return stereo.at(2 * static_cast<std::size_t>(seconds * sample_rate));
  };
  EXPECT_GT(left_at(0.011), 0.1);
  EXPECT_EQ(left_at(0.02), 0);
  EXPECT_GT(left_at(0.95), 0.1);
  EXPECT_EQ(stereo.back(), 0);
}

// A mission that opens on a briefing, and after a second has a message, a camera and a cutscene.
class Story : public testing::Test {
 protected:
  static std::shared_ptr<const formats::Stage> make_stage() {
    using sim::NodeKind;
    Battle battle(128, 128);
    battle.scenario.teams[0].control = sim::Control::player;
    battle.place(type::tank, 0, at(100, 100));
    battle.place(type::truck, 1, at(480, 480));
    const sim::NodeIndex clock = battle.add({.kind = NodeKind::time, .duration = sim::seconds(1)});
    const sim::NodeIndex message = battle.after(clock, {.kind = NodeKind::message});
    battle.after(clock, {.kind = NodeKind::message, .team = 1});
    battle.after(clock, {.kind = NodeKind::camera, .region = battle.region(at(300, 200), 20)});
    const sim::NodeIndex scene = battle.after(clock, {.kind = NodeKind::cutscene});
    battle.after(battle.add({.kind = NodeKind::time, .duration = sim::seconds(2)}),
                 {.kind = NodeKind::win});
    formats::Stage stage = stage_of(battle);
    stage.cutscenes = {briefing(), {.length = 600, .lines = {{.duration = 600, .text = "Look."}}}};
    stage.briefing_scene = stage.debriefing_scene = 0;
    stage.nodes[message].text = "Move out.";
    stage.nodes[scene].cutscene = 1;
    return std::make_shared<formats::Stage>(std::move(stage));
  }

  template <class Done>
  static void run_until(Game& game, Done done) {
    for (game.update(); !done(); game.update())
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  static const Screening* screening(Game& game) { return game.director().screening(); }

  // Gives the replay, with its hashes.
  Bytes play_through(Key key) {
    Game game(make_stage(), {.threads = 1}, view);
    game.match().set_speed(16);
    for (const int tick : {0, 20}) {
      run_until(game, [&] { return screening(game) != nullptr; });
      const Screenplay* play = screening(game)->play.get();
      while (screening(game) != nullptr && screening(game)->play.get() == play) {
        EXPECT_EQ(game.scene().frame->tick.raw, tick);
        EXPECT_TRUE(game.match().paused());
        game.key({key});
        game.update();
      }
    }
    run_until(game, [&] { return game.over(); });
    std::vector<std::string> said;
    for (const Remark& remark : game.director().transcript()) said.push_back(remark.text);
    EXPECT_THAT(said, ElementsAre("Καλημέρα, 100%.", testing::_, "Move out.", "Look."));
    return formats::encode_replay(game.match().replay());
  }

  Viewpoint view{.width = 1280, .height = 720};
};

TEST_F(Story, SkippingLeavesTheSameMatchAndTranscriptAsWatching) {
  EXPECT_EQ(play_through(Key::space), play_through(Key::escape));
}

TEST_F(Story, SpaceEndsOneLineAndTheCameraComesBack) {
  Game game(make_stage(), {.threads = 1, .start_paused = true}, view);
  EXPECT_TRUE(game.shown().on_set());
  for (const double seconds : {3, 103, 200}) {
    game.key({Key::space});
    EXPECT_EQ(screening(game)->seconds, seconds);
  }
  game.key({Key::escape});
  game.update();
  EXPECT_FALSE(game.menu_shown() || game.shown().staging);
  EXPECT_TRUE(game.match().paused());
  EXPECT_NEAR(view.camera.x, 100, 20);
  EXPECT_EQ(view.camera.field_of_view, Camera().field_of_view);
}

TEST_F(Story, CuesShowTheBattlefieldMoveTheCameraAndDebrief) {
  Game game(make_stage(), {.threads = 1, .briefed = true}, view);
  EXPECT_EQ(screening(game), nullptr);
  game.match().set_speed(16);
  run_until(game, [&] { return screening(game) != nullptr; });
  EXPECT_EQ(game.scene().figures.size(), 1);
  EXPECT_EQ(game.shown().figures.size(), 2);
  game.key({Key::escape});
  run_until(game, [&] { return game.shown().on_set(); });
  EXPECT_TRUE(game.over());
  EXPECT_FALSE(game.concluded());
  game.key({Key::escape});
  run_until(game, [&] { return game.concluded(); });
  EXPECT_NEAR(view.camera.x, 300, 0.1);
}

}  // namespace
}  // namespace sandtable::tests

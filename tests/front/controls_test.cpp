#include <gmock/gmock.h>

#include <thread>

#include "formats/base/measures.hpp"
#include "runtime/front/selftest.hpp"
#include "runtime/hud/hud.hpp"
#include "runtime/hud/settings_pages.hpp"
#include "runtime/match/save_file.hpp"
#include "runtime/render/offscreen.hpp"

namespace sandtable::tests {
namespace {

using namespace runtime;
using testing::HasSubstr;

constexpr Pixel screen{1280, 720};

void wind(Game& game, sim::Ticks tick) {
  game.match().seek(tick);
  while (game.match().timeline().seeking) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  game.update();
}

class Controls : public testing::Test {
 protected:
  void press(std::initializer_list<Key> keys) {
    for (const Key key : keys) menus.key({key}, screen);
  }
  void select_one() {
    game.commander().selection().select(
        std::ranges::find(game.scene().figures, 0, &Figure::team)->id);
  }

  Preferences preferences;
  Menus menus;
  std::shared_ptr<const formats::Stage> stage =
      make_playable(selftest_pack(), "selftest", {})->stage;
  Viewpoint view{.width = screen.x, .height = screen.y};
  Game game{stage, {.threads = 1, .start_paused = true}, view, preferences};
};

TEST_F(Controls, TheUsualKeysHaveNoConflicts) {
  for (std::size_t index = 0; index < action_count; ++index) {
    const auto action = static_cast<Action>(index);
    EXPECT_THAT(preferences.keys.conflicts(action, preferences.keys[action]), testing::IsEmpty());
  }
  EXPECT_THAT(preferences.keys.conflicts(Action::stop, {Key{'1'}, true}),
              testing::ElementsAre(Action::group_1));
}

TEST_F(Controls, RebindingNamesTheConflictAndTakesEffectAtOnce) {
  open_settings(menus, preferences, true);
  press({Key::tab, Key::tab, Key::tab, Key::enter, Key{'P'}});
  EXPECT_THAT(menus.top().text, HasSubstr("Patrol"));
  press({Key::escape});
  EXPECT_TRUE(preferences == Preferences());
  press({Key::enter, Key{'P'}, Key::enter});
  EXPECT_EQ(preferences.keys.text(Action::patrol), "");
  select_one();
  EXPECT_FALSE(game.key({Key{'M'}}));
  EXPECT_TRUE(game.key({Key{'P'}}));
  EXPECT_EQ(game.commander().armed(), sim::OrderKind::move);
}

TEST_F(Controls, DirectControlSteersOneUnitFromBehind) {
  const Camera before = view.camera;
  game.key({Key{'D'}});
  EXPECT_FALSE(game.chase().driving());
  select_one();
  const sim::Point start = game.commander().selection().centre();
  game.key({Key{'D'}});
  view.camera.bearing = 270;
  game.chase().steering.forward = 1;
  for (int tick = 0; tick <= 60; ++tick) wind(game, {tick});
  const sim::Point end = game.commander().selection().centre();
  EXPECT_LT(end.x, start.x - sim::metres(10));
  EXPECT_NEAR(view.camera.x, to_metres(end.x), 0.5);
  EXPECT_LT(view.camera.distance, 50);
  game.key({Key::escape});
  EXPECT_FALSE(game.menu_shown());
  EXPECT_EQ(view.camera.distance, before.distance);
}

TEST_F(Controls, AFightRaisesOneAlertThatAKeyGoesTo) {
  wind(game, {100});
  const std::vector<Alert>& alerts = game.alerts().recent();
  ASSERT_EQ(alerts.size(), 1);
  EXPECT_EQ(alerts[0].text, "tank: under attack");
  game.key({Key::backspace});
  EXPECT_NEAR(view.camera.z, to_metres(alerts[0].at.z), 0.5);
}

TEST_F(Controls, OrdersGivenInAPauseAreShownAndSaved) {
  select_one();
  game.commander().order_at({sim::metres(20), sim::metres(20)}, {});
  game.commander().selection().clear();
  game.update();
  EXPECT_EQ(game.scene().marks.lines.size(), 1);
  EXPECT_EQ(game.match().save().run.pending.size(), 1);
  wind(game, {1});
  EXPECT_EQ(game.scene().marks.lines.size(), 0);
}

TEST_F(Controls, AReplayTakesNoOrdersHidesNothingAndSeeksBack) {
  wind(game, {60});
  Game replay(stage,
              {.threads = 1,
               .start_paused = true,
               .watched = true,
               .follows = std::make_shared<Recording>(Recording{game.match().replay()})},
              view);
  replay.commander().selection().select_army();
  replay.commander().order_at({}, {});
  wind(replay, {60});
  EXPECT_EQ(replay.scene().frame->fog, nullptr);
  EXPECT_EQ(replay.match().replay(), game.match().replay());
  wind(replay, {10});
  EXPECT_EQ(replay.scene().frame->tick.raw, 10);
}

TEST_F(Controls, NoGraphicsOrSoundSettingChangesAHash) {
  const auto context = open_context(320, 180).value();
  const auto played_with = [&](const Preferences& chosen) {
    Viewpoint small{.width = 320, .height = 180};
    Game played(stage, {.threads = 1, .start_paused = true}, small, chosen);
    Renderer renderer(graphics_of(chosen, Quality::low));
    const RenderTarget target(320, 180, false);
    played.commander().selection().select_army();
    played.commander().order_at({sim::metres(230), sim::metres(190)}, {});
    for (const int tick : {1, 120}) {
      wind(played, {tick});
      target.bind();
      renderer.draw(played.scene(), small);
    }
    target.resolve();
    return std::pair(played.match().replay().checkpoints, read_pixels(320, 180).rgba);
  };
  const auto plain = played_with({});
  const auto other = played_with({.quality = Quality::high,
                                  .interface_scale = 200,
                                  .master_volume = 0,
                                  .shapes = true,
                                  .colour_blind = true});
  EXPECT_EQ(other.first, plain.first);
  EXPECT_TRUE(other.second != plain.second);
}

}  // namespace
}  // namespace sandtable::tests

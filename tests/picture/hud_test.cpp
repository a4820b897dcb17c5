#include "runtime/hud/hud.hpp"

#include <gtest/gtest.h>
#include <imgui.h>

#include <thread>

#include "runtime/render/headless_context.hpp"
#include "tests/scenes/scenes.hpp"

namespace sandtable::tests {
namespace {

using namespace runtime;

// The HUD of a paused game, 1280 by 720, at each display scale.
class Panels : public testing::TestWithParam<float> {
 protected:
  static std::shared_ptr<const formats::Stage> make_stage() {
    Battle battle(128, 128);
    battle.scenario.teams[0].control = sim::Control::player;
    battle.place(type::tank, 0, at(100, 100));
    battle.place(type::truck, 0, at(90, 100));
    battle.place(type::truck, 1, at(480, 480));
    battle.add({.kind = sim::NodeKind::reach_area, .region = battle.region(at(256, 256), 190)});
    formats::Stage stage = stage_of(battle);
    stage.title = "Νίκη 100% %s";
    return std::make_shared<formats::Stage>(std::move(stage));
  }

  Panels() { draw(); }

  void draw() {
    game.update();
    hud.lay_out(game);
    ui.end_unseen();
  }
  // With no picture between the press and the release, as in a quick click.
  bool click(Pixel pixel, Button button = Button::left) {
    const bool taken =
        hud.pointer({.action = PointerAction::press, .button = button, .pixel = pixel}, game);
    hud.pointer({.action = PointerAction::release, .button = button, .pixel = pixel}, game);
    draw();
    return taken;
  }

  std::unique_ptr<HeadlessContext> context = HeadlessContext::open().value();
  Renderer renderer;
  Ui ui{GetParam()};
  Hud hud{ui, renderer};
  Viewpoint view{.width = 1280, .height = 720};
  Game game{make_stage(), {.threads = 1, .start_paused = true}, view};
};

constexpr Pixel patrol_button{1187, 637}, line_button{1121, 684}, minimap_middle{107, 613};

TEST_P(Panels, ButtonsWorkOnlyWhenTheyAreOn) {
  EXPECT_TRUE(click(patrol_button));
  EXPECT_FALSE(game.commander().armed());
  game.commander().selection().select_army();
  EXPECT_TRUE(click(patrol_button));
  EXPECT_EQ(game.commander().armed(), sim::OrderKind::patrol);
  EXPECT_TRUE(click(line_button));
  EXPECT_EQ(game.commander().formation, sim::Formation::line);
  EXPECT_FALSE(click({640, 300}));
}

TEST_P(Panels, TheMinimapMovesTheCameraAndOrdersToVictory) {
  EXPECT_TRUE(click(minimap_middle));
  EXPECT_NEAR(view.camera.x, 256, 3);
  EXPECT_NEAR(view.camera.z, 256, 3);
  game.commander().selection().select_army();
  click(minimap_middle, Button::right);
  game.match().set_speed(64);
  game.key({Key::space});
  for (int wait = 0; wait < 2000 && !game.over(); ++wait) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    draw();
  }
  EXPECT_EQ(game.scene().frame->outcome, sim::Outcome::victory);
  click({640, 372});
  EXPECT_EQ(hud.take_request(), Request::restart);
}

TEST_P(Panels, AnArrowPointsToAnObjectiveOffTheScreen) {
  const auto arrow = [&](Camera camera) -> std::optional<ImVec2> {
    view.camera = camera;
    hud.lay_out(game);
    const ImVector<ImDrawVert>& corners = ImGui::GetBackgroundDrawList()->VtxBuffer;
    const auto place = corners.empty() ? std::nullopt : std::optional(corners[0].pos);
    ui.end_unseen();
    return place;
  };
  EXPECT_FALSE(arrow({.x = 256, .z = 256}));
  const ImVec2 right = arrow({.x = 20, .z = 256}).value();
  EXPECT_GT(right.x, 900);
  EXPECT_NEAR(right.y, 360, 15);
  const ImVec2 behind = arrow({.x = 20, .z = 256, .bearing = 270}).value();
  EXPECT_NEAR(behind.x, 640, 15);
  EXPECT_GT(behind.y, 500);
}

TEST_P(Panels, TheMenuPausesAndCoversTheField) {
  game.key({Key::space});
  game.key({Key::escape});
  draw();
  EXPECT_TRUE(game.match().paused());
  EXPECT_TRUE(click({640, 30}));
  game.key({Key::escape});
  EXPECT_FALSE(game.match().paused());
}

TEST_P(Panels, TheWheelTurnsALongListBothWays) {
  Viewpoint low{.width = 1280, .height = 400};
  Game arena(make_stage(), {.threads = 1, .start_paused = true, .arena = true}, low);
  constexpr Pixel first_line{1130, 116};
  const auto turn = [&](Pixel pixel, float notches) {
    hud.lay_out(arena);
    ui.end_unseen();
    return hud.pointer({.action = PointerAction::wheel, .wheel = notches, .pixel = pixel}, arena);
  };
  const auto press = [&] {
    for (const PointerAction action : {PointerAction::press, PointerAction::release})
      hud.pointer({.action = action, .button = Button::left, .pixel = first_line}, arena);
  };
  EXPECT_FALSE(turn({640, 200}, -1));
  EXPECT_TRUE(turn(first_line, -1));
  press();
  EXPECT_TRUE(arena.planner().aim());
  EXPECT_TRUE(turn(first_line, 3));
  press();
  EXPECT_EQ(arena.planner().drop_team, 1);
}

INSTANTIATE_TEST_SUITE_P(Scales, Panels, testing::Values(1.0F, 2.0F));

}  // namespace
}  // namespace sandtable::tests

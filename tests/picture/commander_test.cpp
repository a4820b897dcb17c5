#include "runtime/hud/commander.hpp"

#include <gmock/gmock.h>

#include "runtime/hud/camera_rig.hpp"
#include "runtime/match/frame_maker.hpp"
#include "sim/math/geometry.hpp"
#include "tests/scenes/scenes.hpp"

namespace sandtable::tests {
namespace {

using namespace runtime;
using sim::OrderKind;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

constexpr Modifiers shift{.shift = true}, control{.control = true};
constexpr sim::Point tank_at = at(200, 200), twin_at = at(220, 200), truck_at = at(200, 220),
                     bunker_at = at(230, 230), enemy_at = at(280, 200), field = at(180, 170);

class Commanding : public testing::Test {
 protected:
  Commanding() {
    battle.scenario.teams[0].control = sim::Control::player;
    scene = scene_of(stage_of(battle));
    show_frame(scene, std::make_shared<Frame>(FrameMaker(0).make(battle.start())), 1);
    view = {camera_over(scene, at(230, 200), sim::metres(70)), 1280, 720};
    commander.emplace(scene, [this](sim::Order order) { orders.push_back(std::move(order)); });
  }

  void drag(Button button, sim::Point from, sim::Point to, Modifiers modifiers = {},
            bool twice = false) {
    commander->pointer(
        {PointerAction::press, button, twice, 0, modifiers, *pixel_of(scene, view, from), from},
        view);
    commander->pointer(
        {PointerAction::release, button, false, 0, modifiers, *pixel_of(scene, view, to), to},
        view);
    commander->refresh();
  }
  void click(sim::Point where, Modifiers modifiers = {}) {
    drag(Button::left, where, where, modifiers);
  }
  void right_click(sim::Point where, Modifiers modifiers = {}) {
    drag(Button::right, where, where, modifiers);
  }
  bool press(char key, Modifiers modifiers = {}) {
    return commander->key({static_cast<Key>(key), modifiers}, view);
  }
  const Selection::Ids& selected() { return commander->selection().ids(); }

  Battle battle{128, 128};
  sim::UnitId tank = battle.place(type::tank, 0, tank_at),
              twin = battle.place(type::tank, 0, twin_at);
  sim::UnitId truck = battle.place(type::truck, 0, truck_at),
              bunker = battle.place(type::bunker, 0, bunker_at);
  sim::UnitId enemy = battle.place(type::truck, 1, enemy_at);
  Scene scene;
  Viewpoint view;
  std::optional<Commander> commander;
  std::vector<sim::Order> orders;
};

TEST_F(Commanding, ClicksSelectAddAndClear) {
  click(tank_at);
  click(truck_at, shift);
  click(enemy_at, shift);
  EXPECT_THAT(selected(), UnorderedElementsAre(tank, truck));
  click(tank_at, shift);
  EXPECT_THAT(selected(), ElementsAre(truck));
  drag(Button::left, tank_at, tank_at, {}, true);
  EXPECT_THAT(selected(), UnorderedElementsAre(tank, twin));
  click(field);
  EXPECT_THAT(selected(), IsEmpty());
}

TEST_F(Commanding, ABoxTakesOwnTroopsBeforeBuildings) {
  drag(Button::left, field, at(290, 240));
  EXPECT_THAT(selected(), UnorderedElementsAre(tank, twin, truck));
  drag(Button::left, at(220, 220), at(240, 240));
  EXPECT_THAT(selected(), ElementsAre(bunker));
}

TEST_F(Commanding, ARightClickDoesWhatSuitsItsTarget) {
  click(tank_at);
  right_click(field);
  right_click(enemy_at);
  right_click(truck_at, shift);
  right_click(field, control);
  EXPECT_THAT(
      orders,
      ElementsAre(
          sim::Order{.kind = OrderKind::move, .units{tank}, .point = field},
          sim::Order{.kind = OrderKind::attack, .units{tank}, .point = enemy_at, .target = enemy},
          sim::Order{.kind = OrderKind::guard,
                     .units{tank},
                     .point = truck_at,
                     .target = truck,
                     .queued = true},
          sim::Order{.kind = OrderKind::force_attack, .units{tank}, .point = field}));
}

TEST_F(Commanding, EveryOrderHasAKey) {
  const std::vector<std::tuple<char, sim::Point, OrderKind>> cases{
      {'M', enemy_at, OrderKind::move},   {'A', field, OrderKind::attack_move},
      {'T', enemy_at, OrderKind::attack}, {'F', truck_at, OrderKind::force_attack},
      {'P', field, OrderKind::patrol},    {'G', truck_at, OrderKind::guard},
      {'S', tank_at, OrderKind::stop},    {'H', tank_at, OrderKind::hold}};
  click(tank_at);
  for (const auto& [key, where, kind] : cases) {
    orders.clear();
    EXPECT_TRUE(press(key));
    click(where);
    EXPECT_THAT(orders, ElementsAre(testing::Field(&sim::Order::kind, kind))) << key;
    EXPECT_FALSE(commander->armed());
  }
}

TEST_F(Commanding, ADragFacesTheChosenFormation) {
  press('A', control);
  press('V');
  press('K');
  drag(Button::right, field, field + at(30, 0));
  ASSERT_EQ(orders.size(), 1);
  EXPECT_THAT(orders[0].units, UnorderedElementsAre(tank, twin, truck));
  EXPECT_EQ(orders[0].point, field);
  EXPECT_EQ(orders[0].facing, sim::degrees(90));
  EXPECT_EQ(orders[0].formation, sim::Formation::wedge);
  EXPECT_TRUE(orders[0].keep_pace);
}

TEST_F(Commanding, ShiftKeepsAnOrderArmedAndEscapeDropsIt) {
  click(tank_at);
  press('P');
  click(field, shift);
  click(at(250, 170), shift);
  EXPECT_EQ(orders.size(), 2);
  EXPECT_TRUE(orders.back().queued);
  EXPECT_TRUE(press(27));
  EXPECT_FALSE(commander->armed());
  EXPECT_FALSE(press(27));
}

TEST_F(Commanding, OrdersThatCannotBeObeyedSayWhy) {
  click(enemy_at);
  right_click(field);
  EXPECT_THAT(selected(), ElementsAre(enemy));
  EXPECT_EQ(commander->obstacle(OrderKind::stop), "Select some of your units first.");
  click(bunker_at);
  right_click(field);
  EXPECT_EQ(commander->obstacle(OrderKind::patrol), "Nothing selected can move.");
  click(truck_at);
  EXPECT_EQ(commander->obstacle(OrderKind::attack), "Nothing selected has a weapon.");
  EXPECT_THAT(orders, IsEmpty());
}

TEST_F(Commanding, GroupsAreRecalledWithoutTheirDead) {
  press('A', control);
  press('1', control);
  click(field);
  Frame later = *scene.frame;
  std::erase_if(later.units, [&](const UnitView& unit) { return unit.id != truck; });
  show_frame(scene, std::make_shared<Frame>(later), 1);
  commander->refresh();
  press('1');
  EXPECT_THAT(selected(), ElementsAre(truck));
  press('1');
  EXPECT_NEAR(view.camera.z, 220, 0.01);
}

TEST_F(Commanding, TheGroundStaysUnderThePointerThroughZoomAndPan) {
  CameraRig rig;
  const Pixel from{300, 500}, to{700, 260};
  const sim::Point held = *pick_ground(scene, view, from);
  const double distance = view.camera.distance;
  EXPECT_TRUE(
      rig.pointer({.action = PointerAction::wheel, .wheel = 3, .pixel = from}, scene, view));
  EXPECT_LT(view.camera.distance, distance * 0.7);
  EXPECT_TRUE(sim::within(*pick_ground(scene, view, from), held, {50}));
  rig.pointer({.action = PointerAction::press, .button = Button::middle, .pixel = from}, scene,
              view);
  rig.pointer({.button = Button::middle, .pixel = to}, scene, view);
  EXPECT_TRUE(sim::within(*pick_ground(scene, view, to), held, {50}));
}

TEST_F(Commanding, TheCameraStaysOverTheMap) {
  for (int step = 0; step < 100; ++step)
    CameraRig::glide({.right = -1, .forward = 1, .closer = 1}, 1, scene, view);
  EXPECT_GE(view.camera.x, 0);
  EXPECT_GE(view.camera.z, 0);
  EXPECT_GE(view.camera.distance, 8);
}

}  // namespace
}  // namespace sandtable::tests

#include "sim/orders/formation.hpp"
#include "tests/sim/game.hpp"

namespace sandtable::tests {
namespace {

using enum OrderKind;

struct Orders : testing::Test {
  Battle battle{128, 128};
  UnitId tank = battle.place(type::tank, 0, at(50, 250));
};

TEST_F(Orders, MoveGoesAtTheUnitsSpeedAndEndsOnTheSpot) {
  Game game(battle);
  game.send(tank, move, at(200, 250));
  game.run(seconds(4));
  EXPECT_EQ(game.where(tank), at(110, 250));
  ASSERT_TRUE(game.settles_within(seconds(7)));
  EXPECT_EQ(game.where(tank), at(200, 250));
}

TEST_F(Orders, StopForgetsTheWholeQueue) {
  Game game(battle);
  game.send(tank, move, at(200, 250));
  game.send(tank, move, at(200, 400), true);
  game.run(seconds(2));
  game.send(tank, stop);
  game.run(seconds(20));
  EXPECT_EQ(game.where(tank), at(80, 250));
}

TEST_F(Orders, WaypointsAreVisitedInTurn) {
  Game game(battle);
  const std::array points{at(150, 250), at(150, 100), at(40, 60)};
  for (const Point point : points) game.send(tank, move, point, true);
  for (const Point point : points) {
    EXPECT_TRUE(
        game.run_until(seconds(12), [&] { return within(game.where(tank), point, metres(2)); }));
  }
}

TEST_F(Orders, PatrolGoesRoundItsPointsForEver) {
  Game game(battle);
  game.send(tank, patrol, at(150, 250));
  game.send(tank, patrol, at(150, 150), true);
  for (int lap = 0; lap < 3; ++lap) {
    for (const Point point : {at(150, 250), at(150, 150), at(50, 250)}) {
      ASSERT_TRUE(
          game.run_until(seconds(11), [&] { return within(game.where(tank), point, metres(2)); }));
    }
  }
}

TEST_F(Orders, MoveFiresInPassingButAttackMoveStaysToFinish) {
  const UnitId bunker = battle.place(type::bunker, 1, at(200, 305));
  for (const OrderKind kind : {move, attack_move}) {
    Game game(battle);
    game.send(tank, kind, at(400, 250));
    ASSERT_TRUE(game.settles_within(seconds(90)));
    EXPECT_EQ(game.where(tank), at(400, 250));
    EXPECT_EQ(game.lives(bunker), kind == move);
    if (kind == move) {
      EXPECT_LT(game.health(bunker), 2000);
    }
  }
}

TEST_F(Orders, AttackRunsDownItsOwnTargetAndIgnoresNearerOnes) {
  const UnitId near = battle.place(type::truck, 1, at(70, 260));
  const UnitId far = battle.place(type::truck, 1, at(140, 250));
  Game game(battle);
  game.send(far, move, at(500, 250));
  game.send(tank, attack, far);
  ASSERT_TRUE(game.run_until(seconds(30), [&] { return !game.lives(far); }));
  EXPECT_EQ(game.health(near), 300);
}

TEST_F(Orders, AttackGoesRoundAWallToATargetOutOfSight) {
  battle.paint({40, 20, 42, 128}, surface::stone);
  const UnitId truck = battle.place(type::truck, 1, at(200, 250));
  Game game(battle);
  game.send(tank, attack, truck);
  EXPECT_TRUE(game.run_until(seconds(40), [&] { return !game.lives(truck); }));
}

TEST_F(Orders, OnlyForceAttackHarmsAFriend) {
  const UnitId truck = battle.place(type::truck, 0, at(80, 250));
  Game game(battle);
  game.send(tank, attack, truck);
  game.run(seconds(3));
  EXPECT_EQ(game.health(truck), 300);
  game.send(tank, force_attack, truck);
  game.run(seconds(3));
  EXPECT_EQ(game.health(truck), 150);
}

TEST_F(Orders, ForceAttackOnTheGroundStrikesWhatStandsThere) {
  const UnitId there = battle.place(type::truck, 0, at(200, 250));
  const UnitId beside = battle.place(type::truck, 0, at(200, 256));
  Game game(battle);
  game.send(tank, force_attack, at(200, 250));
  ASSERT_TRUE(game.run_until(seconds(20), [&] { return !game.lives(there); }));
  EXPECT_EQ(game.health(beside), 300);
  EXPECT_EQ(game.doing(tank), force_attack);
}

TEST_F(Orders, HoldNeitherChasesNorMakesWay) {
  battle.place(type::truck, 1, at(50, 170));
  const UnitId passer = battle.place(type::truck, 0, at(20, 250), degrees(90));
  Game game(battle);
  game.send(tank, hold);
  game.send(passer, move, at(90, 250));
  ASSERT_TRUE(game.settles_within(seconds(15)));
  EXPECT_EQ(game.where(tank), at(50, 250));
  EXPECT_EQ(game.where(passer), at(90, 250));
}

TEST_F(Orders, GuardFollowsItsWardAndFightsForIt) {
  const UnitId ward = battle.place(type::truck, 0, at(70, 250));
  const UnitId ambusher = battle.place(type::soldier, 1, at(300, 275));
  Game game(battle);
  game.send(tank, guard, ward);
  game.send(ward, move, at(450, 250));
  game.run(seconds(60));
  EXPECT_FALSE(game.lives(ambusher));
  EXPECT_THAT(game.where(tank), IsNear(at(450, 250), 16));
  EXPECT_EQ(game.doing(tank), guard);
}

TEST_F(Orders, OtherTeamsUnitsAndTheDeadAreSkipped) {
  const UnitId enemy = battle.place(type::truck, 1, at(400, 400));
  Game game(battle);
  game.give(Order{.kind = move, .units{enemy, UnitId{99}, tank, tank}, .point = at(90, 250)});
  game.give(Order{.kind = attack, .units{tank}, .target = UnitId{99}});
  ASSERT_TRUE(game.settles_within(seconds(5)));
  EXPECT_EQ(game.where(enemy), at(400, 400));
  EXPECT_EQ(game.where(tank), at(90, 250));
}

TEST_F(Orders, AGroupKeepsPaceWithItsSlowestOnlyIfAsked) {
  const UnitId soldier = battle.place(type::soldier, 0, at(50, 260));
  for (const bool keep_pace : {false, true}) {
    Game game(battle);
    Order order = battle.order_all(0, move, at(450, 255));
    order.keep_pace = keep_pace;
    game.give(order);
    game.run(seconds(20));
    EXPECT_EQ(within(game.where(tank), game.where(soldier), metres(15)), keep_pace);
  }
}

TEST(Formations, TakeTheirShapeAndFacing) {
  Battle battle(128, 128);
  const std::vector<UnitId> group = battle.place_block(type::truck, 0, at(60, 230), 36, 6);
  // The units in each rank, from the front.
  const std::vector<std::pair<Formation, std::vector<int>>> shapes{
      {Formation::box, std::vector(6, 6)},
      {Formation::line, {21, 15}},
      {Formation::column, std::vector(18, 2)},
      {Formation::wedge, {1, 3, 5, 7, 9, 11}}};
  for (const auto& [formation, ranks] : shapes) {
    Game game(battle);
    Order order = battle.order_all(0, move, at(300, 250));
    order.formation = formation;
    order.facing = degrees(0);
    game.give(order);
    ASSERT_TRUE(game.settles_within(seconds(50)));
    game.run(seconds(3));

    const Length spacing = formation_spacing(Length{1800});
    const Length before_front = metres(250) - spacing * static_cast<std::int32_t>(ranks.size()) / 2;
    std::vector<int> found(ranks.size());
    for (const UnitId unit : group) {
      ++found.at((game.where(unit).z - before_front).raw / spacing.raw);
      EXPECT_EQ(game.heading(unit), degrees(0));
    }
    EXPECT_EQ(found, ranks);
  }
}

}  // namespace
}  // namespace sandtable::tests

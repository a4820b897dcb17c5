#include "tests/sim/game.hpp"

namespace sandtable::tests {
namespace {

using enum OrderKind;

struct Crowds : testing::Test {
  // Runs until all are at rest, and fails if any makes no way for ten seconds meanwhile.
  static void expect_steady_passage(Game& game, Ticks limit) {
    ASSERT_TRUE(game.run_until(
        limit, [&] { return game.at_rest() || game.longest_stall_seconds() >= 10; }));
    EXPECT_TRUE(game.at_rest());
  }

  static void expect_apart(const Game& game, const std::vector<UnitId>& units, Length distance) {
    for (const UnitId a : units) {
      for (const UnitId b : units) {
        ASSERT_TRUE(a == b || !within(game.where(a), game.where(b), distance)) << game.where(a);
      }
    }
  }

  Battle battle{128, 128};
};

TEST_F(Crowds, SixtyCrossATwoCellGapWithNoneStalled) {
  battle.paint({62, 0, 66, 128}, surface::water);
  battle.paint({62, 63, 66, 65}, surface::grass);
  for (const TypeIndex kind : {type::tank, type::soldier, type::truck, type::flak}) {
    Battle trial = battle;
    const auto group = trial.place_block(kind, 0, at(150, 200), 60, 8);
    for (std::uint64_t seed = 0; seed < sweep(2); ++seed) {
      Game game(trial, seed);
      game.give(trial.order_all(0, move, at(350, 256)));
      expect_steady_passage(game, seconds(90));
      for (const UnitId unit : group) ASSERT_THAT(game.where(unit), IsNear(at(350, 256), 35));
    }
  }
}

TEST_F(Crowds, OpposingColumnsPassInALane) {
  battle.paint({52, 0, 76, 128}, surface::water);
  battle.paint({52, 62, 76, 66}, surface::grass);
  battle.scenario.teams[1].side = 0;
  const auto eastbound = battle.place_block(type::truck, 0, at(130, 230), 50, 7);
  const auto westbound = battle.place_block(type::truck, 1, at(340, 230), 50, 7);
  for (std::uint64_t seed = 0; seed < sweep(3); ++seed) {
    Game game(battle, seed);
    game.give(battle.order_all(0, move, at(380, 256)));
    game.give(battle.order_all(1, move, at(130, 256)));
    expect_steady_passage(game, seconds(70));
    for (const UnitId unit : eastbound) ASSERT_GT(game.where(unit).x, metres(340));
    for (const UnitId unit : westbound) ASSERT_LT(game.where(unit).x, metres(170));
  }
}

TEST_F(Crowds, IdleFriendsStepAsideWithoutBeingCarriedOff) {
  const auto idle = battle.place_block(type::tank, 0, at(240, 220), 75, 5, Length{4200});
  const UnitId passer = battle.place(type::tank, 0, at(100, 250));
  Game game(battle);
  game.send(passer, move, at(400, 250));
  ASSERT_TRUE(game.settles_within(seconds(22)));
  int moved = 0;
  for (std::size_t i = 0; i < idle.size(); ++i) {
    EXPECT_THAT(game.where(idle[i]), IsNear(battle.scenario.units[i].at, 5));
    moved += game.where(idle[i]) != battle.scenario.units[i].at ? 1 : 0;
  }
  EXPECT_GT(moved, 0);
}

TEST_F(Crowds, ThoseSentToOneSpotGatherRoundItAndStayStill) {
  const auto group = battle.place_block(type::truck, 0, at(50, 200), 100, 10);
  Game game(battle);
  for (const UnitId unit : group) game.send(unit, move, at(300, 250));
  ASSERT_TRUE(game.settles_within(seconds(45)));
  game.run(seconds(15));
  for (const UnitId unit : group) EXPECT_THAT(game.where(unit), IsNear(at(300, 250), 50));
  expect_apart(game, group, Length{3000});
  const std::vector<Point> settled = game.units().position;
  EXPECT_FALSE(game.run_until(seconds(5), [&] { return game.units().position != settled; }));
}

TEST_F(Crowds, AHeapOnOnePointSpreadsOut) {
  const auto heap = battle.place_block(type::tank, 0, at(250, 250), 300, 1, Length{});
  Game game(battle);
  game.run(seconds(60));
  expect_apart(game, heap, Length{3200});
}

TEST_F(Crowds, AircraftAndGroundUnitsDoNotTouch) {
  const UnitId tank = battle.place(type::tank, 0, at(250, 250));
  const UnitId plane = battle.place(type::plane, 0, at(250, 250));
  Game game(battle);
  game.run(seconds(2));
  EXPECT_EQ(game.where(tank), game.where(plane));
}

TEST_F(Crowds, AnArmySentAloneAllGetsThroughTheGap) {
  Game game(gap(2000, surface::water, true));
  ASSERT_TRUE(game.settles_within(seconds(100)));
  for (const Point position : game.units().position) ASSERT_GT(position.x, metres(1032));
}

}  // namespace
}  // namespace sandtable::tests

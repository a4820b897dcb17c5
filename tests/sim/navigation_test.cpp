#include "tests/battles/moving_ai.hpp"
#include "tests/sim/game.hpp"
#include "tests/support/folders.hpp"

namespace sandtable::tests {
namespace {

using enum OrderKind;

struct Navigation : testing::Test {
  // Sends one new unit from west to east, and returns where it crossed the middle of the map.
  Length crossing(TypeIndex kind) const {
    Battle trial = battle;
    const UnitId unit = trial.place(kind, 0, at(100, 250));
    Game game(trial);
    game.send(unit, move, at(400, 250));
    EXPECT_TRUE(game.run_until(seconds(90), [&] { return game.where(unit).x > metres(256); }));
    const Length crossed = game.where(unit).z;
    EXPECT_TRUE(game.settles_within(seconds(90)));
    EXPECT_EQ(game.where(unit), at(400, 250));
    return crossed;
  }

  Battle battle{128, 128};
};

TEST_F(Navigation, EachSizeAndClassTakesTheNearestWayThatFitsIt) {
  battle.paint({62, 0, 66, 128}, surface::water);
  battle.paint({62, 70, 66, 71}, surface::grass);
  battle.paint({62, 20, 66, 24}, surface::grass);
  EXPECT_NEAR(crossing(type::tank).raw, 282'000, 2000);
  EXPECT_NEAR(crossing(type::giant).raw, 88'000, 4000);
  EXPECT_NEAR(crossing(type::plane).raw, 250'000, 20'000);
}

TEST_F(Navigation, MudIsAvoidedAndARoadSought) {
  battle.paint({45, 55, 80, 75}, surface::mud);
  EXPECT_LT(crossing(type::tank), metres(221));
  battle.paint({25, 76, 100, 78}, surface::road);
  EXPECT_NEAR(crossing(type::tank).raw, 308'000, 4000);
}

TEST_F(Navigation, ACliffStopsTracksButNotFeet) {
  for (std::int32_t z = 30; z <= 128; ++z) {
    for (std::int32_t x = 64; x <= 128; ++x) {
      battle.terrain.heights[battle.terrain.corner_index({x, z})] =
          Length{std::min(4400, (z - 30) * 400)};
    }
  }
  EXPECT_LT(crossing(type::tank), metres(160));
  EXPECT_GT(crossing(type::soldier), metres(220));
}

TEST_F(Navigation, SurfacesSetThePace) {
  for (const auto& [ground, distance] :
       {std::pair(surface::mud, 60'000), std::pair(surface::road, 214'200)}) {
    Battle paved(128, 128);
    paved.paint(paved.terrain.cells(), ground);
    const UnitId tank = paved.place(type::tank, 0, at(10, 250));
    Game game(paved);
    game.send(tank, move, at(500, 250));
    game.run(seconds(10));
    EXPECT_EQ((game.where(tank).x - metres(10)).raw, distance);
  }
}

TEST_F(Navigation, AnUnreachableGoalGivesTheNearestPoint) {
  battle.paint({62, 0, 66, 128}, surface::water);
  const UnitId tank = battle.place(type::tank, 0, at(100, 100));
  Game game(battle);
  game.send(tank, move, at(400, 402));
  ASSERT_TRUE(game.settles_within(seconds(30)));
  EXPECT_THAT(game.where(tank), IsNear(at(247, 402), 1));
  EXPECT_FALSE(game.route(movement::tracked, at(100, 100), at(400, 402)));
}

TEST_F(Navigation, RoutesFollowBridgesAsTheyFallAndRise) {
  battle.paint({62, 0, 66, 128}, surface::water);
  battle.paint({62, 40, 66, 42}, surface::road);
  const UnitId tank = battle.place(type::tank, 0, at(100, 250));
  Game game(battle);
  game.send(tank, move, at(400, 250));
  game.run(seconds(5));
  game.give(Resurface{{62, 40, 66, 42}, surface::water});
  game.run(seconds(2));
  game.give(Resurface{{62, 110, 66, 112}, surface::road});
  ASSERT_TRUE(game.settles_within(seconds(45)));
  EXPECT_EQ(game.where(tank), at(400, 250));
}

TEST_F(Navigation, ABuildingBlocksTheWayUntilItIsDestroyed) {
  battle.paint({62, 0, 66, 128}, surface::water);
  battle.paint({62, 62, 66, 64}, surface::grass);
  const UnitId under = battle.place(type::truck, 1, at(256, 252));
  const UnitId giant = battle.place(type::giant, 0, at(195, 252));
  Game game(battle);
  game.give(Spawn{type::bunker, 1, at(256, 252)});
  game.run(Ticks{1});
  EXPECT_TRUE(game.passable(type::truck, game.where(under)));
  EXPECT_FALSE(game.route(movement::tracked, at(100, 250), at(400, 250)));
  game.send(giant, attack, spawned_id(0));
  ASSERT_TRUE(game.run_until(seconds(40), [&] { return !game.lives(spawned_id(0)); }));
  EXPECT_TRUE(game.route(movement::tracked, at(100, 250), at(400, 250)));
}

TEST_F(Navigation, AUnitTurnsNoFasterThanItsRate) {
  const UnitId giant = battle.place(type::giant, 0, at(250, 250), degrees(270));
  Game game(battle);
  game.send(giant, move, at(270, 255));
  Angle before = game.heading(giant);
  ASSERT_TRUE(game.run_until(seconds(10), [&] {
    const std::int32_t turn =
        turn_between(std::exchange(before, game.heading(giant)), game.heading(giant));
    EXPECT_LE(std::abs(turn), battle.scenario.types[type::giant].turn_rate.raw);
    return game.at_rest();
  }));
  EXPECT_GT(game.tick(), seconds(5));
  EXPECT_EQ(game.where(giant), at(270, 255));
}

TEST_F(Navigation, RoutesAreSmoothedToStraightLines) {
  battle.paint({64, 25, 65, 128}, surface::water);
  const auto route = Game(battle).route(movement::tracked, at(58, 250), at(458, 250));
  ASSERT_TRUE(route);
  EXPECT_THAT(route->millimetres, testing::AllOf(testing::Ge(500'000), testing::Le(510'000)));
}

TEST_F(Navigation, AFarRoadDoesNotBendRoutesOverOpenGround) {
  battle.paint({0, 0, 2, 2}, surface::road);
  Game game(battle);
  Dice dice(1);
  for (int trip = 0; trip < 50; ++trip) {
    const Point from = dice.point(at(500, 500));
    const Point to = dice.point(at(500, 500));
    EXPECT_NEAR(static_cast<double>(game.route(movement::tracked, from, to)->millimetres),
                length(to - from).raw, 500);
  }
}

TEST_F(Navigation, EveryUnitSolvesAMaze) {
  const Battle winding = maze(100, 1, 30);
  Game game(winding);
  ASSERT_TRUE(game.settles_within(seconds(2000)));
  for (const Command& command : winding.opening) {
    const auto& order = std::get<Order>(command);
    EXPECT_THAT(game.where(order.units.front()), IsNear(order.point, 12));
  }
}

TEST_F(Navigation, TwoThousandFarGoalsAreAllRoutedWithinASecond) {
  Game game(maze(1024, 1, 2000));
  game.run(Ticks{19});
  EXPECT_EQ(std::ranges::count(game.units().travel, Travel::underway), 2000);
}

TEST_F(Navigation, SolvesTheMovingAiProblemsNearTheirOptimum) {
  const auto data = public_data();
  if (!data) GTEST_SKIP() << "SANDTABLE_TEST_DATA is not set";
  for (const auto& file : moving_ai_maps(*data / "movingai")) {
    const MovingAiMap map = read_moving_ai(file);
    const Terrain& terrain = map.battle.terrain;
    const Survey survey(*map.battle.finish(), movement::tracked, 0);
    ASSERT_FALSE(map.problems.empty());
    for (const auto& [from, to, optimum] : map.problems) {
      const auto route = survey.route(terrain.centre_of(from), terrain.centre_of(to));
      ASSERT_TRUE(route) << file;
      const double cells = static_cast<double>(route->millimetres) / terrain.cell_size.raw;
      ASSERT_LE(cells, optimum * 1.05) << file;
      // Straight lines save at most 8% over eight directions; much more would mean a cut wall.
      ASSERT_GE(cells, optimum * 0.85) << file;
    }
  }
}

}  // namespace
}  // namespace sandtable::tests

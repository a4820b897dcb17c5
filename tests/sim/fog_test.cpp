#include "tests/sim/game.hpp"

namespace sandtable::tests {
namespace {

using enum Knowledge;

struct FogOfWar : testing::Test {
  Battle battle{160, 160};
  UnitId tank = battle.place(type::tank, 0, at(250, 250));
};

TEST_F(FogOfWar, GroundIsUnexploredThenVisibleThenRemembered) {
  Game game(battle);
  EXPECT_EQ(game.knowledge(0, at(345, 250)), visible);
  EXPECT_EQ(game.knowledge(0, at(358, 250)), unexplored);
  EXPECT_EQ(game.knowledge(0, at(330, 330)), unexplored);
  EXPECT_EQ(game.knowledge(1, at(250, 250)), unexplored);
  game.send(tank, OrderKind::move, at(550, 250));
  game.run(seconds(21));
  EXPECT_EQ(game.knowledge(0, at(250, 250)), remembered);
  EXPECT_EQ(game.knowledge(0, at(630, 250)), visible);
}

TEST_F(FogOfWar, StoneHidesWhatIsBehindItUntilItFalls) {
  battle.paint({68, 55, 70, 70}, surface::stone);
  const UnitId truck = battle.place(type::truck, 1, at(300, 250));
  Game game(battle);
  game.run(seconds(2));
  EXPECT_EQ(game.knowledge(0, at(274, 250)), visible);
  EXPECT_EQ(game.knowledge(0, at(300, 250)), unexplored);
  EXPECT_EQ(game.health(truck), 300);
  game.give(Resurface{{68, 55, 70, 70}, surface::grass});
  game.run(Ticks{10});
  EXPECT_EQ(game.health(truck), 250);
}

TEST_F(FogOfWar, AircraftSeeOverStone) {
  battle.paint({68, 55, 70, 70}, surface::stone);
  battle.place(type::plane, 0, at(250, 250));
  EXPECT_EQ(Game(battle).knowledge(0, at(300, 250)), visible);
}

TEST_F(FogOfWar, ALongGunNeedsASpotterAndAnAllyWillDo) {
  battle.scenario.teams.push_back({.side = 0});
  battle.place(type::giant, 0, at(60, 500));
  const UnitId truck = battle.place(type::truck, 1, at(200, 500));
  Game game(battle);
  game.run(seconds(3));
  EXPECT_EQ(game.health(truck), 300);
  game.give(Spawn{type::truck, 2, at(220, 520)});
  game.run(seconds(1));
  EXPECT_EQ(game.health(truck), 100);
}

TEST_F(FogOfWar, AWallHidesAllBehindItFromEveryAngle) {
  for (std::uint64_t seed = 0; seed < sweep(30); ++seed) {
    Battle walled(140, 140);
    Dice dice(seed);
    const CellRect yard =
        only({40 + dice.below(60), 40 + dice.below(60)}).grown(2 + dice.below(10));
    walled.paint(yard.grown(1), surface::stone);
    walled.paint(yard, surface::grass);
    const Cell eye{yard.x0 + dice.below(yard.width()), yard.z0 + dice.below(yard.depth())};
    walled.scenario.types[type::tank].sight = metres(200);
    walled.place(type::tank, 0, walled.terrain.centre_of(eye));
    const FogMap fog = Game(walled).fog_map(0);
    for (std::int32_t cell = 0; cell < 140 * 140; ++cell) {
      const Cell here{cell % 140, cell / 140};
      if (yard.grown(1).contains(here) && !yard.contains(here)) continue;
      ASSERT_EQ(fog.cells[cell] != 0, yard.contains(here))
          << seed << ": " << here.x << ' ' << here.z;
    }
  }
}

TEST_F(FogOfWar, UpdatingItGivesWhatDrawingItAfreshWould) {
  for (std::uint64_t seed = 0; seed < sweep(4); ++seed) {
    Battle later = random_battle(2 * seed, 30);
    later.scenario.graph = {};
    Game game(later, seed);
    while (game.tick() < seconds(30)) game.step(random_commands(game, seed));

    later.terrain.surfaces = game.surfaces();
    later.scenario.units.clear();
    const Units& units = game.units();
    for (Row row = 0; row < units.rows(); ++row) {
      if (units.alive(row)) later.place(units.type[row], units.team[row], units.position[row]);
    }
    EXPECT_TRUE(Game(later).state().fog_visible == game.state().fog_visible) << seed;
  }
}

}  // namespace
}  // namespace sandtable::tests

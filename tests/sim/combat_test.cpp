#include "tests/sim/game.hpp"

namespace sandtable::tests {
namespace {

struct Combat : testing::Test {
  Battle battle{128, 128};
};

TEST_F(Combat, EachShotIsReportedWithItsHitAndTheLastWithADeath) {
  const UnitId tank = battle.place(type::tank, 0, at(100, 100));
  const UnitId truck = battle.place(type::truck, 1, at(160, 100));
  Game game(battle);
  std::vector<std::pair<EventKind, UnitId>> told;
  std::vector<Ticks> shots;
  ASSERT_TRUE(game.run_until(seconds(6), [&] {
    for (const Event& event : game.events()) {
      told.emplace_back(event.kind, event.unit);
      if (event.kind == EventKind::shot) shots.push_back(game.tick());
    }
    return !game.lives(truck);
  }));
  ASSERT_EQ(told.size(), 13U);
  EXPECT_EQ(told[0], std::pair(EventKind::shot, tank));
  EXPECT_EQ(told[1], std::pair(EventKind::hit, truck));
  EXPECT_EQ(told[12], std::pair(EventKind::death, truck));
  EXPECT_EQ(shots.back() - shots.front(), seconds(5));
}

TEST_F(Combat, NothingIsHitBeyondRange) {
  battle.place(type::tank, 0, at(100, 100));
  const UnitId truck = battle.place(type::truck, 1, at(163, 100));
  Game game(battle);
  game.run(seconds(5));
  EXPECT_EQ(game.health(truck), 300);
}

TEST_F(Combat, EqualsKillEachOtherOnOneTick) {
  const UnitId first = battle.place(type::tank, 0, at(100, 100));
  const UnitId second = battle.place(type::tank, 1, at(140, 100));
  Game game(battle);
  game.send(first, OrderKind::attack, second);
  game.send(second, OrderKind::attack, first);
  game.run(seconds(20));
  EXPECT_EQ(game.alive(), 0U);
  EXPECT_EQ(game.outcome(), Outcome::draw);
}

TEST_F(Combat, WeaponsKeepToGroundOrAir) {
  battle.scenario.types[type::plane].weapons.clear();
  battle.place(type::tank, 0, at(100, 100));
  battle.place(type::flak, 0, at(400, 400));
  const UnitId over_tank = battle.place(type::plane, 1, at(110, 100));
  const UnitId over_flak = battle.place(type::plane, 1, at(410, 400));
  const UnitId by_flak = battle.place(type::truck, 1, at(400, 410));
  Game game(battle);
  game.run(seconds(10));
  EXPECT_EQ(game.health(over_tank), 160);
  EXPECT_FALSE(game.lives(over_flak));
  EXPECT_EQ(game.health(by_flak), 300);
}

TEST_F(Combat, AShortWeaponReachesALargeTargetAndAWall) {
  battle.scenario.types[type::soldier].weapons = {{.damage{500}, .range{100}, .reload{10}}};
  battle.scenario.types[type::giant].weapons.clear();
  battle.scenario.types[type::bunker].weapons.clear();
  const UnitId soldier = battle.place(type::soldier, 0, at(100, 100));
  battle.place(type::giant, 1, at(130, 100));
  battle.place(type::bunker, 1, at(170, 130));
  Game game(battle);
  game.send(soldier, OrderKind::attack_move, at(200, 100));
  game.run(seconds(40));
  EXPECT_EQ(game.alive(), 1U);
}

TEST_F(Combat, AUnitPicksTheNearestEnemyInAThrong) {
  for (std::uint64_t seed = 0; seed < sweep(10); ++seed) {
    Battle throng(128, 128);
    throng.scenario.types[type::truck].speed = {};
    Dice dice(seed);
    const UnitId tank = throng.place(type::tank, 0, at(200, 200) + dice.point(at(100, 100)));
    for (int i = 0; i < 400; ++i) throng.place(type::truck, 1, dice.point(at(512, 512)));
    Game game(throng, seed);
    game.send(tank, OrderKind::hold);
    ASSERT_TRUE(game.run_until(Ticks{10}, [&] { return !game.events().empty(); }));
    const Event shot = game.events().front();
    for (const UnitSetup& other : throng.scenario.units) {
      if (other.id == tank) continue;
      ASSERT_GE(squared(other.at - shot.at), squared(shot.other - shot.at));
    }
  }
}

TEST_F(Combat, AnEnemyThatComesIntoRangeIsFiredOnWithinHalfASecond) {
  battle.scenario.types[type::tank].sight = metres(40);
  battle.place(type::tank, 0, at(100, 100));
  for (std::uint64_t seed = 0; seed < 25; ++seed) {
    Game game(battle, seed);
    game.run(Ticks{static_cast<std::int32_t>(seed)});
    game.give(Spawn{type::truck, 1, at(130, 100)});
    EXPECT_TRUE(game.run_until(Ticks{10}, [&] { return !game.events().empty(); }));
  }
}

TEST_F(Combat, OnlyAnAiTeamAdvancesOnWhatItSees) {
  battle.place(type::truck, 0, at(100, 100));
  battle.place(type::tank, 1, at(190, 100));
  for (const Control control : {Control::none, Control::ai}) {
    battle.scenario.teams[1].control = control;
    Game game(battle);
    game.run(seconds(15));
    EXPECT_EQ(game.outcome(), control == Control::ai ? Outcome::defeat : Outcome::undecided);
  }
}

TEST_F(Combat, RearRanksWorkForwardIntoTheClash) {
  Game game(clash(500));
  game.run(seconds(30));
  EXPECT_LT(game.alive(), 250U);
}

TEST_F(Combat, MirrorImageArmiesWinEquallyOften) {
  battle.paint({60, 0, 68, 56}, surface::stone);
  battle.paint({62, 72, 66, 128}, surface::water);
  battle.paint({50, 60, 78, 63}, surface::mud);
  Dice dice(3);
  for (int i = 0; i < 24; ++i) {
    const Point west = at(100, 180) + dice.point(at(60, 150));
    const TypeIndex kind = i % 3 == 0 ? type::soldier : type::tank;
    battle.place(kind, 0, west, degrees(90));
    battle.place(kind, 1, {metres(512) - west.x, west.z}, degrees(270));
  }
  battle.opening = {battle.order_all(0, OrderKind::attack_move, at(300, 256)),
                    battle.order_all(1, OrderKind::attack_move, at(212, 256))};
  const auto games = static_cast<std::int64_t>(sweep(200));
  std::int64_t west = 0;
  std::int64_t east = 0;
  for (std::int64_t seed = 0; seed < games; ++seed) {
    Game game(battle, seed);
    game.run(seconds(100));
    west += game.outcome() == Outcome::victory ? 1 : 0;
    east += game.outcome() == Outcome::defeat ? 1 : 0;
  }
  RecordProperty("west_to_east", std::to_string(west) + ':' + std::to_string(east));
  EXPECT_GT(west + east, games * 3 / 4);
  // Three standard deviations of a fair coin.
  EXPECT_LE((west - east) * (west - east), 9 * (west + east)) << west << " to " << east;
}

}  // namespace
}  // namespace sandtable::tests

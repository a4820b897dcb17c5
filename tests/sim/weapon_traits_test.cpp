#include "tests/sim/game.hpp"

namespace sandtable::tests {
namespace {

// One gun and one target that neither moves nor answers, 40 m apart.
struct WeaponTraits : testing::Test {
  WeaponTraits() {
    target_rules.health = {1'000'000};
    gun.damage = {100};
  }

  // The damage of each of the first hits on the target.
  [[nodiscard]] std::vector<std::int32_t> hits(Ticks time) const {
    Game game(battle);
    game.send(shooter, OrderKind::attack, target);
    std::vector<std::int32_t> taken;
    for (std::int32_t health = game.health(target); game.tick() < time;) {
      game.run(Ticks{1});
      const auto struck = [&](const Event& event) {
        return event.kind == EventKind::hit && event.unit == target;
      };
      if (std::ranges::any_of(game.events(), struck))
        taken.push_back(std::exchange(health, game.health(target)) - game.health(target));
    }
    return taken;
  }
  [[nodiscard]] std::int32_t first_hit() const { return hits(Ticks{1}).at(0); }
  void stand_target_on(SurfaceIndex ground) { battle.paint({33, 20, 40, 30}, ground); }

  Battle battle{128, 128};
  Scenario& rules = battle.scenario;
  WeaponRules& gun = rules.types[type::tank].weapons[0];
  UnitRules& target_rules = rules.types[type::truck];
  UnitId shooter = battle.place(type::tank, 0, at(100, 100));
  UnitId target = battle.place(type::truck, 1, at(140, 100));
};

TEST_F(WeaponTraits, ResearchCoverAndArmourEachRoundDownInTurn) {
  gun.damage = {35};
  rules.factions = {{.modifiers{{Stat::damage, {250}}}},
                    {.modifiers{{Stat::damage_taken, {-280}}}}};
  rules.teams[0].faction = 0;
  rules.teams[1].faction = 1;
  rules.surfaces[surface::mud].cover = {850};
  stand_target_on(surface::mud);
  target_rules.armour = {850};
  EXPECT_EQ(first_hit(), 22);  // 35 -> 43 -> 36 -> 36 x 0.612
  gun.damage = {1};
  EXPECT_EQ(first_hit(), 1);
}

TEST_F(WeaponTraits, PlatingIsSubtractedAndCanStopAHit) {
  gun.damage = {90};
  gun.spread = {300};
  target_rules.plating = {75};
  const std::vector<std::int32_t> taken = hits(seconds(200));
  EXPECT_EQ(std::ranges::min(taken), 0);
  EXPECT_NEAR(std::ranges::max(taken), 41, 1);
}

TEST_F(WeaponTraits, VegetationSheltersByMovementClassAndNotInTheAir) {
  rules.surfaces[surface::mud].vegetation = {500};
  rules.movements[movement::foot].canopy = {400};
  rules.movements[movement::tracked].canopy = {120};
  rules.movements[movement::air].canopy = {400};
  gun.hits_air = true;
  stand_target_on(surface::mud);
  for (const auto& [movement, damage] :
       {std::pair(movement::foot, 80), {movement::tracked, 94}, {movement::air, 100}}) {
    target_rules.movement = movement;
    EXPECT_EQ(first_hit(), damage);
  }
}

TEST_F(WeaponTraits, HollowsShelterAndRidgesExpose) {
  rules.game = {.basin_cover{-125}, .valley_cover{-75}, .plateau_cover{50}, .ridge_cover{100}};
  for (const auto& [height, damage] : {std::pair(-3, 87), {-1, 92}, {0, 100}, {1, 105}, {3, 110}}) {
    for (const Cell corner : {Cell{35, 25}, {36, 25}, {35, 26}, {36, 26}}) {
      battle.terrain.heights[battle.terrain.corner_index(corner)] = metres(height);
    }
    EXPECT_EQ(first_hit(), damage) << height;
  }
}

TEST_F(WeaponTraits, TheChanceToHitFallsWithRangeAndCoverAndRisesOnARoad) {
  gun.reload = {1};
  gun.range = metres(80);
  gun.accuracy = Permille{900};
  gun.accuracy_at_range = Permille{500};
  rules.surfaces[surface::mud].exposure = {550};
  rules.surfaces[surface::road].exposure = {1100};
  for (const auto& [ground, share] :
       {std::pair(surface::grass, 700), {surface::mud, 385}, {surface::road, 770}}) {
    stand_target_on(ground);
    EXPECT_NEAR(static_cast<double>(hits(Ticks{4000}).size()), 4 * share, 100);
  }
}

TEST_F(WeaponTraits, FireThatMissesStillPinsUntilThereIsALull) {
  gun.accuracy = Permille{0};
  gun.suppression = {300};
  target_rules.recovery = {100};
  target_rules.weapons = {{.damage{1}, .range = metres(90), .reload{1}}};
  rules.game.pinned_speed = {250};
  Game game(battle);
  ASSERT_TRUE(game.run_until(seconds(3), [&] { return game.is(target, condition::pinned); }));
  EXPECT_GT(game.tick(), seconds(2));
  game.run(seconds(1));
  const std::int32_t health = game.health(shooter);
  game.send(target, OrderKind::move, at(140, 400));
  game.run(seconds(4));
  EXPECT_EQ(game.health(shooter), health);
  EXPECT_THAT(game.where(target), IsNear(at(140, 108), 2));
  game.send(shooter, OrderKind::move, at(10, 10));
  EXPECT_TRUE(game.run_until(seconds(8), [&] { return !game.is(target, condition::pinned); }));
}

TEST_F(WeaponTraits, SplashStrikesEachEnemyInItsOwnCoverAndNoFriend) {
  gun.splash = metres(16);
  rules.surfaces[surface::mud].cover = {500};
  battle.paint({30, 27, 40, 30}, surface::mud);
  const UnitId sheltered = battle.place(type::truck, 1, at(140, 112));
  const UnitId beyond = battle.place(type::truck, 1, at(160, 100));
  const UnitId friendly = battle.place(type::truck, 0, at(140, 92));
  Game game(battle);
  game.send(shooter, OrderKind::attack, target);
  game.run(Ticks{1});
  EXPECT_EQ(game.health(target), 999'900);
  EXPECT_EQ(game.health(sheltered), 999'950);
  EXPECT_EQ(game.health(beyond), 1'000'000);
  EXPECT_EQ(game.health(friendly), 1'000'000);
}

TEST_F(WeaponTraits, ScatterSpreadsShotsEvenlyOverItsDisc) {
  gun.reload = {1};
  gun.scatter = metres(26);
  gun.splash = Length{11'200};  // with the target's radius, half the scatter
  EXPECT_NEAR(static_cast<double>(hits(Ticks{2000}).size()), 500, 60);
}

TEST_F(WeaponTraits, AnArrowTakesTimeMeetsASteadyRunnerAndMissesOneThatStops) {
  gun.shot_speed = {1000};
  gun.reload = seconds(60);
  EXPECT_THAT(hits(Ticks{40}), testing::IsEmpty());
  EXPECT_THAT(hits(Ticks{41}), testing::ElementsAre(100));
  for (const bool stops : {false, true}) {
    Game game(battle);
    game.send(target, OrderKind::move, at(140, 0));
    game.run(seconds(1));
    if (stops) game.send(target, OrderKind::stop);
    game.run(seconds(3));
    EXPECT_EQ(game.health(target), stops ? 1'000'000 : 999'900);
  }
}

TEST_F(WeaponTraits, ASiegeEngineSkipsWhatIsTooNearAndIsGoodAgainstWalls) {
  gun.min_range = metres(45);
  gun.good_against = 3;
  gun.bonus = {2000};
  rules.types[type::bunker].unit_class = 3;
  rules.types[type::bunker].weapons.clear();
  const UnitId wall = battle.place(type::bunker, 1, at(100, 160));
  Game game(battle);
  game.run(Ticks{10});
  EXPECT_EQ(game.health(target), 1'000'000);
  EXPECT_EQ(game.health(wall), 1700);
}

TEST_F(WeaponTraits, OnlyTheBlowAtTheEndOfARunIsACharge) {
  gun.range = {100};
  gun.charge = {1500};
  EXPECT_THAT(hits(seconds(4)), testing::ElementsAre(250, 100));
}

TEST_F(WeaponTraits, ASquadThinsAndStrikesLessAsItIsHurt) {
  rules.types[type::tank].soldiers = 10;
  target_rules.weapons = {{.damage{250}, .range = metres(50), .reload = seconds(60)}};
  EXPECT_THAT(hits(seconds(2)), testing::ElementsAre(testing::_, 80));
  Game game(battle);
  game.run(seconds(1));
  EXPECT_EQ(game.soldiers(*game.row_of(shooter)), 8);
}

TEST_F(WeaponTraits, KillsEarnRanksAndTheRosterKeepsTheDead) {
  rules.types[type::tank].learns = true;
  rules.game.ranks = {{.kills = 1, .damage{1100}}, {.kills = 2, .damage{1500}, .damage_taken{500}}};
  rules.units[0].on_roster = true;
  rules.units[0].rank = 1;
  EXPECT_EQ(first_hit(), 110);
  battle.place(type::soldier, 1, at(100, 145));
  rules.units[1].at = at(400, 400);
  Game game(battle);
  game.run(seconds(1));
  EXPECT_EQ(game.state().roster.at(0).rank, 2);
  game.give(Spawn{type::giant, 1, at(140, 100)});
  ASSERT_TRUE(game.run_until(seconds(1), [&] { return game.health(shooter) < 1000; }));
  EXPECT_EQ(game.health(shooter), 900);
  for (int count = 0; count < 5; ++count) game.give(Spawn{type::giant, 1, at(140, 120)});
  ASSERT_TRUE(game.run_until(seconds(9), [&] { return !game.lives(shooter); }));
  EXPECT_EQ(game.state().roster.at(0).id, shooter);
  EXPECT_EQ(game.state().roster.at(0).killed_at, game.tick() - Ticks{1});
}

TEST_F(WeaponTraits, TheInvulnerableAreNeitherTargetsNorASide) {
  target_rules.invulnerable = true;
  Game game(battle);
  EXPECT_EQ(game.check(Order{.kind = OrderKind::attack, .units{shooter}, .target = target}),
            Refusal::cannot_obey);
  game.send(shooter, OrderKind::force_attack, at(140, 100));
  game.run(seconds(2));
  EXPECT_EQ(game.health(target), 1'000'000);
  EXPECT_EQ(game.outcome(), Outcome::victory);
}

TEST_F(WeaponTraits, TheStealthyShowWithinHalfOfSightOrAfterFiring) {
  target_rules.stealthy = true;
  EXPECT_EQ(first_hit(), 100);
  rules.units[1].at = at(155, 100);
  Game quiet(battle);
  quiet.run(seconds(5));
  EXPECT_EQ(quiet.health(target), 1'000'000);

  target_rules.sight = metres(100);
  target_rules.weapons = {{.damage{1}, .range = metres(60), .reload = seconds(60)}};
  Game game(battle);
  game.run(seconds(20));
  EXPECT_EQ(game.health(target), 999'500);
}

TEST_F(WeaponTraits, FullRangeNeedsAPoweredRadar) {
  rules.game.needs_radar = true;
  rules.types[type::tank].sight = metres(30);
  battle.place(type::truck, 0, at(150, 110));
  const auto is_hit = [&] {
    Game game(battle);
    game.run(Ticks{25});
    const std::int32_t health = game.health(target);
    game.run(seconds(2));
    return game.health(target) < health;
  };
  EXPECT_FALSE(is_hit());
  rules.types[type::bunker].radar = metres(260);
  battle.place(type::bunker, 0, at(100, 350));
  EXPECT_TRUE(is_hit());
  EXPECT_EQ(Game(battle).knowledge(0, at(350, 350)), Knowledge::visible);
  rules.types[type::bunker].power = -4;
  EXPECT_FALSE(is_hit());
}

}  // namespace
}  // namespace sandtable::tests

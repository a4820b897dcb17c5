#include "sim/scenario/limits.hpp"
#include "tests/sim/game.hpp"

namespace sandtable::tests {
namespace {

void expect_all_on_free_ground(Game& game) {
  const Units& units = game.units();
  for (Row row = 0; row < units.rows(); ++row) {
    if (units.alive(row) && !game.passable(units.type[row], units.position[row])) {
      FAIL() << "a unit is in a wall at " << units.position[row] << " on tick " << game.tick().raw;
    }
  }
}

TEST(RandomBattles, NoUnitIsEverInABlockedCellOrLeftWithoutARoute) {
  for (std::uint64_t seed = 0; seed < sweep(8); ++seed) {
    SCOPED_TRACE(seed);
    Game game(random_battle(seed, 40), seed);
    while (game.tick() < seconds(50)) {
      game.step(random_commands(game, seed));
      ASSERT_NO_FATAL_FAILURE(expect_all_on_free_ground(game));
      const Units& units = game.units();
      for (Row row = 0; row < units.rows(); ++row) {
        if (units.travel[row] != Travel::waiting || units.stance[row] != Stance::moving) continue;
        ASSERT_LT(game.tick() - units.travel_tick[row], seconds(1));
      }
    }
  }
}

TEST(RandomBattles, InPeaceEveryUnitEndsItsJourney) {
  for (std::uint64_t seed = 0; seed < sweep(8); ++seed) {
    SCOPED_TRACE(seed);
    Battle battle = random_battle(seed, 30);
    for (TeamSetup& team : battle.scenario.teams) team = {};
    Game game(battle, seed);
    Dice dice(seed);
    for (TeamIndex team = 0; team < 3; ++team) {
      game.give(battle.order_all(team, OrderKind::move, dice.point(battle.terrain.extent())));
    }
    game.run(seconds(5));
    while (game.tick() < seconds(30)) {
      for (Command& command : random_commands(game, seed)) {
        if (auto* order = std::get_if<Order>(&command)) order->kind = OrderKind::move;
        game.give(command);
      }
      game.run(Ticks{1});
    }
    ASSERT_TRUE(game.run_until(
        seconds(3600), [&] { return game.at_rest() || game.longest_stall_seconds() >= 15; }));
    EXPECT_TRUE(game.at_rest());
    expect_all_on_free_ground(game);
  }
}

TEST(RandomBattles, ALoneUnitReachesEveryGoalThatHasARoute) {
  for (std::uint64_t seed = 0; seed < sweep(12); ++seed) {
    SCOPED_TRACE(seed);
    Battle battle = random_battle(seed, 30);
    battle.scenario.units.clear();
    Dice dice(seed);
    const UnitId unit = battle.place(type::truck, 0, dice.point(battle.terrain.extent()));
    Game game(battle);
    for (int trip = 0; trip < 8; ++trip) {
      const Point goal = dice.point(battle.terrain.extent());
      const auto route = game.route(movement::tracked, game.where(unit), goal);
      if (!route) continue;
      game.send(unit, OrderKind::move, goal);
      const auto ticks = static_cast<std::int32_t>(route->open_ground_millimetres / 500);
      ASSERT_TRUE(game.settles_within(Ticks{ticks * 5 / 4} + seconds(5)));
      ASSERT_EQ(game.where(unit), goal);
    }
  }
}

// Under the sanitisers, this is the check that nothing overflows at the limits.
TEST(RandomBattles, HoldTogetherAtTheLimitsOfEveryValue) {
  for (std::uint64_t seed = 0; seed < sweep(8); ++seed) {
    SCOPED_TRACE(seed);
    Battle battle = random_battle(seed, 12);
    Dice dice(seed);
    Terrain& terrain = battle.terrain;
    const Length widest_cell = limits::map_extent / std::max(terrain.width, terrain.depth);
    terrain.cell_size = seed % 2 == 0 ? widest_cell : limits::smallest_cell;
    for (Length& height : terrain.heights)
      height = dice.below(900) == 0 ? limits::height : -limits::height;
    const auto either = [&](auto least, auto most) { return dice.below(2) == 0 ? least : most; };
    for (UnitRules& type : battle.scenario.types) {
      type.health = limits::health;
      type.speed = either(Speed{1}, limits::speed);
      type.radius = either(Length{1}, type.structure ? terrain.cell_size / 40 : limits::radius);
      type.sight = either(Length{}, limits::range);
      for (WeaponRules& weapon : type.weapons) {
        weapon.damage = either(Health{}, limits::health);
        weapon.range = either(Length{}, limits::range);
        weapon.reload = either(Ticks{1}, limits::duration);
      }
    }
    for (MovementRules& rules : battle.scenario.movements) {
      rules.surface_costs[surface::grass] =
          either(limits::cheapest_surface, limits::dearest_surface);
    }
    for (UnitSetup& unit : battle.scenario.units) unit.at = dice.point(terrain.extent());
    Game game(battle, seed);
    while (game.tick() < seconds(10)) {
      game.step(random_commands(game, seed));
      for (const Point position : game.units().position)
        ASSERT_EQ(position, terrain.clamped(position));
    }
  }
}

}  // namespace
}  // namespace sandtable::tests

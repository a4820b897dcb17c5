#include <set>

#include "sim/scenario/limits.hpp"
#include "sim/world/soundness.hpp"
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
    Battle battle = random_battle(2 * seed, 30);
    for (TeamSetup& team : battle.scenario.teams) team = {};
    battle.scenario.graph = {};  // it might order patrols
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
    Battle battle = random_battle(2 * seed, 30);
    battle.scenario.units.clear();
    battle.scenario.graph = {};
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
      ASSERT_TRUE(within(game.where(unit), goal, Length{2}));
    }
  }
}

// Sets every number in the rules to the least or the most that it may be.
class Extremes {
 public:
  explicit Extremes(std::uint64_t seed) : dice_(seed) {}

  void apply(Scenario& scenario, Length cell_size) {
    for (UnitRules& type : scenario.types) apply(type, cell_size);
    for (MovementRules& movement : scenario.movements) {
      movement.surface_costs[surface::grass] =
          either(limits::cheapest_surface, limits::dearest_surface);
      up_to(limits::factor, movement.canopy);
    }
    for (SurfaceRules& ground : scenario.surfaces) {
      up_to(limits::factor, ground.cover, ground.vegetation, ground.exposure, ground.sight,
            ground.churn);
    }
    for (ResourceRules& resource : scenario.resources)
      up_to(limits::amount, resource.buy_price, resource.sell_price);
    for (TeamSetup& team : scenario.teams) team.stock.fill(limits::amount);
    for (FactionRules& faction : scenario.factions) {
      faction.modifiers = modifiers();
      up_to(limits::amount, faction.propaganda[0]);
      up_to(limits::factor, faction.morale, faction.propaganda_gain, faction.propaganda_loss);
    }
    for (TechnologyRules& technology : scenario.technologies)
      technology = {.extra_slots = limits::count, .modifiers = modifiers()};
    for (AbilityRules& ability : scenario.abilities) {
      up_to(limits::range, ability.radius);
      up_to(limits::duration, ability.cooldown, ability.duration);
    }
    apply(scenario.game);
  }

 private:
  template <class Value>
  Value either(Value least, Value most) {
    return dice_.below(2) == 0 ? least : most;
  }
  template <class Value, class... Values>
  void up_to(Value most, Values&... values) {
    ((values = either(Value{}, most)), ...);
  }

  std::vector<Modifier> modifiers() {
    std::vector<Modifier> all;
    for (int stat = 0; stat <= static_cast<int>(Stat::cohesion); ++stat) {
      all.push_back({static_cast<Stat>(stat), either(-limits::factor, limits::factor)});
    }
    return all;
  }

  void apply(UnitRules& type, Length cell_size) {
    type.health = limits::health;
    type.speed = either(Speed{1}, limits::speed);
    type.radius = either(Length{1},
                         type.structure ? std::min(cell_size * 2, limits::radius) : limits::radius);
    type.soldiers = either(1, limits::soldiers);
    type.power = either(-limits::count, limits::count);
    up_to(limits::range, type.sight, type.radar, type.capture_radius);
    up_to(limits::factor, type.armour, type.recovery, type.aura, type.ground_pressure);
    up_to(limits::amount, type.cost[0], type.yields[0], type.upkeep[1], type.harvest, type.load,
          type.bridge_cost[0]);
    up_to(limits::duration, type.build_time, type.bridge_time, type.capture_time);
    up_to(limits::count, type.supply, type.supply_granted, type.capture_odds);
    for (WeaponRules& weapon : type.weapons) {
      weapon.reload = either(Ticks{1}, limits::duration);
      weapon.shot_speed = either(Speed{}, either(Speed{1}, limits::speed));
      up_to(limits::health, weapon.damage);
      up_to(limits::range, weapon.range, weapon.splash, weapon.scatter);
      up_to(limits::factor, weapon.suppression, weapon.bonus, weapon.charge);
      up_to(unchanged, weapon.spread);
    }
  }

  void apply(GameRules& game) {
    game.morale_radius = either(metres(1), limits::range);
    game.churn_time = either(Ticks{1}, limits::duration);
    game.settling_time = either(Ticks{1}, limits::duration);
    up_to(limits::range, game.rout_distance);
    up_to(limits::amount, game.store_per_power);
    up_to(limits::factor, game.morale_balance, game.morale_per_loss, game.morale_loss_cap,
          game.cohesion_cap, game.pinned_above, game.pinned_speed, game.worst_cover,
          game.stealth_range, game.deck_share, game.licence_fee);
    for (RankRules& rank : game.ranks) up_to(limits::factor, rank.damage, rank.damage_taken);
  }

  Dice dice_;
};

// Under the sanitisers, this is the check that nothing overflows at the limits.
TEST(RandomBattles, HoldTogetherAtTheLimitsOfEveryValue) {
  for (std::uint64_t seed = 0; seed < sweep(12); ++seed) {
    SCOPED_TRACE(seed);
    Battle battle = random_battle(seed, 12);
    Dice dice(seed);
    Terrain& terrain = battle.terrain;
    const Length widest_cell = limits::map_extent / std::max(terrain.width, terrain.depth);
    terrain.cell_size = dice.below(2) == 0 ? widest_cell : limits::smallest_cell;
    for (Length& height : terrain.heights)
      height = dice.below(900) == 0 ? limits::height : -limits::height;
    Extremes(seed).apply(battle.scenario, terrain.cell_size);
    for (UnitSetup& unit : battle.scenario.units) unit.at = dice.point(terrain.extent());
    Game game(battle, seed);
    while (game.tick() < seconds(10)) {
      game.step(random_commands(game, seed));
      for (const Point position : game.units().position)
        ASSERT_EQ(position, terrain.clamped(position));
      for (const TeamStatus& team : game.state().teams)
        ASSERT_GE(std::ranges::min(team.stock), Amount{});
      ASSERT_EQ(unsound_column(game.state(), game.scenario()), "");
    }
  }
}

TEST(RandomBattles, WithEveryTraitShowEveryKindOfEvent) {
  std::set<EventKind> seen;
  for (const std::uint64_t seed : {1, 3, 5}) {
    Game game(random_battle(seed, 50), seed);
    while (game.tick() < seconds(20)) {
      game.step(random_commands(game, seed));
      for (const Event& event : game.events()) seen.insert(event.kind);
    }
  }
  EXPECT_EQ(seen.size(), static_cast<std::size_t>(EventKind::captured) + 1);
}

}  // namespace
}  // namespace sandtable::tests

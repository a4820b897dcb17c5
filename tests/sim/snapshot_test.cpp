#include "sim/world/snapshot.hpp"

#include "sim/world/soundness.hpp"
#include "tests/sim/game.hpp"

namespace sandtable::tests {
namespace {

void play(Simulation& simulation, std::uint64_t seed, std::int32_t ticks) {
  for (; ticks > 0; --ticks) simulation.step(random_commands(simulation, seed));
}

std::string difference(const Simulation& a, const Simulation& b) {
  const auto found = first_difference(a.state(), b.state());
  return found ? found->field + " at tick " + std::to_string(found->tick.raw) : "";
}

TEST(Snapshots, RestoredIntoAFreshWorldGoOnAlike) {
  for (std::uint64_t seed = 0; seed < sweep(6); ++seed) {
    const Battle battle = random_battle(seed, 50);
    Simulation original = battle.start(seed);
    Dice dice(seed);
    for (int round = 0; round < 5; ++round) {
      play(original, seed, dice.below(120));
      Simulation fresh = battle.start(seed + 1);
      fresh.restore(original.state());
      for (int tick = 0; tick < 60; ++tick) {
        play(original, seed, 1);
        play(fresh, seed, 1);
        ASSERT_EQ(original.hash(), fresh.hash()) << seed << ": " << difference(original, fresh);
      }
    }
  }
}

TEST(Snapshots, RestoredAfterAnotherFutureGoOnAlike) {
  for (std::uint64_t seed = 0; seed < sweep(4); ++seed) {
    const Battle battle = random_battle(seed, 50);
    Simulation straight = battle.start(seed);
    Simulation rewound = battle.start(seed);
    play(straight, seed, 103);
    play(rewound, seed + 1000, 400);
    rewound.restore(straight.state());
    play(straight, seed, 300);
    play(rewound, seed, 300);
    EXPECT_EQ(difference(straight, rewound), "") << seed;
  }
}

// A refusal here would be a save that cannot be loaded.
TEST(Snapshots, OfRealMatchesAreSound) {
  for (std::uint64_t seed = 0; seed < sweep(8); ++seed) {
    const Battle battle = random_battle(seed, 40);
    Simulation simulation = battle.start(seed);
    for (int tick = 0; tick < 400; ++tick) {
      ASSERT_EQ(unsound_column(simulation.state(), simulation.scenario()), "") << seed;
      play(simulation, seed, 1);
    }
  }
}

// Under the sanitisers, this is the check that a tampered save or a hostile host does no harm.
TEST(Snapshots, WithAByteChangedAreRefusedOrSafeToRun) {
  int refused = 0, run = 0;
  for (std::uint64_t seed = 0; seed < sweep(2); ++seed) {
    const Battle battle = random_battle(seed, 12);
    Simulation simulation = battle.start(seed);
    play(simulation, seed, 150);
    const State original = simulation.state();
    State state = original;
    Dice dice(seed);
    const auto tamper = [&](const char* name, auto& column) {
      const std::span bytes = std::as_writable_bytes(std::span(column));
      for (int attempt = 0; attempt < 3 && !bytes.empty(); ++attempt) {
        SCOPED_TRACE(name);
        std::byte& byte = bytes[dice.below(static_cast<std::int32_t>(bytes.size()))];
        const std::byte was = std::exchange(byte, static_cast<std::byte>(dice.below(256)));
        const bool sound = unsound_column(state, simulation.scenario()).empty();
        ++(sound ? run : refused);
        if (sound) simulation.restore(state);
        if (sound) play(simulation, seed, 25);
        byte = was;
      }
    };
    for_each_unit_column([&](const char* name, auto member) { tamper(name, state.units.*member); });
    for_each_table([&](const char* name, auto member) { tamper(name, state.*member); });
  }
  EXPECT_GT(refused, 50);
  EXPECT_GT(run, 50);
}

// That the column lists name every member of State is a static assertion beside the hash.
TEST(Snapshots, EachColumnIsInTheHashAndNamedWhenItDiffers) {
  Battle battle = random_battle(1, 80);
  Simulation simulation = battle.start();
  play(simulation, 1, 400);
  State changed = simulation.state();
  // These are empty for much of a battle.
  changed.missiles.emplace_back();
  changed.strikes.emplace_back();
  changed.jobs.emplace_back();
  changed.postponed.emplace_back();
  changed.foes.emplace_back();
  changed.shelved_until.emplace_back();
  changed.workings.emplace_back();
  const State original = changed;
  const auto spoil = [&](const char* name, auto& column, UnitId unit) {
    ASSERT_FALSE(column.empty()) << name;
    for (std::byte& byte : std::as_writable_bytes(std::span(column).last(1))) {
      byte ^= std::byte{1};
      EXPECT_NE(hash_of(changed), hash_of(original)) << name;
      const Divergence found = first_difference(original, changed).value();
      EXPECT_EQ(std::tuple(found.tick, found.unit, found.field),
                std::tuple(Ticks{400}, unit, name));
      byte ^= std::byte{1};
    }
  };
  const UnitId last = changed.units.id.back();
  for_each_unit_column(
      [&](const char* name, auto column) { spoil(name, changed.units.*column, last); });
  for_each_table([&](const char* name, auto table) { spoil(name, changed.*table, UnitId::none); });
  EXPECT_EQ(hash_of(changed), hash_of(original));
}

TEST(Determinism, TheOrderOfPlacementsMakesNoDifference) {
  Battle battle = random_battle(2, 60);
  Simulation first = battle.start();
  std::ranges::reverse(battle.scenario.units);
  Simulation second = battle.start();
  play(first, 2, 200);
  play(second, 2, 200);
  EXPECT_EQ(difference(first, second), "");
  EXPECT_EQ(content_hash(first.scenario()), content_hash(second.scenario()));
}

TEST(Determinism, AskingForRoutesChangesNothing) {
  const Battle battle = random_battle(3, 40);
  Simulation left_alone = battle.start();
  Simulation asked = battle.start();
  Dice dice(3);
  for (int round = 0; round < 100; ++round) {
    const Point from = dice.point(battle.terrain.extent());
    std::ignore = asked.route(movement::tracked, from, dice.point(battle.terrain.extent()));
    play(asked, 3, 3);
    play(left_alone, 3, 3);
  }
  EXPECT_EQ(difference(asked, left_alone), "");
}

TEST(Determinism, BuildingTheRouteGraphsBitByBitChangesNothing) {
  Battle battle = maze(600, 7, 20);
  Simulation at_once = battle.start();
  Simulation gradually = battle.start();
  for (std::int32_t tick = 0; tick < 200; ++tick) {
    std::vector<Command> commands{Resurface{only({tick * 3, 300}).grown(9), surface::grass}};
    if (tick >= 9) commands = tick == 9 ? battle.opening : std::vector<Command>{};
    at_once.step(commands);
    gradually.step(commands);
    gradually.prepare_routes_a_little();
  }
  EXPECT_EQ(difference(at_once, gradually), "");
}

TEST(Determinism, AUnitFarAwayDoesNotChangeABattle) {
  Battle battle = clash(200);
  Game without(battle);
  battle.place(type::truck, 0, at(10, 10));
  Game with(battle);
  without.run(seconds(20));
  with.run(seconds(20));
  ASSERT_EQ(with.alive(), without.alive() + 1);
  for (const UnitSetup& unit : without.scenario().units) {
    if (!without.lives(unit.id)) continue;
    ASSERT_EQ(with.where(unit.id), without.where(unit.id));
  }
}

}  // namespace
}  // namespace sandtable::tests

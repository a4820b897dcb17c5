#pragma once

#include "tests/sim/game.hpp"

namespace sandtable::tests {

// A team with a headquarters, 1,000 of the first resource and none of the second.
struct Base : testing::Test {
  Base() {
    rules.types.reserve(16);  // Tests keep references to types.
    rules.resources.resize(2);
    rules.teams[0].stock = goods(1000);
    rules.types[type::tank].cost = goods(100);
    rules.types[type::tank].build_time = seconds(6);
    rules.types[type::bunker].cost = goods(200);
    rules.types[type::bunker].build_time = seconds(10);
    add_type({.health{5000},
              .radius = metres(8),
              .sight = metres(200),
              .structure = true,
              .makes{type::tank, type::bunker},
              .researches = true});
    home = battle.place(headquarters, 0, at(100, 100), degrees(90));
    battle.place(type::truck, 1, at(500, 500));
  }

  TypeIndex add_type(UnitRules type) {
    rules.types.push_back(std::move(type));
    return static_cast<TypeIndex>(rules.types.size() - 1);
  }
  [[nodiscard]] Directive ask(DirectiveKind kind, int index, Point point = {},
                              Point end = {}) const {
    return {.kind = kind,
            .unit = home,
            .index = static_cast<std::uint16_t>(index),
            .point = point,
            .end = end};
  }
  [[nodiscard]] static std::int32_t stock(const Game& game, ResourceIndex resource = 0,
                                          TeamIndex team = 0) {
    return game.state().teams[team].stock[resource].raw / one_unit.raw;
  }
  // The command must be refused for this reason, and leave the match as if it had not been given.
  static void expect_refused(Game& game, const Command& command, Refusal refusal) {
    game.run(Ticks{1});
    const State before = game.state();
    game.step();
    const std::uint64_t without = game.hash();
    game.restore(before);
    game.step(std::span(&command, 1));
    EXPECT_THAT(game.refusals(), testing::ElementsAre(testing::Pair(0, refusal)))
        << reason(refusal);
    EXPECT_EQ(game.hash(), without);
  }

  static constexpr TypeIndex headquarters = type::bunker + 1;
  Battle battle{128, 128};
  Scenario& rules = battle.scenario;
  UnitId home{};
};

}  // namespace sandtable::tests

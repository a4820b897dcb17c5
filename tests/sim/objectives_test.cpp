#include "tests/sim/game.hpp"

namespace sandtable::tests {
namespace {

using enum NodeKind;

struct Objectives : testing::Test {
  void add(const Node& objective) { battle.add(objective); }

  Battle battle{128, 128};
  UnitId tank = battle.place(type::tank, 0, at(50, 50));
  UnitId near = battle.place(type::truck, 1, at(200, 50));
  UnitId far = battle.place(type::truck, 1, at(450, 450));
};

TEST_F(Objectives, WithoutAnyTheLastSideWins) {
  Game game(battle);
  game.send(tank, OrderKind::attack, near);
  game.run(seconds(20));
  EXPECT_EQ(game.outcome(), Outcome::undecided);
  game.send(tank, OrderKind::attack, far);
  game.run(seconds(45));
  EXPECT_EQ(game.outcome(), Outcome::victory);
}

TEST_F(Objectives, EveryPrimaryIsNeededAndNoOptionalOne) {
  add({.kind = destroy, .units{.unit = near}});
  add({.kind = reach_area, .region = battle.region(at(50, 300), 20)});
  add({.kind = destroy, .importance = Importance::optional});
  Game game(battle);
  game.send(tank, OrderKind::attack, near);
  game.run(seconds(20));
  EXPECT_EQ(game.state().nodes[0].state, ObjectiveState::met);
  EXPECT_EQ(game.outcome(), Outcome::undecided);
  game.send(tank, OrderKind::move, at(50, 300));
  game.run(seconds(20));
  EXPECT_EQ(game.outcome(), Outcome::victory);
  EXPECT_EQ(game.state().nodes[2].progress, 1);
  EXPECT_EQ(game.state().nodes[2].needed, 2);
}

TEST_F(Objectives, AnAreaMayNeedSeveralUnitsOfOneType) {
  add({.kind = reach_area,
       .units{.type = type::soldier},
       .region = battle.region(at(50, 50), 30),
       .count = 2});
  Game game(battle);
  game.give(Spawn{type::soldier, 0, at(60, 50)});
  game.run(seconds(1));
  EXPECT_EQ(game.outcome(), Outcome::undecided);
  game.give(Spawn{type::soldier, 0, at(60, 60)});
  game.run(seconds(1));
  EXPECT_EQ(game.outcome(), Outcome::victory);
}

TEST_F(Objectives, AMissedDeadlineIsADefeat) {
  add({.kind = destroy, .deadline = seconds(3)});
  Game game(battle);
  ASSERT_TRUE(game.run_until(seconds(9), [&] { return game.outcome() == Outcome::defeat; }));
  EXPECT_EQ(game.tick(), seconds(3));
}

TEST_F(Objectives, AnEnemyThatMeetsItsOwnDefeatsThePlayer) {
  add({.kind = reach_area, .team = 1, .region = battle.region(at(400, 450), 10)});
  Game game(battle);
  game.send(far, OrderKind::move, at(400, 450));
  game.run(seconds(10));
  EXPECT_EQ(game.outcome(), Outcome::defeat);
}

TEST_F(Objectives, LosingEveryUnitIsADefeat) {
  add({.kind = destroy});
  Game game(battle);
  game.give(Spawn{type::giant, 1, at(100, 50)});
  game.run(seconds(20));
  EXPECT_EQ(game.outcome(), Outcome::defeat);
}

}  // namespace
}  // namespace sandtable::tests

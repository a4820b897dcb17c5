#include "tests/sim/base.hpp"

namespace sandtable::tests {
namespace {

// Flak units stand in as troops, since they cannot hurt each other.
struct Capture : Base {
  Capture() {
    rules.teams.push_back({.side = 2, .neutral = true, .stock = goods(500)});
    barracks = battle.place(add_type({.health{900},
                                      .radius = metres(5),
                                      .structure = true,
                                      .makes{type::tank},
                                      .yields = goods(0, 1),
                                      .capture_radius = metres(30)}),
                            2, at(300, 300));
  }

  void station(TeamIndex team, int count) {
    battle.place_block(type::flak, team, at(290, team == 0 ? 280 : 315), count, 4);
  }
  [[nodiscard]] TeamIndex owner(const Game& game) const {
    return game.units().team[*game.row_of(barracks)];
  }

  UnitId barracks{};
};

TEST_F(Capture, TakesThreeToOneForFiveSeconds) {
  station(0, 5);
  station(1, 2);
  battle.place_block(type::truck, 0, at(280, 300), 3, 1);
  Game outmatched(battle);
  outmatched.run(seconds(20));
  EXPECT_EQ(owner(outmatched), 2);

  battle.place(type::flak, 0, at(318, 300));
  Game game(battle);
  game.run(Ticks{99});
  EXPECT_EQ(owner(game), 2);
  game.run(Ticks{1});
  EXPECT_EQ(owner(game), 0);
}

TEST_F(Capture, ProgressIsLostTwiceAsFastAsItIsMade) {
  station(0, 1);
  Game game(battle);
  game.run(seconds(4));
  game.give(Spawn{type::flak, 1, at(300, 320)});
  game.run(seconds(1));
  EXPECT_EQ(game.units().captured_for[*game.row_of(barracks)], seconds(2));
  for (int count = 0; count < 2; ++count) game.give(Spawn{type::flak, 0, at(280, 300)});
  game.run(Ticks{59});
  EXPECT_EQ(owner(game), 2);
  game.run(Ticks{1});
  EXPECT_EQ(owner(game), 0);
}

TEST_F(Capture, ANeutralBuildingIsLeftAloneAndIdleUntilItIsTaken) {
  const UnitId tank = battle.place(type::tank, 0, at(250, 300));
  Directive order{.kind = DirectiveKind::produce, .team = 2, .unit = barracks, .index = type::tank};
  Game game(battle);
  game.run(seconds(5));
  expect_refused(game, order, Refusal::neutral);
  EXPECT_EQ(game.health(barracks), 900);
  EXPECT_EQ(stock(game, 1, 2), 0);
  game.send(tank, OrderKind::move, at(285, 300));
  game.run(seconds(10));
  order.team = 0;
  EXPECT_EQ(game.check(order), std::nullopt);
  EXPECT_GT(stock(game, 1), 0);
}

struct Victory : Base {
  Victory() { rules.abilities = {{.radius = metres(1), .damage{99'999}, .harms_friends = true}}; }

  static Outcome after_losing(Game& game, UnitId unit) {
    game.give(Directive{.kind = DirectiveKind::use, .point = game.where(unit)});
    game.run(Ticks{1});
    return game.outcome();
  }
};

TEST_F(Victory, ACommandersDeathDefeatsItsWholeSide) {
  rules.types[type::soldier].commander = true;
  rules.teams.push_back({.side = 1});
  const UnitId commander = battle.place(type::soldier, 2, at(400, 100));
  Game game(battle);
  EXPECT_EQ(after_losing(game, commander), Outcome::victory);
}

TEST_F(Victory, ACommanderAloneMayBeOut) {
  rules.types[type::soldier].commander = true;
  battle.place(type::soldier, 0, at(400, 100));
  for (const Elimination mode : {Elimination::all_units, Elimination::all_but_commanders}) {
    rules.elimination = mode;
    Game game(battle);
    EXPECT_EQ(after_losing(game, home),
              mode == Elimination::all_units ? Outcome::undecided : Outcome::defeat);
  }
}

TEST_F(Victory, EliminationGoesByKeyStructuresAndBothMayFallAtOnce) {
  rules.elimination = Elimination::key_structures;
  rules.types[headquarters].key_structure = true;
  battle.place(type::truck, 0, at(20, 20));
  const UnitId first = battle.place(headquarters, 1, at(400, 100));
  const UnitId second = battle.place(headquarters, 1, at(400, 200));
  for (const bool both : {false, true}) {
    Game game(battle);
    EXPECT_EQ(after_losing(game, first), Outcome::undecided);
    if (both) game.give(Directive{.kind = DirectiveKind::use, .point = game.where(home)});
    EXPECT_EQ(after_losing(game, second), both ? Outcome::draw : Outcome::victory);
  }
}

TEST_F(Victory, SurvivalIsWonByTheClockAndLostWithTheLastUnit) {
  battle.add({.kind = NodeKind::survive, .deadline = seconds(30)});
  Game game(battle);
  ASSERT_TRUE(game.run_until(seconds(40), [&] { return game.outcome() == Outcome::victory; }));
  EXPECT_EQ(game.tick(), seconds(30));
  Game lost(battle);
  EXPECT_EQ(after_losing(lost, home), Outcome::defeat);
}

TEST_F(Victory, ATeamThatIsNotJudgedNeedNotFall) {
  rules.teams.push_back({.side = 2, .judged = false});
  battle.place(type::truck, 2, at(20, 500));
  Game game(battle);
  EXPECT_EQ(after_losing(game, rules.units[1].id), Outcome::victory);
}

TEST_F(Victory, AnAllyThatTurnsIsFoughtAndStopsSharingSight) {
  rules.teams.push_back({.side = 0});
  battle.place(type::tank, 0, at(150, 100));
  const UnitId turncoat = battle.place(type::truck, 2, at(190, 100));
  const UnitId scout = battle.place(type::truck, 2, at(100, 450));
  battle.add({.kind = NodeKind::destroy});
  Game game(battle);
  game.run(seconds(2));
  EXPECT_EQ(game.knowledge(0, game.where(scout)), Knowledge::visible);
  game.give(ChangeSide{2, 1});
  game.run(seconds(1));
  EXPECT_LT(game.health(turncoat), 300);
  EXPECT_EQ(game.knowledge(0, game.where(scout)), Knowledge::remembered);
  EXPECT_EQ(game.state().nodes[0].needed, 3);
  game.give(ChangeSide{2, 0});
  game.run(Ticks{1});
  const std::int32_t health = game.health(turncoat);
  game.run(seconds(3));
  EXPECT_EQ(game.health(turncoat), health);
  EXPECT_EQ(after_losing(game, rules.units[1].id), Outcome::victory);
}

}  // namespace
}  // namespace sandtable::tests

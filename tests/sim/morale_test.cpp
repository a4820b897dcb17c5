#include "tests/sim/game.hpp"

namespace sandtable::tests {
namespace {

// The subject is a tank with morale. The others near it are troops that cannot hurt it.
struct Spirits : testing::Test {
  Spirits() {
    rules.types[type::tank].has_morale = true;
    rules.types[type::tank].weapons[0].damage = {};
    rules.factions = {{.morale{500}}};
    rules.teams[0].faction = 0;
  }

  void surround(TeamIndex team, int count) {
    battle.place_block(type::flak, team, at(team == 0 ? 230 : 290, 240), count, 2);
  }
  [[nodiscard]] std::int32_t morale(const Game& game) const {
    return to_permille(game.units().morale[*game.row_of(subject)]).raw;
  }
  [[nodiscard]] std::int32_t settled_morale() const {
    Game game(battle);
    game.run(seconds(15));
    return morale(game);
  }

  Battle battle{128, 128};
  Scenario& rules = battle.scenario;
  UnitId subject = battle.place(type::tank, 0, at(256, 256));
};

TEST_F(Spirits, FollowTheBalanceOfTroopsNearby) {
  EXPECT_EQ(settled_morale(), 500);
  battle.place_block(type::flak, 1, at(360, 240), 10, 2);
  EXPECT_EQ(settled_morale(), 500);
  surround(0, 3);
  EXPECT_EQ(settled_morale(), 750);
  surround(1, 1);
  EXPECT_EQ(settled_morale(), 625);
}

TEST_F(Spirits, CloseATwentyFourthOfTheGapEachTick) {
  surround(0, 1);
  Game game(battle);
  game.run(Ticks{24});
  EXPECT_EQ(morale(game), 660);  // 750 - 250 x (23/24)^24
}

TEST_F(Spirits, TakeTheBestAuraAndCohesionUpToItsCap) {
  rules.types[type::truck].aura = {100};
  battle.place_block(type::truck, 0, at(250, 280), 2, 2);
  EXPECT_EQ(settled_morale(), 600);
  rules.game.morale_balance = {};
  rules.factions[0].modifiers = {{Stat::cohesion, {20}}};
  surround(0, 4);
  EXPECT_EQ(settled_morale(), 680);
  battle.place_block(type::flak, 0, at(260, 210), 10, 5);
  EXPECT_EQ(settled_morale(), 800);
}

TEST_F(Spirits, SetTheRateOfFire) {
  battle.place(type::truck, 1, at(290, 256));
  for (const auto& [level, shots] : {std::pair(1000, 40), {500, 20}, {250, 16}}) {
    rules.factions[0].morale = {level};
    Game game(battle);
    game.send(subject, OrderKind::force_attack, at(290, 256));
    int fired = 0;
    for (int tick = 0; tick < 400; ++tick) {
      game.run(Ticks{1});
      fired += static_cast<int>(std::ranges::count(game.events(), EventKind::shot, &Event::kind));
    }
    EXPECT_EQ(fired, shots);
  }
}

TEST_F(Spirits, RoutBelowAQuarterAndRallyAboveTwoFifths) {
  rules.factions[0].morale = {450};
  surround(1, 4);
  Game game(battle);
  ASSERT_TRUE(game.run_until(seconds(5), [&] {
    EXPECT_EQ(game.is(subject, condition::routed), morale(game) < 250);
    return game.is(subject, condition::routed);
  }));
  EXPECT_EQ(game.check(battle.order_all(0, OrderKind::stop, {})), Refusal::routing);
  ASSERT_TRUE(game.run_until(seconds(10), [&] {
    EXPECT_EQ(game.is(subject, condition::routed), morale(game) <= 400);
    EXPECT_THAT(game.events(), testing::IsEmpty());
    return !game.is(subject, condition::routed);
  }));
  ASSERT_TRUE(game.settles_within(seconds(10)));
  EXPECT_LT(game.where(subject).x, metres(130));
  EXPECT_THAT(game.where(subject), IsNear(at(256, 256), 141));
}

TEST_F(Spirits, AnAutomatonNeverRouts) {
  rules.types[type::tank].has_morale = false;
  rules.factions[0].morale = {};
  surround(1, 8);
  Game game(battle);
  game.run(seconds(10));
  EXPECT_EQ(game.where(subject), at(256, 256));
}

TEST_F(Spirits, LossesWeighUntilTheyAreForgotten) {
  battle.place_block(type::soldier, 0, at(20, 20), 6, 3, metres(2));
  rules.abilities = {{.radius = metres(20), .damage{999}}};
  Game game(battle);
  game.give(Directive{.kind = DirectiveKind::use, .team = 1, .point = at(20, 20)});
  game.run(seconds(3));
  EXPECT_THAT(morale(game), testing::AllOf(testing::Gt(340), testing::Lt(370)));
  game.run(seconds(20));
  EXPECT_EQ(morale(game), 500);
}

TEST_F(Spirits, PropagandaLiftsWhileItIsPaidAndWagesComeFirst) {
  rules.resources.resize(1);
  rules.teams[0].stock = goods(100);
  rules.factions[0] = {
      .morale{500}, .propaganda = goods(2), .propaganda_gain{100}, .propaganda_loss{200}};
  rules.types[type::tank].upkeep = goods(3);
  rules.types[type::bunker].yields = goods(3);
  const UnitId treasury = battle.place(type::bunker, 0, at(20, 20));
  battle.place(type::truck, 1, at(500, 500));
  rules.abilities = {{.radius = metres(5), .damage{9999}}};
  Game game(battle);
  game.run(seconds(50));
  EXPECT_EQ(morale(game), 600);
  game.run(seconds(15));
  EXPECT_EQ(morale(game), 300);
  EXPECT_FALSE(game.is(subject, condition::unpaid | condition::routed));
  game.give(Directive{.kind = DirectiveKind::use, .team = 1, .point = game.where(treasury)});
  game.run(seconds(2));
  EXPECT_TRUE(game.is(subject, condition::unpaid) && game.is(subject, condition::routed));
  game.give(Grant{0, 0, goods(900)[0]});
  game.run(seconds(8));
  EXPECT_FALSE(game.is(subject, condition::unpaid | condition::routed));
}

}  // namespace
}  // namespace sandtable::tests

#include "tests/sim/base.hpp"

namespace sandtable::tests {
namespace {

using enum DirectiveKind;
using Economy = Base;

TEST_F(Economy, YieldsFollowIncomeAndTheGroundAndKeepTheirFractions) {
  rules.factions = {{.modifiers{{Stat::income, {-250}}}}};
  rules.teams[0].faction = 0;
  rules.types[headquarters].yields = goods(1);
  rules.types[type::bunker].yields = goods(0, 100);
  rules.types[type::bunker].ground_yields = {{surface::mud, {500}}};
  battle.paint({45, 20, 55, 30}, surface::mud);
  battle.place(type::bunker, 0, at(200, 100));
  battle.place(type::bunker, 0, at(200, 200));
  Game game(battle);
  game.run(seconds(8));
  EXPECT_EQ(stock(game), 1006);
  EXPECT_EQ(stock(game, 1), 900);
}

TEST_F(Economy, AStockStopsAtTheLimitAndAtNothing) {
  rules.types[headquarters].yields = {limits::amount};
  Game game(battle);
  game.give(Grant{0, 1, -limits::amount});
  game.run(seconds(5));
  EXPECT_EQ(game.state().teams[0].stock, Goods{limits::amount});
}

TEST_F(Economy, AHarvesterYieldsOnlyWhileItStandsOnADeposit) {
  rules.surfaces[surface::mud].deposit = 1;
  rules.types[type::truck].harvest = goods(120)[0];
  battle.paint({48, 23, 52, 27}, surface::mud);
  const UnitId harvester = battle.place(type::truck, 0, at(160, 100), degrees(90));
  Game game(battle);
  game.send(harvester, OrderKind::move, at(240, 100));
  ASSERT_TRUE(game.settles_within(seconds(20)));
  EXPECT_EQ(stock(game, 1), 0);
  game.send(harvester, OrderKind::move, at(200, 100));
  ASSERT_TRUE(game.settles_within(seconds(20)));
  const std::int32_t before = stock(game, 1);
  game.run(seconds(10));
  EXPECT_EQ(stock(game, 1) - before, 1200);
}

TEST_F(Economy, ADepositRunsOutCellByCellAndItsHarvesterMovesOn) {
  rules.surfaces[surface::mud] = {
      .deposit = 1, .reserve = goods(10)[0], .worked_out = surface::road};
  rules.types[type::truck].harvest = goods(70)[0];
  battle.paint({48, 23, 56, 25}, surface::mud);
  battle.place(type::truck, 0, at(194, 94), degrees(90));
  Game game(battle);
  game.run(seconds(10));
  EXPECT_THAT(stock(game, 1), testing::AllOf(testing::Gt(400), testing::Lt(800)));
  game.run(seconds(120));
  EXPECT_EQ(stock(game, 1), 16 * 16 * 10) << "16 cells of 16 square metres";
  EXPECT_EQ(game.state().surface_changes.size(), 16U);
  EXPECT_TRUE(game.at_rest());
}

TEST_F(Economy, ASnapshotFromTheTickThatACellRunsOutGoesOnAlike) {
  rules.surfaces[surface::mud] = {
      .deposit = 1, .reserve = goods(1)[0], .worked_out = surface::road};
  rules.types[type::truck].harvest = goods(70)[0];
  battle.paint({48, 23, 56, 25}, surface::mud);
  battle.place(type::truck, 0, at(194, 94), degrees(90));
  const UnitId passer = battle.place(type::truck, 0, at(100, 120), degrees(90));
  Game game(battle);
  game.send(passer, OrderKind::move, at(300, 120));
  game.run(seconds(1));
  Game restored(battle);
  restored.restore(game.state());
  for (Game* each : {&game, &restored}) each->run(Ticks{1});
  EXPECT_EQ(game.state().surface_changes.size(), 1U);
  EXPECT_EQ(restored.hash(), game.hash());
}

TEST_F(Economy, GatherersHaulEachLoadToAStockpileBeforeItCounts) {
  rules.surfaces[surface::stone].deposit = 1;
  rules.types[type::soldier].harvest = goods(2)[0];
  rules.types[type::soldier].load = goods(10)[0];
  rules.types[headquarters].stockpile = true;
  battle.paint({40, 20, 46, 30}, surface::stone);
  for (const UnitId gatherer : battle.place_block(type::soldier, 0, at(150, 96), 3, 1)) {
    battle.opening.emplace_back(
        Order{.kind = OrderKind::move, .units{gatherer}, .point = at(162, 100)});
  }
  Game game(battle);
  game.run(seconds(16));
  EXPECT_EQ(stock(game, 1), 0);
  game.run(seconds(9));
  EXPECT_EQ(stock(game, 1), 30);
  game.run(seconds(300));
  EXPECT_GE(stock(game, 1), 300);
  EXPECT_EQ(stock(game, 1) % 10, 0);

  game.give(battle.order_all(0, OrderKind::move, at(60, 300)));
  game.run(seconds(200));
  EXPECT_TRUE(game.at_rest());
}

TEST_F(Economy, AShortageDrainsTheStoreAndThenShedsByPriority) {
  rules.game.power_store = 1;
  rules.teams[0].stock = goods(1000, 30);
  rules.types[headquarters].power = -4;
  rules.types[headquarters].power_priority = 2;
  rules.types[type::bunker].power = -2;
  rules.types[type::bunker].power_priority = 1;
  const UnitId radar = battle.place(
      add_type({.structure = true, .radar = metres(260), .power = -4}), 0, at(300, 100));
  const UnitId gun = battle.place(type::bunker, 0, at(100, 300));
  const TypeIndex plant = add_type({.structure = true, .power = 2});
  Game game(battle);
  game.run(seconds(3));
  EXPECT_EQ(stock(game, 1), 0);
  EXPECT_FALSE(game.state().teams[0].short_of_power);

  game.run(seconds(1));
  game.give(ask(produce, type::tank));
  game.give(Spawn{type::truck, 1, at(100, 330)});
  game.run(Ticks{239});
  EXPECT_EQ(game.all(type::tank).size(), 0U);
  EXPECT_EQ(game.health(spawned_id(0)), 300);
  EXPECT_EQ(game.knowledge(0, at(500, 100)), Knowledge::remembered);
  game.run(Ticks{1});
  EXPECT_EQ(game.all(type::tank).size(), 1U);

  for (int plants = 1; plants <= 5; ++plants) {
    game.give(Spawn{plant, 0, at(20 * plants, 20)});
    game.run(seconds(1));
    EXPECT_EQ(game.is(home, condition::unpowered), plants < 2);
    EXPECT_EQ(game.is(gun, condition::unpowered), plants < 3);
    EXPECT_EQ(game.is(radar, condition::unpowered), plants < 5);
  }
}

TEST_F(Economy, AnIncomeThatCoversSomeWagesKeepsTheSameUnitsPaid) {
  rules.types[headquarters].yields = goods(0, 50);
  rules.types[type::soldier].upkeep = goods(0, 20);
  const auto hired = battle.place_block(type::soldier, 0, at(200, 200), 4, 4);
  Game game(battle);
  for (int second = 0; second < 6; ++second) {
    game.run(seconds(1));
    EXPECT_EQ(
        std::ranges::count_if(hired, [&](UnitId unit) { return game.is(unit, condition::unpaid); }),
        2);
  }
}

TEST_F(Economy, ATrickleIntoThePowerStoreDoesNotLiftABlackout) {
  rules.game.power_store = 1;
  rules.types[headquarters].yields = goods(0, 3);
  rules.types[headquarters].power = -4;
  Game game(battle);
  game.run(seconds(1));
  EXPECT_FALSE(game.run_until(seconds(10), [&] { return !game.is(home, condition::unpowered); }));
}

TEST_F(Economy, AMarketTradesAtItsPricesAndRoundsAgainstTheTrader) {
  rules.game.currency = 0;
  rules.resources[1] = {.buy_price{1500}, .sell_price{900}};
  const auto trade = [](DirectiveKind kind, Amount amount) {
    return Directive{.kind = kind, .index = 1, .amount = amount};
  };
  Game without(battle);
  expect_refused(without, trade(buy, one_unit), Refusal::needs_structure);
  rules.types[headquarters].market = true;
  Game game(battle);
  game.give(trade(buy, one_unit * 100));
  game.give(trade(sell, one_unit * 50));
  expect_refused(game, trade(sell, one_unit * 51), Refusal::too_dear);
  expect_refused(game, trade(buy, limits::amount), Refusal::too_dear);
  expect_refused(game, trade(buy, -one_unit), Refusal::no_such_thing);
  expect_refused(game, Directive{.kind = buy, .amount = one_unit}, Refusal::not_traded);
  EXPECT_EQ(game.state().teams[0].stock, goods(895, 50));
  game.give(trade(buy, Amount{1}));
  game.give(trade(sell, Amount{1}));
  game.run(Ticks{1});
  EXPECT_LT(game.state().teams[0].stock[0], goods(895)[0]);
}

TEST_F(Economy, AnAbilityNeedsItsStructureLandsLateAndCoolsDown) {
  rules.abilities = {{.needs{.structure = type::bunker},
                      .cost = goods(250),
                      .cooldown = seconds(60),
                      .delay = seconds(2),
                      .radius = metres(55),
                      .damage{150}},
                     {.radius = metres(55), .damage{100}, .harms_friends = true}};
  const UnitId enemy = battle.place(type::truck, 1, at(300, 350));
  const UnitId spotter = battle.place(type::truck, 0, at(300, 300));
  const UnitId beyond = battle.place(type::truck, 1, at(360, 300));
  Game game(battle);
  expect_refused(game, ask(use, 0, at(300, 300)), Refusal::needs_structure);
  game.give(Spawn{type::bunker, 0, at(30, 30)});
  game.give(ask(use, 0, at(300, 300)));
  game.run(seconds(2));
  EXPECT_EQ(game.health(enemy), 300);
  expect_refused(game, ask(use, 0, at(300, 300)), Refusal::cooling_down);
  EXPECT_EQ(std::tuple(game.health(enemy), game.health(spotter), game.health(beyond), stock(game)),
            std::tuple(150, 300, 300, 750));
  game.give(ask(use, 1, at(300, 300)));
  game.run(seconds(58));
  EXPECT_EQ(game.health(spotter), 200);
  EXPECT_EQ(game.check(ask(use, 0, at(300, 300))), std::nullopt);
}

}  // namespace
}  // namespace sandtable::tests

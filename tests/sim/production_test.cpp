#include "tests/sim/base.hpp"

namespace sandtable::tests {
namespace {

using enum DirectiveKind;
using Production = Base;

TEST_F(Production, AQueueIsPaidAtOnceAndWorkedInTurnTowardsTheRallyPoint) {
  Game game(battle);
  game.give(ask(rally, 0, at(100, 200)));
  for (int count = 0; count < 2; ++count) game.give(ask(produce, type::tank));
  game.run(Ticks{119});
  EXPECT_EQ(stock(game), 800);
  EXPECT_EQ(game.all(type::tank).size(), 0U);
  game.run(Ticks{1});
  EXPECT_EQ(game.all(type::tank).size(), 1U);
  game.run(seconds(14));
  ASSERT_EQ(game.all(type::tank).size(), 2U);
  for (const UnitId tank : game.all(type::tank))
    EXPECT_THAT(game.where(tank), IsNear(at(100, 200), 6));
}

TEST_F(Production, SlotsWorkSideBySideAndModifiersSetPaceAndCost) {
  rules.factions = {
      {.modifiers{{Stat::production, {500}}, {Stat::cost, {-200}, type::tank}}, .extra_slots = 1}};
  rules.teams[0].faction = 0;
  Game game(battle);
  EXPECT_EQ(game.type_offer(0, type::tank).time, seconds(4));
  EXPECT_EQ(game.type_offer(0, type::bunker).cost, goods(200));
  for (int count = 0; count < 3; ++count) game.give(ask(produce, type::tank));
  game.run(seconds(4));
  EXPECT_EQ(game.all(type::tank).size(), 2U);
  EXPECT_EQ(stock(game), 760);
}

TEST_F(Production, CancellingGivesTheCostBack) {
  Game game(battle);
  game.give(ask(produce, type::tank));
  game.give(ask(build, type::bunker, at(200, 100)));
  game.run(seconds(3));
  game.give(ask(cancel, 0));
  game.give(Directive{.kind = cancel, .unit = game.all(type::bunker).at(0)});
  game.run(seconds(20));
  EXPECT_EQ(stock(game), 1000);
  EXPECT_EQ(game.alive(), 2U);
  expect_refused(game, ask(cancel, 0), Refusal::no_such_thing);
}

TEST_F(Production, EachLimitRefusesWithItsReasonAndCostsNothing) {
  rules.types[headquarters].makes.push_back(type::soldier);
  rules.types[headquarters].makes.push_back(type::giant);
  rules.types[type::soldier].build_time = seconds(99);
  rules.types[type::tank].most = 2;
  rules.types[type::giant].cost = goods(0, 1);
  Game game(battle);
  expect_refused(game, ask(produce, type::plane), Refusal::cannot_make);
  expect_refused(game, ask(produce, type::bunker), Refusal::cannot_make);
  expect_refused(game, ask(produce, type::giant), Refusal::too_dear);
  expect_refused(game, Directive{.kind = produce, .team = 1, .unit = home}, Refusal::no_units);
  expect_refused(game, Order{.kind = OrderKind::move, .units{home}}, Refusal::cannot_obey);
  expect_refused(game, Order{.kind = OrderKind::attack, .units{home}, .target = UnitId{7}},
                 Refusal::no_target);
  for (int count = 0; count < 2; ++count) game.give(ask(produce, type::tank));
  expect_refused(game, ask(produce, type::tank), Refusal::limit_reached);
  for (int count = 0; count < 6; ++count) game.give(ask(produce, type::soldier));
  expect_refused(game, ask(produce, type::soldier), Refusal::queue_full);
}

TEST_F(Production, SupplyCountsTheQueueAndNeverStopsABuilding) {
  rules.types[headquarters].supply_granted = 10;
  rules.types[type::bunker].supply_granted = 20;
  rules.types[type::tank].supply = 4;
  rules.factions = {{.modifiers{{Stat::supply_granted, {-150}}}}};
  rules.teams[0].faction = 0;
  rules.teams[0].population_cap = 14;
  Game game(battle);
  for (int count = 0; count < 2; ++count) game.give(ask(produce, type::tank));
  game.give(ask(build, type::bunker, at(200, 100)));
  expect_refused(game, ask(produce, type::tank), Refusal::no_supply);
  EXPECT_EQ(game.state().teams[0].supply_cap, 8);
  game.run(seconds(10));
  game.give(ask(produce, type::tank));
  expect_refused(game, ask(produce, type::tank), Refusal::no_supply);
  EXPECT_EQ(game.state().teams[0].supply_used, 12);
}

TEST_F(Production, ASiteBlocksAtOnceAndIsInertUntilItIsFinished) {
  rules.types[type::bunker].yields = goods(0, 1);
  const UnitId enemy = battle.place(type::truck, 1, at(230, 100));
  Game game(battle);
  game.give(ask(build, type::bunker, at(200, 100)));
  game.run(seconds(5));
  const UnitId site = game.all(type::bunker).at(0);
  EXPECT_FALSE(game.passable(type::tank, at(200, 100)));
  EXPECT_EQ(game.health(site), 1100);
  EXPECT_EQ(game.health(enemy), 300);
  EXPECT_EQ(stock(game, 1), 0);
  game.run(seconds(6));
  EXPECT_EQ(game.health(site), 2000);
  EXPECT_LT(game.health(enemy), 300);
  EXPECT_GT(stock(game, 1), 0);
}

TEST_F(Production, SiteRulesNameTheirFault) {
  rules.surfaces[surface::water].water = true;
  rules.surfaces[surface::mud].buildable = false;
  rules.types[type::bunker].needs_water_within = metres(12);
  rules.types[headquarters].build_radius = metres(300);
  battle.paint({50, 0, 52, 128}, surface::water);
  battle.paint({45, 10, 50, 12}, surface::mud);
  battle.terrain.heights[battle.terrain.corner_index({47, 40})] = metres(9);
  Game game(battle);
  for (const auto& [site, refusal] : {std::pair(at(-5, 100), Refusal::off_map),
                                      {at(198, 100), Refusal::impassable_surface},
                                      {at(188, 44), Refusal::not_buildable},
                                      {at(188, 160), Refusal::too_steep},
                                      {at(160, 100), Refusal::needs_water},
                                      {at(188, 330), Refusal::unexplored},
                                      {at(188, 450), Refusal::too_far}}) {
    expect_refused(game, ask(build, type::bunker, site), refusal);
  }
  game.give(ask(build, type::bunker, at(188, 100)));
  expect_refused(game, ask(build, type::bunker, at(188, 108)), Refusal::site_taken);
}

TEST_F(Production, ResearchClimbsTiersUpToTheCeiling) {
  rules.technologies = {{.cost = goods(300), .time = seconds(5), .raises_tier_to = 2},
                        {.needs{.tier = 2}, .raises_tier_to = 3},
                        {.needs{.technology = 0}, .extra_slots = 1},
                        {.needs{.factions{1}}}};
  rules.factions = {{.tier_ceiling = 2}, {}};
  rules.teams[0].faction = 0;
  rules.types[type::tank].needs.tier = 2;
  Game game(battle);
  game.give(ask(research, 0));
  expect_refused(game, ask(research, 0), Refusal::already_has);
  expect_refused(game, ask(produce, type::tank), Refusal::needs_tier);
  expect_refused(game, ask(research, 2), Refusal::needs_technology);
  expect_refused(game, ask(research, 3), Refusal::wrong_faction);
  game.run(seconds(5));
  expect_refused(game, ask(research, 1), Refusal::above_ceiling);
  game.give(ask(research, 2));
  game.run(Ticks{1});
  for (int count = 0; count < 2; ++count) game.give(ask(produce, type::tank));
  game.run(seconds(6));
  EXPECT_EQ(game.all(type::tank).size(), 2U);
}

TEST_F(Production, HealthAndSpeedResearchReachesOnlyNewUnitsAndTheRestAll) {
  rules.technologies = {{.modifiers{{Stat::health, {200}},
                                    {Stat::speed, {1000}},
                                    {Stat::sight, {1500}},
                                    {Stat::range, {2000}},
                                    {Stat::reload, {-500}},
                                    {Stat::soldiers, {3000}}}}};
  const UnitId veteran = battle.place(type::tank, 0, at(500, 320));
  Game game(battle);
  game.give(ask(research, 0));
  game.run(Ticks{1});
  game.give(Spawn{type::tank, 0, at(20, 400)});
  game.run(Ticks{64});
  EXPECT_EQ(game.outcome(), Outcome::victory);
  EXPECT_EQ(game.health(veteran), 1000);
  EXPECT_EQ(game.health(spawned_id(0)), 1200);
  EXPECT_EQ(game.soldiers(*game.row_of(veteran)), 4);
  game.send(veteran, OrderKind::move, at(300, 320));
  game.send(spawned_id(0), OrderKind::move, at(300, 400));
  game.run(seconds(1));
  EXPECT_EQ(game.where(veteran), at(485, 320));
  EXPECT_EQ(game.where(spawned_id(0)), at(50, 400));
}

TEST_F(Production, ALicenceLetsAnAllyPassItsCeiling) {
  rules.factions = {{}, {.tier_ceiling = 1}};
  rules.teams[0].faction = 0;
  rules.teams[0].tier = 3;
  rules.teams.push_back({.side = 0, .faction = 1, .stock = goods(100)});
  rules.types[type::tank].needs = {.factions{0}, .tier = 3};
  rules.types[type::bunker].licenses = true;
  rules.game.licence_fee = {500};
  const Directive order{.kind = produce,
                        .team = 2,
                        .unit = battle.place(headquarters, 2, at(100, 300)),
                        .index = type::tank};
  const Directive licence{.kind = license, .index = type::tank, .ally = 2};
  Game game(battle);
  expect_refused(game, order, Refusal::wrong_faction);
  expect_refused(game, licence, Refusal::needs_structure);
  game.give(Spawn{type::bunker, 0, at(200, 100)});
  expect_refused(game, Directive{.kind = license, .index = type::tank, .ally = 1},
                 Refusal::not_an_ally);
  game.give(licence);
  game.give(order);
  expect_refused(game, licence, Refusal::already_has);
  game.run(seconds(6));
  EXPECT_EQ(game.all(type::tank).size(), 1U);
  EXPECT_EQ(stock(game), 950);
}

TEST_F(Production, ASpawnerKeepsItsIntervalAndCountAndIgnoresCaps) {
  rules.types[type::soldier].supply = 1;
  rules.teams[0].population_cap = 0;
  battle.place(add_type({.structure = true, .spawns = type::soldier, .spawn_count = 3}), 0,
               at(200, 200));
  Game game(battle);
  game.run(Ticks{199});
  EXPECT_EQ(game.all(type::soldier).size(), 1U);
  game.run(Ticks{1});
  EXPECT_EQ(game.all(type::soldier).size(), 2U);
  game.run(seconds(30));
  EXPECT_EQ(game.all(type::soldier).size(), 3U);
}

}  // namespace
}  // namespace sandtable::tests

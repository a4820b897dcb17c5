#include "tests/sim/base.hpp"

namespace sandtable::tests {
namespace {

using enum DirectiveKind;

struct GroundTraits : Base {
  // A river 24 m wide, and a type of block 8 m square.
  TypeIndex add_river() {
    rules.surfaces[surface::water].water = true;
    rules.surfaces[surface::road].level = true;
    battle.paint({40, 0, 46, 128}, surface::water);
    for (std::int32_t z = 0; z <= 128; ++z)
      battle.terrain.heights[battle.terrain.corner_index({43, z})] = metres(-9);
    const TypeIndex block = add_type({.health{200},
                                      .radius = metres(4),
                                      .structure = true,
                                      .cost = goods(20),
                                      .build_time{30},
                                      .deck = surface::road,
                                      .bridge_cost = goods(30),
                                      .bridge_time{30},
                                      .longest_bridge = 6});
    rules.types[headquarters].makes.push_back(block);
    return block;
  }
  static bool can_cross(Game& game) {
    return game.route(movement::tracked, at(140, 100), at(220, 100)).has_value();
  }
};

TEST_F(GroundTraits, SoftGroundChargesByPressure) {
  rules.surfaces[surface::mud].soft = true;
  rules.factions = {{.modifiers{{Stat::ground_pressure, {-250}}}},
                    {.modifiers{{Stat::ground_pressure, {250}}}}};
  rules.teams[0].faction = 0;
  rules.teams[1].faction = 1;
  rules.technologies = {{.modifiers{{Stat::ground_pressure, {-500}}}}};
  battle.paint({0, 6, 128, 128}, surface::mud);
  const UnitId tank = battle.place(type::tank, 0, at(10, 300));
  Game game(battle);
  EXPECT_EQ(game.ground_cost(0, type::tank, at(200, 300)).raw, 187);
  EXPECT_EQ(game.ground_cost(1, type::tank, at(200, 300)).raw, 312);
  EXPECT_EQ(game.ground_cost(1, type::tank, at(200, 20)).raw, 100);
  game.send(tank, OrderKind::move, at(400, 300));
  game.run(seconds(10));
  EXPECT_THAT(game.where(tank), IsNear(at(90, 300), 1));
  game.give(ask(research, 0));
  game.run(Ticks{1});
  EXPECT_EQ(game.ground_cost(0, type::tank, at(200, 300)).raw, 100);
}

TEST_F(GroundTraits, TrafficChurnsTheGroundWhichThenSettles) {
  rules.surfaces[surface::grass].churn = {600};
  const UnitId tank = battle.place(type::tank, 0, at(50, 302));
  Game game(battle);
  game.send(tank, OrderKind::patrol, at(90, 302));
  game.run(seconds(120));
  game.send(tank, OrderKind::stop);
  EXPECT_NEAR(game.ground_cost(0, type::tank, at(70, 302)).raw, 160, 1);
  EXPECT_EQ(game.ground_cost(0, type::tank, at(70, 310)).raw, 100);
  game.run(seconds(255));
  EXPECT_NEAR(game.churn(at(70, 302)).raw, 500, 10);
  game.run(seconds(256));
  EXPECT_EQ(game.churn(at(70, 302)).raw, 0);
}

TEST_F(GroundTraits, SnowBlindsThoseWhoStandInIt) {
  rules.surfaces[surface::mud].sight = {650};
  battle.place(type::tank, 0, at(400, 100));
  EXPECT_EQ(Game(battle).knowledge(0, at(480, 100)), Knowledge::visible);
  battle.paint({99, 24, 101, 26}, surface::mud);
  EXPECT_EQ(Game(battle).knowledge(0, at(480, 100)), Knowledge::unexplored);
  EXPECT_EQ(Game(battle).knowledge(0, at(462, 100)), Knowledge::visible);
}

TEST_F(GroundTraits, LavaBurnsThroughArmourButNotInTheAir) {
  rules.surfaces[surface::mud].burn = {120};
  rules.surfaces[surface::mud].structure_burn = {20};
  rules.types[type::tank].armour = {100};
  battle.paint({0, 0, 50, 50}, surface::mud);
  const UnitId tank = battle.place(type::tank, 0, at(50, 50));
  const UnitId plane = battle.place(type::plane, 0, at(50, 50));
  Game game(battle);
  game.run(seconds(3));
  EXPECT_EQ(std::tuple(game.health(tank), game.health(plane), game.health(home)),
            std::tuple(640, 160, 4940));
}

TEST_F(GroundTraits, OverlappingWeatherSparesWaterAndRevertsExactly) {
  add_river();
  battle.paint({30, 20, 38, 22}, surface::road);
  battle.paint({50, 20, 52, 30}, surface::stone);
  rules.abilities = {{.radius = metres(70), .surface = surface::mud, .duration = seconds(60)}};
  Game game(battle);
  game.give(ask(use, 0, at(180, 100)));
  game.run(seconds(30));
  game.give(ask(use, 0, at(230, 100)));
  game.run(seconds(30));
  EXPECT_EQ(game.ground_cost(0, type::tank, at(130, 100)).raw, 250);
  EXPECT_FALSE(can_cross(game));
  game.run(Ticks{1});
  EXPECT_EQ(game.ground_cost(0, type::tank, at(130, 100)).raw, 100);
  EXPECT_EQ(game.ground_cost(0, type::tank, at(220, 100)).raw, 250);
  game.run(seconds(30));
  EXPECT_TRUE(game.surfaces() == battle.terrain.surfaces);
}

TEST_F(GroundTraits, ABridgeRisesBlockByBlockAndFallsWithAnyOne) {
  const TypeIndex block = add_river();
  const UnitId tank = battle.place(type::tank, 0, at(140, 100));
  Game game(battle);
  expect_refused(game, ask(build, block, at(120, 100), at(150, 100)), Refusal::not_over_water);
  expect_refused(game, ask(build, block, at(170, 20), at(170, 200)), Refusal::too_long);
  game.give(ask(build, block, at(140, 100), at(220, 100)));
  game.run(Ticks{119});
  EXPECT_EQ(stock(game), 910);
  EXPECT_FALSE(can_cross(game));
  game.run(Ticks{1});
  EXPECT_TRUE(can_cross(game));

  // A second span shares the block where they cross.
  game.give(ask(build, block, at(172, 92), at(172, 108)));
  game.send(tank, OrderKind::move, at(220, 100));
  ASSERT_TRUE(game.settles_within(seconds(10)));
  EXPECT_EQ(game.all(block).size(), 5U);
  EXPECT_EQ(game.where(tank), at(220, 100));
  game.send(tank, OrderKind::force_attack, at(180, 100));
  game.run(seconds(4));
  EXPECT_EQ(game.all(block).size(), 4U);
  EXPECT_FALSE(can_cross(game));
}

TEST_F(GroundTraits, ABlockTakesHalfOfWhatHitsTheUnitOnIt) {
  const TypeIndex block = add_river();
  const UnitId under = battle.place(block, 0, at(164, 300));
  const UnitId beside = battle.place(block, 0, at(172, 300));
  const UnitId truck = battle.place(type::truck, 0, at(164, 300));
  battle.place(type::tank, 1, at(210, 300));
  Game game(battle);
  game.run(seconds(2));
  EXPECT_EQ(std::tuple(game.health(truck), game.health(under), game.health(beside)),
            std::tuple(200, 150, 200));
}

}  // namespace
}  // namespace sandtable::tests

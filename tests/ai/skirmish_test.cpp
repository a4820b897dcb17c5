#include <gmock/gmock.h>

#include <set>

#include "formats/link/link.hpp"
#include "project/compile/compile.hpp"
#include "project/templates/templates.hpp"
#include "sim/world/snapshot.hpp"
#include "tests/sim/game.hpp"
#include "tests/skirmishes/skirmishes.hpp"

namespace sandtable::tests {
namespace {

using testing::IsSupersetOf;

std::shared_ptr<const formats::Stage> linked(const Content& content, std::string_view mission) {
  return must(formats::link_mission(project::compile(content), mission));
}

// What team 0's AI did, as "verb name".
std::set<std::string> deeds_of(const formats::Stage& stage, Simulation& simulation, Ticks limit) {
  std::set<std::string> deeds;
  while (simulation.tick() < limit && simulation.outcome() == Outcome::undecided) {
    simulation.step();
    for (const Command& command : simulation.ai_commands()) {
      const auto* directive = std::get_if<Directive>(&command);
      if (directive == nullptr || directive->team != 0) continue;
      switch (directive->kind) {
        case DirectiveKind::produce:
        case DirectiveKind::build:
          deeds.insert("make " + stage.types[directive->index].name);
          break;
        case DirectiveKind::research:
          deeds.insert("research " + stage.technologies[directive->index].name);
          break;
        case DirectiveKind::use:
          deeds.insert("use " + stage.abilities[directive->index].name);
          break;
        case DirectiveKind::license: deeds.insert("license"); break;
        default: deeds.insert("trade"); break;
      }
    }
  }
  return deeds;
}

TEST(Ai, HardBeatsEasyInEachRuleSet) {
  for (const auto& [rule_set, landscape, faction] : {std::array{"modern", "hills", "league"},
                                                     {"bocage", "bocage", "blue"},
                                                     {"antiquity", "hills", "republic"}}) {
    const auto stage =
        DuellingGround(rule_set, landscape, 7).stage({faction, "easy"}, {faction, "hard"});
    Simulation simulation(stage->scenario, 1);
    EXPECT_EQ(play_out(simulation, seconds(2400)).outcome, Outcome::defeat) << rule_set;
  }
}

// Nothing in it is like any template's: bees that fly gather nectar, hives need warmth, and only a
// researched stinger gets through a beetle's shell.
TEST(Ai, PlaysARuleSetThatItHasNeverSeen) {
  const auto stage = linked(edited(blank(), R"(
{'op':'add','kind':'resource','name':'nectar','fields':{'start':300}}
{'op':'set','kind':'surface','name':'ore','fields':{'deposit':'nectar'}}
{'op':'add','kind':'technology','name':'venom','fields':{'time':20,'cost':[{'resource':'nectar','amount':200}]}}
{'op':'add','kind':'unit_type','name':'bee','fields':{'speed':9,'radius':1,'sight':70,'movement':'air','harvest':3,'build_time':4,'supply':1,'cost':[{'resource':'nectar','amount':40}]}}
{'op':'add','kind':'unit_type','name':'ant','fields':{'health':40,'speed':6,'radius':1,'sight':70,'build_time':3,'supply':1,'weapons':[{'damage':8,'range':4}],'cost':[{'resource':'nectar','amount':30}]}}
{'op':'add','kind':'unit_type','name':'stinger','fields':{'health':60,'speed':6,'radius':1,'sight':70,'build_time':5,'supply':2,'needs_technology':'venom','weapons':[{'damage':45,'range':25}],'cost':[{'resource':'nectar','amount':70}]}}
{'op':'add','kind':'unit_type','name':'beetle','fields':{'health':400,'plating':20,'speed':3,'radius':2,'sight':60,'weapons':[{'damage':15,'range':20}]}}
{'op':'add','kind':'unit_type','name':'sunstone','fields':{'structure':true,'radius':2,'power':5,'build_time':5,'cost':[{'resource':'nectar','amount':50}]}}
{'op':'add','kind':'unit_type','name':'comb','fields':{'structure':true,'radius':2,'supply_granted':10,'build_time':5,'cost':[{'resource':'nectar','amount':40}]}}
{'op':'add','kind':'unit_type','name':'nursery','fields':{'structure':true,'radius':4,'power':-4,'researches':true,'makes':['ant','stinger'],'build_time':10,'cost':[{'resource':'nectar','amount':150}]}}
{'op':'add','kind':'unit_type','name':'hive','fields':{'structure':true,'health':900,'radius':5,'sight':90,'supply_granted':6,'makes':['bee','sunstone','comb','nursery']}}
{'op':'add','kind':'map','name':'meadow','fields':{'cells':[128,128]}}
{'op':'generate','map':'meadow','landscape':'hills','seed':9,'relief':15,'starts':[[110,400],[400,110]]}
{'op':'add','kind':'mission','name':'swarm','fields':{'map':'meadow','teams':[{'control':'ai'},{}]}}
{'op':'place','mission':'swarm','type':'hive','team':0,'at':[110,400]}
{'op':'place','mission':'swarm','type':'beetle','team':1,'at':[400,110],'count':6})"),
                            "swarm");
  Simulation simulation(stage->scenario, 1);
  EXPECT_THAT(deeds_of(*stage, simulation, seconds(1500)),
              IsSupersetOf({"make bee", "make comb", "make sunstone", "make nursery",
                            "research venom", "make stinger"}));
  EXPECT_EQ(simulation.outcome(), Outcome::victory);
  EXPECT_FALSE(simulation.state().teams[0].short_of_power);
}

TEST(Ai, UsesTheWholeOfARichRuleSet) {
  const auto stage = linked(edited(must(project::load_template("modern")), R"(
{'op':'add','kind':'map','name':'duel'}
{'op':'generate','map':'duel','landscape':'hills','seed':3,'relief':55,'starts':[[190,700],[830,320]]}
{'op':'set','kind':'mission','name':'skirmish','fields':{'map':'duel','teams':[{'faction':'union','control':'ai','side':0},{'faction':'coalition','side':1},{'faction':'league','side':0}]}}
{'op':'place','mission':'skirmish','type':'factory','team':2,'at':[150,650]}
{'op':'node','mission':'skirmish','name':'start','type':'mission_start'}
{'op':'node','mission':'skirmish','type':'ai_stance','stance':'defend','after':'start'}
{'op':'node','mission':'skirmish','type':'reveal','at':[830,320],'radius':90,'after':'start'})"),
                            "skirmish");
  Simulation simulation(stage->scenario, 1);
  EXPECT_THAT(deeds_of(*stage, simulation, seconds(720)),
              IsSupersetOf({"make harvester", "make factory", "make power_plant", "make radar",
                            "make gun_emplacement", "research union_tier_4", "make arc_prototype",
                            "license", "use orbital_strike"}));
}

TEST(Ai, WhatTheFogHidesDoesNotChangeItsOrders) {
  const auto stage =
      DuellingGround("modern", "hills", 3).stage({"union", "hard"}, {"league", "hard"});
  auto one = std::make_shared<Scenario>(*stage->scenario);
  one->teams[1].control = Control::none;
  // The other enemy is rich, advanced, twice as many, of other types and in other places.
  auto other = std::make_shared<Scenario>(*one);
  other->teams[1].stock.fill(limits::amount);
  other->teams[1].tier = 3;
  for (UnitSetup unit : one->units) {
    if (unit.team != 1) continue;
    unit.id = UnitId{scramble(static_cast<std::uint64_t>(unit.id))};
    unit.at = unit.at + at(60, -90);
    if (!one->types[unit.type].structure) unit.type = one->units.back().type;
    other->units.push_back(unit);
  }
  Simulation first(one, 5), second(other, 5);
  std::size_t orders = 0;
  while (true) {
    first.step();
    second.step();
    if (!first.state().foes.empty() || !second.state().foes.empty()) break;
    ASSERT_TRUE(first.ai_commands() == second.ai_commands()) << "at tick " << first.tick().raw;
    orders += first.ai_commands().size();
    ASSERT_LT(first.tick(), seconds(600)) << "it never found the enemy";
  }
  EXPECT_GT(orders, 40U);
}

TEST(Ai, ARestoredSnapshotPlaysOnTheSame) {
  const auto stage =
      DuellingGround("antiquity", "hills", 4).stage({"republic", "hard"}, {"sea_kings", "normal"});
  Simulation straight(stage->scenario, 2);
  for (const std::int32_t minute : {1, 4, 7}) {
    std::ignore = play_out(straight, seconds(60 * minute));
    Simulation restored(stage->scenario, 99);
    restored.restore(straight.state());
    for (Simulation* simulation : {&straight, &restored})
      std::ignore = play_out(*simulation, seconds(60 * minute + 40));
    const std::optional<Divergence> difference =
        first_difference(straight.state(), restored.state());
    EXPECT_EQ(difference ? difference->field : "", "") << "from minute " << minute;
  }
}

struct Stances : testing::Test {
  Stances() {
    battle.scenario.teams[1].control = Control::ai;
    battle.place(type::truck, 0, at(40, 40));
  }
  void take(AiStance stance, std::optional<RegionIndex> region = {}) {
    battle.after(battle.add({.kind = NodeKind::mission_start}),
                 {.kind = NodeKind::ai_stance, .team = 1, .region = region, .stance = stance});
  }

  Battle battle{128, 128};
  UnitId tank = battle.place(type::tank, 1, at(450, 450));
};

TEST_F(Stances, ASideWithNoBaseHuntsItsEnemyDown) {
  Game game(battle);
  EXPECT_TRUE(game.run_until(seconds(200), [&] { return game.outcome() == Outcome::defeat; }));
}

TEST_F(Stances, ADefenderGoesToItsAreaAndStaysThere) {
  take(AiStance::defend, battle.region(at(450, 200), 30));
  Game game(battle);
  game.run(seconds(200));
  EXPECT_THAT(game.where(tank), IsNear(at(450, 200), 30));
}

TEST_F(Stances, APassiveTeamWaitsUntilItSeesSomeone) {
  take(AiStance::passive);
  Game game(battle);
  game.run(seconds(60));
  EXPECT_EQ(game.where(tank), at(450, 450));
  game.give(Spawn{type::truck, 0, at(360, 450)});
  game.run(seconds(20));
  EXPECT_EQ(game.state().teams[1].destroyed, 1);
}

TEST_F(Stances, UnitsKeepTheOrdersThatTheMissionGaveThem) {
  battle.after(battle.add({.kind = NodeKind::mission_start}),
               {.kind = NodeKind::order, .units{.unit = tank}, .order = MissionOrder::hold});
  Game game(battle);
  game.run(seconds(60));
  EXPECT_EQ(game.where(tank), at(450, 450));
}

}  // namespace
}  // namespace sandtable::tests

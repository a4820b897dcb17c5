#include "sim/math/geometry.hpp"
#include "tests/battles/battle.hpp"

namespace sandtable::tests {

using namespace sim;

namespace {

constexpr TypeIndex base = 7, worker = 8, block = 9, nest = 10, outpost = 11;
constexpr ClassIndex vehicle = 0;

void add_traits_to_fighters(std::vector<UnitRules>& types) {
  for (TypeIndex index = 0; index < type::bunker; ++index) {
    UnitRules& rules = types[index];
    rules.cost = goods(40, 10);
    rules.build_time = seconds(2 + index);
    rules.supply = 1;
    rules.has_morale = index != type::plane;
    rules.learns = true;
  }
  UnitRules& tank = types[type::tank];
  tank.unit_class = vehicle;
  tank.armour = {900};
  tank.plating = {3};
  tank.ground_pressure = {1200};
  tank.weapons[0].spread = {300};
  UnitRules& soldier = types[type::soldier];
  soldier.soldiers = 8;
  soldier.recovery = {200};
  soldier.weapons[0].accuracy = Permille{900};
  soldier.weapons[0].accuracy_at_range = Permille{400};
  soldier.weapons[0].suppression = {150};
  soldier.weapons[1].charge = {1000};
  soldier.weapons[1].good_against = vehicle;
  soldier.weapons[1].bonus = {500};
  WeaponRules& howitzer = types[type::giant].weapons[0];
  howitzer.splash = metres(6);
  howitzer.scatter = metres(10);
  howitzer.shot_speed = {3000};
  howitzer.min_range = metres(20);
  types[type::giant].needs.tier = 2;
  types[type::plane].needs.factions = {0};
  types[type::flak].stealthy = true;
  types[type::flak].upkeep = goods(1);
  types[type::truck].aura = {100};
  types[type::bunker].power = -4;
  types[type::bunker].radar = metres(120);
}

void add_economy(std::vector<UnitRules>& types) {
  types.push_back({.health{6000},
                   .radius = metres(6),
                   .sight = metres(150),
                   .structure = true,
                   .makes{type::tank, type::soldier, type::giant, type::plane, type::bunker, worker,
                          block, nest},
                   .researches = true,
                   .slots = 2,
                   .licenses = true,
                   .market = true,
                   .yields = goods(30, 10),
                   .supply_granted = 100'000,
                   .power = 6,
                   .stockpile = true,
                   .key_structure = true});
  types.push_back({.health{200},
                   .speed{400},
                   .radius{800},
                   .sight = metres(40),
                   .movement = movement::foot,
                   .harvest{5000},
                   .load{15'000}});
  types.push_back({.health{200},
                   .radius = metres(4),
                   .structure = true,
                   .cost = goods(2),
                   .build_time{10},
                   .deck = surface::road,
                   .bridge_cost = goods(5)});
  types.push_back({.radius = metres(3),
                   .structure = true,
                   .invulnerable = true,
                   .build_time = seconds(3),
                   .spawns = type::soldier,
                   .spawn_interval = seconds(4),
                   .spawn_count = 5});
  types.push_back({.health{9000},
                   .radius = metres(3),
                   .structure = true,
                   .yields = goods(0, 4),
                   .capture_radius = metres(40),
                   .capture_odds = 1,
                   .capture_time = seconds(2)});
}

void add_ground_rules(Scenario& scenario) {
  std::vector<SurfaceRules>& surfaces = scenario.surfaces;
  surfaces[surface::grass].vegetation = {100};
  surfaces[surface::grass].churn = {200};
  surfaces[surface::mud] = {.cover{900},
                            .exposure{700},
                            .sight{650},
                            .soft = true,
                            .churn{600},
                            .burn{1},
                            .deposit = 0,
                            .reserve{2000},
                            .worked_out = surface::grass};
  surfaces[surface::road] = {
      .level = true, .exposure{1100}, .deposit = 1, .reserve{300}, .worked_out = surface::grass};
  surfaces[surface::water] = {.buildable = false, .water = true};
  scenario.movements[movement::foot].canopy = {400};
}

}  // namespace

void use_every_trait(Battle& battle) {
  Scenario& scenario = battle.scenario;
  add_traits_to_fighters(scenario.types);
  add_economy(scenario.types);
  add_ground_rules(scenario);
  scenario.resources = {{}, {.buy_price{2000}, .sell_price{1500}}};
  scenario.factions = {
      {.modifiers{{Stat::ground_pressure, {-250}}, {Stat::cohesion, {20}}}, .morale{900}},
      {.modifiers{{Stat::damage_taken, {-100}, {}, vehicle}},
       .morale{500},
       .propaganda{Amount{100}},
       .propaganda_gain{100},
       .propaganda_loss{200}}};
  scenario.technologies = {
      {.cost = goods(100), .time = seconds(3), .raises_tier_to = 2, .extra_slots = 1},
      {.time = seconds(2),
       .modifiers{{Stat::sight, {250}}, {Stat::health, {200}}, {Stat::damage, {250}}}}};
  scenario.abilities = {
      {.cooldown = seconds(20), .delay = seconds(2), .radius = metres(20), .damage{150}},
      {.cooldown = seconds(15),
       .radius = metres(40),
       .surface = surface::mud,
       .duration = seconds(8)}};
  scenario.game = {
      .pinned_speed{300},
      .valley_cover{-75},
      .ridge_cover{100},
      .needs_radar = true,
      .currency = 0,
      .power_store = 1,
      .ranks{{.kills = 1, .damage{1100}}, {.kills = 3, .damage{1200}, .damage_taken{900}}}};

  const auto teams = static_cast<TeamIndex>(scenario.teams.size());
  Dice dice(scenario.units.size());
  for (std::size_t index = 0; index < scenario.units.size(); index += 9)
    scenario.units[index].on_roster = true;
  for (TeamIndex team = 0; team < teams; ++team) {
    scenario.teams[team].faction = static_cast<FactionIndex>(team % 2);
    scenario.teams[team].stock = goods(3000, 500);
    for (const TypeIndex kind : {base, worker, worker, worker, nest})
      battle.place(kind, team, dice.point(battle.terrain.extent()));
  }
  scenario.teams.push_back({.side = teams, .neutral = true});
  for (int count = 0; count < 4; ++count)
    battle.place(outpost, teams, dice.point(battle.terrain.extent()));
}

Command random_directive(Dice& dice, const Simulation& simulation) {
  const Units& units = simulation.state().units;
  const auto team = static_cast<TeamIndex>(dice.below(3));
  if (dice.below(25) == 0) return ChangeSide{team, static_cast<SideIndex>(dice.below(3))};
  if (dice.below(25) == 0)
    return Grant{
        team, static_cast<ResourceIndex>(dice.below(3)), {dice.below(4'000'000) - 2'500'000}};
  Directive directive{.kind = static_cast<DirectiveKind>(dice.below(9)), .team = team};
  if (dice.below(3) == 0)
    directive.kind = dice.below(2) == 0 ? DirectiveKind::build : DirectiveKind::produce;
  const bool names_a_type =
      directive.kind <= DirectiveKind::build || directive.kind == DirectiveKind::license;
  directive.index = static_cast<std::uint16_t>(dice.below(names_a_type ? outpost + 2 : 3));
  const Point near = units.position[dice.below(static_cast<std::int32_t>(units.rows()))];
  directive.point = near + dice.point(at(30, 30));
  directive.end = dice.point(simulation.scenario().terrain->extent());
  directive.ally = static_cast<TeamIndex>(dice.below(3));
  directive.amount = {dice.below(200'000)};
  for (Row row = 0; row < units.rows(); ++row) {
    const bool site =
        directive.kind == DirectiveKind::cancel && units.has(row, condition::unfinished);
    if (units.team[row] == team && (units.type[row] == base || site))
      directive.unit = units.id[row];
  }
  return directive;
}

}  // namespace sandtable::tests

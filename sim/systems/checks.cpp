#include "sim/systems/checks.hpp"

#include "sim/scenario/ground_rules.hpp"
#include "sim/systems/production.hpp"
#include "sim/systems/tasks.hpp"

namespace sandtable::sim {
namespace {

using Verdict = std::optional<Refusal>;
using enum Refusal;

constexpr Verdict allowed;

Verdict unless(bool holds, Refusal refusal) { return holds ? allowed : refusal; }

std::int32_t ceiling_of(const Scenario& scenario, TeamIndex team) {
  return std::min(faction_of(scenario, team).tier_ceiling.value_or(limits::count),
                  scenario.teams[team].tier_cap.value_or(limits::count));
}

Permit permit_for(const World& world, TeamIndex team, Permitted what, std::size_t index) {
  return world.state.permits[world.permit_slot(team, what, index)];
}

bool has_one_that(const World& world, TeamIndex team, bool UnitRules::* trait) {
  for (TypeIndex type = 0; type < static_cast<TypeIndex>(world.type_count); ++type) {
    if (world.scenario->types[type].*trait && world.census[world.slot(team, type)].finished > 0)
      return true;
  }
  return false;
}

// What a licence stands in for.
Verdict check_knowledge(const World& world, TeamIndex team, const Requirements& needs) {
  const std::optional<FactionIndex> faction = world.scenario->teams[team].faction;
  if (!needs.factions.empty() && std::ranges::count(needs.factions, faction) == 0)
    return wrong_faction;
  if (needs.tier > world.state.teams[team].tier)
    return needs.tier > ceiling_of(*world.scenario, team) ? above_ceiling : needs_tier;
  return unless(!needs.technology || world.knows(team, *needs.technology), needs_technology);
}

Verdict check_needs(const World& world, TeamIndex team, const Requirements& needs, Permit permit,
                    bool licensed = false) {
  if (permit != Permit::usual) return unless(permit == Permit::unlocked, forbidden);
  if (const Verdict verdict = licensed ? allowed : check_knowledge(world, team, needs))
    return verdict;
  return unless(!needs.structure || world.census[world.slot(team, *needs.structure)].finished > 0,
                needs_structure);
}

bool holds_licence(const World& world, TeamIndex team, TypeIndex type) {
  return world.uses.licences && world.state.licensed[world.slot(team, type)] != 0;
}

Verdict check_type(const World& world, TeamIndex team, TypeIndex type, std::int64_t count = 1) {
  const UnitRules& rules = world.scenario->types[type];
  if (const Verdict verdict =
          check_needs(world, team, rules.needs, permit_for(world, team, Permitted::type, type),
                      holds_licence(world, team, type)))
    return verdict;
  const Census& census = world.census[world.slot(team, type)];
  const bool too_many = rules.most > 0 && census.owned + census.queued + count > rules.most;
  if (too_many || world.row_of.size() + count > limits::live_units) return limit_reached;
  const TeamStatus& status = world.state.teams[team];
  return unless(rules.supply == 0 || status.supply_cap < 0 ||
                    status.supply_used + rules.supply * count <= status.supply_cap,
                no_supply);
}

Verdict check_technology(const World& world, TeamIndex team, TechnologyIndex technology) {
  const TechnologyRules& rules = world.scenario->technologies[technology];
  const auto under_way = [&](const Job& job) {
    return job.kind == JobKind::technology && job.index == technology &&
           world.state.units.team[job.maker.row()] == team;
  };
  if (world.knows(team, technology) || std::ranges::any_of(world.state.jobs, under_way))
    return already_has;
  const Permit permit = permit_for(world, team, Permitted::technology, technology);
  const Verdict verdict = check_needs(world, team, rules.needs, permit);
  return permit == Permit::usual && verdict != wrong_faction &&
                 rules.raises_tier_to > ceiling_of(*world.scenario, team)
             ? above_ceiling
             : verdict;
}

Ticks wait_for(const World& world, TeamIndex team, AbilityIndex ability) {
  return std::max(Ticks{}, world.state.ready_at[team * world.scenario->abilities.size() + ability] -
                               world.state.tick());
}

Verdict check_ability(const World& world, TeamIndex team, AbilityIndex ability) {
  if (const Verdict verdict = check_needs(world, team, world.scenario->abilities[ability].needs,
                                          permit_for(world, team, Permitted::ability, ability)))
    return verdict;
  return unless(wait_for(world, team, ability).raw == 0, cooling_down);
}

bool is_built_over(const World& world, const UnitRules& type, Point at) {
  const CellRect cells = footprint(world.terrain(), type, at);
  bool found = false;
  const Length reach = type.radius * 3 + world.terrain().cell_size * 3;
  world.structures.search(at, squared(reach), [&](const BoxTree::Entry& entry, std::int64_t) {
    found |= !world.footprint_of(entry.value).clipped(cells).empty();
  });
  return found;
}

Verdict check_site(const World& world, const Directive& build, Row maker, Point site) {
  const Length reach = world.facts(maker).rules->build_radius;
  if (reach.raw > 0 && !within(site, world.state.units.position[maker], reach)) return too_far;
  const Cell fog_cell = world.fog.cell_at(site);
  if (world.fog.knowledge(world.state, world.side(maker), fog_cell) == Knowledge::unexplored)
    return unexplored;
  const UnitRules& type = world.scenario->types[build.index];
  if (const Verdict fault =
          site_fault(*world.scenario, world.terrain(), world.ground.surfaces(), type, site))
    return fault;
  return unless(!is_built_over(world, type, site), site_taken);
}

Verdict check_build(const World& world, const Directive& build, Row maker) {
  const UnitRules& type = world.scenario->types[build.index];
  if (!world.on_map(build.point) || (is_bridge(type) && !world.on_map(build.end))) return off_map;
  const std::vector<Point> sites = sites_of(world, build);
  if (const Verdict verdict = check_type(world, build.team, build.index, std::ssize(sites)))
    return verdict;
  if (sites.empty()) return not_over_water;
  if (is_bridge(type) && std::ssize(sites) > type.longest_bridge) return too_long;
  for (const Point site : sites) {
    if (const Verdict verdict = check_site(world, build, maker, site)) return verdict;
  }
  return allowed;
}

Verdict check_maker(const World& world, const Directive& directive) {
  const auto found = world.row_of.find(directive.unit);
  const Units& units = world.state.units;
  if (found == world.row_of.end() || units.team[found->second] != directive.team) return no_units;
  const Row maker = found->second;
  const UnitRules& rules = *world.facts(maker).rules;
  const auto jobs = static_cast<std::size_t>(
      std::ranges::count(world.state.jobs, units.handle[maker], &Job::maker));
  if (directive.kind == DirectiveKind::cancel) return unless(directive.index < jobs, no_such_thing);
  if (directive.kind == DirectiveKind::rally) {
    if (rules.makes.empty() && !rules.spawns) return cannot_make;
    return unless(world.on_map(directive.point), off_map);
  }
  if (units.has(maker, condition::unfinished)) return unfinished;
  const bool builds = directive.kind == DirectiveKind::build;
  if (!builds && jobs >= limits::queued_jobs) return queue_full;
  if (directive.kind == DirectiveKind::research) {
    if (directive.index >= world.scenario->technologies.size()) return no_such_thing;
    return rules.researches ? check_technology(world, directive.team, directive.index)
                            : cannot_make;
  }
  if (std::ranges::count(rules.makes, directive.index) == 0 ||
      world.scenario->types[directive.index].structure != builds)
    return cannot_make;
  return builds ? check_build(world, directive, maker)
                : check_type(world, directive.team, directive.index);
}

Verdict check_licence(const World& world, const Directive& licence) {
  if (licence.index >= world.type_count || licence.ally >= world.state.teams.size())
    return no_such_thing;
  if (licence.ally == licence.team ||
      world.side_of_team[licence.ally] != world.side_of_team[licence.team])
    return not_an_ally;
  if (!has_one_that(world, licence.team, &UnitRules::licenses)) return needs_structure;
  // A design held under licence cannot be passed on.
  const Requirements& needs = world.scenario->types[licence.index].needs;
  if (const Verdict verdict = check_knowledge(world, licence.team, needs)) return verdict;
  return unless(!holds_licence(world, licence.ally, licence.index) &&
                    check_knowledge(world, licence.ally, needs),
                already_has);
}

Verdict check_trade(const World& world, const Directive& trade) {
  const Scenario& scenario = *world.scenario;
  if (trade.index >= scenario.resources.size() || trade.amount.raw <= 0) return no_such_thing;
  const ResourceRules& goods = scenario.resources[trade.index];
  const Amount price = trade.kind == DirectiveKind::buy ? goods.buy_price : goods.sell_price;
  if (!scenario.game.currency || scenario.game.currency == trade.index || price.raw == 0)
    return not_traded;
  return unless(has_one_that(world, trade.team, &UnitRules::market), needs_structure);
}

Verdict check_apart_from_price(const World& world, const Directive& directive) {
  switch (directive.kind) {
    case DirectiveKind::use:
      if (directive.index >= world.scenario->abilities.size()) return no_such_thing;
      if (!world.on_map(directive.point)) return off_map;
      return check_ability(world, directive.team, static_cast<AbilityIndex>(directive.index));
    case DirectiveKind::license: return check_licence(world, directive);
    case DirectiveKind::buy:
    case DirectiveKind::sell: return check_trade(world, directive);
    default: return check_maker(world, directive);
  }
}

Verdict judge(const World& world, const Directive& directive) {
  if (directive.team >= world.state.teams.size()) return no_such_thing;
  if (world.scenario->teams[directive.team].neutral) return neutral;
  if (const Verdict verdict = check_apart_from_price(world, directive)) return verdict;
  return unless(can_pay(world.state.teams[directive.team].stock, price_of(world, directive)),
                too_dear);
}

// An order stands if any of its units can obey it.
Verdict judge(const World& world, const Order& order) {
  const std::optional<Handle> target = target_of(world, order);
  if (!target) return no_target;
  Refusal refusal = no_units;
  for (const UnitId id : order.units) {
    const auto found = world.row_of.find(id);
    if (found == world.row_of.end() || world.state.units.team[found->second] != order.team)
      continue;
    if (can_obey(world, found->second, order.kind, *target)) return allowed;
    refusal = world.state.units.has(found->second, condition::routed) ? routing : cannot_obey;
  }
  return refusal;
}

Verdict judge(const World& world, const Resurface& resurface) {
  if (resurface.surface >= world.scenario->surfaces.size()) return no_such_thing;
  return unless(!resurface.cells.clipped(world.terrain().cells()).empty(), off_map);
}

Verdict judge(const World& world, const Spawn& spawn) {
  if (spawn.type >= world.type_count || spawn.team >= world.state.teams.size())
    return no_such_thing;
  return unless(world.row_of.size() < limits::live_units, limit_reached);
}

Verdict judge(const World& world, const ChangeSide& change) {
  return unless(change.team < world.state.teams.size() && change.side < world.fog.sides(),
                no_such_thing);
}

Verdict judge(const World& world, const Grant& grant) {
  return unless(
      grant.team < world.state.teams.size() && grant.resource < world.scenario->resources.size(),
      no_such_thing);
}

Verdict judge(const World& world, const SetControl& change) {
  return unless(change.team < world.state.teams.size(), no_such_thing);
}

Offer offer(const World& world, TeamIndex team, const Goods& cost, Ticks time, Verdict verdict) {
  return {cost, time,
          verdict ? verdict : unless(can_pay(world.state.teams[team].stock, Bill(cost)), too_dear)};
}

}  // namespace

std::optional<Refusal> check(const World& world, const Command& command) {
  return std::visit([&](const auto& what) { return judge(world, what); }, command);
}

Offer offer_of_type(const World& world, TeamIndex team, TypeIndex type) {
  const TypeFacts& facts = world.facts(team, type);
  const std::int64_t ticks =
      (work_for(facts.rules->build_time) + facts.production.raw - 1) / facts.production.raw;
  return offer(world, team, facts.cost,
               {static_cast<std::int32_t>(std::min<std::int64_t>(ticks, limits::duration.raw))},
               check_type(world, team, type));
}

Offer offer_of_technology(const World& world, TeamIndex team, TechnologyIndex technology) {
  const TechnologyRules& rules = world.scenario->technologies[technology];
  return offer(world, team, rules.cost, rules.time, check_technology(world, team, technology));
}

Offer offer_of_ability(const World& world, TeamIndex team, AbilityIndex ability) {
  return offer(world, team, world.scenario->abilities[ability].cost, wait_for(world, team, ability),
               check_ability(world, team, ability));
}

std::vector<Point> sites_of(const World& world, const Directive& build) {
  const UnitRules& type = world.scenario->types[build.index];
  if (!is_bridge(type)) return {build.point};
  std::vector<Point> blocks = bridge_blocks(*world.scenario, world.terrain(),
                                            world.ground.surfaces(), type, build.point, build.end);
  std::erase_if(blocks, [&](Point block) { return is_built_over(world, type, block); });
  return blocks;
}

Bill price_of(const World& world, const Directive& directive) {
  const Scenario& scenario = *world.scenario;
  Bill bill;
  switch (directive.kind) {
    case DirectiveKind::produce: return Bill(world.facts(directive.team, directive.index).cost);
    case DirectiveKind::build:
      bill.add(world.facts(directive.team, directive.index).cost,
               std::ssize(sites_of(world, directive)));
      if (is_bridge(scenario.types[directive.index]))
        bill.add(scenario.types[directive.index].bridge_cost);
      break;
    case DirectiveKind::research: return Bill(scenario.technologies[directive.index].cost);
    case DirectiveKind::use: return Bill(scenario.abilities[directive.index].cost);
    case DirectiveKind::license:
      bill.add(world.facts(directive.team, directive.index).cost);
      bill.scale(scenario.game.licence_fee);
      break;
    case DirectiveKind::buy:
      // Rounded up, so that no number of small trades makes something from nothing.
      bill.amounts[*scenario.game.currency] =
          (std::int64_t{directive.amount.raw} * scenario.resources[directive.index].buy_price.raw +
           one_unit.raw - 1) /
          one_unit.raw;
      break;
    case DirectiveKind::sell: bill.amounts[directive.index] = directive.amount.raw; break;
    case DirectiveKind::cancel:
    case DirectiveKind::rally: break;
  }
  return bill;
}

}  // namespace sandtable::sim

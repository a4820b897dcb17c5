#include "sim/systems/commands.hpp"

#include <numeric>

#include "sim/mission/tallies.hpp"
#include "sim/scenario/ground_rules.hpp"
#include "sim/systems/checks.hpp"
#include "sim/systems/economy.hpp"
#include "sim/systems/groundwork.hpp"
#include "sim/systems/lifecycle.hpp"
#include "sim/systems/production.hpp"
#include "sim/systems/sighting.hpp"
#include "sim/systems/tasks.hpp"

namespace sandtable::sim {
namespace {

// A bridge's blocks are finished one after another, and the first carries the bridge's own cost.
void found(World& world, const Directive& build, Row maker) {
  const TypeFacts& facts = world.facts(build.team, build.index);
  const UnitRules& rules = *facts.rules;
  const bool bridge = is_bridge(rules);
  const Angle facing = bridge ? bearing(build.end - build.point) : world.state.units.heading[maker];
  Goods paid = facts.cost;
  if (bridge) earn(paid, Bill(rules.bridge_cost));
  std::int64_t work = bridge ? work_for(rules.bridge_time) : 0;
  for (const Point site : sites_of(world, build)) {
    const Row row =
        *bring_in(world, {next_offspring(world, maker), build.index, build.team, site, facing},
                  Origin::founded);
    work += work_for(rules.build_time);
    world.state.jobs.push_back({world.state.units.handle[row], JobKind::structure, build.index, 0,
                                std::max<std::int64_t>(work, 1), paid});
    paid = facts.cost;
  }
}

void cancel(World& world, const Directive& directive, Row maker) {
  std::vector<Job>& jobs = world.state.jobs;
  const auto job =
      std::ranges::find_if(jobs, [&, skip = directive.index](const Job& other) mutable {
        return other.maker == world.state.units.handle[maker] && skip-- == 0;
      });
  earn(world.state.teams[directive.team].stock, Bill(job->paid));
  if (job->kind == JobKind::structure) {
    withdraw(world, maker);
  } else {
    jobs.erase(job);
  }
}

void apply(World& world, const Directive& directive) {
  State& state = world.state;
  const Scenario& scenario = *world.scenario;
  Goods& stock = state.teams[directive.team].stock;
  const std::uint16_t index = directive.index;
  const auto maker = [&] { return world.row_of.at(directive.unit); };
  const auto queue = [&](JobKind kind, Ticks time, const Goods& paid) {
    state.jobs.push_back({state.units.handle[maker()], kind, index, 0,
                          std::max<std::int64_t>(work_for(time), 1), paid});
  };
  const Bill price = price_of(world, directive);
  pay(stock, price);
  add_to_statistic(state.teams[directive.team].spent,
                   std::reduce(price.amounts.begin(), price.amounts.end()) / one_unit.raw);
  world.totals_stale = true;
  switch (directive.kind) {
    case DirectiveKind::produce:
      queue(JobKind::unit, scenario.types[index].build_time,
            world.facts(directive.team, index).cost);
      break;
    case DirectiveKind::build: found(world, directive, maker()); break;
    case DirectiveKind::research:
      queue(JobKind::technology, scenario.technologies[index].time,
            scenario.technologies[index].cost);
      break;
    case DirectiveKind::cancel: cancel(world, directive, maker()); break;
    case DirectiveKind::rally: state.units.rally[maker()] = directive.point; break;
    case DirectiveKind::use:
      state.ready_at[directive.team * scenario.abilities.size() + index] =
          state.tick() + scenario.abilities[index].cooldown;
      state.strikes.push_back(
          {state.tick() + scenario.abilities[index].delay, directive.point, directive.team, index});
      break;
    case DirectiveKind::license: state.licensed[world.slot(directive.ally, index)] = 1; break;
    case DirectiveKind::buy: earn(stock[index], directive.amount.raw); break;
    case DirectiveKind::sell:
      earn(stock[*scenario.game.currency], std::int64_t{directive.amount.raw} *
                                               scenario.resources[index].sell_price.raw /
                                               one_unit.raw);
      break;
  }
}

void apply(World& world, const Order& order) { give_order(world, order); }

void apply(World& world, const Resurface& resurface) {
  world.state.surface_changes.push_back(
      {resurface.cells.clipped(world.terrain().cells()), resurface.surface});
  world.surfaces_changed = true;
}

void apply(World& world, const Spawn& spawn) {
  bring_in(world, {spawned_id(world.state.count().spawned++), spawn.type, spawn.team, spawn.at},
           Origin::sent);
}

void apply(World& world, const ChangeSide& change) {
  world.fog.share_explored(world.state, world.side_of_team[change.team], change.side);
  world.side_of_team[change.team] = world.state.teams[change.team].side = change.side;
  refresh_sight(world);
  recount(world);
  world.agenda.standings.reset();
}

void apply(World& world, const Grant& grant) {
  earn(world.state.teams[grant.team].stock[grant.resource], grant.amount.raw);
}

void apply(World& world, const SetControl& change) {
  world.state.teams[change.team].control = change.control;
}

}  // namespace

void carry_out(World& world, const Command& command) {
  std::visit([&](const auto& what) { apply(world, what); }, command);
  settle_ground(world);
  update_totals(world);
}

}  // namespace sandtable::sim

#include "sim/systems/economy.hpp"

#include <tuple>

#include "sim/systems/goods.hpp"
#include "sim/systems/harvest.hpp"

namespace sandtable::sim {
namespace {

// One team's second.
struct Ledger {
  Bill yields;
  std::int64_t troops = 0;
  std::vector<Row> on_wages, drawing_power, gatherers, stockpiles;
};

void enter_yields(const World& world, Row row, Ledger& ledger) {
  const TypeFacts& facts = world.facts(row);
  Bill yields(facts.rules->yields);
  yields.scale(facts.income);
  const SurfaceIndex under = world.surface_index_at(world.state.units.position[row]);
  for (const GroundYield& ground : facts.rules->ground_yields) {
    if (ground.surface != under) continue;
    yields.scale(ground.share);
    break;
  }
  for (std::size_t i = 0; i < limits::resources; ++i) ledger.yields.amounts[i] += yields.amounts[i];
}

void enter(const World& world, Row row, Ledger& ledger) {
  const TypeFacts& facts = world.facts(row);
  const UnitRules& rules = *facts.rules;
  if (rules.yields != Goods{}) enter_yields(world, row, ledger);
  if (rules.upkeep != Goods{}) ledger.on_wages.push_back(row);
  ledger.troops += facts.troop() ? 1 : 0;
  if (rules.power < 0) ledger.drawing_power.push_back(row);
  if (rules.harvest.raw > 0) ledger.gatherers.push_back(row);
  if (rules.stockpile) ledger.stockpiles.push_back(row);
}

void share_out_power(World& world, TeamStatus& team, std::vector<Row>& consumers) {
  Units& units = world.state.units;
  const GameRules& game = world.scenario->game;
  std::int64_t shortage = std::int64_t{team.power_drawn} - team.power_made;
  if (shortage > 0 && game.power_store) {
    Bill draw;
    draw.amounts[*game.power_store] = shortage * game.store_per_power.raw;
    if (pay_what_there_is(team.stock, draw)) shortage = 0;
  }
  team.short_of_power = shortage > 0;
  std::ranges::sort(consumers, {}, [&](Row row) {
    return std::tuple(world.facts(row).rules->power_priority, units.luck[row], row);
  });
  for (const Row row : consumers) {
    units.set(row, condition::unpowered, shortage > 0);
    shortage += world.facts(row).rules->power;
  }
}

void pay_wages(World& world, TeamStatus& team, std::vector<Row>& rows) {
  Units& units = world.state.units;
  std::ranges::sort(rows, {}, [&](Row row) { return std::pair(units.luck[row], row); });
  team.wages_unpaid = false;
  for (const Row row : rows) {
    const bool short_paid = !pay_what_there_is(team.stock, Bill(world.facts(row).rules->upkeep));
    units.set(row, condition::unpaid, short_paid);
    team.wages_unpaid |= short_paid;
  }
}

void settle(World& world, TeamIndex index, Ledger& ledger) {
  TeamStatus& team = world.state.teams[index];
  const Goods before = team.stock;
  earn(team.stock, ledger.yields);
  for (const Row row : ledger.gatherers) harvest(world, row, ledger.stockpiles);
  share_out_power(world, team, ledger.drawing_power);

  pay_wages(world, team, ledger.on_wages);
  Bill propaganda;
  propaganda.add(faction_of(*world.scenario, index).propaganda, ledger.troops);
  team.propaganda_unpaid = !pay(team.stock, propaganda);
  std::ranges::transform(team.stock, before, team.income.begin(), std::minus{});
}

std::int32_t held(std::int64_t total) {
  return static_cast<std::int32_t>(std::min<std::int64_t>(total, limits::amount.raw));
}

void update_team_totals(World& world, TeamIndex team) {
  std::int64_t used = 0;
  std::int64_t granted = 0;
  std::int64_t made = 0;
  std::int64_t drawn = 0;
  for (TypeIndex type = 0; type < static_cast<TypeIndex>(world.type_count); ++type) {
    const Census& census = world.census[world.slot(team, type)];
    const TypeFacts& facts = world.facts(team, type);
    const std::int64_t finished = census.finished;
    used += std::int64_t{facts.rules->supply} * (census.owned + census.queued);
    granted += facts.supply_granted * finished;
    (facts.rules->power > 0 ? made : drawn) += std::abs(facts.rules->power) * finished;
  }
  TeamStatus& status = world.state.teams[team];
  const std::optional<std::int32_t> cap = world.scenario->teams[team].population_cap;
  status.supply_used = held(used);
  status.supply_cap =
      world.uses.supply ? std::min(held(granted), cap.value_or(held(granted))) : cap.value_or(-1);
  status.power_made = held(made);
  status.power_drawn = held(drawn);
}

}  // namespace

void settle_accounts(World& world) {
  const Units& units = world.state.units;
  std::vector<Ledger> ledgers(world.state.teams.size());
  world.for_each_unit([&](Row row) {
    if (!units.has(row, condition::inert)) enter(world, row, ledgers[units.team[row]]);
  });
  for (std::size_t team = 0; team < ledgers.size(); ++team) {
    if (!world.scenario->teams[team].neutral)
      settle(world, static_cast<TeamIndex>(team), ledgers[team]);
  }
}

void update_totals(World& world) {
  if (!world.uses.economy || !std::exchange(world.totals_stale, false)) return;
  for (Census& census : world.census) census.queued = 0;
  for (const Job& job : world.state.jobs) {
    if (job.kind == JobKind::unit)
      ++world.census[world.slot(world.state.units.team[job.maker.row()], job.index)].queued;
  }
  for (std::size_t team = 0; team < world.state.teams.size(); ++team)
    update_team_totals(world, static_cast<TeamIndex>(team));
}

}  // namespace sandtable::sim

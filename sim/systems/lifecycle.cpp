#include "sim/systems/lifecycle.hpp"

#include "sim/math/random.hpp"
#include "sim/mission/tallies.hpp"
#include "sim/systems/goods.hpp"
#include "sim/systems/groundwork.hpp"
#include "sim/systems/morale.hpp"
#include "sim/systems/tasks.hpp"

namespace sandtable::sim {
namespace {

Row claim_row(World& world) {
  std::vector<Row>& free_rows = world.state.free_rows;
  if (free_rows.empty()) add_free_rows(world, 1);
  const Row row = free_rows.back();
  free_rows.pop_back();
  return row;
}

void count_in_census(World& world, Row row, std::int32_t change) {
  const Units& units = world.state.units;
  Census& census = world.census[world.slot(units.team[row], units.type[row])];
  census.owned += change;
  census.finished += units.has(row, condition::unfinished) ? 0 : change;
}

// Adds the unit to its team's counts, or with -1 takes it out.
void count_in_team(World& world, Row row, std::int32_t change) {
  const Units& units = world.state.units;
  const TypeFacts& facts = world.facts(row);
  TeamStatus& team = world.state.teams[units.team[row]];
  count_in_census(world, row, change);
  world.totals_stale = true;
  world.structures_changed |= facts.structure;
  if (facts.fixture) return;
  team.strength += change;
  if (units.has(row, condition::unfinished)) return;
  team.commanders += facts.rules->commander ? change : 0;
  team.key_structures += facts.rules->key_structure ? change : 0;
}

void count_loss(World& world, Row row) {
  const Units& units = world.state.units;
  const TypeFacts& facts = world.facts(row);
  if (facts.fixture || units.has(row, condition::unfinished)) return;
  TeamStatus& team = world.state.teams[units.team[row]];
  team.commanders_lost += facts.rules->commander ? 1 : 0;
  team.key_structures_lost += facts.rules->key_structure ? 1 : 0;
  if (world.uses.morale) remember_loss(world.scenario->game, team);
}

void join_team(World& world, Row row, TeamIndex team) {
  Units& units = world.state.units;
  units.team[row] = team;
  units.set(row, condition::neutral, world.scenario->teams[team].neutral);
  units.seen_by[row] |= static_cast<std::uint16_t>(1U << world.side(row));
  units.rally[row] = nowhere;
  units.duty[row] = Duty::reserve;
  count_in_team(world, row, 1);
}

void index_unit(World& world, Row row) {
  world.row_of[world.state.units.id[row]] = row;
  if (!world.facts(row).rules->spawns) return;
  world.spawners.insert(std::ranges::upper_bound(world.spawners, row, {}, &Handle::row),
                        world.state.units.handle[row]);
}

void drop_jobs(World& world, Row row) {
  if (world.facts(row).rules->makes.empty() && !world.facts(row).structure &&
      !world.facts(row).rules->researches)
    return;
  std::erase_if(world.state.jobs, [maker = world.state.units.handle[row]](const Job& job) {
    return job.maker == maker;
  });
}

void remove_unit(World& world, Row row) {
  State& state = world.state;
  Units& units = state.units;
  count_in_team(world, row, -1);
  clear_queue(state, row);
  drop_jobs(world, row);
  world.row_of.erase(units.id[row]);
  const Handle next = units.handle[row].next_generation();
  for_each_unit_column([&](const char*, auto column) { (units.*column)[row] = {}; });
  units.handle[row] = next;
  state.free_rows.push_back(row);
}

}  // namespace

void add_free_rows(World& world, std::size_t count) {
  Units& units = world.state.units;
  const Row first = units.rows();
  for_each_unit_column([&](const char*, auto column) { (units.*column).resize(first + count); });
  for (Row row = units.rows(); row > first; --row) {
    units.handle[row - 1] = Handle{row - 1}.next_generation();
    world.state.free_rows.push_back(row - 1);
  }
}

std::optional<Row> add_unit(World& world, const UnitSetup& setup, bool finished) {
  if (world.row_of.size() >= limits::live_units) return std::nullopt;
  State& state = world.state;
  Units& units = state.units;
  const Row row = claim_row(world);
  const TypeFacts& facts = world.facts(setup.team, setup.type);
  const std::vector<RankRules>& ranks = world.scenario->game.ranks;
  units.id[row] = setup.id;
  units.type[row] = setup.type;
  units.group[row] = setup.group;
  units.luck[row] = static_cast<std::uint32_t>(random_bits(state.count().seed, setup.id));
  units.full_health[row] = facts.health;
  units.health[row] = finished ? facts.health : site_health(facts.health);
  units.speed[row] = facts.speed;
  units.position[row] = units.destination[row] = units.task[row].goal =
      world.terrain().clamped(setup.at);
  units.heading[row] = setup.facing;
  units.set(row, condition::unfinished, !finished);
  units.set(row, condition::short_sighted, world.scenario->game.needs_radar);
  if (facts.rules->has_morale) units.morale[row] = opening_morale(facts);
  units.rank[row] = static_cast<std::uint8_t>(std::min<std::size_t>(setup.rank, ranks.size()));
  units.kills[row] = units.rank[row] == 0 ? 0 : ranks[units.rank[row] - 1].kills;
  if (setup.on_roster) {
    state.roster.push_back({setup.id, setup.type, setup.team, units.rank[row]});
    units.roster_place[row] = static_cast<std::uint32_t>(state.roster.size());
  }
  join_team(world, row, setup.team);
  index_unit(world, row);
  return row;
}

std::optional<Row> bring_in(World& world, const UnitSetup& setup, Origin origin) {
  const std::optional<Row> row = add_unit(world, setup, origin != Origin::founded);
  if (!row) return row;
  world.prepare(setup.team, setup.type);
  step_out_of_wall(world, *row);
  count_arrival(world, *row, origin == Origin::made);
  if (origin == Origin::made) add_to_statistic(world.state.teams[setup.team].made);
  return row;
}

UnitId next_offspring(World& world, Row maker) {
  Units& units = world.state.units;
  return UnitId{random_bits(static_cast<std::uint64_t>(units.id[maker]), units.made[maker]++) | 1};
}

void finish_structure(World& world, Row row) {
  count_in_team(world, row, -1);
  world.state.units.set(row, condition::unfinished, false);
  count_in_team(world, row, 1);
  count_finished(world, row);
  add_to_statistic(world.state.teams[world.state.units.team[row]].made);
}

void hand_over(World& world, Row row, TeamIndex team) {
  Units& units = world.state.units;
  count_handing_over(world, row, team);
  count_loss(world, row);
  count_in_team(world, row, -1);
  if (!units.has(row, condition::unfinished)) drop_jobs(world, row);
  join_team(world, row, team);
  world.prepare(team, units.type[row]);
  clear_queue(world.state, row);
  begin_task(world, row, {});
  count_handed_over(world, row);
}

void kill(World& world, Row row, Point from) {
  world.events.push_back(world.event(EventKind::death, row, from));
  count_departure(world, row, Leaving::killed);
  add_to_statistic(world.state.teams[world.state.units.team[row]].lost);
  count_loss(world, row);
  if (const std::uint32_t place = world.state.units.roster_place[row]) {
    world.state.roster[place - 1].killed_at = world.state.tick();
  }
  remove_unit(world, row);
}

void withdraw(World& world, Row row) {
  count_departure(world, row, Leaving::removed);
  remove_unit(world, row);
}

void take_census(World& world) {
  world.row_of.clear();
  world.spawners.clear();
  world.totals_stale = true;
  std::ranges::fill(world.census, Census{});
  world.for_each_unit([&](Row row) {
    index_unit(world, row);
    count_in_census(world, row, 1);
  });
}

}  // namespace sandtable::sim

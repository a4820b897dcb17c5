#include "sim/mission/tallies.hpp"

namespace sandtable::sim {
namespace {

bool holds(const Circle& circle, Point at) { return within(at, circle.centre, circle.radius); }

// Whether the unit, as it was last counted, passes all of the watch but its region.
bool passes(const World& world, const Watch& watch, Row row) {
  const Units& units = world.state.units;
  const Counted& counted = units.counted[row];
  UnitIdentity unit = identity_of(world, row, watch.team);
  const bool changed_hands = counted.first_team != unit.team;
  // What has been captured is still known by its first owner.
  if (watch.test == Test::taken) unit.team = counted.first_team;
  if (!matches(*world.scenario, watch.units, watch.scope, watch.team, unit)) return false;
  const TypeFacts& facts = world.facts(row);
  switch (watch.test) {
    case Test::living:
    case Test::inside: return true;
    case Test::commander: return facts.rules->commander;
    case Test::kept: return !changed_hands || unit.allied;
    case Test::troop: return facts.troop();
    case Test::seen: return (counted.seen_by >> world.side_of_team[watch.team] & 1) != 0;
    case Test::hurt:
      return counted.finished && std::int64_t{counted.health.raw} * unchanged.raw <
                                     std::int64_t{units.full_health[row].raw} * watch.share.raw;
    case Test::finished: return counted.finished;
    case Test::taken: return changed_hands && unit.allied && !unit.neutral;
    case Test::prize: return (!unit.allied || unit.neutral) && facts.rules->capture_radius.raw > 0;
  }
  return false;
}

Tally& changing(World& world, WatchIndex watch) {
  Agenda& agenda = world.agenda;
  if (std::exchange(agenda.watch_changed[watch], 1) == 0) agenda.changed_watches.push_back(watch);
  return world.state.tallies[watch];
}

// Calls `visit(watch)` for each watch whose region, if it has one, holds the unit as last counted.
template <class Visit>
void for_each_watch(const World& world, Row row, Visit visit) {
  const Wiring& wiring = world.agenda.wiring;
  const Units& units = world.state.units;
  if (wiring.watches.empty()) return;
  wiring.for_each_watch_of(units.id[row], units.type[row], units.group[row], visit);
  const Point at = units.counted[row].at;
  for (const RegionIndex region : wiring.regions_near(at)) {
    if (!holds(world.scenario->graph.regions[region], at)) continue;
    for (const WatchIndex watch : wiring.watches_in[region]) visit(watch);
  }
}

// Calls `change(test, tally)` for each watch that the unit passes.
template <class Change>
void change_tallies(World& world, Row row, Change change) {
  for_each_watch(world, row, [&](WatchIndex index) {
    const Watch& watch = world.agenda.wiring.watches[index];
    if (passes(world, watch, row)) change(watch, changing(world, index));
  });
}

// Changes the counts of the regions that hold `at` but not `other`.
void cross_edges(World& world, Row row, Point at, Point other, std::int32_t change) {
  const Wiring& wiring = world.agenda.wiring;
  for (const RegionIndex region : wiring.regions_near(at)) {
    const Circle& circle = world.scenario->graph.regions[region];
    if (!holds(circle, at) || holds(circle, other)) continue;
    for (const WatchIndex watch : wiring.watches_in[region]) {
      if (!passes(world, wiring.watches[watch], row)) continue;
      Tally& tally = changing(world, watch);
      tally.count += change;
      tally.happened += change < 0 ? 1 : 0;
    }
  }
}

void count_condition(World& world, Row row) {
  Units& units = world.state.units;
  Counted& counted = units.counted[row];
  const Counted was = counted;
  Counted now = was;
  now.health = units.health[row];
  now.seen_by = units.seen_by[row];
  for_each_watch(world, row, [&](WatchIndex index) {
    const Watch& watch = world.agenda.wiring.watches[index];
    if (watch.test != (was.seen_by != now.seen_by ? Test::seen : Test::hurt) &&
        watch.test != Test::hurt)
      return;
    counted = was;
    const bool passed = passes(world, watch, row);
    counted = now;
    if (passes(world, watch, row) != passed) changing(world, index).count += passed ? -1 : 1;
  });
  counted = now;
}

void count_in(World& world, Row row) {
  change_tallies(world, row, [](const Watch&, Tally& tally) { ++tally.count; });
}

}  // namespace

UnitIdentity identity_of(const World& world, Row row, TeamIndex asking) {
  const Units& units = world.state.units;
  return {units.id[row],
          units.type[row],
          units.group[row],
          units.team[row],
          world.side(row) == world.side_of_team[asking],
          units.has(row, condition::neutral)};
}

void count_arrival(World& world, Row row, bool made) {
  Units& units = world.state.units;
  units.counted[row] = {units.position[row], units.health[row], units.seen_by[row], units.team[row],
                        !units.has(row, condition::unfinished)};
  change_tallies(world, row, [made](const Watch& watch, Tally& tally) {
    ++tally.count;
    tally.happened += made && watch.test == Test::finished ? 1 : 0;
  });
}

void count_departure(World& world, Row row, Leaving leaving) {
  change_tallies(world, row, [leaving](const Watch& watch, Tally& tally) {
    --tally.count;
    const bool counts_deaths = watch.test <= Test::kept || watch.test == Test::prize;
    if (counts_deaths) ++(leaving == Leaving::killed ? tally.happened : tally.gone);
  });
}

void count_handing_over(World& world, Row row, TeamIndex to) {
  change_tallies(world, row, [&](const Watch& watch, Tally& tally) {
    --tally.count;
    const bool lost = world.side_of_team[to] != world.side_of_team[watch.team] &&
                      to != world.state.units.counted[row].first_team;
    tally.happened += watch.test == Test::kept && lost ? 1 : 0;
  });
}

void count_handed_over(World& world, Row row) {
  change_tallies(world, row, [](const Watch& watch, Tally& tally) {
    ++tally.count;
    tally.happened += watch.test == Test::taken ? 1 : 0;
  });
}

void count_finished(World& world, Row row) {
  change_tallies(world, row, [](const Watch&, Tally& tally) { --tally.count; });
  Counted& counted = world.state.units.counted[row];
  counted.finished = true;
  counted.health = world.state.units.health[row];
  change_tallies(world, row, [](const Watch& watch, Tally& tally) {
    ++tally.count;
    tally.happened += watch.test == Test::finished ? 1 : 0;
  });
}

void update_tallies(World& world) {
  const Wiring& wiring = world.agenda.wiring;
  if (!wiring.watches_places && !wiring.watches_sight && !wiring.watches_health) return;
  Units& units = world.state.units;
  for (Row row = 0; row < units.rows(); ++row) {
    Counted& counted = units.counted[row];
    if (const Point at = units.position[row]; at != counted.at) {
      cross_edges(world, row, counted.at, at, -1);
      cross_edges(world, row, at, counted.at, 1);
      counted.at = at;
    }
    if ((wiring.watches_sight && counted.seen_by != units.seen_by[row]) ||
        (wiring.watches_health && counted.health != units.health[row]))
      count_condition(world, row);
  }
}

void recount(World& world) {
  Units& units = world.state.units;
  for (WatchIndex watch = 0; watch < world.state.tallies.size(); ++watch)
    changing(world, watch).count = 0;
  world.for_each_unit([&](Row row) {
    Counted& counted = units.counted[row];
    if (counted.health.raw == 0) return count_arrival(world, row, false);
    count_in(world, row);
  });
}

}  // namespace sandtable::sim

#include "sim/systems/production.hpp"

#include <map>

#include "sim/systems/lifecycle.hpp"
#include "sim/systems/tasks.hpp"

namespace sandtable::sim {
namespace {

// Out of the side that faces its rally point, or else out of its front.
bool send_out(World& world, Row maker, TypeIndex type) {
  const Units& units = world.state.units;
  const TeamIndex team = units.team[maker];
  const Point rally = units.rally[maker];
  const Angle way =
      rally == nowhere ? units.heading[maker] : bearing(rally - units.position[maker]);
  const Length clear = world.facts(maker).radius * 3 / 2 + world.facts(team, type).radius;
  const Point door = units.position[maker] + along(direction_of(way), clear);
  const std::optional<Row> row =
      bring_in(world, {next_offspring(world, maker), type, team, door, way}, Origin::made);
  if (!row) return false;
  if (rally != nowhere && world.facts(*row).mobile())
    begin_task(world, *row, {.goal = rally, .kind = OrderKind::move});
  world.events.push_back(world.event(EventKind::finished, *row, units.position[maker]));
  return true;
}

void learn(World& world, TeamIndex team, TechnologyIndex technology) {
  world.state.researched[team * world.scenario->technologies.size() + technology] = 1;
  std::int32_t& tier = world.state.teams[team].tier;
  tier = std::max(tier, world.scenario->technologies[technology].raises_tier_to);
  world.take_up_rules(team);
  world.agenda.wake(world.agenda.wiring.research_readers[team]);
}

// A site gains the nine tenths of its health that it lacked as the work goes on.
void raise_walls(Units& units, const Job& job, std::int64_t before) {
  const Row row = job.maker.row();
  const Health full = units.full_health[row];
  const auto share = [&](std::int64_t done) {
    return times(full - site_health(full), Job{.done = done, .needed = job.needed}.progress());
  };
  units.health[row] += share(job.done) - share(before);
}

// Says whether the job is over.
bool work_on(World& world, Job& job) {
  Units& units = world.state.units;
  const Row maker = job.maker.row();
  const TeamIndex team = units.team[maker];
  const Permille pace =
      job.kind == JobKind::technology ? unchanged : world.facts(team, job.index).production;
  const std::int64_t before = job.done;
  job.done =
      std::min(job.needed,
               job.done + (units.has(maker, condition::unpowered) ? (pace.raw + 1) / 2 : pace.raw));
  if (job.kind == JobKind::structure) raise_walls(units, job, before);
  if (job.done < job.needed) return false;
  switch (job.kind) {
    case JobKind::unit: return send_out(world, maker, job.index);
    case JobKind::technology: learn(world, team, job.index); break;
    case JobKind::structure:
      finish_structure(world, maker);
      world.events.push_back(world.event(EventKind::finished, maker, units.position[maker]));
      break;
  }
  return true;
}

}  // namespace

void advance_jobs(World& world) {
  std::map<Row, std::int32_t> slots_taken;
  std::vector<Job>& jobs = world.state.jobs;
  std::size_t kept = 0;
  for (Job& job : jobs) {
    const Row maker = job.maker.row();
    const bool over = ++slots_taken[maker] <= world.facts(maker).slots && work_on(world, job);
    world.totals_stale |= over;
    if (!over) jobs[kept++] = job;
  }
  jobs.resize(kept);
}

void run_spawners(World& world) {
  Units& units = world.state.units;
  // A copy, as what is spawned may itself be a spawner.
  for (const Handle spawner : std::vector(world.spawners)) {
    if (!units.alive(spawner)) continue;
    const Row row = spawner.row();
    const UnitRules& rules = *world.facts(row).rules;
    const bool spent = rules.spawn_count > 0 && units.spawned[row] >= rules.spawn_count;
    if (spent || units.has(row, condition::inert | condition::unpowered)) continue;
    units.spawn_clock[row] += Ticks{1};
    if (units.spawn_clock[row] < rules.spawn_interval) continue;
    units.spawn_clock[row] = {};
    if (send_out(world, row, *rules.spawns))
      units.spawned[row] = std::min(units.spawned[row] + 1, limits::count);
  }
  std::erase_if(world.spawners, [&](Handle spawner) { return !units.alive(spawner); });
}

}  // namespace sandtable::sim

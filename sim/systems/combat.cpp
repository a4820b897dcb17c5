#include "sim/systems/combat.hpp"

#include "sim/math/random.hpp"
#include "sim/scenario/ground_rules.hpp"
#include "sim/systems/crowd.hpp"
#include "sim/systems/goods.hpp"
#include "sim/systems/lifecycle.hpp"

namespace sandtable::sim {
namespace {

enum class Roll : std::uint8_t { spread, scatter_bearing, scatter_distance, hit };

constexpr std::int32_t most_suppression = unchanged.raw * ticks_per_second;

// A shot that takes time finds its target if that is this near to where it was expected.
constexpr Length leeway = metres(1);

std::int32_t roll(const Missile& missile, Roll purpose, std::int32_t bound,
                  std::uint32_t victim_luck = 0) {
  return below(random_bits(missile.luck, purpose, victim_luck), bound);
}

Health held(std::int64_t damage) {
  return {static_cast<std::int32_t>(std::clamp<std::int64_t>(damage, 0, limits::health.raw))};
}

const RankRules& rank_of(const World& world, Row row) {
  static constexpr RankRules recruit;
  const std::uint8_t rank = world.state.units.rank[row];
  return rank == 0 ? recruit : world.scenario->game.ranks[rank - 1];
}

// Each step rounds down. Cover and armour leave at least 1, which plating may still stop.
Health after_defences(const World& world, Row victim, Health damage) {
  const TypeFacts& facts = world.facts(victim);
  if (facts.rules->invulnerable || damage.raw == 0) return {};
  std::int64_t left = damage.raw;
  if (world.uses.cover && !facts.flies)
    left =
        share_of(left, world.cover_at(facts.rules->movement, world.state.units.position[victim]));
  left = share_of(share_of(left, facts.armour), rank_of(world, victim).damage_taken);
  return held(std::max<std::int64_t>(left, 1) - facts.rules->plating.raw);
}

// Visits, in row order, the units on the ground or in the air that reach into the circle.
template <class Visit>
void for_each_victim(World& world, Point centre, Length radius, bool flies, Visit visit) {
  std::vector<Row>& rows = world.victims;
  rows.clear();
  for_each_body_near(world, centre, radius, flies, limits::live_units,
                     [&](const Body& body) { rows.push_back(body.row); });
  if (!flies) {
    world.structures.search(
        centre, squared(radius),
        [&](const BoxTree::Entry& entry, std::int64_t) { rows.push_back(entry.value); });
  }
  std::ranges::sort(rows);
  for (const Row row : rows) visit(row);
}

void share_with_deck(World& world, Row victim, const Blow& blow, Health damage) {
  const Point at = world.state.units.position[victim];
  const Health share = held(share_of(damage.raw, world.scenario->game.deck_share));
  world.structures.search(at, 0, [&](const BoxTree::Entry& entry, std::int64_t) {
    if (!is_bridge(*world.facts(entry.value).rules) ||
        !world.footprint_of(entry.value).contains(world.terrain().cell_at(at)))
      return;
    world.blows.push_back(
        {entry.value, after_defences(world, entry.value, share), blow.from, blow.by});
  });
}

void strike(World& world, const Missile& missile, const WeaponRules& weapon, Row victim) {
  Units& units = world.state.units;
  const TypeFacts& facts = world.facts(victim);
  if (facts.rules->recovery.raw > 0) {
    units.suppression[victim] = std::min(
        units.suppression[victim] + weapon.suppression.raw * ticks_per_second, most_suppression);
  }
  if (weapon.accuracy) {
    const Permille exposure =
        facts.flies ? unchanged : world.surface_at(units.position[victim]).exposure;
    if (roll(missile, Roll::hit, unchanged.raw, units.luck[victim]) >=
        share_of(missile.accuracy.raw, exposure))
      return;
  }
  Health damage = missile.damage;
  if (weapon.good_against && weapon.good_against == facts.rules->unit_class) {
    damage = held(share_of(damage.raw, unchanged + weapon.bonus));
  }
  const Blow blow{victim, after_defences(world, victim, damage), missile.from, missile.shooter};
  world.blows.push_back(blow);
  // A burst reaches the block by itself.
  if (!world.decks.empty() && !facts.structure && !facts.flies && weapon.splash.raw == 0 &&
      missile.target) {
    share_with_deck(world, victim, blow, damage);
  }
}

bool on_target(const World& world, const Missile& missile) {
  if (!world.state.units.alive(missile.target)) return false;
  const Row row = missile.target.row();
  const TypeFacts& facts = world.facts(row);
  return facts.structure
             ? world.outline(row).squared_distance(missile.at) <= squared(leeway)
             : within(world.state.units.position[row], missile.at, facts.radius + leeway);
}

void land(World& world, const Missile& missile, bool sure) {
  const WeaponRules& weapon = world.scenario->types[missile.type].weapons[missile.weapon];
  if (weapon.splash.raw == 0 && (sure || on_target(world, missile))) {
    strike(world, missile, weapon, missile.target.row());
    return;
  }
  if (weapon.splash.raw > 0) {
    Event blast = world.event_at(EventKind::blast, missile.team, missile.at);
    blast.type = missile.type;
    blast.weapon = missile.weapon;
    blast.other = missile.from;
    blast.other_flies = missile.in_the_air != 0;
    world.events.push_back(blast);
  }
  // Friends are spared, unless the shot was aimed at them or at the ground.
  for_each_victim(world, missile.at, weapon.splash, missile.in_the_air != 0, [&](Row row) {
    if (!missile.target || missile.target == world.state.units.handle[row] ||
        world.hostile(missile.team, row)) {
      strike(world, missile, weapon, row);
    }
  });
}

Health damage_of(const World& world, const Shot& shot, const Missile& missile,
                 const WeaponRules& weapon) {
  const TypeFacts& facts = world.facts(shot.shooter);
  std::int64_t damage =
      share_of(facts.arms[shot.weapon].damage.raw, rank_of(world, shot.shooter).damage);
  if (facts.soldiers > 1)
    damage = (damage * soldiers_left(world, shot.shooter) + facts.soldiers - 1) / facts.soldiers;
  if (shot.charging) damage = share_of(damage, unchanged + weapon.charge);
  if (weapon.spread.raw > 0) {
    damage = share_of(damage, unchanged - weapon.spread +
                                  Permille{roll(missile, Roll::spread, 2 * weapon.spread.raw + 1)});
  }
  return held(damage);
}

// Where the target will be after `flight`, if it keeps the pace of this tick.
Point lead(const World& world, const Shot& shot, Ticks flight) {
  if (!shot.target || world.facts(shot.target.row()).structure) return shot.at;
  const Point stride = world.state.units.position[shot.target.row()] - shot.at;
  return shot.at + scaled(stride, std::min(flight, seconds(60)).raw + 1, 1);
}

void launch(World& world, const Shot& shot) {
  const Units& units = world.state.units;
  const TypeFacts& facts = world.facts(shot.shooter);
  const WeaponRules& weapon = facts.rules->weapons[shot.weapon];
  Missile missile{.shooter = units.handle[shot.shooter],
                  .target = shot.target,
                  .from = shot.from,
                  .at = shot.at,
                  .lands = world.state.tick(),
                  .luck = static_cast<std::uint32_t>(
                      random_bits(units.luck[shot.shooter], world.state.tick().raw, shot.weapon)),
                  .in_the_air = shot.in_the_air ? 1U : 0U,
                  .type = units.type[shot.shooter],
                  .weapon = shot.weapon,
                  .team = units.team[shot.shooter]};
  missile.damage = damage_of(world, shot, missile, weapon);
  if (weapon.accuracy) {
    const std::int64_t range = std::max(1, facts.arms[shot.weapon].range.raw);
    const std::int64_t distance = std::min<std::int64_t>(length(shot.at - shot.from).raw, range);
    const Permille loss = weapon.accuracy_at_range.value_or(*weapon.accuracy) - *weapon.accuracy;
    missile.accuracy =
        *weapon.accuracy + Permille{static_cast<std::int32_t>(loss.raw * distance / range)};
  }
  if (weapon.shot_speed.raw > 0) {
    const Ticks flight{length(shot.at - shot.from).raw / weapon.shot_speed.raw};
    missile.lands += flight;
    missile.at = lead(world, shot, flight);
  }
  if (weapon.scatter.raw > 0) {
    // The root spreads shots evenly over the disc.
    const auto share =
        square_root(roll(missile, Roll::scatter_distance, unchanged.raw * unchanged.raw));
    const Direction direction =
        direction_of(turned({}, roll(missile, Roll::scatter_bearing, full_turn)));
    missile.at = missile.at + along(direction, times(weapon.scatter,
                                                     Permille{static_cast<std::int32_t>(share)}));
  }
  if (missile.lands > world.state.tick()) {
    world.state.missiles.push_back(missile);
  } else {
    land(world, missile, shot.target && weapon.scatter.raw == 0);
  }
}

void credit_kill(World& world, Handle killer, Row victim) {
  Units& units = world.state.units;
  // One that has fallen in the same exchange has no more use for it.
  if (!units.alive(killer) || !units.alive(killer.row())) return;
  const Row row = killer.row();
  if (!world.hostile(units.team[row], victim)) return;
  add_to_statistic(world.state.teams[units.team[row]].destroyed);
  if (!world.facts(row).rules->learns) return;
  const std::vector<RankRules>& ranks = world.scenario->game.ranks;
  units.kills[row] = std::min(units.kills[row] + 1, limits::count);
  while (units.rank[row] < ranks.size() && units.kills[row] >= ranks[units.rank[row]].kills)
    ++units.rank[row];
  if (units.roster_place[row] != 0)
    world.state.roster[units.roster_place[row] - 1].rank = units.rank[row];
}

void apply_blows(World& world) {
  Units& units = world.state.units;
  for (const Blow& blow : world.blows) {
    if (!units.alive(blow.victim)) continue;
    world.events.push_back(world.event(EventKind::hit, blow.victim, blow.from));
    units.health[blow.victim] -= blow.damage;
    if (units.alive(blow.victim)) continue;
    credit_kill(world, blow.by, blow.victim);
    kill(world, blow.victim, blow.from);
  }
  world.blows.clear();
}

}  // namespace

void resolve_shots(World& world) {
  for (Chunk& chunk : world.chunks) {
    world.events.insert(world.events.end(), chunk.events.begin(), chunk.events.end());
    chunk.events.clear();
  }
  std::erase_if(world.state.missiles, [&](const Missile& missile) {
    const bool due = missile.lands <= world.state.tick();
    if (due) land(world, missile, false);
    return due;
  });
  for (Chunk& chunk : world.chunks) {
    for (const Shot& shot : chunk.shots) launch(world, shot);
    chunk.shots.clear();
  }
  apply_blows(world);
}

void strike_area(World& world, TeamIndex team, const AbilityRules& ability, Point at) {
  for (const bool flies : {false, true}) {
    for_each_victim(world, at, ability.radius, flies, [&](Row row) {
      if (!ability.harms_friends && !world.hostile(team, row)) return;
      world.blows.push_back({row, after_defences(world, row, ability.damage), at});
    });
  }
}

void burn(World& world) {
  world.for_each_unit([&](Row row) {
    const TypeFacts& facts = world.facts(row);
    if (facts.flies || facts.rules->invulnerable) return;
    const Point at = world.state.units.position[row];
    const SurfaceRules& surface = world.surface_at(at);
    const Health damage = facts.structure ? surface.structure_burn : surface.burn;
    if (damage.raw > 0) world.blows.push_back({row, damage, at});
  });
}

void shed_suppression(World& world) {
  Units& units = world.state.units;
  const std::int32_t pinning = world.scenario->game.pinned_above.raw * ticks_per_second;
  for (Row row = 0; row < units.rows(); ++row) {
    if (units.suppression[row] == 0) continue;
    units.suppression[row] =
        std::max(0, units.suppression[row] - world.facts(row).rules->recovery.raw);
    units.set(row, condition::pinned, units.suppression[row] > pinning);
  }
}

std::int32_t soldiers_left(const World& world, Row row) {
  const Units& units = world.state.units;
  const std::int64_t full = units.full_health[row].raw;
  return static_cast<std::int32_t>(
      (std::int64_t{units.health[row].raw} * world.facts(row).soldiers + full - 1) / full);
}

}  // namespace sandtable::sim

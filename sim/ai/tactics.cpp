#include "sim/ai/parts.hpp"
#include "sim/systems/checks.hpp"

namespace sandtable::sim::ai {
namespace {

// In a greater press the nearest enemy is as good a target as any.
constexpr std::size_t most_pairs = 6000;
constexpr int cover_samples = 24;
constexpr std::size_t most_aims = 32;  // tried for an ability

std::vector<const Foe*> enemies_in_view(const Outlook& outlook) {
  std::vector<const Foe*> foes;
  for (const Foe& foe : outlook.enemies) {
    if (outlook.in_view(foe)) foes.push_back(&foe);
  }
  return foes;
}

std::int64_t suppression_rate(const TypeFacts& facts) {
  std::int64_t rate = 0;
  for (std::size_t arm = 0; arm < facts.arm_count; ++arm)
    rate +=
        facts.rules->weapons[arm].suppression.raw * ticks_per_second / facts.arms[arm].reload.raw;
  return rate;
}

// Those that have a target and are not on their way somewhere.
Rows fighters_of(const Outlook& outlook, const Squads& squads) {
  const Units& units = outlook.units;
  Rows fighters;
  for (const Duty duty : {Duty::army, Duty::reserve}) {
    if (squads.plan(duty).purpose == Purpose::strike) continue;
    std::ranges::copy_if(squads[duty], std::back_inserter(fighters), [&](Row row) {
      return units.alive(units.target[row]) && units.task[row].kind != OrderKind::move;
    });
  }
  return fighters;
}

Length range_of(const Outlook& outlook, Row row) {
  const TypeFacts& facts = outlook.world.facts(row);
  return outlook.units.has(row, condition::short_sighted)
             ? std::min(facts.longest_range(), facts.sight)
             : facts.longest_range();
}

// The share of what is fired at a unit there that tells, or nothing if it is no place to go.
std::optional<Permille> exposure_at(const Outlook& outlook, Row row, Point at) {
  const World& world = outlook.world;
  const TypeFacts& facts = world.facts(row);
  const SurfaceRules& surface = world.surface_at(at);
  if (surface.blocks_sight || surface.burn.raw > 0 ||
      !facts.layer->grid().line(outlook.units.position[row], at).clear)
    return std::nullopt;
  return times(world.uses.cover ? world.cover_at(facts.rules->movement, at) : unchanged,
               surface.exposure);
}

std::optional<Point> better_cover(const Outlook& outlook, Row row) {
  const Point at = outlook.units.position[row];
  const Point target = outlook.units.target_at[row];
  const Length range = range_of(outlook, row);
  const Length stride = std::min(outlook.units.speed[row] * seconds(3), range / 2);
  Permille least = exposure_at(outlook, row, at).value_or(unchanged) * 4 / 5;
  std::optional<Point> best;
  for (int step = 1; step <= cover_samples && within(at, target, range * 5 / 4); ++step) {
    const Point spot =
        outlook.somewhere(at, stride / cover_samples * step, outlook.units.id[row], step);
    if (!within(spot, target, range - range / 8)) continue;
    const std::optional<Permille> exposure = exposure_at(outlook, row, spot);
    if (!exposure || *exposure >= least) continue;
    least = *exposure * 4 / 5;
    best = spot;
  }
  return best;
}

// A step back, firing, from an enemy that it outranges and can outrun.
std::optional<Point> room_to_fire(const Outlook& outlook, Row row,
                                  std::span<const Foe* const> foes) {
  const TypeFacts& own = outlook.world.facts(row);
  const Point at = outlook.units.position[row];
  const Length range = range_of(outlook, row);
  for (const Foe* foe : foes) {
    const TypeFacts& facts = outlook.facts(*foe);
    const Length reach = facts.longest_range() + facts.speed * seconds(2);
    if (!facts.troop() || reach >= range || facts.speed > outlook.units.speed[row] ||
        !within(foe->at, at, reach) || firepower(facts, own) == 0)
      continue;
    const Point back = outlook.world.terrain().clamped(
        at + along(direction_of(bearing(at - foe->at)),
                   std::min(range - reach, range / 4) + own.radius * 2));
    if (own.flies || own.layer->grid().line(at, back).clear) return back;
  }
  return std::nullopt;
}

struct Mark {
  const Foe* foe;
  std::int64_t health;  // in thousandths
  std::int64_t worth;
  std::int64_t doom = 0;         // what those already sent at it will do before the next look
  std::int64_t suppression = 0;  // that they will add each second
  std::vector<UnitId> shooters;
};

}  // namespace

// Each unit takes, of the enemies in its range, the one whose end it hastens to most effect.
void pick_targets(Outlook& outlook, const Squads& squads, const Aim& aim) {
  const Units& units = outlook.units;
  const bool hunts = aim.wish != nullptr && aim.wish->want == Want::destroy;
  if (!outlook.rules.counters && !hunts) return;
  const Rows fighters = fighters_of(outlook, squads);
  if (fighters.empty()) return;
  std::vector<Mark> marks;
  for (const Foe* foe : enemies_in_view(outlook)) {
    const TypeFacts& facts = outlook.facts(*foe);
    const bool sought = (hunts && concerns(outlook, *aim.wish->node, *foe)) ||
                        facts.rules->commander ||
                        (facts.rules->key_structure && foe->id == outlook.mind.quarry);
    const bool prize = aim.wish != nullptr && aim.wish->want == Want::capture &&
                       facts.rules->capture_radius.raw > 0;
    std::int64_t threat = 0;
    for (std::size_t place = 0; outlook.rules.counters && place < fighters.size();
         place += 1 + fighters.size() / 8)
      threat +=
          std::min<std::int64_t>(firepower(facts, outlook.world.facts(fighters[place])), 1 << 24);
    const std::int64_t worth =
        threat * (facts.rules->commander ? 8 : 1) + (sought ? threat / 2 + 8 : 0);
    if (worth > 0 && !prize)
      marks.push_back({foe, std::int64_t{facts.health.raw} * foe->health.raw, worth});
  }
  if (fighters.size() * marks.size() > most_pairs) return;
  const std::int64_t span = std::max(outlook.rules.reaction, seconds(1)).raw * 2;
  for (const Row row : fighters) {
    const TypeFacts& own = outlook.world.facts(row);
    const Length range = range_of(outlook, row);
    Mark* best = nullptr;
    std::int64_t best_gain = 0;
    for (Mark& mark : marks) {
      const TypeFacts& facts = outlook.facts(*mark.foe);
      const Length touch = facts.structure ? facts.radius : Length{};
      const std::int64_t distance = squared(mark.foe->at - units.position[row]);
      if (distance > squared(range + touch) || distance < squared(own.min_range + touch) ||
          mark.doom >= mark.health)
        continue;
      const std::int64_t pace =
          std::min<std::int64_t>(firepower(own, facts) * 65536 / mark.health, 1 << 24);
      // It changes targets only for a clear gain.
      const bool present = units.id[units.target[row].row()] == mark.foe->id;
      // Fire that keeps heads down is spread, as one that is pinned fires no more than a dead one.
      const bool pins =
          suppression_rate(own) > 0 && mark.suppression < facts.rules->recovery.raw * 2;
      const std::int64_t gain = (pace + 1) * mark.worth * (present ? 5 : 4) * (pins ? 4 : 1);
      if (firepower(own, facts) > 0 && gain > best_gain) {
        best_gain = gain;
        best = &mark;
      }
    }
    if (best == nullptr) {
      // Its target has drawn off, and it would follow alone.
      if (units.task[row].kind == OrderKind::attack)
        outlook.give(Order{.kind = OrderKind::attack_move,
                           .team = outlook.team,
                           .units{units.id[row]},
                           .point = squads.plan(units.duty[row]).goal});
      continue;
    }
    best->suppression += suppression_rate(own);
    best->doom += std::min(firepower(own, outlook.facts(*best->foe)), best->health) *
                  std::min<std::int64_t>(span, 200);
    if (units.id[units.target[row].row()] != best->foe->id) best->shooters.push_back(units.id[row]);
  }
  for (Mark& mark : marks) {
    if (mark.shooters.empty()) continue;
    outlook.give(Order{.kind = OrderKind::attack,
                       .team = outlook.team,
                       .units = std::move(mark.shooters),
                       .target = mark.foe->id});
  }
}

void pick_ground(Outlook& outlook, Squads& squads, const Aim& aim) {
  const Rows fighters = fighters_of(outlook, squads);
  const std::vector<const Foe*> foes = enemies_in_view(outlook);
  if (fighters.size() * std::max<std::size_t>(foes.size(), cover_samples * 4) > most_pairs ||
      (aim.wish != nullptr && aim.wish->stays))
    return;
  for (const Row row : fighters) {
    std::optional<Point> spot = room_to_fire(outlook, row, foes);
    if (!spot && !outlook.world.facts(row).flies) spot = better_cover(outlook, row);
    if (spot) squads.send({row}, OrderKind::move, *spot);
  }
}

void use_abilities(Outlook& outlook) {
  const World& world = outlook.world;
  std::vector<const Foe*> foes;
  for (std::size_t index = 0; index < world.scenario->abilities.size(); ++index) {
    const auto which = static_cast<AbilityIndex>(index);
    if (offer_of_ability(world, outlook.team, which).refusal) continue;
    const AbilityRules& ability = world.scenario->abilities[index];
    if (foes.empty()) foes = enemies_in_view(outlook);
    const auto near_friends = [&](Point at) {
      return std::ranges::any_of(
          std::array{&outlook.mobiles, &outlook.structures, &outlook.friends},
          [&](const Rows* rows) {
            return std::ranges::any_of(*rows, [&](Row row) {
              return within(outlook.units.position[row], at, ability.radius * 5 / 4);
            });
          });
    };
    // In thousandths of a unit destroyed, or bogged down.
    const auto effect = [&](const Foe& foe) -> std::int64_t {
      const TypeFacts& facts = outlook.facts(foe);
      if (ability.damage.raw == 0)
        return ability.surface && facts.troop() && !facts.flies ? 500 : 0;
      return std::min<std::int64_t>(std::int64_t{ability.damage.raw} * 1000 / facts.health.raw,
                                    1000) *
             (facts.structure ? 4 : 1);
    };
    std::int64_t best = std::min<std::int64_t>(2999, std::ssize(outlook.enemies) * 300);
    std::optional<Point> aim;
    for (std::size_t place = 0; place < foes.size(); place += 1 + foes.size() / most_aims) {
      const Point at = foes[place]->at;
      std::int64_t total = 0;
      for (const Foe* foe : foes) total += within(foe->at, at, ability.radius) ? effect(*foe) : 0;
      if (total <= best || ((ability.harms_friends || ability.surface) && near_friends(at)))
        continue;
      best = total;
      aim = at;
    }
    if (aim) outlook.give(Directive{DirectiveKind::use, outlook.team, UnitId::none, which, *aim});
  }
}

}  // namespace sandtable::sim::ai

#include "sim/ai/parts.hpp"
#include "sim/systems/checks.hpp"

namespace sandtable::sim::ai {
namespace {

// In a greater press the nearest enemy is as good a target as any.
constexpr std::size_t most_pairs = 6000;
constexpr std::size_t most_aims = 32;  // tried for an ability

std::vector<const Foe*> enemies_in_view(const Outlook& outlook) {
  std::vector<const Foe*> foes;
  for (const Foe& foe : outlook.enemies) {
    if (outlook.in_view(foe)) foes.push_back(&foe);
  }
  return foes;
}

struct Mark {
  const Foe* foe;
  std::int64_t health;  // in thousandths
  std::int64_t worth;
  std::int64_t doom = 0;  // what those already sent at it will do before the next look
  std::vector<UnitId> shooters;
};

}  // namespace

// Each unit takes, of the enemies in its range, the one whose end it hastens to most effect.
void pick_targets(Outlook& outlook, const Squads& squads, const Aim& aim) {
  const Units& units = outlook.units;
  const bool hunts = aim.wish != nullptr && aim.wish->want == Want::destroy;
  if (!outlook.rules.counters && !hunts) return;
  std::vector<Mark> marks;
  for (const Foe* foe : enemies_in_view(outlook)) {
    const TypeFacts& facts = outlook.facts(*foe);
    const bool sought = (hunts && concerns(outlook, *aim.wish->node, *foe)) || facts.rules->commander ||
                        (facts.rules->key_structure && foe->id == outlook.mind.quarry);
    const bool prize = aim.wish != nullptr && aim.wish->want == Want::capture &&
                       facts.rules->capture_radius.raw > 0;
    const Strength strength = outlook.rules.counters ? outlook.lore.strength(foe->team, foe->type) : 0;
    const std::int64_t worth = strength * (facts.rules->commander ? 8 : 1) + (sought ? strength / 2 + 8 : 0);
    if (worth > 0 && !prize)
      marks.push_back({foe, std::int64_t{facts.health.raw} * foe->health.raw, worth});
  }
  Rows fighters;
  for (const Duty duty : {Duty::army, Duty::reserve}) {
    if (squads.plan(duty).order == OrderKind::move) continue;
    std::ranges::copy_if(squads[duty], std::back_inserter(fighters),
                         [&](Row row) { return units.alive(units.target[row]); });
  }
  if (fighters.size() * marks.size() > most_pairs) return;
  const std::int64_t span = std::max(outlook.rules.reaction, seconds(1)).raw * 2;
  for (const Row row : fighters) {
    const TypeFacts& own = outlook.world.facts(row);
    const Length range = units.has(row, condition::short_sighted)
                             ? std::min(own.longest_range(), own.sight) : own.longest_range();
    Mark* best = nullptr;
    std::int64_t best_gain = 0;
    for (Mark& mark : marks) {
      const TypeFacts& facts = outlook.facts(*mark.foe);
      const Length touch = facts.structure ? facts.radius : Length{};
      const std::int64_t distance = squared(mark.foe->at - units.position[row]);
      if (distance > squared(range + touch) || distance < squared(own.min_range + touch) ||
          mark.doom >= mark.health)
        continue;
      const std::int64_t pace = std::min<std::int64_t>(firepower(own, facts) * 65536 / mark.health, 1 << 24);
      // It changes targets only for a clear gain.
      const bool present = units.id[units.target[row].row()] == mark.foe->id;
      const std::int64_t gain = (pace + 1) * mark.worth * (present ? 5 : 4);
      if (firepower(own, facts) > 0 && gain > best_gain) {
        best_gain = gain;
        best = &mark;
      }
    }
    if (best == nullptr) {
      // Its target has drawn off, and it would follow alone.
      if (units.task[row].kind == OrderKind::attack)
        outlook.give(Order{.kind = OrderKind::attack_move, .team = outlook.team, .units{units.id[row]},
                           .point = squads.plan(units.duty[row]).goal});
      continue;
    }
    best->doom += std::min(firepower(own, outlook.facts(*best->foe)), best->health) * std::min<std::int64_t>(span, 200);
    if (units.id[units.target[row].row()] != best->foe->id) best->shooters.push_back(units.id[row]);
  }
  for (Mark& mark : marks) {
    if (mark.shooters.empty()) continue;
    outlook.give(Order{.kind = OrderKind::attack, .team = outlook.team,
                       .units = std::move(mark.shooters), .target = mark.foe->id});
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
      return std::ranges::any_of(std::array{&outlook.mobiles, &outlook.structures, &outlook.friends}, [&](const Rows* rows) {
        return std::ranges::any_of(*rows, [&](Row row) {
          return within(outlook.units.position[row], at, ability.radius * 5 / 4);
        });
      });
    };
    // In thousandths of a unit destroyed, or bogged down.
    const auto effect = [&](const Foe& foe) -> std::int64_t {
      const TypeFacts& facts = outlook.facts(foe);
      if (ability.damage.raw == 0) return ability.surface && facts.troop() && !facts.flies ? 500 : 0;
      return std::min<std::int64_t>(std::int64_t{ability.damage.raw} * 1000 / facts.health.raw, 1000) *
             (facts.structure ? 4 : 1);
    };
    std::int64_t best = std::min<std::int64_t>(2999, std::ssize(outlook.enemies) * 300);
    std::optional<Point> aim;
    for (std::size_t place = 0; place < foes.size(); place += 1 + foes.size() / most_aims) {
      const Point at = foes[place]->at;
      std::int64_t total = 0;
      for (const Foe* foe : foes) total += within(foe->at, at, ability.radius) ? effect(*foe) : 0;
      if (total <= best || ((ability.harms_friends || ability.surface) && near_friends(at))) continue;
      best = total;
      aim = at;
    }
    if (aim) outlook.give(Directive{DirectiveKind::use, outlook.team, UnitId::none, which, *aim});
  }
}

}  // namespace sandtable::sim::ai

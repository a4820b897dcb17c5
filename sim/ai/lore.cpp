#include "sim/ai/lore.hpp"

#include "sim/math/geometry.hpp"

namespace sandtable::sim::ai {
namespace {

constexpr std::size_t most_usual_opponents = 24;
constexpr Strength greatest_strength = 100'000'000;
constexpr std::int64_t greatest_firepower = 1'000'000'000'000;
// However few can hurt it, a unit counts as no more than this many times as tough.
constexpr std::int64_t most_immunity = 3;

// A burst catches more of a crowd, and a scattered shot often finds nobody.
Permille coverage(const WeaponRules& weapon, const TypeFacts& victim) {
  const std::int64_t body = victim.radius.raw * 2 + metres(2).raw;
  const std::int64_t reach = weapon.splash.raw + body;
  const std::int64_t caught =
      std::min<std::int64_t>(unchanged.raw * (reach + body) / (2 * body), 3000);
  return {static_cast<std::int32_t>(caught * reach /
                                    std::max<std::int64_t>(reach, weapon.scatter.raw * 2))};
}

std::int64_t firepower(const TypeFacts& shooter, const TypeFacts& victim, bool defended) {
  std::int64_t total = 0;
  for (std::size_t index = 0; index < shooter.arm_count; ++index) {
    const TypeFacts::Arm& arm = shooter.arms[index];
    const WeaponRules& weapon = shooter.rules->weapons[index];
    std::int64_t damage = arm.damage.raw;
    if (defended) {
      if (!arm.hits[victim.flies ? 1 : 0] || victim.rules->invulnerable) continue;
      if (weapon.good_against && weapon.good_against == victim.rules->unit_class)
        damage = share_of(damage, unchanged + weapon.bonus);
      damage = std::max<std::int64_t>(share_of(damage, victim.armour),
                                      std::min<std::int64_t>(damage, 1));
      damage = std::clamp<std::int64_t>(damage - victim.rules->plating.raw, 0, victim.health.raw);
    }
    const Permille near = weapon.accuracy.value_or(unchanged);
    const Permille accuracy = (near + weapon.accuracy_at_range.value_or(near)) / 2;
    total += share_of(damage * accuracy.raw, coverage(weapon, victim)) / arm.reload.raw;
  }
  return std::min(total, greatest_firepower);
}

}  // namespace

std::int64_t firepower(const TypeFacts& shooter, const TypeFacts& victim) {
  return firepower(shooter, victim, true);
}

Strength strength_against(const TypeFacts& facts, std::span<const Opponent> opponents) {
  if (!facts.armed() || opponents.empty()) return 0;
  std::int64_t weights = 0, dealt = 0, aimed = 1, landed = 1, their_range = 0;
  for (const auto& [other, weight] : opponents) {
    weights += weight;
    dealt += weight * firepower(facts, *other, true);
    aimed += weight * firepower(*other, facts, false);
    landed += weight * firepower(*other, facts, true);
    their_range += weight * std::max(other->longest_range().raw, 0);
  }
  const std::int64_t landing =
      std::clamp<std::int64_t>(landed * 64 / aimed, 64 / most_immunity, 64 * most_immunity);
  const std::int64_t toughness = std::int64_t{facts.health.raw} * 64 * 64 / landing;
  Strength strength = Strength{square_root(dealt * 64 / weights)} * square_root(toughness) / 64;
  // From half as much with no reach to half as much again with far more than its opponents.
  const std::int64_t range = facts.longest_range().raw + metres(10).raw;
  const std::int64_t both = range + their_range / weights + metres(10).raw;
  strength = std::min(strength, greatest_strength) * (both + 2 * range) / (2 * both);
  return std::max<Strength>(strength, dealt > 0 ? 1 : 0);
}

Lore::Lore(const Scenario& scenario) {
  const std::vector<std::uint8_t> nothing(scenario.technologies.size());
  for (TeamIndex team = 0; team < static_cast<TeamIndex>(scenario.teams.size()); ++team)
    facts_.push_back(facts_for(scenario, team, nothing));
  for (const bool troops_only : {true, false}) {
    if (!usual_.empty()) break;
    for (const TypeFacts& type : facts_.front()) {
      if ((type.troop() || !troops_only) && usual_.size() < most_usual_opponents)
        usual_.push_back({&type, type.flies ? 1 : 2});
    }
  }
  std::vector<Speed> speeds;
  speeds.reserve(usual_.size());
  for (const Opponent& opponent : usual_) speeds.push_back(opponent.facts->speed);
  std::ranges::sort(speeds);
  if (!speeds.empty()) usual_speed_ = speeds[speeds.size() / 2];
  for (const std::vector<TypeFacts>& types : facts_) {
    std::vector<Strength>& strengths = strengths_.emplace_back();
    for (const TypeFacts& type : types) strengths.push_back(strength_against(type, usual_));
  }
  for (const SurfaceRules& surface : scenario.surfaces)
    deposits_ |= surface.deposit ? 1U << *surface.deposit : 0;
}

}  // namespace sandtable::sim::ai

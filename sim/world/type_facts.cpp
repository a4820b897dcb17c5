#include "sim/world/type_facts.hpp"

#include "sim/nav/steering.hpp"
#include "sim/scenario/ground_rules.hpp"

namespace sandtable::sim {
namespace {

constexpr std::size_t stat_count = static_cast<std::size_t>(Stat::cohesion) + 1;

// The totals of one type's modifiers: those of the faction, and those of research.
class Changes {
 public:
  Changes(TypeIndex index, const UnitRules& type, std::span<const Modifier> of_faction,
          std::span<const Modifier> of_research) {
    for (std::size_t source = 0; source < totals_.size(); ++source) {
      for (const Modifier& modifier : source == 0 ? of_faction : of_research) {
        if (modifier.type.value_or(index) != index) continue;
        if (modifier.unit_class && modifier.unit_class != type.unit_class) continue;
        totals_[source][static_cast<std::size_t>(modifier.stat)] += modifier.change.raw;
      }
    }
  }

  [[nodiscard]] std::int32_t scaled(Stat stat, std::int64_t value, std::int32_t least,
                                    std::int32_t most) const {
    for (const auto& totals : totals_) {
      const std::int64_t factor = unchanged.raw + totals[static_cast<std::size_t>(stat)];
      value = value * std::clamp<std::int64_t>(factor, 0, limits::factor.raw) / unchanged.raw;
    }
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(value, least, most));
  }
  // What is above zero stays so, lest a modifier turn a trait off.
  template <class Tag>
  [[nodiscard]] Quantity<Tag> scaled(Stat stat, Quantity<Tag> value, Quantity<Tag> most) const {
    return {scaled(stat, value.raw, std::min(value.raw, 1), most.raw)};
  }
  [[nodiscard]] Permille added(Stat stat) const {
    const auto index = static_cast<std::size_t>(stat);
    return {static_cast<std::int32_t>(std::clamp<std::int64_t>(
        totals_[0][index] + totals_[1][index], -unchanged.raw, unchanged.raw))};
  }

 private:
  std::array<std::array<std::int64_t, stat_count>, 2> totals_{};
};

void arm(TypeFacts& facts, const Changes& changes) {
  for (const WeaponRules& weapon : facts.rules->weapons) {
    const TypeFacts::Arm arm{
        .range = changes.scaled(Stat::range, weapon.range, limits::range),
        .min_range = weapon.min_range,
        .reload = changes.scaled(Stat::reload, weapon.reload, limits::duration),
        .damage = changes.scaled(Stat::damage, weapon.damage, limits::health),
        .hits{weapon.hits_ground, weapon.hits_air}};
    for (std::size_t medium = 0; medium < arm.hits.size(); ++medium) {
      if (arm.hits[medium]) facts.range[medium] = std::max(facts.range[medium], arm.range);
    }
    facts.min_range =
        facts.arm_count == 0 ? arm.min_range : std::min(facts.min_range, arm.min_range);
    facts.charges |= weapon.charge.raw != 0;
    facts.arms[facts.arm_count++] = arm;
  }
}

TypeFacts facts_of(const Scenario& scenario, const UnitRules& type, const Changes& changes) {
  const Length cell_size = scenario.terrain->cell_size;
  TypeFacts facts{
      .radius = type.radius,
      .speed = type.structure ? Speed{} : changes.scaled(Stat::speed, type.speed, limits::speed),
      .turn_rate = type.turn_rate,
      .sight = changes.scaled(Stat::sight, type.sight, limits::range),
      .flies = scenario.movements[type.movement].flies && !type.structure,
      .structure = type.structure,
      .fixture = type.invulnerable || is_bridge(type),
      .rules = &type,
      .layer_key = layer_key(type.movement, clearance(type, cell_size)),
      .health = changes.scaled(Stat::health, type.health, limits::health),
      .armour = changes.scaled(Stat::damage_taken, type.armour, limits::factor),
      .ground_pressure =
          changes.scaled(Stat::ground_pressure, type.ground_pressure, limits::factor),
      .production = changes.scaled(Stat::production, unchanged, limits::factor),
      .income = changes.scaled(Stat::income, unchanged, limits::factor),
      .morale = changes.added(Stat::morale),
      .cohesion = changes.added(Stat::cohesion),
      .soldiers = changes.scaled(Stat::soldiers, type.soldiers, 1, limits::soldiers),
      .supply_granted =
          changes.scaled(Stat::supply_granted, type.supply_granted, 0, limits::count)};
  const Length stride = cell_size * cells_between_aims;
  facts.between_aims = {std::clamp(stride.raw / std::max(1, facts.speed.raw), 1, ticks_per_second)};
  std::ranges::transform(type.cost, facts.cost.begin(), [&](Amount cost) {
    return Amount{changes.scaled(Stat::cost, cost.raw, 0, limits::amount.raw)};
  });
  arm(facts, changes);
  return facts;
}

}  // namespace

std::vector<TypeFacts> facts_for(const Scenario& scenario, TeamIndex team,
                                 std::span<const std::uint8_t> researched) {
  const FactionRules& faction = faction_of(scenario, team);
  std::vector<Modifier> of_research;
  std::int64_t extra_slots = faction.extra_slots;
  for (std::size_t index = 0; index < researched.size(); ++index) {
    if (researched[index] == 0) continue;
    const TechnologyRules& technology = scenario.technologies[index];
    of_research.insert(of_research.end(), technology.modifiers.begin(), technology.modifiers.end());
    extra_slots += technology.extra_slots;
  }
  std::vector<TypeFacts> all;
  for (const UnitRules& type : scenario.types) {
    const Changes changes(static_cast<TypeIndex>(all.size()), type, faction.modifiers, of_research);
    TypeFacts& facts = all.emplace_back(facts_of(scenario, type, changes));
    facts.morale += faction.morale;
    facts.slots = static_cast<std::int32_t>(
        std::clamp<std::int64_t>(type.slots + extra_slots, 1, limits::queued_jobs));
  }
  return all;
}

Length farthest_sight(const Scenario& scenario) {
  std::vector<Modifier> gains;
  for (const TechnologyRules& technology : scenario.technologies) {
    std::ranges::copy_if(technology.modifiers, std::back_inserter(gains),
                         [](const Modifier& modifier) {
                           return modifier.stat == Stat::sight && modifier.change.raw > 0;
                         });
  }
  Permille best_ground = unchanged;
  for (const SurfaceRules& surface : scenario.surfaces)
    best_ground = std::max(best_ground, surface.sight);
  Length farthest{1};
  for (std::size_t team = 0; team < scenario.teams.size(); ++team) {
    const FactionRules& faction = faction_of(scenario, static_cast<TeamIndex>(team));
    for (std::size_t index = 0; index < scenario.types.size(); ++index) {
      const UnitRules& type = scenario.types[index];
      const Changes changes(static_cast<TypeIndex>(index), type, faction.modifiers, gains);
      const Length sight = changes.scaled(Stat::sight, type.sight, limits::range);
      farthest = std::max({farthest, type.radar, times(sight, best_ground)});
    }
  }
  return farthest;
}

}  // namespace sandtable::sim

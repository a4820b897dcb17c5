#pragma once

#include <algorithm>

#include "formats/base/measures.hpp"
#include "formats/link/stage.hpp"

// How rules are read for picture and sound, so that the two agree.
namespace sandtable::runtime {

// Soldiers stay upright on a slope, and leave no wreck.
[[nodiscard]] inline bool is_on_foot(const sim::Scenario& scenario, sim::TypeIndex type) {
  const sim::UnitRules& rules = scenario.types[type];
  return (rules.radius <= sim::Length{1500} || rules.soldiers > 1) && !rules.structure &&
         (rules.movement >= scenario.movements.size() || !scenario.movements[rules.movement].flies);
}

using formats::Round;

// By the weapon's figures alone.
[[nodiscard]] inline Round round_of(const sim::Scenario& scenario, sim::TypeIndex type,
                                    std::size_t weapon) {
  const sim::UnitRules& rules = scenario.types[type];
  const sim::WeaponRules& arm = rules.weapons[weapon];
  if (arm.range <= rules.radius * 2 + sim::metres(6)) return Round::blow;
  if (arm.shot_speed.raw > 0 && arm.shot_speed * sim::seconds(1) <= sim::metres(70) &&
      !arm.hits_air) {
    return arm.splash.raw > 0 || arm.min_range.raw > 0 ? Round::stone : Round::arrow;
  }
  if (is_on_foot(scenario, type) || arm.reload < sim::Ticks{12}) return Round::bullet;
  if (arm.hits_air) return Round::missile;
  // A gun that outranges its crew's sight is artillery.
  return !rules.structure && arm.range > rules.sight && arm.reload >= sim::seconds(2)
             ? Round::lobbed_shell
             : Round::shell;
}

// As the author chose, or else by its figures.
[[nodiscard]] inline Round round_of(const formats::Stage& stage, sim::TypeIndex type,
                                    std::size_t weapon) {
  const bool chosen = type < stage.types.size() && weapon < stage.types[type].rounds.size() &&
                      stage.types[type].rounds[weapon] != Round::automatic;
  return chosen ? stage.types[type].rounds[weapon] : round_of(*stage.scenario, type, weapon);
}

// The size of a shell's burst, in metres.
[[nodiscard]] inline float burst_calibre(const sim::WeaponRules& weapon) {
  return std::clamp(static_cast<float>(to_metres(weapon.splash)) * 0.3F, 1.8F, 12.0F);
}

// It is still `automatic` for an ability that does no harm, and is shown only by a ring.
[[nodiscard]] inline formats::AbilityEffect effect_of(const formats::Stage& stage,
                                                      std::size_t ability) {
  using enum formats::AbilityEffect;
  if (ability < stage.ability_effects.size() && stage.ability_effects[ability] != automatic)
    return stage.ability_effects[ability];
  const sim::AbilityRules& rules = stage.scenario->abilities[ability];
  return rules.damage.raw == 0 ? automatic : rules.radius >= sim::metres(90) ? nuke : blast;
}

}  // namespace sandtable::runtime

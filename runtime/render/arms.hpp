#pragma once

#include "sim/scenario/scenario.hpp"

// How rules are read for picture and sound, so that the two agree.
namespace sandtable::runtime {

// Soldiers stay upright on a slope, and leave no wreck.
[[nodiscard]] inline bool is_on_foot(const sim::Scenario& scenario, sim::TypeIndex type) {
  const sim::UnitRules& rules = scenario.types[type];
  return rules.radius < sim::metres(1) && !rules.structure &&
         (rules.movement >= scenario.movements.size() || !scenario.movements[rules.movement].flies);
}

enum class Round : std::uint8_t { bullet, shell, lobbed_shell, missile };

[[nodiscard]] inline Round round_of(const sim::Scenario& scenario, sim::TypeIndex type,
                                    std::size_t weapon) {
  const sim::UnitRules& rules = scenario.types[type];
  const sim::WeaponRules& arm = rules.weapons[weapon];
  if (is_on_foot(scenario, type) || arm.reload < sim::Ticks{12}) return Round::bullet;
  if (arm.hits_air) return Round::missile;
  // A gun that outranges its crew's sight is artillery.
  return !rules.structure && arm.range > rules.sight && arm.reload >= sim::seconds(2)
             ? Round::lobbed_shell
             : Round::shell;
}

}  // namespace sandtable::runtime

#pragma once

#include "sim/scenario/scenario.hpp"

// How rules are read for picture and sound, so that the two agree.
namespace sandtable::runtime {

// Soldiers stay upright on a slope, and leave no wreck.
[[nodiscard]] inline bool is_on_foot(const sim::Scenario& scenario, sim::TypeIndex type) {
  const sim::UnitRules& rules = scenario.types[type];
  return (rules.radius <= sim::Length{1500} || rules.soldiers > 1) && !rules.structure &&
         (rules.movement >= scenario.movements.size() || !scenario.movements[rules.movement].flies);
}

enum class Round : std::uint8_t { blow, arrow, stone, bullet, shell, lobbed_shell, missile };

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

}  // namespace sandtable::runtime

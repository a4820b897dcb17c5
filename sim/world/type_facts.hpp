#pragma once

#include <algorithm>
#include <span>

#include "sim/scenario/scenario.hpp"

namespace sandtable::sim {

class NavLayer;

// A unit type as one team has it now, with its faction's and its technologies' modifiers applied.
struct TypeFacts {
  // What modifiers change in a weapon, and what is asked of it on every tick.
  struct Arm {
    Length range, min_range;
    Ticks reload;
    Health damage;
    std::array<bool, 2> hits{};  // ground and air
  };

  Length radius;
  Speed speed;  // of a new unit; zero for a structure
  TurnRate turn_rate;
  Length sight;
  // Of its longest weapon against ground and air, or -1 mm if it has none.
  std::array<Length, 2> range{Length{-1}, Length{-1}};
  Length min_range;  // the least of its weapons'
  Ticks between_aims;
  bool flies = false;
  bool structure = false;
  bool charges = false;
  bool fixture = false;  // a bridge block or an invulnerable thing: neither a target nor a force
  std::uint8_t crowd = 0;
  std::uint8_t arm_count = 0;
  NavLayer* layer = nullptr;  // for types that move on the ground, once one has existed
  const UnitRules* rules = nullptr;
  std::array<Arm, limits::weapons_per_unit> arms;

  std::uint32_t layer_key = 0;
  Health health;  // of a new unit
  Permille armour, ground_pressure, production, income, morale, cohesion;
  std::int32_t soldiers = 1, supply_granted = 0, slots = 1;
  Goods cost{};

  [[nodiscard]] bool mobile() const { return speed.raw > 0; }
  [[nodiscard]] Length longest_range() const { return std::max(range[0], range[1]); }
  [[nodiscard]] bool armed() const { return longest_range().raw >= 0; }
  [[nodiscard]] bool troop() const { return mobile() && armed(); }
};

// `researched` has a flag for each technology. The crowd and the layer are left to the world.
[[nodiscard]] std::vector<TypeFacts> facts_for(const Scenario& scenario, TeamIndex team,
                                               std::span<const std::uint8_t> researched);

// No unit of any team can come to see farther.
[[nodiscard]] Length farthest_sight(const Scenario& scenario);

constexpr std::uint32_t layer_key(MovementIndex movement, std::int32_t clearance) {
  return static_cast<std::uint32_t>(clearance) << 8 | movement;
}

}  // namespace sandtable::sim

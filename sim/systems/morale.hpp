#pragma once

#include "sim/world/world.hpp"

// Morale, rout and rally.
namespace sandtable::sim {

inline constexpr Ticks morale_period{8};

[[nodiscard]] Morale opening_morale(const TypeFacts& facts);
void remember_loss(const GameRules& game, TeamStatus& team);

// Call on every tick.
void update_morale(World& world);

// Half as long again at no morale, and half as long at full.
[[nodiscard]] inline Ticks reload_at(Morale morale, Ticks reload) {
  return {std::max(
      1, static_cast<std::int32_t>(share_of(reload.raw, Permille{1500} - to_permille(morale))))};
}

}  // namespace sandtable::sim

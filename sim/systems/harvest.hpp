#pragma once

#include <span>

#include "sim/world/world.hpp"

namespace sandtable::sim {

// One second of a gatherer's work. It needs no order but to be sent to a deposit: once full it
// goes to the nearest of its team's `stockpiles`, unloads, and comes back.
void harvest(World& world, Row row, std::span<const Row> stockpiles);

// What a Working has taken once its cell is empty. The mark is in the state, so that a snapshot
// from before the ground next settles still holds the change.
inline constexpr std::int64_t ran_out = -1;
void lay_worked_out_ground(World& world);

// Under the unit, or else in the nearest of the cells around: a wood can be cut from outside.
[[nodiscard]] std::optional<ResourceIndex> deposit_at(const World& world, Point at);

}  // namespace sandtable::sim

#pragma once

#include "sim/world/world.hpp"

// From a shot fired to the harm it does.
namespace sandtable::sim {

// Launches this tick's shots and lands those that are due. All harm is worked out before any is
// done, so who fired first makes no difference.
void resolve_shots(World& world);

// Strikes the units within the ability's radius, for `resolve_shots` to finish.
void strike_area(World& world, TeamIndex team, const AbilityRules& ability, Point at);

// Burns what stands in lava and the like. Comes once a second.
void burn(World& world);

void shed_suppression(World& world);

// How many of a squad still stand.
[[nodiscard]] std::int32_t soldiers_left(const World& world, Row row);

}  // namespace sandtable::sim

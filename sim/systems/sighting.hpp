#pragma once

#include "sim/world/world.hpp"

// Who sees whom, and the search for targets among those seen.
namespace sandtable::sim {

// Draws the fog again, and notes where each unit is and which sides see it.
void refresh_sight(World& world);

// Sorts the sighted units into `World::sightings`.
void index_sightings(World& world);

// The nearest enemy that the unit's side sees and that it can hit, within `reach[0]` on the
// ground or `reach[1]` in the air.
[[nodiscard]] Handle nearest_enemy(const World& world, Row row, std::array<Length, 2> reach);

}  // namespace sandtable::sim

#pragma once

#include "sim/world/world.hpp"

// Units coming into the world and leaving it.
namespace sandtable::sim {

// Does nothing once the limit of live units is reached.
void add_unit(World& world, const UnitSetup& setup);

// Applies the blows of this tick all at once, so who fired first makes no difference.
void land_blows(World& world);

}  // namespace sandtable::sim

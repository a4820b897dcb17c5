#pragma once

#include "sim/world/world.hpp"

namespace sandtable::sim {

// Turns and moves each unit. It feels others only through `World::crowds` and their
// destinations, and writes neither.
void move_units(World& world, Chunk& chunk);

}  // namespace sandtable::sim

#pragma once

#include "sim/world/world.hpp"

namespace sandtable::sim {

// Each unit picks its target, fires if it can, and settles its stance for this tick.
// Reads others' positions, handles and sightings; writes none of those.
void decide(World& world, Chunk& chunk);

}  // namespace sandtable::sim

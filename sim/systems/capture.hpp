#pragma once

#include "sim/world/world.hpp"

namespace sandtable::sim {

// Advances each capture by one period of the fog. It must come just before `refresh_sight`, which
// files units by side.
void contest_captures(World& world);

}  // namespace sandtable::sim

#pragma once

#include "sim/world/world.hpp"

namespace sandtable::sim::ai {

// Each team under AI control whose turn it is looks at the match and gives its orders.
void think(World& world);

}  // namespace sandtable::sim::ai

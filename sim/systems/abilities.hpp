#pragma once

#include "sim/world/world.hpp"

namespace sandtable::sim {

// Lands the abilities that are due, and lifts the surfaces whose time is up.
void land_abilities(World& world);

}  // namespace sandtable::sim

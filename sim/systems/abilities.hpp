#pragma once

#include "sim/world/world.hpp"

namespace sandtable::sim {

// Lands the abilities that are due, and lifts the surfaces whose time is up.
void land_abilities(World& world);

// The ground itself is not touched, so when the surface lifts it is put back exactly.
void lay_surface(World& world, const Circle& circle, SurfaceIndex laid, Ticks until,
                 bool open_ground_only);

}  // namespace sandtable::sim

#pragma once

#include "sim/world/world.hpp"

// Keeping navigation and sight true to the ground as surfaces and structures change.
namespace sandtable::sim {

struct GroundChange {
  CellRect cells;  // bounds all whose cost may have changed
  bool sight = false;
};

// Brings all that is derived from the ground up to date with the state, which it does not touch.
// It goes by `World::structures_changed` and `World::surfaces_changed`.
GroundChange derive_ground(World& world);

// The same, and then units step out of new walls, and those bound that way think again.
void settle_ground(World& world);

// Moves a unit that stands in a blocked cell to the nearest free one.
void step_out_of_wall(World& world, Row row);

}  // namespace sandtable::sim

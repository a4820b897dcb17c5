#pragma once

#include "sim/world/world.hpp"

namespace sandtable::sim {

// Comes before any unit is added.
void open_objectives(World& world);

void count_birth(World& world, Row row);
void count_death(World& world, Row row);
// After units have changed hands or sides, or left without dying.
void recount_targets(World& world);

// Settles the objectives, and then the outcome. Neither changes once it is settled.
void judge(World& world);

}  // namespace sandtable::sim

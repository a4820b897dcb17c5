#pragma once

#include "sim/world/world.hpp"

namespace sandtable::sim {

// Comes before any unit is added.
void open_objectives(World& world);

void count_birth(World& world, Row row);
void count_death(World& world, Row row);

// Settles the objectives, and then the outcome. Neither changes once it is settled.
void judge(World& world);

}  // namespace sandtable::sim

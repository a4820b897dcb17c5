#pragma once

#include "sim/world/world.hpp"

// The outcome, which never changes once it is settled.
namespace sandtable::sim {

void judge(World& world);
// For a win or a lose node.
void end_by_script(World& world, NodeIndex index);

}  // namespace sandtable::sim

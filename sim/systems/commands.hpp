#pragma once

#include "sim/orders/command.hpp"
#include "sim/world/world.hpp"

namespace sandtable::sim {

// Carries out a command that `check` has allowed.
void carry_out(World& world, const Command& command);

}  // namespace sandtable::sim

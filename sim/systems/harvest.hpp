#pragma once

#include <span>

#include "sim/world/world.hpp"

namespace sandtable::sim {

// One second of a gatherer's work. It needs no order but to be sent to a deposit: once full it
// goes to the nearest of its team's `stockpiles`, unloads, and comes back.
void harvest(World& world, Row row, std::span<const Row> stockpiles);

}  // namespace sandtable::sim

#pragma once

#include "sim/world/world.hpp"

// Queues, building sites and spawners at work.
namespace sandtable::sim {

// A job at the usual pace gains this much on each tick.
constexpr std::int64_t work_for(Ticks time) { return std::int64_t{time.raw} * unchanged.raw; }

void advance_jobs(World& world);
void run_spawners(World& world);

}  // namespace sandtable::sim

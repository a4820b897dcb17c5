#pragma once

#include "sim/world/world.hpp"

// Turning orders into each unit's tasks, and moving on from one task to the next.
namespace sandtable::sim {

void give_order(World& world, const Order& order);

// Replaces the unit's present task. It writes only that unit's row.
void begin_task(World& world, Row row, const Task& task);

// Starts the next task of each unit that finished one this tick.
void advance_queues(World& world);

void clear_queue(State& state, Row row);

}  // namespace sandtable::sim

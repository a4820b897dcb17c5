#pragma once

#include "sim/world/world.hpp"

// Turning orders into each unit's tasks, and moving on from one task to the next.
namespace sandtable::sim {

// The unit that the order is aimed at, or no handle if it has none. Nothing if that unit is gone.
[[nodiscard]] std::optional<Handle> target_of(const World& world, const Order& order);
[[nodiscard]] bool can_obey(const World& world, Row row, OrderKind kind, Handle target);

// For an order that `check` has allowed. Those of its units that cannot obey are passed over.
void give_order(World& world, const Order& order);

// Replaces the unit's present task. It writes only that unit's row.
void begin_task(World& world, Row row, const Task& task);

// Starts the next task of each unit that finished one this tick.
void advance_queues(World& world);

void clear_queue(State& state, Row row);

}  // namespace sandtable::sim

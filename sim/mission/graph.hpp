#pragma once

#include "sim/world/world.hpp"

namespace sandtable::sim {

// Starts the nodes that begin with the mission, in the opening world.
void open_graph(World& world);
// Does all that has become due. A node starts at most once a tick and the rest waits for the next,
// so no loop can hold one up.
void run_graph(World& world);
// After the state has been replaced.
void derive_agenda(World& world);

// For an objective that is not yet settled.
void set_objective(World& world, NodeIndex index, ObjectiveState state);
void write_journal(World& world, NodeIndex node, EntryKind kind);

// With the seconds that have gone by, for a node that waits on a clock.
[[nodiscard]] NodeStatus live_status(const World& world, NodeIndex index);

}  // namespace sandtable::sim

#pragma once

#include "sim/world/world.hpp"

namespace sandtable::sim {

void run_action(World& world, NodeIndex index);
// For an action that takes time, when it may be due: the next wave, or the end of a reveal.
void go_on_with(World& world, NodeIndex index);

// Counts the firing and sends the pulse.
void fire(World& world, NodeIndex index, Output output);

// The living units that the node's filter picks, in row order; with a circle, those in it.
[[nodiscard]] std::vector<Row> units_of(const World& world, const Node& node,
                                        const Circle* circle = nullptr);

}  // namespace sandtable::sim

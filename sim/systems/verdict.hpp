#pragma once

#include "sim/world/world.hpp"

// The outcome, which never changes once it is settled.
namespace sandtable::sim {

void judge(World& world);
[[nodiscard]] std::pair<Outcome, Ending> verdict_for(const World& world, TeamIndex team);
// A bit for each judged side that has not been eliminated.
[[nodiscard]] std::uint32_t sides_standing(const World& world);
// For a win or a lose node.
void end_by_script(World& world, NodeIndex index);

}  // namespace sandtable::sim

#pragma once

#include "sim/simulation.hpp"

namespace sandtable::runtime {

// The plan with no thought in it, which a good mission defeats: every ten seconds all the player's
// mobile units attack-move at the enemy nearest to them, seen or not. This is the order that is due
// now, if one is.
[[nodiscard]] std::optional<sim::Order> rush_order(const sim::Simulation& simulation);

}  // namespace sandtable::runtime

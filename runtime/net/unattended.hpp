#pragma once

#include "runtime/match/lockstep.hpp"

// Taking part with nobody at the controls.
namespace sandtable::runtime::net {

// Runs the next turn if one is due, and says whether one was.
bool take_turn(Lockstep& lockstep, Run& run, Lockstep::Local local);

// Sends some of the team's units somewhere, or has one of them make something.
[[nodiscard]] sim::Command random_command(const sim::Simulation& simulation, sim::TeamIndex team,
                                          std::uint64_t seed);

}  // namespace sandtable::runtime::net

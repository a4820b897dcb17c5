#pragma once

#include "sim/scenario/scenario.hpp"

namespace sandtable::project::checks {

// What a mission's teams may come by as it is played. It errs on the generous side, so that a
// mission is called unwinnable only when that is certain.
struct Prospects {
  // One of each type that a team can make, spawn or capture, where it would appear. Each stands
  // for any number, and has no id.
  std::vector<sim::UnitSetup> recruits;
  bool new_ways = false;                 // a bridge can be built, or a surface laid
  bool strikes = false;                  // an ability does damage
  sim::Permille range = sim::unchanged;  // the most that modifiers can make of a weapon's
};

[[nodiscard]] Prospects prospects_of(const sim::Scenario& scenario);

}  // namespace sandtable::project::checks

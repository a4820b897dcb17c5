#pragma once

#include "sim/scenario/scenario.hpp"

namespace sandtable::sim {

// Which passes a scenario's rules call for. The rest are skipped, so a trait that a rule set
// leaves out costs it nothing.
struct TraitsInUse {
  explicit TraitsInUse(const Scenario& scenario);

  bool economy = false, spawners = false, capture = false, licences = false;
  bool morale = false, suppression = false, stealth = false;
  bool cover = false, soft_ground = false, churn = false, burning = false, blinding = false;
  bool supply = false;  // some type grants it, so it is capped
};

}  // namespace sandtable::sim

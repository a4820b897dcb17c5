#pragma once

#include "sim/math/units.hpp"

namespace sandtable::sim {

// How well an AI plays, and in what manner. It never gets more than a player would.
struct AiRules {
  // Skill
  Ticks reaction = seconds(1);  // between its looks at the match; at least 1
  Permille effort =
      unchanged;  // how often it spends, how large it grows and how much it sends; at most 1000
  bool counters = true;  // it makes what does well against what it has seen
  bool retreats = true;
  bool uses_abilities = true;

  // Personality; the three shares are each at most 1000
  Permille odds{1200};     // its strength to the enemy's, as it knows it, before it attacks
  Ticks first_attack;      // it makes none before this
  Permille economy{300};   // of its spending, while more income is to be had
  Permille research{150};  // of its spending
  Permille defence{50};    // of its spending, on armed structures
};

}  // namespace sandtable::sim

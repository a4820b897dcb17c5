#pragma once

#include "sim/world/mission_reports.hpp"

// The parts of the state that only the mission's graph uses.
namespace sandtable::sim {

// A unit as the tallies last took it.
struct Counted {
  Point at;
  Health health;  // zero if it is not in them
  std::uint16_t seen_by = 0;
  TeamIndex first_team = 0;
  bool finished = false;
};

// Of the units that one Watch is about.
struct Tally {
  std::int32_t count = 0;     // that pass its test now
  std::int32_t happened = 0;  // see Test
  std::int32_t gone = 0;      // that passed, and were removed without loss
};

enum class Errand : std::uint16_t { start, stop, look };

// What a node had no more time for in one tick, and does in the next.
struct Postponed {
  NodeIndex node = 0;
  Errand errand{};
  std::uint16_t times = 0;
};

enum class Permitted : std::uint8_t { type, technology, ability };
enum class Permit : std::uint8_t { usual, unlocked, forbidden };

}  // namespace sandtable::sim

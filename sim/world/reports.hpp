#pragma once

#include <cstdint>

#include "sim/scenario/scenario.hpp"

// What the simulation tells the outside about a tick.
namespace sandtable::sim {

enum class EventKind : std::uint8_t {
  shot,   // `unit` at `at` fired `weapon` towards `other`
  hit,    // `unit` at `at` was struck by a shot from `other`
  death,  // `unit` died at `at`
};

struct Event {
  EventKind kind{};
  std::uint8_t weapon = 0;
  TeamIndex team = 0;  // of `unit`
  bool other_flies = false;
  TypeIndex type = 0;         // of `unit`
  std::uint16_t seen_by = 0;  // a bit for each side that sees `unit`
  UnitId unit{};
  Point at, other;
};

enum class ObjectiveState : std::uint32_t { open, met, failed };

struct ObjectiveStatus {
  ObjectiveState state = ObjectiveState::open;
  std::int32_t progress = 0;  // units in the area, or destroyed
  std::int32_t needed = 0;
};

// From the point of view of player_team().
enum class Outcome : std::uint8_t { undecided, victory, defeat, draw };

}  // namespace sandtable::sim

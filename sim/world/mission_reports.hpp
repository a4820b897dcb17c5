#pragma once

#include "sim/scenario/mission_graph.hpp"

// What the simulation tells the outside about a mission's graph.
namespace sandtable::sim {

struct NodeStatus {
  // A condition or action is `open` while it watches or is under way, `met` once it has fired and
  // rests, and `locked` before it is started or after it is stopped.
  ObjectiveState state = ObjectiveState::locked;
  bool holds = false;
  std::uint16_t skipped = 0;  // runs of an action that found nothing to act on
  std::int32_t fired = 0;
  Ticks since;         // when it was last started
  Ticks fired_at{-1};  // the last time; below zero for never
  Ticks due = never;   // when its wait ends: a deadline, a timer, the next wave
  // What it measures and what it asks: units, whole resources, a variable, or seconds held.
  std::int32_t progress = 0, needed = 0;
  std::int32_t best = 0;  // the nearest that `progress` has come to that
  Ticks best_at;
};

enum class EntryKind : std::uint32_t {
  cue,      // the node is a cue, to be shown or played
  skipped,  // an action found nothing to act on
  opened,   // these four are of objectives
  met,
  failed,
  cancelled,
};

struct JournalEntry {
  std::uint32_t ordinal = 0;  // among all of the match's entries
  Ticks tick;
  NodeIndex node = 0;
  EntryKind kind{};
};

enum class Cause : std::uint32_t {
  none,
  objectives,   // the winner met its primaries
  failed,       // `node` failed
  elimination,  // one side is left, or none
  time_limit,
  script,  // `node` is a win or a lose
};

struct Ending {
  Cause cause = Cause::none;
  NodeIndex node = 0;
};

}  // namespace sandtable::sim

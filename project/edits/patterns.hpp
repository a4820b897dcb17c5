#pragma once

#include <optional>

#include "formats/records/records.hpp"
#include "project/edits/records.hpp"

// Ready-made pieces of a mission: each adds a frame of linked nodes, with its regions and group.
namespace sandtable::project {

enum class PatternKind : std::uint8_t { escort, hold, waves, ambush, betrayal };

struct PatternInfo {
  PatternKind kind{};
  std::string_view name, label, help;
  std::string_view at, from;  // what those two places are to it; empty if it has no such place
};
[[nodiscard]] std::span<const PatternInfo> all_patterns();

// All but the kind and the mission may be left out, and the pattern still works.
struct Pattern {
  PatternKind kind{};
  RecordId mission{};
  std::string name;                     // of its frame, and the start of its records' names
  std::optional<sim::TeamIndex> team;   // whose story it is: the player's
  std::optional<sim::TeamIndex> enemy;  // a hostile team; for a betrayal, the ally that turns
  std::optional<sim::Point> at, from;   // the map's middle; where that team's units stand
  sim::Length radius = sim::metres(40);
  RecordId type{};   // what is spawned: a type that the team already has
  RecordId group{};  // placed units to escort, in place of spawned ones
  std::int32_t count = 4, waves = 3;
  std::optional<sim::Ticks> duration;  // to hold, between waves, or until the betrayal
  RecordId after{};                    // the node that starts it; none is the mission's start
  std::optional<formats::Spot> canvas;
};

// Returns the frame.
[[nodiscard]] Result<RecordId> add_pattern(Content& content, const Pattern& pattern);

}  // namespace sandtable::project

#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/records/colour.hpp"
#include "formats/records/record.hpp"
#include "sim/scenario/scenario.hpp"

namespace sandtable::formats {

// What a skirmish's players change about one team. What is unset stays as the mission has it.
struct TeamChoice {
  std::optional<RecordId> faction, ai;
  std::optional<std::int32_t> side;
  std::optional<Colour> colour;
  std::optional<sim::Control> control;
  bool absent = false;  // it keeps its number, but has no units and is not judged
  bool operator==(const TeamChoice&) const = default;
};

// What is chosen when a mission starts. All but the language and colours can change the match.
struct Setup {
  std::string language;  // a language record's name; empty is the project's own
  sim::Difficulty difficulty = sim::Difficulty::normal;
  std::map<RecordId, std::int32_t> variables;  // of those that are carried
  std::vector<TeamChoice> teams;               // by team; it may be shorter than the mission's
  std::optional<std::uint64_t> map_seed;       // of new ground, for a map that regenerates
  bool operator==(const Setup&) const = default;
};

}  // namespace sandtable::formats

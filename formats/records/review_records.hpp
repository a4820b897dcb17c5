#pragma once

#include <string>
#include <vector>

#include "formats/records/record.hpp"
#include "sim/world/reports.hpp"

// What is kept about a mission for its makers, and never reaches a pack.
namespace sandtable::formats {

struct ExpectedObjective {
  RecordId objective{};
  sim::ObjectiveState state = sim::ObjectiveState::met;
};

struct ExpectedSurvivors {
  RecordId group{}, unit{};
  std::int32_t count = 1;
};

struct CarriedValue {
  RecordId variable{};
  std::int32_t value = 1;
};

// Who gives the player's orders.
enum class StandIn : std::uint8_t { bot, idle, rush, recording };

struct KeptRun : RecordOf<Kind::kept_run> {
  AssetId file{};  // a replay, for a recording
  StandIn player = StandIn::bot;
  std::int32_t seed = 1;
  sim::Difficulty difficulty = sim::Difficulty::normal;
  std::vector<CarriedValue> variables;
  sim::Outcome outcome = sim::Outcome::victory;
  sim::Ticks by = sim::seconds(3600);
  std::vector<ExpectedObjective> objectives;
  std::vector<ExpectedSurvivors> survivors;
};

struct Probe : RecordOf<Kind::probe> {
  std::string script;
};

struct Answer {
  std::string author, text;
};

struct Note : RecordOf<Kind::note> {
  AssetId file{};  // a replay that ends at `time`
  std::string text, author;
  sim::Point at;
  sim::Ticks time;
  bool resolved = false;
  std::vector<Answer> answers;
};

}  // namespace sandtable::formats

#pragma once

#include "formats/link/link.hpp"
#include "runtime/match/review/batch.hpp"

// Whether a skirmish's starts are even, and whether a rule set's troops are worth their cost.
namespace sandtable::runtime {

struct StartReport {
  sim::TeamIndex team = 0;
  sim::Point at;
  std::optional<double> enemy_s;  // for its usual unit to reach the nearest enemy start
  // By resource: for its gatherer to reach the nearest deposit, and how much of it lies nearer to
  // this start than to any other.
  std::vector<std::optional<double>> deposit_s;
  std::vector<double> deposit_m2;
  double buildable_m2 = 0;  // near it
  int wins = 0;
};

struct Fairness {
  std::vector<StartReport> starts;
  int matches = 0, decided = 0;
  std::vector<std::string> faults;  // sentences; none if it reads fair

  [[nodiscard]] Rate win_rate(const StartReport& start) const {
    return rate_of(start.wins, decided);
  }
};

struct FairnessOptions {
  int matches = 20;  // rounded up, so that each faction plays each start alike
  sim::Ticks tick_limit = sim::seconds(30 * 60);
  Batch batch;
};

// Every judged team is played by the same AI, and the factions move round the starts.
[[nodiscard]] Result<Fairness> measure_fairness(const formats::Pack& pack, std::string_view mission,
                                                const FairnessOptions& options);
[[nodiscard]] std::string to_text(const formats::Stage& stage, const Fairness& fairness);
[[nodiscard]] std::string to_json(const formats::Stage& stage, const Fairness& fairness);

// duels.cpp

// Forces of equal cost, or of equal number where nothing has a cost, meet on open ground.
struct DuelTable {
  std::vector<std::string> types;
  std::vector<int> numbers;  // of each that fight
  // By row and column: the share of the row's health that is left, less the column's; -1 to 1.
  std::vector<std::vector<double>> margins;
};

[[nodiscard]] Result<DuelTable> duel_table(const formats::Content& content, const Batch& batch);
[[nodiscard]] std::string to_text(const DuelTable& table);
[[nodiscard]] std::string to_json(const DuelTable& table);

}  // namespace sandtable::runtime

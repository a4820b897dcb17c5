// tournament RULE_SET skill|factions [SEEDS [FIRST_MAP_SEED]]
// Plays AIs against each other on three generated maps, swapping ends from seed to seed. It fails
// if a unit stays stuck or too few matches are decided; and for `skill`, if hard does not beat
// easy.
#include <fmt/core.h>

#include <map>

#include "tests/skirmishes/skirmishes.hpp"

namespace {

using namespace sandtable;
using tests::Contestant;

constexpr sim::Ticks time_limit = sim::seconds(40 * 60);
constexpr std::int32_t stuck_seconds = 60;

struct RuleSet {
  std::vector<std::string> factions, landscapes;
};

struct Score {
  int played = 0, decided = 0, won = 0;
  std::int64_t seconds = 0;
  std::int32_t longest_stall = 0;

  void add(const tests::Bout& bout, bool swapped) {
    ++played;
    decided += bout.outcome == sim::Outcome::undecided ? 0 : 1;
    won += bout.outcome == (swapped ? sim::Outcome::defeat : sim::Outcome::victory) ? 1 : 0;
    seconds += bout.length.raw / sim::ticks_per_second;
    longest_stall = std::max(longest_stall, bout.longest_stall_seconds);
  }
  [[nodiscard]] bool sound() const {
    return longest_stall < stuck_seconds && decided * 10 >= played * 9;
  }
};

using Pairing = std::function<std::pair<Contestant, Contestant>(int match)>;

Score play(const std::vector<tests::DuellingGround>& grounds, int seeds, const std::string& title,
           const Pairing& pairing) {
  Score score;
  std::string marks;
  for (const tests::DuellingGround& ground : grounds) {
    for (int seed = 0; seed < seeds; ++seed) {
      const auto [first, second] = pairing(score.played / 2);
      const bool swapped = seed % 2 == 1;
      const auto stage = swapped ? ground.stage(second, first) : ground.stage(first, second);
      sim::Simulation simulation(stage->scenario, seed + 1);
      const Score before = score;
      score.add(tests::play_out(simulation, time_limit), swapped);
      marks += score.won > before.won ? '+' : score.decided > before.decided ? '-' : '?';
    }
    marks += ' ';
  }
  fmt::print("{}: won {} of {}, decided {}, mean {} s, longest stall {} s  {}\n", title, score.won,
             score.played, score.decided, score.seconds / score.played, score.longest_stall, marks);
  return score;
}

int run(const std::vector<std::string>& arguments) {
  const std::map<std::string, RuleSet> rule_sets{
      {"modern", {{"union", "league", "coalition"}, {"hills", "islands", "volcanoes"}}},
      {"bocage", {{"blue", "amber"}, {"bocage", "bocage", "hills"}}},
      {"antiquity", {{"republic", "sea_kings"}, {"hills", "islands", "volcanoes"}}}};
  const RuleSet& rules = rule_sets.at(arguments.at(0));
  const std::vector<std::string>& factions = rules.factions;
  const int seeds = arguments.size() > 2 ? std::stoi(arguments[2]) : 10;
  int map_seed = arguments.size() > 3 ? std::stoi(arguments[3]) : 101;
  std::vector<tests::DuellingGround> grounds;
  grounds.reserve(rules.landscapes.size());
  for (const std::string& landscape : rules.landscapes)
    grounds.emplace_back(arguments[0], landscape, map_seed++);

  if (arguments.at(1) == "skill") {
    const Score score = play(grounds, seeds, arguments[0] + ", hard against easy", [&](int match) {
      const std::string& faction = factions[match % factions.size()];
      return std::pair(Contestant{faction, "hard"}, Contestant{faction, "easy"});
    });
    return score.sound() && score.won * 10 >= score.played * 8 ? 0 : 1;
  }
  Score all;
  for (std::size_t first = 0; first < factions.size(); ++first) {
    for (std::size_t second = first + 1; second < factions.size(); ++second) {
      const Score score =
          play(grounds, seeds, factions[first] + " against " + factions[second], [&](int) {
            return std::pair(Contestant{factions[first], "hard"},
                             Contestant{factions[second], "hard"});
          });
      all.played += score.played;
      all.decided += score.decided;
      all.longest_stall = std::max(all.longest_stall, score.longest_stall);
    }
  }
  return all.sound() ? 0 : 1;
}

}  // namespace

int main(int count, char** arguments) try {
  return run({arguments + 1, arguments + count});
} catch (const std::exception& error) {
  std::fputs("usage: tournament modern|bocage|antiquity skill|factions [SEEDS [FIRST_MAP_SEED]]\n",
             stderr);
  std::fputs(error.what(), stderr);
  return 2;
}

#pragma once

#include <span>

#include "formats/link/stage.hpp"
#include "formats/replay/replay.hpp"
#include "runtime/match/review/batch.hpp"
#include "sim/world/reports.hpp"

// The bot plays a mission on many seeds.
namespace sandtable::runtime {

inline constexpr int most_playtest_runs = 100'000;

struct PlaytestOptions {
  int runs = 20;
  std::uint64_t first_seed = 1;
  sim::Ticks tick_limit = sim::seconds(60 * 60);
  // It plays the runs whose place leaves this remainder; shard zero also plays the two baselines.
  int shard = 0, shards = 1;
  Batch batch;
};

struct StuckUnit {
  sim::TypeIndex type = 0;
  sim::TeamIndex team = 0;
  sim::Point at;
  sim::Ticks tick;
};

struct BotRun {
  std::uint64_t seed = 0;
  sim::Outcome outcome{};
  sim::Ticks ticks;
  std::uint64_t hash = 0;
  std::vector<sim::NodeIndex> met;  // objectives
  std::vector<StuckUnit> stuck;     // for half a minute; the first few
  bool by_bot = true;
  std::vector<formats::TimedCommand> orders;  // of a rush; JSON leaves them out
};

// Counts over the map, in square cells from its north-west corner.
struct Heat {
  std::int32_t width = 0, depth = 0;
  sim::Length cell_size;
  std::vector<std::int64_t> deaths, traffic;  // traffic is in seconds of a unit on the move
};

struct Playtest {
  std::uint64_t content_hash = 0, first_seed = 1;
  int planned = 0;  // of all shards together; `runs` has fewer for a shard or after a stop
  sim::Ticks tick_limit;
  std::vector<BotRun> runs;         // by seed
  std::optional<BotRun> idle;       // the player's team does nothing
  std::optional<BotRun> rush;       // it sends everything at the enemy
  std::vector<std::int32_t> fired;  // by node: in how many runs
  Heat heat;

  [[nodiscard]] int count(sim::Outcome outcome) const;
  [[nodiscard]] Rate win_rate() const;
  [[nodiscard]] Rate rate_met(sim::NodeIndex objective) const;
  // The quickest win, which proves that the mission can be won.
  [[nodiscard]] const BotRun* proof() const;
  [[nodiscard]] bool wins_itself() const { return idle && idle->outcome == sim::Outcome::victory; }
  [[nodiscard]] std::vector<sim::NodeIndex> never_fired() const;
};

[[nodiscard]] Playtest playtest_of_nothing(const formats::Stage& stage);
[[nodiscard]] Playtest playtest(const std::shared_ptr<const formats::Stage>& stage,
                                const PlaytestOptions& options);

// The same as one playtest of them all. Refuses shards of other tests, and gaps and repeats.
[[nodiscard]] Result<Playtest> join_shards(const formats::Stage& stage,
                                           std::span<const Playtest> shards);

[[nodiscard]] formats::Replay replay_of(const formats::Stage& stage, const BotRun& run);

// playtest_reports.cpp

// The idle run and the rush, if they were played, each with its title.
[[nodiscard]] std::vector<std::pair<std::string, const BotRun*>> baselines_of(const Playtest& test);
[[nodiscard]] std::vector<sim::NodeIndex> objectives_of(const formats::Stage& stage);
// The shortest, the median and the longest.
[[nodiscard]] std::array<sim::Ticks, 3> durations_of(const Playtest& test);
// One sentence on whether it can be won. No win is "not shown", never "impossible".
[[nodiscard]] std::string verdict_of(const Playtest& test);
[[nodiscard]] std::string to_text(const formats::Stage& stage, const Playtest& test);
[[nodiscard]] std::string to_json(const formats::Stage& stage, const Playtest& test);
// Reads what to_json wrote.
[[nodiscard]] Result<Playtest> playtest_from_json(const formats::Stage& stage,
                                                  std::string_view text);

// playtest_page.cpp: one page that needs no other file.
[[nodiscard]] std::string to_html(const formats::Stage& stage, const Playtest& test);
// What every such page starts with.
inline constexpr std::string_view playtest_page_mark = "<!DOCTYPE html><!-- Sandtable playtest -->";

}  // namespace sandtable::runtime

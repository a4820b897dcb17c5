#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "formats/link/stage.hpp"
#include "formats/replay/replay.hpp"
#include "runtime/match/frame.hpp"

// Playing a mission as fast as the machine allows, with no clock and no display.
namespace sandtable::runtime {

struct HeadlessOptions {
  std::uint64_t seed = 1;
  int threads = 0;  // zero uses every core
  // Called after each tick, to show progress.
  std::function<void(sim::Ticks tick)> on_tick;
  bool bot = false;   // the AI plays the player's team
  bool rush = false;  // see rush_order
};

// What some ticks cost. `cpu_s` sums all threads.
struct Timing {
  double wall_s = 0, cpu_s = 0;
  double mean_ms = 0, p99_ms = 0, max_ms = 0;
};

struct RunReport {
  sim::Outcome outcome = sim::Outcome::undecided;
  sim::Ticks ticks;
  std::uint64_t hash = 0;
  std::size_t alive = 0;
  Timing timing;
  formats::Replay replay;
};

// Where a run with no tick limit gives up on an outcome.
inline constexpr sim::Ticks longest_run = sim::seconds(60 * 60);

// Plays until the outcome or `tick_limit`.
[[nodiscard]] RunReport run_mission(std::shared_ptr<const formats::Stage> stage,
                                    const HeadlessOptions& options, sim::Ticks tick_limit);

// {"outcome", "ticks", "hash", "alive", "wall_s", "cpu_s", "tick_ms": {"mean", "p99", "max"}}
[[nodiscard]] std::string to_json(const RunReport& report);
[[nodiscard]] std::string to_text(const RunReport& report);

struct ReplayReport {
  // Empty if the replay reproduced exactly; otherwise each way in which it did not.
  std::vector<std::string> faults;
  RunReport run;
};

// Re-runs the replay's commands with its seed, even on content that has since changed.
[[nodiscard]] ReplayReport check_replay(std::shared_ptr<const formats::Stage> stage,
                                        const formats::Replay& replay,
                                        const HeadlessOptions& options);

// The world after `tick` ticks with no outside orders, free of fog.
[[nodiscard]] Frame frame_at(std::shared_ptr<const formats::Stage> stage,
                             const HeadlessOptions& options, sim::Ticks tick);

// A PNG of the map from above after `tick` ticks, with routes, trails and stuck units.
[[nodiscard]] Result<Bytes> flat_map_at(std::shared_ptr<const formats::Stage> stage,
                                        const HeadlessOptions& options, sim::Ticks tick, int width,
                                        int height);

struct ProbeOptions {
  HeadlessOptions run;
  bool json = false;
  // Takes each line of results, without its line end.
  std::function<void(const std::string& line)> print;
  // Draws `frame` for a `shot` line and saves it.
  std::function<Result<>(const Frame& frame, const std::filesystem::path& file)> save_shot;
  // Saves the PNG of a `map` line.
  std::function<Result<>(ByteView png, const std::filesystem::path& file)> save_picture;
};

struct ProbeReport {
  std::vector<std::string> failed_expectations;  // each starts "line N: "
  formats::Replay replay;
};

// Runs a probe script. An error starts "line N: "; a script that cannot be parsed runs no line.
[[nodiscard]] Result<ProbeReport> run_probe(std::shared_ptr<const formats::Stage> stage,
                                            std::string_view script, const ProbeOptions& options);

}  // namespace sandtable::runtime

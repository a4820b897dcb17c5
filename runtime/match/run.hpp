#pragma once

#include <memory>
#include <vector>

#include "formats/link/stage.hpp"
#include "formats/replay/replay.hpp"
#include "sim/simulation.hpp"

namespace sandtable::runtime {

// With no commands, checkpoints or content hash yet.
[[nodiscard]] formats::Replay blank_replay(const formats::Stage& stage, std::uint64_t seed);

// A simulation that keeps its own replay. Play, the player and the command line all step one.
class Run {
 public:
  Run(std::shared_ptr<const formats::Stage> stage, std::uint64_t seed, int threads);

  [[nodiscard]] const formats::Stage& stage() const { return *stage_; }
  [[nodiscard]] sim::Simulation& simulation() { return simulation_; }
  [[nodiscard]] const sim::Simulation& simulation() const { return simulation_; }

  // It takes effect at the start of the next tick.
  void issue(sim::Command command) { pending_.push_back(std::move(command)); }
  [[nodiscard]] std::span<const sim::Command> pending() const { return pending_; }
  void issue_bot() { issue(sim::SetControl{player_team(*stage_->scenario), sim::Control::ai}); }
  void step();
  // Issues those of `commands`, which are sorted by tick, that were given at the present tick.
  void issue_due(std::span<const formats::TimedCommand> commands);

  // Everything up to the present tick.
  [[nodiscard]] formats::Replay replay() const;

  // The same, less the content hash and the last checkpoint.
  [[nodiscard]] const formats::Replay& log() const { return log_; }

  struct Bookmark {
    sim::State state;
    std::vector<sim::Command> pending;
    formats::Replay log;
  };
  [[nodiscard]] Bookmark bookmark() const { return {simulation_.state(), pending_, log_}; }
  void go_to(const Bookmark& bookmark);

 private:
  std::shared_ptr<const formats::Stage> stage_;
  sim::Simulation simulation_;
  std::vector<sim::Command> pending_;
  formats::Replay log_;
};

}  // namespace sandtable::runtime

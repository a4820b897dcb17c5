#pragma once

#include <functional>
#include <memory>

#include "formats/link/stage.hpp"
#include "formats/replay/replay.hpp"
#include "runtime/match/frame.hpp"

namespace sandtable::runtime {

struct MatchOptions {
  std::uint64_t seed = 1;
  int threads = 0;  // zero uses every core
  bool start_paused = false;
  bool briefed = false;  // the briefing has been seen, so whoever shows the match leaves it out
  bool arena = false;    // no fog in the frames, and no stop at the outcome
  // Called on the match's thread after each new frame.
  std::function<void()> on_frame;
};

// A mission played against the clock on its own thread, seen as the player's team sees it. It
// stops ticking at the outcome. Every member may be called from any thread.
class Match {
 public:
  Match(std::shared_ptr<const formats::Stage> stage, MatchOptions options);
  ~Match();

  [[nodiscard]] const formats::Stage& stage() const;

  // The command takes effect at the start of the next tick.
  void issue(sim::Command command);
  // Why it would be refused now, if it would. It waits for a tick in progress, so prefer the
  // frame's offers for all but sites, trades and licences.
  [[nodiscard]] std::optional<sim::Refusal> check(const sim::Command& command) const;

  // Frames show what that team's side sees, and its economy; with none, the whole world.
  void set_viewer(std::optional<sim::TeamIndex> team);
  // Frames also hold every node's status and the AIs' minds.
  void set_inspecting(bool inspecting);

  void set_paused(bool paused);
  [[nodiscard]] bool paused() const;
  // 1 is real time.
  void set_speed(double speed);
  [[nodiscard]] double speed() const;

  struct Moment {
    std::shared_ptr<const Frame> frame;  // never null
    float blend = 1;                     // from 0 at each unit's `was_at` to 1 at its `at`
  };
  [[nodiscard]] Moment now() const;

  // The present tick with nothing hidden. It waits for a tick in progress.
  [[nodiscard]] Frame whole_frame() const;

  // The match so far.
  [[nodiscard]] formats::Replay replay() const;

 private:
  struct Shared;
  std::unique_ptr<Shared> shared_;
};

}  // namespace sandtable::runtime

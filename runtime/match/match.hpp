#pragma once

#include <functional>
#include <memory>

#include "formats/link/stage.hpp"
#include "formats/replay/replay.hpp"
#include "runtime/match/frame.hpp"
#include "runtime/match/tape.hpp"

namespace sandtable::runtime {

class Lockstep;

// All that it takes to carry a match on, beside its stage.
struct SavedMatch {
  Run::Bookmark run;
  std::vector<UnitView> remembered;  // structures, as the player last saw them
};

struct MatchOptions {
  std::uint64_t seed = 1;
  int threads = 0;  // zero uses every core
  bool start_paused = false;
  bool briefed = false;  // the briefing has been seen, so whoever shows the match leaves it out
  bool arena = false;    // no fog in the frames, and no stop at the outcome
  bool watched = false;  // whoever shows the match takes no orders, as of a replay
  // Called on the match's thread after each new frame.
  std::function<void()> on_frame;
  bool rewindable = false;  // it keeps keyframes, so that `seek` can go back
  // At most one of these two. It starts from the save; or it is rewindable, takes the recording's
  // seed, and gives its orders again until someone takes over.
  std::shared_ptr<const SavedMatch> saved;
  std::shared_ptr<const Recording> follows;
  sim::Ticks start_at;                 // it seeks there at once
  std::shared_ptr<Lockstep> lockstep;  // in a network match
};

// A mission played against the clock on its own thread, seen as the player's team sees it. It
// stops ticking at the outcome. Every member may be called from any thread.
class Match {
 public:
  Match(std::shared_ptr<const formats::Stage> stage, MatchOptions options);
  ~Match();

  [[nodiscard]] const formats::Stage& stage() const;

  // The command takes effect at the start of the next tick. Before the timeline's end, it takes
  // over.
  void issue(sim::Command command);
  // Why it would be refused now, if it would. It waits for a tick in progress, so prefer the
  // frame's offers for all but sites, trades and licences.
  [[nodiscard]] std::optional<sim::Refusal> check(const sim::Command& command) const;

  // Frames show what that team's side sees, and its economy; with none, the whole world.
  void set_viewer(std::optional<sim::TeamIndex> team);
  // Frames also hold every node's status and the AIs' minds.
  void set_inspecting(bool inspecting);

  // While it has one, that says when each tick runs and with which commands.
  void set_lockstep(std::shared_ptr<Lockstep> lockstep);
  [[nodiscard]] std::shared_ptr<Lockstep> lockstep() const;

  void set_paused(bool paused);
  [[nodiscard]] bool paused() const;
  // 1 is real time.
  static constexpr double full_speed = 10'000;
  void set_speed(double speed);
  [[nodiscard]] double speed() const;

  // Winds to the tick as fast as it can, paused or not, and stops at an outcome on the way. It
  // returns at once; frames show its progress. One tick on is a single step.
  void seek(sim::Ticks tick);
  // Forgets all that comes after the present tick.
  void take_over();

  struct Timeline {
    sim::Ticks end;  // the last tick played or recorded
    std::optional<sim::Ticks> seeking;
    std::shared_ptr<const History> history;  // never null; its own `end` may be behind
  };
  [[nodiscard]] Timeline timeline() const;

  struct Moment {
    std::shared_ptr<const Frame> frame;  // never null
    float blend = 1;                     // from 0 at each unit's `was_at` to 1 at its `at`
  };
  [[nodiscard]] Moment now() const;

  // The present tick with nothing hidden. It waits for a tick in progress.
  [[nodiscard]] Frame whole_frame() const;

  // See review/explain.hpp.
  [[nodiscard]] std::vector<std::string> explain(sim::NodeIndex node) const;

  // Up to the present tick.
  [[nodiscard]] formats::Replay replay() const;
  // Up to the timeline's end, to carry on with after an edit.
  [[nodiscard]] Recording recording() const;
  [[nodiscard]] SavedMatch save() const;

 private:
  struct Shared;
  std::unique_ptr<Shared> shared_;
};

}  // namespace sandtable::runtime

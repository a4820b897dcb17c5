#pragma once

#include "runtime/match/run.hpp"

namespace sandtable::runtime {

// Something worth going back to.
struct Milestone {
  enum class Kind : std::uint8_t { node, loss, capture, ability, outcome };

  sim::Ticks tick;
  Kind kind{};
  sim::JournalEntry entry;  // of a node
  sim::Event event;         // of the next three; a loss is of a structure, commander or named unit
};

// A recorded order that no longer applies.
struct Lapse {
  sim::Ticks tick;
  std::string reason;  // a sentence for people, without its full stop
};

// A run, with what it takes to tell how it goes differently on other content.
struct Recording {
  formats::Replay replay;
  std::vector<std::uint64_t> digests;  // of the units and stocks, by tick; may be empty
  std::vector<sim::Ticks> refused_at;  // for each order that was refused, in order
};

struct History {
  sim::Ticks end;  // the last tick that has been played or that orders are recorded up to
  std::vector<Milestone> milestones;
  // These two compare it with the recording that it follows, as far as it has been run.
  std::optional<sim::Ticks> first_difference;
  std::vector<Lapse> lapses;
};

// A run that can be wound to any tick. Before its end it follows the orders already given; a new
// order there takes over, and what came after is forgotten.
class Tape {
 public:
  static constexpr std::size_t keyframe_budget = std::size_t{192} << 20;  // bytes

  // Without `rewindable` it only goes forward, and keeps nothing for going back.
  Tape(Run run, bool rewindable);
  // Runs the recording's orders again, on content that may have changed. Always rewindable.
  Tape(std::shared_ptr<const formats::Stage> stage, const Recording& earlier, int threads);

  [[nodiscard]] const Run& run() const { return run_; }
  [[nodiscard]] sim::Simulation& simulation() { return run_.simulation(); }
  [[nodiscard]] sim::Ticks now() const { return run_.simulation().tick(); }
  [[nodiscard]] bool following() const { return now() < history_.end; }
  [[nodiscard]] const History& history() const { return history_; }
  [[nodiscard]] Recording recording() const;
  [[nodiscard]] std::size_t keyframe_bytes() const { return keyframe_bytes_; }

  void issue(sim::Command command);
  void take_over();
  void step();
  // Goes to the last keyframe at or before the tick, unless stepping from here is as quick. Says
  // whether it moved.
  bool jump_towards(sim::Ticks tick);
  void seek(sim::Ticks tick);
  // Only for one that is not rewindable.
  void go_to(const Run::Bookmark& bookmark);

 private:
  void begin();
  void record_tick();
  void note_milestones();
  void note_refusals();
  void keep_keyframe();

  Run run_;
  bool rewindable_;
  History history_;
  formats::Replay script_;  // the commands up to the end, and the checkpoints as far as run
  std::vector<std::uint64_t> digests_;  // as far as it has ever been run
  std::vector<sim::Ticks> refused_at_;
  Recording earlier_;
  std::vector<sim::State> keyframes_;
  sim::Ticks keyframe_period_ = sim::seconds(10);
  std::size_t keyframe_bytes_ = 0;
};

}  // namespace sandtable::runtime

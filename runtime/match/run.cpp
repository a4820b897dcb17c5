#include "runtime/match/run.hpp"

#include <algorithm>

#include "formats/replay/legend.hpp"
#include "runtime/match/threads.hpp"

namespace sandtable::runtime {
namespace {

constexpr sim::Ticks checkpoint_period = sim::seconds(5);

}  // namespace

formats::Replay blank_replay(const formats::Stage& stage, std::uint64_t seed) {
  return {.mission = stage.mission,
          .setup = stage.setup,
          .simulation_version = sim::simulation_version,
          .seed = seed,
          .legend = formats::legend_of(stage)};
}

Run::Run(std::shared_ptr<const formats::Stage> stage, std::uint64_t seed, int threads)
    : stage_(std::move(stage)),
      simulation_(stage_->scenario, seed, parallel_on(threads)),
      log_(blank_replay(*stage_, seed)) {}

void Run::step() {
  const sim::Ticks given = simulation_.tick();
  simulation_.step(pending_);
  for (sim::Command& command : pending_) log_.commands.push_back({given, std::move(command)});
  pending_.clear();
  if (simulation_.tick().raw % checkpoint_period.raw == 0) {
    log_.checkpoints.push_back({simulation_.tick(), simulation_.hash()});
  }
}

void Run::issue_due(std::span<const formats::TimedCommand> commands) {
  for (const auto& timed :
       std::ranges::equal_range(commands, simulation_.tick(), {}, &formats::TimedCommand::tick)) {
    issue(timed.command);
  }
}

formats::Replay Run::replay() const {
  formats::Replay replay = log_;
  replay.mods = stage_->mods;
  replay.content_hash = sim::content_hash(*stage_->scenario);
  if (replay.checkpoints.empty() || replay.checkpoints.back().tick != simulation_.tick()) {
    replay.checkpoints.push_back({simulation_.tick(), simulation_.hash()});
  }
  return replay;
}

void Run::go_to(const Bookmark& bookmark) {
  simulation_.restore(bookmark.state);
  pending_ = bookmark.pending;
  log_ = bookmark.log;
}

}  // namespace sandtable::runtime

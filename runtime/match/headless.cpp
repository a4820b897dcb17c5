#include "runtime/match/headless.hpp"

#include "formats/mods/loading.hpp"
#include "formats/replay/legend.hpp"
#include "runtime/match/flat_map.hpp"
#include "runtime/match/frame_maker.hpp"
#include "runtime/match/report_json.hpp"
#include "runtime/match/run.hpp"
#include "runtime/match/rush.hpp"
#include "runtime/match/timing.hpp"

namespace sandtable::runtime {
namespace {

void step(Run& run, TickTimer& timer, const HeadlessOptions& options) {
  if (auto order = options.rush ? rush_order(run.simulation()) : std::nullopt)
    run.issue(*std::move(order));
  timer.time([&] { run.step(); });
  if (options.on_tick) options.on_tick(run.simulation().tick());
}

RunReport report_of(const Run& run, const TickTimer& timer) {
  const sim::Simulation& simulation = run.simulation();
  return {simulation.outcome(), simulation.tick(), simulation.hash(),
          simulation.alive(),   timer.result(),    run.replay()};
}

// Runs to `tick`, calling `watch` after each one.
template <class Watch>
Run run_to(std::shared_ptr<const formats::Stage> stage, const HeadlessOptions& options,
           sim::Ticks tick, Watch watch) {
  Run run(std::move(stage), options.seed, options.threads);
  if (options.bot) run.issue_bot();
  TickTimer timer;
  while (run.simulation().tick() < tick) {
    step(run, timer, options);
    watch(run.simulation());
  }
  return run;
}

}  // namespace

RunReport run_mission(std::shared_ptr<const formats::Stage> stage, const HeadlessOptions& options,
                      sim::Ticks tick_limit) {
  Run run(std::move(stage), options.seed, options.threads);
  if (options.bot) run.issue_bot();
  run.simulation().prepare_routes();
  TickTimer timer;
  while (run.simulation().outcome() == sim::Outcome::undecided &&
         run.simulation().tick() < tick_limit) {
    step(run, timer, options);
  }
  return report_of(run, timer);
}

ReplayReport check_replay(std::shared_ptr<const formats::Stage> stage,
                          const formats::Replay& replay, const HeadlessOptions& options) {
  ReplayReport report;
  if (replay.content_hash != sim::content_hash(*stage->scenario)) {
    report.faults.emplace_back("the mission's content has changed since the replay was recorded");
    const std::string mods = formats::mods_difference(replay.mods, stage->mods);
    if (!mods.empty()) report.faults.push_back(mods);
  }
  if (replay.simulation_version != sim::simulation_version) {
    report.faults.push_back(fmt::format("it was recorded by simulation version {}, and this is {}",
                                        replay.simulation_version, sim::simulation_version));
  }
  Run run(std::move(stage), replay.seed, options.threads);
  run.simulation().prepare_routes();
  TickTimer timer;
  const formats::MappedCommands orders = formats::map_commands(replay, run.stage());
  bool diverged = false;
  for (const formats::Checkpoint& checkpoint : replay.checkpoints) {
    while (run.simulation().tick() < checkpoint.tick) {
      run.issue_due(orders.commands);
      step(run, timer, options);
    }
    if (diverged || run.simulation().hash() == checkpoint.hash) continue;
    diverged = true;
    report.faults.push_back(fmt::format("diverged by tick {}: the hash is {}, but {} was recorded",
                                        checkpoint.tick.raw, hash_text(run.simulation().hash()),
                                        hash_text(checkpoint.hash)));
  }
  report.run = report_of(run, timer);
  return report;
}

Frame frame_at(std::shared_ptr<const formats::Stage> stage, const HeadlessOptions& options,
               sim::Ticks tick) {
  FrameMaker frames(std::nullopt);
  const Run run = run_to(std::move(stage), options, tick,
                         [&](const sim::Simulation& now) { frames.note_events(now); });
  return frames.make(run.simulation());
}

Result<Bytes> flat_map_at(std::shared_ptr<const formats::Stage> stage,
                          const HeadlessOptions& options, sim::Ticks tick, int width, int height) {
  Trails trails;
  const Run run = run_to(std::move(stage), options, tick,
                         [&](const sim::Simulation& now) { trails.note(now); });
  return draw_flat_map(
      run.stage(), run.simulation(), trails,
      {.south_east = run.stage().scenario->terrain->extent(), .width = width, .height = height});
}

}  // namespace sandtable::runtime

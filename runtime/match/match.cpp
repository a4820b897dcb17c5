#include "runtime/match/match.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "runtime/match/frame_maker.hpp"
#include "runtime/match/run.hpp"

namespace sandtable::runtime {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double slowest = 1.0 / 16;
constexpr double fastest = 64;

// After a longer stall the match slows down instead of racing to catch up.
constexpr std::chrono::milliseconds longest_backlog{250};

}  // namespace

struct Match::Shared {
  Shared(std::shared_ptr<const formats::Stage> stage, MatchOptions options)
      : on_frame(std::move(options.on_frame)),
        arena(options.arena),
        run(std::move(stage), options.seed, options.threads),
        frames(arena ? std::nullopt : std::optional(sim::player_team(*run.stage().scenario))),
        paused(options.start_paused),
        frame(std::make_shared<Frame>(frames.make(run.simulation()))) {}

  [[nodiscard]] Clock::duration tick_length() const {
    return std::chrono::duration_cast<Clock::duration>(
        std::chrono::duration<double>(1 / (sim::ticks_per_second * speed)));
  }

  void play(const std::stop_token& stop) {
    Clock::time_point due = Clock::now();
    std::unique_lock lock(mutex);
    while (arena || frame->outcome == sim::Outcome::undecided) {
      if (paused) {
        wake.wait(lock, stop, [this] { return !paused; });
        due = Clock::now();
      }
      wake.wait_until(lock, stop, due, [this] { return paused; });
      if (stop.stop_requested()) return;
      if (paused) continue;
      due = std::max(due, Clock::now() - longest_backlog) + tick_length();
      std::vector<sim::Command> given = std::exchange(commands, {});
      lock.unlock();
      tick(std::move(given));
      prepare_routes_until(std::min(due, Clock::now() + longest_backlog));
      lock.lock();
    }
  }

  void tick(std::vector<sim::Command> given) {
    const std::scoped_lock stepping(run_mutex);
    for (sim::Command& command : given) run.issue(std::move(command));
    run.step();
    frames.note_events(run.simulation());
    publish();
  }

  void publish() {
    auto next = std::make_shared<const Frame>(frames.make(run.simulation()));
    {
      const std::scoped_lock lock(mutex);
      frame.swap(next);
      frame_time = Clock::now();
    }
    if (on_frame) on_frame();
  }

  // Route graphs are built in the time that ticks leave over, so a large map starts at once.
  void prepare_routes_until(Clock::time_point due) {
    for (bool done = false; !done && Clock::now() < due;) {
      const std::scoped_lock stepping(run_mutex);
      done = run.simulation().prepare_routes_a_little();
    }
  }

  const std::function<void()> on_frame;
  const bool arena;
  std::recursive_mutex run_mutex;  // guards the next two; `on_frame` may ask for the replay
  Run run;
  FrameMaker frames;

  std::mutex mutex;  // guards the rest
  std::condition_variable_any wake;
  std::vector<sim::Command> commands;
  bool paused;
  double speed = 1;
  std::shared_ptr<const Frame> frame;
  Clock::time_point frame_time;

  std::jthread thread;
};

Match::Match(std::shared_ptr<const formats::Stage> stage, MatchOptions options)
    : shared_(std::make_unique<Shared>(std::move(stage), std::move(options))) {
  shared_->thread = std::jthread([this](const std::stop_token& stop) { shared_->play(stop); });
}

Match::~Match() {
  // Before `shared_` goes, as `on_frame` may still be calling members.
  shared_->thread.request_stop();
  shared_->thread.join();
}

const formats::Stage& Match::stage() const { return shared_->run.stage(); }

void Match::issue(sim::Command command) {
  const std::scoped_lock lock(shared_->mutex);
  shared_->commands.push_back(std::move(command));
}

std::optional<sim::Refusal> Match::check(const sim::Command& command) const {
  const std::scoped_lock lock(shared_->run_mutex);
  return shared_->run.simulation().check(command);
}

void Match::set_viewer(std::optional<sim::TeamIndex> team) {
  const std::scoped_lock lock(shared_->run_mutex);
  if (team == shared_->frames.viewer()) return;
  shared_->frames = FrameMaker(team, shared_->frames.inspecting());
  shared_->publish();
}

void Match::set_inspecting(bool inspecting) {
  const std::scoped_lock lock(shared_->run_mutex);
  if (inspecting == shared_->frames.inspecting()) return;
  shared_->frames.set_inspecting(inspecting);
  shared_->publish();
}

void Match::set_paused(bool paused) {
  const std::scoped_lock lock(shared_->mutex);
  shared_->paused = paused;
  shared_->wake.notify_all();
}

bool Match::paused() const {
  const std::scoped_lock lock(shared_->mutex);
  return shared_->paused;
}

void Match::set_speed(double speed) {
  const std::scoped_lock lock(shared_->mutex);
  shared_->speed = std::clamp(speed, slowest, fastest);
}

double Match::speed() const {
  const std::scoped_lock lock(shared_->mutex);
  return shared_->speed;
}

Match::Moment Match::now() const {
  const std::scoped_lock lock(shared_->mutex);
  const std::chrono::duration<float> since = Clock::now() - shared_->frame_time;
  return {shared_->frame, std::min(1.0F, since / shared_->tick_length())};
}

Frame Match::whole_frame() const {
  const std::scoped_lock lock(shared_->run_mutex);
  return FrameMaker(std::nullopt).make(shared_->run.simulation());
}

formats::Replay Match::replay() const {
  const std::scoped_lock lock(shared_->run_mutex);
  return shared_->run.replay();
}

}  // namespace sandtable::runtime

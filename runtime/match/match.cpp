#include "runtime/match/match.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "runtime/match/frame_maker.hpp"
#include "runtime/match/lockstep.hpp"
#include "runtime/match/review/explain.hpp"

namespace sandtable::runtime {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double slowest = 1.0 / 16;

// After a longer stall the match slows down instead of racing to catch up.
constexpr std::chrono::milliseconds longest_backlog{250};
// Ticks that come faster than these are not each made into a frame.
constexpr std::chrono::milliseconds frame_period{8}, seeking_frame_period{100};
constexpr std::chrono::milliseconds lockstep_poll{4};
// While it winds on, it looks this often for structures to remember.
constexpr sim::Ticks glance_period = sim::seconds(2);

Tape tape_for(std::shared_ptr<const formats::Stage> stage, const MatchOptions& options) {
  if (options.follows) return {std::move(stage), *options.follows, options.threads};
  Run run(std::move(stage), options.seed, options.threads);
  if (options.saved) run.go_to(options.saved->run);
  return {std::move(run), options.rewindable};
}

}  // namespace

struct Match::Shared {
  Shared(std::shared_ptr<const formats::Stage> stage, MatchOptions options)
      : on_frame(std::move(options.on_frame)),
        arena(options.arena),
        tape(tape_for(std::move(stage), options)),
        frames(arena ? std::nullopt : std::optional(tape.run().stage().own_team())),
        lockstep(std::move(options.lockstep)),
        paused(options.start_paused) {
    if (options.saved) frames.remember(options.saved->remembered);
    if (options.start_at > tape.now()) target = options.start_at;
    frame = make_frame();
    history = std::make_shared<History>(tape.history());
    end = history->end;
  }

  [[nodiscard]] Clock::duration tick_length() const {
    return std::chrono::duration_cast<Clock::duration>(
        std::chrono::duration<double>(1 / (sim::ticks_per_second * speed)));
  }
  [[nodiscard]] bool rests() const {
    return paused || (!arena && frame->outcome != sim::Outcome::undecided);
  }

  void play(const std::stop_token& stop) {
    Clock::time_point due = Clock::now();
    std::unique_lock lock(mutex);
    while (!stop.stop_requested()) {
      const bool winds = target.has_value();
      if (!winds && lockstep) {
        keep_step(lock);
        due = Clock::now();
        continue;
      }
      if (!winds && rests()) {
        wake.wait(lock, stop, [this] { return target || lockstep || !rests(); });
        due = Clock::now();
        continue;
      }
      if (!winds && wake.wait_until(lock, stop, due, [this] { return paused || target; })) continue;
      if (stop.stop_requested()) return;
      const std::optional<sim::Ticks> goal = target;
      const Clock::duration length = tick_length();
      std::vector<sim::Command> given = std::exchange(commands, {});
      lock.unlock();
      if (goal) {
        wind(*goal, std::move(given));
        due = Clock::now();
      } else {
        due =
            std::max(due, Clock::now() - longest_backlog) + length * tick(std::move(given), length);
        prepare_routes_until(std::min(due, Clock::now() + longest_backlog));
      }
      lock.lock();
      jumped = true;
    }
  }

  // Runs the turns that are due, or a frame's worth of them, and otherwise waits a moment.
  void keep_step(std::unique_lock<std::mutex>& lock) {
    const std::shared_ptr<Lockstep> others = lockstep;
    Lockstep::Local local{.held = paused, .jumped = std::exchange(jumped, false), .speed = speed};
    if (!paused) local.commands = std::exchange(commands, {});
    lock.unlock();
    const Clock::time_point start = Clock::now();
    if (!take_turns(*others, std::move(local), start + seeking_frame_period)) {
      prepare_routes_until(start + lockstep_poll);
      std::this_thread::sleep_until(start + lockstep_poll);
    }
    lock.lock();
  }

  bool take_turns(Lockstep& others, Lockstep::Local local, Clock::time_point until) {
    const std::scoped_lock stepping(run_mutex);
    const Lockstep::Local later{.held = local.held, .speed = local.speed};
    bool moved = false;
    do {
      local.over = is_over();
      std::optional<Lockstep::Turn> turn = others.next(tape.run(), std::exchange(local, later));
      if (!turn) break;
      moved = true;
      if (turn->restore) {
        tape.go_to(*turn->restore);
        frames.wind_to(tape.simulation());
        break;
      }
      run_turn(*turn);
      others.stepped(tape.run());
    } while (Clock::now() < until && !calls_for_cutscene());
    if (moved) publish();
    return moved;
  }

  void run_turn(const Lockstep::Turn& turn) {
    for (const sim::Command& command : turn.commands) tape.issue(command);
    advance();
    const std::optional<sim::TeamIndex> seat = tape.run().stage().seat;
    for (const auto& [index, refusal] : tape.simulation().refusals()) {
      if (seat && index < turn.commands.size() && team_asking(turn.commands[index]) == seat)
        own_refusal = {tape.now(), refusal};
    }
    const std::scoped_lock lock(mutex);
    speed = turn.speed.value_or(speed);
  }

  // One of several players has an outcome, and refusals, of its own.
  std::shared_ptr<const Frame> make_frame() {
    const sim::Simulation& simulation = tape.simulation();
    auto made = std::make_shared<Frame>(frames.make(simulation));
    if (const std::optional<sim::TeamIndex> seat = tape.run().stage().seat) {
      std::tie(made->outcome, made->ending) = simulation.verdict_for(*seat);
      if (made->outcome != sim::Outcome::undecided) made->teams = simulation.state().teams;
      made->last_refused = own_refusal;
    }
    return made;
  }

  [[nodiscard]] bool is_over() {
    return !arena && tape.simulation().outcome() != sim::Outcome::undecided;
  }

  // Such a tick gets a frame of its own, so that whoever shows the match can pause on it.
  [[nodiscard]] bool calls_for_cutscene() {
    const sim::Simulation& simulation = tape.simulation();
    return std::ranges::any_of(simulation.state().journal, [&](const sim::JournalEntry& entry) {
      return entry.tick == simulation.tick() &&
             simulation.scenario().graph.nodes[entry.node].kind == sim::NodeKind::cutscene;
    });
  }

  void advance() {
    tape.step();
    frames.note_events(tape.simulation());
  }

  // Runs the ticks of one frame, and says how many.
  int tick(std::vector<sim::Command> given, Clock::duration length) {
    const std::scoped_lock stepping(run_mutex);
    for (sim::Command& command : given) tape.issue(std::move(command));
    const Clock::time_point until = Clock::now() + frame_period;
    int count = 0;
    do {
      advance();
    } while (length * ++count < frame_period && Clock::now() < until && !is_over() &&
             !calls_for_cutscene());
    publish();
    return count;
  }

  // Goes some of the way to the goal, or all of it.
  void wind(sim::Ticks goal, std::vector<sim::Command> given) {
    const std::scoped_lock stepping(run_mutex);
    for (sim::Command& command : given) tape.issue(std::move(command));
    if (tape.jump_towards(goal)) frames.wind_to(tape.simulation());
    const Clock::time_point until = Clock::now() + seeking_frame_period;
    while (tape.now() < goal && !is_over() && Clock::now() < until) {
      advance();
      if (tape.now().raw % glance_period.raw == 0) frames.glance(tape.simulation());
    }
    publish(tape.now() >= goal || is_over() ? std::optional(goal) : std::nullopt);
  }

  void publish(std::optional<sim::Ticks> reached = {}) {
    auto next = make_frame();
    {
      const std::scoped_lock lock(mutex);
      const History& now = tape.history();
      if (now.milestones.size() != history->milestones.size() ||
          now.lapses.size() != history->lapses.size() ||
          now.first_difference != history->first_difference)
        history = std::make_shared<History>(now);
      end = now.end;
      frame.swap(next);
      frame_time = Clock::now();
      if (target == reached) target.reset();
    }
    if (on_frame) on_frame();
  }

  // Route graphs are built in the time that ticks leave over, so a large map starts at once.
  void prepare_routes_until(Clock::time_point due) {
    for (bool done = false; !done && Clock::now() < due;) {
      const std::scoped_lock stepping(run_mutex);
      done = tape.simulation().prepare_routes_a_little();
    }
  }

  const std::function<void()> on_frame;
  const bool arena;
  std::recursive_mutex run_mutex;  // guards the next three; `on_frame` may ask for the replay
  Tape tape;
  FrameMaker frames;
  std::optional<RefusedCommand> own_refusal;

  std::mutex mutex;  // guards the rest
  std::condition_variable_any wake;
  std::vector<sim::Command> commands;
  std::optional<sim::Ticks> target;
  std::shared_ptr<Lockstep> lockstep;
  bool jumped = true;  // the run has moved, and not by the lockstep's turns
  bool paused;
  double speed = 1;
  std::shared_ptr<const Frame> frame;
  Clock::time_point frame_time;
  std::shared_ptr<const History> history;
  sim::Ticks end;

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
  // Reviewers see a Play that has been stopped as paused.
  if (shared_->lockstep) std::ignore = shared_->lockstep->next(shared_->tape.run(), {.held = true});
}

const formats::Stage& Match::stage() const { return shared_->tape.run().stage(); }

void Match::issue(sim::Command command) {
  const std::scoped_lock lock(shared_->mutex);
  shared_->commands.push_back(std::move(command));
}

std::optional<sim::Refusal> Match::check(const sim::Command& command) const {
  const std::scoped_lock lock(shared_->run_mutex);
  return shared_->tape.simulation().check(command);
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

void Match::set_lockstep(std::shared_ptr<Lockstep> lockstep) {
  const std::scoped_lock lock(shared_->mutex);
  shared_->lockstep = std::move(lockstep);
  shared_->jumped = true;
  shared_->wake.notify_all();
}

std::shared_ptr<Lockstep> Match::lockstep() const {
  const std::scoped_lock lock(shared_->mutex);
  return shared_->lockstep;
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
  shared_->speed = std::clamp(speed, slowest, full_speed);
}

double Match::speed() const {
  const std::scoped_lock lock(shared_->mutex);
  return shared_->speed;
}

void Match::seek(sim::Ticks tick) {
  const std::scoped_lock lock(shared_->mutex);
  tick = std::max(tick, sim::Ticks{});
  // Orders that are waiting belong to the next tick, and to no other.
  if (tick != shared_->frame->tick + sim::Ticks{1}) shared_->commands.clear();
  shared_->target = tick;
  shared_->wake.notify_all();
}

void Match::take_over() {
  const std::scoped_lock lock(shared_->run_mutex);
  shared_->tape.take_over();
  shared_->publish();
}

Match::Timeline Match::timeline() const {
  const std::scoped_lock lock(shared_->mutex);
  return {shared_->end, shared_->target, shared_->history};
}

Match::Moment Match::now() const {
  const std::scoped_lock lock(shared_->mutex);
  const std::chrono::duration<float> since = Clock::now() - shared_->frame_time;
  return {shared_->frame, std::min(1.0F, since / shared_->tick_length())};
}

Frame Match::whole_frame() const {
  const std::scoped_lock lock(shared_->run_mutex);
  return FrameMaker(std::nullopt).make(shared_->tape.simulation());
}

std::vector<std::string> Match::explain(sim::NodeIndex node) const {
  const std::scoped_lock lock(shared_->run_mutex);
  return runtime::explain(stage(), shared_->tape.simulation(), node);
}

formats::Replay Match::replay() const {
  const std::scoped_lock lock(shared_->run_mutex);
  return shared_->tape.run().replay();
}

Recording Match::recording() const {
  const std::scoped_lock lock(shared_->run_mutex);
  return shared_->tape.recording();
}

SavedMatch Match::save() const {
  const std::scoped_lock stepping(shared_->run_mutex);
  SavedMatch saved{shared_->tape.run().bookmark(), shared_->frames.remembered()};
  const std::scoped_lock lock(shared_->mutex);
  saved.run.pending.insert(saved.run.pending.end(), shared_->commands.begin(),
                           shared_->commands.end());
  return saved;
}

}  // namespace sandtable::runtime

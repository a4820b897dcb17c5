#include "runtime/match/tape.hpp"

#include <algorithm>

#include "formats/replay/legend.hpp"
#include "sim/world/snapshot.hpp"

namespace sandtable::runtime {
namespace {

constexpr std::size_t most_milestones = 20'000;

// Unlike the state's hash, it is the same on other content until the battle itself goes otherwise.
std::uint64_t digest_of(const sim::State& state) {
  const sim::Units& units = state.units;
  auto sum = static_cast<std::uint64_t>(state.outcome.front());
  for (sim::Row row = 0; row < units.rows(); ++row) {
    if (!units.alive(row)) continue;
    const std::uint64_t place = std::uint64_t{static_cast<std::uint32_t>(units.position[row].x.raw)}
                                    << 32 |
                                static_cast<std::uint32_t>(units.position[row].z.raw);
    sum += sim::scramble(
        place +
        sim::scramble(static_cast<std::uint64_t>(units.id[row]) + units.team[row] +
                      (std::uint64_t{static_cast<std::uint32_t>(units.health[row].raw)} << 8)));
  }
  for (const sim::TeamStatus& team : state.teams) {
    for (const sim::Amount amount : team.stock)
      sum += sim::scramble(static_cast<std::uint64_t>(amount.raw));
  }
  return sum;
}

template <class List, class Tick>
void erase_from(List& list, sim::Ticks tick, Tick tick_of) {
  list.erase(std::ranges::lower_bound(list, tick, {}, tick_of), list.end());
}

}  // namespace

Tape::Tape(Run run, bool rewindable)
    : run_(std::move(run)), rewindable_(rewindable), script_(run_.log()) {
  history_.end = now();
  begin();
}

Tape::Tape(std::shared_ptr<const formats::Stage> stage, const Recording& earlier, int threads)
    : run_(std::move(stage), earlier.replay.seed, threads),
      rewindable_(true),
      script_(run_.log()),
      earlier_(earlier) {
  formats::MappedCommands orders = formats::map_commands(earlier.replay, run_.stage());
  script_.commands = std::move(orders.commands);
  for (auto& [tick, reason] : orders.dropped) history_.lapses.push_back({tick, std::move(reason)});
  if (!earlier.replay.checkpoints.empty()) history_.end = earlier.replay.checkpoints.back().tick;
  begin();
}

void Tape::begin() {
  if (!rewindable_) return;
  digests_.resize(now().raw);
  record_tick();
  if (keyframes_.empty()) keep_keyframe();
}

Recording Tape::recording() const {
  Recording whole{run_.replay(), digests_, refused_at_};
  if (!following()) return whole;
  whole.replay.commands = script_.commands;
  whole.replay.checkpoints = script_.checkpoints;
  // Its last hash is known only where it stands, and a recording needs only to end there.
  if (script_.checkpoints.empty() || script_.checkpoints.back().tick < history_.end)
    whole.replay.checkpoints.push_back({history_.end, 0});
  return whole;
}

void Tape::issue(sim::Command command) {
  take_over();
  run_.issue(std::move(command));
}

void Tape::take_over() {
  if (!following()) return;
  const sim::Ticks next = now() + sim::Ticks{1};
  history_.end = now();
  script_ = run_.log();
  digests_.resize(next.raw);
  erase_from(history_.milestones, next, &Milestone::tick);
  erase_from(history_.lapses, now(), &Lapse::tick);
  erase_from(refused_at_, now(), std::identity{});
  if (history_.first_difference > now()) history_.first_difference.reset();
  earlier_ = {};
  for (; keyframes_.back().tick() > now(); keyframes_.pop_back())
    keyframe_bytes_ -= sim::bytes_of(keyframes_.back());
}

void Tape::step() {
  const bool live = !following();
  if (!live) run_.issue_due(script_.commands);
  if (live && rewindable_) {
    for (const sim::Command& command : run_.pending()) script_.commands.push_back({now(), command});
  }
  run_.step();
  history_.end = std::max(history_.end, now());
  if (rewindable_ && now().raw == std::ssize(digests_)) record_tick();
}

void Tape::record_tick() {
  digests_.push_back(digest_of(run_.simulation().state()));
  const bool compared = now().raw < std::ssize(earlier_.digests);
  if (compared && !history_.first_difference && earlier_.digests[now().raw] != digests_.back())
    history_.first_difference = now();
  const std::vector<formats::Checkpoint>& checkpoints = run_.log().checkpoints;
  if (checkpoints.size() > script_.checkpoints.size())
    script_.checkpoints.push_back(checkpoints.back());
  note_refusals();
  if (history_.milestones.size() < most_milestones) note_milestones();
  if (now().raw % keyframe_period_.raw == 0) keep_keyframe();
}

void Tape::note_refusals() {
  const sim::Ticks given = now() - sim::Ticks{1};
  const bool recorded =
      !earlier_.replay.checkpoints.empty() && given < earlier_.replay.checkpoints.back().tick;
  auto refused_before = std::ssize(std::ranges::equal_range(earlier_.refused_at, given));
  for (const auto& [index, refusal] : run_.simulation().refusals()) {
    refused_at_.push_back(given);
    if (!recorded || refused_before-- > 0) continue;
    const sim::Command& command =
        std::ranges::equal_range(script_.commands, given, {},
                                 &formats::TimedCommand::tick)[static_cast<std::ptrdiff_t>(index)]
            .command;
    history_.lapses.insert(std::ranges::upper_bound(history_.lapses, given, {}, &Lapse::tick),
                           {given, formats::describe_command(command, run_.stage()) + ": " +
                                       std::string(sim::reason(refusal))});
  }
}

void Tape::note_milestones() {
  using enum Milestone::Kind;
  const sim::Simulation& simulation = run_.simulation();
  std::vector<Milestone>& marks = history_.milestones;
  const auto& journal = simulation.state().journal;
  for (const sim::JournalEntry& entry :
       std::ranges::equal_range(journal, now(), {}, &sim::JournalEntry::tick))
    marks.push_back({now(), node, entry});
  for (const sim::Event& event : simulation.events()) {
    const auto matters = [&] {
      const sim::UnitRules& type = simulation.scenario().types[event.type];
      return (type.structure && !type.deck) || type.commander ||
             std::ranges::count(run_.stage().named_units, event.unit, &formats::NamedUnit::id) > 0;
    };
    if (event.kind == sim::EventKind::death && matters()) marks.push_back({now(), loss, {}, event});
    if (event.kind == sim::EventKind::captured) marks.push_back({now(), capture, {}, event});
    if (event.kind == sim::EventKind::ability) marks.push_back({now(), ability, {}, event});
  }
  if (simulation.outcome() != sim::Outcome::undecided &&
      std::ranges::count(marks, outcome, &Milestone::kind) == 0)
    marks.push_back({now(), outcome});
}

// Past the budget, every other one goes and they come half as often.
void Tape::keep_keyframe() {
  keyframes_.push_back(run_.simulation().state());
  keyframe_bytes_ += sim::bytes_of(keyframes_.back());
  while (keyframe_bytes_ > keyframe_budget && keyframes_.size() > 2) {
    keyframe_period_ = keyframe_period_ * 2;
    const sim::Ticks first = keyframes_.front().tick();
    std::erase_if(keyframes_, [&](const sim::State& state) {
      const bool goes = state.tick() != first && state.tick().raw % keyframe_period_.raw != 0;
      keyframe_bytes_ -= goes ? sim::bytes_of(state) : 0;
      return goes;
    });
  }
}

bool Tape::jump_towards(sim::Ticks tick) {
  if (keyframes_.empty()) return false;
  const auto after = std::ranges::upper_bound(keyframes_, tick, {}, &sim::State::tick);
  const sim::State& keyframe = after == keyframes_.begin() ? *after : *std::prev(after);
  if (keyframe.tick() <= now() && (now() <= tick || keyframe.tick() == now())) return false;
  formats::Replay log = script_;
  erase_from(log.commands, keyframe.tick(), &formats::TimedCommand::tick);
  erase_from(log.checkpoints, keyframe.tick() + sim::Ticks{1}, &formats::Checkpoint::tick);
  run_.go_to({keyframe, {}, std::move(log)});
  return true;
}

void Tape::go_to(const Run::Bookmark& bookmark) {
  run_.go_to(bookmark);
  history_.end = now();
}

void Tape::seek(sim::Ticks tick) {
  jump_towards(tick);
  while (now() < tick) step();
}

}  // namespace sandtable::runtime

#include <algorithm>
#include <cmath>

#include "runtime/net/host.hpp"
#include "runtime/net/states.hpp"
#include "sim/world/snapshot.hpp"

// The pace of a match, and the orders of each tick.
namespace sandtable::runtime::net {
namespace {

using namespace std::chrono_literals;

constexpr Time longest_backlog = 250ms;  // after a longer stall it does not race to catch up
constexpr Time longest_delay = 600ms;
constexpr Time widest_gap = 3s;  // between the host and a player, before the host waits
constexpr Time patience = 15s, patience_when_held = 180s;
constexpr Time unremarked_wait = 500ms, snapshot_period = 2s;
constexpr sim::Ticks farthest_behind = sim::seconds(180);
constexpr std::size_t most_requests = 2048;
// A turn is also sent the quick way with those before it, if together they are this small. Then a
// lost packet costs a tick, and not a round trip.
constexpr std::size_t echoed_turns = 3, largest_echo = 80;
// A larger state is compared only on every so many ticks.
constexpr std::size_t bytes_checked_a_tick = 4 << 20;

}  // namespace

Result<Kickoff> Host::start(std::uint64_t seed) {
  const Lock lock(mutex);
  if (const std::string reason = obstacle(); !reason.empty()) return fail("{}", reason);
  Plan plan = shown.plan;
  const auto* mission = pack_.content.named<formats::Mission>(plan.mission);
  std::map<sim::TeamIndex, sim::Control> seats;
  for (const sim::TeamIndex team : open_teams(pack_.content, plan)) {
    std::optional<sim::Control>& control = plan.setup.teams[team].control;
    if (std::ranges::count(shown.members, std::optional(team), &Member::team) > 0) {
      control = seats[team] = sim::Control::player;
    } else if (control.value_or(mission->teams[team].control) == sim::Control::player) {
      control = sim::Control::ai;
    }
  }
  const Person* me = local_person();
  Result<Kickoff> kickoff =
      prepare(pack_, plan, seed, me != nullptr ? me->member.team : std::nullopt);
  if (!kickoff) return kickoff;
  present(kickoff->playable);
  seats_ = std::move(seats);
  seed_ = seed;
  for (Person& person : people_) {
    person.stand = Stand::in_step;
    person.held = !person.local;  // until it says that it has loaded, and is briefed
    if (person.peer) send(*person.peer, start_for(person, false));
  }
  return kickoff;
}

void Host::present(Playable playable) {
  const Lock lock(mutex);
  ++epoch;
  scenario = playable.stage->scenario;
  scenario_hash_ = sim::content_hash(*scenario);
  shown.plan = {playable.stage->mission, playable.stage->setup};
  shown.playing = true;
  playable_ = std::move(playable);
  for (Person& person : people_) person.stand = Stand::needs_start;
  note_room();
}

Start Host::start_for(const Person& person, bool under_way) {
  return {epoch,
          shown.plan,
          seed_,
          scenario_hash_,
          person.member.team,
          under_way,
          options_.review ? own_pack(*playable_) : Bytes()};
}

bool Host::take(Person& person, Request request) {
  if (!shown.playing || request.epoch != epoch || request.seen > tick_ || !person.member.team ||
      team_asking(request.what.command) != person.member.team ||
      person.requests.size() == most_requests)
    return false;
  person.requests.push_back(std::move(request));
  return true;
}

// It comes the quick way, so it may be old or out of order.
bool Host::take(Person& person, const Progress& progress) {
  if (!shown.playing || progress.epoch > epoch) return false;
  if (progress.epoch < epoch || progress.tick < person.reached || person.stand < Stand::catching_up)
    return true;
  if (progress.tick > tick_) return false;
  person.reached = progress.tick;
  person.held = progress.held;
  const std::int32_t lag = (tick_ - progress.tick).raw;
  if (person.stand == Stand::in_step) {
    if (lag > 0 && !progress.held) person.lag += (lag - person.lag) / 8;
  } else if (!progress.held && tick_length() * lag < widest_gap / 2) {
    person.stand = Stand::in_step;
    if (std::exchange(person.was_dropped, false))
      announce({Line::Kind::returned, person.member.name});
  }
  return true;
}

bool Host::take(Person& person, const Mismatch& mismatch) {
  if (!shown.playing || mismatch.epoch > epoch) return false;
  if (mismatch.epoch < epoch) return true;
  const auto ours = digests_.find(mismatch.tick);
  if (ours == digests_.end()) return false;
  const Farewell verdict{Reason::desync, person.member.name,
                         differing_fields(ours->second, mismatch.digest), mismatch.tick};
  if (verdict.detail.empty()) return false;
  // Someone who only looks on cannot stop the others.
  if (person.member.team && person.stand == Stand::in_step) {
    end(verdict);
  } else {
    dismiss(*person.peer, verdict);
  }
  return true;
}

// Only an author's run jumps.
void Host::follow_jump(const Run& run) {
  ++epoch;
  seed_ = run.log().seed;
  tick_ = run.simulation().tick();
  recent_.clear();
  digests_.clear();
  for (Person& person : people_) person.stand = std::min(person.stand, Stand::needs_snapshot);
}

void Host::send_snapshots(const Run& run) {
  if (now < next_snapshot_) return;
  std::optional<Snapshot> snapshot;
  for (Person& person : people_) {
    if (!person.peer || person.stand > Stand::needs_snapshot) continue;
    if (!snapshot) snapshot = {epoch, encode_run(run)};
    if (person.stand == Stand::needs_start) send(*person.peer, start_for(person, true));
    send(*person.peer, *snapshot);
    person.stand = Stand::catching_up;
    person.reached = tick_;
  }
  if (!snapshot) return;
  next_snapshot_ = now + snapshot_period;
  outgoing_ = {};  // the newcomer's slots are empty
}

void Host::set_status(Status next) {
  if (next == status) return;
  status = std::move(next);
  status_stale_ = true;
  ++changes;
}

// Whether some player must be waited for. It also sets the delay to suit the farthest.
bool Host::waits(bool held) {
  Status next{status.paused_by, held && !options_.review ? options_.name : "", status.speed};
  if (options_.review) next.paused_by = held ? options_.name : "";
  bool waiting = held;
  std::vector<Peer> given_up;
  for (Person& person : people_) {
    if (!person.peer || person.stand < Stand::catching_up) continue;
    const sim::Ticks behind = tick_ - person.reached;
    if (behind > farthest_behind) given_up.push_back(*person.peer);
    if (!person.member.team || person.stand != Stand::in_step) continue;
    next.delay.raw = std::max(next.delay.raw, static_cast<std::int32_t>(std::lround(person.lag)));
    if (!person.held && tick_length() * behind.raw <= widest_gap) {
      person.awaited_since.reset();
      continue;
    }
    waiting = true;
    if (!person.awaited_since) person.awaited_since = now;
    const Time waited = now - *person.awaited_since;
    if (waited > (person.held ? patience_when_held : patience)) given_up.push_back(*person.peer);
    if (waited > unremarked_wait)
      next.waiting_for += (next.waiting_for.empty() ? "" : ", ") + person.member.name;
  }
  next.delay.raw =
      std::min(next.delay.raw, static_cast<std::int32_t>(longest_delay / tick_length()));
  set_status(std::move(next));
  for (const Peer peer : given_up) dismiss(peer, {Reason::too_slow});
  return waiting;
}

void Host::hand_over_teams(Turn& turn) {
  for (auto& [team, control] : seats_) {
    const bool manned = std::ranges::any_of(people_, [seat = team](const Person& person) {
      return person.member.team == seat && person.stand == Stand::in_step;
    });
    const sim::Control wanted = manned ? sim::Control::player : sim::Control::ai;
    if (std::exchange(control, wanted) == wanted) continue;
    turn.commands.emplace_back(sim::SetControl{team, wanted});
    turn_.commands.push_back({turn.commands.back()});
  }
}

// Everyone's order runs the same number of ticks after the one that its sender saw.
void Host::add_orders(Person& person, const sim::Simulation& simulation, Turn& turn) {
  std::deque<Request>& requests = person.requests;
  for (; !requests.empty() && requests.front().seen + status.delay <= tick_ &&
         person.orders.has_room(now, order_rate(shown.members));
       requests.pop_front()) {
    const auto is_new = [&](sim::Row row) {
      return row < tenants_.size() && tenants_[row].since > requests.front().seen;
    };
    std::optional<sim::Command> command =
        person.selections.unpack(std::move(requests.front().what), simulation, is_new);
    if (!command) return dismiss(*person.peer, {Reason::malformed});
    const PackedCommand& packed =
        turn_.commands.emplace_back(outgoing_.pack(*std::move(command), simulation));
    person.orders.spend(size_of(packed));
    turn.commands.push_back(*outgoing_.unpack(packed, simulation));
  }
}

std::optional<Lockstep::Turn> Host::next(const Run& run, Local local) {
  const Lock lock(mutex);
  if (!is_current(run) || shown.ended) return std::nullopt;
  if (local.jumped && options_.review) follow_jump(run);
  if (tenants_.empty()) note_tenants(run.simulation().state().units);
  send_snapshots(run);
  Person* me = local_person();
  for (sim::Command& command : local.commands) {
    if (options_.review) {
      me->requests.push_back({.what = {std::move(command)}});
    } else if (me != nullptr) {
      take(*me, Request{epoch, tick_, Selections::verbatim(std::move(command))});
    }
  }
  const auto speed = static_cast<std::int32_t>(std::clamp(local.speed, 1.0 / 16, 8.0) * 1000);
  if (speed != status.speed)
    set_status({status.paused_by, status.waiting_for, speed, status.delay});
  if (options_.last_tick && tick_ >= *options_.last_tick) end({Reason::finished});
  if (shown.ended || local.over || waits(local.held) || !status.paused_by.empty()) {
    due_ = now;
    return std::nullopt;
  }
  if (now < due_) return std::nullopt;
  due_ = std::max(due_, now - longest_backlog) + tick_length();

  Turn turn;
  if (options_.review) {
    for (Request& request : std::exchange(me->requests, {}))
      turn.commands.push_back(std::move(request.what.command));
    return turn;
  }
  hand_over_teams(turn);
  // Someone may be dismissed, and so taken off the list.
  for (auto person = people_.begin(); person != people_.end();)
    add_orders(*person++, run.simulation(), turn);
  return turn;
}

void Host::note_tenants(const sim::Units& units) {
  if (options_.review) return;
  tenants_.resize(units.rows());
  for (sim::Row row = 0; row < units.rows(); ++row) {
    const sim::UnitId unit = units.alive(row) ? units.id[row] : sim::UnitId::none;
    if (tenants_[row].unit != unit || tenants_[row].team != units.team[row])
      tenants_[row] = {unit, units.team[row], tick_};
  }
}

void Host::stepped(const Run& run) {
  const Lock lock(mutex);
  if (!is_current(run)) return;
  const sim::State& state = run.simulation().state();
  const sim::Ticks given = std::exchange(tick_, state.tick());
  note_tenants(state.units);
  // An author's run may be giving its recorded orders again.
  if (options_.review) {
    for (const formats::TimedCommand& timed :
         std::ranges::equal_range(run.log().commands, given, {}, &formats::TimedCommand::tick))
      turn_.commands.push_back(Selections::verbatim(timed.command));
  }
  if (!callers_.empty() && tick_.raw % (1 + sim::bytes_of(state) / bytes_checked_a_tick) == 0) {
    turn_.check = check_of(digests_[tick_] = digest_of(state));
    digests_.erase(digests_.begin(), digests_.lower_bound(tick_ - farthest_behind));
  }
  recent_.push_back(encode(std::exchange(turn_, {})));
  if (recent_.size() > echoed_turns) recent_.pop_front();
  const Turns turn{epoch, given, {recent_.back()}},
      echo{epoch,
           tick_ - sim::Ticks{static_cast<std::int32_t>(recent_.size())},
           {recent_.begin(), recent_.end()}};
  const bool echoes = encode(echo).size() <= largest_echo;
  for (const Person& person : people_) {
    if (!person.peer || person.stand < Stand::catching_up) continue;
    send(*person.peer, turn);
    if (echoes) send(*person.peer, echo, Parcel::Way::quick);
  }
}

}  // namespace sandtable::runtime::net

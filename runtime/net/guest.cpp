#include "runtime/net/guest.hpp"

#include <algorithm>
#include <limits>

#include "runtime/net/secrets.hpp"
#include "runtime/net/states.hpp"
#include "runtime/net/wire.hpp"

namespace sandtable::runtime::net {
namespace {

using namespace std::chrono_literals;
using Reason = Farewell::Reason;

constexpr Time report_period = 200ms, window = 2s;
constexpr Time longest_backlog = 250ms;
constexpr Time deepest_buffer = 1s;         // with more turns than this in hand, it runs flat out
constexpr std::size_t turn_overhead = 100;  // bytes of memory

}  // namespace

Guest::Guest(formats::Pack pack, GuestOptions options)
    : pack_(std::move(pack)), options_(std::move(options)), edition_(edition_of(pack_)) {}

void Guest::send(const ToHost& message, Parcel::Way way) {
  if (host_ && !farewell_) parcels.push_back({*host_, way, encode(message)});
}

void Guest::give_up(Farewell farewell) {
  const Lock lock(mutex);
  if (host_ && !farewell_) parcels.push_back({*host_, Parcel::Way::hang_up});
  halted_ = true;
  take(std::move(farewell));
}

void Guest::refuse(std::string fault) { give_up({Reason::unusable, {}, std::move(fault)}); }

void Guest::connected(Peer peer) {
  const Lock lock(mutex);
  host_ = peer;
}

void Guest::disconnected(Peer /*peer*/) {
  const Lock lock(mutex);
  take(Farewell{host_ ? Reason::lost : Reason::unreachable});
}

void Guest::update(Time time) {
  const Lock lock(mutex);
  now = time;
}

void Guest::received(Peer /*peer*/, ByteView bytes) {
  const Lock lock(mutex);
  if (farewell_) return;
  std::optional<ToGuest> message = decode_to_guest(bytes);
  if (!message) return greeted_ ? refuse("a message is malformed") : give_up({Reason::version});
  if (greeted_ == std::holds_alternative<Challenge>(*message))
    return refuse("a message is out of turn");
  std::visit([this](auto& what) { take(std::move(what)); }, *message);
}

void Guest::take(const Challenge& challenge) {
  if (challenge.protocol != protocol_version || challenge.salt.size() != salt_size ||
      challenge.nonce.size() != salt_size)
    return give_up({Reason::version});
  greeted_ = true;
  const std::string name = plain_text(options_.name, longest_name);
  send(Hello{sim::simulation_version, edition_.hash, edition_.mods, name,
             make_ticket(options_.secret + ' ' + name, challenge.salt, challenge.nonce),
             challenge.locked
                 ? signature(password_key(options_.password, challenge.salt), challenge.nonce)
                 : Bytes()});
}

void Guest::take(Roster roster) {
  if (roster.you >= roster.members.size() || roster.members.size() > most_members)
    return refuse("its list of players is out of range");
  shown.plan = std::move(roster.plan);
  shown.members = std::move(roster.members);
  shown.me = roster.you;
  ++changes;
}

void Guest::enter(Epoch next) {
  if (std::exchange(epoch, next) == next) return;
  turns_.clear();
  turn_bytes_ = 0;
  tick_ = first_missing_ = {};
  check_.reset();
  halted_ = false;
}

void Guest::take(Start start) {
  enter(start.epoch);
  scenario = nullptr;
  snapshot_.reset();
  team_ = start.team;
  awaits_snapshot_ = start.under_way;
  shown.playing = true;
  start_ = std::move(start);
  ++changes;
}

void Guest::take(Snapshot snapshot) {
  enter(snapshot.epoch);
  awaits_snapshot_ = true;
  snapshot_ = std::move(snapshot.run);
}

void Guest::take(Turns turns) {
  if (turns.epoch != epoch) return;
  for (Bytes& turn : turns.turns) {
    const std::size_t size = turn.size() + turn_overhead;
    if (turns.first >= tick_ && turns_.emplace(turns.first, std::move(turn)).second)
      turn_bytes_ += size;
    turns.first += sim::Ticks{1};
  }
  if (turn_bytes_ > largest_to_guest) refuse("it sends more than can be run");
}

void Guest::take(Status next) {
  status = std::move(next);
  ++changes;
}

void Guest::take(Farewell farewell) {
  if (!farewell_) farewell_ = std::move(farewell);
  const bool plays_on =
      farewell_->reason == Reason::closed || farewell_->reason == Reason::finished;
  if (!plays_on || halted_ || !shown.playing) shown.ended = farewell_;
  ++changes;
}

void Guest::choose(const Choice& choice) {
  const Lock lock(mutex);
  if (shown.me) send(choice);
}

void Guest::say(std::string_view text, bool to_allies) {
  const Lock lock(mutex);
  if (shown.me) send(Remark{plain_text(text, longest_remark), to_allies});
}

void Guest::set_paused(bool paused) {
  const Lock lock(mutex);
  if (team_) send(Pause{paused});
}

Lockstep::Role Guest::role() const {
  const Lock lock(mutex);
  return team_ ? Role::player : Role::spectator;
}

std::optional<Kickoff> Guest::take_kickoff() {
  std::unique_lock lock(mutex);
  const std::optional<Start> start = std::exchange(start_, {});
  if (!start) return std::nullopt;
  lock.unlock();
  Result<Kickoff> kickoff =
      (start->pack.empty() ? Result<formats::Pack>(pack_) : formats::decode_pack(start->pack))
          .and_then([&](const formats::Pack& pack) {
            return prepare(pack, start->plan, start->seed, start->team);
          });
  if (kickoff && sim::content_hash(*kickoff->playable.stage->scenario) != start->scenario)
    kickoff = fail("its mission differs from yours");
  lock.lock();
  if (!kickoff) refuse(kickoff.error().message);
  if (!kickoff || start_) return std::nullopt;
  scenario = kickoff->playable.stage->scenario;
  kickoff->under_way = start->under_way;
  kickoff->review = !start->pack.empty();
  return *std::move(kickoff);
}

void Guest::send_orders(const sim::Simulation& simulation) {
  for (; !orders_.empty() && allowance_.has_room(now, order_rate(shown.members));
       orders_.pop_front()) {
    PackedCommand packed = outgoing_.pack(std::move(orders_.front()), simulation);
    std::ignore = outgoing_.unpack(packed, simulation);
    allowance_.spend(size_of(packed));
    send(Request{epoch, tick_, std::move(packed)});
  }
}

// Each stall leaves it further behind the host, and so with more turns in hand against the next.
// Those that it has not needed for a while it uses up, by running at double speed.
bool Guest::is_due() {
  while (turns_.contains(first_missing_)) first_missing_ += sim::Ticks{1};
  const std::int32_t spare = (first_missing_ - tick_).raw - 1;
  if (spare < 0 || tick_length() * spare > deepest_buffer) {
    due_ = std::max(due_, now);
    return spare >= 0;
  }
  if (now < due_) return false;
  least_spare_ = std::min(least_spare_, spare);
  if (now >= window_ends_) {
    surplus_ = std::exchange(least_spare_, std::numeric_limits<std::int32_t>::max()) - 1;
    window_ends_ = now + window;
  }
  surplus_ = std::min(surplus_, spare - 1);
  due_ = std::max(due_, now - longest_backlog) + tick_length() / (surplus_-- > 0 ? 2 : 1);
  return true;
}

std::optional<Lockstep::Turn> Guest::unpack_turn(const sim::Simulation& simulation) {
  const Bytes bytes = std::move(turns_.extract(tick_).mapped());
  turn_bytes_ -= bytes.size() + turn_overhead;
  std::optional<PackedTurn> packed = decode_turn(bytes);
  if (!packed) return std::nullopt;
  check_ = packed->check;
  Turn turn{.speed = status.speed / 1000.0};
  for (PackedCommand& one : packed->commands) {
    std::optional<sim::Command> command = incoming_.unpack(std::move(one), simulation);
    if (!command) return std::nullopt;
    turn.commands.push_back(*std::move(command));
  }
  tick_ += sim::Ticks{1};
  return turn;
}

std::optional<Lockstep::Turn> Guest::next(const Run& run, Local local) {
  const Lock lock(mutex);
  if (!is_current(run) || shown.ended) return std::nullopt;
  if (snapshot_) {
    Result<Run::Bookmark> bookmark = decode_run(*std::exchange(snapshot_, {}), run.stage());
    if (!bookmark) refuse(bookmark.error().message);
    if (!bookmark) return std::nullopt;
    awaits_snapshot_ = false;
    tick_ = first_missing_ = bookmark->state.tick();
    for (; !turns_.empty() && turns_.begin()->first < tick_; turns_.erase(turns_.begin()))
      turn_bytes_ -= turns_.begin()->second.size() + turn_overhead;
    return Turn{*std::move(bookmark)};
  }
  if (farewell_ && (awaits_snapshot_ || !turns_.contains(tick_))) give_up(*farewell_);
  if (awaits_snapshot_ || halted_) return std::nullopt;
  if (team_) std::ranges::move(local.commands, std::back_inserter(orders_));
  send_orders(run.simulation());
  if (std::exchange(held_, local.held) != local.held || now - reported_ >= report_period) {
    reported_ = now;
    send(Progress{epoch, tick_, held_}, Parcel::Way::quick);
  }
  if (held_ || !is_due()) return std::nullopt;
  std::optional<Turn> turn = unpack_turn(run.simulation());
  if (!turn) refuse("a turn is malformed");
  return turn;
}

void Guest::stepped(const Run& run) {
  const Lock lock(mutex);
  if (!is_current(run) || !check_) return;
  Digest digest = digest_of(run.simulation().state());
  if (check_of(digest) == std::exchange(check_, {})) return;
  halted_ = true;
  send(Mismatch{epoch, tick_, std::move(digest)});
  // The host has gone, and cannot say in which field.
  if (!farewell_) return;
  farewell_ = {Reason::desync, options_.name, "?", tick_};
  give_up(*farewell_);
}

}  // namespace sandtable::runtime::net

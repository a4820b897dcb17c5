#include <algorithm>

#include "formats/base/language.hpp"
#include "runtime/net/host.hpp"
#include "runtime/net/secrets.hpp"
#include "runtime/net/wire.hpp"

// Who is let in, where they sit, and what they say.
namespace sandtable::runtime::net {
namespace {

using namespace std::chrono_literals;

constexpr Time longest_greeting = 20s, longest_pause = 120s, telling_period = 100ms;
// Each second, from one peer; far above what a guest sends.
constexpr double message_rate = 200, byte_rate = 16 << 10;

}  // namespace

Host::Host(formats::Pack pack, HostOptions options)
    : pack_(std::move(pack)),
      options_(std::move(options)),
      edition_(options_.review ? Edition() : edition_of(pack_)),
      salt_(random_salt()),
      key_(options_.password.empty() ? Bytes() : password_key(options_.password, salt_)) {
  if (options_.name.empty()) return;
  people_.push_back({.member = {plain_text(options_.name, longest_name), {}, true}, .local = true});
  shown.me = 0;
  note_room();
}

void Host::send(Peer peer, const ToGuest& message, Parcel::Way way) {
  parcels.push_back({peer, way, encode(message)});
}

Host::Person* Host::person_at(Peer peer) {
  const auto found = std::ranges::find(people_, std::optional(peer), &Person::peer);
  return found != people_.end() ? &*found : nullptr;
}

Host::Person* Host::local_person() { return shown.me ? &people_.front() : nullptr; }

std::size_t Host::players() const {
  return std::ranges::count_if(people_,
                               [](const Person& person) { return person.member.team.has_value(); });
}

void Host::note_room() {
  shown.members.clear();
  for (const Person& person : people_) shown.members.push_back(person.member);
  roster_stale_ = true;
  ++changes;
}

// Spectators are each other's allies.
void Host::announce(const Line& line, const Person* allies_of) {
  const auto side_of = [this](const Person& person) {
    return scenario && person.member.team ? int{scenario->teams[*person.member.team].side} : -1;
  };
  for (const Person& person : people_) {
    if (allies_of != nullptr && side_of(person) != side_of(*allies_of)) continue;
    if (person.peer) send(*person.peer, line);
  }
  const Person* me = local_person();
  if (allies_of == nullptr || (me != nullptr && side_of(*me) == side_of(*allies_of))) hear(line);
}

void Host::connected(Peer peer) {
  const Lock lock(mutex);
  const Caller& caller = callers_[peer] = {now, random_salt()};
  send(peer, Challenge{.salt = salt_, .nonce = caller.nonce, .locked = !key_.empty()});
  if (shown.ended) dismiss(peer, {Reason::closed});
}

void Host::disconnected(Peer peer) {
  const Lock lock(mutex);
  lose(peer, true);
}

void Host::dismiss(Peer peer, const Farewell& farewell) {
  send(peer, farewell);
  parcels.push_back({peer, Parcel::Way::hang_up});
  lose(peer, farewell.reason == Reason::too_slow || farewell.reason == Reason::desync);
}

void Host::lose(Peer peer, bool keeps_seat) {
  callers_.erase(peer);
  Person* person = person_at(peer);
  if (person == nullptr) return;
  const Member member = person->member;
  const bool plays = shown.playing && member.team;
  *person = {.member = member, .ticket = person->ticket, .was_dropped = true};
  person->member.present = false;
  if (!plays || !keeps_seat) people_.remove_if([&](const Person& one) { return &one == person; });
  const bool relieved = std::ranges::any_of(people_, [&](const Person& other) {
    return other.member.present && other.member.team == member.team;
  });
  if (status.paused_by == member.name) status.paused_by.clear();
  status_stale_ = true;
  note_room();
  if (!shown.ended)
    announce({plays && !relieved ? Line::Kind::dropped : Line::Kind::left, member.name});
}

void Host::remove(std::string_view name) {
  const Lock lock(mutex);
  const auto person =
      std::ranges::find(people_, name, [](const Person& one) { return one.member.name; });
  if (person != people_.end() && person->peer) dismiss(*person->peer, {Reason::removed});
}

void Host::end(const Farewell& farewell) {
  const Lock lock(mutex);
  if (shown.ended) return;
  shown.ended = farewell;
  ++changes;
  while (!callers_.empty()) dismiss(callers_.begin()->first, farewell);
}

void Host::received(Peer peer, ByteView bytes) {
  const Lock lock(mutex);
  const auto caller = callers_.find(peer);
  if (caller == callers_.end()) return;
  if (bytes.size() > largest_to_host) return dismiss(peer, {Reason::oversized});
  if (!caller->second.messages.has_room(now, message_rate) ||
      !caller->second.bytes.has_room(now, byte_rate))
    return dismiss(peer, {Reason::too_fast});
  caller->second.messages.spend(1);
  caller->second.bytes.spend(bytes.size());
  std::optional<ToHost> message = decode_to_host(bytes);
  if (!message) return dismiss(peer, {Reason::malformed});
  Person* person = person_at(peer);
  const bool in_turn = std::visit(
      [&]<class Kind>(Kind& what) {
        if constexpr (std::same_as<Kind, Hello>) {
          if (person == nullptr) admit(peer, what);
          return person == nullptr;
        } else {
          return person != nullptr && take(*person, std::move(what));
        }
      },
      *message);
  if (!in_turn) dismiss(peer, {Reason::out_of_turn});
}

std::optional<Host::Reason> Host::refusal_of(const Caller& caller, const Hello& hello) {
  if (hello.name.empty() || hello.name.size() > longest_name) return Reason::malformed;
  // This also slows down guessing at the password.
  if (!hellos_.has_room(now, 2)) return Reason::busy;
  hellos_.spend(1);
  if (!key_.empty() && !same_secret(hello.proof, signature(key_, caller.nonce)))
    return Reason::password;
  if (!is_valid(hello.ticket, caller.nonce)) return Reason::malformed;
  if (hello.simulation_version != sim::simulation_version) return Reason::version;
  if (!options_.review && hello.content != edition_.hash) return Reason::content;
  return std::nullopt;
}

// A free team; or else, in a campaign, a share of the first.
std::optional<sim::TeamIndex> Host::seat_for_newcomer() const {
  const std::vector<sim::TeamIndex> open = open_teams(pack_.content, shown.plan);
  if (shown.playing || open.empty() || players() == most_players) return std::nullopt;
  for (const sim::TeamIndex team : open) {
    if (std::ranges::none_of(people_, [&](const Person& one) { return one.member.team == team; }))
      return team;
  }
  const auto* mission = pack_.content.named<formats::Mission>(shown.plan.mission);
  return mission->mode == formats::Mode::campaign ? std::optional(open[0]) : std::nullopt;
}

void Host::admit(Peer peer, const Hello& hello) {
  if (const std::optional<Reason> refusal = refusal_of(callers_.at(peer), hello)) {
    const bool content = refusal == Reason::content;
    return dismiss(peer, {*refusal, content ? hello.mods : "", content ? edition_.mods : ""});
  }
  const auto find_holder = [&] {
    return std::ranges::find_if(
        people_, [&](const Person& one) { return one.ticket == hello.ticket.holder; });
  };
  // A guest may be back before its old connection has been missed.
  if (const auto old = find_holder(); old != people_.end() && old->peer) {
    send(*old->peer, Farewell{Reason::removed});
    parcels.push_back({*old->peer, Parcel::Way::hang_up});
    lose(*old->peer, true);
  }
  auto person = find_holder();
  if (person == people_.end()) {
    if (people_.size() == most_members) return dismiss(peer, {Reason::full});
    std::string name = hello.name;
    for (int copy = 2; std::ranges::count(shown.members, name, &Member::name) > 0; ++copy)
      name = fmt::format("{} {}", hello.name, copy);
    person = people_.insert(people_.end(),
                            {.member = {name, seat_for_newcomer()}, .ticket = hello.ticket.holder});
  }
  person->peer = peer;
  person->member.present = true;
  person->stand = shown.playing ? Stand::needs_start : Stand::in_lobby;
  note_room();
  status_stale_ = true;
  announce({Line::Kind::joined, person->member.name});
}

// A choice may cross with a new plan or with the start, so one that cannot be had is passed over.
bool Host::take(Person& person, const Choice& choice) {
  if (shown.playing || options_.review) return true;
  const std::vector<sim::TeamIndex> open = open_teams(pack_.content, shown.plan);
  if (choice.team && (std::ranges::count(open, *choice.team) == 0 ||
                      (!person.member.team && players() == most_players)))
    return true;
  person.member.team = choice.team;
  person.member.ready = choice.ready || person.local;
  const auto* mission = pack_.content.named<formats::Mission>(shown.plan.mission);
  const auto* faction =
      pack_.content.find<formats::Faction>(choice.faction.value_or(formats::RecordId::none));
  if (choice.team && faction != nullptr && mission->mode == formats::Mode::skirmish &&
      (mission->force != formats::Force::generated || !faction->starting_force.empty()))
    shown.plan.setup.teams[*choice.team].faction = faction->id;
  note_room();
  return true;
}

bool Host::take(Person& person, const Remark& remark) {
  if (remark.text.size() > longest_remark) return false;
  if (remark.text.empty() || !person.remarks.has_room(now, 1)) return true;
  person.remarks.spend(1);
  announce({remark.to_allies ? Line::Kind::said_to_allies : Line::Kind::said, person.member.name,
            remark.text},
           remark.to_allies ? &person : nullptr);
  return true;
}

bool Host::take(Person& person, const Pause& pause) {
  if (!shown.playing || (!person.member.team && !person.local)) return false;
  if (pause.paused != status.paused_by.empty()) return true;
  Status next = status;
  next.paused_by = pause.paused ? person.member.name : "";
  pause_ends_ = pause.paused && !person.local ? std::optional(now + longest_pause) : std::nullopt;
  set_status(next);
  return true;
}

void Host::choose(const Choice& choice) {
  const Lock lock(mutex);
  if (Person* me = local_person()) take(*me, choice);
}

void Host::say(std::string_view text, bool to_allies) {
  const Lock lock(mutex);
  if (Person* me = local_person()) take(*me, Remark{plain_text(text, longest_remark), to_allies});
}

void Host::set_paused(bool paused) {
  const Lock lock(mutex);
  if (Person* me = local_person()) take(*me, Pause{paused});
}

void Host::set_plan(Plan plan) {
  const Lock lock(mutex);
  const auto* mission = pack_.content.named<formats::Mission>(plan.mission);
  if (shown.playing || mission == nullptr) return;
  plan.setup.teams.resize(mission->teams.size());
  const bool moved = plan.mission != shown.plan.mission;
  shown.plan = std::move(plan);
  const std::vector<sim::TeamIndex> open = open_teams(pack_.content, shown.plan);
  for (Person& person : people_) {
    std::optional<sim::TeamIndex>& team = person.member.team;
    person.member.ready = person.local;
    if (moved || (team && std::ranges::count(open, *team) == 0)) team.reset();
  }
  for (Person& person : people_) {
    if (moved) person.member.team = seat_for_newcomer();
  }
  note_room();
}

std::string Host::obstacle() const {
  const Lock lock(mutex);
  if (players() == 0) return tr("Nobody has taken a team.");
  for (const Member& member : shown.members) {
    if (member.team && !member.ready) return tr("{} is not ready.", member.name);
  }
  return {};
}

void Host::update(Time time) {
  const Lock lock(mutex);
  now = time;
  for (auto caller = callers_.begin(); caller != callers_.end();) {
    const auto [peer, since] = std::pair(caller->first, caller->second.since);
    ++caller;
    if (now - since > longest_greeting && person_at(peer) == nullptr)
      dismiss(peer, {Reason::too_slow});
  }
  if (pause_ends_ && now >= *pause_ends_) {
    pause_ends_.reset();
    set_status({{}, status.waiting_for, status.speed, status.delay});
  }
  // Changes are told in batches, so that no guest can make the host flood the others.
  if ((!roster_stale_ && !status_stale_) || now - told_ < telling_period) return;
  told_ = now;
  std::uint8_t index = 0;
  for (const Person& person : people_) {
    if (person.peer && roster_stale_) send(*person.peer, Roster{shown.plan, shown.members, index});
    if (person.peer && status_stale_) send(*person.peer, status);
    ++index;
  }
  roster_stale_ = status_stale_ = false;
}

}  // namespace sandtable::runtime::net

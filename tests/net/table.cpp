#include "tests/net/table.hpp"

#include <thread>

#include "runtime/net/unattended.hpp"

namespace sandtable::tests {
namespace {

using namespace std::chrono_literals;

// Of a datagram and its acknowledgement.
constexpr std::size_t sure_header = 80, quick_header = 8;

void play(Machine& machine) {
  if (!machine.run || machine.frozen) return;
  const auto take_local = [&] {
    return std::exchange(machine.local, {.held = machine.local.held, .speed = machine.local.speed});
  };
  while (net::take_turn(*machine.session, *machine.run, take_local())) {
  }
}

}  // namespace

formats::Pack tank_game(int each, const std::string& more_edits) {
  std::string script = R"(
{'op':'set','kind':'unit_type','name':'tank','fields':{'health':100000}}
{'op':'set','kind':'mission','name':'clash','fields':{'mode':'skirmish','teams':[{'control':'player'},{},{}]}}
{'op':'add','kind':'mission','name':'raid','fields':{'map':'plain','teams':[{'control':'player','side':0},{'control':'ai','side':0},{}]}}
)";
  const int cells = each > 100 ? 600 : 96;
  for (const char* mission : {"clash", "raid"}) {
    for (int team = 0; team < 3; ++team)
      script += fmt::format(
          "{{'op':'place','mission':'{}','type':'tank','team':{},'at':[{},{}],'count':{}}}\n",
          mission, team, cells * (2 + 4 * team) / 3, cells * 2, team == 0 ? each : 6);
  }
  return {edited(arena(cells, cells), script + more_edits)};
}

void corrupt(runtime::Run& run) {
  runtime::Run::Bookmark bookmark = run.bookmark();
  ++bookmark.state.units.kills[0];
  run.go_to(bookmark);
}

bool comes_true(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 12'000; ++tries) {
    if (condition()) return true;
    std::this_thread::sleep_for(5ms);
  }
  return false;
}

std::optional<Reason> Machine::fate() const {
  const std::optional<net::Farewell> ended = session->room().ended;
  return ended ? std::optional(ended->reason) : std::nullopt;
}

std::vector<sim::UnitId> Machine::army(sim::TeamIndex team) const {
  const sim::Units& units = simulation().state().units;
  std::vector<sim::UnitId> ids;
  for (sim::Row row = 0; row < units.rows(); ++row) {
    if (units.alive(row) && units.team[row] == team) ids.push_back(units.id[row]);
  }
  return ids;
}

Table::Table(formats::Pack game, const net::HostOptions& options)
    : pack(std::move(game)), host(std::make_shared<net::Host>(pack, options)), home{host} {
  if (!options.review) host->set_plan({"clash"});
}

Machine& Table::join(const std::string& name, const std::string& password,
                     const formats::Pack* own) {
  Machine& guest = guests.emplace_back(
      Machine{.session = std::make_shared<net::Guest>(own != nullptr ? *own : pack,
                                                      net::GuestOptions{name, password, "secret"}),
              .peer = static_cast<net::Peer>(guests.size() + 1)});
  guest.session->connected(0);
  host->connected(guest.peer);
  pass(200ms + 6 * latency);
  return guest;
}

void Table::cut(Machine& guest) {
  host->disconnected(guest.peer);
  guest.session->disconnected(0);
}

void Table::start() {
  for (Machine& guest : guests) {
    const net::Room room = guest.session->room();
    if (room.me) guest.session->choose({room.members[*room.me].team, {}, true});
  }
  pass(200ms + 6 * latency);
  const net::Kickoff kickoff = must(host->start(5));
  home.run.emplace(kickoff.playable.stage, kickoff.seed, 1);
  pass(1s + 6 * latency);
}

void Table::settle() {
  home.local.held = true;
  pass(3s);
  home.local.held = false;
}

void Table::post(Machine& guest, bool to_host, net::Parcel parcel) {
  const bool quick = parcel.way == net::Parcel::Way::quick;
  net::Time arrival = now_ + latency + jitter * static_cast<int>(random_() % 100) / 100;
  guest.traffic += parcel.bytes.size() + (quick ? quick_header : sure_header);
  if (to_host) overheard.push_back(parcel.bytes);
  if (static_cast<int>(random_() % 100) < loss_percent) {
    if (quick) return;
    arrival += 3 * latency;
  }
  if (net::Time& last = guest.last_sure[to_host ? 1 : 0]; !quick)
    arrival = last = std::max(arrival, last);
  net::Session& receiver = to_host ? *host : *guest.session;
  in_flight_.emplace(arrival, [&receiver, from = guest.peer, sent = std::move(parcel)] {
    sent.way == net::Parcel::Way::hang_up ? receiver.disconnected(from)
                                          : receiver.received(from, sent.bytes);
  });
}

void Table::exchange() {
  host->update(now_);
  for (net::Parcel& parcel : host->take_parcels()) {
    const auto guest = std::ranges::find(guests, parcel.peer, &Machine::peer);
    if (guest != guests.end()) post(*guest, false, std::move(parcel));
  }
  for (Machine& guest : guests) {
    guest.session->update(now_);
    for (net::Parcel& parcel : guest.session->take_parcels()) post(guest, true, std::move(parcel));
  }
  while (!in_flight_.empty() && in_flight_.begin()->first <= now_)
    in_flight_.extract(in_flight_.begin()).mapped()();
}

void Table::pass(net::Time time) {
  for (const net::Time end = now_ + time; now_ < end; now_ += 10ms) {
    exchange();
    play(home);
    for (Machine& guest : guests) {
      if (const auto kickoff = static_cast<net::Guest&>(*guest.session).take_kickoff())
        guest.run.emplace(kickoff->playable.stage, kickoff->seed, 1);
      play(guest);
    }
  }
}

}  // namespace sandtable::tests

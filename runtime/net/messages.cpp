#include "runtime/net/messages.hpp"

#include "formats/base/language.hpp"
#include "formats/replay/transfer.hpp"
#include "runtime/net/wire.hpp"

namespace sandtable::runtime::net {
namespace {

struct Out : formats::Saver<Writer> {
  void bytes(const Bytes& bytes) const { archive.bytes(bytes); }
};
struct In : formats::Loader<Reader> {
  void bytes(Bytes& bytes) const { bytes = archive.bytes(); }
};

// `T`, const or not.
template <class Given, class T>
concept Is = std::same_as<std::remove_const_t<Given>, T>;

void transfer(const auto& io, Is<sim::Ticks> auto& tick) {
  io(tick.raw, 0, sim::limits::duration.raw);
}

void transfer(const auto& io, Is<std::optional<sim::TeamIndex>> auto& team) {
  io.presence(team);
  if (team) io(*team, 0, sim::limits::teams - 1);
}

void transfer(const auto& io, Is<PackedCommand> auto& packed) {
  formats::transfer_command(io, packed.command);
  io.bytes(packed.units);
}

void transfer(const auto& io, Is<Plan> auto& plan) {
  io.text(plan.mission);
  formats::transfer_setup(io, plan.setup);
  for (auto& team : plan.setup.teams) {
    io.presence(team.colour);
    if (!team.colour) continue;
    for (auto* part : {&team.colour->red, &team.colour->green, &team.colour->blue}) io(*part);
  }
}

void transfer(const auto& io, Is<Hello> auto& hello) {
  io(hello.simulation_version);
  io(hello.content);
  io.text(hello.mods);
  io.text(hello.name);
  io.bytes(hello.ticket.holder);
  io.bytes(hello.ticket.stamp);
  io.bytes(hello.proof);
}

void transfer(const auto& io, Is<Choice> auto& choice) {
  transfer(io, choice.team);
  io.presence(choice.faction);
  if (choice.faction) io(*choice.faction);
  io(choice.ready);
}

void transfer(const auto& io, Is<Remark> auto& remark) {
  io.text(remark.text);
  io(remark.to_allies);
}

void transfer(const auto& io, Is<Pause> auto& pause) { io(pause.paused); }

void transfer(const auto& io, Is<Request> auto& request) {
  io(request.epoch);
  transfer(io, request.seen);
  transfer(io, request.what);
}

void transfer(const auto& io, Is<Progress> auto& progress) {
  io(progress.epoch);
  transfer(io, progress.tick);
  io(progress.held);
}

void transfer(const auto& io, Is<Mismatch> auto& mismatch) {
  io(mismatch.epoch);
  transfer(io, mismatch.tick);
  io.size(mismatch.digest);
  for (auto& hash : mismatch.digest) io(hash);
}

void transfer(const auto& io, Is<Challenge> auto& challenge) {
  io(challenge.protocol);
  io.bytes(challenge.salt);
  io.bytes(challenge.nonce);
  io(challenge.locked);
}

void transfer(const auto& io, Is<Roster> auto& roster) {
  transfer(io, roster.plan);
  io.size(roster.members);
  for (auto& member : roster.members) {
    io.text(member.name);
    transfer(io, member.team);
    io(member.ready);
    io(member.present);
  }
  io(roster.you);
}

void transfer(const auto& io, Is<Line> auto& line) {
  io(line.kind, Line::Kind::said, Line::Kind::returned);
  io.text(line.name);
  io.text(line.text);
}

void transfer(const auto& io, Is<Start> auto& start) {
  io(start.epoch);
  transfer(io, start.plan);
  io(start.seed);
  io(start.scenario);
  transfer(io, start.team);
  io(start.under_way);
  io.bytes(start.pack);
}

void transfer(const auto& io, Is<Snapshot> auto& snapshot) {
  io(snapshot.epoch);
  io.bytes(snapshot.run);
}

void transfer(const auto& io, Is<Turns> auto& turns) {
  io(turns.epoch);
  transfer(io, turns.first);
  io.size(turns.turns);
  for (auto& turn : turns.turns) io.bytes(turn);
}

void transfer(const auto& io, Is<Status> auto& status) {
  io.text(status.paused_by);
  io.text(status.waiting_for);
  io(status.speed, 1, 8000);
  transfer(io, status.delay);
}

void transfer(const auto& io, Is<Farewell> auto& farewell) {
  io(farewell.reason, Farewell::Reason::closed, Farewell::Reason::desync);
  io.text(farewell.name);
  io.text(farewell.detail);
  transfer(io, farewell.tick);
}

void transfer(const auto& io, Is<PackedTurn> auto& turn) {
  io.presence(turn.check);
  if (turn.check) io(*turn.check);
  io.size(turn.commands);
  for (auto& command : turn.commands) transfer(io, command);
}

template <class Message>
Bytes encode_one_of(const Message& message) {
  Writer writer;
  writer.integer(message.index());
  std::visit([&](const auto& what) { transfer(Out{{writer}}, what); }, message);
  return std::move(writer.written);
}

template <class... Kinds>
std::optional<std::variant<Kinds...>> decode_one_of(ByteView bytes,
                                                    std::type_identity<std::variant<Kinds...>>) {
  Reader reader(bytes);
  std::array<std::variant<Kinds...>, sizeof...(Kinds)> blanks{Kinds{}...};
  auto& message = blanks[reader.within<std::size_t>(0, blanks.size() - 1)];
  std::visit([&](auto& what) { transfer(In{{reader}}, what); }, message);
  if (!reader.whole()) return std::nullopt;
  return std::move(message);
}

}  // namespace

Bytes encode(const ToHost& message) { return encode_one_of(message); }
Bytes encode(const ToGuest& message) { return encode_one_of(message); }

Bytes encode(const PackedTurn& turn) {
  Writer writer;
  transfer(Out{{writer}}, turn);
  return std::move(writer.written);
}

std::optional<ToHost> decode_to_host(ByteView bytes) {
  return decode_one_of(bytes, std::type_identity<ToHost>());
}

std::optional<ToGuest> decode_to_guest(ByteView bytes) {
  return decode_one_of(bytes, std::type_identity<ToGuest>());
}

std::optional<PackedTurn> decode_turn(ByteView bytes) {
  Reader reader(bytes);
  PackedTurn turn;
  transfer(In{{reader}}, turn);
  if (!reader.whole()) return std::nullopt;
  return turn;
}

std::string explain(const Farewell& farewell) {
  using enum Farewell::Reason;
  switch (farewell.reason) {
    case closed: return tr("The host has closed the game.");
    case finished: return tr("The match has run its time.");
    case version: return tr("The host has another version of Sandtable.");
    case content:
      return tr("The host's game differs from yours. Its mods: {}. Yours: {}.",
                farewell.detail.empty() ? tr("none") : farewell.detail,
                farewell.name.empty() ? tr("none") : farewell.name);
    case password: return tr("The password is wrong.");
    case full: return tr("The game is full.");
    case busy: return tr("The host is busy. Try again in a moment.");
    case removed: return tr("The host has removed you from the game.");
    case too_slow: return tr("The others could not wait for you any longer.");
    case malformed: return tr("The host could not read a message of yours.");
    case oversized: return tr("A message of yours was too large.");
    case out_of_turn: return tr("You sent something that you may not, or not at that time.");
    case too_fast: return tr("You sent more than the host allows.");
    case desync:
      return tr("The match went differently for {} at tick {}, in {}.", farewell.name,
                farewell.tick.raw, farewell.detail);
    case unreachable: return tr("Nobody answers at that address.");
    case lost: return tr("The connection to the host was lost.");
    case unusable: return tr("What the host sent cannot be used: {}", farewell.detail);
  }
  return {};
}

std::string news_of(const Line& line) {
  using enum Line::Kind;
  switch (line.kind) {
    case joined: return tr("{} has joined.", line.name);
    case left: return tr("{} has left.", line.name);
    case dropped: return tr("{} has dropped out, and the AI stands in.", line.name);
    case returned: return tr("{} is back in command.", line.name);
    default: return line.text;
  }
}

}  // namespace sandtable::runtime::net

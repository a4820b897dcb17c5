#pragma once

#include <variant>

#include "formats/base/bytes.hpp"
#include "formats/link/setup.hpp"
#include "runtime/net/secrets.hpp"
#include "sim/orders/command.hpp"

// All that passes between a host and its guests. See docs/network.md.
namespace sandtable::runtime::net {

inline constexpr std::int32_t protocol_version = 1;
inline constexpr std::size_t most_players = 8, most_members = 16;
// Bytes.
inline constexpr std::size_t longest_name = 48, longest_remark = 240;
inline constexpr std::size_t largest_to_host = 64 << 10, largest_to_guest = 256 << 20;

// It rises whenever the host's run starts or jumps, so that what concerns an earlier one is known.
using Epoch = std::int32_t;
// A hash for each column of the state.
using Digest = std::vector<std::uint32_t>;

// A command whose units, if it is an order, are packed by a Selections.
struct PackedCommand {
  sim::Command command;
  Bytes units;
};

// What is to be played.
struct Plan {
  std::string mission;
  formats::Setup setup;
};

struct Member {
  std::string name;
  std::optional<sim::TeamIndex> team;  // with none, a spectator
  bool ready = false;
  bool present = true;  // a player who has dropped out keeps the seat
};

// From a guest.

struct Hello {
  std::uint32_t simulation_version = 0;
  std::uint64_t content = 0;
  std::string mods, name;
  Ticket ticket;  // its holder is the same whenever that person comes back to this host
  Bytes proof;    // of the password
};
struct Choice {
  std::optional<sim::TeamIndex> team;
  std::optional<formats::RecordId> faction;
  bool ready = false;
};
struct Remark {
  std::string text;
  bool to_allies = false;
};
struct Pause {
  bool paused = false;
};
struct Request {
  Epoch epoch = 0;
  sim::Ticks seen;  // the tick that the sender had reached
  PackedCommand what;
};
struct Progress {
  Epoch epoch = 0;
  sim::Ticks tick;
  bool held = false;
};
struct Mismatch {
  Epoch epoch = 0;
  sim::Ticks tick;
  Digest digest;
};
using ToHost = std::variant<Hello, Choice, Remark, Pause, Request, Progress, Mismatch>;

// From the host.

// It comes first, and its first member keeps its place in every version.
struct Challenge {
  std::int32_t protocol = protocol_version;
  Bytes salt, nonce;
  bool locked = false;
};
struct Roster {
  Plan plan;
  std::vector<Member> members;
  std::uint8_t you = 0;
};
struct Line {
  enum class Kind : std::uint8_t { said, said_to_allies, joined, left, dropped, returned };

  Kind kind{};
  std::string name, text;
};
struct Start {
  Epoch epoch = 0;
  Plan plan;
  std::uint64_t seed = 0, scenario = 0;
  std::optional<sim::TeamIndex> team;
  bool under_way = false;  // a snapshot follows
  Bytes pack;              // for a reviewer
};
struct Snapshot {
  Epoch epoch = 0;
  Bytes run;
};
struct Turns {
  Epoch epoch = 0;
  sim::Ticks first;
  std::vector<Bytes> turns;  // each an encoded PackedTurn
};
struct Status {
  std::string paused_by, waiting_for;
  std::int32_t speed = 1000;  // thousandths
  sim::Ticks delay;
  bool operator==(const Status&) const = default;
};
struct Farewell {
  enum class Reason : std::uint8_t {
    closed,    // by the host
    finished,  // it has run for as long as was asked
    version,
    content,  // `detail` names the host's mods, and `name` the guest's
    password,
    full,
    busy,
    removed,
    too_slow,
    malformed,
    oversized,
    out_of_turn,
    too_fast,
    desync,  // `name` differs from the host at `tick`, in the fields that `detail` lists
    // A guest finds these for itself.
    unreachable,
    lost,
    unusable,  // `detail` says what is wrong with what the host sent
  };

  Reason reason{};
  std::string name, detail;
  sim::Ticks tick;
};
using ToGuest = std::variant<Challenge, Roster, Line, Start, Snapshot, Turns, Status, Farewell>;

struct PackedTurn {
  std::optional<std::uint32_t> check;  // of the digest after the tick
  std::vector<PackedCommand> commands;
};

[[nodiscard]] Bytes encode(const ToHost& message);
[[nodiscard]] Bytes encode(const ToGuest& message);
[[nodiscard]] Bytes encode(const PackedTurn& turn);
// Each is empty unless the bytes are exactly one message with every value in range.
[[nodiscard]] std::optional<ToHost> decode_to_host(ByteView bytes);
[[nodiscard]] std::optional<ToGuest> decode_to_guest(ByteView bytes);
[[nodiscard]] std::optional<PackedTurn> decode_turn(ByteView bytes);

// In the spoken language.
[[nodiscard]] std::string explain(const Farewell& farewell);
[[nodiscard]] std::string news_of(const Line& line);

}  // namespace sandtable::runtime::net

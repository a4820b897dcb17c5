#pragma once

#include <chrono>
#include <deque>
#include <mutex>

#include "runtime/match/lockstep.hpp"
#include "runtime/match/save_file.hpp"
#include "runtime/net/messages.hpp"

// The protocol knows no socket and no clock: it is told what arrives and what the time is, and is
// asked what to send.
namespace sandtable::runtime::net {

using Time = std::chrono::microseconds;
using Peer = std::uint32_t;

struct Parcel {
  enum class Way : std::uint8_t {
    sure,     // it arrives, and in order
    quick,    // it may be lost, and waits for nothing
    hang_up,  // it has no bytes, and ends the connection once all before it has arrived
  };

  Peer peer = 0;
  Way way{};
  Bytes bytes;
};

// A rate, with room for a burst.
class Allowance {
 public:
  explicit Allowance(double burst) : burst_(burst), left_(burst) {}

  [[nodiscard]] bool has_room(Time now, double per_second);
  // It may go into debt.
  void spend(std::size_t amount) { left_ -= static_cast<double>(amount); }

 private:
  double burst_, left_;
  Time counted_{};
};

// Bytes of orders. The players share the rate, so what each receives does not grow with their
// number or with the armies. Orders past it wait their turn.
inline constexpr double order_burst = 16 << 10;
[[nodiscard]] double order_rate(const std::vector<Member>& members);
[[nodiscard]] std::size_t size_of(const PackedCommand& packed);

// How things stand, for showing.
struct Room {
  Plan plan;
  std::vector<Member> members;    // empty until a guest is let in
  std::optional<std::size_t> me;  // a host with no display is no member
  bool playing = false;
  std::optional<Farewell> ended;
};

// A match to start, on a stage that knows this machine's seat.
struct Kickoff {
  Playable playable;
  std::uint64_t seed = 0;
  bool under_way = false;
  bool review = false;  // its game is one that the host has sent
};
[[nodiscard]] Result<Kickoff> prepare(const formats::Pack& pack, const Plan& plan,
                                      std::uint64_t seed, std::optional<sim::TeamIndex> team);

// What two machines must agree on: the whole game, with its mods.
struct Edition {
  std::uint64_t hash = 0;
  std::string mods;
};
[[nodiscard]] Edition edition_of(const formats::Pack& pack);

// The teams that people may command: in a campaign, those that fight on the player's side.
[[nodiscard]] std::vector<sim::TeamIndex> open_teams(const formats::Content& content,
                                                     const Plan& plan);

// One machine's end of a network game. Any thread may call any member.
class Session : public Lockstep {
 public:
  virtual void connected(Peer peer) = 0;
  virtual void received(Peer peer, ByteView bytes) = 0;
  virtual void disconnected(Peer peer) = 0;
  // Call every few milliseconds. The other members take this as the time.
  virtual void update(Time now) = 0;
  [[nodiscard]] std::vector<Parcel> take_parcels();

  virtual void choose(const Choice& choice) = 0;
  virtual void leave() = 0;

  [[nodiscard]] Room room() const;
  [[nodiscard]] Bulletin bulletin() const override;
  // It rises when the room or the bulletin may have changed.
  [[nodiscard]] std::uint64_t revision() const;
  // The lines that have come since the last call, as text.
  [[nodiscard]] std::vector<std::string> take_news();

 protected:
  using Lock = std::scoped_lock<std::recursive_mutex>;

  void hear(Line line);
  [[nodiscard]] Time tick_length() const;
  // Whether the run is of the present match, and not one that has yet to be closed.
  [[nodiscard]] bool is_current(const Run& run) const { return run.stage().scenario == scenario; }

  mutable std::recursive_mutex mutex;
  Time now{};
  std::vector<Parcel> parcels;
  Room shown;
  Status status;
  std::uint64_t changes = 0;
  Epoch epoch = 0;
  std::shared_ptr<const sim::Scenario> scenario;

 private:
  std::deque<std::pair<Time, Line>> lines_;
  std::size_t unread_ = 0;
};

}  // namespace sandtable::runtime::net

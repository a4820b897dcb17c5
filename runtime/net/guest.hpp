#pragma once

#include <map>

#include "runtime/net/selections.hpp"
#include "runtime/net/session.hpp"

namespace sandtable::runtime::net {

struct GuestOptions {
  std::string name, password;
  std::string secret;  // with the name, it takes a seat back after a drop
};

// The end that joins a host, and runs the ticks that it is sent.
class Guest final : public Session {
 public:
  // A reviewer's pack may be empty.
  Guest(formats::Pack pack, GuestOptions options);

  // The match that the host has begun since the last call, if any. It may take a while to link.
  [[nodiscard]] std::optional<Kickoff> take_kickoff();

  void connected(Peer peer) override;
  void received(Peer peer, ByteView bytes) override;
  void disconnected(Peer peer) override;
  void update(Time time) override;
  void choose(const Choice& choice) override;
  void leave() override { give_up({Farewell::Reason::closed}); }

  [[nodiscard]] std::optional<Turn> next(const Run& run, Local local) override;
  void stepped(const Run& run) override;
  [[nodiscard]] Role role() const override;
  void say(std::string_view text, bool to_allies) override;
  void set_paused(bool paused) override;

 private:
  void send(const ToHost& message, Parcel::Way way = Parcel::Way::sure);
  void give_up(Farewell farewell);
  void refuse(std::string fault);
  void enter(Epoch next);

  void take(const Challenge& challenge);
  void take(Roster roster);
  void take(Line line) { hear(std::move(line)); }
  void take(Start start);
  void take(Snapshot snapshot);
  void take(Turns turns);
  void take(Status next);
  void take(Farewell farewell);

  void send_orders(const sim::Simulation& simulation);
  [[nodiscard]] bool is_due();
  [[nodiscard]] std::optional<Turn> unpack_turn(const sim::Simulation& simulation);

  const formats::Pack pack_;
  const GuestOptions options_;
  const Edition edition_;
  std::optional<Peer> host_;
  bool greeted_ = false;
  std::optional<Farewell> farewell_;  // it is shown once the turns before it have been run

  std::optional<Start> start_;
  std::optional<sim::TeamIndex> team_;
  std::optional<Bytes> snapshot_;
  bool awaits_snapshot_ = false, halted_ = false;
  std::map<sim::Ticks, Bytes> turns_;
  std::size_t turn_bytes_ = 0;
  sim::Ticks tick_, first_missing_;
  std::optional<std::uint32_t> check_;  // of the turn that is being run
  Selections incoming_, outgoing_;
  std::deque<sim::Command> orders_;
  Allowance allowance_{order_burst};

  Time due_{}, reported_{}, window_ends_{};
  bool held_ = false;
  std::int32_t least_spare_ = 0, surplus_ = 0;  // turns in hand
};

}  // namespace sandtable::runtime::net

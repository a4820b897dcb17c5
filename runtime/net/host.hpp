#pragma once

#include <list>
#include <map>

#include "runtime/net/selections.hpp"
#include "runtime/net/session.hpp"

namespace sandtable::runtime::net {

struct HostOptions {
  std::string name;  // of the person at this machine; empty if there is none
  std::string password;
  bool review = false;  // it shows an author's Play: guests only watch, and are sent the game
  std::optional<sim::Ticks> last_tick;
};

// The end that lets people in, sets the pace, and says which orders run on which tick.
class Host final : public Session {
 public:
  Host(formats::Pack pack, HostOptions options);

  // In the lobby. Guests must say again that they are ready.
  void set_plan(Plan plan);
  // Why the match cannot start yet, if it cannot.
  [[nodiscard]] std::string obstacle() const;
  [[nodiscard]] Result<Kickoff> start(std::uint64_t seed);
  // In a review, call it for each Play.
  void present(Playable playable);
  // A player who is removed loses the seat.
  void remove(std::string_view name);

  void connected(Peer peer) override;
  void received(Peer peer, ByteView bytes) override;
  void disconnected(Peer peer) override;
  void update(Time time) override;
  void choose(const Choice& choice) override;
  void leave() override { end({Farewell::Reason::closed}); }
  void end(const Farewell& farewell);

  [[nodiscard]] std::optional<Turn> next(const Run& run, Local local) override;
  void stepped(const Run& run) override;
  [[nodiscard]] Role role() const override { return options_.review ? Role::author : Role::host; }
  void say(std::string_view text, bool to_allies) override;
  void set_paused(bool paused) override;

 private:
  using Reason = Farewell::Reason;

  enum class Stand : std::uint8_t {
    in_lobby,
    needs_start,
    needs_snapshot,
    catching_up,  // nobody waits for it, and the AI still has its team
    in_step,
  };
  struct Person {
    Member member;
    bool local = false;
    std::optional<Peer> peer;
    Bytes ticket;
    Stand stand = Stand::in_lobby;
    bool was_dropped = false;
    sim::Ticks reached;
    bool held = false;
    double lag = 0;  // ticks from the host's running one to its hearing that this person has
    std::optional<Time> awaited_since;
    std::deque<Request> requests;
    Selections selections;
    Allowance orders{order_burst}, remarks{8};
  };
  struct Caller {
    Time since{};
    Bytes nonce;
    Allowance messages{2000}, bytes{256 << 10};
  };
  struct Tenant {
    sim::UnitId unit{};
    sim::TeamIndex team = 0;
    sim::Ticks since;
  };

  // host_room.cpp
  void send(Peer peer, const ToGuest& message, Parcel::Way way = Parcel::Way::sure);
  void announce(const Line& line, const Person* allies_of = nullptr);
  void dismiss(Peer peer, const Farewell& farewell);
  void lose(Peer peer, bool keeps_seat);
  void note_room();
  [[nodiscard]] Person* person_at(Peer peer);
  [[nodiscard]] Person* local_person();
  [[nodiscard]] std::optional<sim::TeamIndex> seat_for_newcomer() const;
  [[nodiscard]] std::size_t players() const;
  void admit(Peer peer, const Hello& hello);
  [[nodiscard]] std::optional<Reason> refusal_of(const Caller& caller, const Hello& hello);
  // Each says whether the message was in its turn.
  bool take(Person& person, const Choice& choice);
  bool take(Person& person, const Remark& remark);
  bool take(Person& person, const Pause& pause);

  // host_match.cpp
  bool take(Person& person, Request request);
  bool take(Person& person, const Progress& progress);
  bool take(Person& person, const Mismatch& mismatch);
  [[nodiscard]] Start start_for(const Person& person, bool under_way);
  void follow_jump(const Run& run);
  void send_snapshots(const Run& run);
  [[nodiscard]] bool waits(bool held);
  void set_status(Status next);
  void hand_over_teams(Turn& turn);
  void add_orders(Person& person, const sim::Simulation& simulation, Turn& turn);
  void note_tenants(const sim::Units& units);

  const formats::Pack pack_;
  const HostOptions options_;
  const Edition edition_;
  const Bytes salt_, key_;
  std::map<Peer, Caller> callers_;
  std::list<Person> people_;
  Allowance hellos_{20};
  bool roster_stale_ = false, status_stale_ = false;
  Time told_{};

  std::optional<Playable> playable_;
  std::uint64_t seed_ = 0, scenario_hash_ = 0;
  sim::Ticks tick_;
  Time due_{}, next_snapshot_{};
  std::optional<Time> pause_ends_;
  std::map<sim::TeamIndex, sim::Control> seats_;  // the teams that people began with
  Selections outgoing_;
  PackedTurn turn_;                       // that is being run
  std::deque<Bytes> recent_;              // the last few turns
  std::map<sim::Ticks, Digest> digests_;  // the latest
  std::vector<Tenant> tenants_;           // by row
};

}  // namespace sandtable::runtime::net

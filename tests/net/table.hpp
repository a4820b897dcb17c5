#pragma once

#include <list>
#include <map>
#include <random>

#include "runtime/net/guest.hpp"
#include "runtime/net/host.hpp"
#include "tests/authoring/authoring.hpp"

namespace sandtable::tests {

namespace net = runtime::net;
using Reason = net::Farewell::Reason;

// "clash" is a skirmish of three teams with `each` tough tanks, and "raid" a campaign mission in
// which the player has an AI ally.
[[nodiscard]] formats::Pack tank_game(int each = 6, const std::string& more_edits = {});

// Changes one value of its state.
void corrupt(runtime::Run& run);
// Waits, by the real clock, for as long as a loaded machine may need.
[[nodiscard]] bool comes_true(const std::function<bool()>& condition);

// One machine at the table.
struct Machine {
  std::shared_ptr<net::Session> session;
  std::optional<runtime::Run> run;
  runtime::Lockstep::Local local;
  net::Peer peer = 0;
  bool frozen = false;      // its game runs no turns
  std::size_t traffic = 0;  // bytes both ways, with an estimate of the headers
  std::array<net::Time, 2> last_sure{};

  [[nodiscard]] const sim::Simulation& simulation() const { return run->simulation(); }
  [[nodiscard]] std::optional<Reason> fate() const;
  [[nodiscard]] std::vector<sim::UnitId> army(sim::TeamIndex team) const;
};

// A host and its guests on a make-believe network, in make-believe time.
class Table {
 public:
  explicit Table(formats::Pack game = tank_game(), const net::HostOptions& options = {"Ann"});

  Machine& join(const std::string& name, const std::string& password = {},
                const formats::Pack* own = nullptr);
  // As if its cable were pulled, and both ends had noticed.
  void cut(Machine& guest);
  // Everyone says that they are ready, and the match runs for a second.
  void start();
  void pass(net::Time time);
  // As if the guest had sent it.
  void forge(const Machine& guest, ByteView bytes) { host->received(guest.peer, bytes); }
  // Holds the host until the others have caught up.
  void settle();

  formats::Pack pack;
  std::shared_ptr<net::Host> host;
  Machine home;
  std::list<Machine> guests;
  net::Time latency = std::chrono::milliseconds(10), jitter{};  // each way
  int loss_percent = 0;
  std::vector<Bytes> overheard;  // all that guests have sent

 private:
  void post(Machine& guest, bool to_host, net::Parcel parcel);
  void exchange();

  net::Time now_{};
  std::multimap<net::Time, std::function<void()>> in_flight_;
  std::mt19937 random_{7};  // NOLINT(bugprone-random-generator-seed)
};

}  // namespace sandtable::tests

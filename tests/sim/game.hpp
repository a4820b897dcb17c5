#pragma once

#include <gmock/gmock.h>

#include <cstdlib>
#include <ostream>

#include "sim/math/geometry.hpp"
#include "tests/battles/battle.hpp"

namespace sandtable::sim {

inline std::ostream& operator<<(std::ostream& out, Point point) {
  return out << '(' << point.x.raw << ", " << point.z.raw << ") mm";
}

}  // namespace sandtable::sim

namespace sandtable::tests {

using namespace sim;

// A battle under way, with short words for what tests ask of it.
class Game : public Simulation {
 public:
  explicit Game(const Battle& battle, std::uint64_t seed = 1)
      : Simulation(battle.start(seed)), pending_(battle.opening) {}

  void give(Command command) { pending_.push_back(std::move(command)); }
  void send(UnitId unit, OrderKind kind, Point point = {}, bool queued = false) {
    give(Order{.kind = kind, .team = team(unit), .units{unit}, .point = point, .queued = queued});
  }
  void send(UnitId unit, OrderKind kind, UnitId target) {
    give(Order{.kind = kind, .team = team(unit), .units{unit}, .target = target});
  }

  void run(Ticks time) {
    for (std::int32_t done = 0; done < time.raw; ++done) step(std::exchange(pending_, {}));
  }
  // Says whether `done` came true in time. It is asked after every tick.
  template <class Done>
  [[nodiscard]] bool run_until(Ticks limit, Done done) {
    for (std::int32_t tick = 0; tick < limit.raw; ++tick) {
      run(Ticks{1});
      if (done()) return true;
    }
    return false;
  }
  [[nodiscard]] bool settles_within(Ticks limit) {
    return run_until(limit, [this] { return at_rest(); });
  }

  [[nodiscard]] const Units& units() const { return state().units; }
  [[nodiscard]] bool lives(UnitId unit) const { return row_of(unit).has_value(); }
  [[nodiscard]] Point where(UnitId unit) const { return units().position[row(unit)]; }
  [[nodiscard]] std::int32_t health(UnitId unit) const { return units().health[row(unit)].raw; }
  [[nodiscard]] Angle heading(UnitId unit) const { return units().heading[row(unit)]; }
  [[nodiscard]] OrderKind doing(UnitId unit) const { return units().task[row(unit)].kind; }
  [[nodiscard]] bool passable(TypeIndex type, Point point) {
    return ground_cost(0, type, point) != impassable;
  }
  [[nodiscard]] bool is(UnitId unit, int conditions) const {
    return units().has(row(unit), conditions);
  }
  [[nodiscard]] std::vector<UnitId> all(TypeIndex type) const {
    std::vector<UnitId> found;
    for (Row row = 0; row < units().rows(); ++row) {
      if (units().alive(row) && units().type[row] == type) found.push_back(units().id[row]);
    }
    return found;
  }
  [[nodiscard]] bool at_rest() const {
    return std::ranges::all_of(units().travel,
                               [](Travel travel) { return travel == Travel::still; });
  }
  [[nodiscard]] std::int32_t longest_stall_seconds() const {
    return std::ranges::max(units().stalled_seconds);
  }

 private:
  [[nodiscard]] Row row(UnitId unit) const { return row_of(unit).value(); }
  [[nodiscard]] TeamIndex team(UnitId unit) const { return units().team[row(unit)]; }

  std::vector<Command> pending_;
};

MATCHER_P2(IsNear, point, distance_m, "is near " + testing::PrintToString(point)) {
  return within(arg, point, metres(distance_m));
}

// How many seeds a property test tries. SANDTABLE_SWEEP multiplies it, for long runs.
inline std::uint64_t sweep(std::uint64_t quick) {
  const char* const factor = std::getenv("SANDTABLE_SWEEP");
  return quick * (factor == nullptr ? 1 : std::stoull(factor));
}

}  // namespace sandtable::tests

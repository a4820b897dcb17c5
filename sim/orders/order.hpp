#pragma once

#include <optional>
#include <vector>

#include "sim/scenario/scenario.hpp"

namespace sandtable::sim {

enum class OrderKind : std::uint8_t {
  stop,          // forgets all orders; this is also what an idle unit is doing
  hold,          // stands firm: fires, but neither chases nor makes way
  move,          // to `point`, firing on the way without stopping
  attack_move,   // to `point`, fighting whatever it meets
  attack,        // the hostile `target`
  force_attack,  // any `target`, or the ground at `point` if there is none
  patrol,        // attack-moves between here and `point` for ever; queued patrols add points
  guard,         // follows the friendly `target` and fights near it
};

constexpr bool goes_to_point(OrderKind kind) {
  return kind == OrderKind::move || kind == OrderKind::attack_move || kind == OrderKind::patrol;
}

// What a player, a script or the AI asks of some of one team's units.
struct Order {
  OrderKind kind = OrderKind::stop;
  TeamIndex team = 0;
  std::vector<UnitId> units;  // dead ones and other teams' are skipped
  Point point;
  bool relative = false;  // `point` is an offset from each unit, and no formation is made
  UnitId target = UnitId::none;
  Formation formation = Formation::box;
  std::optional<Angle> facing;  // of the formation; by default the direction of travel
  bool keep_pace = false;       // everyone moves at the speed of the slowest
  bool queued = false;          // after the units' present orders, not instead of them

  bool operator==(const Order&) const = default;
};

}  // namespace sandtable::sim

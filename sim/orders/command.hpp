#pragma once

#include <variant>

#include "sim/math/random.hpp"
#include "sim/orders/order.hpp"

namespace sandtable::sim {

// Lays a surface over cells, as when a bridge is built or falls.
struct Resurface {
  CellRect cells;
  SurfaceIndex surface = 0;
  bool operator==(const Resurface&) const = default;
};

// Brings a new unit or structure into the world.
struct Spawn {
  TypeIndex type = 0;
  TeamIndex team = 0;
  Point at;
  bool operator==(const Spawn&) const = default;
};

// The identity of the unit that a match's `ordinal`th Spawn makes, counting from zero.
constexpr UnitId spawned_id(std::uint32_t ordinal) { return UnitId{random_bits(0, ordinal) | 1}; }

// All that reaches a running simulation from outside.
using Command = std::variant<Order, Resurface, Spawn>;

}  // namespace sandtable::sim

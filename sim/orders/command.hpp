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

enum class DirectiveKind : std::uint8_t {
  produce,   // `unit` queues one of type `index`
  build,     // `unit` founds a structure of type `index` at `point`; a bridge runs on to `end`
  research,  // `unit` queues technology `index`
  cancel,    // `unit` drops its `index`th job, or stops being built; the cost comes back
  rally,     // what `unit` makes goes to `point`
  use,       // ability `index` at `point`
  license,   // type `index` to the allied team `ally`
  buy,       // `amount` of resource `index`
  sell,
};

// What a player, a script or the AI asks of a team's economy.
struct Directive {
  DirectiveKind kind{};
  TeamIndex team = 0;
  UnitId unit = UnitId::none;
  std::uint16_t index = 0;
  Point point, end;
  TeamIndex ally = 0;
  Amount amount;
  bool operator==(const Directive&) const = default;
};

// Makes a team an ally of those on `side` and an enemy of the rest.
struct ChangeSide {
  TeamIndex team = 0;
  SideIndex side = 0;  // below the number of teams, or one that some team began on
  bool operator==(const ChangeSide&) const = default;
};

// Adds to a team's stock, or takes from it.
struct Grant {
  TeamIndex team = 0;
  ResourceIndex resource = 0;
  Amount amount;
  bool operator==(const Grant&) const = default;
};

// Hands a team to the AI, or takes it back.
struct SetControl {
  TeamIndex team = 0;
  Control control = Control::ai;
  bool operator==(const SetControl&) const = default;
};

// The identity of the unit that a match's `ordinal`th Spawn makes, counting from zero.
constexpr UnitId spawned_id(std::uint32_t ordinal) { return UnitId{random_bits(0, ordinal) | 1}; }

// All that reaches a running simulation from outside.
using Command = std::variant<Order, Resurface, Spawn, Directive, ChangeSide, Grant, SetControl>;

}  // namespace sandtable::sim

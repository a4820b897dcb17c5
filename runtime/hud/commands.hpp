#pragma once

#include <array>

#include "formats/base/language.hpp"
#include "runtime/hud/bindings.hpp"
#include "sim/orders/order.hpp"

// What the player can order, for both the buttons and the keyboard.
namespace sandtable::runtime {

struct OrderEntry {
  sim::OrderKind kind;
  Action action;
  const char* help;
  const char* doing;  // of a unit that has the order
};

inline constexpr auto order_entries = std::to_array<OrderEntry>({
    {sim::OrderKind::move, Action::move, marked("Go to a place without stopping to fight."),
     marked("Moving")},
    {sim::OrderKind::attack_move, Action::attack_move,
     marked("Go to a place, fighting whatever is met."), marked("Advancing")},
    {sim::OrderKind::attack, Action::attack, marked("Chase and fire on one enemy."),
     marked("Attacking")},
    {sim::OrderKind::force_attack, Action::force_attack,
     marked("Fire on the ground, or on any unit."), marked("Firing")},
    {sim::OrderKind::stop, Action::stop, marked("Forget all orders."), marked("Ready")},
    {sim::OrderKind::hold, Action::hold, marked("Stand firm and fire, but never chase."),
     marked("Holding")},
    {sim::OrderKind::patrol, Action::patrol, marked("Go to a place and back, fighting on the way."),
     marked("Patrolling")},
    {sim::OrderKind::guard, Action::guard, marked("Follow a friend and fight near it."),
     marked("Guarding")},
});

[[nodiscard]] constexpr const OrderEntry& entry_of(sim::OrderKind kind) {
  for (const OrderEntry& entry : order_entries) {
    if (entry.kind == kind) return entry;
  }
  return order_entries[0];
}

struct FormationEntry {
  sim::Formation formation;
  Action action;
};

inline constexpr auto formation_entries = std::to_array<FormationEntry>({
    {sim::Formation::box, Action::box},
    {sim::Formation::line, Action::line},
    {sim::Formation::column, Action::column},
    {sim::Formation::wedge, Action::wedge},
});

}  // namespace sandtable::runtime

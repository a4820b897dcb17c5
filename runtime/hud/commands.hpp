#pragma once

#include <array>

#include "sim/orders/order.hpp"

// The names and keys of what the player can order, for both the buttons and the keyboard.
namespace sandtable::runtime {

struct OrderEntry {
  sim::OrderKind kind;
  char key;
  const char *title, *help;
  const char* doing;  // of a unit that has the order
};

inline constexpr auto order_entries = std::to_array<OrderEntry>({
    {sim::OrderKind::move, 'M', "Move", "Go to a place without stopping to fight.", "Moving"},
    {sim::OrderKind::attack_move, 'A', "Attack-move", "Go to a place, fighting whatever is met.",
     "Advancing"},
    {sim::OrderKind::attack, 'T', "Attack", "Chase and fire on one enemy.", "Attacking"},
    {sim::OrderKind::force_attack, 'F', "Force-attack", "Fire on the ground, or on any unit.",
     "Firing"},
    {sim::OrderKind::stop, 'S', "Stop", "Forget all orders.", "Ready"},
    {sim::OrderKind::hold, 'H', "Hold", "Stand firm and fire, but never chase.", "Holding"},
    {sim::OrderKind::patrol, 'P', "Patrol", "Go to a place and back, fighting on the way.",
     "Patrolling"},
    {sim::OrderKind::guard, 'G', "Guard", "Follow a friend and fight near it.", "Guarding"},
});

[[nodiscard]] constexpr const OrderEntry& entry_of(sim::OrderKind kind) {
  for (const OrderEntry& entry : order_entries) {
    if (entry.kind == kind) return entry;
  }
  return order_entries[0];
}

struct FormationEntry {
  sim::Formation formation;
  char key;
  const char* title;
};

inline constexpr auto formation_entries = std::to_array<FormationEntry>({
    {sim::Formation::box, 'Z', "Box"},
    {sim::Formation::line, 'X', "Line"},
    {sim::Formation::column, 'C', "Column"},
    {sim::Formation::wedge, 'V', "Wedge"},
});

inline constexpr char keep_pace_key = 'K';

}  // namespace sandtable::runtime

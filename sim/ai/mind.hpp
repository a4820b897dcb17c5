#pragma once

#include <array>

#include "sim/orders/order.hpp"

// All that an AI carries from one look at the match to the next. It is part of the state.
namespace sandtable::sim {

// A unit of another side, as one team last saw it.
struct Foe {
  UnitId id{};
  Point at;
  Ticks seen;
  Permille health;  // zero once it was seen to die
  TypeIndex type = 0;
  GroupIndex group = no_group;
  TeamIndex team = 0, known_to = 0;
  bool neutral = false;
  bool lost = false;  // it is no longer at `at`
};

// What one of a team's mobile units is for. Those below `scout` make a squad each.
enum class Duty : std::uint8_t {
  reserve,
  army,
  reinforcement,
  ward,    // it must not be lost
  convoy,  // it must arrive
  first_post,
  scout = first_post + 3,
  first_gatherer,  // and one more for each resource
};
inline constexpr std::size_t squad_count = static_cast<std::size_t>(Duty::scout);

constexpr Duty nth(Duty first, std::size_t place) {
  return static_cast<Duty>(static_cast<std::size_t>(first) + place);
}

enum class Purpose : std::uint16_t {
  muster,
  defend,
  attack,
  search,
  advance,
  capture,
  hold,
  retreat,
  reinforce,
  shelter,
  strike,
};

struct Squad {
  Point at, goal;
  Ticks since;  // it took up its purpose
  Ticks ordered_at;
  std::int32_t size = 0;
  Purpose purpose{};
  OrderKind order = OrderKind::stop;
  bool in_step = false;
};

enum class Budget : std::uint8_t { army, economy, research, defence };

struct Mind {
  UnitId quarry{};                      // what the army set out for
  std::int64_t opening_strength = -1;   // below zero before its first look
  std::array<std::int64_t, 4> spent{};  // by Budget
  Point home;
  Point front;   // where it takes the enemy to be
  Point search;  // where the army is looking, if it is
  std::array<Point, limits::resources> deposits{};
  Ticks prospected_at, reassigned_at, bridged_at;
  Ticks idle_since;              // when its last attack ended
  std::int32_t saving_for = -1;  // a type
  std::uint32_t looks = 0;
  Ticks gained_at;  // when an enemy structure last fell, or it last tried to force the issue
  std::uint32_t wants_bridge = 0;  // a flag: it is saving for one
  std::array<Squad, squad_count> squads{};
};

}  // namespace sandtable::sim

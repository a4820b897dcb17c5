#pragma once

#include <cstdint>

#include "sim/orders/refusal.hpp"
#include "sim/scenario/scenario.hpp"
#include "sim/world/mission_reports.hpp"

// What the simulation tells the outside about a tick.
namespace sandtable::sim {

enum class EventKind : std::uint8_t {
  shot,      // `unit` at `at` fired `weapon` towards `other`
  hit,       // `unit` at `at` was struck by a shot from `other`
  death,     // `unit` died at `at`
  blast,     // a shell from `other`, of `type`'s `weapon`, burst at `at`
  ability,   // `team`'s ability number `weapon` took effect at `at`
  finished,  // `unit` was made or built
  captured,  // `unit` went over to `team`
};

struct Event {
  EventKind kind{};
  std::uint8_t weapon = 0;
  TeamIndex team = 0;  // of `unit`
  bool other_flies = false;
  TypeIndex type = 0;         // of `unit`
  std::uint16_t seen_by = 0;  // a bit for each side that sees `unit`
  UnitId unit{};
  Point at, other;
};

// What is wrong with a unit, or special about it, as bits.
namespace condition {
inline constexpr std::uint8_t unfinished = 1, unpowered = 2, unpaid = 4, routed = 8, pinned = 16,
                              neutral = 32;
// No radar covers it, so it fires only as far as it sees.
inline constexpr std::uint8_t short_sighted = 64;
// The mission gave it its orders, so the AI leaves it alone while they last.
inline constexpr std::uint8_t scripted = 128;
inline constexpr std::uint8_t inert = unfinished | neutral;
inline constexpr std::uint8_t holds_fire = inert | unpowered | unpaid | routed | pinned;
}  // namespace condition

struct TeamStatus {
  Goods stock{};
  Goods income{};  // in the last second, less what upkeep took
  std::int32_t tier = 1;
  std::int32_t supply_used = 0;  // queued units included
  std::int32_t supply_cap = -1;  // below zero there is none
  std::int32_t power_made = 0, power_drawn = 0;
  std::int32_t strength = 0;  // living units that count towards staying in the game
  std::int32_t commanders = 0, commanders_lost = 0;
  std::int32_t key_structures = 0, key_structures_lost = 0;
  std::int32_t recent_losses = 0;
  // For the whole match: units and structures, and whole resources of every kind together.
  std::int32_t made = 0, lost = 0, destroyed = 0, spent = 0;
  SideIndex side = 0;
  bool short_of_power = false, wages_unpaid = false, propaganda_unpaid = false;
  Control control = Control::none;
  AiStance stance = AiStance::free;
  std::uint16_t stance_node = 0;  // that set it, plus one
};

// Something that a team might make, research or use.
struct Offer {
  Goods cost{};
  Ticks time;  // to make or research it; for an ability, until it is ready again
  // Whatever the maker and the place. `wrong_faction` and `already_has` will not change, bar a
  // licence.
  std::optional<Refusal> refusal;
};

struct ChurnedCell {
  Cell cell;
  std::uint8_t depth = 0;  // 255 is fully churned
  bool operator==(const ChurnedCell&) const = default;
};

enum class JobKind : std::uint16_t { unit, technology, structure };

struct RosterEntry {
  UnitId id{};
  TypeIndex type = 0;
  TeamIndex team = 0;
  std::uint8_t rank = 0;
  Ticks killed_at{-1};  // below zero while it lives
};

// From the point of view of player_team().
enum class Outcome : std::uint8_t { undecided, victory, defeat, draw };

}  // namespace sandtable::sim

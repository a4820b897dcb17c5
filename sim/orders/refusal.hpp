#pragma once

#include <cstdint>
#include <string_view>

namespace sandtable::sim {

// Why a command cannot be carried out. A refused command changes nothing.
enum class Refusal : std::uint8_t {
  no_such_thing,
  no_units,
  no_target,
  cannot_obey,
  routing,
  neutral,
  unfinished,
  cannot_make,
  forbidden,
  wrong_faction,
  needs_tier,
  needs_technology,
  needs_structure,
  above_ceiling,
  already_has,
  queue_full,
  limit_reached,
  no_supply,
  too_dear,
  cooling_down,
  not_an_ally,
  not_traded,
  off_map,
  impassable_surface,
  too_steep,
  not_buildable,
  needs_water,
  not_over_water,
  too_long,
  site_taken,
  unexplored,
  too_far,
};

// A sentence for players, without its full stop.
[[nodiscard]] std::string_view reason(Refusal refusal);

}  // namespace sandtable::sim

#pragma once

#include <optional>
#include <span>

#include "sim/nav/nav_layer.hpp"

namespace sandtable::sim {

// A unit that follows a route picks a new aim after about this many cells.
inline constexpr std::int32_t cells_between_aims = 5;

struct Aim {
  Point at;                      // a straight line leads there
  std::size_t steps_passed = 0;  // leading steps of the route that are needed no more
};

// Whether the straight line is as good as any route, so that none need be sought.
[[nodiscard]] bool can_go_straight(const CostGrid& grid, Point from, Point goal);

// The farthest point along a route that is worth heading straight for. The route's gates only
// say which flow fields to follow, so units neither funnel through them nor need to start from
// the same place. Nothing if `from` has strayed off the route, if the ground has changed, or near
// the end of a route that was cut short.
[[nodiscard]] std::optional<Aim> next_aim(const NavLayer& layer, Point from,
                                          std::span<const RouteStep> steps, Point goal,
                                          bool route_is_new);

// For a unit in a queue: an aim that gives a wider berth to the corner which the line to `aim`
// grazes, if there is one. So a crowd fills an opening, instead of rounding its edge in file.
[[nodiscard]] Point swing_wide(const CostGrid& grid, Point from, Point aim);

}  // namespace sandtable::sim

#pragma once

#include <span>
#include <vector>

#include "sim/orders/order.hpp"

namespace sandtable::sim {

// The distance between neighbours in a formation of units up to this size.
[[nodiscard]] Length formation_spacing(Length largest_radius);

// `count` places around `centre`, rank by rank from the front and left to right within each.
[[nodiscard]] std::vector<Point> formation_points(Formation formation, std::size_t count,
                                                  Length spacing, Point centre, Angle facing);

// The same places, one for each of `positions`, shared out so that the ways there seldom cross.
[[nodiscard]] std::vector<Point> assign_places(Formation formation,
                                               std::span<const Point> positions, Length spacing,
                                               Point centre, Angle facing);

}  // namespace sandtable::sim

#pragma once

#include <cstdint>

#include "sim/math/units.hpp"

namespace sandtable::sim {

// A gate on a route.
struct RouteStep {
  std::uint16_t x = 0, z = 0;
  std::uint32_t cost = 0;  // from the route's start; it may wrap, so use only differences

  [[nodiscard]] Cell cell() const { return {x, z}; }
};

}  // namespace sandtable::sim

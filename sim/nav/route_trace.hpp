#pragma once

#include "sim/nav/nav_layer.hpp"
#include "sim/nav/survey.hpp"

namespace sandtable::sim {

// Walks a lone unit from `from` to `to` with the steering that units use. Nothing if either is
// off the map or blocked, or if there is no way. The layer must be repaired.
[[nodiscard]] std::optional<RouteTrace> trace_route(const NavLayer& layer, Point from, Point to);

}  // namespace sandtable::sim

#pragma once

#include "runtime/render/scene.hpp"

namespace sandtable::runtime {

// The areas that the player's side has still to reach, in a scene that shows a frame.
[[nodiscard]] std::vector<GroundCircle> objective_areas(const Scene& scene);

// A pointer over each unit that one of those objectives is about.
[[nodiscard]] std::vector<Pin> objective_beacons(const Scene& scene);

}  // namespace sandtable::runtime

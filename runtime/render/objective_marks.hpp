#pragma once

#include "runtime/render/scene.hpp"

namespace sandtable::runtime {

// The areas that the player's side has still to reach, in a scene that shows a frame.
[[nodiscard]] std::vector<GroundCircle> objective_areas(const Scene& scene);

// Whether the objective belongs to the side of the player's team.
[[nodiscard]] bool is_players(const Scene& scene, const sim::Objective& objective);

}  // namespace sandtable::runtime

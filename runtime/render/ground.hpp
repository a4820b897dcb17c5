#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <limits>
#include <numbers>

#include "formats/base/measures.hpp"
#include "runtime/render/scene.hpp"

namespace sandtable::runtime {

// Places on the map are doubles, as a float cannot tell centimetres apart 1,000 km out.
using Spot = glm::dvec2;   // metres east and south
using Place = glm::dvec3;  // metres east, up and south

[[nodiscard]] inline Spot as_spot(sim::Point point) {
  return Spot(point.x.raw, point.z.raw) * (1.0 / sim::millimetres_per_metre);
}
[[nodiscard]] inline sim::Point as_point(Spot spot) {
  return {from_metres(spot.x), from_metres(spot.y)};
}
[[nodiscard]] inline float as_radians(sim::Angle angle) {
  return static_cast<float>(angle.raw) * (2 * std::numbers::pi_v<float> / sim::full_turn);
}

// A scene's terrain and water in metres. Off the map it is as at the nearest edge.
class Ground {
 public:
  explicit Ground(const Scene& scene)
      : terrain_(*scene.terrain),
        cell_(to_metres(terrain_.cell_size)),
        water_(scene.stage->water_level ? to_metres(*scene.stage->water_level)
                                        : std::numeric_limits<double>::lowest()) {}

  [[nodiscard]] double cell() const { return cell_; }
  [[nodiscard]] Spot extent() const { return as_spot(terrain_.extent()); }
  [[nodiscard]] double span() const { return glm::max(extent().x, extent().y); }

  // The height of the land, or of the water over it.
  [[nodiscard]] double top(Spot spot) const {
    const Spot at = glm::clamp(spot / cell_, Spot(0), Spot(terrain_.width, terrain_.depth) - 1e-9);
    const sim::Cell cell{static_cast<std::int32_t>(at.x), static_cast<std::int32_t>(at.y)};
    const sim::Length* north = &terrain_.heights[terrain_.corner_index(cell)];
    const sim::Length* south = north + terrain_.width + 1;
    const auto across = [&](const sim::Length* row) {
      return row[0].raw + (row[1].raw - row[0].raw) * (at.x - cell.x);
    };
    const double land = glm::mix(across(north), across(south), at.y - cell.z);
    return glm::max(land * (1.0 / sim::millimetres_per_metre), water_);
  }
  [[nodiscard]] Place on_top(Spot spot) const { return {spot.x, top(spot), spot.y}; }

  // Rise over run eastwards and southwards, measured `reach` either side of `spot`.
  [[nodiscard]] glm::vec2 slope(Spot spot, double reach) const {
    const Spot east(reach, 0), south(0, reach);
    return Spot(top(spot + east) - top(spot - east), top(spot + south) - top(spot - south)) /
           (2 * reach);
  }

 private:
  const sim::Terrain& terrain_;
  double cell_, water_;
};

// How high flying units are drawn above the ground.
inline constexpr double flying_height = 13;
// How high a bridge's deck is drawn above the water.
inline constexpr float deck_height = 0.9F;

// What the picture needs of a unit type's rules.
struct Build {
  float radius = 1;
  bool flies = false, structure = false, armed = false, on_foot = false, bridge = false;
  int soldiers = 1;
};

[[nodiscard]] Build build_of(const formats::Stage& stage, sim::TypeIndex type);

}  // namespace sandtable::runtime

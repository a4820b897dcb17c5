#pragma once

#include <array>
#include <glm/common.hpp>
#include <glm/vec3.hpp>

#include "runtime/render/scene.hpp"

// The one sun and sky, shared by the baked ground and the shaders.
namespace sandtable::runtime {

// The sun stands in the west-south-west, two cells west for each one south, so that the ground's
// shadows can be traced from corner to corner.
inline constexpr sim::Cell sun_step{-2, 1};
inline constexpr glm::vec3 to_sun{-0.7155F, 0.6F, 0.3578F};
inline constexpr glm::vec3 sunlight{1.28F, 1.10F, 0.86F};  // linear, like the skylight
inline constexpr glm::vec3 skylight{0.29F, 0.38F, 0.50F};
inline constexpr glm::vec3 haze_colour{0.72F, 0.82F, 0.91F};

// How much of the light is left, out of 255, in each state of a FogView.
inline constexpr std::array<std::uint8_t, 3> fog_sights{0, 90, 255};

[[nodiscard]] inline glm::vec3 as_vector(formats::Colour colour) {
  return glm::vec3(colour.red, colour.green, colour.blue) / 255.0F;
}

[[nodiscard]] inline Rgba as_rgba(glm::vec3 colour, float alpha = 1) {
  const auto byte = [](float share) {
    return static_cast<std::uint8_t>(glm::clamp(share * 255 + 0.5F, 0.0F, 255.0F));
  };
  return {byte(colour.r), byte(colour.g), byte(colour.b), byte(alpha)};
}

[[nodiscard]] inline Rgba as_rgba(formats::Colour colour, std::uint8_t alpha = 255) {
  return {colour.red, colour.green, colour.blue, alpha};
}

}  // namespace sandtable::runtime

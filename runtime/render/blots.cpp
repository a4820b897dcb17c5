#include "runtime/render/blots.hpp"

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "runtime/render/light.hpp"
#include "runtime/render/noise.hpp"
#include "sim/math/random.hpp"

namespace sandtable::runtime {
namespace {

constexpr int side = 96;  // of one form

// Balls within the unit circle, smaller towards its edge. The last figure is the radius.
std::vector<glm::vec4> billows(int form) {
  std::vector<glm::vec4> balls{{0, 0, 0, 0.6F}};
  for (int ball = 1; ball < 22; ++ball) {
    const std::uint64_t bits = sim::random_bits(form, ball);
    const float out = 0.2F + 0.5F * static_cast<float>(bits & 255) / 255;
    const float angle = 2.4F * static_cast<float>(ball) + static_cast<float>(bits >> 8 & 255) / 255;
    const float radius =
        std::min(0.2F + 0.18F * static_cast<float>(bits >> 16 & 255) / 255, 0.97F - out);
    balls.emplace_back(out * std::cos(angle), out * std::sin(angle), 0.62F - 0.85F * out, radius);
  }
  return balls;
}

// Its thickness, and how squarely it faces a light at the upper left.
glm::vec2 puff_at(const std::vector<glm::vec4>& balls, glm::vec2 at) {
  const glm::vec3 light = glm::normalize(glm::vec3(-0.55F, 0.7F, 0.45F));
  float thickness = 0, lit = 0.5F * 1e-6F, total = 1e-6F;
  for (const glm::vec4& ball : balls) {
    const glm::vec2 across = (at - glm::vec2(ball)) / ball.w;
    const float inside = 1 - glm::dot(across, across);
    if (inside <= 0) continue;
    const float rise = std::sqrt(inside), weight = std::exp(14 * (ball.z + rise * ball.w)) * inside;
    thickness += inside * ball.w;
    lit += weight * (0.5F + 0.5F * glm::dot(glm::vec3(across, rise), light));
    total += weight;
  }
  return {1 - std::exp(-2.1F * thickness),
          0.7F * lit / total + 0.12F + 0.2F * (at.y - at.x * 0.6F)};
}

}  // namespace

formats::Image blot_patterns() {
  const Noise noise;
  formats::Image image{2 * side, 2 * side, Bytes(std::size_t{16} * side * side)};
  for (int form = 0; form < 4; ++form) {
    const std::vector<glm::vec4> balls = billows(form);
    const glm::vec2 offset(40 + 50 * static_cast<float>(form));
    const auto noise_at = [&](glm::vec2 place) {
      return noise.at(place.x + offset.x, place.y + offset.y);
    };
    for (int texel = 0; texel < side * side; ++texel) {
      const glm::ivec2 place(texel % side, texel / side);
      const glm::vec2 at = (glm::vec2(place) + 0.5F) / (side / 2.0F) - 1.0F;
      const float radius = glm::length(at), fade = 1 - glm::smoothstep(0.45F, 0.98F, radius);
      const float rays = noise_at(at / radius * 22.0F), grit = noise_at(at * 34.0F);
      const float scorch = (1 - glm::smoothstep(0.3F, 0.72F + 0.25F * rays, radius + 0.2F * grit)) *
                           std::min(fade * 3, 1.0F);
      const float furrow = std::sin((at.x * static_cast<float>(form - 1) * 0.4F + at.y) * 19 +
                                    3 * noise_at(at * 7.0F));
      const Rgba colour =
          as_rgba({puff_at(balls, at), scorch}, fade * (0.55F + 0.3F * furrow + 0.3F * grit));
      std::ranges::copy(
          std::array{colour.red, colour.green, colour.blue, colour.alpha},
          &image.rgba[((place.y + form / 2 * side) * 2 * side + place.x + form % 2 * side) * 4]);
    }
  }
  return image;
}

}  // namespace sandtable::runtime

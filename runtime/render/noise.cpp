#include "runtime/render/noise.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "sim/math/random.hpp"

namespace sandtable::runtime {
namespace {

float random_share(std::uint64_t seed, int x, int z) {
  return static_cast<float>(sim::random_bits(seed, x, z) >> 40) / (1 << 24);
}

// A square of values that wraps round at its edges.
struct Field {
  int side;
  std::vector<float> values = std::vector<float>(static_cast<std::size_t>(side) * side);

  // Adds gradient noise whose lattice points are `period` apart.
  Field& add(int period, float amount, std::uint64_t seed) {
    const int count = side / period;
    std::vector<glm::vec2> gradients;
    gradients.reserve(static_cast<std::size_t>(count) * count);
    for (int index = 0; index < count * count; ++index) {
      gradients.emplace_back(random_share(seed, index, 0) * 2 - 1,
                             random_share(seed, index, 1) * 2 - 1);
    }
    for (int z = 0; z < side; ++z) {
      for (int column = 0; column < count; ++column) {
        const glm::vec2* north = &gradients[z / period * count];
        const glm::vec2* south = &gradients[(z / period + 1) % count * count];
        const int next = (column + 1) % count;
        for (int step = 0; step < period; ++step) {
          const glm::vec2 at = (glm::vec2(step, z % period) + 0.5F) / static_cast<float>(period);
          const glm::vec2 ease = at * at * (3.0F - 2.0F * at);
          const auto along = [&](const glm::vec2* row, float down) {
            return glm::mix(glm::dot(row[column], {at.x, down}),
                            glm::dot(row[next], {at.x - 1, down}), ease.x);
          };
          values[z * side + column * period + step] +=
              3 * amount * glm::mix(along(north, at.y), along(south, at.y - 1), ease.y);
        }
      }
    }
    return *this;
  }
};

// Angular plates, each with a tone of its own, and dark seams between them. It wraps round.
class Plates {
 public:
  explicit Plates(int side) : count_(side / period) {
    for (int index = 0; index < count_ * count_; ++index)
      seeds_.emplace_back(random_share(14, index, 0), random_share(14, index, 1),
                          random_share(14, index, 2));
  }

  [[nodiscard]] float at(glm::vec2 texel, float seam) const {
    const glm::vec2 place = texel / float{period} + static_cast<float>(count_);
    float nearest = 9, second = 9, tone = 0;
    for (int neighbour = 0; neighbour < 9; ++neighbour) {
      const glm::ivec2 cell = glm::ivec2(place) + glm::ivec2(neighbour % 3, neighbour / 3) - 1;
      const glm::vec3& seed = seeds_[(cell.y & (count_ - 1)) * count_ + (cell.x & (count_ - 1))];
      const glm::vec2 way = place - glm::vec2(cell) - glm::vec2(seed);
      const float distance = glm::length(way);
      second = std::min(second, std::max(distance, nearest));
      if (distance < nearest) tone = (seed.z - 0.5F) * 0.7F + (way.y - way.x) * 0.3F;
      nearest = std::min(nearest, distance);
    }
    return tone + 0.05F - seam * std::max(1 - (second - nearest) * 7, 0.0F);
  }

 private:
  static constexpr int period = 32;  // texels

  int count_;  // a power of two
  std::vector<glm::vec3> seeds_;
};

}  // namespace

Noise::Noise()
    : values_(
          Field{256}.add(32, 0.62F, 1).add(16, 0.38F, 2).add(8, 0.22F, 3).add(4, 0.12F, 4).values) {
}

formats::Image detail_patterns() {
  constexpr int side = 512, furrow_period = 16;
  const std::vector<float> fine = Field{side}.add(2, 0.6F, 5).add(4, 0.5F, 6).values;
  const std::vector<float> coarse = Field{side}.add(8, 0.4F, 7).add(32, 0.5F, 8).values;
  const Plates plates(side);
  const std::vector<float> tufts =
      Field{side}.add(8, 0.52F, 11).add(32, 0.14F, 12).add(2, 0.16F, 13).values;
  formats::Image image{side, side};
  image.rgba.reserve(std::size_t{4} * side * side);
  for (int index = 0; index < side * side; ++index) {
    const int elsewhere = (index + side * 201 + 77) % (side * side);
    // Tussocks are bright on the sun's side and dark on the other.
    const auto tussock = [&](int at) {
      return std::clamp(tufts[at % (side * side)] * 4 - 1.3F, 0.0F, 1.0F);
    };
    const float blades = 0.62F * fine[index] + 0.45F * coarse[index] + 0.08F +
                         0.3F * tussock(index) - 0.9F * tussock(index + side * 2 - 2);
    const float pebble = std::max(fine[elsewhere] - 0.55F, 0.0F);
    const float grit = 0.4F * fine[elsewhere] + 1.4F * pebble + 0.55F * coarse[elsewhere];
    const glm::vec2 warped = glm::vec2(glm::ivec2(index % side, index / side)) +
                             3.0F * glm::vec2(coarse[index], coarse[elsewhere]);
    const float cracks = plates.at(warped, std::clamp(0.3F + coarse[elsewhere], 0.0F, 0.9F)) +
                         0.35F * coarse[index] + 0.25F * fine[index];
    const int across = (index + index / side / 4) % furrow_period;
    const float ridge = std::abs(static_cast<float>(across) / furrow_period - 0.5F) * 4 - 1;
    for (const float value : {blades, grit, cracks, 0.8F * ridge + 0.3F * fine[index]}) {
      image.rgba.push_back(static_cast<std::uint8_t>(std::clamp(128 + 127 * value, 0.0F, 255.0F)));
    }
  }
  return image;
}

}  // namespace sandtable::runtime

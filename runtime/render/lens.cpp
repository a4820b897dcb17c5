#include "runtime/render/lens.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

namespace sandtable::runtime {

Lens::Lens(const Viewpoint& view, double cell)
    : size_(glm::max(glm::vec2(view.width, view.height), 1.0F)) {
  const Camera& camera = view.camera;
  const double bearing = glm::radians(camera.bearing), pitch = glm::radians(camera.pitch);
  forward_ = {std::sin(bearing) * std::cos(pitch), -std::sin(pitch),
              -std::cos(bearing) * std::cos(pitch)};
  right_ = {std::cos(bearing), 0, std::sin(bearing)};
  up_ = glm::cross(right_, forward_);
  eye_ = Place(camera.x, camera.y, camera.z) - forward_ * camera.distance;

  const auto angle = static_cast<float>(glm::radians(camera.field_of_view));
  focal_length_ = size_.y / 2 / std::tan(angle / 2);
  distance_ = static_cast<float>(camera.distance);
  near_ = distance_ * 0.02F;
  far_ = distance_ * 7 + std::min(static_cast<float>(cell) * 300, distance_ * 40);
  matrix_ = glm::perspective(angle, size_.x / size_.y, near_, far_) *
            glm::lookAt(glm::vec3(0), glm::vec3(forward_), glm::vec3(up_));
  const glm::mat4 rows = glm::transpose(matrix_);
  for (int side = 0; side < 4; ++side) {
    sides_[side] =
        glm::normalize(glm::vec3(rows[3] + rows[side / 2] * (side % 2 == 0 ? 1.0F : -1.0F)));
  }
}

glm::dvec3 Lens::ray(Pixel pixel) const {
  const glm::dvec2 from_centre = glm::vec2(pixel.x, pixel.y) - size_ / 2.0F;
  return glm::normalize(forward_ * double{focal_length_} + right_ * from_centre.x -
                        up_ * from_centre.y);
}

std::optional<Place> Lens::strike(const Ground& ground, Pixel pixel) const {
  const glm::dvec3 direction = ray(pixel);
  const auto buried = [&](double along) {
    const Place place = eye_ + direction * along;
    return place.y <= ground.top({place.x, place.z});
  };
  // Steps are half a cell, or a few pixels' worth where cells are smaller than that.
  const double shortest_step = std::min(ground.cell() / 2, distance_ * 0.01);
  double clear = 0, reached = near_;
  while (!buried(reached)) {
    if (reached > far_) return std::nullopt;
    clear = reached;
    reached += std::max(shortest_step, reached * 0.003);
  }
  for (int halving = 0; halving < 24; ++halving) {
    const double middle = (clear + reached) / 2;
    (buried(middle) ? reached : clear) = middle;
  }
  return eye_ + direction * reached;
}

bool Lens::sees_box(glm::vec3 low, glm::vec3 high) const {
  const glm::vec3 centre = (low + high) / 2.0F, half = (high - low) / 2.0F;
  return distance_to_box(low, high) < far_ &&
         std::ranges::all_of(
             sides_,
             [&](glm::vec3 side) {
               return glm::dot(side, centre) + glm::dot(glm::abs(side), half) >= 0;
             });
}

}  // namespace sandtable::runtime

#pragma once

#include <array>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>

#include "runtime/render/camera.hpp"
#include "runtime/render/ground.hpp"

namespace sandtable::runtime {

// A viewpoint worked out for drawing and picking. It measures `offsets` from the eye, which are
// small enough for floats wherever detail can be seen.
class Lens {
 public:
  // `cell` is the size of the ground's cells, which sets how far a close camera sees.
  Lens(const Viewpoint& view, double cell);

  [[nodiscard]] Place eye() const { return eye_; }
  [[nodiscard]] glm::vec2 size() const { return size_; }
  [[nodiscard]] float distance() const { return distance_; }  // to the point that it looks at
  [[nodiscard]] float near() const { return near_; }
  [[nodiscard]] float far() const { return far_; }
  [[nodiscard]] const glm::mat4& matrix() const { return matrix_; }

  [[nodiscard]] glm::vec3 offset(Place place) const { return place - eye_; }
  [[nodiscard]] glm::vec4 clip(glm::vec3 offset) const { return matrix_ * glm::vec4(offset, 1); }
  [[nodiscard]] std::optional<glm::vec2> pixel(glm::vec3 offset) const {
    const glm::vec4 point = clip(offset);
    if (point.w < near_) return std::nullopt;
    return (glm::vec2(point.x, -point.y) / point.w + 1.0F) * size_ / 2.0F;
  }
  // Of unit length.
  [[nodiscard]] glm::dvec3 ray(Pixel pixel) const;
  [[nodiscard]] std::optional<Place> strike(const Ground& ground, Pixel pixel) const;

  [[nodiscard]] float pixels_per_metre(float distance) const {
    return focal_length_ / glm::max(distance, near_);
  }
  [[nodiscard]] bool sees_sphere(glm::vec3 centre, float radius) const {
    for (const glm::vec3& side : sides_) {
      if (glm::dot(side, centre) < -radius) return false;
    }
    return glm::dot(centre, centre) < (far_ + radius) * (far_ + radius);
  }
  [[nodiscard]] bool sees_box(glm::vec3 low, glm::vec3 high) const;

 private:
  Place eye_;
  glm::dvec3 forward_, right_, up_;
  glm::vec2 size_;
  float focal_length_, distance_, near_, far_;
  glm::mat4 matrix_;
  std::array<glm::vec3, 4> sides_;  // inward normals of the view's four planes
};

// How far the eye is from the nearest point of a box of offsets.
[[nodiscard]] inline float distance_to_box(glm::vec3 low, glm::vec3 high) {
  return glm::length(glm::clamp(glm::vec3(0), low, high));
}

}  // namespace sandtable::runtime

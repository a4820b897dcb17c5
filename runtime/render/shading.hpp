#pragma once

#include <map>

#include "runtime/render/gl.hpp"
#include "runtime/render/graphics.hpp"
#include "runtime/render/lens.hpp"
#include "runtime/render/light.hpp"

namespace sandtable::runtime {

struct PointLight {
  glm::vec3 at;  // from the eye
  float reach;
  glm::vec3 colour;  // linear
};

// The sun's view of all that the camera sees near by.
class ShadowMap {
 public:
  explicit ShadowMap(int side);

  [[nodiscard]] int side() const { return side_; }
  // Fits it to the view and clears it, and leaves it bound for the casters.
  void begin(const Lens& lens, glm::vec3 towards_sun, bool indoors);
  // From offsets to the sun's clip coordinates.
  [[nodiscard]] const glm::mat4& matrix() const { return matrix_; }
  void apply(const Program& program) const;

 private:
  int side_;
  Texture depths_;
  GlObject framebuffer_{GlKind::framebuffer};
  glm::mat4 matrix_{1};
  float texel_ = 1;  // metres
};

// All that lights one picture, and the count of what is drawn in it.
struct Shading {
  static constexpr std::size_t most_lamps = 8;  // as in shaders/common.glsl

  const Lens& lens;
  Spot map_extent;
  DrawProfile& profile;
  bool indoors = false, cel = false;
  glm::vec3 tint{1};  // of the daylight
  std::vector<PointLight> lamps;
  const ShadowMap* shadows = nullptr;

  [[nodiscard]] glm::vec3 towards_sun() const {
    return indoors ? glm::vec3(-0.36F, 0.66F, 0.66F) : to_sun;
  }
  // Keeps the lamps that matter most.
  void ration_lamps();
  // Uses the program, and sets the uniforms of shaders/common.glsl.
  void apply(const Program& program) const;
  void count(std::size_t triangles) const {
    ++profile.calls;
    profile.triangles += triangles;
  }
};

// The variants of one shader, each built when it is first wanted.
class Variants {
 public:
  Variants(std::string_view name, std::vector<std::string_view> switches)
      : name_(name), switches_(std::move(switches)) {}

  // `features` has a bit for each switch, from the lowest.
  [[nodiscard]] const Program& operator[](unsigned features);

 private:
  std::string_view name_;
  std::vector<std::string_view> switches_;
  std::map<unsigned, Program> programs_;
};

}  // namespace sandtable::runtime

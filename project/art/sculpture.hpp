#pragma once

#include <array>
#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <string>
#include <tuple>
#include <vector>

#include "formats/base/bytes.hpp"

namespace sandtable::project {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;

enum class Finish : std::uint8_t {
  plain,
  team,  // its colour is a grey that shades the team's
  glow,  // it gives its own light
};

struct Pigment {
  std::uint32_t rgb = 0;  // sRGB, as 0xRRGGBB
  Finish finish = Finish::plain;
  float mottle = 0;  // how much the brightness differs from face to face
};

[[nodiscard]] constexpr Pigment mottled(std::uint32_t rgb, float mottle = 0.08F) {
  return {rgb, Finish::plain, mottle};
}

// A level rectangle.
struct Plan {
  float x = 0, y = 0, z = 0;  // its centre
  float width = 0, length = 0;
};

inline constexpr Vec3 across{1, 0, 0}, upright{0, 1, 0}, ahead{0, 0, 1};
inline constexpr int hull = 0;  // the first part of every sculpture

// The point of the unit circle at `share` of a turn from (0, 1) towards (1, 0).
[[nodiscard]] Vec2 on_circle(float share);

// `count` evenly spaced numbers from `first` to `last`.
[[nodiscard]] std::vector<float> spaced(float first, float last, int count);

// A flat-shaded model made of simple solids, in metres: y is up and the nose points along +z.
// It uses only arithmetic that IEEE 754 fixes exactly, so its bytes are the same everywhere.
class Sculpture {
 public:
  struct Corner {
    Vec3 position, normal, colour;
  };
  struct Part {
    std::string name;
    int parent = -1;
    Vec3 pivot{0};
    std::array<std::vector<Corner>, 3> corners;  // by Finish; three for each triangle
  };
  struct Motion {
    std::string clip;
    int part = 0;
    Vec3 axis = across;
    float seconds = 1;
    std::vector<int> degrees;  // evenly spaced keys
  };

  Sculpture() { part("hull", -1, {}); }

  // Solids go into the newest part. They are given in the whole model's space, not the part's.
  int part(std::string name, int parent, Vec3 pivot);
  void animate(Motion motion) { motions_.push_back(std::move(motion)); }

  // Turns a part round and round.
  void spin(const std::string& clip, int part, Vec3 axis, float seconds) {
    animate({clip, part, axis, seconds, {0, 90, 180, 270, 360}});
  }
  // An empty part, which tells the game of a place. Later solids go on into the present part.
  void mark(std::string name, Vec3 at);

  // Runs `add` once as it is, and once reflected from side to side.
  template <class Add>
  void both_sides(Add add) {
    add();
    within({0, 0, 0}, {-across, upright, ahead}, add);
  }
  // Runs `add` about a new origin, with its nose turned towards +x.
  template <class Add>
  void turned(Vec3 origin, float degrees, Add add) {
    const Vec2 nose = on_circle(degrees / 360);
    within(origin, {{nose.y, 0, -nose.x}, upright, {nose.x, 0, nose.y}}, add);
  }
  // The same with its nose raised.
  template <class Add>
  void raised(Vec3 origin, float degrees, Add add) {
    const Vec2 nose = on_circle(degrees / 360);
    within(origin, {across, {0, nose.y, -nose.x}, {0, nose.x, nose.y}}, add);
  }
  template <class Add>
  void scaled(Vec3 origin, Vec3 factors, Add add) {
    within(origin, {across * factors.x, upright * factors.y, ahead * factors.z}, add);
  }
  // Runs `add` `count` times, turned evenly about an upright line.
  template <class Add>
  void around(Vec3 centre, int count, Add add) {
    for (int step = 0; step < count; ++step)
      turned(centre, 360 * static_cast<float>(step) / static_cast<float>(count), add);
  }

  void block(Pigment paint, Plan bottom, Plan top);
  // `bevel` is how far the top is drawn in on every side.
  void box(Pigment paint, Plan bottom, float height, float bevel = 0);
  // A convex outline of (z, y) points, swept across from `x0` to `x1`.
  void slab(Pigment paint, const std::vector<Vec2>& outline, float x0, float x1);
  // A convex outline of (x, z) points, swept up from `y0` to `y1` while it shrinks to `taper`.
  void prism(Pigment paint, const std::vector<Vec2>& outline, float y0, float y1, float taper = 1);
  // One upright face that looks along +z, and one level face that looks up.
  void panel(Pigment paint, Vec3 foot, float width, float height);
  void patch(Pigment paint, Plan plan);
  // A level face of any convex outline of (x, z) points.
  void decal(Pigment paint, const std::vector<Vec2>& outline, float y);
  // A cone or cylinder.
  void rod(Pigment paint, Vec3 from, Vec3 to, float from_radius, float to_radius, int sides = 6);
  // An upright solid of (radius, height) rings, which need not be convex.
  void lathe(Pigment paint, Vec3 base, const std::vector<Vec2>& rings, int sides);
  void dome(Pigment paint, Vec3 base, float radius, float height, int sides = 10);
  // An uneven ball of twenty faces.
  void lump(Pigment paint, Vec3 centre, Vec3 radii, float unevenness = 0.18F);

  [[nodiscard]] Bytes glb() const;

 private:
  using Ring = std::vector<Vec3>;

  template <class Add>
  void within(Vec3 origin, const glm::mat3& axes, Add add) {
    const std::pair outer(origin_, axes_);
    origin_ = placed(origin);
    axes_ = axes_ * axes;
    add();
    std::tie(origin_, axes_) = outer;
  }
  [[nodiscard]] Vec3 placed(Vec3 point) const { return origin_ + axes_ * point; }

  void face(Pigment paint, Ring corners, Vec3 inside);
  void loft(Pigment paint, const std::vector<Ring>& rings);
  [[nodiscard]] float next_random();  // from -1 to 1

  std::vector<Part> parts_;
  std::vector<Motion> motions_;
  std::size_t present_ = 0;  // the part that takes solids
  Vec3 origin_{0};
  glm::mat3 axes_{1};
  std::uint64_t draws_ = 0;
};

}  // namespace sandtable::project

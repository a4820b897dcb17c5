#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <string>
#include <vector>

#include "formats/base/bytes.hpp"

namespace sandtable::project {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;

struct Pigment {
  std::uint32_t rgb = 0;  // sRGB, as 0xRRGGBB
  bool team = false;      // then `rgb` is a grey that shades the team's colour
  float mottle = 0;       // how much the brightness differs from face to face
};

// A level rectangle.
struct Plan {
  float x = 0, y = 0, z = 0;  // its centre
  float width = 0, length = 0;
};

enum class Axis : std::uint8_t { x, y, z };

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
    std::vector<Corner> plain, team;  // three for each triangle
  };
  struct Motion {
    std::string clip;
    int part = 0;
    Axis axis{};
    float seconds = 1;
    std::vector<int> degrees;  // evenly spaced keys
  };

  Sculpture() { part("hull", -1, {}); }

  // Solids go into the newest part. They are always given in the whole model's space.
  int part(std::string name, int parent, Vec3 pivot);
  void animate(Motion motion) { motions_.push_back(std::move(motion)); }

  // Runs `add` once as it is, and once reflected from side to side.
  template <class Add>
  void both_sides(Add add) {
    add();
    side_ = -1;
    add();
    side_ = 1;
  }

  void block(Pigment paint, Plan bottom, Plan top);
  // `bevel` is how far the top is drawn in on every side.
  void box(Pigment paint, Plan bottom, float height, float bevel = 0);
  // A convex outline of (z, y) points, swept across from `x0` to `x1`.
  void slab(Pigment paint, const std::vector<Vec2>& outline, float x0, float x1);
  // A cone or cylinder.
  void rod(Pigment paint, Vec3 from, Vec3 to, float from_radius, float to_radius, int sides = 6);
  // An upright solid of (radius, height) rings, which need not be convex.
  void lathe(Pigment paint, Vec3 base, const std::vector<Vec2>& rings, int sides);
  // An uneven ball of twenty faces.
  void lump(Pigment paint, Vec3 centre, Vec3 radii, float unevenness = 0.18F);

  [[nodiscard]] Bytes glb() const;

 private:
  using Ring = std::vector<Vec3>;

  void face(Pigment paint, Ring corners, Vec3 inside);
  void loft(Pigment paint, const std::vector<Ring>& rings);
  [[nodiscard]] float next_random();  // from -1 to 1

  std::vector<Part> parts_;
  std::vector<Motion> motions_;
  float side_ = 1;
  std::uint64_t draws_ = 0;
};

// The point of the unit circle at `share` of a turn from (0, 1) towards (1, 0).
[[nodiscard]] Vec2 on_circle(float share);

}  // namespace sandtable::project

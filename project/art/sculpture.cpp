#include "project/art/sculpture.hpp"

#include <algorithm>
#include <array>
#include <glm/geometric.hpp>

#include "sim/math/geometry.hpp"
#include "sim/math/random.hpp"

namespace sandtable::project {
namespace {

// A cubic that follows the sRGB curve, as pow() differs between C libraries.
Vec3 linear_colour(std::uint32_t rgb) {
  const Vec3 value = Vec3(rgb >> 16, (rgb >> 8) & 255, rgb & 255) / 255.0F;
  return value * (value * (value * 0.3053F + 0.6822F) + 0.0125F);
}

Vec3 middle(const std::vector<Vec3>& ring) {
  Vec3 sum(0);
  for (const Vec3& point : ring) sum += point;
  return sum / static_cast<float>(ring.size());
}

std::vector<Vec3> circle(Vec3 centre, Vec3 first_axis, Vec3 second_axis, int sides) {
  std::vector<Vec3> ring;
  for (int side = 0; side < sides; ++side) {
    const Vec2 at = on_circle((static_cast<float>(side) + 0.5F) / static_cast<float>(sides));
    ring.push_back(centre + first_axis * at.x + second_axis * at.y);
  }
  return ring;
}

std::vector<Vec3> corners_of(Plan plan) {
  const float west = plan.x - plan.width / 2, east = plan.x + plan.width / 2;
  const float back = plan.z - plan.length / 2, front = plan.z + plan.length / 2;
  return {{west, plan.y, back}, {east, plan.y, back}, {east, plan.y, front}, {west, plan.y, front}};
}

}  // namespace

Vec2 on_circle(float share) {
  const auto raw = static_cast<std::uint16_t>(static_cast<int>(share * sim::full_turn));
  const sim::Direction direction = sim::direction_of({raw});
  return Vec2(direction.x, -direction.z) / float{sim::direction_one};
}

std::vector<float> spaced(float first, float last, int count) {
  std::vector<float> numbers(count);
  for (int index = 0; index < count; ++index) {
    numbers[index] = first + (last - first) * static_cast<float>(index) /
                                 static_cast<float>(std::max(count - 1, 1));
  }
  return numbers;
}

int Sculpture::part(std::string name, int parent, Vec3 pivot) {
  present_ = parts_.size();
  parts_.push_back({.name = std::move(name), .parent = parent, .pivot = placed(pivot)});
  return static_cast<int>(present_);
}

void Sculpture::mark(std::string name, Vec3 at) {
  parts_.push_back(
      {.name = std::move(name), .parent = static_cast<int>(present_), .pivot = placed(at)});
}

float Sculpture::next_random() {
  return static_cast<float>(sim::below(sim::random_bits(0, ++draws_), 2001) - 1000) / 1000;
}

void Sculpture::face(Pigment paint, Ring corners, Vec3 inside) {
  for (Vec3& corner : corners) corner = placed(corner);
  inside = placed(inside);
  Part& part = parts_[present_];
  const float shade = 1 + paint.mottle * next_random();
  const Vec3 colour = glm::min(linear_colour(paint.rgb) * shade, 1.0F);
  for (std::size_t last = 2; last < corners.size(); ++last) {
    std::array triangle{corners[0], corners[last - 1], corners[last]};
    Vec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    if (glm::length(normal) < 1e-6F) continue;
    if (glm::dot(normal, triangle[0] - inside) < 0) {
      std::swap(triangle[1], triangle[2]);
      normal = -normal;
    }
    for (const Vec3& corner : triangle) {
      part.corners[static_cast<std::size_t>(paint.finish)].push_back(
          {corner - part.pivot, glm::normalize(normal), colour});
    }
  }
}

void Sculpture::loft(Pigment paint, const std::vector<Ring>& rings) {
  // What rests on the ground is never seen from below.
  const bool grounded =
      std::ranges::all_of(rings[0], [&](Vec3 point) { return placed(point).y == 0; });
  if (!grounded) face(paint, rings.front(), middle(rings[1]));
  face(paint, rings.back(), middle(rings[rings.size() - 2]));
  for (std::size_t level = 1; level < rings.size(); ++level) {
    const Ring &below = rings[level - 1], &above = rings[level];
    const Vec3 inside = (middle(below) + middle(above)) / 2.0F;
    for (std::size_t side = 0; side < below.size(); ++side) {
      const std::size_t next = (side + 1) % below.size();
      face(paint, {below[side], below[next], above[next], above[side]}, inside);
    }
  }
}

void Sculpture::block(Pigment paint, Plan bottom, Plan top) {
  loft(paint, {corners_of(bottom), corners_of(top)});
}

void Sculpture::box(Pigment paint, Plan bottom, float height, float bevel) {
  block(
      paint, bottom,
      {bottom.x, bottom.y + height, bottom.z, bottom.width - 2 * bevel, bottom.length - 2 * bevel});
}

void Sculpture::slab(Pigment paint, const std::vector<Vec2>& outline, float x0, float x1) {
  std::vector<Ring> ends(2);
  for (const Vec2& point : outline) {
    ends[0].emplace_back(x0, point.y, point.x);
    ends[1].emplace_back(x1, point.y, point.x);
  }
  loft(paint, ends);
}

void Sculpture::prism(Pigment paint, const std::vector<Vec2>& outline, float y0, float y1,
                      float taper) {
  std::vector<Ring> ends(2);
  for (const Vec2& point : outline) ends[0].emplace_back(point.x, y0, point.y);
  const Vec3 centre = middle(ends[0]);
  for (const Vec3& point : ends[0])
    ends[1].push_back(centre + (point - centre) * taper + upright * (y1 - y0));
  loft(paint, ends);
}

void Sculpture::panel(Pigment paint, Vec3 foot, float width, float height) {
  const Vec3 half = across * width / 2.0F, rise = upright * height;
  face(paint, {foot - half, foot + half, foot + half + rise, foot - half + rise}, foot - ahead);
}

void Sculpture::patch(Pigment paint, Plan plan) {
  face(paint, corners_of(plan), {plan.x, plan.y - 1, plan.z});
}

void Sculpture::decal(Pigment paint, const std::vector<Vec2>& outline, float y) {
  Ring corners;
  for (const Vec2& point : outline) corners.emplace_back(point.x, y, point.y);
  face(paint, corners, corners[0] - upright);
}

void Sculpture::dome(Pigment paint, Vec3 base, float radius, float height, int sides) {
  lathe(paint, base,
        {{radius, 0}, {radius * 0.87F, height / 2}, {radius / 2, height * 0.87F}, {0, height}},
        sides);
}

void Sculpture::rod(Pigment paint, Vec3 from, Vec3 to, float from_radius, float to_radius,
                    int sides) {
  const Vec3 along = glm::normalize(to - from);
  const Vec3 unlike = along.x * along.x > 0.8F ? Vec3(0, 0, 1) : Vec3(1, 0, 0);
  const Vec3 first = glm::normalize(glm::cross(along, unlike)), second = glm::cross(along, first);
  loft(paint, {circle(from, first * from_radius, second * from_radius, sides),
               circle(to, first * to_radius, second * to_radius, sides)});
}

void Sculpture::lathe(Pigment paint, Vec3 base, const std::vector<Vec2>& rings, int sides) {
  std::vector<Ring> circles;
  circles.reserve(rings.size());
  for (const Vec2& ring : rings) {
    circles.push_back(circle(base + Vec3(0, ring.y, 0), {ring.x, 0, 0}, {0, 0, ring.x}, sides));
  }
  loft(paint, circles);
}

void Sculpture::lump(Pigment paint, Vec3 centre, Vec3 radii, float unevenness) {
  const auto point = [&](Vec3 direction) {
    return centre + direction * radii * (1 + unevenness * next_random());
  };
  const Vec3 top = point({0, 0.9F, 0});
  const Vec3 bottom = point({0, -0.85F, 0});
  const float twist = next_random() + 1;
  Ring zigzag;
  for (int step = 0; step < 10; ++step) {
    const Vec2 at = on_circle(twist + static_cast<float>(step) / 10) * 0.92F;
    zigzag.push_back(point({at.x, step % 2 == 0 ? 0.48F : -0.4F, at.y}));
  }
  for (std::size_t step = 0; step < 10; ++step) {
    const Vec3 here = zigzag[step], after_next = zigzag[(step + 2) % 10];
    face(paint, {here, zigzag[(step + 1) % 10], after_next}, centre);
    face(paint, {here, after_next, step % 2 == 0 ? top : bottom}, centre);
  }
}

}  // namespace sandtable::project

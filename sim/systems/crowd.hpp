#pragma once

#include "sim/math/geometry.hpp"
#include "sim/world/world.hpp"

// How units that touch push, dodge and queue. Routing knows nothing of this.
namespace sandtable::sim {

// Fills `Chunk::bodies` with every unit but the structures.
void list_bodies(World& world, Chunk& chunk);

// Sorts the chunks' bodies into `World::crowd`.
void gather_crowd(World& world);

// Visits each body that overlaps the circle, once and in no useful order.
template <class Visit>
void for_each_body_near(const World& world, Point centre, Length radius, Visit visit) {
  const SpatialGrid<Body>& grid = world.crowd;
  const Length reach = radius + world.widest_body;
  for (std::int32_t z = grid.line_at(centre.z - reach); z <= grid.line_at(centre.z + reach); ++z) {
    grid.for_each_in_row(z, centre.x - reach, centre.x + reach, [&](const Body& body) {
      if (squared(body.at - centre) < squared(radius + body.radius) &&
          grid.line_at(body.at.z) == z) {
        visit(body);
      }
    });
  }
}

// What its neighbours do to a unit this tick. Each part is a sum, a maximum or an "any", so the
// order in which they are met makes no difference.
struct Jostle {
  static constexpr std::int32_t whole = 256;

  Point push;
  std::int32_t brake = 0;   // up to `whole`, which stops it
  std::int32_t dodge = 0;   // to its right, in 1/`whole` of its speed
  bool goal_taken = false;  // it touches a unit that stands where it is going
};

[[nodiscard]] Jostle jostle(const World& world, const Body& me);

}  // namespace sandtable::sim

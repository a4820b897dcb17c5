#pragma once

#include "sim/math/geometry.hpp"
#include "sim/world/world.hpp"

// How units that touch push, dodge and queue. Routing knows nothing of this.
namespace sandtable::sim {

// Fills `Chunk::bodies` with every unit but the structures.
void list_bodies(World& world, Chunk& chunk);

// Sorts the chunks' bodies into `World::crowds`.
void gather_crowds(World& world);

// Visits the first `most` bodies on the ground, or in the air, that overlap the circle: once each,
// and in no useful order.
template <class Visit>
void for_each_body_near(const World& world, Point centre, Length radius, bool flies,
                        std::size_t most, Visit visit) {
  const auto touches = [centre, radius](const Body& body) {
    return squared(body.at - centre) < squared(radius + body.radius);
  };
  const auto counted = [&](const Body& body) {
    visit(body);
    return --most > 0;
  };
  for (const Crowd& crowd : world.crowds) {
    if (crowd.flies == flies &&
        !crowd.bodies.for_each_near(centre, radius + crowd.widest, touches, counted))
      return;
  }
}

// What its neighbours do to a unit this tick. Each part is a sum, a maximum or an "any", so the
// order in which they are met makes no difference.
struct Jostle {
  static constexpr std::int32_t whole = 256;

  Point push;
  std::int32_t brake = 0;       // up to `whole`, which stops it
  std::int32_t dodge = 0;       // to its right, in 1/`whole` of its speed
  std::int32_t goal_taken = 0;  // from `whole` up, others stand where it is going
};

// It also lists in the chunk those whom the unit nudges awake or urges on.
[[nodiscard]] Jostle jostle(const World& world, Chunk& chunk, const Body& me);

// Acts on the chunks' lists of the nudged and the urged.
void rouse_neighbours(World& world);

}  // namespace sandtable::sim

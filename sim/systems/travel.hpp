#pragma once

#include "sim/world/world.hpp"

// Getting each unit from its goal to the point it should head for now.
namespace sandtable::sim {

// For a unit that is not still: takes up a fresh goal, or aims farther along its route. If it
// needs a route it joins the chunk's waiting list. It writes only that unit's row.
void steer_now(World& world, Chunk& chunk, Row row);

inline void steer(World& world, Chunk& chunk, Row row) {
  const Units& units = world.state.units;
  if (units.travel[row] != Travel::underway ||
      world.state.tick() >= std::max(units.travel_tick[row], units.dozes_until[row])) {
    steer_now(world, chunk, row);
  }
}

inline void halt(State& state, Row row) {
  state.units.travel[row] = Travel::still;
  state.units.route[row] = {};
}

// Finds routes for the units that have waited longest, until this tick's work is spent.
void plan_routes(World& world);

}  // namespace sandtable::sim

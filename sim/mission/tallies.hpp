#pragma once

#include "sim/world/world.hpp"

// Keeps each watch's tally as units come, go and change. The work follows the units that change,
// and not the nodes that wait.
namespace sandtable::sim {

[[nodiscard]] UnitIdentity identity_of(const World& world, Row row, TeamIndex asking);

// The unit enters the tallies as it is now. `made` says that it was produced or built.
void count_arrival(World& world, Row row, bool made);

enum class Leaving : std::uint8_t { killed, removed };
void count_departure(World& world, Row row, Leaving leaving);

// Comes before and after a change of the unit's owner.
void count_handing_over(World& world, Row row, TeamIndex to);
void count_handed_over(World& world, Row row);

void count_finished(World& world, Row row);

// Takes in how units have moved, been hurt and been seen.
void update_tallies(World& world);
// At the start, and after a team has changed sides.
void recount(World& world);

}  // namespace sandtable::sim

#pragma once

#include "sim/world/world.hpp"

// Units coming into the world, changing hands and leaving it. `settle_ground` must follow when a
// structure does any of these.
namespace sandtable::sim {

// Makes room for that many units at once. The lowest rows are taken first.
void add_free_rows(World& world, std::size_t count);

// For the opening world, which is counted for the mission when it is whole. Nothing once the limit
// of live units is reached. The unit may stand in a wall.
std::optional<Row> add_unit(World& world, const UnitSetup& setup, bool finished = true);

enum class Origin : std::uint8_t {
  sent,     // by the mission
  made,     // by a maker or a spawner
  founded,  // and not yet finished
};

// The same for a match under way: the unit is moved to free ground.
std::optional<Row> bring_in(World& world, const UnitSetup& setup, Origin origin);

// What a structure has when it is founded.
[[nodiscard]] inline Health site_health(Health full) { return std::max(full / 10, Health{1}); }

// The identity of the next thing that the unit makes.
[[nodiscard]] UnitId next_offspring(World& world, Row maker);

void finish_structure(World& world, Row row);
void hand_over(World& world, Row row, TeamIndex team);
void kill(World& world, Row row, Point from);
// It leaves the world, and is no loss.
void withdraw(World& world, Row row);

// Fills `World::census`, `row_of` and `spawners` from the state.
void take_census(World& world);

}  // namespace sandtable::sim

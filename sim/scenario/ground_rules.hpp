#pragma once

#include <optional>

#include "sim/orders/refusal.hpp"
#include "sim/scenario/scenario.hpp"

// The rules of the ground, shared by the simulation, the validator and the studio's overlays.
namespace sandtable::sim {

// The time to cross a cell relative to open ground, or `impassable`.
[[nodiscard]] Percent crossing_cost(const MovementRules& movement, SurfaceIndex surface,
                                    Percent slope);

[[nodiscard]] inline bool is_bridge(const UnitRules& type) { return type.structure && type.deck; }

// The free cells that a unit needs on every side of the one under its centre.
[[nodiscard]] std::int32_t clearance(const UnitRules& type, Length cell_size);

// The cells that a structure at `at` blocks: those with centres in its square, and at least one.
// A bridge block covers instead the square of its size, counted from the map's corner, that holds
// `at`.
[[nodiscard]] CellRect footprint(const Terrain& terrain, const UnitRules& type, Point at);

// Why the ground at `at` cannot hold a unit of this type. Other units are not considered.
// `surfaces` are the terrain's own, or those of a match under way.
[[nodiscard]] std::optional<Refusal> site_fault(const Scenario& rules, const Terrain& terrain,
                                                const std::vector<SurfaceIndex>& surfaces,
                                                const UnitRules& type, Point at);

[[nodiscard]] bool landform_counts(const GameRules& game);

// The share of damage that lands on a unit of this movement class in the cell.
[[nodiscard]] Permille cover(const Scenario& rules, const Terrain& terrain, SurfaceIndex surface,
                             const MovementRules& movement, Cell cell);

// The centres of the blocks of a bridge between two points: those that lie over water.
[[nodiscard]] std::vector<Point> bridge_blocks(const Scenario& rules, const Terrain& terrain,
                                               const std::vector<SurfaceIndex>& surfaces,
                                               const UnitRules& type, Point from, Point to);

}  // namespace sandtable::sim

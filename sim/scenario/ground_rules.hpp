#pragma once

#include <optional>

#include "sim/scenario/scenario.hpp"

// The rules of the ground, shared by the simulation, the validator and the studio's overlays.
namespace sandtable::sim {

// The time to cross a cell relative to open ground, or `impassable`.
[[nodiscard]] Percent crossing_cost(const MovementRules& movement, SurfaceIndex surface,
                                    Percent slope);

// The free cells that a unit needs on every side of the one under its centre.
[[nodiscard]] std::int32_t clearance(const UnitRules& type, Length cell_size);

// The cells that a structure at `at` blocks: those with centres in its square, and at least one.
[[nodiscard]] CellRect footprint(const Terrain& terrain, const UnitRules& type, Point at);

enum class SiteFault : std::uint8_t { off_map, impassable_surface, too_steep };

// Why the ground at `at` cannot hold a unit of this type. Other units are not considered.
[[nodiscard]] std::optional<SiteFault> site_fault(const Terrain& terrain,
                                                  const MovementRules& movement,
                                                  const UnitRules& type, Point at);

}  // namespace sandtable::sim

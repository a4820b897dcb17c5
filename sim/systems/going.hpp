#pragma once

#include "sim/world/world.hpp"

// What the ground costs a unit beyond what its route reckons with: its weight, and churn.
namespace sandtable::sim {

inline constexpr std::int32_t fully_churned = 255;
// Churn is kept only for the square patches of cells that have had some.
inline constexpr std::int32_t churn_patch_cells = 16;

// For a type that has a layer. The time to cross the ground at `at`, relative to open ground.
[[nodiscard]] Percent ground_cost(const World& world, const TypeFacts& facts, Point at);

// From 0 to `fully_churned`.
[[nodiscard]] std::int32_t churn_at(const World& world, Point at);
[[nodiscard]] std::vector<ChurnedCell> churned_cells(const World& world);

// For a unit that is moving: notes in the chunk the rut that it leaves, if it is its turn to.
void leave_rut(const World& world, Chunk& chunk, Row row);

// Adds the chunks' ruts to the ground, and lets all of it settle.
void update_churn(World& world);

}  // namespace sandtable::sim

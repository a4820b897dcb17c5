#include "sim/systems/going.hpp"

namespace sandtable::sim {
namespace {

constexpr std::size_t patch_size = std::size_t{churn_patch_cells} * churn_patch_cells;
constexpr Ticks rut_period{4};

std::size_t patch_of(const Terrain& terrain, Cell cell) {
  return static_cast<std::size_t>(cell.z / churn_patch_cells) *
             (terrain.width / churn_patch_cells + 1) +
         cell.x / churn_patch_cells;
}

std::size_t place_in(std::uint32_t patch_number, Cell cell) {
  return (patch_number - 1) * patch_size + cell.z % churn_patch_cells * churn_patch_cells +
         cell.x % churn_patch_cells;
}

void add(World& world, const Rut& rut) {
  State& state = world.state;
  const std::size_t patch = patch_of(world.terrain(), rut.cell);
  state.churn_patches.resize(std::max(state.churn_patches.size(), patch + 1));
  if (state.churn_patches[patch] == 0) {
    state.churn.resize(state.churn.size() + patch_size);
    state.churn_patches[patch] = static_cast<std::uint32_t>(state.churn.size() / patch_size);
  }
  std::uint8_t& churn = state.churn[place_in(state.churn_patches[patch], rut.cell)];
  churn = static_cast<std::uint8_t>(std::min(churn + rut.depth, fully_churned));
}

}  // namespace

Percent ground_cost(const World& world, const TypeFacts& facts, Point at) {
  const CostGrid& grid = facts.layer->grid();
  const std::int64_t plain = grid.at(grid.cell_at(at)) * percent_per_step;
  std::int64_t cost = plain;
  if (world.uses.soft_ground && plain != 0) {
    const SurfaceRules& surface = world.surface_at(at);
    // However light a unit is, soft ground is no better than open ground.
    if (surface.soft)
      cost = std::max(share_of(plain, facts.ground_pressure),
                      std::min<std::int64_t>(plain, open_ground.raw));
    if (surface.churn.raw > 0)
      cost += share_of(cost * churn_at(world, at), surface.churn) / fully_churned;
  }
  return {static_cast<std::int32_t>(std::min<std::int64_t>(cost, limits::dearest_surface.raw))};
}

std::int32_t churn_at(const World& world, Point at) {
  const State& state = world.state;
  const Cell cell = world.terrain().cell_at(at);
  const std::size_t patch = patch_of(world.terrain(), cell);
  if (patch >= state.churn_patches.size() || state.churn_patches[patch] == 0) return 0;
  return state.churn[place_in(state.churn_patches[patch], cell)];
}

std::vector<ChurnedCell> churned_cells(const World& world) {
  const State& state = world.state;
  const std::int32_t columns = world.terrain().width / churn_patch_cells + 1;
  std::vector<ChurnedCell> cells;
  for (std::int32_t patch = 0; patch < std::ssize(state.churn_patches); ++patch) {
    if (state.churn_patches[patch] == 0) continue;
    for (std::int32_t place = 0; place < churn_patch_cells * churn_patch_cells; ++place) {
      const Cell cell{patch % columns * churn_patch_cells + place % churn_patch_cells,
                      patch / columns * churn_patch_cells + place / churn_patch_cells};
      if (const std::uint8_t depth = state.churn[place_in(state.churn_patches[patch], cell)])
        cells.push_back({cell, depth});
    }
  }
  return cells;
}

void leave_rut(const World& world, Chunk& chunk, Row row) {
  const Point at = world.state.units.position[row];
  if (!world.is_turn_of(row, rut_period) || world.surface_at(at).churn.raw == 0) return;
  const std::int64_t weight =
      share_of(fully_churned * rut_period.raw, world.facts(row).ground_pressure);
  const Ticks time = world.scenario->game.churn_time;
  chunk.ruts.push_back(
      {world.terrain().cell_at(at), static_cast<std::int32_t>((weight + time.raw / 2) / time.raw)});
}

void update_churn(World& world) {
  for (Chunk& chunk : world.chunks) {
    for (const Rut& rut : chunk.ruts) add(world, rut);
    chunk.ruts.clear();
  }
  const std::int64_t tick = world.state.tick().raw;
  const Ticks time = world.scenario->game.settling_time;
  const auto settled = static_cast<std::uint8_t>((tick + 1) * fully_churned / time.raw -
                                                 tick * fully_churned / time.raw);
  if (settled == 0) return;
  for (std::uint8_t& churn : world.state.churn)
    churn = static_cast<std::uint8_t>(std::max(churn, settled) - settled);
}

}  // namespace sandtable::sim

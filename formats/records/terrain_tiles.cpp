#include "formats/records/terrain_tiles.hpp"

#include <algorithm>
#include <utility>

namespace sandtable::formats {
namespace {

sim::CellRect corners_round(sim::CellRect cells) {
  return {cells.x0, cells.z0, cells.x1 + 1, cells.z1 + 1};
}

// Calls visit(first, count) for each row of `area`.
template <class Visit>
void for_each_row(sim::CellRect area, const Visit& visit) {
  if (area.empty()) return;
  for (std::int32_t z = area.z0; z < area.z1; ++z) visit(sim::Cell{area.x0, z}, area.width());
}

template <class Visit>
void for_each_tile(sim::CellRect cells, std::int32_t columns, const Visit& visit) {
  if (cells.empty()) return;
  for (std::int32_t z = cells.z0 / Tile::side; z <= cells.z1 / Tile::side; ++z) {
    for (std::int32_t x = cells.x0 / Tile::side; x <= cells.x1 / Tile::side; ++x) {
      visit(static_cast<std::size_t>(z) * columns + x);
    }
  }
}

}  // namespace

TerrainTiles::TerrainTiles(sim::Cell cells, sim::SurfaceIndex surface)
    : cells_(cells), tiles_(static_cast<std::size_t>(columns()) * (cells.z / Tile::side + 1)) {
  sim::Cell last_size{-1, -1};
  for (std::size_t index = 0; index < tiles_.size(); ++index) {
    const sim::CellRect area = corners_of(index).clipped({0, 0, cells.x, cells.z});
    const sim::Cell size{area.width(), area.depth()};
    if (std::exchange(last_size, size) == size) {
      tiles_[index] = tiles_[index - 1];
      continue;
    }
    auto tile = std::make_shared<Tile>();
    for_each_row(area, [&](sim::Cell first, std::int32_t count) {
      std::fill_n(&tile->surfaces[within_tile(first)], count, surface);
    });
    tiles_[index] = std::move(tile);
  }
}

TerrainTiles::TerrainTiles(const sim::Terrain& terrain)
    : TerrainTiles({terrain.width, terrain.depth}, 0) {
  write(terrain.cells(), terrain);
}

sim::Terrain TerrainTiles::terrain(sim::Length cell_size) const {
  sim::Terrain whole = sim::Terrain::flat(cells_.x, cells_.z, cell_size);
  read(whole.cells(), whole);
  return whole;
}

void TerrainTiles::read(sim::CellRect cells, sim::Terrain& into) const {
  cells = cells.clipped(into.cells());
  for_each_tile(cells, columns(), [&](std::size_t index) {
    const Tile& tile = *tiles_[index];
    const sim::CellRect held = corners_of(index);
    for_each_row(held.clipped(corners_round(cells)), [&](sim::Cell first, std::int32_t count) {
      std::copy_n(&tile.heights[within_tile(first)], count,
                  &into.heights[into.corner_index(first)]);
    });
    for_each_row(held.clipped(cells), [&](sim::Cell first, std::int32_t count) {
      std::copy_n(&tile.surfaces[within_tile(first)], count,
                  &into.surfaces[into.cell_index(first)]);
    });
  });
}

void TerrainTiles::write(sim::CellRect cells, const sim::Terrain& from) {
  cells = cells.clipped(from.cells());
  for_each_tile(cells, columns(), [&](std::size_t index) {
    Tile tile = *tiles_[index];
    const sim::CellRect held = corners_of(index);
    for_each_row(held.clipped(corners_round(cells)), [&](sim::Cell first, std::int32_t count) {
      std::copy_n(&from.heights[from.corner_index(first)], count,
                  &tile.heights[within_tile(first)]);
    });
    for_each_row(held.clipped(cells), [&](sim::Cell first, std::int32_t count) {
      std::copy_n(&from.surfaces[from.cell_index(first)], count,
                  &tile.surfaces[within_tile(first)]);
    });
    if (tile != *tiles_[index]) tiles_[index] = std::make_shared<const Tile>(tile);
  });
}

sim::CellRect TerrainTiles::corners_of(std::size_t tile) const {
  const std::int32_t x = static_cast<std::int32_t>(tile) % columns() * Tile::side;
  const std::int32_t z = static_cast<std::int32_t>(tile) / columns() * Tile::side;
  return sim::CellRect{x, z, x + Tile::side, z + Tile::side}.clipped(
      corners_round({0, 0, cells_.x, cells_.z}));
}

}  // namespace sandtable::formats

#pragma once

#include <array>
#include <memory>
#include <vector>

#include "sim/scenario/terrain.hpp"

namespace sandtable::formats {

// A square of corners and the cells to their south-east, in rows. Beyond the map all is zero.
struct Tile {
  static constexpr std::int32_t side = 64;
  static constexpr std::size_t area = std::size_t{side} * side;

  std::array<sim::Length, area> heights{};
  std::array<sim::SurfaceIndex, area> surfaces{};

  bool operator==(const Tile&) const = default;
};
using TilePtr = std::shared_ptr<const Tile>;

// A map's ground as the author made it, without its water level. Copies share their tiles.
class TerrainTiles {
 public:
  // Flat at height zero.
  TerrainTiles(sim::Cell cells, sim::SurfaceIndex surface);
  explicit TerrainTiles(const sim::Terrain& terrain);

  [[nodiscard]] sim::Cell cells() const { return cells_; }
  [[nodiscard]] sim::Length height(sim::Cell corner) const {
    return tiles_[tile_of(corner)]->heights[within_tile(corner)];
  }
  [[nodiscard]] sim::SurfaceIndex surface(sim::Cell cell) const {
    return tiles_[tile_of(cell)]->surfaces[within_tile(cell)];
  }

  [[nodiscard]] sim::Terrain terrain(sim::Length cell_size) const;

  // These copy the surfaces of `cells` and the heights of all their corners, to or from a terrain
  // of the same size. Tiles that come out the same stay shared.
  void read(sim::CellRect cells, sim::Terrain& into) const;
  void write(sim::CellRect cells, const sim::Terrain& from);

  // In rows from the north-west.
  [[nodiscard]] const std::vector<TilePtr>& tiles() const { return tiles_; }
  [[nodiscard]] std::int32_t columns() const { return cells_.x / Tile::side + 1; }
  // The corners of the map that a tile holds.
  [[nodiscard]] sim::CellRect corners_of(std::size_t tile) const;
  void set_tile(std::size_t index, TilePtr tile) { tiles_[index] = std::move(tile); }

 private:
  [[nodiscard]] std::size_t tile_of(sim::Cell at) const {
    return static_cast<std::size_t>(at.z / Tile::side) * columns() + at.x / Tile::side;
  }
  [[nodiscard]] static std::size_t within_tile(sim::Cell at) {
    return static_cast<std::size_t>(at.z % Tile::side) * Tile::side + at.x % Tile::side;
  }

  sim::Cell cells_;
  std::vector<TilePtr> tiles_;
};

}  // namespace sandtable::formats

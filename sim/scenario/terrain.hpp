#pragma once

#include <cstdint>
#include <vector>

#include "sim/math/units.hpp"

namespace sandtable::sim {

using SurfaceIndex = std::uint8_t;

// The ground: heights on cell corners and surfaces on cells, both in rows from the north-west.
struct Terrain {
  std::int32_t width = 0;  // cells, west to east
  std::int32_t depth = 0;  // cells, north to south
  Length cell_size;
  std::vector<Length> heights;         // (width + 1) * (depth + 1)
  std::vector<SurfaceIndex> surfaces;  // width * depth

  [[nodiscard]] static Terrain flat(std::int32_t width, std::int32_t depth, Length cell_size,
                                    SurfaceIndex surface = 0);

  bool operator==(const Terrain&) const = default;

  [[nodiscard]] CellRect cells() const { return {0, 0, width, depth}; }
  [[nodiscard]] CellRect corners() const { return {0, 0, width + 1, depth + 1}; }
  [[nodiscard]] Point extent() const { return {cell_size * width, cell_size * depth}; }

  [[nodiscard]] std::size_t cell_index(Cell cell) const {
    return static_cast<std::size_t>(cell.z) * width + cell.x;
  }
  [[nodiscard]] std::size_t corner_index(Cell corner) const {
    return static_cast<std::size_t>(corner.z) * (width + 1) + corner.x;
  }
  [[nodiscard]] Length height(Cell corner) const { return heights[corner_index(corner)]; }
  [[nodiscard]] SurfaceIndex surface(Cell cell) const { return surfaces[cell_index(cell)]; }

  // The nearest point that lies in a cell.
  [[nodiscard]] Point clamped(Point point) const;
  // The cell under `point`, or the nearest cell if it is off the map.
  [[nodiscard]] Cell cell_at(Point point) const;
  [[nodiscard]] Point centre_of(Cell cell) const {
    return {cell_size * cell.x + cell_size / 2, cell_size * cell.z + cell_size / 2};
  }
  // The cells whose centres lie in the box from `north_west` to `south_east`, edges included.
  [[nodiscard]] CellRect cells_in(Point north_west, Point south_east) const;

  // Bilinear between the corners; off the map, the height at the nearest edge.
  [[nodiscard]] Length height_at(Point point) const;
  // Rise over run along the steepest of the cell's four edges: 100% is 45 degrees.
  [[nodiscard]] Percent slope(Cell cell) const;
};

}  // namespace sandtable::sim

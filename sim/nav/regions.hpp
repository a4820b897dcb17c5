#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/math/parallel.hpp"
#include "sim/nav/cost_grid.hpp"

namespace sandtable::sim {

// A gate's id depends only on its border and its rank along it, so a repaired map has the same
// ids as one built from nothing.
using GateId = std::uint32_t;

// Equal for cells that can reach each other.
using Island = std::uint32_t;
inline constexpr Island no_island = 0;

// The map cut into square sectors, which share the line of cells along each border. Each passable
// stretch of a border has a gate, and each connected part of a sector is a region.
class Regions {
 public:
  static constexpr std::int32_t sector_cells = 16;

  explicit Regions(const CostGrid& grid);

  // In sectors, as are all the `Cell`s named `sector`.
  [[nodiscard]] CellRect sectors() const { return {0, 0, columns_, rows_}; }
  [[nodiscard]] Cell sector_of(Cell cell) const {
    return {std::min(cell.x / sector_cells, columns_ - 1),
            std::min(cell.z / sector_cells, rows_ - 1)};
  }
  [[nodiscard]] CellRect cells_of(Cell sector) const;
  // The sectors whose gates or regions may depend on these cells.
  [[nodiscard]] CellRect sectors_around(CellRect cells) const;

  // Looks again at `sectors`, each listed once, after the grid changed there.
  void repair(std::span<const Cell> sectors, const ParallelFor& parallel_for);

  struct Gate {
    GateId id = 0;
    Cell cell;
    std::uint8_t region = 0;
    // 0 if the sector lies west or north of the gate, 1 if east or south.
    std::uint8_t side = 0;
  };
  [[nodiscard]] std::span<const Gate> gates_of(Cell sector) const { return at(sector).gates; }
  // No gate's id is as high as this.
  [[nodiscard]] std::size_t gate_id_limit() const { return gate_id_limit_; }
  // Whether every cell of the sector is passable at one cost.
  [[nodiscard]] bool even(Cell sector) const { return at(sector).even; }

  // Equal for the passable cells of one region.
  [[nodiscard]] std::uint32_t region_of(Cell cell) const;
  [[nodiscard]] Island island_of(Cell cell) const;
  // The cell of `island` nearest to `to`; of any island for `no_island`.
  [[nodiscard]] std::optional<Cell> nearest(Cell to, Island island) const;

 private:
  struct Sector {
    std::vector<Gate> gates;
    std::vector<Island> islands;  // of each region
    bool even = false;
  };

  [[nodiscard]] std::size_t index(Cell sector) const { return sector.z * columns_ + sector.x; }
  [[nodiscard]] const Sector& at(Cell sector) const { return sectors_[index(sector)]; }
  [[nodiscard]] std::uint8_t label(Cell cell) const {
    return labels_[static_cast<std::size_t>(cell.z) * grid_.cells().x1 + cell.x];
  }
  void survey(Cell sector);
  void add_gates(Sector& sector, Cell owner, bool north_border, std::uint8_t side) const;
  void join_islands();

  const CostGrid& grid_;
  std::int32_t columns_, rows_;
  std::vector<Sector> sectors_;
  std::vector<std::uint8_t> labels_;  // each cell's region in `sector_of(cell)`
  std::size_t gate_id_limit_ = 0;
};

}  // namespace sandtable::sim

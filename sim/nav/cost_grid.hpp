#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "sim/nav/orientation.hpp"

namespace sandtable::sim {

// The time to cross a cell, in steps of 5% of open ground's. Zero is blocked.
using StepCost = std::uint8_t;
inline constexpr StepCost blocked = 0;
inline constexpr std::int32_t percent_per_step = 5;
inline constexpr StepCost open_step = 100 / percent_per_step;

// A move between neighbours costs the sum of both cells' costs times one of these.
inline constexpr std::uint32_t straight_weight = 12;
inline constexpr std::uint32_t diagonal_weight = 17;

// What lies along a straight line.
struct LineCost {
  bool clear = false;  // no cell is dearer than the limit, or blocked
  std::uint32_t sum = 0, cells = 0;
};

// The cost of each cell for one movement class and size. Here and in all navigation, points are
// the map's own, and cells are those of the map as the orientation shows it.
class CostGrid {
 public:
  CostGrid(const Orientation& orientation, Length cell_size);

  [[nodiscard]] const Orientation& orientation() const { return orientation_; }

  [[nodiscard]] CellRect cells() const { return {0, 0, width_, depth_}; }
  [[nodiscard]] Length cell_size() const { return cell_size_; }

  // Cells one step off the map may be asked for; they are blocked.
  [[nodiscard]] StepCost at(Cell cell) const { return *address(cell); }
  [[nodiscard]] const StepCost* address(Cell cell) const { return &costs_[index(cell)]; }
  // The lowest cost of any passable cell.
  [[nodiscard]] StepCost cheapest() const { return cheapest_; }

  [[nodiscard]] bool covers(Point point) const { return orientation_.covers(point); }
  // `point` must be on the map.
  [[nodiscard]] Cell cell_at(Point point) const { return cell_under(orientation_.seen(point)); }
  [[nodiscard]] Point centre_of(Cell cell) const {
    return orientation_.real(
        {cell_size_ * cell.x + cell_size_ / 2, cell_size_ * cell.z + cell_size_ / 2});
  }

  // Replaces the costs in `rect`, of the map's own cells, with `costs`, in rows. Says whether any
  // differed.
  bool assign(CellRect rect, const std::vector<StepCost>& costs);

  // Visits every cell that the line touches, and gives up at one blocked or dearer than `limit`.
  [[nodiscard]] LineCost line(Point from, Point to, StepCost limit = 255) const;

  // Where a unit ends if it tries to move by `offset`: walls make it slide along them.
  [[nodiscard]] Point slide(Point from, Point offset) const {
    const Point start = orientation_.seen(from);
    const Point step = orientation_.seen_offset(offset);
    const auto stays = [size = static_cast<std::uint32_t>(cell_size_.raw)](Length at, Length by) {
      return static_cast<std::uint32_t>(at.raw) % size + static_cast<std::uint32_t>(by.raw) < size;
    };
    return orientation_.real(stays(start.x, step.x) && stays(start.z, step.z)
                                 ? start + step
                                 : slide_across(start, step));
  }

 private:
  [[nodiscard]] std::size_t index(Cell cell) const {
    return static_cast<std::size_t>(cell.z + 1) * (width_ + 2) + cell.x + 1;
  }
  // These take points as the orientation shows them.
  [[nodiscard]] Cell cell_under(Point point) const {
    return {point.x.raw / cell_size_.raw, point.z.raw / cell_size_.raw};
  }
  [[nodiscard]] Point slide_across(Point from, Point offset) const;
  [[nodiscard]] Point slide_one_cell(Point from, Point offset) const;

  Orientation orientation_;
  std::int32_t width_, depth_;
  Length cell_size_;
  std::vector<StepCost> costs_;
  std::array<std::uint32_t, 256> cells_with_cost_{};
  StepCost cheapest_ = open_step;
};

// The cost of the shortest path between two cells if every cell cost `step`.
[[nodiscard]] inline std::uint32_t octile_cost(Cell a, Cell b, StepCost step) {
  const std::uint32_t across = std::abs(a.x - b.x);
  const std::uint32_t down = std::abs(a.z - b.z);
  return 2U * step *
         (straight_weight * std::max(across, down) +
          (diagonal_weight - straight_weight) * std::min(across, down));
}

// How many moves a king needs.
[[nodiscard]] inline std::int32_t cells_apart(Cell a, Cell b) {
  return std::max(std::abs(a.x - b.x), std::abs(a.z - b.z));
}

}  // namespace sandtable::sim

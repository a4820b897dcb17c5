#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "sim/nav/cost_grid.hpp"

namespace sandtable::sim {

// For each cell of a small window, the cost of the cheapest way to one target without leaving
// the window, and its first move. Moves go to eight neighbours and cut no corners.
class FlowField {
 public:
  static constexpr std::int32_t reach = 24;  // the most cells from the target to the window's edge
  static constexpr std::uint32_t unreachable = 0xffffffff >> 3;

  FlowField(const CostGrid& grid, CellRect window, Cell target);

  [[nodiscard]] CellRect window() const { return window_; }
  [[nodiscard]] std::uint32_t cost_from(Cell cell) const {
    return window_.contains(cell) ? entries_[index(cell)] >> 3 : unreachable;
  }
  // For a reachable cell other than the target.
  [[nodiscard]] Cell next(Cell cell) const;

 private:
  [[nodiscard]] std::size_t index(Cell cell) const {
    return static_cast<std::size_t>(cell.z - window_.z0 + 1) * (window_.width() + 2) + cell.x -
           window_.x0 + 1;
  }

  CellRect window_;
  std::vector<std::uint32_t> entries_;  // cost << 3 | move, with a border of one cell
};

// Fields that reach `FlowField::reach` around their targets, made on first use and shared by all
// who head there. A field depends only on the grid, so what is cached never changes a result.
class FlowFieldCache {
 public:
  // Safe from many threads. The field lives until the next call of another member.
  [[nodiscard]] const FlowField& towards(const CostGrid& grid, Cell target);

  void forget(CellRect changed);
  // Once there are too many, drops those that have gone unused since it last dropped any.
  void trim();

 private:
  struct Entry {
    std::unique_ptr<FlowField> field;
    bool used = true;
  };

  static constexpr std::size_t spare_fields = 2048;  // 10 KiB each

  std::mutex mutex_;
  std::unordered_map<std::uint32_t, Entry> entries_;
  std::size_t trim_above_ = spare_fields;
};

}  // namespace sandtable::sim

#include "sim/nav/cost_grid.hpp"

#include "sim/math/geometry.hpp"

namespace sandtable::sim {

CostGrid::CostGrid(const Orientation& orientation, Length cell_size)
    : orientation_(orientation),
      width_(orientation.seen_size().x),
      depth_(orientation.seen_size().z),
      cell_size_(cell_size),
      costs_(static_cast<std::size_t>(width_ + 2) * (depth_ + 2), blocked) {
  cells_with_cost_[blocked] = width_ * depth_;
}

bool CostGrid::assign(CellRect rect, const std::vector<StepCost>& costs) {
  bool changed = false;
  const auto place = [this](Cell cell) {
    return static_cast<std::ptrdiff_t>(index(orientation_.seen(cell)));
  };
  const std::ptrdiff_t first = place({rect.x0, rect.z0});
  const std::ptrdiff_t east = place({rect.x0 + 1, rect.z0}) - first;
  const std::ptrdiff_t south = place({rect.x0, rect.z0 + 1}) - first;
  // Column by column, which suits the cache in every orientation for the few rows given at once.
  for (std::int32_t x = 0; x < rect.width(); ++x) {
    for (std::int32_t z = 0; z < rect.depth(); ++z) {
      StepCost& cost = costs_[first + x * east + z * south];
      const StepCost given = costs[static_cast<std::size_t>(z) * rect.width() + x];
      if (cost == given) continue;
      --cells_with_cost_[cost];
      ++cells_with_cost_[given];
      cost = given;
      changed = true;
    }
  }
  cheapest_ = 1;
  while (cheapest_ < 255 && cells_with_cost_[cheapest_] == 0) ++cheapest_;
  return changed;
}

LineCost CostGrid::line(Point from, Point to, StepCost limit) const {
  from = orientation_.seen(from);
  to = orientation_.seen(to);
  const Cell first = cell_under(from);
  const Cell last = cell_under(to);
  const std::int64_t size = cell_size_.raw;
  const std::int64_t across = std::abs((to.x - from.x).raw);
  const std::int64_t down = std::abs((to.z - from.z).raw);
  const std::ptrdiff_t step_x = to.x < from.x ? -1 : 1;
  const std::ptrdiff_t step_z = to.z < from.z ? -(width_ + 2) : width_ + 2;
  const std::int64_t to_edge_x = std::abs((first.x + (step_x > 0 ? 1 : 0)) * size - from.x.raw);
  const std::int64_t to_edge_z = std::abs((first.z + (step_z > 0 ? 1 : 0)) * size - from.z.raw);
  // Negative while the line will cross a column's edge before a row's.
  std::int64_t balance = to_edge_x * down - to_edge_z * across;
  std::int32_t columns_left = std::abs(last.x - first.x);
  std::int32_t rows_left = std::abs(last.z - first.z);

  // Blocked wraps round to 255, so one comparison finds both kinds of bad cell.
  const auto bad = [limit](StepCost cost) { return static_cast<StepCost>(cost - 1) >= limit; };
  const StepCost* cell = address(first);
  LineCost result{.cells = static_cast<std::uint32_t>(columns_left + rows_left + 1)};
  while (!bad(*cell)) {
    result.sum += *cell;
    if (columns_left == 0 && rows_left == 0) {
      result.clear = true;
      break;
    }
    // A line through a corner touches the cells on both sides of it.
    if (balance == 0 && columns_left > 0 && rows_left > 0 && bad(cell[step_x])) break;
    const bool sideways = rows_left == 0 || (columns_left > 0 && balance < 0);
    cell += sideways ? step_x : step_z;
    balance += sideways ? size * down : -size * across;
    columns_left -= sideways ? 1 : 0;
    rows_left -= sideways ? 0 : 1;
  }
  return result;
}

Point CostGrid::slide_across(Point from, Point offset) const {
  const std::int32_t longest = std::max(std::abs(offset.x.raw), std::abs(offset.z.raw));
  if (longest < cell_size_.raw) return slide_one_cell(from, offset);
  const std::int32_t parts = longest / (cell_size_.raw - 1) + 1;
  for (std::int32_t part = 0; part < parts; ++part) {
    from = slide_one_cell(from, scaled(offset, part + 1, parts) - scaled(offset, part, parts));
  }
  return from;
}

Point CostGrid::slide_one_cell(Point from, Point offset) const {
  const Point to = from + offset;
  const Cell here = cell_under(from);
  const auto entered = [this](Length position, std::int32_t cell) {
    const Length inside = position - cell_size_ * cell;
    return cell + (inside >= cell_size_ ? 1 : 0) - (inside.raw < 0 ? 1 : 0);
  };
  const Cell there{entered(to.x, here.x), entered(to.z, here.z)};
  const bool x_free = at({there.x, here.z}) != blocked;
  const bool z_free = at({here.x, there.z}) != blocked;
  if (at(there) != blocked && (x_free || z_free)) return to;
  if (x_free && (!z_free || std::abs(offset.x.raw) >= std::abs(offset.z.raw))) {
    return {to.x, from.z};
  }
  return z_free ? Point{from.x, to.z} : from;
}

}  // namespace sandtable::sim

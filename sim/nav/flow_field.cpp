#include "sim/nav/flow_field.hpp"

#include <bit>
#include <cassert>
#include <cstring>

namespace sandtable::sim {
namespace {

constexpr std::array<Cell, 8> moves{
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};

constexpr std::size_t widest = 2 * FlowField::reach + 3;
constexpr std::size_t most_cells = widest * widest;

// Dijkstra's queue for integer costs. A bucket spans no more than the cheapest move, so the
// cells in one cannot improve each other and may be settled in any order.
class BucketQueue {
 public:
  explicit BucketQueue(StepCost cheapest)
      : shift_(static_cast<int>(std::bit_width(2U * cheapest * straight_weight)) - 1) {
    heads_.fill(0);
  }

  void push(std::size_t cell, std::uint32_t cost) {
    std::uint16_t& head = heads_[(cost >> shift_) % bucket_count];
    items_[++pushed_] = {static_cast<std::uint16_t>(cell), head};
    head = pushed_;
  }

  [[nodiscard]] bool empty() const { return popped_ == pushed_; }

  std::size_t pop() {
    while (heads_[current_] == 0) current_ = (current_ + 1) % bucket_count;
    const Item item = items_[heads_[current_]];
    heads_[current_] = item.next;
    ++popped_;
    return item.cell;
  }

 private:
  struct Item {
    std::uint16_t cell, next;
  };
  // The dearest move spans fewer buckets than this, so a ring is enough.
  static constexpr std::size_t bucket_count = 512;

  int shift_;
  std::size_t current_ = 0;
  std::uint16_t pushed_ = 0, popped_ = 0;
  std::array<std::uint16_t, bucket_count> heads_;
  std::array<Item, most_cells * 4 + 2> items_;  // one for each pair of neighbours at most
};

}  // namespace

FlowField::FlowField(const CostGrid& grid, CellRect window, Cell target)
    : window_(window),
      entries_(static_cast<std::size_t>(window.width() + 2) * (window.depth() + 2), 0xffffffff) {
  assert(entries_.size() <= most_cells && window.contains(target));
  if (grid.at(target) == blocked) return;

  std::array<StepCost, most_cells> costs;
  std::array<bool, most_cells> settled;
  std::fill_n(costs.begin(), entries_.size(), blocked);
  std::fill_n(settled.begin(), entries_.size(), false);
  for (std::int32_t z = window.z0; z < window.z1; ++z) {
    std::memcpy(&costs[index({window.x0, z})], grid.address({window.x0, z}), window.width());
  }

  const std::size_t stride = window.width() + 2;
  std::uint32_t* const entries = entries_.data();
  BucketQueue queue(grid.cheapest());
  entries[index(target)] = 0;
  queue.push(index(target), 0);
  while (!queue.empty()) {
    const std::size_t cell = queue.pop();
    if (settled[cell]) continue;
    settled[cell] = true;
    const std::uint32_t so_far = entries[cell] >> 3;
    const std::uint32_t here = costs[cell];
    // `move` leads from `from` back to this cell. Ties keep the lowest move, whatever the order.
    const auto offer = [&](std::size_t from, std::uint32_t weight, std::uint32_t move) {
      if (costs[from] == blocked) return false;
      const std::uint32_t cost = so_far + (here + costs[from]) * weight;
      if ((cost << 3 | move) < entries[from]) {
        entries[from] = cost << 3 | move;
        queue.push(from, cost);
      }
      return true;
    };
    const bool west = offer(cell - 1, straight_weight, 0);
    const bool east = offer(cell + 1, straight_weight, 1);
    const bool north = offer(cell - stride, straight_weight, 2);
    const bool south = offer(cell + stride, straight_weight, 3);
    if (north && west) offer(cell - stride - 1, diagonal_weight, 4);
    if (north && east) offer(cell - stride + 1, diagonal_weight, 5);
    if (south && west) offer(cell + stride - 1, diagonal_weight, 6);
    if (south && east) offer(cell + stride + 1, diagonal_weight, 7);
  }
}

Cell FlowField::next(Cell cell) const {
  const Cell move = moves[entries_[index(cell)] & 7];
  return {cell.x + move.x, cell.z + move.z};
}

const FlowField& FlowFieldCache::towards(const CostGrid& grid, Cell target) {
  const auto key = static_cast<std::uint32_t>(target.z << 16 | target.x);
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = entries_.find(key); found != entries_.end()) {
      found->second.used = true;
      return *found->second.field;
    }
  }
  const CellRect window = only(target).grown(FlowField::reach).clipped(grid.cells());
  auto field = std::make_unique<FlowField>(grid, window, target);
  const std::scoped_lock lock(mutex_);
  return *entries_.try_emplace(key, Entry{std::move(field)}).first->second.field;
}

void FlowFieldCache::forget(CellRect changed) {
  std::erase_if(entries_, [changed](const auto& entry) {
    return !entry.second.field->window().clipped(changed).empty();
  });
}

void FlowFieldCache::trim() {
  if (entries_.size() <= trim_above_) return;
  std::erase_if(entries_, [](const auto& entry) { return !entry.second.used; });
  for (auto& [key, entry] : entries_) entry.used = false;
  trim_above_ = entries_.size() + spare_fields;
}

}  // namespace sandtable::sim

#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

// A priority queue of (cost, index) pairs, packed so that ties go to the lowest index.
namespace sandtable::sim::min_heap {

inline constexpr int index_bits = 22;

inline void push(std::vector<std::uint64_t>& heap, std::uint64_t cost, std::uint32_t index) {
  heap.push_back(cost << index_bits | index);
  std::push_heap(heap.begin(), heap.end(), std::greater{});
}

inline std::uint64_t lowest_cost(const std::vector<std::uint64_t>& heap) {
  return heap.front() >> index_bits;
}

// The hole sinks to the bottom without a branch on which child is less, which is seldom foreseen.
inline std::uint32_t pop(std::vector<std::uint64_t>& heap) {
  const std::uint64_t lowest = heap.front();
  const std::size_t last = heap.size() - 1;
  std::size_t hole = 0;
  for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
    child += heap[child + 1] < heap[child] ? 1 : 0;
    heap[hole] = heap[child];
    hole = child;
  }
  heap[hole] = heap[last];
  if (hole != last)
    std::push_heap(heap.begin(), heap.begin() + static_cast<std::ptrdiff_t>(hole) + 1,
                   std::greater{});
  heap.pop_back();
  return static_cast<std::uint32_t>(lowest & ((1U << index_bits) - 1));
}

}  // namespace sandtable::sim::min_heap

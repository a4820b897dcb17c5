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

inline std::uint32_t pop(std::vector<std::uint64_t>& heap) {
  std::pop_heap(heap.begin(), heap.end(), std::greater{});
  const std::uint64_t packed = heap.back();
  heap.pop_back();
  return static_cast<std::uint32_t>(packed & ((1U << index_bits) - 1));
}

}  // namespace sandtable::sim::min_heap

#include "sim/world/box_tree.hpp"

#include <bit>
#include <numeric>

namespace sandtable::sim {
namespace {

constexpr std::uint32_t leaf_entries = 8;
constexpr int digit_bits = 9;
constexpr int digits = 3;
constexpr int bits_per_axis = digit_bits * digits / 2;

Box joined(const Box& a, const Box& b) {
  return {{std::min(a.north_west.x, b.north_west.x), std::min(a.north_west.z, b.north_west.z)},
          {std::max(a.south_east.x, b.south_east.x), std::max(a.south_east.z, b.south_east.z)}};
}

// Puts a zero between each two of the low 16 bits.
std::uint64_t spread(std::uint32_t bits) {
  bits = (bits | bits << 8) & 0x00ff00ff;
  bits = (bits | bits << 4) & 0x0f0f0f0f;
  bits = (bits | bits << 2) & 0x33333333;
  return (bits | bits << 1) & 0x55555555;
}

}  // namespace

void BoxTree::arrange() {
  nodes_.clear();
  if (added_.empty()) return;
  sort_by_place();
  nodes_.emplace_back();
  divide(0, 0, static_cast<std::uint32_t>(entries_.size()));
}

void BoxTree::sort_by_place() {
  Box all = added_.front().box;
  for (const Entry& entry : added_) all = joined(all, entry.box);
  const Point size = all.south_east - all.north_west;
  const auto longest = static_cast<std::uint32_t>(std::max(size.x, size.z).raw);
  const int shift = std::max(0, static_cast<int>(std::bit_width(longest)) - bits_per_axis);
  keys_.clear();
  for (const Entry& entry : added_) {
    const Point at = entry.box.north_west - all.north_west;
    keys_.push_back((spread(at.x.raw >> shift) | spread(at.z.raw >> shift) << 1) << 32 |
                    keys_.size());
  }

  spare_keys_.resize(keys_.size());
  for (int low = 32; low < 32 + digit_bits * digits; low += digit_bits) {
    const auto digit = [low](std::uint64_t key) { return key >> low & ((1U << digit_bits) - 1); };
    std::array<std::uint32_t, 1U << digit_bits> starts{};
    for (const std::uint64_t key : keys_) ++starts[digit(key)];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const std::uint64_t key : keys_) spare_keys_[starts[digit(key)]++] = key;
    keys_.swap(spare_keys_);
  }
  entries_.clear();
  for (const std::uint64_t key : keys_) entries_.push_back(added_[static_cast<std::uint32_t>(key)]);
}

// Splits at the highest bit in which the keys differ, so the halves lie apart.
void BoxTree::divide(std::uint32_t node, std::uint32_t begin, std::uint32_t end) {
  if (end - begin <= leaf_entries) {
    Box box = entries_[begin].box;
    for (std::uint32_t index = begin + 1; index < end; ++index)
      box = joined(box, entries_[index].box);
    nodes_[node] = {box, begin, end - begin};
    return;
  }
  const std::uint64_t bit = std::bit_floor(keys_[begin] ^ keys_[end - 1]);
  const auto middle = static_cast<std::uint32_t>(
      std::partition_point(keys_.begin() + begin, keys_.begin() + end,
                           [bit](std::uint64_t key) { return (key & bit) == 0; }) -
      keys_.begin());
  const auto first = static_cast<std::uint32_t>(nodes_.size());
  nodes_.resize(first + 2);
  divide(first, begin, middle);
  divide(first + 1, middle, end);
  nodes_[node] = {joined(nodes_[first].box, nodes_[first + 1].box), first, 0};
}

}  // namespace sandtable::sim

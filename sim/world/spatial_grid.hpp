#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/math/units.hpp"

namespace sandtable::sim {

// Entries (anything with a Point `at`) sorted into square cells. Rows of cells are wound onto a
// ring about as long as the number of entries, so the cost follows the army and not the map.
// Far cells may share a place on the ring: a query also meets entries that it must skip.
template <class Entry>
class SpatialGrid {
 public:
  // Cells are at least `cell_size` wide. `for_each_entry(add)` is called twice.
  template <class Source>
  void rebuild(Length cell_size, std::size_t about_as_many, Source for_each_entry) {
    shift_ = static_cast<int>(std::bit_width(static_cast<std::uint32_t>(cell_size.raw - 1)));
    mask_ = static_cast<std::uint32_t>(std::bit_ceil(about_as_many + 16)) - 1;
    // The golden section keeps nearby rows farthest apart.
    stride_ = static_cast<std::uint32_t>(std::uint64_t{mask_} * 382 / 1000) | 1;
    starts_.assign(mask_ + 3, 0);
    for_each_entry([this](const Entry& entry) { ++starts_[slot(entry.at) + 2]; });
    for (std::size_t i = 2; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
    entries_.resize(starts_.back());
    for_each_entry([this](const Entry& entry) { entries_[starts_[slot(entry.at) + 1]++] = entry; });
  }

  [[nodiscard]] bool empty() const { return entries_.empty(); }
  // The row or column of cells at this coordinate.
  [[nodiscard]] std::int32_t line_at(Length coordinate) const { return coordinate.raw >> shift_; }
  [[nodiscard]] Length line_start(std::int32_t line) const { return {line << shift_}; }

  // Visits, once each, at least the entries of row `z` between `west` and `east`.
  template <class Visit>
  void for_each_in_row(std::int32_t z, Length west, Length east, Visit visit) const {
    const std::uint32_t first = slot(line_at(west), z);
    const std::uint32_t count = std::min<std::uint32_t>(line_at(east) - line_at(west), mask_) + 1;
    const Entry* entry = entries_.data() + starts_[first];
    const Entry* end = entries_.data() + starts_[std::min(first + count, mask_ + 1)];
    for (bool wraps = first + count > mask_ + 1;; wraps = false) {
      for (; entry != end; ++entry) visit(*entry);
      if (!wraps) [[likely]]
        return;
      entry = entries_.data();
      end = entry + starts_[first + count - mask_ - 1];
    }
  }

 private:
  [[nodiscard]] std::uint32_t slot(std::int32_t x, std::int32_t z) const {
    return (static_cast<std::uint32_t>(z) * stride_ + static_cast<std::uint32_t>(x)) & mask_;
  }
  [[nodiscard]] std::uint32_t slot(Point at) const { return slot(line_at(at.x), line_at(at.z)); }

  int shift_ = 0;
  std::uint32_t mask_ = 0, stride_ = 1;
  std::vector<std::uint32_t> starts_;
  std::vector<Entry> entries_;
};

}  // namespace sandtable::sim

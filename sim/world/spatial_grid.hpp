#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/math/units.hpp"

namespace sandtable::sim {

// Entries (anything with a Point `at`) sorted into cells half as wide as they are tall. Rows of
// cells are wound onto a ring about as long as the number of entries, so the cost follows the army
// and not the map. Far cells may share a place on the ring, and a query skips their entries.
template <class Entry>
class SpatialGrid {
 public:
  // Rows are at least `row_height` tall. `for_each_entry(add)` is called twice.
  template <class Source>
  void rebuild(Length row_height, std::size_t about_as_many, Source for_each_entry) {
    shift_ = static_cast<int>(std::bit_width(static_cast<std::uint32_t>(row_height.raw - 1) | 3));
    mask_ = static_cast<std::uint32_t>(std::bit_ceil(about_as_many + 16)) - 1;
    // The golden section keeps nearby rows farthest apart.
    stride_ = static_cast<std::uint32_t>(std::uint64_t{mask_} * 382 / 1000) | 1;
    starts_.assign(mask_ + 3, 0);
    for_each_entry([this](const Entry& entry) { ++starts_[slot(entry.at) + 2]; });
    for (std::size_t i = 2; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
    entries_.resize(starts_.back());
    for_each_entry([this](const Entry& entry) { entries_[starts_[slot(entry.at) + 1]++] = entry; });
  }

  // Visits, once each, the entries that are `wanted`: at least those within `reach` of `centre`
  // both ways. Stops, and returns false, when `visit` does.
  template <class Wanted, class Visit>
  bool for_each_near(Point centre, Length reach, Wanted wanted, Visit visit) const {
    const std::int32_t first = row_at(centre.z - reach);
    const std::int32_t last = row_at(centre.z + reach);
    if (last - first >= std::ssize(entries_)) {
      return std::ranges::all_of(
          entries_, [&](const Entry& entry) { return !wanted(entry) || visit(entry); });
    }
    for (std::int32_t z = first; z <= last; ++z) {
      if (!for_each_in_row(z, centre.x - reach, centre.x + reach, wanted, visit)) return false;
    }
    return true;
  }

 private:
  template <class Wanted, class Visit>
  bool for_each_in_row(std::int32_t z, Length west, Length east, Wanted wanted, Visit visit) const {
    std::uint32_t first = slot(column_at(west), z);
    std::uint32_t end =
        first + std::min<std::uint32_t>(column_at(east) - column_at(west), mask_) + 1;
    for (;; first = 0, end -= mask_ + 1) {
      const std::uint32_t last = starts_[std::min(end, mask_ + 1)];
      // Finds are noted as bits, as a branch on each entry would be a coin toss for the processor.
      for (std::uint32_t batch = starts_[first]; batch < last; batch += 64) {
        const Entry* const entries = &entries_[batch];
        std::uint64_t found = 0;
        for (std::uint32_t index = std::min(last - batch, 64U); index-- > 0;) {
          found = 2 * found + (wanted(entries[index]) ? 1 : 0);
        }
        for (; found != 0; found &= found - 1) {
          const Entry& entry = entries[std::countr_zero(found)];
          if (row_at(entry.at.z) == z && !visit(entry)) return false;
        }
      }
      if (end <= mask_ + 1) return true;
    }
  }

  [[nodiscard]] std::int32_t row_at(Length z) const { return z.raw >> shift_; }
  [[nodiscard]] std::uint32_t slot(std::int32_t x, std::int32_t z) const {
    return (static_cast<std::uint32_t>(z) * stride_ + static_cast<std::uint32_t>(x)) & mask_;
  }
  [[nodiscard]] std::uint32_t slot(Point at) const { return slot(column_at(at.x), row_at(at.z)); }
  [[nodiscard]] std::int32_t column_at(Length x) const { return x.raw >> (shift_ - 1); }

  int shift_ = 0;
  std::uint32_t mask_ = 0, stride_ = 1;
  std::vector<std::uint32_t> starts_;
  std::vector<Entry> entries_;
};

}  // namespace sandtable::sim

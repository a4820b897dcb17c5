#include "runtime/match/timing.hpp"

#include <algorithm>
#include <numeric>

namespace sandtable::runtime {

Timing TickTimer::result() const {
  if (tick_ms_.empty()) return {};
  std::vector<double> sorted = tick_ms_;
  std::ranges::sort(sorted);
  const double total_ms = std::accumulate(sorted.begin(), sorted.end(), 0.0);
  return {.wall_s = total_ms / 1000,
          .cpu_s = static_cast<double>(cpu_) / CLOCKS_PER_SEC,
          .mean_ms = total_ms / static_cast<double>(sorted.size()),
          .p99_ms = sorted[(sorted.size() * 99 + 99) / 100 - 1],
          .max_ms = sorted.back()};
}

}  // namespace sandtable::runtime

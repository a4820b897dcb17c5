#pragma once

#include <chrono>
#include <ctime>
#include <vector>

#include "runtime/match/headless.hpp"

namespace sandtable::runtime {

// Times a run of ticks, and nothing between them.
class TickTimer {
 public:
  template <class Tick>
  void time(Tick tick) {
    const std::clock_t cpu_start = std::clock();
    const auto start = std::chrono::steady_clock::now();
    tick();
    tick_ms_.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
            .count());
    cpu_ += std::clock() - cpu_start;
  }

  [[nodiscard]] Timing result() const;

 private:
  std::vector<double> tick_ms_;
  std::clock_t cpu_ = 0;
};

}  // namespace sandtable::runtime

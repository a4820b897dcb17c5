#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <thread>

namespace sandtable::cli {

// A line of results, on stdout.
void print(std::string_view line);
// A message, on stderr.
void tell(std::string_view line);

// While it lives, a terminal shows how long the command has taken, and the tick it has reached.
class Progress {
 public:
  explicit Progress(std::string command);

  void reach(std::int32_t tick) { tick_.store(tick, std::memory_order_relaxed); }

  void count(int done, int total) {
    done_ = done;
    total_ = total;
  }

 private:
  std::atomic<int> done_ = 0, total_ = 0;
  std::atomic<std::int32_t> tick_ = 0;
  std::jthread ticker_;
};

}  // namespace sandtable::cli

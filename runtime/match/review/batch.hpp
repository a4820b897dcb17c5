#pragma once

#include <functional>
#include <stop_token>
#include <string>

namespace sandtable::runtime {

// How many matches are played at once, and who hears of them.
struct Batch {
  int threads = 0;  // zero uses every core
  std::stop_token stop;
  // Called after each match, from any thread but one at a time.
  std::function<void(int done, int total)> on_progress;
};

// Calls `play(index)` for each index below `count`, until it is stopped.
void run_batch(const Batch& batch, int count, const std::function<void(int)>& play);

// A share of trials, with the range that the true share lies in 19 times out of 20 (Wilson's).
struct Rate {
  double share = 0, low = 0, high = 1;
};
[[nodiscard]] Rate rate_of(int successes, int trials);
// "62% (48% to 74%)"
[[nodiscard]] std::string to_text(const Rate& rate);

}  // namespace sandtable::runtime

#include "runtime/match/review/batch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>
#include <thread>
#include <vector>

namespace sandtable::runtime {

void run_batch(const Batch& batch, int count, const std::function<void(int)>& play) {
  std::atomic next = 0;
  std::mutex telling;
  int done = 0;
  const auto work = [&] {
    for (int index = next++; index < count && !batch.stop.stop_requested(); index = next++) {
      play(index);
      const std::scoped_lock lock(telling);
      if (batch.on_progress) batch.on_progress(++done, count);
    }
  };
  const int threads =
      batch.threads > 0 ? batch.threads : static_cast<int>(std::thread::hardware_concurrency());
  std::vector<std::jthread> helpers;
  for (int more = 1; more < std::min(threads, count); ++more) helpers.emplace_back(work);
  work();
}

Rate rate_of(int successes, int trials) {
  if (trials == 0) return {};
  constexpr double z = 1.96;
  const double share = static_cast<double>(successes) / trials;
  const double pull = z * z / trials;
  const double middle = (share + pull / 2) / (1 + pull);
  const double half = z * std::sqrt((share * (1 - share) + pull / 4) / trials) / (1 + pull);
  return {share, std::max(0.0, middle - half), std::min(1.0, middle + half)};
}

std::string to_text(const Rate& rate) {
  return fmt::format("{:.0f}% ({:.0f}% to {:.0f}%)", rate.share * 100, rate.low * 100,
                     rate.high * 100);
}

}  // namespace sandtable::runtime

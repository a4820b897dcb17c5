#include "runtime/match/threads.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <memory>
#include <optional>

namespace sandtable::runtime {
namespace {

struct Pool {
  explicit Pool(int threads) : arena(threads) {
    // Left alone, oneTBB starts no more threads than there are cores.
    if (threads > tbb::info::default_concurrency()) {
      ceiling.emplace(tbb::global_control::max_allowed_parallelism, threads);
    }
  }

  std::optional<tbb::global_control> ceiling;
  tbb::task_arena arena;
};

}  // namespace

sim::ParallelFor parallel_on(int threads) {
  threads = threads > 0 ? std::min(threads, most_threads) : tbb::info::default_concurrency();
  if (threads == 1) return sim::in_sequence;
  return [pool = std::make_shared<Pool>(threads)](std::size_t count, const auto& job) {
    if (count < 2) {
      sim::in_sequence(count, job);
      return;
    }
    pool->arena.execute([&] { tbb::parallel_for(std::size_t{0}, count, job); });
  };
}

}  // namespace sandtable::runtime

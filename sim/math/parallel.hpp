#pragma once

#include <cstddef>
#include <functional>

namespace sandtable::sim {

// Calls `job` once with each index below `count`, in any order and on any threads, and returns
// when all the calls have.
using ParallelFor =
    std::function<void(std::size_t count, const std::function<void(std::size_t)>& job)>;

inline void in_sequence(std::size_t count, const std::function<void(std::size_t)>& job) {
  for (std::size_t index = 0; index < count; ++index) job(index);
}

}  // namespace sandtable::sim

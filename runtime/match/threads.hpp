#pragma once

#include "sim/math/parallel.hpp"

namespace sandtable::runtime {

inline constexpr int most_threads = 256;

// Runs jobs on this many threads, the caller's included. Zero means one for each core.
[[nodiscard]] sim::ParallelFor parallel_on(int threads);

}  // namespace sandtable::runtime

#pragma once

#include <filesystem>

#include "tests/battles/battle.hpp"

namespace sandtable::tests {

// A map of the Moving AI pathfinding benchmarks, with its problems.
struct MovingAiMap {
  struct Problem {
    sim::Cell from, to;
    double optimum = 0;  // in cells, over eight neighbours without cutting corners
  };

  Battle battle;
  std::vector<Problem> problems;
};

// Reads `map_file` and the ".scen" file beside it.
[[nodiscard]] MovingAiMap read_moving_ai(const std::filesystem::path& map_file);

// Every ".map" file below `folder`, sorted.
[[nodiscard]] std::vector<std::filesystem::path> moving_ai_maps(
    const std::filesystem::path& folder);

}  // namespace sandtable::tests

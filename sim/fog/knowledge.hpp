#pragma once

#include <cstdint>
#include <vector>

#include "sim/math/units.hpp"

namespace sandtable::sim {

enum class Knowledge : std::uint8_t { unexplored, remembered, visible };

// What one side knows of the map.
struct FogMap {
  std::int32_t width = 0, depth = 0;
  Length cell_size;
  std::vector<std::uint8_t> cells;  // `Knowledge` values, in rows from the north-west
};

}  // namespace sandtable::sim

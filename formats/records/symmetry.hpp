#pragma once

#include <cstdint>

namespace sandtable::formats {

enum class Symmetry : std::uint8_t {
  none,
  mirror_x,     // west and east
  mirror_z,     // north and south
  mirror_both,  // four ways
  half_turn,
  quarter_turn,  // acts as a half turn on a map that is not square
};

}  // namespace sandtable::formats

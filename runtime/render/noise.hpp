#pragma once

#include <vector>

#include "formats/image/image.hpp"

namespace sandtable::runtime {

// Smooth, cloudy noise that repeats every 256 units. It lies mostly between -1 and 1, and its
// largest features are about 32 units across.
class Noise {
 public:
  Noise();

  [[nodiscard]] float at(float x, float z) const {
    // The offset makes truncation round down.
    const float east = x + 16'384, south = z + 16'384;
    const int column = static_cast<int>(east), row = static_cast<int>(south);
    const float across = east - static_cast<float>(column), down = south - static_cast<float>(row);
    const float north_value = whole(column, row), south_value = whole(column, row + 1);
    const float upper = north_value + (whole(column + 1, row) - north_value) * across;
    const float lower = south_value + (whole(column + 1, row + 1) - south_value) * across;
    return upper + (lower - upper) * down;
  }
  [[nodiscard]] float whole(int x, int z) const { return values_[(z & 255) << 8 | (x & 255)]; }

 private:
  std::vector<float> values_;
};

// The ground's fine, repeating patterns, one in each channel: blades, grit, cracks and furrows.
[[nodiscard]] formats::Image detail_patterns();

}  // namespace sandtable::runtime

#pragma once

#include <cstdint>

namespace sandtable::formats {

struct Colour {
  std::uint8_t red = 0, green = 0, blue = 0;  // sRGB
  bool operator==(const Colour&) const = default;
};

// The fine detail that the ground shader gives a surface.
enum class Texture : std::uint8_t { grass, soil, sand, snow, rock, paving, crop, water, lava };

}  // namespace sandtable::formats

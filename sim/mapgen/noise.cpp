#include "sim/mapgen/noise.hpp"

#include <array>

#include "sim/math/random.hpp"

namespace sandtable::sim::mapgen {
namespace {

// Sixteen directions, scaled by 100.
constexpr std::array<Cell, 16> gradients{{{100, 0},
                                          {92, 38},
                                          {71, 71},
                                          {38, 92},
                                          {0, 100},
                                          {-38, 92},
                                          {-71, 71},
                                          {-92, 38},
                                          {-100, 0},
                                          {-92, -38},
                                          {-71, -71},
                                          {-38, -92},
                                          {0, -100},
                                          {38, -92},
                                          {71, -71},
                                          {92, -38}}};

}  // namespace

Fraction noise(std::uint64_t seed, Point at, Length wavelength) {
  // The shift keeps the lattices of different seeds from lining up.
  const std::uint64_t key = scramble(seed + 1);
  const std::int64_t size = std::max(wavelength.raw, 1);
  const std::int64_t u = at.x.raw * one / size + static_cast<std::int64_t>(key % one);
  const std::int64_t v = at.z.raw * one / size + static_cast<std::int64_t>(key / one % one);
  const Fraction east = u & (one - 1);
  const Fraction south = v & (one - 1);
  const auto corner = [&](std::int64_t x, std::int64_t z) {
    const auto place = static_cast<std::uint64_t>((u >> 16) + x + ((v >> 16) + z) * 1'000'003);
    const Cell gradient = gradients[scramble(key + place) >> 60];
    return gradient.x * (east - x * one) + gradient.z * (south - z * one);
  };
  const Fraction across = ease(0, one, east);
  return mix(mix(corner(0, 0), corner(1, 0), across), mix(corner(0, 1), corner(1, 1), across),
             ease(0, one, south)) /
         64;
}

Fraction fractal(std::uint64_t seed, Point at, Length wavelength, int octaves) {
  Fraction sum = 0;
  for (int octave = 0; octave < octaves; ++octave) {
    sum += noise(seed * 16 + octave, at, wavelength / (1 << octave)) / (1 << octave);
  }
  return sum;
}

Point warped(std::uint64_t seed, Point at, Length wavelength, Length by) {
  const auto shift = [&](std::uint64_t axis) {
    return Length{
        static_cast<std::int32_t>(fractal(seed * 2 + axis, at, wavelength, 2) * by.raw / one)};
  };
  return at + Point{shift(0), shift(1)};
}

}  // namespace sandtable::sim::mapgen

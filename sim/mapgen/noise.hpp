#pragma once

#include <algorithm>
#include <cstdint>

#include "sim/math/units.hpp"

// Smooth integer noise. Fractions are scaled by `one`.
namespace sandtable::sim::mapgen {

using Fraction = std::int64_t;
inline constexpr Fraction one = 1 << 16;

constexpr Fraction percent(std::int64_t count) { return one * count / 100; }

constexpr std::int64_t mix(std::int64_t a, std::int64_t b, Fraction share) {
  return a + (b - a) * share / one;
}

// Rises smoothly from zero at `low` to one at `high`.
constexpr Fraction ease(std::int64_t low, std::int64_t high, std::int64_t value) {
  if (value <= low || value >= high) return value >= high ? one : 0;
  const Fraction t = (value - low) * one / (high - low);
  return t * t / one * (3 * one - 2 * t) / one;
}

// Gradient noise, from about -one to one, with features about `wavelength` apart.
[[nodiscard]] Fraction noise(std::uint64_t seed, Point at, Length wavelength);

// The sum of `octaves` of noise, each half as long and half as strong as the last.
[[nodiscard]] Fraction fractal(std::uint64_t seed, Point at, Length wavelength, int octaves);

// `at`, moved smoothly by up to about `by`.
[[nodiscard]] Point warped(std::uint64_t seed, Point at, Length wavelength, Length by);

}  // namespace sandtable::sim::mapgen

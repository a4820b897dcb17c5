#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "sim/math/units.hpp"

// Every function here rounds towards zero, so mirrored inputs give mirrored results.
namespace sandtable::sim {

// A unit vector whose parts are scaled by `direction_one`.
struct Direction {
  std::int16_t x = 0, z = 0;
};
inline constexpr std::int32_t direction_one = 1 << 14;

// The largest integer whose square is at most `value`, for values below 2^63.
[[nodiscard]] std::uint32_t square_root(std::uint64_t value);

constexpr std::int64_t squared(Length length) { return std::int64_t{length.raw} * length.raw; }
constexpr std::int64_t squared(Point offset) { return squared(offset.x) + squared(offset.z); }
constexpr bool within(Point a, Point b, Length reach) { return squared(a - b) <= squared(reach); }

[[nodiscard]] inline Length length(Point offset) {
  return {static_cast<std::int32_t>(square_root(squared(offset)))};
}

// Within 0.3% or 1 mm of `length` and much quicker. The offset is not zero.
[[nodiscard]] inline Length rough_length(Point offset) {
  const auto across = static_cast<std::uint64_t>(std::abs(offset.x.raw));
  const auto down = static_cast<std::uint64_t>(std::abs(offset.z.raw));
  const std::uint64_t octagon = std::max(across, down) + std::min(across, down) * 3 / 8;
  return {static_cast<std::int32_t>((octagon + (across * across + down * down) / octagon) / 2)};
}

inline constexpr std::int32_t angles_per_direction = 16;
extern const std::array<Direction, full_turn / angles_per_direction + 1> directions;

[[nodiscard]] inline Direction direction_of(Angle angle) {
  // Halves round away from north, on either side of it.
  const std::int32_t half = angles_per_direction / 2 - angle.raw / (full_turn / 2);
  return directions[(angle.raw + half) / angles_per_direction];
}

// North for a zero offset.
[[nodiscard]] Angle bearing(Point offset);

constexpr Point along(Direction direction, Length distance) {
  return {{static_cast<std::int32_t>(std::int64_t{direction.x} * distance.raw / direction_one)},
          {static_cast<std::int32_t>(std::int64_t{direction.z} * distance.raw / direction_one)}};
}

// How far `offset` reaches in `direction`.
constexpr Length projected(Point offset, Direction direction) {
  const std::int64_t dot =
      std::int64_t{offset.x.raw} * direction.x + std::int64_t{offset.z.raw} * direction.z;
  return {static_cast<std::int32_t>(dot / direction_one)};
}

constexpr Direction right_of(Direction direction) {
  return {static_cast<std::int16_t>(-direction.z), direction.x};
}

// `offset` times `numerator` / `denominator`.
constexpr Point scaled(Point offset, std::int64_t numerator, std::int64_t denominator) {
  return {{static_cast<std::int32_t>(offset.x.raw * numerator / denominator)},
          {static_cast<std::int32_t>(offset.z.raw * numerator / denominator)}};
}

// The shorter turn between two bearings, positive clockwise, in 1/65,536 of a turn.
constexpr std::int32_t turn_between(Angle from, Angle to) {
  return static_cast<std::int16_t>(to.raw - from.raw);
}

constexpr Angle turned(Angle from, std::int32_t by) {
  return {static_cast<std::uint16_t>(from.raw + by)};
}

}  // namespace sandtable::sim

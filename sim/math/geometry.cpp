#include "sim/math/geometry.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace sandtable::sim {
namespace {

constexpr std::int32_t quarter_turn = full_turn / 4;
constexpr std::int64_t series_one = std::int64_t{1} << 30;
constexpr std::int64_t half_pi = 1686629713;  // scaled by series_one

constexpr std::int64_t precise_sine(std::int64_t angle) {
  const std::int64_t x = angle * half_pi / quarter_turn;
  std::int64_t term = x;
  std::int64_t sum = x;
  for (std::int64_t n = 2; n < 16; n += 2) {
    term = -term * x / series_one * x / series_one / (n * (n + 1));
    sum += term;
  }
  return sum;
}

constexpr auto sines = [] {
  std::array<std::int16_t, quarter_turn / angles_per_direction + 1> table{};
  for (std::size_t i = 0; i < table.size(); ++i) {
    const std::int64_t sine = precise_sine(static_cast<std::int64_t>(i) * angles_per_direction);
    table[i] = static_cast<std::int16_t>((sine * direction_one + series_one / 2) / series_one);
  }
  return table;
}();

// The angle whose tangent is index / tangent_one.
constexpr std::int32_t tangent_one = 1024;
constexpr auto arctangents = [] {
  std::array<std::uint16_t, tangent_one + 1> table{};
  std::int64_t angle = 0;
  for (std::int32_t i = 0; i <= tangent_one; ++i) {
    while (angle < quarter_turn / 2 &&
           precise_sine(angle) * tangent_one < precise_sine(quarter_turn - angle) * i) {
      ++angle;
    }
    table[i] = static_cast<std::uint16_t>(angle);
  }
  return table;
}();

// 16 times the root of index + 1, rounded up: a first guess that is never too small.
constexpr auto root_guesses = [] {
  std::array<std::uint16_t, 1024> table{};
  std::uint32_t root = 0;
  for (std::uint32_t i = 0; i < table.size(); ++i) {
    while (root * root < (i + 1) * 256) ++root;
    table[i] = static_cast<std::uint16_t>(root);
  }
  return table;
}();

}  // namespace

std::uint32_t square_root(std::uint64_t value) {
  if (value == 0) return 0;
  const int half_shift = std::max(0, (static_cast<int>(std::bit_width(value)) - 9) / 2);
  const std::uint64_t guess = root_guesses[value >> (2 * half_shift)];
  // Newton's steps fall towards the root from above.
  std::uint64_t root = ((guess << half_shift) + 15) / 16;
  do {
    root = (root + value / root) / 2;
  } while (root * root > value);
  return static_cast<std::uint32_t>(root);
}

constexpr std::array<Direction, full_turn / angles_per_direction + 1> directions = [] {
  constexpr std::size_t quarter = sines.size() - 1;
  std::array<Direction, 4 * quarter + 1> table{};
  for (std::size_t i = 0; i <= quarter; ++i) {
    table[i] = {sines[i], static_cast<std::int16_t>(-sines[quarter - i])};
  }
  for (std::size_t i = quarter; i < table.size(); ++i) table[i] = right_of(table[i - quarter]);
  return table;
}();

Angle bearing(Point offset) {
  const std::int64_t across = std::abs(std::int64_t{offset.x.raw});
  const std::int64_t down = std::abs(std::int64_t{offset.z.raw});
  const std::int64_t longer = std::max(across, down);
  if (longer == 0) return {};
  const std::int32_t small =
      arctangents[(std::min(across, down) * tangent_one + longer / 2) / longer];
  const std::int32_t from_axis = across <= down ? small : quarter_turn - small;
  const std::int32_t from_north = offset.z.raw > 0 ? 2 * quarter_turn - from_axis : from_axis;
  return {static_cast<std::uint16_t>(offset.x.raw < 0 ? -from_north : from_north)};
}

}  // namespace sandtable::sim

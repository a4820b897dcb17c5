#pragma once

#include <compare>
#include <cstdint>
#include <limits>

namespace sandtable::sim {

// An integer with a unit, so that adding a speed to a length does not compile.
template <class Tag>
struct Quantity {
  std::int32_t raw = 0;

  auto operator<=>(const Quantity&) const = default;
  constexpr Quantity operator-() const { return {-raw}; }
  constexpr Quantity& operator+=(Quantity other) { return *this = *this + other; }
  constexpr Quantity& operator-=(Quantity other) { return *this = *this - other; }
  friend constexpr Quantity operator+(Quantity a, Quantity b) { return {a.raw + b.raw}; }
  friend constexpr Quantity operator-(Quantity a, Quantity b) { return {a.raw - b.raw}; }
  friend constexpr Quantity operator*(Quantity a, std::int32_t n) { return {a.raw * n}; }
  friend constexpr Quantity operator/(Quantity a, std::int32_t n) { return {a.raw / n}; }
};

using Length = Quantity<struct LengthTag>;      // millimetres
using Speed = Quantity<struct SpeedTag>;        // millimetres per tick
using Ticks = Quantity<struct TicksTag>;        // 50 ms each
using Health = Quantity<struct HealthTag>;      // hit points
using TurnRate = Quantity<struct TurnRateTag>;  // 1/65,536 of a turn per tick
using Percent = Quantity<struct PercentTag>;
using Permille = Quantity<struct PermilleTag>;
using Amount = Quantity<struct AmountTag>;  // thousandths of a unit of some resource

inline constexpr Permille unchanged{1000};
inline constexpr Amount one_unit{1000};

// That share of the value, rounded towards zero.
constexpr std::int64_t share_of(std::int64_t value, Permille share) {
  return value * share.raw / unchanged.raw;
}

// The same, where the result is known to fit.
template <class Tag>
constexpr Quantity<Tag> times(Quantity<Tag> value, Permille share) {
  return {static_cast<std::int32_t>(share_of(value.raw, share))};
}

inline constexpr std::int32_t ticks_per_second = 20;
inline constexpr std::int32_t millimetres_per_metre = 1000;

inline constexpr Ticks never{std::numeric_limits<std::int32_t>::max()};

constexpr Length metres(std::int32_t count) { return {count * millimetres_per_metre}; }
constexpr Ticks seconds(std::int32_t count) { return {count * ticks_per_second}; }
constexpr Length operator*(Speed speed, Ticks time) { return {speed.raw * time.raw}; }

// A compass bearing in 1/65,536 of a turn: 0 is north (-z) and a quarter turn is east (+x).
struct Angle {
  std::uint16_t raw = 0;
  bool operator==(const Angle&) const = default;
};

inline constexpr std::int32_t full_turn = 65536;

constexpr Angle degrees(std::int32_t count) {
  return {static_cast<std::uint16_t>(std::int64_t{count} * full_turn / 360)};
}

// A place or an offset on the map: x runs east and z south from the north-west corner.
struct Point {
  Length x, z;

  auto operator<=>(const Point&) const = default;
  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.z + b.z}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.z - b.z}; }
};

// A terrain cell, or the corner at its north-west.
struct Cell {
  std::int32_t x = 0, z = 0;
  auto operator<=>(const Cell&) const = default;
};

// The cells from (x0, z0) up to but not including (x1, z1).
struct CellRect {
  std::int32_t x0 = 0, z0 = 0, x1 = 0, z1 = 0;

  bool operator==(const CellRect&) const = default;
  [[nodiscard]] constexpr std::int32_t width() const { return x1 - x0; }
  [[nodiscard]] constexpr std::int32_t depth() const { return z1 - z0; }
  [[nodiscard]] constexpr bool empty() const { return x1 <= x0 || z1 <= z0; }
  [[nodiscard]] constexpr bool contains(Cell cell) const {
    return cell.x >= x0 && cell.x < x1 && cell.z >= z0 && cell.z < z1;
  }
  [[nodiscard]] constexpr CellRect grown(std::int32_t by) const {
    return {x0 - by, z0 - by, x1 + by, z1 + by};
  }
  // The least rectangle that holds both.
  [[nodiscard]] constexpr CellRect joined(CellRect with) const {
    if (empty() || with.empty()) return empty() ? with : *this;
    return {x0 < with.x0 ? x0 : with.x0, z0 < with.z0 ? z0 : with.z0, x1 > with.x1 ? x1 : with.x1,
            z1 > with.z1 ? z1 : with.z1};
  }
  [[nodiscard]] constexpr CellRect clipped(CellRect to) const {
    return {x0 > to.x0 ? x0 : to.x0, z0 > to.z0 ? z0 : to.z0, x1 < to.x1 ? x1 : to.x1,
            z1 < to.z1 ? z1 : to.z1};
  }
};

constexpr CellRect only(Cell cell) { return {cell.x, cell.z, cell.x + 1, cell.z + 1}; }

}  // namespace sandtable::sim

#pragma once

#include <string>

#include "sim/math/units.hpp"

// Conversions between the simulation's integers and the metres and seconds that people use.
namespace sandtable {

constexpr double to_metres(sim::Length length) {
  return static_cast<double>(length.raw) / sim::millimetres_per_metre;
}
constexpr double to_seconds(sim::Ticks time) {
  return static_cast<double>(time.raw) / sim::ticks_per_second;
}
constexpr double to_degrees(sim::Angle angle) { return angle.raw * 360.0 / sim::full_turn; }
constexpr double to_units(sim::Amount amount) {
  return static_cast<double>(amount.raw) / sim::one_unit.raw;
}
constexpr double to_percent(sim::Permille share) { return share.raw * 100.0 / sim::unchanged.raw; }

// To the nearest millimetre, held within the largest map's extent either side of zero.
[[nodiscard]] sim::Length from_metres(double metres);
[[nodiscard]] sim::Angle from_degrees(double degrees);

// "8:41"; nothing is earlier than "0:00".
[[nodiscard]] std::string clock_text(sim::Ticks time);

}  // namespace sandtable

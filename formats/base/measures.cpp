#include "formats/base/measures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/scenario/limits.hpp"

namespace sandtable {

sim::Length from_metres(double metres) {
  const double limit = to_metres(sim::limits::map_extent);
  const double held = std::fmin(std::fmax(metres, -limit), limit);
  return {static_cast<std::int32_t>(std::lround(held * sim::millimetres_per_metre))};
}

sim::Angle from_degrees(double degrees) {
  return {static_cast<std::uint16_t>(std::lround(std::fmod(degrees, 360) / 360 * sim::full_turn))};
}

std::string clock_text(sim::Ticks time) {
  const int seconds = std::max(time.raw, 0) / sim::ticks_per_second;
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

}  // namespace sandtable

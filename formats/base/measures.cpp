#include "formats/base/measures.hpp"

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

}  // namespace sandtable

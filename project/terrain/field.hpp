#pragma once

#include <algorithm>

#include "project/terrain/stroke.hpp"
#include "sim/scenario/limits.hpp"

// The integer maths that the terrain operations share.
namespace sandtable::project::field {

// Shares run from 0 to `whole`.
inline constexpr std::int64_t whole = 1 << 16;

constexpr std::int64_t share_of(sim::Percent percent) {
  return std::clamp(percent.raw, 0, 100) * whole / 100;
}

// Smoothstep, for a share that may be out of range.
constexpr std::int64_t eased(std::int64_t share) {
  share = std::clamp<std::int64_t>(share, 0, whole);
  return share * share * (3 * whole - 2 * share) / (whole * whole);
}

// Rounds to nearest, so that repeated small steps arrive.
constexpr std::int64_t blend(std::int64_t from, std::int64_t to, std::int64_t share) {
  const std::int64_t step = (to - from) * share;
  return from + (step + (step < 0 ? -whole : whole) / 2) / whole;
}

constexpr sim::Length held_height(std::int64_t millimetres) {
  const std::int64_t limit = sim::limits::height.raw;
  return {static_cast<std::int32_t>(std::clamp(millimetres, -limit, limit))};
}

template <class Visit>
void each_in(sim::CellRect area, Visit visit) {
  for (std::int32_t z = area.z0; z < area.z1; ++z) {
    for (std::int32_t x = area.x0; x < area.x1; ++x) visit(sim::Cell{x, z});
  }
}

// A value for each cell or corner of a rectangle.
class Patch {
 public:
  explicit Patch(sim::CellRect area)
      : area_(area), values_(area.empty() ? 0 : std::size_t{1} * area.width() * area.depth()) {}

  [[nodiscard]] sim::CellRect area() const { return area_; }
  std::int32_t& operator[](sim::Cell at) { return values_[index(at)]; }
  std::int32_t operator[](sim::Cell at) const { return values_[index(at)]; }

 private:
  [[nodiscard]] std::size_t index(sim::Cell at) const {
    return static_cast<std::size_t>(at.z - area_.z0) * area_.width() + (at.x - area_.x0);
  }

  sim::CellRect area_;
  std::vector<std::int32_t> values_;
};

[[nodiscard]] sim::CellRect joined(sim::CellRect first, sim::CellRect second);
[[nodiscard]] sim::CellRect cells_around(const sim::Terrain& terrain, sim::CellRect corners);
[[nodiscard]] sim::Point corner_point(const sim::Terrain& terrain, sim::Cell corner);

// Adds `area`, merging it with one that is there when that covers little more ground.
void touch(Touched& touched, sim::CellRect area);
// Adds `cells` and its images.
void touch_images(Touched& touched, const sim::Terrain& terrain, const Images& images,
                  sim::CellRect cells);

// The share of the brush's effect at `offset` from its centre, leaving out its strength.
[[nodiscard]] std::int64_t brush_share(const Brush& brush, sim::Point offset);

// Smooth noise from 0 to `whole`, with features about `wavelength` cells across. It is the same at
// every image of `at`.
[[nodiscard]] std::int64_t noise(std::uint64_t seed, const Images& images, sim::CellRect grid,
                                 sim::Cell at, std::int32_t wavelength);

// Paints `cell` and its images, each if the filter admits it.
void paint_images(sim::Terrain& terrain, const Images& images, sim::Cell cell, const Paint& paint);

}  // namespace sandtable::project::field

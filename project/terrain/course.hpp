#pragma once

#include <optional>
#include <span>

#include "project/terrain/symmetry.hpp"

namespace sandtable::project {

enum class CourseKind : std::uint8_t {
  ramp,   // one even slope from the ground at the first point to the ground at the last
  road,   // level from side to side, and evened out along its length
  river,  // a bed `depth` below the ground, which never climbs on its way from the higher end
};

// A strip of ground shaped along a smooth curve through `points`.
struct Course {
  CourseKind kind = CourseKind::road;
  std::vector<sim::Point> points;  // fewer than two change nothing
  sim::Length width = sim::metres(12);
  sim::Length verge = sim::metres(12);  // each side; blends the strip into the ground
  sim::Length depth = sim::metres(2);
  std::optional<sim::SurfaceIndex> surface;       // painted on the strip
  std::optional<sim::SurfaceIndex> edge_surface;  // painted on the cells beside it
  bool operator==(const Course&) const = default;
};

Touched apply_course(sim::Terrain& terrain, const Course& course, Symmetry symmetry);

// Points about `step` apart on a Catmull-Rom curve through `points`, both ends included.
[[nodiscard]] std::vector<sim::Point> curve_through(std::span<const sim::Point> points,
                                                    sim::Length step);

}  // namespace sandtable::project

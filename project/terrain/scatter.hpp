#pragma once

#include "project/terrain/stroke.hpp"

namespace sandtable::project {

struct Scatter {
  Brush brush;  // its strength is the share of the spots that are used
  sim::Length spacing = sim::metres(10);
  GroundFilter filter;
  std::uint64_t seed = 1;
  std::vector<sim::Point> path;
};

struct ScatterSpot {
  sim::Point at;
  sim::Angle facing;
  sim::Percent size;  // 75 to 125
  bool operator==(const ScatterSpot&) const = default;
};

// Where a scatter stroke puts things, sorted by place, without symmetry's images. The spots belong
// to the seed and spacing, so brushing twice finds the same ones and a caller can skip those taken.
[[nodiscard]] std::vector<ScatterSpot> scatter_spots(const sim::Terrain& terrain,
                                                     const Scatter& scatter);

// Two rows that face each other across a smooth curve through `points`, as a road takes it.
struct Street {
  std::vector<sim::Point> points;
  sim::Length spacing = sim::metres(18);
  sim::Length setback = sim::metres(16);  // from the curve to each row
  GroundFilter filter;
};

// The first pair stands half a spacing along the curve. Those off the map are left out.
[[nodiscard]] std::vector<ScatterSpot> street_spots(const sim::Terrain& terrain,
                                                    const Street& street);

}  // namespace sandtable::project

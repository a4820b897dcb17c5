#pragma once

#include <vector>

#include "formats/records/symmetry.hpp"
#include "sim/scenario/terrain.hpp"

namespace sandtable::project {

// The cells whose surface or corners an operation may have changed. The rectangles lie on the map
// and may overlap; there are several because a stroke and its images can be far apart.
using Touched = std::vector<sim::CellRect>;

using formats::Symmetry;

// The copies that a symmetry makes of whatever is on one map. Image 0 is the thing itself; of
// four, image 1 is its neighbour across the north-south axis or clockwise, and 2 is opposite.
class Images {
 public:
  Images(Symmetry symmetry, sim::Point extent);
  Images(Symmetry symmetry, const sim::Terrain& terrain) : Images(symmetry, terrain.extent()) {}

  [[nodiscard]] int count() const;
  [[nodiscard]] sim::Point point(sim::Point at, int image) const;
  [[nodiscard]] sim::Angle angle(sim::Angle facing, int image) const;
  // `grid` is the terrain's cells() or corners(), whichever `at` counts in.
  [[nodiscard]] sim::Cell cell(sim::Cell at, int image, sim::CellRect grid) const;
  [[nodiscard]] sim::CellRect rect(sim::CellRect area, int image, sim::CellRect grid) const;
  // Which image of the first part (west, north or north-west) holds `at`.
  [[nodiscard]] int part_of(sim::Point at) const;
  // How far `at` lies inside that part; negative outside it.
  [[nodiscard]] sim::Length depth_in_part(sim::Point at, int part) const;

 private:
  Symmetry symmetry_;
  sim::Point extent_;
};

// Copies one part of the ground over the others. Turned copies are blended where they meet.
Touched make_symmetric(sim::Terrain& terrain, Symmetry symmetry, int kept_part = 0);

[[nodiscard]] bool is_symmetric(const sim::Terrain& terrain, Symmetry symmetry);

}  // namespace sandtable::project

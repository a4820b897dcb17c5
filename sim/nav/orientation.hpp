#pragma once

#include <algorithm>
#include <cstdint>

#include "sim/scenario/terrain.hpp"

namespace sandtable::sim {

// One of the eight ways to flip a map over. Sectors start at a corner and ties go to a side, so on
// a symmetric map one army's route can be a little better than its mirror image. Navigation sees
// the map in an orientation that the seed picks, which gives that edge to each army equally often.
class Orientation {
 public:
  Orientation(const Terrain& terrain, std::uint64_t seed)
      : cells_{terrain.width, terrain.depth},
        extent_(terrain.extent()),
        flips_x_((seed & 1) != 0),
        flips_z_((seed & 2) != 0),
        swaps_((seed & 4) != 0) {}

  bool operator==(const Orientation&) const = default;

  // `seen` goes from the map to what navigation sees, and `real` back.
  [[nodiscard]] Cell seen_size() const { return swapped(cells_); }
  [[nodiscard]] Cell seen(Cell cell) const {
    return swapped(
        Cell{flips_x_ ? cells_.x - 1 - cell.x : cell.x, flips_z_ ? cells_.z - 1 - cell.z : cell.z});
  }
  [[nodiscard]] CellRect seen(CellRect cells) const {
    const Cell a = seen(Cell{cells.x0, cells.z0});
    const Cell b = seen(Cell{cells.x1 - 1, cells.z1 - 1});
    return {std::min(a.x, b.x), std::min(a.z, b.z), std::max(a.x, b.x) + 1, std::max(a.z, b.z) + 1};
  }
  [[nodiscard]] Point seen(Point point) const { return swapped(flipped(point)); }
  [[nodiscard]] Point seen_offset(Point offset) const {
    return swapped(Point{flips_x_ ? -offset.x : offset.x, flips_z_ ? -offset.z : offset.z});
  }
  [[nodiscard]] Point real(Point point) const { return flipped(swapped(point)); }

  [[nodiscard]] bool covers(Point point) const {
    return point.x.raw >= 0 && point.z.raw >= 0 && point.x < extent_.x && point.z < extent_.z;
  }

 private:
  template <class Pair>
  [[nodiscard]] Pair swapped(Pair pair) const {
    return swaps_ ? Pair{pair.z, pair.x} : pair;
  }
  // The image of the map's first millimetre would lie just off it, and is drawn in.
  [[nodiscard]] Point flipped(Point point) const {
    return {flips_x_ ? extent_.x - Length{std::max(point.x.raw, 1)} : point.x,
            flips_z_ ? extent_.z - Length{std::max(point.z.raw, 1)} : point.z};
  }

  Cell cells_;
  Point extent_;
  bool flips_x_, flips_z_, swaps_;
};

}  // namespace sandtable::sim

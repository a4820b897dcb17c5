#include "project/terrain/symmetry.hpp"

#include <utility>

#include "project/terrain/field.hpp"

namespace sandtable::project {
namespace {

// Swaps the axes first, then flips them.
struct Motion {
  bool swap = false, flip_x = false, flip_z = false;
};

Motion motion_of(Symmetry symmetry, int image) {
  if (image == 0) return {};
  switch (symmetry) {
    case Symmetry::mirror_x: return {.flip_x = true};
    case Symmetry::mirror_z: return {.flip_z = true};
    case Symmetry::half_turn: return {.flip_x = true, .flip_z = true};
    case Symmetry::mirror_both: return {false, image != 3, image != 1};
    case Symmetry::quarter_turn: return {image != 2, image != 3, image != 1};
    case Symmetry::none: break;
  }
  return {};
}

sim::Cell moved(Motion motion, sim::Cell at, sim::Cell last) {
  if (motion.swap) std::swap(at.x, at.z);
  return {motion.flip_x ? last.x - at.x : at.x, motion.flip_z ? last.z - at.z : at.z};
}

// The mean of a corner's images, weighted towards the kept part. Every image sums the same terms.
sim::Length blended_height(const sim::Terrain& terrain, const Images& images, sim::Cell corner,
                           int kept_part, sim::Length seam) {
  std::int64_t sum = 0, total = 0;
  for (int image = 0; image < images.count(); ++image) {
    const sim::Cell copy = images.cell(corner, image, terrain.corners());
    const sim::Length depth = images.depth_in_part(field::corner_point(terrain, copy), kept_part);
    const std::int64_t weight =
        field::eased((std::int64_t{depth.raw} + seam.raw) * field::whole / (2 * seam.raw));
    sum += weight * terrain.height(copy).raw;
    total += weight;
  }
  return field::held_height(sum / total);
}

// Within the seam the border wanders, or woods would end along a straight line.
sim::SurfaceIndex kept_surface(const sim::Terrain& terrain, const Images& images, sim::Cell cell,
                               int kept_part, sim::Length seam) {
  std::pair<sim::Length, sim::Cell> deepest{-sim::limits::map_extent, {}};
  for (int image = 0; image < images.count(); ++image) {
    const sim::Cell copy = images.cell(cell, image, terrain.cells());
    sim::Length depth = images.depth_in_part(terrain.centre_of(copy), kept_part);
    if (std::abs(depth.raw) < seam.raw && seam > terrain.cell_size) {
      const std::int64_t sway = field::noise(1, {Symmetry::none, terrain}, terrain.cells(), copy,
                                             seam.raw / terrain.cell_size.raw);
      depth.raw +=
          static_cast<std::int32_t>((sway - field::whole / 2) * 2 * seam.raw / field::whole);
    }
    deepest = std::max(deepest, {depth, copy});
  }
  return terrain.surface(deepest.second);
}

}  // namespace

Images::Images(Symmetry symmetry, sim::Point extent)
    : symmetry_(symmetry == Symmetry::quarter_turn && extent.x != extent.z ? Symmetry::half_turn
                                                                           : symmetry),
      extent_(extent) {}

int Images::count() const {
  if (symmetry_ == Symmetry::none) return 1;
  return symmetry_ == Symmetry::mirror_both || symmetry_ == Symmetry::quarter_turn ? 4 : 2;
}

sim::Point Images::point(sim::Point at, int image) const {
  const sim::Cell copy =
      moved(motion_of(symmetry_, image), {at.x.raw, at.z.raw}, {extent_.x.raw, extent_.z.raw});
  return {{copy.x}, {copy.z}};
}

sim::Angle Images::angle(sim::Angle facing, int image) const {
  const Motion motion = motion_of(symmetry_, image);
  std::int32_t bearing = facing.raw;
  if (motion.swap) bearing = sim::full_turn * 3 / 4 - bearing;
  if (motion.flip_x) bearing = -bearing;
  if (motion.flip_z) bearing = sim::full_turn / 2 - bearing;
  return {static_cast<std::uint16_t>(bearing)};
}

sim::Cell Images::cell(sim::Cell at, int image, sim::CellRect grid) const {
  return moved(motion_of(symmetry_, image), at, {grid.x1 - 1, grid.z1 - 1});
}

sim::CellRect Images::rect(sim::CellRect area, int image, sim::CellRect grid) const {
  if (area.empty()) return {};
  const sim::Cell first = cell({area.x0, area.z0}, image, grid);
  const sim::Cell last = cell({area.x1 - 1, area.z1 - 1}, image, grid);
  return {std::min(first.x, last.x), std::min(first.z, last.z), std::max(first.x, last.x) + 1,
          std::max(first.z, last.z) + 1};
}

sim::Length Images::depth_in_part(sim::Point at, int part) const {
  const bool turns = symmetry_ == Symmetry::quarter_turn;
  const sim::Point first = point(at, turns ? (4 - part) % 4 : part);
  // Halving last keeps a point and its mirror image at opposite depths.
  const sim::Length west = (extent_.x - first.x - first.x) / 2;
  const sim::Length north = (extent_.z - first.z - first.z) / 2;
  if (count() == 4) return std::min(west, north);
  if (count() == 1) return sim::limits::map_extent;
  return symmetry_ == Symmetry::mirror_z ? north : west;
}

int Images::part_of(sim::Point at) const {
  int best = 0;
  for (int part = 1; part < count(); ++part) {
    if (depth_in_part(at, part) > depth_in_part(at, best)) best = part;
  }
  return best;
}

Touched make_symmetric(sim::Terrain& terrain, Symmetry symmetry, int kept_part) {
  const Images images(symmetry, terrain);
  if (images.count() == 1) return {};
  kept_part = std::clamp(kept_part, 0, images.count() - 1);
  // Mirrored ground meets itself, so only turned ground has a seam to hide.
  const bool turns = symmetry == Symmetry::half_turn || symmetry == Symmetry::quarter_turn;
  const std::int32_t seam_cells = std::clamp(terrain.width / 16, 1, 32);
  const sim::Length seam = turns ? terrain.cell_size * seam_cells : sim::Length{1};

  const sim::Terrain before = terrain;
  field::each_in(terrain.corners(), [&](sim::Cell corner) {
    terrain.heights[terrain.corner_index(corner)] =
        blended_height(before, images, corner, kept_part, seam);
  });
  field::each_in(terrain.cells(), [&](sim::Cell cell) {
    terrain.surfaces[terrain.cell_index(cell)] =
        kept_surface(before, images, cell, kept_part, seam);
  });
  return {terrain.cells()};
}

bool is_symmetric(const sim::Terrain& terrain, Symmetry symmetry) {
  const Images images(symmetry, terrain);
  bool same = true;
  for (int image = 1; same && image < images.count(); ++image) {
    field::each_in(terrain.corners(), [&](sim::Cell at) {
      same &= terrain.height(at) == terrain.height(images.cell(at, image, terrain.corners()));
    });
    field::each_in(terrain.cells(), [&](sim::Cell at) {
      same &= terrain.surface(at) == terrain.surface(images.cell(at, image, terrain.cells()));
    });
  }
  return same;
}

}  // namespace sandtable::project

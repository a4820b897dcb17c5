#include "project/terrain/field.hpp"

#include <cstdlib>

#include "sim/math/geometry.hpp"
#include "sim/math/random.hpp"

namespace sandtable::project::field {
namespace {

std::int64_t area_of(sim::CellRect rect) { return std::int64_t{rect.width()} * rect.depth(); }

std::int64_t value_noise(std::uint64_t seed, sim::Cell at, std::int32_t wavelength) {
  const auto lattice = [&](int east, int south) {
    const auto bits = sim::random_bits(seed, at.x / wavelength + east, at.z / wavelength + south);
    return static_cast<std::int64_t>(bits % whole);
  };
  const std::int64_t east = eased(at.x % wavelength * whole / wavelength);
  const std::int64_t south = eased(at.z % wavelength * whole / wavelength);
  return blend(blend(lattice(0, 0), lattice(1, 0), east), blend(lattice(0, 1), lattice(1, 1), east),
               south);
}

}  // namespace

sim::CellRect joined(sim::CellRect first, sim::CellRect second) {
  if (first.empty()) return second;
  if (second.empty()) return first;
  return {std::min(first.x0, second.x0), std::min(first.z0, second.z0),
          std::max(first.x1, second.x1), std::max(first.z1, second.z1)};
}

sim::CellRect cells_around(const sim::Terrain& terrain, sim::CellRect corners) {
  if (corners.empty()) return {};
  return sim::CellRect{corners.x0 - 1, corners.z0 - 1, corners.x1, corners.z1}.clipped(
      terrain.cells());
}

sim::Point corner_point(const sim::Terrain& terrain, sim::Cell corner) {
  return {terrain.cell_size * corner.x, terrain.cell_size * corner.z};
}

void touch(Touched& touched, sim::CellRect area) {
  if (area.empty()) return;
  for (sim::CellRect& known : touched) {
    const sim::CellRect both = joined(known, area);
    if (area_of(both) > area_of(known) + area_of(area)) continue;
    known = both;
    return;
  }
  touched.push_back(area);
}

void touch_images(Touched& touched, const sim::Terrain& terrain, const Images& images,
                  sim::CellRect cells) {
  if (cells.empty()) return;
  for (int image = 0; image < images.count(); ++image) {
    touch(touched, images.rect(cells, image, terrain.cells()));
  }
}

std::int64_t brush_share(const Brush& brush, sim::Point offset) {
  const std::int64_t east = std::abs(offset.x.raw), south = std::abs(offset.z.raw);
  const std::int64_t radius = brush.radius.raw;
  std::int64_t distance = brush.shape == BrushShape::diamond ? east + south : std::max(east, south);
  if (brush.shape == BrushShape::circle && distance <= radius) distance = sim::length(offset).raw;
  if (distance > radius) return 0;
  const std::int64_t fade = radius * share_of(brush.falloff) / whole;
  return distance <= radius - fade ? whole : eased((radius - distance) * whole / fade);
}

std::int64_t noise(std::uint64_t seed, const Images& images, sim::CellRect grid, sim::Cell at,
                   std::int32_t wavelength) {
  std::int64_t sum = 0;
  for (int image = 0; image < images.count(); ++image) {
    const sim::Cell cell = images.cell(at, image, grid);
    sum += 4 * value_noise(seed, cell, std::max(wavelength, 1)) +
           2 * value_noise(seed + 1, cell, std::max(wavelength * 3 / 7, 1)) +
           value_noise(seed + 2, cell, std::max(wavelength / 5, 1));
  }
  // A mean of several values keeps near the middle; this spreads it over the range again.
  const std::int64_t spread = images.count() == 4 ? 36 : images.count() == 2 ? 26 : 18;
  const std::int64_t centred = sum / (7 * images.count()) - whole / 2;
  return std::clamp<std::int64_t>(whole / 2 + centred * spread / 10, 0, whole - 1);
}

void paint_images(sim::Terrain& terrain, const Images& images, sim::Cell cell, const Paint& paint) {
  for (int image = 0; image < images.count(); ++image) {
    const sim::Cell copy = images.cell(cell, image, terrain.cells());
    if (paint.filter.admits(terrain, copy)) {
      terrain.surfaces[terrain.cell_index(copy)] = paint.surface;
    }
  }
}

}  // namespace sandtable::project::field

#include "sim/scenario/terrain.hpp"

#include <algorithm>
#include <cstdlib>

namespace sandtable::sim {
namespace {

std::int64_t blend(std::int64_t a, std::int64_t b, Length offset, Length span) {
  return (a * (span - offset).raw + b * offset.raw) / span.raw;
}

// How many of `count` cells have their centre before `position`.
std::int32_t centres_before(std::int64_t position, Length cell_size, std::int32_t count) {
  const std::int64_t past_first = position - cell_size.raw / 2;
  if (past_first <= 0) return 0;
  return static_cast<std::int32_t>(
      std::min<std::int64_t>((past_first - 1) / cell_size.raw + 1, count));
}

}  // namespace

Terrain Terrain::flat(std::int32_t width, std::int32_t depth, Length cell_size,
                      SurfaceIndex surface) {
  Terrain terrain{.width = width, .depth = depth, .cell_size = cell_size};
  terrain.heights.resize(static_cast<std::size_t>(width + 1) * (depth + 1));
  terrain.surfaces.resize(static_cast<std::size_t>(width) * depth, surface);
  return terrain;
}

Point Terrain::clamped(Point point) const {
  const Point last = extent() - Point{{1}, {1}};
  return {std::clamp(point.x, Length{}, last.x), std::clamp(point.z, Length{}, last.z)};
}

Cell Terrain::cell_at(Point point) const {
  const Point inside = clamped(point);
  return {inside.x.raw / cell_size.raw, inside.z.raw / cell_size.raw};
}

CellRect Terrain::cells_in(Point north_west, Point south_east) const {
  return {centres_before(north_west.x.raw, cell_size, width),
          centres_before(north_west.z.raw, cell_size, depth),
          centres_before(std::int64_t{south_east.x.raw} + 1, cell_size, width),
          centres_before(std::int64_t{south_east.z.raw} + 1, cell_size, depth)};
}

Length Terrain::height_at(Point point) const {
  const Cell cell = cell_at(point);
  const Length east = std::clamp(point.x - cell_size * cell.x, Length{}, cell_size);
  const Length south = std::clamp(point.z - cell_size * cell.z, Length{}, cell_size);
  const auto row = [&](std::int32_t z) {
    return blend(height({cell.x, z}).raw, height({cell.x + 1, z}).raw, east, cell_size);
  };
  return {static_cast<std::int32_t>(blend(row(cell.z), row(cell.z + 1), south, cell_size))};
}

Percent Terrain::slope(Cell cell) const {
  const Length* north = &heights[corner_index(cell)];
  const Length* south = north + width + 1;
  const std::int64_t rise =
      std::max({std::abs((north[0] - north[1]).raw), std::abs((south[0] - south[1]).raw),
                std::abs((north[0] - south[0]).raw), std::abs((north[1] - south[1]).raw)});
  return {static_cast<std::int32_t>(rise * 100 / cell_size.raw)};
}

}  // namespace sandtable::sim

#include "project/terrain/paint.hpp"

#include "project/terrain/field.hpp"

namespace sandtable::project {
namespace {

template <class T>
bool between(T value, const std::optional<T>& least, const std::optional<T>& most) {
  return (!least || value >= *least) && (!most || value <= *most);
}

sim::Length mean_height(const sim::Terrain& terrain, sim::Cell cell) {
  const sim::Length* north = &terrain.heights[terrain.corner_index(cell)];
  const sim::Length* south = north + terrain.width + 1;
  return (north[0] + north[1] + south[0] + south[1]) / 4;
}

template <class Chosen>
Touched paint_where(sim::Terrain& terrain, sim::CellRect area, const Paint& paint,
                    Symmetry symmetry, Chosen chosen) {
  const Images images(symmetry, terrain);
  field::each_in(area, [&](sim::Cell cell) {
    if (chosen(cell)) field::paint_images(terrain, images, cell, paint);
  });
  Touched touched;
  field::touch_images(touched, terrain, images, area);
  return touched;
}

}  // namespace

bool GroundFilter::admits(const sim::Terrain& terrain, sim::Cell cell) const {
  if (only_on && terrain.surface(cell) != *only_on) return false;
  if ((min_slope || max_slope) && !between(terrain.slope(cell), min_slope, max_slope)) return false;
  return !(min_height || max_height) || between(mean_height(terrain, cell), min_height, max_height);
}

Touched paint_rect(sim::Terrain& terrain, sim::CellRect cells, const Paint& paint,
                   Symmetry symmetry) {
  return paint_where(terrain, cells.clipped(terrain.cells()), paint, symmetry,
                     [](sim::Cell) { return true; });
}

Touched paint_fill(sim::Terrain& terrain, sim::Point from, const Paint& paint, Symmetry symmetry) {
  const sim::Cell start = terrain.cell_at(from);
  const sim::SurfaceIndex surface = terrain.surface(start);
  std::vector<bool> reached(terrain.surfaces.size());
  std::vector<sim::Cell> open;
  sim::CellRect area;
  const auto reach = [&](sim::Cell cell) {
    if (!terrain.cells().contains(cell) || reached[terrain.cell_index(cell)]) return;
    if (terrain.surface(cell) != surface || !paint.filter.admits(terrain, cell)) return;
    reached[terrain.cell_index(cell)] = true;
    area = field::joined(area, {cell.x, cell.z, cell.x + 1, cell.z + 1});
    open.push_back(cell);
  };
  reach(start);
  while (!open.empty()) {
    const auto [x, z] = open.back();
    open.pop_back();
    for (const sim::Cell next : {sim::Cell{x - 1, z}, {x + 1, z}, {x, z - 1}, {x, z + 1}}) {
      reach(next);
    }
  }
  return paint_where(terrain, area, paint, symmetry,
                     [&](sim::Cell cell) -> bool { return reached[terrain.cell_index(cell)]; });
}

Touched paint_mask(sim::Terrain& terrain, const Mask& mask, const Paint& paint, Symmetry symmetry) {
  if (mask.set.empty()) return {};
  return paint_where(terrain, terrain.cells(), paint, symmetry, [&](sim::Cell cell) {
    const std::int64_t x = (2 * cell.x + 1) * std::int64_t{mask.width} / (2 * terrain.width);
    const std::int64_t z = (2 * cell.z + 1) * std::int64_t{mask.depth} / (2 * terrain.depth);
    return mask.set[z * mask.width + x];
  });
}

Touched paint_by_rules(sim::Terrain& terrain, std::span<const PaintRule> rules, std::uint64_t seed,
                       Symmetry symmetry) {
  const Images images(symmetry, terrain);
  for (const PaintRule& rule : rules) {
    const std::int64_t cover = field::share_of(rule.cover);
    const std::int32_t wavelength = rule.patch_size.raw / terrain.cell_size.raw;
    seed += 8;  // past the seeds of the last rule's octaves
    field::each_in(terrain.cells(), [&](sim::Cell cell) {
      if (!rule.paint.filter.admits(terrain, cell)) return;
      if (cover == field::whole ||
          field::noise(seed, images, terrain.cells(), cell, wavelength) < cover) {
        terrain.surfaces[terrain.cell_index(cell)] = rule.paint.surface;
      }
    });
  }
  return {terrain.cells()};
}

}  // namespace sandtable::project

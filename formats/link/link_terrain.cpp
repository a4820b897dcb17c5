#include "formats/link/link.hpp"

namespace sandtable::formats {

sim::Terrain effective_terrain(const Content& content, const Map& map) {
  sim::Terrain terrain = sim::Terrain::flat(map.cells.x, map.cells.z, map.cell_m);
  refresh_terrain(content, map, terrain.cells(), terrain);
  return terrain;
}

void refresh_terrain(const Content& content, const Map& map, sim::CellRect cells,
                     sim::Terrain& terrain) {
  cells = cells.clipped(terrain.cells());
  if (cells.empty()) return;
  content.tiles(map.id)->read(cells, terrain);

  // Only a damaged or edited file holds such slots, but they must not index past the rules.
  const std::size_t count = surface_count(content);
  for (std::int32_t z = cells.z0; z < cells.z1; ++z) {
    const std::span row(&terrain.surfaces[terrain.cell_index({cells.x0, z})], cells.width());
    for (sim::SurfaceIndex& slot : row) slot = slot < count ? slot : 0;
  }
  flood(content, map, cells, terrain);
}

void flood(const Content& content, const Map& map, sim::CellRect cells, sim::Terrain& terrain) {
  const auto* shallow = content.find<Surface>(map.shallow_water);
  const auto* deep = content.find<Surface>(map.deep_water);
  cells = cells.clipped(terrain.cells());
  if (!map.water_level || (shallow == nullptr && deep == nullptr) || cells.empty()) return;
  const sim::SurfaceIndex shallow_slot = (shallow != nullptr ? shallow : deep)->slot;
  const sim::SurfaceIndex deep_slot = (deep != nullptr ? deep : shallow)->slot;

  // Compared with the sum of a cell's four corners, so that no rounding favours a direction.
  const sim::Length shore = *map.water_level * 4;
  const sim::Length ford = (*map.water_level - map.ford_depth) * 4;
  for (std::int32_t z = cells.z0; z < cells.z1; ++z) {
    const sim::Length* north = &terrain.heights[terrain.corner_index({0, z})];
    const sim::Length* south = north + terrain.width + 1;
    sim::SurfaceIndex* row = &terrain.surfaces[terrain.cell_index({0, z})];
    for (std::int32_t x = cells.x0; x < cells.x1; ++x) {
      const sim::Length corners = north[x] + north[x + 1] + south[x] + south[x + 1];
      if (corners >= shore || row[x] == shallow_slot || row[x] == deep_slot) continue;
      row[x] = corners < ford ? deep_slot : shallow_slot;
    }
  }
}

}  // namespace sandtable::formats

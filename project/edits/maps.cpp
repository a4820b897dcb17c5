#include "project/edits/maps.hpp"

#include <algorithm>
#include <set>

#include "formats/base/files.hpp"
#include "formats/image/image.hpp"
#include "project/edits/identity.hpp"
#include "project/edits/objects.hpp"
#include "project/edits/twins.hpp"
#include "sim/math/random.hpp"

namespace sandtable::project {
namespace {

using formats::Map;
using formats::TerrainTiles;

bool lies_within(const Record& object, const Map& map, sim::CellRect cells) {
  const auto between = [&](sim::Length at, std::int64_t first, std::int64_t end) {
    return at.raw >= first * map.cell_m.raw && at.raw < end * map.cell_m.raw;
  };
  return std::ranges::all_of(places_of(object), [&](sim::Point at) {
    return between(at.x, cells.x0, cells.x1) && between(at.z, cells.z0, cells.z1);
  });
}

sim::Terrain reframed(const TerrainTiles& old, sim::Length cell_size, sim::CellRect bounds) {
  sim::Terrain terrain = sim::Terrain::flat(bounds.width(), bounds.depth(), cell_size);
  const auto nearest = [&](std::int32_t x, std::int32_t z, std::int32_t inset) {
    return sim::Cell{std::clamp(x + bounds.x0, 0, old.cells().x - inset),
                     std::clamp(z + bounds.z0, 0, old.cells().z - inset)};
  };
  for (std::int32_t z = 0; z <= terrain.depth; ++z) {
    for (std::int32_t x = 0; x <= terrain.width; ++x) {
      terrain.heights[terrain.corner_index({x, z})] = old.height(nearest(x, z, 0));
      if (x == terrain.width || z == terrain.depth) continue;
      terrain.surfaces[terrain.cell_index({x, z})] = old.surface(nearest(x, z, 1));
    }
  }
  return terrain;
}

bool keeps_symmetry(const Map& map, sim::CellRect bounds) {
  const bool centred_x = bounds.x0 + bounds.x1 == map.cells.x;
  const bool centred_z = bounds.z0 + bounds.z1 == map.cells.z;
  if (map.symmetry == Symmetry::mirror_x) return centred_x;
  if (map.symmetry == Symmetry::mirror_z) return centred_z;
  const bool becomes_square = bounds.width() == bounds.depth() && map.cells.x != map.cells.z;
  return centred_x && centred_z && !(map.symmetry == Symmetry::quarter_turn && becomes_square);
}

}  // namespace

sim::Terrain authored_terrain(const Content& content, const Map& map) {
  return content.tiles(map.id)->terrain(map.cell_m);
}

Result<> write_terrain(Content& content, RecordId map, const sim::Terrain& terrain,
                       std::span<const sim::CellRect> cells) {
  const TerrainTiles* stored = content.tiles(map);
  if (stored == nullptr || stored->cells() != sim::Cell{terrain.width, terrain.depth}) {
    return fail("the map was removed or resized in the meantime");
  }
  TerrainTiles tiles = *stored;
  for (const sim::CellRect area : cells) tiles.write(area, terrain);
  content.set_tiles(map, std::move(tiles));
  return {};
}

Result<> edit_terrain(Content& content, RecordId map, const TerrainTool& tool) {
  const auto record = copy_of<Map>(content, map);
  if (!record) return failure(record);
  sim::Terrain terrain = authored_terrain(content, *record);
  const Touched touched = tool(terrain, record->symmetry);
  return write_terrain(content, map, terrain, touched);
}

Result<Mask> read_mask(const std::filesystem::path& file) {
  const auto bytes = formats::read_file(file);
  if (!bytes) return failure(bytes);
  const auto image = formats::decode_image(*bytes);
  if (!image) return failure(file.string(), image);
  Mask mask{image->width, image->height};
  for (std::size_t at = 0; at < image->rgba.size(); at += 4) {
    const std::uint8_t* pixel = &image->rgba[at];
    mask.set.push_back(std::max({pixel[0], pixel[1], pixel[2]}) >= 128 && pixel[3] >= 128);
  }
  return mask;
}

Result<> scatter_scenery(Content& content, RecordId map, std::span<const RecordId> models,
                         std::span<const ScatterSpot> spots) {
  const auto record = copy_of<Map>(content, map);
  if (!record) return failure(record);
  if (models.empty()) return fail("there is no model to scatter");
  const Images images(record->symmetry, grid_of(*record).extent());
  std::set<sim::Point> free;
  for (const ScatterSpot& spot : spots) free.insert(spot.at);
  for (const auto* scenery : content.all<formats::Scenery>(map)) free.erase(scenery->at);

  for (const ScatterSpot& spot : spots) {
    if (!free.contains(spot.at)) continue;
    const std::uint64_t bits = sim::random_bits(0, spot.at.x.raw, spot.at.z.raw);
    formats::Scenery scenery{.model = models[bits % models.size()],
                             .at = spot.at,
                             .facing = spot.facing,
                             .scale = formats::life_size / 100 * spot.size.raw};
    scenery.owner = map;
    if (const auto added = add_record(content, scenery); !added) return failure(added);
    for (int image = 0; image < images.count(); ++image) free.erase(images.point(spot.at, image));
  }
  return {};
}

Result<> make_map_symmetric(Content& content, RecordId map, Symmetry symmetry, int kept_part) {
  auto record = copy_of<Map>(content, map);
  if (!record) return failure(record);
  const Images images(symmetry, grid_of(*record).extent());
  if (kept_part < 0 || kept_part >= images.count())
    return fail("the map has no part {}", kept_part);
  record->symmetry = symmetry;
  auto made = content.put(std::make_shared<Map>(*record));
  if (made) made = relink_twins(content, map);
  if (!made || symmetry == Symmetry::none) return made;
  made = edit_terrain(content, map, [&](sim::Terrain& terrain, Symmetry) {
    return make_symmetric(terrain, symmetry, kept_part);
  });

  // An object outside the kept part goes, unless a kept twin or an objective needs it.
  const Content before = content;
  const auto in_kept_part = [&](const Record* object) {
    const auto place = place_of(*object);
    return !place || images.depth_in_part(*place, kept_part) >= sim::Length{};
  };
  std::set<RecordId> settled;
  for (const Record* object : objects_on(before, map)) {
    const std::vector<const Record*> twins = twins_of(before, *object);
    if (!made || settled.contains(object->id)) continue;
    if (in_kept_part(object) || (twins.empty() && before.is_used(object->id))) {
      for (const Record* twin : twins) settled.insert(twin->id);
      made = put_with_twins(content, clone(*object), Loner::gets_twins);
    } else if (twins.empty()) {
      content.erase(object->id);
    }
  }
  return made;
}

Result<RecordId> add_map(Content& content, std::string_view name, const sim::Terrain& terrain) {
  Map map{.cells = {terrain.width, terrain.depth}, .cell_m = terrain.cell_size};
  map.name = name;
  auto id = add_record(content, map);
  if (!id) return id;
  if (const auto shaped = replace_heights(content, *id, terrain); !shaped) return failure(shaped);
  return id;
}

Result<> replace_heights(Content& content, RecordId map, const sim::Terrain& terrain) {
  auto record = copy_of<Map>(content, map);
  if (!record) return failure(record);
  record->cells = {terrain.width, terrain.depth};
  record->cell_m = terrain.cell_size;
  record->symmetry = Symmetry::none;
  if (auto stored = content.put(std::make_shared<Map>(*record)); !stored) return stored;
  sim::Terrain ground = authored_terrain(content, *record);
  ground.heights = terrain.heights;
  content.set_tiles(map, TerrainTiles(ground));
  return relink_twins(content, map);
}

sim::CellRect anchored_bounds(const Map& map, sim::Cell cells, Anchor anchor) {
  const auto index = static_cast<std::int32_t>(anchor);
  const std::int32_t x0 = (map.cells.x - cells.x) * (index % 3) / 2;
  const std::int32_t z0 = (map.cells.z - cells.z) * (index / 3) / 2;
  return {x0, z0, x0 + cells.x, z0 + cells.z};
}

std::vector<RecordId> cut_by_resize(const Content& content, RecordId map, sim::CellRect bounds) {
  std::vector<RecordId> cut;
  const Map* record = content.find<Map>(map);
  if (record == nullptr) return cut;
  const sim::CellRect whole{0, 0, record->cells.x, record->cells.z};
  for (const Record* object : objects_on(content, map)) {
    if (lies_within(*object, *record, whole) && !lies_within(*object, *record, bounds)) {
      cut.push_back(object->id);
    }
  }
  return cut;
}

Result<> resize_map(Content& content, RecordId map, sim::CellRect bounds) {
  const Content before = content;
  auto record = copy_of<Map>(before, map);
  if (!record) return failure(record);
  if (bounds.clipped({0, 0, record->cells.x, record->cells.z}).empty()) {
    return fail("the new bounds hold none of the map");
  }
  if (!keeps_symmetry(*record, bounds)) record->symmetry = Symmetry::none;
  record->cells = {bounds.width(), bounds.depth()};
  if (auto stored = content.put(std::make_shared<Map>(*record)); !stored) return stored;
  content.set_tiles(map, TerrainTiles(reframed(*before.tiles(map), record->cell_m, bounds)));

  for (const RecordId id : cut_by_resize(before, map, bounds)) content.erase(id);
  const sim::Point origin{record->cell_m * bounds.x0, record->cell_m * bounds.z0};
  std::vector<const Record*> objects = objects_on(content, map);
  for (const auto* scene : before.all<formats::Cutscene>()) {
    const auto* mission = before.find<formats::Mission>(battlefield_of(*scene));
    if (mission == nullptr || mission->map != map) continue;
    std::ranges::copy(owned_by(before, scene->id), std::back_inserter(objects));
  }
  for (const Record* object : objects) {
    const std::shared_ptr<Record> moved = clone(*object);
    change_places(*moved, [origin](sim::Point at) { return at - origin; });
    if (auto stored = content.put(moved); !stored) return stored;
  }
  return relink_twins(content, map);
}

}  // namespace sandtable::project

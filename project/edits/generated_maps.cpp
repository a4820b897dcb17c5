#include <algorithm>
#include <bitset>

#include "formats/link/new_ground.hpp"
#include "project/edits/identity.hpp"
#include "project/edits/maps.hpp"
#include "project/edits/models.hpp"
#include "project/edits/objects.hpp"
#include "project/edits/twins.hpp"
#include "sim/math/geometry.hpp"

namespace sandtable::project {
namespace {

using formats::Map;
using formats::Surface;
using formats::Texture;

// How each sim::Ground's surface looks if it has to be added.
struct Cover {
  formats::Colour colour;
  Texture texture{};
  std::string_view growth;
  sim::Length spacing = sim::metres(8);
};
constexpr std::array<Cover, sim::ground_count> covers{{
    {{111, 148, 68}, Texture::grass},
    {{107, 82, 56}, Texture::soil},
    {{205, 185, 137}, Texture::sand},
    {{238, 242, 246}, Texture::snow},
    {{134, 129, 122}, Texture::rock},
    {{79, 159, 168}, Texture::water},
    {{31, 85, 120}, Texture::water},
    {{232, 84, 28}, Texture::lava},
    {{154, 123, 74}, Texture::rock},
    {{74, 107, 53}, Texture::grass, "conifer"},
    {{163, 147, 119}, Texture::paving},
    {{207, 178, 90}, Texture::crop},
    {{125, 95, 66}, Texture::crop},
    {{134, 168, 80}, Texture::grass},
    {{115, 150, 72}, Texture::grass, "fruit_tree"},
    {{71, 100, 47}, Texture::grass, "bush", {2500}},
}};

Result<RecordId> model_for(Content& content, std::string_view art) {
  if (const Record* model = content.named(Kind::model, art)) return model->id;
  return add_art(content, art, art);
}

Result<sim::SurfaceIndex> slot_for(Content& content, sim::Ground ground) {
  const std::string_view name = formats::surface_name(ground);
  const Cover& cover = covers[static_cast<std::size_t>(ground)];
  if (const auto* surface = content.named<Surface>(name)) return surface->slot;
  Surface surface{
      .colour = cover.colour, .texture = cover.texture, .growth_spacing = cover.spacing};
  surface.name = name;
  if (!cover.growth.empty()) {
    const auto model = model_for(content, cover.growth);
    if (!model) return failure(model);
    surface.growth = *model;
  }
  const auto id = add_record(content, surface);
  if (!id) return failure(id);
  return content.find<Surface>(*id)->slot;
}

Result<> assign_slots(Content& content, sim::Terrain& terrain) {
  std::bitset<sim::ground_count> used;
  for (const sim::SurfaceIndex ground : terrain.surfaces) used[ground] = true;
  std::array<sim::SurfaceIndex, sim::ground_count> slots{};
  for (std::size_t ground = 0; ground < covers.size(); ++ground) {
    if (!used[ground]) continue;
    const auto slot = slot_for(content, static_cast<sim::Ground>(ground));
    if (!slot) return failure(slot);
    slots[ground] = *slot;
  }
  for (sim::SurfaceIndex& surface : terrain.surfaces) surface = slots[surface];
  return {};
}

// Leaves to the water level all the water that it would make anyway, with sand beneath, so that
// raising the ground there makes land.
void drain(const Content& content, const Map& map, sim::Terrain& terrain) {
  const auto* bed = content.named<Surface>("sand");
  if (bed == nullptr) return;
  const std::vector<sim::SurfaceIndex> wanted = terrain.surfaces;
  std::ranges::fill(terrain.surfaces, bed->slot);
  formats::flood(content, map, terrain.cells(), terrain);
  for (std::size_t cell = 0; cell < wanted.size(); ++cell) {
    terrain.surfaces[cell] = terrain.surfaces[cell] == wanted[cell] ? bed->slot : wanted[cell];
  }
}

Result<> add_starts_and_houses(Content& content, const Map& map,
                               const sim::GeneratedMap& generated) {
  formats::Start start;
  start.owner = map.id;
  for (const sim::Point at : generated.starts) {
    start.at = at;
    start.facing = sim::bearing(scaled(grid_of(map).extent(), 1, 2) - at);
    if (const auto added = add_record(content, start); !added) return failure(added);
    ++start.team;
  }
  for (const sim::HouseSite& site : generated.houses) {
    const auto model =
        model_for(content, formats::house_model_name(&site - generated.houses.data()));
    if (!model) return failure(model);
    formats::Scenery house{.model = *model, .at = site.at, .facing = site.facing};
    house.owner = map.id;
    if (const auto added = add_record(content, house); !added) return failure(added);
  }
  return {};
}

}  // namespace

Result<> adopt_generated(Content& content, RecordId map, const sim::GeneratedMap& generated) {
  auto record = copy_of<Map>(content, map);
  if (!record) return failure(record);
  sim::Terrain terrain = generated.terrain;
  const Symmetry symmetry = std::exchange(record->symmetry, Symmetry::none);
  record->cells = {terrain.width, terrain.depth};
  record->cell_m = terrain.cell_size;
  record->water_level = generated.water_level;
  auto adopted = content.put(std::make_shared<Map>(*record));
  if (adopted) adopted = assign_slots(content, terrain);
  if (!adopted) return adopted;
  drain(content, *record, terrain);
  wall_houses(content, generated.houses, terrain);
  content.set_tiles(map, formats::TerrainTiles(terrain));

  for (const Record* owned : owned_by(content, map)) content.erase(owned->id);
  adopted = add_starts_and_houses(content, *record, generated);
  if (!adopted || symmetry == Symmetry::none) return adopted;

  // The missions' objects are the author's, and stay as they are.
  const sim::Point first = generated.starts.empty() ? sim::Point{} : generated.starts.front();
  Content alone = content;
  for (const Record* mission : content.all(Kind::mission)) erase_with_owned(alone, mission->id);
  const Content before = alone;
  adopted = make_map_symmetric(alone, map, symmetry, Images(symmetry, terrain).part_of(first));
  if (adopted) adopted = prepared_edit({}, before, alone).change(content);
  return adopted ? relink_twins(content, map) : adopted;
}

}  // namespace sandtable::project

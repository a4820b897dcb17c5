#include "formats/link/new_ground.hpp"

#include <algorithm>

#include "sim/math/random.hpp"

namespace sandtable::formats {
namespace {

constexpr std::array<std::string_view, 13> village{"house", "town_house", "house", "barn", "church",
                                                   "house", "town_house", "house", "barn", "house",
                                                   "house", "town_house", "house"};

sim::MapRecipe recipe_of(const Content& content, const Map& map, std::uint64_t seed) {
  // Regeneration lists the landscapes in their own order, after `never`.
  sim::MapRecipe recipe{static_cast<sim::Landscape>(static_cast<int>(map.regenerate) - 1),
                        seed,
                        map.cells.x,
                        map.cells.z,
                        map.cell_m,
                        map.relief};
  std::vector<const Start*> starts;
  std::ranges::copy(content.all<Start>(map.id), std::back_inserter(starts));
  std::ranges::stable_sort(starts, {}, &Start::team);
  const sim::Point extent{map.cell_m * map.cells.x, map.cell_m * map.cells.z};
  for (const Start* start : starts) {
    recipe.starts.push_back(
        {std::clamp(start->at.x, {}, extent.x), std::clamp(start->at.z, {}, extent.z)});
  }
  return recipe;
}

void take_surfaces(const Content& content, const Map& map, sim::Terrain& terrain) {
  const auto* usual = content.find<Surface>(map.surface);
  std::array<sim::SurfaceIndex, sim::ground_count> slots{};
  for (std::size_t ground = 0; ground < slots.size(); ++ground) {
    const auto* surface = content.named<Surface>(surface_name(static_cast<sim::Ground>(ground)));
    if (surface == nullptr) surface = usual;
    if (surface != nullptr) slots[ground] = surface->slot;
  }
  for (sim::SurfaceIndex& surface : terrain.surfaces) surface = slots[surface];
}

void move_scenery(const Content& content, const Map& map, std::uint64_t seed,
                  const sim::Terrain& terrain, LinkedRules& linked) {
  const sim::Terrain drawn = effective_terrain(content, map);
  std::map<sim::SurfaceIndex, std::vector<sim::Cell>> cells;
  for (std::int32_t z = 0; z < terrain.depth; ++z) {
    for (std::int32_t x = 0; x < terrain.width; ++x)
      cells[terrain.surface({x, z})].push_back({x, z});
  }
  for (const Scenery* scenery : content.all<Scenery>(map.id)) {
    std::optional<Prop> prop = link_prop(linked, *scenery);
    if (!prop || std::ranges::count(village, content.find(scenery->model)->name) > 0) continue;
    const std::vector<sim::Cell>& places = cells[drawn.surface(drawn.cell_at(prop->at))];
    if (places.empty()) continue;
    prop->at = terrain.centre_of(places[sim::random_bits(seed, prop->id) % places.size()]);
    linked.looks.props.push_back(*prop);
  }
}

}  // namespace

std::string_view surface_name(sim::Ground ground) {
  constexpr std::array<std::string_view, sim::ground_count> names{
      "grass", "mud",    "sand", "snow",  "rock",       "shallow_water", "deep_water", "lava",
      "ore",   "forest", "road", "wheat", "ploughland", "pasture",       "orchard",    "hedge"};
  return names[static_cast<std::size_t>(ground)];
}

std::string_view house_model_name(std::size_t index) { return village[index % village.size()]; }

void wall_houses(const Content& content, std::span<const sim::HouseSite> houses,
                 sim::Terrain& terrain) {
  const auto* stone = content.named<Surface>("stone");
  if (stone == nullptr) return;
  constexpr sim::Point walls{sim::metres(3), sim::metres(3)};
  for (const sim::HouseSite& house : houses) {
    const sim::CellRect cells =
        terrain.cells_in(house.at - walls, house.at + walls).clipped(terrain.cells());
    for (std::int32_t z = cells.z0; z < cells.z1; ++z) {
      for (std::int32_t x = cells.x0; x < cells.x1; ++x)
        terrain.surfaces[terrain.cell_index({x, z})] = stone->slot;
    }
  }
}

Result<> link_new_ground(const Content& content, const Map& map, std::uint64_t seed,
                         LinkedRules& linked) {
  if (map.regenerate == Regeneration::never)
    return fail("map '{}': it takes no seed, as its field 'regenerate' is never", map.name);
  sim::GeneratedMap generated = generate_map(recipe_of(content, map, seed));
  take_surfaces(content, map, generated.terrain);
  wall_houses(content, generated.houses, generated.terrain);
  move_scenery(content, map, seed, generated.terrain, linked);
  for (std::size_t index = 0; index < generated.houses.size(); ++index) {
    const Record* record = content.named(Kind::model, house_model_name(index));
    if (const auto model = record != nullptr ? linked.model_index(record->id) : std::nullopt) {
      const sim::HouseSite& house = generated.houses[index];
      linked.looks.props.push_back({index + 1, *model, house.at, house.facing});
    }
  }
  linked.looks.water_level = generated.water_level;
  linked.rules.terrain = std::make_shared<sim::Terrain>(std::move(generated.terrain));
  return {};
}

}  // namespace sandtable::formats

#include "tests/scenes/scenes.hpp"

#include <algorithm>

#include "formats/base/files.hpp"
#include "project/art/art.hpp"
#include "runtime/cinema/screening.hpp"

namespace sandtable::tests {

using formats::Texture;

constexpr auto art_used = std::to_array<std::string_view>(
    {"tank", "union_tank", "infantry", "aircraft", "anti_air", "truck", "gun_emplacement",
     "conifer", "fruit_tree", "bush", "house", "bridge", "briefing_room", "host"});

formats::ModelAsset asset_of(std::string name, Bytes glb) {
  const std::uint64_t hash = std::hash<std::string_view>()(formats::as_text(glb));
  return {
      .name = std::move(name), .glb = std::make_shared<Bytes>(std::move(glb)), .glb_hash = hash};
}

formats::ModelAsset art_asset(std::string_view name) {
  return asset_of(std::string(name), *project::generate_art(name));
}

formats::ModelIndex art_index(std::string_view name) {
  return static_cast<formats::ModelIndex>(std::ranges::find(art_used, name) - art_used.begin());
}

formats::Stage stage_of(const Battle& battle) {
  formats::Stage stage{.mission = "trial", .title = "Trial", .scenario = battle.finish()};
  for (const std::string_view name : art_used) stage.models.push_back(art_asset(name));
  stage.surfaces = {{"grass", {111, 148, 68}, Texture::grass},
                    {"mud", {107, 82, 56}, Texture::soil},
                    {"road", {163, 147, 119}, Texture::paving},
                    {"water", {31, 85, 120}, Texture::water},
                    {"stone", {134, 129, 122}, Texture::rock}};
  stage.types = {{"tank", "Tank", art_index("tank")},
                 {"soldier", "Soldier", art_index("infantry")},
                 {"giant", "Giant", std::nullopt},
                 {"plane", "Plane", art_index("aircraft")},
                 {"flak", "Flak", art_index("anti_air")},
                 {"truck", "Truck", art_index("truck")},
                 {"bunker", "Bunker", art_index("gun_emplacement")}};
  stage.teams = {{"Blue", blue}, {"Red", red}};
  stage.nodes.resize(stage.scenario->graph.nodes.size(),
                     {.name = "goal", .text = "Reach the goal"});
  return stage;
}

formats::Stage stage_of(Battle battle, const sim::GeneratedMap& map) {
  battle.terrain = map.terrain;
  battle.scenario.surfaces.resize(sim::ground_count);
  for (sim::MovementRules& movement : battle.scenario.movements) {
    movement.surface_costs.assign(sim::ground_count, sim::open_ground);
  }
  formats::Stage stage = stage_of(battle);
  stage.water_level = map.water_level;
  stage.surfaces = {
      stage.surfaces[surface::grass],
      stage.surfaces[surface::mud],
      {"sand", {205, 185, 137}, Texture::sand},
      {"snow", {238, 242, 246}, Texture::snow},
      stage.surfaces[surface::stone],
      {"shallows", {79, 159, 168}, Texture::water},
      stage.surfaces[surface::water],
      {"lava", {232, 84, 28}, Texture::lava},
      {"ore", {154, 123, 74}, Texture::rock},
      {"forest", {74, 107, 53}, Texture::grass, art_index("conifer"), sim::metres(8)},
      stage.surfaces[surface::road],
      {"wheat", {207, 178, 90}, Texture::crop},
      {"ploughland", {125, 95, 66}, Texture::crop},
      {"pasture", {126, 160, 74}, Texture::grass},
      {"orchard", {115, 150, 72}, Texture::grass, art_index("fruit_tree"), sim::metres(8)},
      {"hedge", {74, 107, 53}, Texture::grass, art_index("bush"), sim::metres(3)}};
  for (const sim::HouseSite& house : map.houses) {
    stage.props.push_back({stage.props.size(), art_index("house"), house.at, house.facing});
  }
  return stage;
}

runtime::Scene scene_of(formats::Stage stage) {
  return runtime::opening_scene(std::make_shared<formats::Stage>(std::move(stage)));
}

}  // namespace sandtable::tests

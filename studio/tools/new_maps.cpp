#include "studio/tools/new_maps.hpp"

#include <algorithm>
#include <cmath>

#include "project/edits/maps.hpp"
#include "project/edits/models.hpp"
#include "project/edits/objects.hpp"
#include "studio/tools/ground_cover.hpp"

namespace sandtable::studio {
namespace {

formats::GridSize fitted_size(const formats::Heightmap& heightmap, const ImportPlan& plan) {
  const formats::GridSize full = formats::imported_cells(heightmap, plan.options);
  const double scale = 1.0 * plan.fitted_cells / std::max({full.width, full.depth, 1});
  const auto side = [&](int cells) {
    return std::max(static_cast<int>(std::lround(cells * scale)), 1);
  };
  return {side(full.width), side(full.depth)};
}

// A whole tile shrunk to a battlefield is all wrinkles, so this offers its most striking part.
sim::CellRect square_round_peak(const formats::Heightmap& heightmap) {
  constexpr int side = 200;  // samples
  const auto [width, depth] = heightmap.size;
  if (std::min(width, depth) < side * 2) return {0, 0, width, depth};
  const auto peak = std::ranges::max_element(
      heightmap.samples, {}, [](float height) { return std::isnan(height) ? -1e9F : height; });
  const auto [row, column] = std::div(static_cast<int>(peak - heightmap.samples.begin()), width);
  const double wanted = side * heightmap.spacing->south / heightmap.spacing->east;
  const int across = static_cast<int>(std::clamp(wanted, 2.0, 1.0 * width));
  const int west = std::clamp(column - across / 2, 0, width - across);
  const int north = std::clamp(row - side / 2, 0, depth - side);
  return {west, north, west + across, north + side};
}

void stretch(sim::Terrain& terrain, sim::Length relief) {
  const auto [lowest, highest] = std::ranges::minmax(terrain.heights);
  const std::int64_t span = std::max((highest - lowest).raw, 1);
  for (sim::Length& height : terrain.heights) {
    height.raw = static_cast<std::int32_t>(std::int64_t{(height - lowest).raw} * relief.raw / span);
  }
}

// Woods that the studio paints by itself should look like woods, even in a project with no art.
Result<> plant_forests(Content& content) {
  const auto* bare = content.named<formats::Surface>("forest");
  if (!bare || bare->growth != RecordId::none) return {};
  formats::Surface forest = *bare;
  const Record* known = content.named(Kind::model, "conifer");
  const Result<RecordId> tree = known ? known->id : project::add_art(content, "conifer", "conifer");
  if (!tree) return failure(tree);
  forest.growth = *tree;
  return project::update_record(content, forest);
}

// Each lies in the middle of its part, so that its images are the other starts.
std::vector<sim::Point> starts_for(formats::Symmetry symmetry, sim::Point extent) {
  if (symmetry == formats::Symmetry::none) return {};
  sim::Point first{extent.x / 5, extent.z / 5};
  if (symmetry == formats::Symmetry::mirror_x) first.z = extent.z / 2;
  if (symmetry == formats::Symmetry::mirror_z) first.x = extent.x / 2;
  const project::Images images(symmetry, extent);
  std::vector<sim::Point> starts(images.count());
  for (int image = 0; image < images.count(); ++image) starts[image] = images.point(first, image);
  return starts;
}

}  // namespace

ImportPlan usual_plan(const formats::Heightmap& heightmap) {
  ImportPlan plan;
  plan.fit = plan.options.correct_aspect = heightmap.spacing.has_value();
  plan.options.smooth = heightmap.coarse();
  plan.options.crop = {0, 0, heightmap.size.width, heightmap.size.depth};
  if (plan.fit) {
    plan.flooded = {5};
    plan.options.crop = square_round_peak(heightmap);
  }
  return plan;
}

Result<PlannedGround> planned_ground(const formats::Heightmap& heightmap, const ImportPlan& plan) {
  formats::HeightImport options = plan.options;
  if (plan.fit) {
    options.cells = fitted_size(heightmap, plan);
    options.range = {};
    options.vertical_scale = 1;
  }
  Result<formats::ImportedTerrain> imported = formats::to_terrain(heightmap, options);
  if (!imported) return failure(imported);
  PlannedGround ground{std::move(imported->terrain), std::nullopt, imported->no_data};
  if (plan.fit) stretch(ground.terrain, plan.fitted_relief);
  if (plan.sea && !plan.fit) {
    ground.water_level = sim::Length{};
  } else if (plan.flooded.raw > 0) {
    ground.water_level = height_above(ground.terrain, plan.flooded);
  }
  return ground;
}

Result<RecordId> add_planned_map(Content& content, std::string_view name,
                                 const PlannedGround& ground, bool paint) {
  Result<RecordId> id = project::add_map(content, name, ground.terrain);
  if (!id) return id;
  formats::Map map = *content.find<formats::Map>(*id);
  map.water_level = ground.water_level;
  Result<> made = project::update_record(content, map);
  if (made && paint) made = plant_forests(content);
  if (made && paint) {
    made = paint_cover(content, natural_cover(content, ground.terrain, ground.water_level), *id);
  }
  return made ? id : failure(made);
}

Result<RecordId> generate(Content& content, const GenerationPlan& plan, std::string_view name,
                          RecordId replaced) {
  sim::MapRecipe recipe = plan.recipe;
  formats::Map map;
  map.name = name;
  map.cells = {recipe.width, recipe.depth};
  map.cell_m = recipe.cell_size;
  map.symmetry = plan.symmetry;
  // Even when it is not kept, adding it checks the size against the limits.
  Content trial = content;
  if (replaced != RecordId::none) map.name = project::free_name(content, Kind::map, "trial");
  Result<RecordId> id = project::add_record(replaced == RecordId::none ? content : trial, map);
  if (!id || (plan.flat && replaced == RecordId::none)) return id;
  if (replaced != RecordId::none) {
    id = replaced;
    formats::Map old = *content.find<formats::Map>(replaced);
    old.symmetry = plan.symmetry;
    if (const Result<> set = project::update_record(content, old); !set) return failure(set);
  }
  recipe.starts = starts_for(plan.symmetry, project::grid_of(map).extent());
  Result<> adopted = project::adopt_generated(
      content, *id,
      plan.flat
          ? sim::GeneratedMap{sim::Terrain::flat(recipe.width, recipe.depth, recipe.cell_size)}
          : sim::generate_map(recipe));
  if (adopted && !plan.flat) adopted = plant_forests(content);
  return adopted ? id : failure(adopted);
}

Result<> make_clearing(Content& content, RecordId map, sim::Point at) {
  const formats::Map& ground = *content.find<formats::Map>(map);
  const sim::Length radius = std::max(sim::metres(75), ground.cell_m * 4);
  std::vector<project::Stroke> strokes{{.tool = project::BrushTool::flatten,
                                        .brush = {radius * 2, {100}, {90}},
                                        .path = std::vector(4, at)}};
  const auto* usual = content.find<formats::Surface>(ground.surface);
  for (const auto* surface : content.all<formats::Surface>()) {
    if (!usual || surface->growth == RecordId::none) continue;
    strokes.push_back({.tool = project::BrushTool::paint,
                       .brush = {radius, {100}, {30}},
                       .paint = {usual->slot, {.only_on = surface->slot}},
                       .path = {at}});
  }
  return project::edit_terrain(
      content, map, [&](sim::Terrain& terrain, formats::Symmetry symmetry) {
        project::Touched touched;
        for (const project::Stroke& stroke : strokes) {
          std::ranges::copy(project::apply_stroke(terrain, stroke, symmetry),
                            std::back_inserter(touched));
        }
        return touched;
      });
}

Result<> man_the_starts(Content& content, RecordId mission) {
  const auto* found = content.find<formats::Mission>(mission);
  if (!found || content.count(Kind::placement, mission) > 0 ||
      content.count(Kind::start, found->map) == 0)
    return {};
  formats::Mission manned = *found;
  manned.force = formats::Force::generated;
  return project::update_record(content, manned);
}

Result<RecordId> add_mission_on(Content& content, RecordId map) {
  const auto* ground = content.find<formats::Map>(map);
  if (!ground) return fail("the map has been deleted");
  formats::Mission mission;
  mission.name = project::free_name(content, Kind::mission, ground->name);
  mission.map = map;
  const int parts = project::Images(ground->symmetry, project::grid_of(*ground)).count();
  mission.teams.resize(std::max(parts, 2), {.control = sim::Control::ai});
  mission.teams.front().control = sim::Control::player;
  std::vector<const Record*> factions = content.listed(Kind::faction);
  std::ranges::stable_sort(factions, {}, [](const Record* one) {
    return std::pair(formats::as<formats::Faction>(one)->starting_force.empty(),
                     one->name == "neutral");
  });
  for (std::size_t team = 0; team < mission.teams.size() && !factions.empty(); ++team) {
    mission.teams[team].faction = factions[team % factions.size()]->id;
  }
  Result<RecordId> id = project::add_record(content, mission);
  return id.and_then([&](RecordId added) { return man_the_starts(content, added); }).map([&] {
    return *id;
  });
}

}  // namespace sandtable::studio

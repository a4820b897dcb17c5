#include <algorithm>

#include "formats/link/link.hpp"

namespace sandtable::formats {
namespace {

template <class Index>
std::optional<Index> index_in(const std::vector<RecordId>& sorted, RecordId id) {
  const auto found = std::ranges::lower_bound(sorted, id);
  if (found == sorted.end() || *found != id) return std::nullopt;
  return static_cast<Index>(found - sorted.begin());
}

void link_models(const Content& content, LinkedRules& linked) {
  for (const StoredModel* model : content.all<StoredModel>()) {
    auto glb = content.asset(model->file);
    if (!glb) continue;
    linked.models.push_back(model->id);
    linked.looks.models.push_back({.name = model->name,
                                   .glb = std::move(glb),
                                   .glb_hash = static_cast<std::uint64_t>(model->file),
                                   .scale = to_factor(model->scale.value_or(Scale{})),
                                   .turn = model->turn,
                                   .turret_node = model->turret_node,
                                   .barrel_node = model->barrel_node,
                                   .muzzle_node = model->muzzle_node,
                                   .team_material = model->team_material,
                                   .idle_clip = model->idle_clip,
                                   .move_clip = model->move_clip});
  }
}

// A slot that no surface has is nameless open ground.
void link_surfaces(const Content& content, LinkedRules& linked) {
  linked.looks.surfaces.resize(surface_count(content), {.colour = Surface{}.colour});
  linked.rules.surfaces.resize(linked.looks.surfaces.size());
  for (const Surface* surface : content.all<Surface>()) {
    linked.rules.surfaces[surface->slot] = {.blocks_sight = surface->blocks_sight};
    linked.looks.surfaces[surface->slot] = {.name = surface->name,
                                            .colour = surface->colour,
                                            .texture = surface->texture,
                                            .growth = linked.model_index(surface->growth),
                                            .growth_spacing = surface->growth_spacing};
  }
}

void add_movement(const Content& content, const MovementClass& movement, LinkedRules& linked) {
  std::vector<sim::Percent> costs(linked.rules.surfaces.size(), sim::open_ground);
  for (const SurfaceCost& entry : movement.surface_costs) {
    if (const auto* surface = content.find<Surface>(entry.surface)) {
      costs[surface->slot] = entry.blocked ? sim::impassable : entry.cost;
    }
  }
  linked.looks.movement_names.push_back(movement.name);
  linked.rules.movements.push_back({.flies = movement.flies,
                                    .max_slope = movement.max_slope,
                                    .slope_cost = movement.slope_cost,
                                    .surface_costs = std::move(costs)});
}

void add_type(const UnitType& type, sim::MovementIndex movement, LinkedRules& linked) {
  sim::UnitRules rules{.health = type.health,
                       .speed = type.structure ? sim::Speed{} : type.speed,
                       .turn_rate = type.turn_rate,
                       .radius = type.radius,
                       .sight = type.sight,
                       .movement = movement,
                       .structure = type.structure};
  for (const Weapon& weapon : type.weapons) {
    rules.weapons.push_back({.damage = weapon.damage,
                             .range = weapon.range,
                             .reload = weapon.reload,
                             .hits_ground = weapon.hits_ground,
                             .hits_air = weapon.hits_air});
  }
  linked.types.push_back(type.id);
  linked.rules.types.push_back(std::move(rules));
  linked.looks.types.push_back({.name = type.name,
                                .title = type.title.empty() ? type.name : type.title,
                                .model = linked.model_index(type.model)});
}

}  // namespace

std::optional<sim::TypeIndex> LinkedRules::type_index(RecordId type) const {
  return index_in<sim::TypeIndex>(types, type);
}
std::optional<ModelIndex> LinkedRules::model_index(RecordId model) const {
  return index_in<ModelIndex>(models, model);
}
std::optional<sim::MovementIndex> LinkedRules::movement_index(RecordId movement) const {
  return index_in<sim::MovementIndex>(movements, movement);
}

std::size_t surface_count(const Content& content) {
  std::size_t count = 1;
  for (const Surface* surface : content.all<Surface>()) {
    count = std::max<std::size_t>(count, surface->slot + 1);
  }
  return count;
}

LinkedRules link_rules(const Content& content) {
  LinkedRules linked;
  link_models(content, linked);
  link_surfaces(content, linked);
  for (const MovementClass* movement : content.all<MovementClass>()) {
    linked.movements.push_back(movement->id);
    add_movement(content, *movement, linked);
  }
  // Types without a movement class share a nameless one, after the rest.
  const auto unclassed = static_cast<sim::MovementIndex>(linked.movements.size());
  bool needs_unclassed = linked.movements.empty();
  for (const UnitType* type : content.all<UnitType>()) {
    const auto movement = linked.movement_index(type->movement);
    needs_unclassed = needs_unclassed || !movement;
    add_type(*type, movement.value_or(unclassed), linked);
  }
  if (needs_unclassed) add_movement(content, MovementClass{}, linked);

  linked.rules.teams = {{.control = sim::Control::player}};
  linked.looks.teams = {{.title = "Team 0", .colour = usual_team_colour(0)}};
  return linked;
}

std::optional<sim::UnitSetup> link_unit(const LinkedRules& rules, const Placement& placement) {
  const auto type = rules.type_index(placement.type);
  if (!type) return std::nullopt;
  return sim::UnitSetup{.id = static_cast<sim::UnitId>(placement.id),
                        .type = *type,
                        .team = placement.team,
                        .at = placement.at,
                        .facing = placement.facing};
}

std::optional<Prop> link_prop(const LinkedRules& rules, const Scenery& scenery) {
  const auto model = rules.model_index(scenery.model);
  if (!model) return std::nullopt;
  return Prop{.id = static_cast<std::uint64_t>(scenery.id),
              .model = *model,
              .at = scenery.at,
              .facing = scenery.facing,
              .scale = to_factor(scenery.scale)};
}

}  // namespace sandtable::formats

#include <algorithm>

#include "formats/base/measures.hpp"
#include "formats/link/link_traits.hpp"
#include "formats/records/fields.hpp"
#include "formats/story/texts.hpp"

namespace sandtable::formats {
namespace {

void number_rules(const Content& content, LinkedRules& linked) {
  for (const KindInfo& kind : all_kinds()) {
    if (!kind.rule) continue;
    std::size_t index = 0;
    for (const Record* record :
         kind.field("position") != nullptr ? content.listed(kind.kind) : content.all(kind.kind)) {
      linked.indices[{record->kind, record->id}] =
          kind.kind == Kind::surface ? as<Surface>(record)->slot : index++;
    }
  }
}

void link_models(const Content& content, LinkedRules& linked) {
  for (const StoredModel* model : content.all<StoredModel>()) {
    auto glb = content.asset(model->file);
    if (!glb) continue;
    linked.indices[{model->kind, model->id}] = linked.models.size();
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

void link_sounds(const Content& content, LinkedRules& linked) {
  for (const StoredSound* sound : content.all<StoredSound>()) {
    auto file = content.asset(sound->file);
    if (!file) continue;
    linked.indices[{sound->kind, sound->id}] = linked.looks.sounds.size();
    linked.looks.sounds.push_back({.name = sound->name,
                                   .file = std::move(file),
                                   .hash = static_cast<std::uint64_t>(sound->file),
                                   .seconds = static_cast<float>(to_seconds(sound->length)),
                                   .volume = to_factor(sound->volume)});
  }
}

// A slot that no surface has is nameless open ground.
void link_surfaces(const Content& content, LinkedRules& linked) {
  linked.looks.surfaces.resize(surface_count(content), {.colour = Surface{}.colour});
  linked.rules.surfaces.resize(linked.looks.surfaces.size());
  for (const Surface* surface : content.all<Surface>()) {
    const auto* spent = content.find<Surface>(surface->worked_out);
    linked.rules.surfaces[surface->slot] = {
        .blocks_sight = surface->blocks_sight,
        .buildable = surface->buildable,
        .water = surface->water,
        .level = surface->level,
        .cover = surface->cover,
        .vegetation = surface->vegetation,
        .exposure = surface->exposure,
        .sight = surface->sight,
        .soft = surface->soft,
        .churn = surface->churn,
        .burn = surface->burn,
        .structure_burn = surface->structure_burn,
        .deposit = linked.index<sim::ResourceIndex>(Kind::resource, surface->deposit),
        .reserve = surface->reserve,
        .worked_out = spent != nullptr ? std::optional(spent->slot) : std::nullopt};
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
                                    .surface_costs = std::move(costs),
                                    .canopy = movement.canopy});
}

void add_type(const UnitType& type, LinkedRules& linked) {
  linked.types.push_back(type.id);
  linked.rules.types.push_back(link_type(linked, type));
  UnitLook look{.name = type.name,
                .title = type.title.empty() ? type.name : type.title,
                .model = linked.model_index(type.model)};
  for (const FactionModel& own : type.faction_models) {
    const auto faction = linked.index<sim::FactionIndex>(Kind::faction, own.faction);
    if (!faction) continue;
    look.faction_models.resize(linked.rules.factions.size());
    look.faction_models[*faction] = linked.model_index(own.model);
  }
  for (const Weapon& weapon : type.weapons) look.rounds.push_back(weapon.round);
  linked.looks.types.push_back(std::move(look));
}

}  // namespace

std::size_t surface_count(const Content& content) {
  std::size_t count = 1;
  for (const Surface* surface : content.all<Surface>()) {
    count = std::max<std::size_t>(count, surface->slot + 1);
  }
  return count;
}

LinkedRules link_rules(const Content& content) {
  LinkedRules linked;
  number_rules(content, linked);
  link_models(content, linked);
  link_sounds(content, linked);
  link_game(content, linked);
  linked.looks.style = settings_of(content).style;
  for (const Record* ability : content.listed(Kind::ability)) {
    linked.looks.ability_effects.push_back(as<Ability>(ability)->effect);
  }
  link_surfaces(content, linked);
  for (const MovementClass* movement : content.all<MovementClass>()) {
    linked.movements.push_back(movement->id);
    add_movement(content, *movement, linked);
  }
  // Types without a movement class share a nameless one, after the rest.
  bool needs_unclassed = linked.movements.empty();
  for (const UnitType* type : content.all<UnitType>()) {
    needs_unclassed = needs_unclassed || !linked.movement_index(type->movement);
    add_type(*type, linked);
  }
  if (needs_unclassed) add_movement(content, MovementClass{}, linked);

  linked.rules.teams = {{.control = sim::Control::player}};
  linked.looks.teams = {{.title = "Team 0", .colour = usual_team_colour(0)}};
  return linked;
}

std::optional<sim::UnitSetup> link_unit(const LinkedRules& rules, const Placement& placement) {
  const auto type = rules.type_index(placement.type);
  if (!type) return std::nullopt;
  return sim::UnitSetup{
      .id = static_cast<sim::UnitId>(placement.id),
      .type = *type,
      .team = placement.team,
      .at = placement.at,
      .facing = placement.facing,
      .rank = static_cast<std::uint8_t>(
          std::min<std::size_t>(placement.rank, rules.rules.game.ranks.size())),
      .on_roster = placement.on_roster,
      .group = rules.index<sim::GroupIndex>(Kind::group, placement.group).value_or(sim::no_group)};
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

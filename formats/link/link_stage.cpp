#include <algorithm>

#include "formats/link/link.hpp"
#include "formats/records/value_text.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::formats {
namespace {

const std::string& title_of(const Mission& mission) {
  return mission.title.empty() ? mission.name : mission.title;
}

sim::Goods opening_stock(const Content& content, const LinkedRules& linked, const Mission& mission,
                         std::size_t team) {
  sim::Goods stock{};
  for (const Resource* resource : content.all<Resource>())
    stock[linked.indices.at({resource->kind, resource->id})] = resource->start;
  for (const Stock& stated : mission.stocks) {
    const auto resource = linked.index<sim::ResourceIndex>(Kind::resource, stated.resource);
    if (resource && (!stated.team || *stated.team == team)) stock[*resource] = stated.amount;
  }
  return stock;
}

// A side's index is that of its first team.
std::vector<sim::TeamSetup> link_teams(const Content& content, const LinkedRules& linked,
                                       const Mission& mission) {
  const std::vector<Team>& teams = mission.teams;
  std::vector<sim::TeamSetup> setups;
  for (auto team = teams.begin(); team != teams.end(); ++team) {
    const auto first = team->side ? std::ranges::find(teams, team->side, &Team::side) : team;
    setups.push_back({.side = static_cast<sim::SideIndex>(first - teams.begin()),
                      .control = team->control,
                      .faction = linked.index<sim::FactionIndex>(Kind::faction, team->faction),
                      .neutral = team->neutral,
                      .judged = team->judged,
                      .stock = opening_stock(content, linked, mission, setups.size()),
                      .tier = team->tier,
                      .tier_cap = team->tier_cap,
                      .population_cap = team->population_cap});
  }
  return setups;
}

std::optional<sim::Objective> link_objective(const Content& content, const LinkedRules& linked,
                                             const Mission& mission, const GraphNode& node) {
  const auto* region = content.find<Region>(node.region);
  const auto* unit = content.find<Placement>(node.target_unit);
  const auto type = linked.type_index(node.target_type);
  const bool reach = node.type == sim::ObjectiveKind::reach_area;
  const bool broken =
      std::max(node.team, node.target_team.value_or(0)) >= mission.teams.size() ||
      (reach && (region == nullptr || region->owner != mission.id)) ||
      (node.target_type != RecordId::none && !type) ||
      (node.target_unit != RecordId::none && (unit == nullptr || unit->owner != mission.id));
  if (broken) return std::nullopt;
  return sim::Objective{.kind = node.type,
                        .team = node.team,
                        .primary = node.primary,
                        .deadline = node.deadline,
                        .centre = reach ? region->at : sim::Point{},
                        .radius = reach ? region->radius : sim::Length{},
                        .count = node.count,
                        .target_team = node.target_team,
                        .target_type = type,
                        .target_unit = static_cast<sim::UnitId>(node.target_unit)};
}

std::string summary_of(const Content& content, const Stage& looks, const GraphNode& node,
                       const sim::Objective& objective) {
  if (node.type == sim::ObjectiveKind::survive) return "Hold out";
  std::string units = objective.count > 0 ? std::to_string(objective.count) : "all";
  if (objective.target_type) units += " " + looks.types[*objective.target_type].title;
  units += objective.count == 1 ? " unit" : " units";
  const auto* unit = content.find<Placement>(node.target_unit);
  if (unit != nullptr) units = unit->title.empty() ? short_title(content, *unit) : unit->title;

  if (node.type == sim::ObjectiveKind::reach_area) {
    const bool anyone = unit == nullptr && objective.count <= 1 && !objective.target_type;
    if (anyone) return "Reach the marked area";
    if (unit == nullptr && objective.count == 0) {
      units = fmt::format("1 {} unit", looks.types[*objective.target_type].title);
    }
    return fmt::format("Bring {} to the marked area", units);
  }
  if (unit != nullptr) return "Destroy " + units;
  return fmt::format("Destroy {} of {}", units,
                     node.target_team ? looks.teams[*node.target_team].title : "the enemy");
}

Result<> add_mission(const Content& content, const Mission& mission, LinkedRules& linked) {
  if (mission.teams.empty()) return fail("it has no teams");
  Stage& looks = linked.looks;
  sim::Scenario& rules = linked.rules;
  looks.mission = mission.name;
  looks.title = title_of(mission);
  looks.briefing = mission.briefing;
  looks.teams = team_looks(content, mission);
  rules.teams = link_teams(content, linked, mission);
  rules.elimination = mission.elimination;

  rules.units = generated_force(content, linked, mission);
  for (const Placement* placement : content.all<Placement>(mission.id)) {
    const auto unit = link_unit(linked, *placement);
    if (!unit || unit->team >= mission.teams.size()) continue;
    rules.units.push_back(*unit);
    if (placement->name.empty() && placement->title.empty() && !placement->on_roster) continue;
    looks.named_units.push_back({placement->name, unit->id, placement->title});
  }
  if (rules.units.size() > sim::limits::live_units) {
    return fail("it starts with {} units; the limit is {}", rules.units.size(),
                sim::limits::live_units);
  }

  for (const Record* record : content.listed(Kind::node, mission.id)) {
    const GraphNode& node = *as<GraphNode>(record);
    const auto objective = link_objective(content, linked, mission, node);
    if (!objective) continue;
    rules.objectives.push_back(*objective);
    looks.objectives.push_back(
        {node.name, node.text.empty() ? summary_of(content, looks, node, *objective) : node.text});
  }
  return {};
}

}  // namespace

std::vector<MissionEntry> list_missions(const Pack& pack) {
  std::vector<MissionEntry> entries;
  for (const Record* record : pack.content.listed(Kind::mission)) {
    const Mission& mission = *as<Mission>(record);
    entries.push_back({mission.name, title_of(mission), mission.mode});
  }
  return entries;
}

Result<Stage> link_stage(const Content& content, RecordId mission_or_map,
                         std::shared_ptr<const sim::Terrain> terrain) {
  const auto* mission = content.find<Mission>(mission_or_map);
  const auto* map = content.find<Map>(mission != nullptr ? mission->map : mission_or_map);
  if (map == nullptr && mission == nullptr) return fail("there is no such mission or map");
  if (map == nullptr) return fail("{}: it has no map", full_title(content, *mission));

  LinkedRules linked = link_rules(content);
  linked.looks.title = map->name;
  if (mission != nullptr) {
    const auto added = add_mission(content, *mission, linked);
    if (!added) return failure(full_title(content, *mission), added);
  }
  for (const Scenery* scenery : content.all<Scenery>(map->id)) {
    if (const auto prop = link_prop(linked, *scenery)) linked.looks.props.push_back(*prop);
  }
  linked.looks.water_level = map->water_level;
  linked.rules.terrain = terrain ? std::move(terrain)
                                 : std::make_shared<sim::Terrain>(effective_terrain(content, *map));
  linked.looks.scenario = std::make_shared<sim::Scenario>(std::move(linked.rules));
  return std::move(linked.looks);
}

Result<std::shared_ptr<const Stage>> link_mission(const Pack& pack, std::string_view mission) {
  const auto record = look_up(pack.content, Kind::mission, mission);
  if (!record) return failure(record);
  auto stage = link_stage(pack.content, (*record)->id);
  if (!stage) return failure(stage);
  return std::make_shared<const Stage>(std::move(*stage));
}

}  // namespace sandtable::formats

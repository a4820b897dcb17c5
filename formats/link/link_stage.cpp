#include <algorithm>

#include "formats/link/link_traits.hpp"
#include "formats/link/new_ground.hpp"
#include "formats/records/mod_records.hpp"
#include "formats/records/value_text.hpp"
#include "formats/story/texts.hpp"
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

// The difficulty bears on the player's enemies alone.
void give_minds(const Content& content, const Mission& mission, sim::Scenario& rules) {
  const sim::SideIndex players = rules.teams[player_team(rules)].side;
  for (std::size_t index = 0; index < rules.teams.size(); ++index) {
    sim::TeamSetup& team = rules.teams[index];
    const auto* profile = content.find<AiProfile>(mission.teams[index].ai);
    if (profile == nullptr || team.control == sim::Control::player) continue;
    if (team.side != players && rules.graph.difficulty != sim::Difficulty::normal) {
      const bool easy = rules.graph.difficulty == sim::Difficulty::easy;
      if (const auto* other = content.find<AiProfile>(easy ? profile->easier : profile->harder))
        profile = other;
    }
    team.ai = profile->rules;
  }
}

Result<Mission> with_choices(const Content& content, Mission mission, const Setup& setup) {
  if (setup.teams.size() > mission.teams.size())
    return fail("it has no team {}", setup.teams.size() - 1);
  for (std::size_t index = 0; index < setup.teams.size(); ++index) {
    const TeamChoice& choice = setup.teams[index];
    Team& team = mission.teams[index];
    if ((choice.faction && content.find<Faction>(*choice.faction) == nullptr) ||
        (choice.ai && content.find<AiProfile>(*choice.ai) == nullptr)) {
      return fail("the faction or AI profile chosen for team {} is not in this game", index);
    }
    // The team's own title and colour belong to the faction that it had.
    if (choice.faction && *choice.faction != team.faction) {
      team.faction = *choice.faction;
      team.title.clear();
      team.colour.reset();
    }
    team.ai = choice.ai.value_or(team.ai);
    team.control = choice.absent ? sim::Control::none : choice.control.value_or(team.control);
    if (choice.side) team.side = choice.side;
    if (choice.colour) team.colour = choice.colour;
    team.judged = team.judged && !choice.absent;
  }
  return mission;
}

void add_units(const Content& content, const Mission& mission, LinkedRules& linked) {
  const Setup& setup = linked.looks.setup;
  std::vector<sim::UnitSetup>& units = linked.rules.units;
  for (const Record* group : content.all(Kind::group, mission.id)) {
    linked.looks.group_names.push_back(group->name);
    linked.indices[{group->kind, group->id}] = linked.looks.group_names.size();
  }
  const auto is_absent = [&](const auto& unit) {
    return unit.team >= mission.teams.size() ||
           (unit.team < setup.teams.size() && setup.teams[unit.team].absent);
  };
  units = generated_force(content, linked, mission);
  std::erase_if(units, is_absent);
  for (const Placement* placement : content.all<Placement>(mission.id)) {
    const auto unit = link_unit(linked, *placement);
    if (!unit || is_absent(*unit) || !is_present(*placement, setup.difficulty)) continue;
    units.push_back(*unit);
    if (placement->name.empty() && placement->title.empty() && !placement->on_roster) continue;
    linked.looks.named_units.push_back({placement->name, unit->id, placement->title});
  }
}

Result<> add_mission(const Content& content, const Mission& written, LinkedRules& linked) {
  if (written.teams.empty()) return fail("it has no teams");
  Stage& looks = linked.looks;
  sim::Scenario& rules = linked.rules;
  const auto mission = with_choices(content, written, looks.setup);
  if (!mission) return failure(mission);
  looks.mission = mission->name;
  looks.title = title_of(*mission);
  looks.briefing = mission->briefing;
  looks.debriefing = mission->debriefing;
  looks.defeat_text = mission->defeat_text;
  looks.light = mission->light;
  for (const Record* mod : content.listed(Kind::mod))
    looks.mods.push_back(mod->name + ' ' + as<Mod>(mod)->version);
  looks.briefing_scene = link_scene(content, mission->briefing_scene, linked);
  looks.debriefing_scene = link_scene(content, mission->debriefing_scene, linked);
  looks.teams = team_looks(content, *mission);
  rules.teams = link_teams(content, linked, *mission);
  rules.elimination = mission->elimination;
  rules.graph.difficulty = looks.setup.difficulty;
  rules.graph.time_limit = mission->time_limit;
  give_minds(content, *mission, rules);

  add_units(content, *mission, linked);
  if (rules.units.size() > sim::limits::live_units) {
    return fail("it starts with {} units; the limit is {}", rules.units.size(),
                sim::limits::live_units);
  }
  link_graph(content, *mission, linked);
  return {};
}

// `first_scene` becomes the stage's first cutscene. Without a map it stands on a cell of ground.
Result<Stage> link_parts(const Content& written, RecordId mission_or_map, RecordId first_scene,
                         std::shared_ptr<const sim::Terrain> terrain, const Setup& setup) {
  const auto translated = in_language(written, setup.language);
  if (!translated) return failure(translated);
  const Content& content = *translated;
  const auto* mission = content.find<Mission>(mission_or_map);
  const auto* map = content.find<Map>(mission != nullptr ? mission->map : mission_or_map);
  if (map == nullptr && mission != nullptr)
    return fail("{}: it has no map", full_title(content, *mission));
  if (map == nullptr && first_scene == RecordId::none)
    return fail("there is no such mission or map");

  LinkedRules linked = link_rules(content);
  linked.looks.setup = setup;
  if (map == nullptr) {
    terrain = std::make_shared<sim::Terrain>(sim::Terrain::flat(1, 1, Map{}.cell_m));
  } else if (setup.map_seed) {
    if (const auto made = link_new_ground(content, *map, *setup.map_seed, linked); !made)
      return failure(made);
    linked.looks.title = map->name;
    terrain = linked.rules.terrain;
  } else {
    if (!terrain) terrain = std::make_shared<sim::Terrain>(effective_terrain(content, *map));
    linked.looks.title = map->name;
    linked.looks.water_level = map->water_level;
    for (const Scenery* scenery : content.all<Scenery>(map->id)) {
      if (const auto prop = link_prop(linked, *scenery)) linked.looks.props.push_back(*prop);
    }
  }
  linked.rules.terrain = std::move(terrain);
  link_scene(content, first_scene, linked);
  if (mission != nullptr) {
    const auto added = add_mission(content, *mission, linked);
    if (!added) return failure(full_title(content, *mission), added);
  }
  linked.looks.scenario = std::make_shared<sim::Scenario>(std::move(linked.rules));
  return std::move(linked.looks);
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
                         std::shared_ptr<const sim::Terrain> terrain, const Setup& setup) {
  return link_parts(content, mission_or_map, RecordId::none, std::move(terrain), setup);
}

Result<Stage> link_cutscene(const Content& content, RecordId cutscene, const Setup& setup,
                            std::shared_ptr<const sim::Terrain> terrain) {
  const auto* scene = content.find<Cutscene>(cutscene);
  if (scene == nullptr) return fail("there is no such cutscene");
  return link_parts(content, battlefield_of(*scene), cutscene, std::move(terrain), setup);
}

Result<std::shared_ptr<const Stage>> link_mission(const Pack& pack, std::string_view mission,
                                                  const Setup& setup) {
  const auto record = look_up(pack.content, Kind::mission, mission);
  if (!record) return failure(record);
  auto stage = link_stage(pack.content, (*record)->id, nullptr, setup);
  if (!stage) return failure(stage);
  return std::make_shared<const Stage>(std::move(*stage));
}

}  // namespace sandtable::formats

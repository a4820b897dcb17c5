#include <algorithm>

#include "formats/link/link.hpp"
#include "sim/math/geometry.hpp"
#include "sim/math/random.hpp"
#include "sim/orders/formation.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::formats {
namespace {

constexpr std::array<Colour, sim::limits::teams> team_colours{{
    {47, 111, 222},
    {216, 64, 47},
    {232, 181, 42},
    {63, 174, 90},
    {142, 84, 201},
    {240, 130, 40},
    {46, 190, 200},
    {230, 110, 175},
    {235, 235, 230},
    {60, 60, 66},
    {150, 200, 60},
    {140, 90, 50},
    {28, 58, 130},
    {128, 28, 48},
    {20, 105, 90},
    {175, 165, 230},
}};

// The faction's force at one start: a block for each entry, the mobile ones ahead of the start in
// the order listed and the structures behind them, the first on the start itself.
void add_force(const LinkedRules& linked, const Faction& faction, const Start& start,
               std::vector<sim::UnitSetup>& units) {
  const sim::Direction forward = sim::direction_of(start.facing);
  sim::Length front, back;
  std::uint64_t ordinal = 0;
  for (const bool structures : {true, false}) {
    for (const ForceEntry& entry : faction.starting_force) {
      const auto type = linked.type_index(entry.type);
      if (!type || linked.rules.types[*type].structure != structures) continue;
      const sim::Length radius = linked.rules.types[*type].radius;
      // A structure is a square, and needs a lane round it.
      const sim::Length spacing = sim::formation_spacing(structures ? radius * 3 / 2 : radius);
      const auto offsets =
          sim::formation_points(sim::Formation::box, entry.count, spacing, {}, start.facing);
      sim::Length half_depth;
      for (const sim::Point offset : offsets) {
        const sim::Length reach = sim::projected(offset, forward);
        half_depth = std::max({half_depth, reach, -reach});
      }
      half_depth += spacing / 2;
      const sim::Length ahead =
          ordinal == 0 ? sim::Length{} : (structures ? back - half_depth : front + half_depth);
      front = std::max(front, ahead + half_depth);
      back = std::min(back, ahead - half_depth);
      for (const sim::Point offset : offsets) {
        units.push_back({.id = sim::UnitId{sim::random_bits(0, start.id, ordinal++) | 1},
                         .type = *type,
                         .team = start.team,
                         .at = start.at + sim::along(forward, ahead) + offset,
                         .facing = start.facing});
      }
    }
  }
}

}  // namespace

Colour usual_team_colour(std::size_t team) { return team_colours[team % team_colours.size()]; }

std::vector<TeamLook> team_looks(const Content& content, const Mission& mission) {
  std::vector<TeamLook> looks;
  for (const Team& team : mission.teams) {
    const std::size_t index = looks.size();
    const auto* faction = content.find<Faction>(team.faction);
    // A faction's title and colour go to its first team only, so that teams can be told apart.
    const bool first = &*std::ranges::find(mission.teams, team.faction, &Team::faction) == &team;
    TeamLook look{fmt::format("Team {}", index), usual_team_colour(index)};
    if (faction != nullptr && first) {
      if (!faction->title.empty()) look.title = faction->title;
      look.colour = faction->colour.value_or(look.colour);
    }
    looks.push_back(
        {team.title.empty() ? look.title : team.title, team.colour.value_or(look.colour)});
  }
  return looks;
}

std::vector<sim::UnitSetup> generated_force(const Content& content, const LinkedRules& rules,
                                            const Mission& mission) {
  std::vector<sim::UnitSetup> units;
  if (mission.force != Force::generated) return units;
  for (const Start* start : content.all<Start>(mission.map)) {
    if (start->team >= mission.teams.size()) continue;
    if (const auto* faction = content.find<Faction>(mission.teams[start->team].faction)) {
      add_force(rules, *faction, *start, units);
    }
  }
  return units;
}

}  // namespace sandtable::formats

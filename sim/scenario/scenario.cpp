#include "sim/scenario/scenario.hpp"

#include <algorithm>

#include "sim/scenario/ground_rules.hpp"

namespace sandtable::sim {

TeamIndex player_team(const Scenario& scenario) {
  const auto found = std::ranges::find(scenario.teams, Control::player, &TeamSetup::control);
  return found == scenario.teams.end() ? 0 : static_cast<TeamIndex>(found - scenario.teams.begin());
}

const FactionRules& faction_of(const Scenario& scenario, TeamIndex team) {
  static const FactionRules none;
  const std::optional<FactionIndex> faction = scenario.teams[team].faction;
  return faction ? scenario.factions[*faction] : none;
}

bool counts_for(const Scenario& scenario, const Objective& objective, const UnitSetup& unit,
                std::optional<bool> allied) {
  if (objective.target_unit != UnitId::none) return unit.id == objective.target_unit;
  const UnitRules& type = scenario.types[unit.type];
  if (objective.target_type ? unit.type != *objective.target_type
                            : type.invulnerable || is_bridge(type))
    return false;
  if (objective.target_team) return unit.team == *objective.target_team;
  if (objective.kind != ObjectiveKind::destroy) return unit.team == objective.team;
  const TeamSetup& owner = scenario.teams[unit.team];
  return !owner.neutral && !allied.value_or(owner.side == scenario.teams[objective.team].side);
}

}  // namespace sandtable::sim

#include "sim/scenario/scenario.hpp"

#include <algorithm>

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

}  // namespace sandtable::sim

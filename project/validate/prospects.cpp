#include "project/validate/prospects.hpp"

#include <algorithm>
#include <set>

#include "sim/scenario/ground_rules.hpp"

namespace sandtable::project::checks {
namespace {

using sim::Scenario;
using sim::UnitSetup;

// A design of an ally's faction can be licensed.
bool may_have(const Scenario& scenario, sim::TeamIndex team, const sim::Requirements& needs) {
  return needs.factions.empty() ||
         std::ranges::any_of(scenario.teams, [&](const sim::TeamSetup& other) {
           return other.side == scenario.teams[team].side &&
                  std::ranges::count(needs.factions, other.faction) > 0;
         });
}

std::vector<UnitSetup> recruits_of(const Scenario& scenario) {
  // Makers near each other count as one, as there may be thousands.
  constexpr sim::Length nearby = sim::metres(16);
  std::vector<UnitSetup> recruits;
  std::set<std::tuple<sim::TypeIndex, sim::TeamIndex, sim::Point>> seen;
  const auto add = [&](sim::TypeIndex type, sim::TeamIndex team, sim::Point at) {
    if (seen.emplace(type, team, sim::Point{at.x / nearby.raw, at.z / nearby.raw}).second) {
      recruits.push_back({.type = type, .team = team, .at = at});
    }
  };
  const auto add_offspring = [&](UnitSetup maker) {
    const sim::UnitRules& rules = scenario.types[maker.type];
    if (scenario.teams[maker.team].neutral) return;
    if (rules.spawns) add(*rules.spawns, maker.team, maker.at);
    for (const sim::TypeIndex type : rules.makes) {
      if (may_have(scenario, maker.team, scenario.types[type].needs))
        add(type, maker.team, maker.at);
    }
  };
  for (const UnitSetup& unit : scenario.units) {
    add_offspring(unit);
    if (scenario.types[unit.type].capture_radius.raw == 0) continue;
    for (std::size_t team = 0; team < scenario.teams.size(); ++team) {
      if (team != unit.team) add(unit.type, static_cast<sim::TeamIndex>(team), unit.at);
    }
  }
  for (std::size_t done = 0; done < recruits.size();) add_offspring(recruits[done++]);
  return recruits;
}

sim::Permille longest_range(const Scenario& scenario) {
  const auto gain = [](const auto& sources) {
    sim::Permille total = sim::unchanged;
    for (const auto& source : sources) {
      for (const sim::Modifier& modifier : source.modifiers) {
        if (modifier.stat == sim::Stat::range && modifier.change.raw > 0)
          total = std::min(total + modifier.change, sim::limits::factor);
      }
    }
    return total;
  };
  return times(gain(scenario.factions), gain(scenario.technologies));
}

}  // namespace

Prospects prospects_of(const Scenario& scenario) {
  Prospects prospects{.recruits = recruits_of(scenario), .range = longest_range(scenario)};
  prospects.new_ways = std::ranges::any_of(prospects.recruits, [&](const UnitSetup& unit) {
    return is_bridge(scenario.types[unit.type]);
  });
  for (const sim::AbilityRules& ability : scenario.abilities) {
    prospects.new_ways = prospects.new_ways || ability.surface;
    prospects.strikes = prospects.strikes || ability.damage.raw > 0;
  }
  return prospects;
}

}  // namespace sandtable::project::checks

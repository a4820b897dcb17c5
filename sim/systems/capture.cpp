#include "sim/systems/capture.hpp"

#include <numeric>

#include "sim/systems/crowd.hpp"
#include "sim/systems/lifecycle.hpp"

namespace sandtable::sim {
namespace {

// The team with the most troops there, of the side that has the odds over all the rest.
std::optional<TeamIndex> contender(const World& world, Row prize) {
  const Units& units = world.state.units;
  const UnitRules& rules = *world.facts(prize).rules;
  std::array<std::int64_t, limits::teams> of_team{};
  std::array<std::int64_t, limits::teams> of_side{};
  for_each_body_near(world, units.position[prize], rules.capture_radius, false, limits::live_units,
                     [&](const Body& body) {
                       const Row row = body.row;
                       if (row == prize || !units.alive(row) || !world.facts(row).troop() ||
                           units.has(row, condition::neutral | condition::routed))
                         return;
                       ++of_team[units.team[row]];
                       ++of_side[world.side(row)];
                     });
  const auto side = static_cast<SideIndex>(std::ranges::max_element(of_side) - of_side.begin());
  const std::int64_t others =
      std::accumulate(of_side.begin(), of_side.end(), std::int64_t{}) - of_side[side];
  const bool owns = side == world.side(prize) && !units.has(prize, condition::neutral);
  if (owns || of_side[side] <= others || of_side[side] < others * rules.capture_odds)
    return std::nullopt;
  for (std::size_t team = 0; team < of_team.size(); ++team) {
    if (world.side_of_team[team] != side) of_team[team] = 0;
  }
  return static_cast<TeamIndex>(std::ranges::max_element(of_team) - of_team.begin());
}

void contest(World& world, Row prize) {
  Units& units = world.state.units;
  const std::optional<TeamIndex> team = contender(world, prize);
  Ticks& held = units.captured_for[prize];
  const bool same_side =
      team && world.side_of_team[*team] == world.side_of_team[units.captor[prize]];
  if (!team || (held.raw > 0 && !same_side)) {
    held = std::max(Ticks{}, held - Fog::period * 2);
    return;
  }
  units.captor[prize] = *team;
  held += Fog::period;
  if (held < world.facts(prize).rules->capture_time) return;
  held = {};
  hand_over(world, prize, *team);
  world.events.push_back(world.event(EventKind::captured, prize, units.position[prize]));
}

}  // namespace

void contest_captures(World& world) {
  world.for_each_unit([&](Row row) {
    if (world.facts(row).rules->capture_radius.raw > 0) contest(world, row);
  });
}

}  // namespace sandtable::sim

#include "sim/ai/think.hpp"

#include "sim/ai/parts.hpp"
#include "sim/ai/search.hpp"

namespace sandtable::sim::ai {
namespace {

// Home is by what it can least afford to lose, or failing that where it began.
void find_bearings(Outlook& outlook) {
  Mind& mind = outlook.mind;
  Rows keeps;
  for (const Row row : outlook.structures) {
    if (!outlook.world.facts(row).rules->deck) keeps.push_back(row);
  }
  const bool first = mind.opening_strength < 0;
  if (first) {
    mind.home = outlook.middle(keeps.empty() ? outlook.mobiles : keeps);
    mind.front = outlook.world.terrain().clamped(outlook.world.terrain().extent() - mind.home);
    mind.opening_strength = outlook.strength(outlook.mobiles);
    mind.idle_since = outlook.now();
    mind.prospected_at = mind.bridged_at = -limits::duration;
    mind.deposits.fill(mind.search = nowhere);
  }
  if (!keeps.empty()) {
    mind.home = outlook.units.position[std::ranges::min(keeps, {}, [&](Row row) {
      const UnitRules& rules = *outlook.world.facts(row).rules;
      return std::tuple(!rules.key_structure, rules.makes.empty(),
                        squared(outlook.units.position[row] - mind.home));
    })];
  }
  const auto rank = [&](const Foe& foe) {
    return std::tuple(outlook.facts(foe).mobile(), foe.lost, squared(foe.at - mind.home));
  };
  const auto nearest = std::ranges::min_element(outlook.enemies, {}, rank);
  if (nearest != outlook.enemies.end() && !nearest->lost) mind.front = nearest->at;
}

void look(World& world, TeamIndex team) {
  Outlook outlook(world, team);
  const bool has_bearings = outlook.mind.opening_strength >= 0;
  if (!has_bearings && outlook.mobiles.empty() &&
      std::ranges::all_of(outlook.structures,
                          [&](Row row) { return world.facts(row).rules->deck.has_value(); }))
    return;
  find_bearings(outlook);
  survey(outlook);
  const std::vector<Wish> wishes = wishes_of(outlook);
  Squads squads(outlook);
  const Aim aim = run_errands(outlook, squads, wishes);
  const Prospects prospects = put_gatherers_to_work(outlook, squads, wishes);
  command_army(outlook, squads, wishes, aim, prospects);
  if (outlook.rules.retreats) pick_ground(outlook, squads, aim);
  pick_targets(outlook, squads, aim);
  if (outlook.rules.uses_abilities) use_abilities(outlook);
  if (outlook.roll(unchanged.raw) < outlook.rules.effort.raw) spend(outlook, wishes, prospects);
}

}  // namespace

void think(World& world) {
  const State& state = world.state;
  for (TeamIndex team = 0; team < static_cast<TeamIndex>(state.teams.size()); ++team) {
    const TeamStatus& status = state.teams[team];
    const TeamSetup& setup = world.scenario->teams[team];
    // Teams take their turns on different ticks, in an order that the seed picks.
    const std::int32_t turn = below(random_bits(state.count().seed), 64) + team;
    if (status.control == Control::ai && status.stance != AiStance::passive && !setup.neutral &&
        (state.tick().raw + turn * 7) % std::max(setup.ai.reaction.raw, 1) == 0)
      look(world, team);
  }
}

}  // namespace sandtable::sim::ai

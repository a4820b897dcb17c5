#include <utility>

#include "sim/math/hasher.hpp"
#include "sim/math/random.hpp"
#include "sim/scenario/scenario.hpp"

namespace sandtable::sim {
namespace {

// Each struct is taken apart by name, so a new field is a compile error here until it is hashed.
class Digest {
 public:
  template <class... Values>
  void operator()(const Values&... values) {
    (add(values), ...);
  }
  [[nodiscard]] std::uint64_t value() const { return hasher_.value(); }

 private:
  template <class Plain>
  void add(const Plain& value) {
    hasher_.add(value);
  }
  template <class Value>
  void add(const std::optional<Value>& value) {
    (*this)(value.has_value(), value.value_or(Value{}));
  }
  template <class Value>
  void add(const std::vector<Value>& values) {
    if constexpr (std::is_arithmetic_v<Value> || std::is_same_v<Value, Length>) {
      hasher_.add(values);
    } else {
      add(std::uint64_t{values.size()});
      for (const Value& value : values) add(value);
    }
  }

  void add(const Requirements& rules) {
    const auto& [factions, tier, technology, structure] = rules;
    (*this)(factions, tier, technology, structure);
  }
  void add(const WeaponRules& rules) {
    const auto& [damage, range, reload, hits_ground, hits_air, min_range, accuracy,
                 accuracy_at_range, spread, splash, scatter, shot_speed, suppression, good_against,
                 bonus, charge] = rules;
    (*this)(damage, range, reload, hits_ground, hits_air, min_range, accuracy, accuracy_at_range,
            spread, splash, scatter, shot_speed, suppression, good_against, bonus, charge);
  }
  void add(const GroundYield& rules) {
    const auto& [surface, share] = rules;
    (*this)(surface, share);
  }
  void add(const UnitRules& rules) {
    const auto& [health, speed, turn_rate, radius, sight, movement, structure, weapons, unit_class,
                 armour, plating, invulnerable, soldiers, recovery, learns, has_morale, aura, radar,
                 stealthy, ground_pressure, needs, cost, build_time, most, supply,
                 needs_water_within, makes, researches, slots, build_radius, licenses, market,
                 yields, ground_yields, upkeep, supply_granted, power, power_priority, harvest,
                 load, stockpile, spawns, spawn_interval, spawn_count, capture_radius, capture_odds,
                 capture_time, deck, bridge_cost, bridge_time, longest_bridge, commander,
                 key_structure] = rules;
    (*this)(health, speed, turn_rate, radius, sight, movement, structure, weapons, unit_class,
            armour, plating, invulnerable, soldiers, recovery, learns, has_morale, aura, radar,
            stealthy, ground_pressure, needs, cost, build_time, most, supply, needs_water_within,
            makes, researches, slots, build_radius, licenses, market, yields, ground_yields, upkeep,
            supply_granted, power, power_priority, harvest, load, stockpile, spawns, spawn_interval,
            spawn_count, capture_radius, capture_odds, capture_time, deck, bridge_cost, bridge_time,
            longest_bridge, commander, key_structure);
  }
  void add(const SurfaceRules& rules) {
    const auto& [blocks_sight, buildable, water, level, cover, vegetation, exposure, sight, soft,
                 churn, burn, structure_burn, deposit, reserve, worked_out] = rules;
    (*this)(blocks_sight, buildable, water, level, cover, vegetation, exposure, sight, soft, churn,
            burn, structure_burn, deposit, reserve, worked_out);
  }
  void add(const MovementRules& rules) {
    const auto& [flies, max_slope, slope_cost, surface_costs, canopy] = rules;
    (*this)(flies, max_slope, slope_cost, surface_costs, canopy);
  }
  void add(const ResourceRules& rules) {
    const auto& [buy_price, sell_price] = rules;
    (*this)(buy_price, sell_price);
  }
  void add(const Modifier& rules) {
    const auto& [stat, change, type, unit_class] = rules;
    (*this)(stat, change, type, unit_class);
  }
  void add(const FactionRules& rules) {
    const auto& [modifiers, morale, tier_ceiling, propaganda, propaganda_gain, propaganda_loss,
                 formation, extra_slots] = rules;
    (*this)(modifiers, morale, tier_ceiling, propaganda, propaganda_gain, propaganda_loss,
            formation, extra_slots);
  }
  void add(const TechnologyRules& rules) {
    const auto& [needs, cost, time, raises_tier_to, extra_slots, modifiers] = rules;
    (*this)(needs, cost, time, raises_tier_to, extra_slots, modifiers);
  }
  void add(const AbilityRules& rules) {
    const auto& [needs, cost, cooldown, delay, radius, damage, harms_friends, surface, duration] =
        rules;
    (*this)(needs, cost, cooldown, delay, radius, damage, harms_friends, surface, duration);
  }
  void add(const RankRules& rules) {
    const auto& [kills, damage, damage_taken] = rules;
    (*this)(kills, damage, damage_taken);
  }
  void add(const GameRules& rules) {
    const auto& [morale_radius, morale_balance, morale_per_loss, morale_loss_cap, loss_memory,
                 cohesion_cap, rout_below, rally_above, rout_distance, pinned_above, pinned_speed,
                 basin_cover, valley_cover, plateau_cover, ridge_cover, best_cover, worst_cover,
                 churn_time, settling_time, needs_radar, stealth_range, stealth_break, deck_share,
                 licence_fee, currency, power_store, store_per_power, ranks] = rules;
    (*this)(morale_radius, morale_balance, morale_per_loss, morale_loss_cap, loss_memory,
            cohesion_cap, rout_below, rally_above, rout_distance, pinned_above, pinned_speed,
            basin_cover, valley_cover, plateau_cover, ridge_cover, best_cover, worst_cover,
            churn_time, settling_time, needs_radar, stealth_range, stealth_break, deck_share,
            licence_fee, currency, power_store, store_per_power, ranks);
  }
  void add(const AiRules& rules) {
    const auto& [reaction, effort, counters, retreats, uses_abilities, odds, first_attack, economy,
                 research, defence] = rules;
    (*this)(reaction, effort, counters, retreats, uses_abilities, odds, first_attack, economy,
            research, defence);
  }
  void add(const TeamSetup& rules) {
    const auto& [side, control, faction, neutral, judged, stock, tier, tier_cap, population_cap,
                 ai] = rules;
    (*this)(side, control, faction, neutral, judged, stock, tier, tier_cap, population_cap, ai);
  }
  void add(const Link& link) {
    const auto& [from, output, input] = link;
    (*this)(from, output, input);
  }
  void add(const UnitFilter& filter) {
    const auto& [team, type, unit_class, build, group, unit] = filter;
    (*this)(team, type, unit_class, build, group, unit);
  }
  void add(const Node& node) {
    const auto& [kind, id, links, team, units, region, count, duration, importance, deadline,
                 repeat, compare, share, resource, amount, variable, value, objective, state,
                 difficulty, type, technology, ability, surface, other, group, waves, stance, order,
                 goal, route, target] = node;
    (*this)(kind, id, links, team, units, region, count, duration, importance, deadline, repeat,
            compare, share, resource, amount, variable, value, objective, state, difficulty, type,
            technology, ability, surface, other, group, waves, stance, order, goal, route, target);
  }
  void add(const Path& path) {
    const auto& [points, loop] = path;
    (*this)(points, loop);
  }
  void add(const MissionGraph& graph) {
    const auto& [nodes, regions, routes, variables, difficulty, time_limit] = graph;
    (*this)(nodes, regions, routes, variables, difficulty, time_limit);
  }

  Hasher hasher_;
};

// A sum, as their order makes no difference.
std::uint64_t hash_of(const std::vector<UnitSetup>& units) {
  std::uint64_t sum = 0;
  for (const auto& [id, type, team, at, facing, rank, on_roster, group] : units) {
    sum += random_bits(0, id, type, team, at.x.raw, at.z.raw, facing.raw, rank, on_roster, group);
  }
  return sum;
}

}  // namespace

std::uint64_t content_hash(const Scenario& scenario) {
  const auto& [terrain, surfaces, movements, types, teams, units, graph, elimination, resources,
               factions, technologies, abilities, game] = scenario;
  const auto& [width, depth, cell_size, heights, cell_surfaces] = *terrain;
  Digest digest;
  digest(width, depth, cell_size, heights, cell_surfaces, hash_of(units), surfaces, movements,
         types, teams, graph, elimination, resources, factions, technologies, abilities, game);
  return digest.value();
}

}  // namespace sandtable::sim

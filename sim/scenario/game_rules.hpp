#pragma once

#include <optional>
#include <vector>

#include "sim/scenario/unit_rules.hpp"

// The rules that are not a unit type's own. Every default leaves its trait off.
namespace sandtable::sim {

struct SurfaceRules {
  bool blocks_sight = false;
  bool buildable = true;          // by those whose movement class can cross it
  bool water = false;             // bridges span it, and some structures need it near
  bool level = false;             // the slope under it does not count, as under a bridge's deck
  Permille cover = unchanged;     // the share of damage that lands on those in it
  Permille vegetation;            // times a movement class's `canopy`, is taken off `cover`
  Permille exposure = unchanged;  // multiplies the chance to hit those in it
  Permille sight = unchanged;     // multiplies the sight of those in it
  bool soft = false;              // ground pressure multiplies its cost
  Permille churn;                 // its extra cost when traffic has fully churned it
  Health burn, structure_burn;    // lost each second by what stands in it, whatever its armour
  std::optional<ResourceIndex> deposit;
  // With both, a cell of the deposit turns into that surface once so much a square metre is taken.
  Amount reserve;
  std::optional<SurfaceIndex> worked_out;
};

inline constexpr Percent open_ground{100};
inline constexpr Percent impassable{0};

struct MovementRules {
  bool flies = false;       // ignores the ground, structures and whatever blocks sight
  Percent max_slope{90};    // steeper cells are impassable
  Percent slope_cost{100};  // extra cost on a 100% slope; less in proportion on gentler ones
  // For each surface, the time to cross it relative to open ground, or `impassable`.
  std::vector<Percent> surface_costs;
  Permille canopy;  // the damage that full vegetation keeps off it
};

struct ResourceRules {
  // In the game's currency, for one unit. Zero is not traded that way.
  Amount buy_price, sell_price;
};

enum class Stat : std::uint8_t {
  health,  // these two reach only units made afterwards
  speed,
  damage,
  range,
  reload,
  sight,
  damage_taken,
  ground_pressure,
  soldiers,
  cost,
  production,  // the pace at which the type is made
  income,      // yields and harvests
  supply_granted,
  morale,    // these two are added as they are
  cohesion,  // morale for each friend nearby
};

// Changes a stat by a share of itself. Those of one faction add up, and so do those of a team's
// technologies; the two totals are then applied in turn.
struct Modifier {
  Stat stat{};
  Permille change;
  // With neither, it applies to every type.
  std::optional<TypeIndex> type;
  std::optional<ClassIndex> unit_class;
};

enum class Formation : std::uint8_t { box, line, column, wedge };

struct FactionRules {
  std::vector<Modifier> modifiers;
  Permille morale{750};  // where its units' morale rests
  std::optional<std::int32_t> tier_ceiling;
  // Each second, for each armed unit that moves. Morale gains while it is paid, and loses if not.
  Goods propaganda{};
  Permille propaganda_gain, propaganda_loss;
  Formation formation = Formation::box;  // what its groups take unless told otherwise
  std::int32_t extra_slots = 0;          // for each maker
};

struct TechnologyRules {
  Requirements needs;
  Goods cost{};
  Ticks time;
  std::int32_t raises_tier_to = 0;
  std::int32_t extra_slots = 0;  // for each maker
  std::vector<Modifier> modifiers;
};

struct AbilityRules {
  Requirements needs;
  Goods cost{};
  Ticks cooldown;
  Ticks delay;  // before it lands
  Length radius;
  Health damage;
  bool harms_friends = false;
  // Laid over the buildable ground in the radius; after `duration`, unless that is zero, it lifts.
  std::optional<SurfaceIndex> surface;
  Ticks duration;
};

struct RankRules {
  std::int32_t kills = 0;  // in all; ranks are sorted by it
  Permille damage = unchanged, damage_taken = unchanged;
};

struct GameRules {
  // Morale moves towards a level set by the faction and by what goes on within the radius.
  Length morale_radius = metres(80);  // at least 1 m
  Permille morale_balance{250};       // gained with only friends near, lost with only enemies
  Permille morale_per_loss{31};       // for each of its team's recent losses
  Permille morale_loss_cap{500};
  Ticks loss_memory = seconds(2);  // one loss is forgotten in this time; at least 1
  Permille cohesion_cap{200};
  Permille rout_below{250}, rally_above{400};
  Length rout_distance = metres(140);

  Permille pinned_above{550};  // suppression; a pinned unit holds its fire
  Permille pinned_speed;

  // Added to cover where a cell lies below or above the ground around it.
  Permille basin_cover, valley_cover, plateau_cover, ridge_cover;
  Permille best_cover{500}, worst_cover{1100};

  // For a unit of ordinary pressure to churn a cell fully, and for that to settle; at least 1.
  Ticks churn_time{85}, settling_time = seconds(510);

  bool needs_radar = false;     // without one, a unit fires no farther than it sees itself
  Permille stealth_range{500};  // the share of a unit's sight within which it finds the stealthy
  Ticks stealth_break = seconds(5);  // how long a shot gives one away

  Permille deck_share{500};  // of a hit on a unit, also taken by the bridge block under it
  Permille licence_fee;      // of a design's cost, paid by the team that grants it

  std::optional<ResourceIndex> currency;     // of markets
  std::optional<ResourceIndex> power_store;  // covers a shortage of power while it lasts
  Amount store_per_power{1000};              // each second, for each unit of power short

  std::vector<RankRules> ranks;
};

}  // namespace sandtable::sim

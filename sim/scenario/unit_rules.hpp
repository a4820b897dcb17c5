#pragma once

#include <optional>
#include <vector>

#include "sim/scenario/indices.hpp"
#include "sim/scenario/terrain.hpp"

// The traits that a unit type opts into. Every default leaves its trait off.
namespace sandtable::sim {

// What a team needs before it may make, research or use something.
struct Requirements {
  std::vector<FactionIndex> factions;  // empty is any
  std::int32_t tier = 0;
  std::optional<TechnologyIndex> technology;
  std::optional<TypeIndex> structure;  // a finished one must stand
};

struct WeaponRules {
  Health damage;
  Length range;     // from the shooter's centre to the target's; to the wall of a structure
  Ticks reload{1};  // at least 1
  bool hits_ground = true;
  bool hits_air = false;
  Length min_range;
  // The chance to hit, from point-blank to full range. Unset, it always hits, whatever the cover.
  std::optional<Permille> accuracy;
  std::optional<Permille> accuracy_at_range;  // unset is the same as `accuracy`
  Permille spread;       // each shot's damage varies by up to this share either way; at most 1000
  Length splash;         // every enemy this near where the shot lands takes it in full
  Length scatter;        // the shot lands up to this far from its aim
  Speed shot_speed;      // zero arrives at once
  Permille suppression;  // added to the target by each shot, hit or miss
  std::optional<ClassIndex> good_against;
  Permille bonus;   // extra damage to that class
  Permille charge;  // extra damage for a blow struck at the end of a run
};

// Its yields are `share` of the usual while it stands on `surface`.
struct GroundYield {
  SurfaceIndex surface = 0;
  Permille share = unchanged;
};

struct UnitRules {
  Health health{1};    // at least 1
  Speed speed;         // zero never moves
  TurnRate turn_rate;  // zero turns at once
  Length radius{500};  // at least 1 mm
  Length sight;
  MovementIndex movement = 0;
  bool structure = false;  // never moves, and blocks the cells of its footprint
  std::vector<WeaponRules> weapons;
  std::optional<ClassIndex> unit_class;

  // Taking damage
  Permille armour = unchanged;  // the share of damage that lands
  Health plating;               // then taken off each hit
  bool invulnerable = false;    // also never targeted, and not counted for victory
  std::int32_t soldiers = 1;    // a squad thins as it is hurt, and its damage with it
  Permille recovery;            // suppression shed each second; zero cannot be suppressed
  bool learns = false;          // its kills earn it the game's ranks

  // Morale
  bool has_morale = false;  // an automaton has none
  Permille aura;            // added to the morale of friends nearby; the best one counts

  // Seeing and being seen
  Length radar;  // while powered it sees this far, over anything, and spots for friends within it
  bool stealthy = false;

  Permille ground_pressure = unchanged;  // multiplies the cost of soft ground, and churns it

  // Being made
  Requirements needs;
  Goods cost{};
  Ticks build_time;
  std::int32_t most = 0;  // that a team may have at once, as of a prototype; zero is no limit
  std::int32_t supply = 0;
  std::optional<Length> needs_water_within;  // of a structure's walls

  // Making
  std::vector<TypeIndex> makes;  // units are queued, and structures founded
  bool researches = false;
  std::int32_t slots = 1;  // jobs that it works on at once; at least 1
  Length build_radius;     // how far from it a structure may be founded; zero is anywhere explored
  bool licenses = false;   // lets its team license designs to allies
  bool market = false;     // lets its team trade

  // Economy; Goods are for each second
  Goods yields{};
  std::vector<GroundYield> ground_yields;
  Goods upkeep{};  // unpaid, it holds its fire, and routs if it has morale
  std::int32_t supply_granted = 0;
  std::int32_t power = 0;           // made if positive, drawn if negative
  std::int32_t power_priority = 0;  // in a shortage the lowest go without first
  Amount harvest;                   // gathered each second while it stands on or beside a deposit
  Amount load;                      // hauled to a stockpile at a time; zero needs no hauling
  bool stockpile = false;

  // Bringing forth units of its own, free and beyond any cap
  std::optional<TypeIndex> spawns;
  Ticks spawn_interval = seconds(5);  // at least 1
  std::int32_t spawn_count = 0;       // in its life; zero is endless

  // Capture: a side needs `capture_odds` times the others' troops within the radius
  Length capture_radius;  // zero cannot be captured
  std::int32_t capture_odds = 3;
  Ticks capture_time = seconds(5);  // progress is lost twice as fast as it is made

  // A structure with a deck is a bridge block: once finished it lays that surface instead of
  // blocking. `cost` and `build_time` are for each block, and these two for each bridge.
  std::optional<SurfaceIndex> deck;
  Goods bridge_cost{};
  Ticks bridge_time;
  std::int32_t longest_bridge = 24;  // in blocks

  bool commander = false;      // its death defeats its side
  bool key_structure = false;  // see Elimination
};

}  // namespace sandtable::sim

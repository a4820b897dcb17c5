#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "sim/scenario/ai_rules.hpp"
#include "sim/scenario/game_rules.hpp"
#include "sim/scenario/mission_graph.hpp"
#include "sim/scenario/terrain.hpp"
#include "sim/scenario/unit_rules.hpp"

// A compiled mission: plain data with every reference resolved to an index. It holds nothing that
// cannot change a tick. Values keep within sim/scenario/limits.hpp.
namespace sandtable::sim {

enum class Control : std::uint8_t {
  player,  // obeys outside orders
  ai,      // plays by itself
  none,    // holds its ground and fires back
};

struct TeamSetup {
  SideIndex side = 0;
  Control control = Control::none;
  std::optional<FactionIndex> faction;
  bool neutral = false;  // hostile to nobody, and its structures do nothing until they are captured
  bool judged = true;    // its units must fall before another side is the last one left
  Goods stock{};
  std::int32_t tier = 1;
  std::optional<std::int32_t> tier_cap;        // beside its faction's ceiling
  std::optional<std::int32_t> population_cap;  // on supply, beside what its structures grant
  AiRules ai;                                  // also when the bot takes over a player's team
};

struct UnitSetup {
  UnitId id{};  // unique, and not `none`
  TypeIndex type = 0;
  TeamIndex team = 0;
  Point at;  // moved to the nearest ground it can stand on, if need be
  Angle facing;
  std::uint8_t rank = 0;   // how many of the game's ranks it holds
  bool on_roster = false;  // it is remembered when it dies
  GroupIndex group = no_group;
};

// When a side is out, besides when one of its commanders dies.
enum class Elimination : std::uint8_t {
  all_units,
  all_but_commanders,
  key_structures,  // a side that never had one is out with its last unit
};

struct Scenario {
  std::shared_ptr<const Terrain> terrain;
  std::vector<SurfaceRules> surfaces;
  std::vector<MovementRules> movements;
  std::vector<UnitRules> types;
  std::vector<TeamSetup> teams;  // at least one
  std::vector<UnitSetup> units;  // their order makes no difference
  MissionGraph graph;
  Elimination elimination = Elimination::all_units;
  std::vector<ResourceRules> resources;
  std::vector<FactionRules> factions;
  std::vector<TechnologyRules> technologies;
  std::vector<AbilityRules> abilities;
  GameRules game;
};

// The team whose point of view the outcome takes: the first under player control, else team 0.
[[nodiscard]] TeamIndex player_team(const Scenario& scenario);

// Rules with no modifiers for a team without a faction.
[[nodiscard]] const FactionRules& faction_of(const Scenario& scenario, TeamIndex team);

// Names the simulated content in replays.
[[nodiscard]] std::uint64_t content_hash(const Scenario& scenario);

}  // namespace sandtable::sim

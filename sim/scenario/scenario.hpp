#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "sim/scenario/game_rules.hpp"
#include "sim/scenario/terrain.hpp"
#include "sim/scenario/unit_rules.hpp"

// A compiled mission: plain data with every reference resolved to an index. It holds nothing that
// cannot change a tick. Values keep within sim/scenario/limits.hpp.
namespace sandtable::sim {

enum class Control : std::uint8_t {
  player,  // obeys outside orders
  ai,      // its idle units also advance on enemies that they see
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
};

struct UnitSetup {
  UnitId id{};  // unique, and not `none`
  TypeIndex type = 0;
  TeamIndex team = 0;
  Point at;  // moved to the nearest ground it can stand on, if need be
  Angle facing;
  std::uint8_t rank = 0;   // how many of the game's ranks it holds
  bool on_roster = false;  // it is remembered when it dies
};

enum class ObjectiveKind : std::uint8_t {
  reach_area,  // `count` of the team's matching units stand in the circle together
  destroy,     // `count` matching units have died, or all of them if `count` is zero
  survive,     // the deadline comes; without one it is never met
};

struct Objective {
  ObjectiveKind kind{};
  TeamIndex team = 0;   // whose objective it is
  bool primary = true;  // a side wins on meeting all its primaries, and loses on failing one
  std::optional<Ticks> deadline;
  Point centre;
  Length radius;
  std::int32_t count = 0;  // reach_area treats zero as one
  // Filters on the units that count. With none set, `destroy` means every hostile unit.
  std::optional<TeamIndex> target_team;
  std::optional<TypeIndex> target_type;
  UnitId target_unit = UnitId::none;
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
  std::vector<Objective> objectives;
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

// Whether the unit passes the objective's filters. `allied` says whether it is on the side of the
// objective's team, if that may have changed since the start.
[[nodiscard]] bool counts_for(const Scenario& scenario, const Objective& objective,
                              const UnitSetup& unit, std::optional<bool> allied = {});

// Names the simulated content in replays.
[[nodiscard]] std::uint64_t content_hash(const Scenario& scenario);

}  // namespace sandtable::sim

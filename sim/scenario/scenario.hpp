#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "sim/math/units.hpp"
#include "sim/scenario/terrain.hpp"

// A compiled mission: plain data with every reference resolved to an index. It holds nothing that
// cannot change a tick. Values keep within sim/scenario/limits.hpp.
namespace sandtable::sim {

using TeamIndex = std::uint8_t;
using SideIndex = std::uint8_t;  // below limits::teams; teams on one side are allies
using MovementIndex = std::uint8_t;
using TypeIndex = std::uint16_t;

// A unit's permanent identity: its placement's id, or a hash of its maker and ordinal.
enum class UnitId : std::uint64_t { none = 0 };

struct SurfaceRules {
  bool blocks_sight = false;
};

inline constexpr Percent open_ground{100};
inline constexpr Percent impassable{0};

struct MovementRules {
  bool flies = false;       // ignores the ground, structures and whatever blocks sight
  Percent max_slope{90};    // steeper cells are impassable
  Percent slope_cost{100};  // extra cost on a 100% slope; less in proportion on gentler ones
  // For each surface, the time to cross it relative to open ground, or `impassable`.
  std::vector<Percent> surface_costs;
};

struct WeaponRules {
  Health damage;
  Length range;     // from the shooter's centre to the target's; to the wall of a structure
  Ticks reload{1};  // at least 1
  bool hits_ground = true;
  bool hits_air = false;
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
};

enum class Control : std::uint8_t {
  player,  // obeys outside orders
  ai,      // its idle units also advance on enemies that they see
  none,    // holds its ground and fires back
};

struct TeamSetup {
  SideIndex side = 0;
  Control control = Control::none;
};

struct UnitSetup {
  UnitId id{};  // unique, and not `none`
  TypeIndex type = 0;
  TeamIndex team = 0;
  Point at;  // moved to the nearest ground it can stand on, if need be
  Angle facing;
};

enum class ObjectiveKind : std::uint8_t {
  reach_area,  // `count` of the team's matching units stand in the circle together
  destroy,     // `count` matching units have died, or all of them if `count` is zero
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

struct Scenario {
  std::shared_ptr<const Terrain> terrain;
  std::vector<SurfaceRules> surfaces;
  std::vector<MovementRules> movements;
  std::vector<UnitRules> types;
  std::vector<TeamSetup> teams;  // at least one
  std::vector<UnitSetup> units;  // their order makes no difference
  std::vector<Objective> objectives;
};

// The team whose point of view the outcome takes: the first under player control, else team 0.
[[nodiscard]] TeamIndex player_team(const Scenario& scenario);

// Whether the unit passes the objective's filters.
[[nodiscard]] bool counts_for(const Scenario& scenario, const Objective& objective,
                              const UnitSetup& unit);

// Names the simulated content in replays.
[[nodiscard]] std::uint64_t content_hash(const Scenario& scenario);

}  // namespace sandtable::sim

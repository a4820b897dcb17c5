#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/records/colour.hpp"
#include "formats/records/record.hpp"
#include "formats/records/symmetry.hpp"
#include "sim/scenario/scenario.hpp"

// Everything that an author makes. The meaning and range of each field are in its description
// (describe_*.cpp), and its default is the initialiser here. A reference may be `none`, or name a
// record that has since been deleted.
namespace sandtable::formats {

using Scale = sim::Quantity<struct ScaleTag>;
inline constexpr Scale life_size{100'000};

constexpr float to_factor(Scale scale) {
  return static_cast<float>(static_cast<double>(scale.raw) / life_size.raw);
}

struct StoredModel : RecordOf<Kind::model> {
  AssetId file{};
  std::optional<Scale> scale;
  sim::Angle turn;
  std::string turret_node, barrel_node, muzzle_node, team_material, idle_clip, move_clip;
};

struct Surface : RecordOf<Kind::surface> {
  sim::SurfaceIndex slot = 0;  // what terrain cells store, and its index in a Scenario
  Colour colour{140, 126, 104};
  Texture texture = Texture::soil;
  bool blocks_sight = false;
  RecordId growth{};
  sim::Length growth_spacing = sim::metres(8);
};

struct SurfaceCost {
  RecordId surface{};
  sim::Percent cost = sim::open_ground;
  bool blocked = false;
};

struct MovementClass : RecordOf<Kind::movement_class> {
  bool flies = false;
  sim::Percent max_slope{90};
  sim::Percent slope_cost{100};
  std::vector<SurfaceCost> surface_costs;
};

struct Weapon {
  sim::Health damage{10};
  sim::Length range = sim::metres(100);
  sim::Ticks reload = sim::seconds(1);
  bool hits_ground = true;
  bool hits_air = false;
};

struct UnitType : RecordOf<Kind::unit_type> {
  std::string title;
  RecordId model{};
  sim::Health health{100};
  sim::Speed speed;
  sim::TurnRate turn_rate;
  sim::Length radius = sim::metres(1);
  sim::Length sight = sim::metres(100);
  RecordId movement{};
  bool structure = false;
  std::vector<Weapon> weapons;
};

struct ForceEntry {
  RecordId type{};
  std::int32_t count = 1;
};

struct Faction : RecordOf<Kind::faction> {
  std::string title;
  std::optional<Colour> colour;
  std::vector<ForceEntry> starting_force;
};

// Its terrain is held beside it: see Content::tiles.
struct Map : RecordOf<Kind::map> {
  sim::Cell cells{256, 256};
  sim::Length cell_m = sim::metres(4);
  RecordId surface{};
  std::optional<sim::Length> water_level;
  sim::Length ford_depth{1500};
  RecordId shallow_water{}, deep_water{};
  Symmetry symmetry = Symmetry::none;
};

// On a symmetric map, `twin` links an object and its mirror images in a ring.

struct Start : RecordOf<Kind::start> {  // of a map
  sim::TeamIndex team = 0;
  sim::Point at;
  sim::Angle facing;
  RecordId twin{};
};

struct Scenery : RecordOf<Kind::scenery> {  // of a map; a Prop once linked
  RecordId model{};
  sim::Point at;
  sim::Angle facing;
  Scale scale = life_size;
  RecordId twin{};
};

struct Team {
  std::string title;
  RecordId faction{};
  sim::Control control = sim::Control::none;
  std::optional<std::int32_t> side;
  std::optional<Colour> colour;
};

enum class Mode : std::uint8_t { campaign, skirmish };
enum class Force : std::uint8_t { exact, generated };

struct Mission : RecordOf<Kind::mission> {
  std::string title, briefing;
  RecordId map{};
  Mode mode = Mode::campaign;
  std::int32_t position = 0;
  Force force = Force::exact;
  std::vector<Team> teams;
};

struct Group : RecordOf<Kind::group> {};  // of a mission; placements name it

struct Region : RecordOf<Kind::region> {  // of a mission
  sim::Point at;
  sim::Length radius = sim::metres(30);
  RecordId twin{};
};

struct Waypoint {
  sim::Point at;
};

struct Route : RecordOf<Kind::route> {  // of a mission
  std::vector<Waypoint> points;
  bool loop = false;
  RecordId twin{};
};

struct Placement : RecordOf<Kind::placement> {  // of a mission
  RecordId type{};
  sim::TeamIndex team = 0;
  sim::Point at;
  sim::Angle facing;
  RecordId group{};
  RecordId twin{};
};

struct GraphNode : RecordOf<Kind::node> {  // of a mission's graph
  sim::ObjectiveKind type = sim::ObjectiveKind::reach_area;
  sim::TeamIndex team = 0;
  std::string text;
  bool primary = true;
  std::optional<sim::Ticks> deadline;
  RecordId region{};
  std::int32_t count = 0;
  std::optional<sim::TeamIndex> target_team;
  RecordId target_type{};
  RecordId target_unit{};
  std::int32_t position = 0;
};

}  // namespace sandtable::formats

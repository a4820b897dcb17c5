#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/records/colour.hpp"
#include "formats/records/graph_records.hpp"
#include "formats/records/record.hpp"
#include "formats/records/rule_records.hpp"
#include "formats/records/story_records.hpp"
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

constexpr float to_factor(sim::Permille share) {
  return static_cast<float>(share.raw) / static_cast<float>(sim::unchanged.raw);
}

struct StoredModel : RecordOf<Kind::model> {
  AssetId file{};
  std::optional<Scale> scale;
  sim::Angle turn;
  std::string turret_node, barrel_node, muzzle_node, team_material, idle_clip, move_clip;
};

struct StoredSound : RecordOf<Kind::sound> {
  AssetId file{};
  sim::Ticks length;  // rounded up
  sim::Permille volume = sim::unchanged;
};

// A project has at most one; without it these defaults hold.
struct Settings : RecordOf<Kind::settings> {
  std::string title;
  std::string language = "en";
  Style style = Style::plain;
  AssetId icon{};  // a PNG
};

enum class Regeneration : std::uint8_t { never, hills, islands, volcanoes, bocage };

// Its terrain is held beside it: see Content::tiles.
struct Map : RecordOf<Kind::map> {
  sim::Cell cells{256, 256};
  sim::Length cell_m = sim::metres(4);
  RecordId surface{};
  std::optional<sim::Length> water_level;
  sim::Length ford_depth{1500};
  RecordId shallow_water{}, deep_water{};
  Symmetry symmetry = Symmetry::none;
  Regeneration regenerate = Regeneration::never;
  sim::Length relief = sim::metres(60);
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
  RecordId ai{};
  std::optional<std::int32_t> side;
  std::optional<Colour> colour;
  bool neutral = false;
  bool judged = true;
  std::int32_t tier = 1;
  std::optional<std::int32_t> tier_cap, population_cap;
};

struct Stock {
  RecordId resource{};
  sim::Amount amount;
  std::optional<sim::TeamIndex> team;
};

enum class Mode : std::uint8_t { campaign, skirmish };
enum class Force : std::uint8_t { exact, generated };

struct Mission : RecordOf<Kind::mission> {
  std::string title, briefing;
  RecordId map{};
  Mode mode = Mode::campaign;
  std::int32_t position = 0;
  Force force = Force::exact;
  sim::Elimination elimination = sim::Elimination::all_units;
  std::vector<Team> teams;
  std::vector<Stock> stocks;
  std::optional<sim::Ticks> time_limit;
  Colour light{255, 255, 255};

  RecordId chapter{};
  std::vector<Mention> unlocked_by;
  bool always_open = false;
  std::string debriefing, defeat_text;
  RecordId briefing_scene{}, debriefing_scene{};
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
  std::string title;
  std::uint8_t rank = 0;
  bool on_roster = false;
  bool on_easy = true, on_normal = true, on_hard = true;
  RecordId twin{};
};

constexpr bool is_present(const Placement& unit, sim::Difficulty difficulty) {
  if (difficulty == sim::Difficulty::normal) return unit.on_normal;
  return difficulty == sim::Difficulty::easy ? unit.on_easy : unit.on_hard;
}

}  // namespace sandtable::formats

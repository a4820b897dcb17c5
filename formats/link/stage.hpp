#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "formats/base/bytes.hpp"
#include "formats/link/screenplay.hpp"
#include "formats/link/setup.hpp"
#include "formats/records/colour.hpp"
#include "sim/scenario/scenario.hpp"

namespace sandtable::formats {

// How a glTF file is used in the game.
struct ModelAsset {
  std::string name;
  std::shared_ptr<const Bytes> glb;  // self-contained
  std::uint64_t glb_hash = 0;        // keys caches
  float scale = 0;                   // zero fits the model to the radius of the unit that uses it
  sim::Angle turn;                   // clockwise, so that its nose points along glTF's +z
  // The nodes, material and clips that play each role. Empty means the conventional name.
  std::string turret_node, barrel_node, muzzle_node, team_material, idle_clip, move_clip;
};

struct SurfaceLook {
  std::string name;
  Colour colour;
  Texture texture = Texture::soil;
  std::optional<ModelIndex> growth;  // stands on the surface at hashed spots, as trees in a forest
  sim::Length growth_spacing;
};

// A resource, faction, technology, ability or rank.
struct Named {
  std::string name;
  std::string title;  // for players; never empty
};

struct UnitLook {
  std::string name;
  std::string title;                                      // for players
  std::optional<ModelIndex> model;                        // without one, a plain shape is drawn
  std::vector<std::optional<ModelIndex>> faction_models;  // by faction, or empty; they come first
  std::vector<Round> rounds;                              // by weapon, or empty
};

struct TeamLook {
  std::string title;
  Colour colour;
};

// A tree, rock or other object that is drawn but not simulated.
struct Prop {
  std::uint64_t id = 0;
  ModelIndex model = 0;
  sim::Point at;
  sim::Angle facing;
  float scale = 1;
};

// A WAV, OGG or FLAC file: see formats/sound.
struct SoundAsset {
  std::string name;
  std::shared_ptr<const Bytes> file;
  std::uint64_t hash = 0;  // keys caches
  float seconds = 0, volume = 1;
};

struct NodeLook {
  std::uint64_t id = 0;  // its record's
  std::string name;
  std::string text;     // of a message; of an objective, and then never empty
  std::string speaker;  // of a message; may be empty
  Audio audio;          // of music, a sound or a spoken message; empty music ends the mission's
  std::optional<SceneIndex> cutscene;
};

struct VariableLook {
  std::uint64_t id = 0;  // its record's, and its key in Setup::variables
  std::string name;
  bool carried = false;
};

struct NamedUnit {
  std::string name;
  sim::UnitId id{};
  std::string title;  // for players; may be empty
};

// One mission, linked: the scenario to simulate, and beside it all that shows and names it.
// Each list that the scenario also has follows its indices.
struct Stage {
  std::string mission;
  std::string title;
  std::string briefing, debriefing, defeat_text;
  std::optional<SceneIndex> briefing_scene, debriefing_scene;
  Setup setup;                    // what it was linked with
  std::vector<std::string> mods;  // "id version" of each, by id
  Style style = Style::plain;
  Colour light{255, 255, 255};  // multiplies the daylight
  std::shared_ptr<const sim::Scenario> scenario;
  std::optional<sim::TeamIndex> seat;  // in a network match, the team that this machine commands
  [[nodiscard]] sim::TeamIndex own_team() const { return seat ? *seat : player_team(*scenario); }

  std::vector<SurfaceLook> surfaces;
  std::vector<std::string> movement_names;
  std::vector<UnitLook> types;
  std::vector<Named> resources, factions, technologies, abilities;
  std::vector<AbilityEffect> ability_effects;  // by ability, or empty
  std::vector<Named> ranks;                    // a unit that holds n of them is titled ranks[n - 1]
  std::vector<Theme> themes;                   // by faction, or empty
  std::vector<TeamLook> teams;
  std::vector<NodeLook> nodes;
  std::vector<std::string> region_names, route_names;
  std::vector<std::string> group_names;  // group n is group_names[n - 1]
  std::vector<VariableLook> variables;
  std::vector<Screenplay> cutscenes;  // those that the mission uses
  std::vector<SoundAsset> sounds;
  std::vector<NamedUnit> named_units;
  std::vector<ModelAsset> models;
  std::vector<Prop> props;
  // The scenario's terrain already has water surfaces on the cells that lie below this.
  std::optional<sim::Length> water_level;
};

}  // namespace sandtable::formats

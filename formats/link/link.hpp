#pragma once

#include <map>

#include "formats/link/stage.hpp"
#include "formats/pack/pack.hpp"
#include "formats/records/records.hpp"

// Turns id-keyed records into the indexed form that is simulated and drawn. Indices follow the
// records' ids, or their positions where they have them; a surface's index is its slot.
namespace sandtable::formats {

struct MissionEntry {
  std::string name;
  std::string title;  // never empty
  Mode mode{};
};

// In campaign order, then skirmishes.
[[nodiscard]] std::vector<MissionEntry> list_missions(const Pack& pack);

// The one way into a match. Fails only if no world can be made: no such mission, no map, no teams,
// too many units, or a setup that names what is not there. Placements with broken references are
// left out; a node with one stays in the graph, and does nothing.
[[nodiscard]] Result<std::shared_ptr<const Stage>> link_mission(const Pack& pack,
                                                                std::string_view mission,
                                                                const Setup& setup = {});

// A stage for showing one cutscene, which is its `cutscenes[0]`: its mission's, or for a scene on a
// set one with a single cell of ground and no units.
[[nodiscard]] Result<Stage> link_cutscene(const Content& content, RecordId cutscene,
                                          const Setup& setup = {},
                                          std::shared_ptr<const sim::Terrain> terrain = nullptr);

// The rest are the pieces of link_mission, for editors.

// The rules and looks alone: a Stage with one team, but no terrain, units or props.
struct LinkedRules {
  Stage looks;                                               // its `scenario` is null
  sim::Scenario rules;                                       // its `terrain` is null
  std::vector<RecordId> types, models, movements;            // the record at each index
  std::map<std::pair<Kind, RecordId>, std::size_t> indices;  // of every record that has one

  // Empty if the record is gone.
  template <class Index>
  [[nodiscard]] std::optional<Index> index(Kind kind, RecordId id) const {
    const auto found = indices.find({kind, id});
    return found != indices.end() ? std::optional(static_cast<Index>(found->second)) : std::nullopt;
  }
  [[nodiscard]] auto type_index(RecordId type) const {
    return index<sim::TypeIndex>(Kind::unit_type, type);
  }
  [[nodiscard]] auto model_index(RecordId model) const {
    return index<ModelIndex>(Kind::model, model);
  }
  [[nodiscard]] Audio audio(RecordId sound, std::string built_in = {}) const {
    return {index<SoundIndex>(Kind::sound, sound), std::move(built_in)};
  }
  [[nodiscard]] auto movement_index(RecordId movement) const {
    return index<sim::MovementIndex>(Kind::movement_class, movement);
  }
};
[[nodiscard]] LinkedRules link_rules(const Content& content);
// One more than the highest slot in use.
[[nodiscard]] std::size_t surface_count(const Content& content);

// The ground as it is played: cells below the water level take the map's water surfaces, except
// that a cell painted with one of them keeps it, as a ford does.
[[nodiscard]] sim::Terrain effective_terrain(const Content& content, const Map& map);
// Brings `cells` of an effective terrain up to date, as after a TerrainChange.
void refresh_terrain(const Content& content, const Map& map, sim::CellRect cells,
                     sim::Terrain& terrain);
// Applies the water level to `cells` of a terrain that holds the author's ground there, as when
// previewing a stroke. A corner's height bears on the four cells around it.
void flood(const Content& content, const Map& map, sim::CellRect cells, sim::Terrain& terrain);

[[nodiscard]] std::vector<TeamLook> team_looks(const Content& content, const Mission& mission);
[[nodiscard]] Colour usual_team_colour(std::size_t team);

// The cutscene alone, cheap enough to redo while a key is dragged. `ground` is its battlefield's
// terrain, or null on a set.
[[nodiscard]] Screenplay link_screenplay(const Content& content, const LinkedRules& rules,
                                         const Cutscene& cutscene, const sim::Terrain* ground);

// Empty if its type or model is gone.
[[nodiscard]] std::optional<sim::UnitSetup> link_unit(const LinkedRules& rules,
                                                      const Placement& placement);
[[nodiscard]] std::optional<Prop> link_prop(const LinkedRules& rules, const Scenery& scenery);

// What a mission with a generated force adds at the map's start positions.
[[nodiscard]] std::vector<sim::UnitSetup> generated_force(const Content& content,
                                                          const LinkedRules& rules,
                                                          const Mission& mission);

// A mission, or a map alone with one team and no units. Whoever has the map's effective terrain
// already may pass it, and the stage shares it.
[[nodiscard]] Result<Stage> link_stage(const Content& content, RecordId mission_or_map,
                                       std::shared_ptr<const sim::Terrain> terrain = nullptr,
                                       const Setup& setup = {});

}  // namespace sandtable::formats

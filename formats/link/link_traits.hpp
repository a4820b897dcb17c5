#pragma once

#include "formats/link/link.hpp"

// For the files of this folder. `linked` must have all its indices. What refers to a record that is
// gone is left out.
namespace sandtable::formats {

[[nodiscard]] sim::UnitRules link_type(const LinkedRules& linked, const UnitType& type);
// Adds the resources, factions, technologies, abilities and the game's settings.
void link_game(const Content& content, LinkedRules& linked);

// Adds the mission's nodes with the regions, routes, variables and cutscenes that go with them.
void link_graph(const Content& content, const Mission& mission, LinkedRules& linked);
// The index of a cutscene among the stage's, to which it is added if need be.
std::optional<SceneIndex> link_scene(const Content& content, RecordId cutscene,
                                     LinkedRules& linked);

}  // namespace sandtable::formats

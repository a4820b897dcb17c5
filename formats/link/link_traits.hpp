#pragma once

#include "formats/link/link.hpp"

// For the files of this folder. `linked` must have all its indices. What refers to a record that is
// gone is left out.
namespace sandtable::formats {

[[nodiscard]] sim::UnitRules link_type(const LinkedRules& linked, const UnitType& type);
// Adds the resources, factions, technologies, abilities and the game's settings.
void link_game(const Content& content, LinkedRules& linked);

}  // namespace sandtable::formats

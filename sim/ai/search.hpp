#pragma once

#include "sim/ai/outlook.hpp"

// Where to look for what has not been found, and whether there is a way there.
namespace sandtable::sim::ai {

// Notes the parts of the map that are in view.
void survey(Outlook& outlook);

// The place most worth a look by a unit: near, long unseen and towards the enemy. It is then
// left to that unit for a while. `overseas` allows land that there is no way to yet.
[[nodiscard]] Point next_place_to_search(Outlook& outlook, Row searcher, bool overseas);

// Zero for a unit that flies.
[[nodiscard]] Island island_under(const Outlook& outlook, Row row, Point at);
[[nodiscard]] bool has_way(const Outlook& outlook, Row row, Point to);

}  // namespace sandtable::sim::ai

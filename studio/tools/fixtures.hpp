#pragma once

#include "studio/tools/diorama.hpp"

namespace sandtable::studio {

// The marks for what has no model: regions, routes, starts, the axes of symmetry, and rings round
// selected scenery. A map must be open.
[[nodiscard]] runtime::Marks fixture_marks(const Session& session, const Diorama& diorama);

// How far a start position's ring and a piece of scenery's reach.
[[nodiscard]] sim::Length start_radius(const sim::Terrain& terrain);
[[nodiscard]] sim::Length scenery_radius(const formats::Scenery& scenery);

// A line from `from` to `to`, with a head.
void draw_arrow(runtime::Marks& marks, sim::Point from, sim::Point to, runtime::Pen pen);

}  // namespace sandtable::studio

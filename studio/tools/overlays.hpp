#pragma once

#include "studio/tools/diorama.hpp"
#include "studio/tools/settings.hpp"

namespace sandtable::studio {

// A colour for each cell of a mission or map, from the simulation's own navigation. Null for no
// overlay or no ground. `subject` is a movement class, or for buildable ground a unit type.
// It takes time in proportion to the map.
[[nodiscard]] std::shared_ptr<const runtime::CellOverlay> cell_overlay(const Content& content,
                                                                       RecordId opened,
                                                                       OverlayKind kind,
                                                                       RecordId subject);

// What the overlay's colours mean.
[[nodiscard]] std::string_view overlay_legend(OverlayKind kind);

// The sight and weapon ranges of the selected units and of the ghosts in `decor`.
void draw_ranges(const Diorama& diorama, Decor& decor);

// A round interval that gives about a dozen contours.
[[nodiscard]] sim::Length contour_interval(const Diorama& diorama);

}  // namespace sandtable::studio

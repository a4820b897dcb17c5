#pragma once

#include "project/validate/validate.hpp"
#include "sim/world/mission_reports.hpp"
#include "studio/panels/kit/sketch.hpp"
#include "studio/tools/graph/graph_editor.hpp"

namespace sandtable::studio {

// What the cards show besides their own records.
struct GraphNotes {
  std::multimap<RecordId, const project::Finding*> findings;  // a record's errors come first
  std::map<RecordId, sim::NodeStatus> statuses;               // during Play
  sim::Ticks tick;
};

// Draws what the editor's lookout shows, with less detail the further it is zoomed out.
void draw_graph(cairo_t* context, const Palette& colours, GraphEditor& editor,
                const Session& session, const GraphNotes& notes);

[[nodiscard]] wxColour colour_of(sim::NodeKind kind);
[[nodiscard]] std::string_view icon_of(sim::NodeKind kind);

}  // namespace sandtable::studio

#pragma once

#include "project/validate/validate.hpp"
#include "studio/panels/kit/sketch.hpp"
#include "studio/tools/timeline/timeline_editor.hpp"

namespace sandtable::studio {

// The ruler, the tracks with their headings, and the playhead.
void draw_timeline(cairo_t* context, Vec size, const TimelineEditor& editor, const Session& session,
                   const std::vector<project::Finding>& findings);

}  // namespace sandtable::studio

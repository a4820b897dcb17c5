#pragma once

#include "studio/panels/kit/painter.hpp"
#include "studio/panels/panel.hpp"

namespace sandtable::studio {

void draw_toolbar(Painter& painter, const Studio& studio);
// A notice takes the place of the tool's hint.
void draw_status_bar(Painter& painter, Studio& studio, const std::string& notice);

}  // namespace sandtable::studio

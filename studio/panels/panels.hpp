#pragma once

#include "studio/panels/panel.hpp"

namespace sandtable::studio {

wxWindow* make_start_page(wxWindow* parent, Studio& studio);
// Takes the workbench's view in as its child.
wxWindow* make_map_panel(wxWindow* parent, Studio& studio);
wxWindow* make_graph_panel(wxWindow* parent, Studio& studio);
wxWindow* make_timeline_panel(wxWindow* parent, Studio& studio);
wxWindow* make_campaign_panel(wxWindow* parent, Studio& studio);
wxWindow* make_strings_panel(wxWindow* parent, Studio& studio);
wxWindow* make_rules_panel(wxWindow* parent, Studio& studio);
wxWindow* make_model_panel(wxWindow* parent, Studio& studio);
wxWindow* make_project_panel(wxWindow* parent, Studio& studio);
wxWindow* make_outliner_panel(wxWindow* parent, Studio& studio);
wxWindow* make_minimap_panel(wxWindow* parent, Studio& studio);
wxWindow* make_tool_panel(wxWindow* parent, Studio& studio);
wxWindow* make_inspector_panel(wxWindow* parent, Studio& studio);
wxWindow* make_problems_panel(wxWindow* parent, Studio& studio);
wxWindow* make_test_panel(wxWindow* parent, Studio& studio);
wxWindow* make_notes_panel(wxWindow* parent, Studio& studio);
wxWindow* make_mod_panel(wxWindow* parent, Studio& studio);
wxWindow* make_history_panel(wxWindow* parent, Studio& studio);

}  // namespace sandtable::studio

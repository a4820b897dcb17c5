#include "studio/panels/panel.hpp"

#include "studio/panels/panels.hpp"

namespace sandtable::studio {

std::span<const PanelInfo> all_panels() {
  static const std::vector<PanelInfo> panels{
      {"start", "Start", "home", Dock::centre, 1, make_start_page},
      {"map", "Map", "map", Dock::centre, 1, make_map_panel, {Kind::mission, Kind::map}},
      {"graph", "Graph", "graph", Dock::centre, 1, make_graph_panel, {Kind::node, Kind::frame}},
      {"campaign",
       "Campaign",
       "chapter",
       Dock::centre,
       1,
       make_campaign_panel,
       {Kind::chapter, Kind::variable}},
      {"rules",
       "Rules",
       "table",
       Dock::centre,
       1,
       make_rules_panel,
       {Kind::unit_type, Kind::faction, Kind::technology, Kind::ability, Kind::resource,
        Kind::surface, Kind::movement_class, Kind::unit_class, Kind::ai_profile, Kind::game}},
      {"models", "Models", "model", Dock::centre, 1, make_model_panel, {Kind::model}},
      {"test", "Test", "check", Dock::centre, 1, make_test_panel},
      {"project", "Project", "open", Dock::left, 12, make_project_panel},
      {"mod", "Mod", "layers", Dock::left, 9, make_mod_panel},
      {"outliner", "Outliner", "layers", Dock::left, 11, make_outliner_panel},
      {"minimap", "Minimap", "map", Dock::left, 8, make_minimap_panel},
      {"notes", "Notes", "line_said", Dock::right, 9, make_notes_panel, {Kind::note}},
      {"tool", "Tool", "paint", Dock::right, 11, make_tool_panel},
      {"inspector", "Inspector", "table", Dock::right, 9, make_inspector_panel},
      {"timeline",
       "Timeline",
       "cutscene",
       Dock::bottom,
       4,
       make_timeline_panel,
       {Kind::cutscene, Kind::actor, Kind::camera_key, Kind::actor_key, Kind::line, Kind::cue}},
      {"strings",
       "Strings",
       "language",
       Dock::bottom,
       4,
       make_strings_panel,
       {Kind::language, Kind::translation}},
      {"problems", "Problems", "warning", Dock::bottom, 2, make_problems_panel},
      {"history", "History", "history", Dock::bottom, 1, make_history_panel},
  };
  return panels;
}

std::string_view panel_for(Kind kind) {
  const auto panels = all_panels();
  const auto panel = std::ranges::find_if(
      panels, [&](const PanelInfo& info) { return std::ranges::count(info.opens, kind) > 0; });
  return panel == panels.end() ? "inspector" : panel->id;
}

}  // namespace sandtable::studio

#include "studio/panels/tool_options.hpp"
#include "studio/tools/actions.hpp"
#include "studio/tools/outline.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

void team_options(const ToolPage& page) {
  const Session& session = page.studio.session;
  const std::size_t teams = session.mission() ? session.mission()->teams.size() : 4;
  std::vector<Tile> tiles;
  for (std::size_t team = 0; team < teams; ++team) {
    const std::string name = fmt::format("Team {}", team);
    const auto choose = [&settings = page.settings, team] {
      settings.team = static_cast<sim::TeamIndex>(team);
    };
    tiles.push_back(
        {{name, team_title(session, team), {}, name, choose, true, team == page.settings.team},
         {},
         to_wx(page.studio.workbench.diorama().team_colour(team))});
  }
  page.form.tiles(tiles, {64, 32});
}

void offer_mission(const ToolPage& page) {
  if (page.studio.session.mission()) return;
  page.form.note("A map alone is open. Units and objectives belong to a mission.");
  page.form.buttons({page.button("add.mission", "New mission on this map")}, Relief::primary);
}

void draw_palette(const ToolPage& page, std::string_view heading,
                  const std::vector<const Record*>& records) {
  std::vector<Tile> tiles;
  const formats::Colour team = page.studio.workbench.diorama().team_colour(page.settings.team);
  for (const Record* record : records) {
    const auto* type = formats::as<formats::UnitType>(record);
    const std::string title =
        type && !type->title.empty() ? type->title : formats::label_of(record->name);
    if (!matches(record->name + " " + title, page.query)) continue;
    tiles.push_back(
        {{(type ? "unit " : "model ") + record->name, title, type ? "unit" : "model", title,
          [&settings = page.settings, id = record->id] { settings.placing = id; }, true,
          record->id == page.settings.placing},
         page.thumbnails.of(record->id, type ? team : formats::usual_team_colour(0))});
  }
  if (!tiles.empty()) page.form.heading(heading);
  page.form.tiles(tiles, {palette_tile_width, palette_tile_height});
}

void next_steps(const ToolPage& page) {
  const auto tile = [&](std::string_view command, std::string label) {
    return Tile{page.button(command, std::move(label))};
  };
  page.form.heading("1   Shape the ground");
  page.form.tiles({tile("map.generate", "Generate"), tile("file.import", "Import"),
                   tile("tool.sculpt", "Sculpt"), tile("tool.paint", "Paint")},
                  {56, 50});
  page.form.heading("2   Make it fair");
  page.form.tiles({tile("map.symmetry", "Symmetry"), tile("add.start", "Starts"),
                   tile("overlay.islands", "Access"), tile("tool.ruler", "Measure")},
                  {56, 50});
  page.form.heading("3   Set the mission");
  offer_mission(page);
  page.form.tiles({tile("tool.place", "Units"), tile("add.objective", "Reach"),
                   tile("add.destroy", "Destroy"), tile("add.survive", "Survive")},
                  {56, 50});
  page.form.heading("4   Try it");
  page.form.tiles({tile("play.start", "Play"), tile("play.arena", "Arena"),
                   tile("workspace.rules", "Rules"), tile("file.build", "Build")},
                  {56, 50});
}

}  // namespace

void select_options(const ToolPage& page) {
  if (!has_objects(page.studio.session)) return next_steps(page);
  Form& form = page.form;
  form.buttons({page.button("edit.duplicate", "Duplicate"), page.button("edit.delete", "Delete")});
  form.buttons(
      {page.button("edit.group", "Group"), page.button("edit.select_alike", "Select alike")});
  form.buttons({page.button("edit.turn", "Turn 45°"), page.button("edit.snap", "Snap to cells")});
  form.heading("Align");
  std::vector<Button> alignments;
  for (const std::string& id : page.studio.commands.ids_from("align.")) {
    alignments.push_back(page.button(id));
  }
  form.buttons(alignments);
  form.flag("Snap while dragging", page.settings.snap);
  form.note(
      "Drag the selection to move it, or its knob to turn it. The inspector edits all of it at "
      "once.");
}

void place_options(const ToolPage& page) {
  Form& form = page.form;
  ToolSettings& settings = page.settings;
  const Content& content = page.content();
  offer_mission(page);
  if (const auto* model = content.find<formats::StoredModel>(settings.placing)) {
    const auto make_type = [&session = page.studio.session, id = model->id] {
      session.select({id});
      add_unit_type(session);
    };
    form.buttons(
        {{"make unit type", tr("Make a unit type of {}", model->name), "unit", {}, make_type}});
  } else {
    team_options(page);
    const bool bridge = placing_bridge(page.studio.workbench.diorama(), settings);
    if (bridge) form.note(page.studio.workbench.hint());
    if (!bridge) form.number("How many", settings.count, {1, 48, {}, 0, false, 1, 1000});
    if (!bridge && settings.count > 1) {
      form.icons("Formation", settings.formation,
                 {{"Box", "box"}, {"Line", "line"}, {"Column", "file"}, {"Wedge", "wedge"}});
    }
  }
  std::vector<const Record*> units, structures;
  for (const Record* type : content.listed(Kind::unit_type)) {
    (formats::as<formats::UnitType>(type)->structure ? structures : units).push_back(type);
  }
  draw_palette(page, "Units", units);
  draw_palette(page, "Structures", structures);
  if (content.count(Kind::unit_type) == 0)
    form.buttons({page.button("rule.unit_type", "New unit type")});
  draw_palette(page, "Scenery", scenery_models(content));
  form.flag("Snap to cells", settings.snap);
}

void mark_options(const ToolPage& page) {
  Form& form = page.form;
  const MarkMode mode = page.settings.mark;
  form.modes(page.settings.mark, {{"Objective", "objective", "An area that a team must reach"},
                                  {"Region", "circle"},
                                  {"Route", "route"},
                                  {"Start", "start", "Where a team's generated force stands"}});
  if (mode != MarkMode::start) offer_mission(page);
  if (mode == MarkMode::objective || mode == MarkMode::start) team_options(page);
  form.note(page.studio.workbench.hint());
  const formats::Mission* mission = page.studio.session.mission();
  if (mode == MarkMode::objective) {
    form.heading("Other objectives");
    form.buttons({page.button("add.destroy", "Destroy"), page.button("add.survive", "Survive")});
  }
  if (mode == MarkMode::start) form.flag("Level and clear the ground", page.settings.clear_starts);
  if (mode != MarkMode::start || !mission) return;
  form.flag("Generate a force at each start", mission->force == formats::Force::generated,
            [&session = page.studio.session, changed = *mission](bool on) mutable {
              changed.force = on ? formats::Force::generated : formats::Force::exact;
              session.apply(updating(on ? "Generate the forces" : "Use exact forces", changed));
            });
}

void ruler_options(const ToolPage& page) {
  page.form.record("Unit type", page.content(), Kind::unit_type, page.settings.traveller);
  page.form.note(
      "Drag between two places. The route and time are those of the game's own navigation.");
}

}  // namespace sandtable::studio

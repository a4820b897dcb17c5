#include "studio/app/command_list.hpp"

#include "formats/base/version.hpp"
#include "formats/records/value_text.hpp"
#include "studio/panels/dialogs/map_dialogs.hpp"
#include "studio/panels/kit/dialogs.hpp"
#include "studio/panels/kit/icons.hpp"
#include "studio/panels/project_files.hpp"
#include "studio/panels/review/merging.hpp"
#include "studio/tools/actions.hpp"
#include "studio/tools/campaign.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

using Test = std::function<bool()>;

struct Entry {
  const char *id, *title, *icon, *shortcut;
};

class CommandList {
 public:
  CommandList(Studio& studio, Docks& docks) : studio_(studio), docks_(docks) {}

  void add_files() {
    add({"file.new", "New project…", "new", "Ctrl+N"}, showing("start"));
    add({"file.open", "Open a project…", "open", "Ctrl+O"}, with(choose_project));
    add({"file.save", "Save", "check", "Ctrl+S"}, with(save_project));
    add({"file.save_as", "Save as…", "copy", "Ctrl+Shift+S"}, with(save_project_as));
    add({"file.import", "Import a heightmap, model, sound or table…", "import", "Ctrl+I"},
        with(choose_import), editing_);
    add({"file.export_heightmap", "Export the heightmap…", "export", ""}, with(export_heightmap),
        has_map_);
    add({"file.new_mod", "New mod…", "layers", ""}, with(new_mod));
    add({"file.build", "Build a pack for players…", "pack", "Ctrl+B"}, with(build_pack));
    add({"file.quit", "Quit", "", "Ctrl+Q"}, [&window = studio_.window] { window.Close(); });
  }

  void add_edits() {
    Session& session = studio_.session;
    Workbench& bench = studio_.workbench;
    const Test selected = [&] { return !bench.playing() && !session.selection().empty(); };
    const Test single = [&] { return !bench.playing() && session.only_selected(); };
    const Test objects = [&] { return !bench.playing() && has_objects(session); };
    GraphEditor& graph = studio_.graph;
    TimelineEditor& timeline = studio_.timeline;
    const Test nodes = nodes_, in_graph = in_graph_;
    const Test copyable = [=] { return objects() || nodes(); };
    const Test wire = [&] { return graph.chosen_wire().part == Part::wire; };
    add(
        {"edit.undo", "Undo", "undo", "Ctrl+Z"},
        [&] { bench.cancel() || graph.cancel() || timeline.cancel() || session.undo(); },
        [&] { return !bench.playing() && session.project().history().applied > 0; });
    add(
        {"edit.redo", "Redo", "redo", "Ctrl+Shift+Z"}, [&] { session.redo(); },
        [&] {
          const project::History& history = session.project().history();
          return !bench.playing() && history.applied < history.labels.size();
        });
    add(
        {"edit.cut", "Cut", "", "Ctrl+X"},
        [&studio = studio_] {
          studio.workbench.copy();
          delete_after_asking(studio);
        },
        copyable);
    add({"edit.copy", "Copy", "copy", "Ctrl+C"}, [&] { bench.copy(); }, copyable);
    add(
        {"edit.paste", "Paste", "", "Ctrl+V"},
        [&, in_graph] {
          const auto& copied = bench.clipboard().records;
          const auto is_node = [](const formats::RecordPtr& record) {
            return is_in_graph(*record);
          };
          const bool on_canvas = in_graph() ? std::ranges::any_of(copied, is_node)
                                            : std::ranges::all_of(copied, is_node);
          on_canvas ? graph.paste(bench.clipboard()) : bench.paste();
        },
        [&] { return !bench.playing() && bench.can_paste(); });
    add(
        {"edit.duplicate", "Duplicate", "copy", "Ctrl+D"},
        [&] {
          if (!timeline.selection().empty()) return timeline.duplicate();
          graph.selection().empty() || has_objects(session) ? duplicate_selection(session)
                                                            : graph.duplicate();
        },
        [=, &timeline] { return copyable() || single() || !timeline.selection().empty(); });
    add(
        {"edit.rename", "Rename", "", "F2"},
        [&docks = docks_] { docks.show("inspector").SetFocus(); }, single);
    add(
        {"edit.delete", "Delete", "delete", "Delete"},
        [&studio = studio_, wire] {
          wire() ? studio.graph.remove_chosen_wire() : delete_after_asking(studio);
        },
        [=] { return selected() || wire(); });
    add(
        {"edit.select_all", "Select everything", "", "Ctrl+A"},
        [&, in_graph] {
          session.select(in_graph() ? graph.board().everything() : all_objects(session));
        },
        has_map_);
    add(
        {"edit.select_alike", "Select all of this type", "select", "Ctrl+Shift+A"},
        [&] { session.select(alike(session, session.selection())); }, objects);
    add(
        {"edit.group", "Group the units, or frame the nodes", "group", "Ctrl+G"},
        [&, nodes] { nodes() ? graph.frame_selection() : group_selection(session); },
        [&] {
          return !bench.playing() && std::ranges::any_of(session.selection(), [&](RecordId id) {
            const Kind kind = session.content().find(id)->kind;
            return kind == Kind::placement || kind == Kind::node;
          });
        });
    add(
        {"edit.turn", "Turn by 45°", "turn", "E"},
        [&] { session.apply(turn_edit(session, sim::degrees(45))); }, objects);
    add({"edit.snap", "Snap to the cells", "snap", ""}, [&] { snap_selection(session); }, objects);
    Findings& findings = studio_.findings;
    add(
        {"edit.fix_all", "Fix every problem that has a fix", "check", ""},
        [&] { session.apply(project::all_fixes("Fix the problems", findings.all())); },
        [&] {
          return !bench.playing() && !findings.busy() &&
                 std::ranges::any_of(findings.all(),
                                     [](const auto& finding) { return finding.fix.has_value(); });
        });
    add_each<project::Alignment>(
        {{"align.west", "Align to the west", "west", ""},
         {"align.east", "Align to the east", "east", ""},
         {"align.north", "Align to the north", "north", ""},
         {"align.south", "Align to the south", "south", ""},
         {"align.row", "Align in a row", "row", ""},
         {"align.column", "Align in a column", "column", ""},
         {"align.spread", "Space evenly", "spread", ""}},
        [&](auto alignment) { align_selection(session, alignment); }, objects);
  }

  void add_making() {
    Studio& studio = studio_;
    Session& session = studio_.session;
    add({"map.generate", "Generate a map…", "generate", "Ctrl+Shift+G"}, with(show_generate_dialog),
        editing_);
    add({"map.resize", "Resize or crop the map…", "resize", ""}, with(show_resize_dialog),
        has_map_);
    add({"map.symmetry", "Symmetry…", "mirror_x", "Ctrl+M"}, with(show_symmetry_dialog), has_map_);
    add({"map.auto_paint", "Paint by slope and height rules…", "generate", ""},
        with(show_cover_dialog), has_map_);
    add({"map.mask", "Paint from a mask image…", "picture", ""}, with(choose_mask), has_map_);
    add(
        {"add.mission", "New mission on this map", "flag", ""}, [&] { add_mission(session); },
        has_map_);
    add_each<MarkMode>(
        {{"add.objective", "Add an objective: reach an area", "objective", ""},
         {"add.region", "Add a region", "circle", ""},
         {"add.route", "Add a route", "route", ""},
         {"add.start", "Add a start position", "start", ""}},
        [&, use_tool = use_tool_](MarkMode mode) {
          studio.workbench.settings().mark = mode;
          use_tool(ToolKind::mark);
        },
        has_map_);
    add(
        {"add.destroy", "Add an objective: destroy the enemy", "destroy", ""},
        [&] { add_destroy_objective(session); },
        [&, editing = editing_] { return editing() && session.mission(); });
    add(
        {"add.survive", "Add an objective: survive", "history", ""},
        [&] { add_survive_objective(session); },
        [&, editing = editing_] { return editing() && session.mission(); });
    for (const formats::KindInfo& info : formats::all_kinds()) {
      if (!info.rule) continue;
      const Kind kind = info.kind;
      studio.commands.add({fmt::format("rule.{}", info.name),
                           "New " + formats::lower_case(info.label),
                           std::string(icon_of(kind)),
                           {},
                           [&session, kind] {
                             kind == Kind::unit_type ? add_unit_type(session)
                                                     : add_blank(session, kind);
                           },
                           [&session, &info, editing = editing_] {
                             return editing() && session.content().count(info.kind) < info.limit;
                           }});
    }
  }

  void add_story() {
    Studio& studio = studio_;
    Session& session = studio_.session;
    GraphEditor& graph = studio_.graph;
    TimelineEditor& timeline = studio_.timeline;
    Projector& projector = studio_.projector;
    const Test mission = [&, editing = editing_] { return editing() && session.mission(); };
    const Test scene = [&, editing = editing_] { return editing() && projector.showing(); };
    const auto in = [&](std::string_view panel, const Task& run) {
      return [&studio, panel, run] {
        studio.show_panel(panel);
        run();
      };
    };
    add({"graph.add", "Add a node or pattern…", "add", "N"},
        in("graph", [&] { graph.offer_additions(); }), mission);
    add(
        {"graph.find", "Find a node", "search", "Ctrl+F"},
        [&docks = docks_] { docks.show("graph").SetFocus(); }, mission);
    add({"graph.tidy", "Tidy the graph", "graph", ""}, in("graph", [&] { graph.tidy(); }), mission);
    add(
        {"graph.unframe", "Take the nodes out of their frame", "", ""},
        [&] { graph.unframe_selection(); }, nodes_);
    add({"graph.show_all", "Show the whole graph", "frame", ""},
        in("graph", [&] { graph.show_all(); }), [&] { return session.mission() != nullptr; });
    add(
        {"scene.play", "Play or pause the cutscene", "play", ""},
        [&] { timeline.toggle_playing(); }, scene, [&] { return timeline.playing(); });
    add(
        {"scene.key", "Key the camera from the view", "camera", "K"},
        [&] { projector.key_camera(); }, scene);
    add(
        {"scene.actor", "Add an actor", "actor", ""},
        [&] { add_actor(session, timeline.reel(), projector.middle()); }, scene);
    add(
        {"scene.snap", "Snap on the timeline", "snap", ""},
        [&] {
          timeline.snaps = !timeline.snaps;
          timeline.changed.send();
        },
        scene, [&] { return timeline.snaps; });
    add(
        {"scene.show_all", "Show the whole cutscene", "frame", ""}, [&] { timeline.show_all(); },
        scene);
    add({"add.briefing", "New briefing in a war room", "cutscene", ""},
        in("timeline", [&] { add_briefing(session, "briefing_room"); }), editing_);
    add({"add.briefing_tent", "New briefing in a tent", "cutscene", ""},
        in("timeline", [&] { add_briefing(session, "command_tent"); }), editing_);
    add({"add.cutscene", "New cutscene on this battlefield", "cutscene", ""},
        in("timeline", [&] { add_cutscene(session); }),
        [&, mission] { return mission() && session.map(); });
    add({"add.chapter", "New chapter", "chapter", ""},
        in("campaign", [&] { add_chapter(session); }), editing_);
    add(
        {"add.variable", "New variable", "variable", ""},
        [&] { add_blank(session, Kind::variable); }, editing_);
  }

  void add_tools() {
    Workbench& bench = studio_.workbench;
    add_each<ToolKind>({{"tool.select", "Select and move", "select", "V"},
                        {"tool.sculpt", "Sculpt the terrain", "sculpt", "B"},
                        {"tool.paint", "Paint surfaces", "paint", "P"},
                        {"tool.roads", "Roads and rivers", "road", "R"},
                        {"tool.scatter", "Scatter trees and rocks", "tree", "T"},
                        {"tool.place", "Place units and scenery", "unit", "U"},
                        {"tool.mark", "Mark objectives, regions, routes and starts", "flag", "M"},
                        {"tool.ruler", "Ruler", "ruler", "L"}},
                       use_tool_, has_map_, [&, has_map = has_map_](ToolKind kind) {
                         return has_map() && !bench.lent() && bench.tool() == kind;
                       });
    add_each<SculptMode>(
        {{"brush.raise", "Raise brush", "raise", "1"},
         {"brush.lower", "Lower brush", "lower", "2"},
         {"brush.smooth", "Smooth brush", "smooth", "3"},
         {"brush.flatten", "Flatten brush", "flatten", "4"},
         {"brush.level", "Level brush (set height)", "level", "5"},
         {"brush.terrace", "Terrace brush", "terrace", "6"},
         {"brush.noise", "Noise brush", "noise", "7"},
         {"brush.erode", "Erode brush", "erode", "8"},
         {"brush.ramp", "Ramp", "ramp", "9"}},
        [&, use_tool = use_tool_](SculptMode mode) {
          bench.settings().sculpt = mode;
          use_tool(ToolKind::sculpt);
        },
        has_map_);
    add({"size.larger", "Larger brush", "", "]"}, [&] { bench.resize(1); }, has_map_);
    add({"size.smaller", "Smaller brush", "", "["}, [&] { bench.resize(-1); }, has_map_);
  }

  void add_views() {
    Workbench& bench = studio_.workbench;
    add_switch({"view.grid", "Grid", "grid", "G"}, bench.settings().grid, has_map_);
    add_switch({"view.contours", "Contours", "contours", "C"}, bench.settings().contours, has_map_);
    add_switch({"view.ranges", "Sight and weapon ranges", "ranges", "W"}, bench.settings().ranges,
               has_map_);
    add_each<OverlayKind>(
        {{"overlay.none", "No overlay", "", ""},
         {"overlay.passable", "Passability overlay", "layers", "O"},
         {"overlay.islands", "Connected ground overlay", "layers", ""},
         {"overlay.slope", "Slope overlay", "ramp", ""},
         {"overlay.cost", "Travel cost overlay", "layers", ""},
         {"overlay.cover", "Cover overlay", "faction", ""},
         {"overlay.buildable", "Buildable ground overlay", "home", ""}},
        [&](OverlayKind kind) {
          OverlayKind& overlay = bench.settings().overlay;
          overlay = overlay == kind ? OverlayKind::none : kind;
          bench.settings_changed();
        },
        has_map_, [&](OverlayKind kind) { return bench.settings().overlay == kind; });
    add(
        {"view.whole_map", "Show the whole map", "frame", "Shift+F"},
        [&] {
          bench.view().show_whole_map();
          bench.view().on_camera_moved();
        },
        [&session = studio_.session] { return session.map() != nullptr; });
    add(
        {"view.selection", "Look at the selection", "search", "F"},
        [&studio = studio_] {
          studio.graph.show_selection();
          studio.workbench.look_at_selection();
        },
        [&, &session = studio_.session, nodes = nodes_] {
          return nodes() || (!bench.playing() && has_objects(session));
        });
    for (const Entry& entry : {Entry{"theme.dark", "Dark theme", "", ""},
                               {"theme.light", "Light theme", "", ""},
                               {"theme.desktop", "Follow the desktop's theme", "", ""}}) {
      const std::string name = std::string(entry.id).substr(std::string_view("theme.").size());
      std::string& theme = studio_.preferences.theme;
      add(
          entry, [&theme, name] { use_theme(theme = name); }, {},
          [&theme, name] { return theme == name; });
    }
  }

  void add_languages() {
    const auto chosen = std::make_shared<std::string>(preferred_language());
    const auto offer = [&](const std::string& id, const char* title, const std::string& code) {
      const Task choose = [&studio = studio_, chosen, code] {
        const Result<> kept = prefer_language(code);
        if (kept) *chosen = code;
        studio.notify(kept ? "The language changes when the studio next starts."
                           : kept.error().message);
      };
      add({id.c_str(), title, "language", ""}, choose, {}, [=] { return *chosen == code; });
    };
    offer("language.system", "Follow the system's language", {});
    for (const Tongue& tongue : tongues())
      offer(fmt::format("language.{}", tongue.code), tongue.title, tongue.code);
  }

  void add_play() {
    Studio& studio = studio_;
    Workbench& bench = studio_.workbench;
    const Test playing = [&] { return bench.playing(); };
    const Task show_play = [&, &docks = docks_] {
      if (docks.workspace().centre == "graph") {
        docks.enter(watching_workspace);
        studio.graph.show_start();
      }
      studio.show_panel("map");
    };
    add_each<Trial>(
        {{"play.start", "Play the mission", "play", "F5"},
         {"play.arena", "Arena: drop any forces on this map and watch", "arena", "Ctrl+F5"}},
        [&, show_play](Trial trial) {
          show_play();
          bench.play(trial);
          bench.changed.send();  // even if it could not start
        },
        [&] { return !bench.playing() && studio.session.mission(); });
    add(
        {"play.pause", "Pause", "pause", "F6"}, [&] { bench.toggle_pause(); }, playing,
        [&] { return bench.playing() && bench.view().match()->paused(); });
    add({"play.stop", "Stop", "stop", "Shift+F5"}, [&] { bench.stop(); }, playing);
    add(
        {"play.resume", "Resume the last run on the edited mission", "resume", "Ctrl+R"},
        [&, show_play] {
          show_play();
          bench.rerun(Rerun(*bench.resumable()));
          bench.changed.send();
        },
        [&] { return bench.resumable() != nullptr; });
    add({"play.save_replay", "Save the replay…", "export", ""}, with(save_replay),
        [&] { return bench.has_replay(); });
    PlayOptions& options = bench.settings().play;
    add_switch({"play.bot", "Bot plays", "dice", ""}, options.bot, {});
    add_switch({"play.minds", "AI overlay", "shown", ""}, options.minds, {});
    add_each<sim::Difficulty>(
        {{"difficulty.easy", "Play on easy", "", ""},
         {"difficulty.normal", "Play on normal", "", ""},
         {"difficulty.hard", "Play on hard", "", ""}},
        [&](sim::Difficulty level) { options.difficulty = level; }, editing_,
        [&](sim::Difficulty level) { return options.difficulty == level; });
  }

  void add_windows() {
    Docks& docks = docks_;
    int number = 0;
    for (const Workspace& workspace : all_workspaces()) {
      if (workspace.name == watching_workspace) continue;
      studio_.commands.add(
          {"workspace." + formats::lower_case(workspace.name),
           fmt::format("{} workspace", workspace.name),
           std::string(std::ranges::find(all_panels(), workspace.centre, &PanelInfo::id)->icon),
           fmt::format("Ctrl+{}", ++number),
           [&] { docks.enter(workspace.name); },
           {},
           [&] { return &docks.workspace() == &workspace; }});
    }
    for (const PanelInfo& panel : all_panels()) {
      if (panel.id == "start") continue;
      const std::string title = fmt::format(
          fmt::runtime(panel.dock == Dock::centre ? "{} in its own window" : "{} panel"),
          panel.title);
      studio_.commands.add({fmt::format("window.{}", panel.id),
                            title,
                            std::string(panel.icon),
                            {},
                            [&] { docks.toggle_pane(panel.id); },
                            {},
                            [&] { return docks.has_pane(panel.id); }});
    }
    add({"layout.reset", "Reset this workspace's layout", "", ""}, [&] { docks.reset_layout(); });
    add({"help.search", "Search the commands…", "search", "Ctrl+K"}, with(show_command_search));
    add({"help.about", "About Sandtable", "", ""}, [&window = studio_.window] {
      tell(window, fmt::format("Sandtable {}", formats::product_version()),
           "A studio for making real-time strategy games, under the MIT licence.");
    });
  }

 private:
  static void delete_after_asking(Studio& studio) {
    const Session& session = studio.session;
    const std::vector<std::string> consequences = consequences_of_deleting(session);
    if (consequences.empty() ||
        ask(studio.window, tr("Delete {}?", count_text(session.content(), session.selection())),
            first_lines(consequences), "Delete")) {
      delete_selection(studio.session);
    }
  }

  [[nodiscard]] Task with(void (*action)(Studio&)) const {
    return [&studio = studio_, action] { action(studio); };
  }
  [[nodiscard]] Task showing(std::string_view panel) const {
    return [&studio = studio_, panel] { studio.show_panel(panel); };
  }

  void add(const Entry& entry, Task run, Test enabled = {}, Test checked = {}) {
    studio_.commands.add({entry.id, entry.title, entry.icon, entry.shortcut, std::move(run),
                          std::move(enabled), std::move(checked)});
  }

  void add_switch(const Entry& entry, bool& flag, Test enabled) {
    add(
        entry,
        [&flag, &bench = studio_.workbench] {
          flag = !flag;
          bench.settings_changed();
          bench.view().redraw();
        },
        std::move(enabled), [&flag] { return flag; });
  }

  // A command for each value of an enumeration.
  template <class Enum>
  void add_each(std::initializer_list<Entry> entries, const std::function<void(Enum)>& run,
                const Test& enabled, const std::function<bool(Enum)>& checked = {}) {
    for (const Entry& entry : entries) {
      const auto value = static_cast<Enum>(&entry - entries.begin());
      add(
          entry, [=] { run(value); }, enabled,
          checked ? Test([=] { return checked(value); }) : Test());
    }
  }

  Studio& studio_;
  Docks& docks_;
  Test editing_ = [&bench = studio_.workbench] { return !bench.playing(); };
  Test has_map_ = [&studio = studio_] {
    return !studio.workbench.playing() && studio.session.map();
  };
  Test nodes_ = [&studio = studio_] {
    return !studio.workbench.playing() && !studio.graph.selection().empty();
  };
  Test in_graph_ = [] {
    return wxWindow::FindFocus() && wxWindow::FindFocus()->GetName() == "graph";
  };
  std::function<void(ToolKind)> use_tool_ = [&studio = studio_, &docks = docks_](ToolKind kind) {
    if (studio.workbench.lent()) docks.enter("Mission");
    if (studio.workbench.lent()) docks.toggle_pane("timeline");
    studio.show_panel("map");
    studio.workbench.choose(kind);
  };
};

}  // namespace

void add_commands(Studio& studio, Docks& docks) {
  CommandList list(studio, docks);
  list.add_files();
  list.add_edits();
  list.add_making();
  list.add_story();
  list.add_tools();
  list.add_views();
  list.add_languages();
  list.add_play();
  add_review_commands(studio);
  add_sharing_commands(studio);
  list.add_windows();
}

}  // namespace sandtable::studio

#include "studio/app/bars.hpp"

#include "formats/records/fields.hpp"
#include "formats/story/texts.hpp"
#include "studio/panels/kit/controls.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

void divider(Painter& painter, const wxRect& strip) {
  painter.fill({strip.x + strip.width / 2, strip.y + 5, 1, strip.height - 10},
               painter.colours.line);
}

// A command's short name is what its id ends with.
std::vector<Button> labelled_buttons(const Commands& commands, std::string_view prefix) {
  std::vector<Button> buttons;
  for (const std::string& id : commands.ids_from(prefix)) {
    buttons.push_back(button_for(commands[id], formats::label_of(id.substr(prefix.size()))));
  }
  return buttons;
}

std::string hint_for(const Studio& studio) {
  Workbench& bench = studio.workbench;
  const wxWindow* graph = studio.window.FindWindow("graph");
  const bool on_map = bench.playing() || bench.settings().picking || !bench.ground_report().empty();
  if (graph && graph->IsShownOnScreen() && !on_map) {
    return "Space or double-click adds  ·  Drag from a port to link  ·  Right drag pans  ·  Wheel "
           "zooms";
  }
  return bench.view().window().IsShownOnScreen() ? bench.hint() : "";
}

void offer_play_options(wxWindow& window, const Studio& studio) {
  std::vector<std::string> ids = studio.commands.ids_from("difficulty.");
  ids.insert(ids.end(), {"", "play.bot", "play.minds", ""});
  const auto menu = make_menu(studio.commands, ids);
  const Content& content = studio.session.content();
  RecordId& chosen = studio.workbench.settings().play.language;
  add_item(*menu, tr("In {}", formats::settings_of(content).language), !content.find(chosen),
           [&chosen] { chosen = {}; });
  for (const Record* language : content.listed(Kind::language)) {
    add_item(*menu, tr("In {}", language->name), language->id == chosen,
             [&chosen, id = language->id] { chosen = id; });
  }
  window.PopupMenu(menu.get());
}

}  // namespace

void draw_toolbar(Painter& painter, const Studio& studio) {
  const Commands& commands = studio.commands;
  wxRect bar = painter.visible.Deflate(6, 4);
  // Labelled buttons are set tight, so that the tools keep their names on a common screen.
  const auto width = [&](const Button& button) {
    return width_of(painter, button) - (button.label.empty() ? 0 : 6);
  };
  const auto left = [&](const Button& button, Relief relief = Relief::flat) {
    draw_button(painter, take_left(bar, width(button)), button, relief);
    take_left(bar, 2);
  };
  const auto right = [&](const Button& button) {
    draw_button(painter, take_right(bar, width(button)), button, Relief::flat);
    take_right(bar, 2);
  };
  right(button_for(commands["help.search"]));
  divider(painter, take_right(bar, 9));
  std::vector<Button> workspaces = labelled_buttons(commands, "workspace.");
  for (Button& workspace : workspaces)
    (&workspace == workspaces.data() ? workspace.label : workspace.icon).clear();
  std::for_each(workspaces.rbegin(), workspaces.rend(), right);

  for (const char* id : {"file.open", "file.import", "edit.undo", "edit.redo"}) {
    left(button_for(commands[id]));
  }
  divider(painter, take_left(bar, 9));
  std::vector<Button> tools = labelled_buttons(commands, "tool.");
  const Button play = button_for(commands["play.start"], "Play");
  constexpr int play_options_width = 178;
  int wanted = width(play) + play_options_width;
  for (const Button& tool : tools) wanted += width(tool) + 2;
  const bool cramped = wanted > bar.width;
  for (Button& tool : tools) {
    if (cramped) tool.label.clear();
    left(tool);
  }
  divider(painter, take_left(bar, 11));
  left(play, Relief::primary);
  draw_button(painter, take_left(bar, 20),
              {"play options",
               {},
               "down",
               "Difficulty, language, bot and AI overlay",
               [&studio, &canvas = painter.canvas] { offer_play_options(canvas, studio); }},
              Relief::flat);
  left(button_for(commands["play.pause"]));
  left(button_for(commands["play.stop"]));
  left(button_for(commands["play.resume"]));
  left(button_for(commands["play.arena"]));
}

void draw_status_bar(Painter& painter, Studio& studio, const std::string& notice) {
  const Palette& colours = painter.colours;
  wxRect bar = painter.visible.Deflate(10, 0);
  const auto badge = [&](const char* name, const char* icon, const wxColour& colour,
                         const std::string& text, const char* command) {
    wxRect area = take_right(bar, painter.width_of(text, Face::small) + 34);
    const bool lit =
        painter.add({name, area, text, translated(studio.commands[command].title), true,
                     [&studio, command](const Click&) { studio.commands.run(command); }});
    take_left(area, 12);
    painter.icon(take_left(area, 20), icon, colour, 14);
    painter.text(area, text, {lit ? colours.text : colours.muted, Face::small});
  };
  if (studio.session.has_unwritten_edit()) {
    badge("saved", "error", colours.error, tr("Last change not saved"), "file.save_as");
  } else {
    badge("saved", "check", colours.good, tr("Saved"), "file.save");
  }
  const auto& findings = studio.findings.all();
  const bool errors = project::has_errors(findings);
  badge("problems",
        findings.empty() ? "check"
        : errors         ? "error"
                         : "warning",
        findings.empty() ? colours.good
        : errors         ? colours.error
                         : colours.warning,
        studio.findings.summary(), "window.problems");

  const std::string ground = studio.workbench.ground_report();
  const wxRect report = take_right(bar, painter.width_of(ground, Face::small) + 20);
  painter.text(report, ground, {colours.text, Face::small, wxALIGN_CENTRE_HORIZONTAL});
  painter.add({"ground", report, ground});
  const std::string message = translated(notice.empty() ? hint_for(studio) : notice);
  painter.text(bar, message, {notice.empty() ? colours.muted : colours.accent, Face::small});
  painter.add({"message", bar, message});
}

}  // namespace sandtable::studio

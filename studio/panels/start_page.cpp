#include "project/templates/templates.hpp"
#include "studio/panels/kit/controls.hpp"
#include "studio/panels/panels.hpp"
#include "studio/panels/project_files.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

constexpr int card_height = 66, card_gap = 8;

void draw_card(Painter& painter, wxRect area, const Button& button, const std::string& detail) {
  const Palette& colours = painter.colours;
  const bool lit = painter.add(
      {button.name, area, detail, detail, true, [run = button.run](const Click&) { run(); }});
  painter.fill(area, lit ? colours.hover : colours.control, 6);
  painter.icon(take_left(area, 56), button.icon, colours.accent, 26);
  take_right(area, 10);
  take_top(area, (area.height - 42) / 2);
  painter.text(take_top(area, 22), button.label, {colours.text, Face::strong});
  painter.text(take_top(area, 20), detail, {colours.muted, Face::small});
}

std::string icon_of_template(std::string_view name) {
  static const std::map<std::string_view, std::string> icons{
      {"modern", "unit"}, {"bocage", "fields"}, {"antiquity", "arena"}};
  return icons.contains(name) ? icons.at(name) : "new";
}

void draw_heading(Painter& painter, wxRect& column, std::string_view text) {
  take_top(column, 14);
  painter.text(take_top(column, 28), translated(text), {painter.colours.muted, Face::strong});
}

void draw_beginnings(Painter& painter, Studio& studio, wxRect& column) {
  const auto card = [&](const Button& button, std::string_view detail) {
    draw_card(painter, take_top(column, card_height), button, translated(detail));
    take_top(column, card_gap);
  };
  draw_heading(painter, column, "New project");
  for (const project::TemplateInfo& info : project::all_templates()) {
    card({"new " + std::string(info.name),
          translated(info.title),
          icon_of_template(info.name),
          {},
          [&studio, name = info.name] { new_project(studio, name); }},
         info.summary);
  }
  draw_heading(painter, column, "In this project");
  card(button_for(studio.commands["map.generate"], "Generate a map"),
       "Hills and rivers, islands, volcanoes or farmland.");
  card(button_for(studio.commands["file.import"], "Import a heightmap or a model"),
       "HGT, GeoTIFF, PNG, RAW, EXR and glTF. Or drop files on this window.");
}

void draw_recent(Painter& painter, Studio& studio, wxRect& column) {
  draw_heading(painter, column, "Recent projects");
  for (const RecentProject& recent : studio.preferences.recent) {
    const std::string name = recent.path.stem().string();
    draw_card(painter, take_top(column, 52),
              {"recent " + name,
               name,
               "map",
               {},
               [&studio, path = recent.path] { open_project(studio, path); }},
              recent.path.parent_path().string());
    take_top(column, card_gap);
  }
  draw_button(painter, take_top(column, 32),
              button_for(studio.commands["file.open"], "Open another project…"), Relief::raised);
}

}  // namespace

wxWindow* make_start_page(wxWindow* parent, Studio& studio) {
  auto* canvas = new Canvas(parent, "start", [&studio](Painter& painter) {
    const int width = std::min(painter.visible.width - 48, 920);
    wxRect left((painter.visible.width - width) / 2, 36, width, 0);
    painter.text(take_top(left, 40), "Sandtable", {painter.colours.text, Face::title});
    painter.text(take_top(left, 24),
                 tr("Shape the ground, place the armies and press Play. Every change is saved as "
                    "you make it."),
                 {painter.colours.muted});
    wxRect right = take_right(left, width * 2 / 5);
    take_right(left, 28);
    draw_beginnings(painter, studio, left);
    draw_recent(painter, studio, right);
    painter.height = std::max(left.y, right.y) + 16;
  });
  canvas->redraw_on(studio.session.changed);
  return canvas;
}

}  // namespace sandtable::studio

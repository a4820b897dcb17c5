#include "studio/app/command_list.hpp"
#include "studio/panels/kit/controls.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {

wxMenuBar* make_menu_bar(const Commands& commands, wxMenu* recent) {
  // A name that ends in a dot stands for every command that starts with it.
  const auto menu_of = [&](std::initializer_list<std::string_view> names) {
    std::vector<std::string> ids;
    for (const std::string_view name : names) {
      if (!name.ends_with('.')) ids.emplace_back(name);
      if (name.ends_with('.')) std::ranges::copy(commands.ids_from(name), std::back_inserter(ids));
    }
    return make_menu(commands, ids).release();
  };
  wxMenu* file = menu_of({"file.new", "file.new_mod", "file.open", "", "file.save", "file.save_as",
                          "", "file.import", "file.export_heightmap", "file.build", "", "game.", "",
                          "folder.", "", "file.quit"});
  file->Insert(3, wxID_ANY, to_label(menu_text("Open recent")), recent);
  wxMenu* edit = menu_of({"edit.undo", "edit.redo", "", "edit.cut", "edit.copy", "edit.paste",
                          "edit.duplicate", "edit.rename", "edit.delete", "", "edit.select_all",
                          "edit.select_alike", "", "edit.fix_all", "", "edit.group", "edit.turn",
                          "edit.snap"});
  edit->AppendSubMenu(menu_of({"align."}), to_label(menu_text("Align")));

  const auto heading = [](std::string_view english) { return "&" + to_label(menu_text(english)); };
  auto* bar = new wxMenuBar;
  bar->Append(file, heading("File"));
  bar->Append(edit, heading("Edit"));
  bar->Append(menu_of({"map."}), heading("Map"));
  bar->Append(menu_of({"add.", "", "rule."}), heading("Add"));
  bar->Append(menu_of({"graph.", "", "scene."}), heading("Story"));
  bar->Append(menu_of({"tool.", "", "brush.", "", "size."}), heading("Tools"));
  bar->Append(menu_of({"view.", "", "overlay.", "", "theme.", "", "language."}), heading("View"));
  bar->Append(menu_of({"play.", "", "time.", "", "review.", "", "difficulty."}), heading("Play"));
  bar->Append(menu_of({"workspace.", "", "window.", "", "layout."}), heading("Window"));
  bar->Append(menu_of({"help."}), heading("Help"));
  return bar;
}

}  // namespace sandtable::studio

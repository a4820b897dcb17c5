#include "studio/app/command_list.hpp"
#include "studio/panels/kit/controls.hpp"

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
  wxMenu* file =
      menu_of({"file.new", "file.open", "", "file.save", "file.save_as", "", "file.import",
               "file.export_heightmap", "file.build", "", "folder.", "", "file.quit"});
  file->Insert(2, wxID_ANY, "Open recent", recent);
  wxMenu* edit = menu_of({"edit.undo", "edit.redo", "", "edit.cut", "edit.copy", "edit.paste",
                          "edit.duplicate", "edit.rename", "edit.delete", "", "edit.select_all",
                          "edit.select_alike", "", "edit.fix_all", "", "edit.group", "edit.turn",
                          "edit.snap"});
  edit->AppendSubMenu(menu_of({"align."}), "Align");

  auto* bar = new wxMenuBar;
  bar->Append(file, "&File");
  bar->Append(edit, "&Edit");
  bar->Append(menu_of({"map."}), "&Map");
  bar->Append(menu_of({"add.", "", "rule."}), "&Add");
  bar->Append(menu_of({"graph.", "", "scene."}), "&Story");
  bar->Append(menu_of({"tool.", "", "brush.", "", "size."}), "&Tools");
  bar->Append(menu_of({"view.", "", "overlay.", "", "theme."}), "&View");
  bar->Append(menu_of({"play.", "", "time.", "", "review.", "", "difficulty."}), "&Play");
  bar->Append(menu_of({"workspace.", "", "window.", "", "layout."}), "&Window");
  bar->Append(menu_of({"help."}), "&Help");
  return bar;
}

}  // namespace sandtable::studio

#include "studio/app/command_list.hpp"
#include "studio/panels/kit/finder.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {

void show_command_search(Studio& studio) {
  wxDialog dialog(&studio.window, wxID_ANY, to_wx(tr("Search the commands")));
  const auto search = [&studio](const std::string& query) {
    std::vector<Found> rows;
    for (const Command* command : studio.commands.search(query)) {
      rows.push_back({command->id,
                      translated(command->title),
                      command->icon,
                      command->shortcut,
                      {},
                      {},
                      command->available(),
                      [&studio, command] { studio.commands.run(command->id); }});
    }
    return rows;
  };
  Task chosen;
  auto* finder = new Finder(&dialog, "command", "Type what you want to do", {500, row_height * 14},
                            search, [&](const Task& task) {
                              chosen = task;
                              dialog.EndModal(wxID_OK);
                            });
  dialog.SetClientSize(finder->GetSize());
  dialog.CentreOnParent();
  finder->start();
  dialog.ShowModal();
  if (chosen) studio.deliver(chosen);
}

}  // namespace sandtable::studio

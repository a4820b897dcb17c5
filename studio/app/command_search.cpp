#include "studio/app/command_list.hpp"
#include "studio/panels/kit/controls.hpp"

namespace sandtable::studio {

void show_command_search(Studio& studio) {
  wxDialog dialog(&studio.window, wxID_ANY, "Search the commands");
  std::vector<const Command*> found = studio.commands.search({});
  std::size_t present = 0;
  const auto accept = [&](std::size_t index) {
    present = index;
    if (index < found.size() && found[index]->available()) dialog.EndModal(wxID_OK);
  };
  auto* list = new Canvas(&dialog, "commands", [&](Painter& painter) {
    if (found.empty()) return draw_nothing(painter, "No command has those words.");
    draw_rows(painter, found.size(), [&](std::size_t index, wxRect area) {
      const Command& command = *found[index];
      const wxColour& ink = command.available() ? painter.colours.text : painter.colours.faint;
      draw_row(painter,
               {command.id,
                area,
                command.title,
                {},
                command.available(),
                [&accept, index](const Click&) { accept(index); }},
               index == present);
      area.Deflate(12, 0);
      painter.icon(take_left(area, 18), command.icon, ink);
      take_left(area, 8);
      painter.text(take_right(area, 110), command.shortcut,
                   {painter.colours.muted, Face::small, wxALIGN_RIGHT});
      painter.text(area, command.title, {ink});
    });
  });
  list->takes_focus = false;
  list->SetMinSize({500, row_height * 14});
  const auto move_to = [&](std::size_t index) {
    if (index < found.size()) present = index;
    const int top = static_cast<int>(present) * row_height;
    list->reveal(top, top + row_height);
    list->Refresh();
  };
  wxTextCtrl* field = make_search_field(&dialog, "command search", "Type what you want to do",
                                        [&](const std::string& query) {
                                          found = studio.commands.search(query);
                                          move_to(present = 0);
                                        });
  dialog.Bind(wxEVT_CHAR_HOOK, [&](wxKeyEvent& event) {
    switch (event.GetKeyCode()) {
      case WXK_UP: return move_to(present - 1);
      case WXK_DOWN: return move_to(present + 1);
      case WXK_RETURN:
      case WXK_NUMPAD_ENTER: return accept(present);
      case WXK_ESCAPE: return dialog.EndModal(wxID_CANCEL);
      default: return event.Skip();
    }
  });
  auto* sizer = new wxBoxSizer(wxVERTICAL);
  sizer->Add(field, wxSizerFlags().Expand().Border(wxALL, 8));
  sizer->Add(list, wxSizerFlags(1).Expand().Border(wxBOTTOM, 6));
  dialog.SetSizerAndFit(sizer);
  dialog.CentreOnParent();
  field->SetFocus();
  if (dialog.ShowModal() != wxID_OK) return;
  studio.deliver([&studio, id = found[present]->id] { studio.commands.run(id); });
}

}  // namespace sandtable::studio

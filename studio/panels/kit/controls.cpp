#include "studio/panels/kit/controls.hpp"

#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

constexpr int corner = 4;

bool add_button(Painter& painter, const wxRect& area, const Button& button, std::string tip) {
  return painter.add({button.name, area, button.on ? "on" : "off", std::move(tip), button.enabled,
                      [run = button.run](const Click&) { run(); }});
}

}  // namespace

Button button_for(const Command& command, std::string label) {
  label = translated(label);
  return {
      command.id,
      std::move(label),
      command.icon,
      translated(command.title) + (command.shortcut.empty() ? "" : "  (" + command.shortcut + ")"),
      command.run,
      command.available(),
      command.checked && command.checked()};
}

int width_of(const Painter& painter, const Button& button) {
  if (button.label.empty()) return 32;
  return painter.width_of(translated(button.label)) + (button.icon.empty() ? 22 : 44);
}

void draw_button(Painter& painter, const wxRect& area, const Button& button, Relief relief) {
  const Palette& colours = painter.colours;
  const bool lit = add_button(painter, area, button, translated(button.tip));
  wxColour ink = !button.enabled ? colours.faint : button.on ? colours.accent : colours.text;
  if (relief == Relief::primary && button.enabled) {
    painter.fill(area, colours.accent.ChangeLightness(lit ? 115 : 100), corner);
    ink = colours.on_accent;
  } else if (button.on || lit || relief != Relief::flat) {
    painter.fill(area, button.on ? colours.chosen : lit ? colours.hover : colours.control, corner);
  }
  if (button.label.empty()) return painter.icon(area, button.icon, ink, 18);
  wxRect inside = area;
  inside.Deflate(std::max((area.width - width_of(painter, button)) / 2 + 10, 4), 0);
  if (!button.icon.empty()) {
    painter.icon(take_left(inside, 18), button.icon, ink, 18);
    take_left(inside, 5);
  }
  inside.width += 4;
  painter.text(inside, translated(button.label), {ink});
}

void draw_tile(Painter& painter, const wxRect& area, const Tile& tile) {
  const Palette& colours = painter.colours;
  const Button& button = tile.button;
  const bool lit = add_button(painter, area, button, button.tip);
  painter.fill(area, button.on ? colours.chosen : lit ? colours.hover : colours.control, corner);
  if (button.on) painter.outline(area, colours.accent, corner);
  const wxColour ink = button.enabled ? colours.text : colours.faint;
  wxRect caption = area;
  wxRect above = take_top(caption, area.height - 19).Deflate(4, 2);
  above.y += 2;
  if (tile.picture.IsOk()) {
    painter.picture(above, tile.picture);
  } else if (tile.colour.IsOk()) {
    painter.fill(above, tile.colour, 2);
  } else {
    painter.icon(above, button.icon, button.on ? colours.accent : ink, 22);
  }
  caption.height -= 2;
  painter.text(caption.Deflate(1, 0), button.label, {ink, Face::small, wxALIGN_CENTRE_HORIZONTAL});
}

void draw_choice(Painter& painter, const wxRect& area, const Choice& choice) {
  const std::string shown =
      choice.present < choice.options.size() ? choice.options[choice.present] : "";
  const Task open = [&canvas = painter.canvas, area, choice] {
    if (const auto chosen = canvas.choose(area, choice.options, choice.present)) {
      choice.choose(*chosen);
    }
  };
  draw_opener(painter, area, choice.name, shown, choice.options.empty() ? nullptr : open);
}

void draw_opener(Painter& painter, const wxRect& area, std::string name, const std::string& shown,
                 Task open) {
  const bool enabled = open != nullptr;
  const bool lit = painter.add(
      {std::move(name), area, shown, {}, enabled, [open = std::move(open)](const Click&) {
         open();
       }});
  painter.fill(area, lit ? painter.colours.hover : painter.colours.control, corner);
  wxRect inside = area;
  take_left(inside, 8);
  painter.icon(take_right(inside, 22), "down", painter.colours.muted);
  painter.text(inside, shown, {painter.colours.text});
}

void draw_field(Painter& painter, const wxRect& area, std::string name, const std::string& text,
                std::string_view unit, Canvas::Typed done) {
  const auto edit = [&canvas = painter.canvas, area, text, done = std::move(done)](const Click&) {
    canvas.edit(area, text, [text, done](const std::string& typed) {
      if (typed != text) done(typed);  // what is shown may have been rounded
    });
  };
  const bool lit = painter.add({std::move(name), area, text, {}, true, edit});
  painter.fill(area, painter.colours.well, corner);
  painter.outline(area, lit ? painter.colours.muted : painter.colours.line, corner);
  wxRect inside = area.Deflate(6, 0);
  if (!unit.empty()) {
    painter.text(take_right(inside, painter.width_of(unit, Face::small) + 2), unit,
                 {painter.colours.muted, Face::small, wxALIGN_RIGHT});
  }
  painter.text(inside, text, {painter.colours.text});
}

void draw_rows(Painter& painter, std::size_t count,
               const std::function<void(std::size_t row, wxRect area)>& draw) {
  const wxRect& visible = painter.visible;
  painter.height = static_cast<int>(count) * row_height;
  const int end = std::min(visible.GetBottom() + 1, painter.height);
  for (int row = visible.y / row_height; row * row_height < end; ++row) {
    draw(row, {0, row * row_height, visible.width, row_height});
  }
}

bool draw_row(Painter& painter, Spot spot, bool selected) {
  const wxRect area = spot.area;
  const bool lit = painter.add(std::move(spot));
  if (selected || lit) {
    painter.fill(area.Deflate(4, 1), selected ? painter.colours.chosen : painter.colours.control,
                 corner);
  }
  return lit;
}

void draw_nothing(Painter& painter, std::string_view text) {
  painter.add({"nothing", painter.visible, std::string(text)});
  painter.paragraph({12, 8}, painter.visible.width - 24, translated(text), {painter.colours.muted});
}

wxTextCtrl* make_search_field(wxWindow* parent, std::string_view name, std::string_view hint,
                              Canvas::Typed typed) {
  auto* field = new wxTextCtrl(parent, wxID_ANY);
  field->SetName(to_wx(name));
  field->SetMinSize({-1, 24});
  field->SetHint(to_wx(translated(hint)));
  field->Bind(wxEVT_TEXT, [field, typed = std::move(typed)](wxCommandEvent&) {
    typed(from_wx(field->GetValue()));
  });
  return field;
}

std::unique_ptr<wxMenu> make_menu(const Commands& commands, std::span<const std::string> ids) {
  auto menu = std::make_unique<wxMenu>();
  for (const std::string& id : ids) {
    if (id.empty()) {
      menu->AppendSeparator();
      continue;
    }
    const Command& command = commands[id];
    wxString label = to_label(menu_text(command.title));
    if (!command.shortcut.empty()) label += "\t" + to_wx(command.shortcut);
    const int item =
        menu->Append(wxID_ANY, label, wxString(), command.checked ? wxITEM_CHECK : wxITEM_NORMAL)
            ->GetId();
    menu->Bind(wxEVT_MENU, [&commands, id](wxCommandEvent&) { commands.run(id); }, item);
    menu->Bind(
        wxEVT_UPDATE_UI,
        [&command](wxUpdateUIEvent& event) {
          event.Enable(command.available());
          if (command.checked) event.Check(command.checked());
        },
        item);
  }
  return menu;
}

void add_item(wxMenu& menu, const std::string& label, bool checked, Task run) {
  wxMenuItem* item = menu.AppendCheckItem(wxID_ANY, to_label(menu_text(label)));
  item->Check(checked);
  menu.Bind(wxEVT_MENU, [run = std::move(run)](wxCommandEvent&) { run(); }, item->GetId());
}

void pop_up(wxWindow& window, const Commands& commands, const std::vector<std::string>& ids) {
  window.PopupMenu(make_menu(commands, ids).get());
}

}  // namespace sandtable::studio

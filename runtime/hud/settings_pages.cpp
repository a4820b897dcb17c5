#include "runtime/hud/settings_pages.hpp"

#include <algorithm>

#include "formats/base/language.hpp"

namespace sandtable::runtime {
namespace {

using Rows = std::vector<SheetRow>;

SheetRow switch_row(const char* label, const char* help, bool& value) {
  return {.label = label,
          .help = help,
          .dials = {{value ? tr("On") : tr("Off"), [&value](int) { value = !value; }}}};
}

struct Range {
  int lowest = 0, highest = 100, step = 10;
};

SheetRow number_row(const char* label, const char* help, int& value, Range range,
                    std::string text = {}) {
  return {.label = label,
          .help = help,
          .dials = {{.text = text.empty() ? fmt::format("{}%", value) : std::move(text),
                     .step =
                         [&value, range](int by) {
                           value = std::clamp(value + by * range.step, range.lowest, range.highest);
                         },
                     .share = static_cast<float>(value - range.lowest) /
                              static_cast<float>(range.highest - range.lowest)}}};
}

SheetRow language_row(Preferences& chosen) {
  const auto now = static_cast<std::size_t>(
      std::ranges::find_if(tongues(), [](Tongue tongue) { return tongue.code == spoken(); }) -
      tongues().begin());
  return {.label = tr("Language"),
          .help = tr("The game's own texts follow from the next mission, if it has this language."),
          .dials = {{tongues()[now].title, [&chosen, now](int by) {
                       chosen.language = tongues()[stepped(now, by, tongues().size())].code;
                       speak(chosen.language);
                     }}}};
}

Rows general_rows(Preferences& chosen, bool own_window) {
  Rows rows;
  if (own_window) {
    rows = {
        language_row(chosen),
        number_row(tr("Autosave"),
                   tr("How often the match is saved as you play. It is also saved when you leave."),
                   chosen.autosave_minutes, {0, Preferences::rarest_autosave, 1},
                   chosen.autosave_minutes == 0 ? tr("Off")
                                                : tr("Every {} min", chosen.autosave_minutes))};
  }
  rows.push_back(number_row(tr("Interface scale"),
                            tr("The size of panels and text, as far as the window has room."),
                            chosen.interface_scale,
                            {Preferences::smallest_interface, Preferences::largest_interface, 25}));
  rows.push_back(
      switch_row(tr("Colour-blind teams"),
                 tr("Teams take colours that are easy to tell apart, and a ring pattern each."),
                 chosen.colour_blind));
  rows.push_back(switch_row(tr("Edge scrolling"),
                            tr("On a full screen, the pointer at an edge pans the camera."),
                            chosen.edge_scroll));
  rows.push_back(
      switch_row(tr("Swap mouse buttons"),
                 tr("On the battlefield, the right button selects and the left gives orders."),
                 chosen.swap_buttons));
  return rows;
}

Rows picture_rows(Preferences& chosen, bool own_window) {
  constexpr std::array titles{marked("Automatic"), marked("Low"), marked("Medium"), marked("High")};
  const std::size_t now = chosen.quality ? static_cast<std::size_t>(*chosen.quality) + 1 : 0;
  Rows rows{{.label = tr("Quality"),
             .help = tr("Medium adds soft shadows and smooth edges, and High adds bloom. Automatic "
                        "is Low without a graphics card."),
             .dials = {{tr(titles[now]),
                        [&chosen, now, count = titles.size()](int by) {
                          const std::size_t next = stepped(now, by, count);
                          chosen.quality = next == 0
                                               ? std::nullopt
                                               : std::optional(static_cast<Quality>(next - 1));
                        }}}},
            switch_row(tr("Show units as shapes"),
                       tr("Plain symbols take the place of models at any zoom."), chosen.shapes)};
  if (own_window) rows.push_back(switch_row(tr("Full screen"), "", chosen.full_screen));
  return rows;
}

Rows sound_rows(Preferences& chosen) {
  return {number_row(tr("Master volume"), "", chosen.master_volume, {}),
          number_row(tr("Music"), "", chosen.music_volume, {}),
          number_row(tr("Effects and voices"), "", chosen.effects_volume, {})};
}

std::string conflict_text(const Bindings& keys, Action action, Chord chord) {
  std::string users;
  for (const Action other : keys.conflicts(action, chord))
    users += (users.empty() ? "" : ", ") + title_of(other);
  return users.empty() ? users : tr("{} is also the key for: {}.", text_of(chord), users);
}

void rebind(Menus& menus, Bindings& keys, Action action, Chord chord) {
  if (action >= Action::group_1) chord.control = false;
  const auto take = [&keys, action, chord] {
    for (const Action other : keys.conflicts(action, chord)) keys[other] = {};
    keys[action] = chord;
  };
  const std::string conflict = conflict_text(keys, action, chord);
  if (conflict.empty()) return take();
  menus.tell(title_of(action), conflict, {{tr("Take the key"), take}});
}

Rows key_rows(Menus& menus, Bindings& keys) {
  Rows rows;
  for (std::size_t index = 0; index < action_count; ++index) {
    const auto action = static_cast<Action>(index);
    const std::string conflict = conflict_text(keys, action, keys[action]);
    const bool unbound = keys[action].key == Key::other;
    const auto ask = [&menus, &keys, action] {
      menus.await_key(title_of(action), tr("Press its new key."),
                      [&menus, &keys, action](const KeyEvent& event) {
                        rebind(menus, keys, action, chord_of(event));
                      });
    };
    rows.push_back({.label = title_of(action),
                    .press = ask,
                    .note = unbound ? tr("No key") : keys.text(action),
                    .help = conflict,
                    .alarming = unbound || !conflict.empty()});
  }
  return rows;
}

Rows mouse_rows(const Preferences& chosen) {
  const char *left = tr("Left button"), *right = tr("Right button");
  if (chosen.swap_buttons) std::swap(left, right);
  const auto row = [](const char* what, std::string how, const char* help) {
    return SheetRow{.label = what, .note = std::move(how), .help = help};
  };
  return {
      row(tr("Select"), left,
          tr("Click a unit or drag a box. Shift adds, and a double click takes all of the type.")),
      row(tr("Move, attack or guard"), right,
          tr("Shift queues the order, and Ctrl force-attacks. Drag to set which way the formation "
             "faces.")),
      row(tr("Build, produce and research"), left,
          tr("Select a maker, and choose from its list at the right. A dimmed line says why it is "
             "off.")),
      row(tr("Store a group"), "Ctrl+" + chosen.keys.text(Action::group_1),
          tr("Its key alone selects it, and a second press goes there.")),
      row(tr("Zoom"), tr("Wheel"), tr("Towards the pointer.")),
      row(tr("Pan"), tr("Middle button"), tr("Drag the ground. With Shift, it turns and tilts.")),
      row(tr("Take direct control"), chosen.keys.text(Action::drive),
          tr("Of one unit. The pan keys steer it, and a click fires.")),
      row(tr("Menu"), "Esc",
          tr("It also drops an order that is being aimed, and skips a cutscene.")),
  };
}

Rows tabs_of(std::initializer_list<const char*> titles, const std::shared_ptr<std::size_t>& tab) {
  Rows tabs;
  for (const char* title : titles)
    tabs.push_back({.label = title,
                    .press = [tab, index = tabs.size()] { *tab = index; },
                    .lit = *tab == tabs.size()});
  return tabs;
}

}  // namespace

void open_settings(Menus& menus, Preferences& preferences, bool own_window) {
  menus.open([&menus, &preferences, own_window, tab = std::make_shared<std::size_t>()] {
    Sheet sheet{.title = tr("Settings"),
                .tabs = tabs_of({tr("General"), tr("Picture"), tr("Sound"), tr("Keys")}, tab),
                .buttons = {{tr("Back"), [&menus] { menus.back(); }}}};
    if (*tab == 0) sheet.rows = general_rows(preferences, own_window);
    if (*tab == 1) sheet.rows = picture_rows(preferences, own_window);
    if (*tab == 2) sheet.rows = sound_rows(preferences);
    if (*tab == 3) {
      sheet.text = tr("Choose a line to give it another key.");
      sheet.rows = key_rows(menus, preferences.keys);
      sheet.buttons.insert(sheet.buttons.begin(),
                           {tr("Usual keys"), [&preferences] { preferences.keys = {}; }});
    }
    return sheet;
  });
}

void open_help(Menus& menus, const Preferences& preferences) {
  menus.open([&menus, &preferences, tab = std::make_shared<std::size_t>()] {
    Sheet sheet{.title = tr("Help"),
                .text = tr("Keys can be changed in the settings."),
                .tabs = tabs_of({tr("Basics"), tr("Keys")}, tab),
                .buttons = {{tr("Back"), [&menus] { menus.back(); }}}};
    if (*tab == 0) sheet.rows = mouse_rows(preferences);
    for (std::size_t index = 0; *tab == 1 && index < action_count; ++index) {
      const auto action = static_cast<Action>(index);
      sheet.rows.push_back({.label = title_of(action), .note = preferences.keys.text(action)});
    }
    return sheet;
  });
}

}  // namespace sandtable::runtime

#include "runtime/hud/bindings.hpp"

#include <algorithm>

#include "formats/base/language.hpp"

namespace sandtable::runtime {
namespace {

struct Entry {
  const char *name, *chord, *title;
};

constexpr auto entries = std::to_array<Entry>({
    {"move", "M", marked("Move")},
    {"attack_move", "A", marked("Attack-move")},
    {"attack", "T", marked("Attack")},
    {"force_attack", "F", marked("Force-attack")},
    {"stop", "S", marked("Stop")},
    {"hold", "H", marked("Hold")},
    {"patrol", "P", marked("Patrol")},
    {"guard", "G", marked("Guard")},
    {"box", "Z", marked("Box")},
    {"line", "X", marked("Line")},
    {"column", "C", marked("Column")},
    {"wedge", "V", marked("Wedge")},
    {"keep_pace", "K", marked("Keep pace")},
    {"select_all", "Ctrl+A", marked("Select the whole army")},
    {"pan_left", "Left", marked("Pan left")},
    {"pan_right", "Right", marked("Pan right")},
    {"pan_up", "Up", marked("Pan forward")},
    {"pan_down", "Down", marked("Pan back")},
    {"turn_left", "Q", marked("Turn left")},
    {"turn_right", "E", marked("Turn right")},
    {"tilt_up", "W", marked("Tilt up")},
    {"tilt_down", "R", marked("Tilt down")},
    {"zoom_in", "Page Up", marked("Zoom in")},
    {"zoom_out", "Page Down", marked("Zoom out")},
    {"whole_map", "Home", marked("Show the whole map")},
    {"find_selection", "L", marked("Go to the selection")},
    {"find_alert", "Backspace", marked("Go to the last alert")},
    {"follow", "O", marked("Follow the selection")},
    {"drive", "D", marked("Take direct control")},
    {"pause", "Space", marked("Pause")},
    {"slower", "-", marked("Slower")},
    {"faster", "+", marked("Faster")},
    {"transcript", "J", marked("Transcript")},
    {"help", "F1", marked("Help")},
    {"shapes", "Tab", marked("Show units as shapes")},
    {"profile", "F3", marked("Frame profile")},
    {"quick_save", "F5", marked("Quick save")},
    {"quick_load", "F9", marked("Quick load")},
    {"full_screen", "F11", marked("Full screen")},
});
static_assert(entries.size() + group_count == action_count);

constexpr auto key_names = std::to_array<std::pair<Key, const char*>>({
    {Key::other, ""},
    {Key::backspace, "Backspace"},
    {Key::tab, "Tab"},
    {Key::enter, "Enter"},
    {Key::space, "Space"},
    {Key::erase, "Delete"},
    {Key::left, "Left"},
    {Key::right, "Right"},
    {Key::up, "Up"},
    {Key::down, "Down"},
    {Key::home, "Home"},
    {Key::page_up, "Page Up"},
    {Key::page_down, "Page Down"},
});

std::size_t group_number(Action action) {
  return (static_cast<std::size_t>(action) - entries.size() + 1) % group_count;
}

std::string key_name(Key key) {
  const auto* named = std::ranges::find(key_names, key, &std::pair<Key, const char*>::first);
  if (named != key_names.end()) return named->second;
  if (key < Key::f1) return {static_cast<char>(key)};
  return fmt::format("F{}", static_cast<int>(key) - static_cast<int>(Key::f1) + 1);
}

bool answers(Action action, Chord bound, Chord pressed) {
  if (action >= Action::group_1) pressed.control = bound.control;
  return bound.key != Key::other && bound == pressed;
}

}  // namespace

std::string name_of(Action action) {
  return action < Action::group_1 ? entries[static_cast<std::size_t>(action)].name
                                  : fmt::format("group_{}", group_number(action));
}

std::string title_of(Action action) {
  return action < Action::group_1 ? tr(entries[static_cast<std::size_t>(action)].title)
                                  : tr("Group {}", group_number(action));
}

Chord chord_of(const KeyEvent& event) {
  // Most keyboards have the two on one key.
  return {event.key == Key{'='} ? Key{'+'} : event.key, event.modifiers.control,
          event.modifiers.alt};
}

std::string text_of(Chord chord) {
  return fmt::format("{}{}{}", chord.control ? "Ctrl+" : "", chord.alt ? "Alt+" : "",
                     key_name(chord.key));
}

std::optional<Chord> chord_named(std::string_view text) {
  const auto take = [&](std::string_view prefix) {
    const bool has = text.starts_with(prefix);
    if (has) text.remove_prefix(prefix.size());
    return has;
  };
  Chord chord{.control = take("Ctrl+"), .alt = take("Alt+")};
  for (int code = 0; code <= static_cast<int>(Key::f12); ++code) {
    chord.key = static_cast<Key>(code);
    if (key_name(chord.key) == text) return chord;
  }
  return std::nullopt;
}

Bindings::Bindings() {
  for (std::size_t index = 0; index < action_count; ++index) {
    chords_[index] = *chord_named(index < entries.size()
                                      ? entries[index].chord
                                      : std::to_string(group_number(static_cast<Action>(index))));
  }
}

std::optional<Action> Bindings::action_of(const KeyEvent& event) const {
  for (std::size_t index = 0; index < action_count; ++index) {
    const auto action = static_cast<Action>(index);
    if (answers(action, chords_[index], chord_of(event))) return action;
  }
  return std::nullopt;
}

std::vector<Action> Bindings::conflicts(Action action, Chord chord) const {
  std::vector<Action> found;
  for (std::size_t index = 0; index < action_count; ++index) {
    const auto other = static_cast<Action>(index);
    if (other != action &&
        (answers(other, chords_[index], chord) || answers(action, chord, chords_[index])))
      found.push_back(other);
  }
  return found;
}

}  // namespace sandtable::runtime

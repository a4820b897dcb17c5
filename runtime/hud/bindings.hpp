#pragma once

#include <array>
#include <string>
#include <vector>

#include "runtime/hud/input.hpp"

namespace sandtable::runtime {

// All that a key can do.
enum class Action : std::uint8_t {
  move,
  attack_move,
  attack,
  force_attack,
  stop,
  hold,
  patrol,
  guard,
  box,
  line,
  column,
  wedge,
  keep_pace,
  select_all,
  pan_left,
  pan_right,
  pan_up,
  pan_down,
  turn_left,
  turn_right,
  tilt_up,
  tilt_down,
  zoom_in,
  zoom_out,
  whole_map,
  find_selection,
  find_alert,
  follow,
  drive,
  pause,
  slower,
  faster,
  transcript,
  help,
  shapes,
  profile,
  quick_save,
  quick_load,
  full_screen,
  group_1,  // and nine more
};
inline constexpr std::size_t group_count = 10;
inline constexpr std::size_t action_count = static_cast<std::size_t>(Action::group_1) + group_count;

// It acts for as long as its key is down.
constexpr bool is_held(Action action) {
  return action >= Action::pan_left && action <= Action::zoom_out;
}
// In the settings file.
[[nodiscard]] std::string name_of(Action action);
[[nodiscard]] std::string title_of(Action action);

// Shift is never part of one: it queues orders and adds to selections.
struct Chord {
  Key key = Key::other;
  bool control = false, alt = false;
  bool operator==(const Chord&) const = default;
};
[[nodiscard]] Chord chord_of(const KeyEvent& event);
// Such as "Ctrl+A"; empty for no key.
[[nodiscard]] std::string text_of(Chord chord);
[[nodiscard]] std::optional<Chord> chord_named(std::string_view text);

class Bindings {
 public:
  Bindings();

  [[nodiscard]] Chord& operator[](Action action) {
    return chords_[static_cast<std::size_t>(action)];
  }
  [[nodiscard]] Chord operator[](Action action) const {
    return chords_[static_cast<std::size_t>(action)];
  }
  [[nodiscard]] std::string text(Action action) const { return text_of((*this)[action]); }

  // A group answers to its key with Ctrl too, which stores it.
  [[nodiscard]] std::optional<Action> action_of(const KeyEvent& event) const;
  // The other actions that would answer to a key of this one, if it had the chord.
  [[nodiscard]] std::vector<Action> conflicts(Action action, Chord chord) const;

  bool operator==(const Bindings&) const = default;

 private:
  std::array<Chord, action_count> chords_;
};

}  // namespace sandtable::runtime

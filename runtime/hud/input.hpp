#pragma once

#include <optional>

#include "runtime/render/scene.hpp"

// Mouse and key events, free of any toolkit.
namespace sandtable::runtime {

struct Modifiers {
  bool shift = false, control = false, alt = false;
  bool operator==(const Modifiers&) const = default;
};

enum class Button : std::uint8_t { none, left, middle, right };

enum class PointerAction : std::uint8_t {
  move,
  press,
  release,
  wheel,
  leave,   // the pointer left the view with no button held
  cancel,  // the drag was broken off, and no release will follow
};

struct PointerEvent {
  PointerAction action = PointerAction::move;
  Button button = Button::none;  // pressed or released, or held during a move
  bool double_click = false;     // of a press
  float wheel = 0;               // notches away from the user
  Modifiers modifiers;
  Pixel pixel;
  std::optional<sim::Point> ground;  // under the pointer; it may lie beyond the map's edge
};

// Any other printable key is its ASCII code, with letters in upper case: Key{'A'}.
enum class Key : std::uint16_t {
  other = 0,
  backspace = 8,
  tab = 9,
  enter = 13,
  escape = 27,
  space = 32,
  erase = 127,  // Delete
  left = 256,
  right,
  up,
  down,
  home,
  page_up,
  page_down,
  f1,  // and the ten between
  f12 = f1 + 11,
};

struct KeyEvent {
  Key key = Key::other;
  Modifiers modifiers;
};

}  // namespace sandtable::runtime

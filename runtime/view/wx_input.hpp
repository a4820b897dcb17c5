#pragma once

#include <wx/clipbrd.h>
#include <wx/event.h>

#include "runtime/hud/input.hpp"

// Translates wxWidgets' events. It is all inline, as every file that includes wx is slow to build.
namespace sandtable::runtime {

[[nodiscard]] inline Modifiers modifiers_of(const wxKeyboardState& state) {
  return {state.ShiftDown(), state.ControlDown(), state.AltDown()};
}

// All but its `ground`.
[[nodiscard]] inline PointerEvent pointer_event(const wxMouseEvent& mouse) {
  PointerEvent event{.modifiers = modifiers_of(mouse),
                     .pixel = {static_cast<float>(mouse.GetX()), static_cast<float>(mouse.GetY())}};
  if (mouse.IsButton()) {
    event.action = mouse.ButtonUp() ? PointerAction::release : PointerAction::press;
    event.double_click = mouse.ButtonDClick();
    event.button = mouse.GetButton() == wxMOUSE_BTN_LEFT    ? Button::left
                   : mouse.GetButton() == wxMOUSE_BTN_RIGHT ? Button::right
                                                            : Button::middle;
  } else if (mouse.GetEventType() == wxEVT_MOUSEWHEEL) {
    event.action = PointerAction::wheel;
    event.wheel =
        static_cast<float>(mouse.GetWheelRotation()) / static_cast<float>(mouse.GetWheelDelta());
  } else if (mouse.Leaving()) {
    event.action = PointerAction::leave;
  } else {
    event.button = mouse.LeftIsDown()     ? Button::left
                   : mouse.RightIsDown()  ? Button::right
                   : mouse.MiddleIsDown() ? Button::middle
                                          : Button::none;
  }
  return event;
}

[[nodiscard]] inline Key key_of(int code) {
  if (code >= WXK_F1 && code <= WXK_F12)
    return static_cast<Key>(static_cast<int>(Key::f1) + code - WXK_F1);
  switch (code) {
    case WXK_LEFT: return Key::left;
    case WXK_RIGHT: return Key::right;
    case WXK_UP: return Key::up;
    case WXK_DOWN: return Key::down;
    case WXK_HOME: return Key::home;
    case WXK_PAGEUP: return Key::page_up;
    case WXK_PAGEDOWN: return Key::page_down;
    case WXK_NUMPAD_ENTER: return Key::enter;
    case WXK_NUMPAD_ADD: return Key{'+'};
    case WXK_NUMPAD_SUBTRACT: return Key{'-'};
    default: return code > 0 && code <= WXK_DELETE ? static_cast<Key>(code) : Key::other;
  }
}

[[nodiscard]] inline KeyEvent key_event(const wxKeyEvent& key) {
  return {key_of(key.GetKeyCode()), modifiers_of(key)};
}

// AltGr may be reported as Ctrl and Alt together.
[[nodiscard]] inline bool makes_letter(const KeyEvent& event) {
  return (event.key == Key::other || (event.key >= Key::space && event.key < Key::erase)) &&
         event.modifiers.control == event.modifiers.alt;
}

[[nodiscard]] inline wxString clipboard_text() {
  const wxClipboardLocker open;
  wxTextDataObject text;
  return !open || !wxTheClipboard->GetData(text) ? wxString() : text.GetText();
}

}  // namespace sandtable::runtime

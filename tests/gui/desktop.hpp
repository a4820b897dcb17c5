#pragma once

#include <chrono>

#include "tests/gui/process.hpp"
#include "tests/support/folders.hpp"

namespace sandtable::tests {

struct ScreenPoint {
  int x = 0, y = 0;
  bool operator==(const ScreenPoint&) const = default;
};

enum class MouseButton : int { left = 1, middle, right, wheel_up, wheel_down };

// A screen of its own with a window manager and an empty home folder. Input goes through the X
// server, as a user's does.
class Desktop {
 public:
  explicit Desktop(int scale = 1);

  // For the programs that run on it.
  Environment environment;
  // Called between a move and a press.
  std::function<void()> before_press;

  void move(ScreenPoint to);
  void press(MouseButton button = MouseButton::left);
  void release(MouseButton button = MouseButton::left);
  void click(ScreenPoint at, MouseButton button = MouseButton::left, int times = 1);
  // Moves through the points with the button as it is.
  void glide(const std::vector<ScreenPoint>& path);
  void drag(const std::vector<ScreenPoint>& path, MouseButton button = MouseButton::left);
  // Such as "ctrl+z" or "Return".
  void key(const std::string& keys);
  void type(const std::string& text);
  // Runs `action` with a key such as "shift" held down.
  void holding(const std::string& held, const std::function<void()>& action);
  std::string xdotool(Words words);

  [[nodiscard]] std::string active_title();
  // Saves NAME.png in the folder that SANDTABLE_SHOTS names, if it is set.
  void shot(const std::string& name);
  // The mean colour of each cell of a small grid over part of the screen: red, green and blue in
  // turn.
  [[nodiscard]] std::vector<int> colours(ScreenPoint corner, ScreenPoint size, int cells);

 private:
  void press_afresh(const Words& words);

  ScreenPoint pointer_, pressed_at_;
  std::chrono::steady_clock::time_point pressed_when_;
  TempFolder home_;
  Process server_;
  std::optional<Process> manager_;
};

}  // namespace sandtable::tests

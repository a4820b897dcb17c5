#pragma once

#include <gmock/gmock.h>

#include "formats/base/measures.hpp"
#include "formats/records/content.hpp"
#include "formats/records/records.hpp"
#include "tests/gui/desktop.hpp"

namespace sandtable::tests {

// A line of the studio's answer to "screen": a control, or with no area a piece of state.
struct Control {
  ScreenPoint corner, size;
  bool enabled = false;
  std::string value;

  bool operator==(const Control&) const = default;
  // The point these shares of the way across and down it.
  [[nodiscard]] ScreenPoint at(double across = 0.5, double down = 0.5) const {
    return {corner.x + static_cast<int>(size.x * across),
            corner.y + static_cast<int>(size.y * down)};
  }
};

struct Metres {
  double x = 0, z = 0;
};
[[nodiscard]] inline sim::Point point(Metres place) {
  return {from_metres(place.x), from_metres(place.z)};
}

// Runs the real studio on a desktop of its own, and works it with the mouse and keys. Controls are
// named as `sandtable-studio --answer` names them. Each call waits until it can act, and throws if
// that never comes; a test that fails leaves a screenshot in SANDTABLE_SHOTS.
class StudioTest : public ::testing::Test {
 protected:
  explicit StudioTest(int scale = 1) : desktop(scale) {}
  void TearDown() override;

  // Makes `project` from a template and lines of edits.
  void create(std::string_view from_template, std::string_view edits = {});
  // A flat map "plain" of 64 x 64 cells of 4 m, a unit type "tank", a model "conifer", and a
  // mission "clash" of the player and an idle enemy.
  void create_plain(std::string_view more_edits = {});
  // Opens `project`, or with an empty path whatever the studio chooses.
  void launch();
  void quit();
  [[nodiscard]] pid_t studio_id() const { return studio_->id(); }

  [[nodiscard]] std::map<std::string, Control> screen();
  [[nodiscard]] bool shows(const std::string& name) { return screen().contains(name); }
  // Waits until it is enabled, and scrolls down to it.
  Control find(const std::string& name);
  [[nodiscard]] std::string value(const std::string& name);
  void await(const std::string& name, const ::testing::Matcher<std::string>& wanted = ::testing::_);
  void await_gone(const std::string& name);
  // Waits for the label of the newest step in the history.
  void await_step(const ::testing::Matcher<std::string>& label) { await("step", label); }
  [[nodiscard]] int steps() { return std::stoi(value("steps")); }

  void click(const std::string& name, MouseButton button = MouseButton::left, int times = 1);
  // Acts, and while that has not taken, now and then acts again.
  static void insist(const std::string& what, const std::function<void()>& act,
                     const std::function<bool()>& took);
  // Clicks a field or an inspector line, types over its text and presses Enter.
  void enter(const std::string& name, const std::string& text);
  // From the middle of one control to a point, with a stop on the way.
  void drag(const std::string& name, ScreenPoint to);
  void choose(const std::string& name, const std::string& option);
  // Picks from the menu that is open.
  void take(const std::string& option);
  void menu(const std::string& title, const std::string& item);
  void key(const std::string& keys) { desktop.key(keys); }
  void await_dialog(const std::string& title);
  // Waits for a dialog's preview, and presses its button.
  void confirm(const std::string& button);
  // Answers the file chooser that has this title.
  void choose_file(const std::string& title, const std::filesystem::path& file);

  [[nodiscard]] ScreenPoint ground(Metres place);
  void click_ground(Metres place, MouseButton button = MouseButton::left, int times = 1);
  void drag_ground(const std::vector<Metres>& path);

  // As it is on disk now.
  [[nodiscard]] formats::Content stored() const;
  [[nodiscard]] sim::Terrain stored_terrain(std::string_view map = "plain") const;
  [[nodiscard]] std::vector<formats::Placement> stored_units(
      std::string_view mission = "clash") const;
  Finished command_line(Words arguments) const;

  TempFolder folder;
  std::filesystem::path project = folder / "test.sandtable";
  Desktop desktop;

 private:
  std::map<std::string, Control> ask(const std::string& question);

  std::optional<Process> studio_;
};

}  // namespace sandtable::tests

#include "tests/gui/desktop.hpp"

#include <fmt/core.h>

#include <fstream>
#include <sstream>
#include <thread>

namespace sandtable::tests {
namespace {

// With no mouse bindings on clients, the manager never holds a click back.
constexpr std::string_view manager_settings = R"(<openbox_config xmlns="http://openbox.org/3.4/rc">
<focus><focusNew>yes</focusNew></focus>
<theme><name>Onyx</name><animateIconify>no</animateIconify></theme>
<mouse><context name="Titlebar"><mousebind button="Left" action="Drag">
<action name="Move"/></mousebind></context></mouse>
<keyboard><keybind key="A-F4"><action name="Close"/></keybind></keyboard>
</openbox_config>)";

std::string number(MouseButton button) { return std::to_string(static_cast<int>(button)); }

}  // namespace

Desktop::Desktop(int scale)
    : server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
               scale == 1 ? "1600x900x24" : "2560x1500x24"}) {
  const auto display = server_.read_line();
  if (!display) throw std::runtime_error("Xvfb did not start");
  environment = {{"DISPLAY", ":" + *display},
                 {"HOME", home_.path()},
                 {"XDG_CONFIG_HOME", home_ / "config"},
                 {"XDG_DATA_HOME", home_ / "data"},
                 // Compiled shaders and font lists are kept from one test to the next.
                 {"XDG_CACHE_HOME", program("").parent_path().parent_path() / "gui-cache"},
                 {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
                 {"GSETTINGS_BACKEND", "memory"},
                 {"NO_AT_BRIDGE", "1"},
                 {"LC_ALL", "C.UTF-8"},
                 {"GDK_SCALE", std::to_string(scale)}};
  std::ofstream(home_ / "rc.xml") << manager_settings;
  manager_.emplace(Words{"openbox", "--sm-disable", "--config-file", home_ / "rc.xml", "--startup",
                         "echo ready"},
                   environment);
  if (!manager_->read_line()) throw std::runtime_error("openbox did not start");
}

std::string Desktop::xdotool(Words words) {
  words.insert(words.begin(), "xdotool");
  return run_program(words, {{"DISPLAY", environment["DISPLAY"]}, {"LC_ALL", "C.UTF-8"}}).output;
}

void Desktop::move(ScreenPoint to) { glide({to}); }

void Desktop::press(MouseButton button) { press_afresh({"mousedown", number(button)}); }

void Desktop::release(MouseButton button) { xdotool({"mouseup", number(button)}); }

void Desktop::click(ScreenPoint at, MouseButton button, int times) {
  move(at);
  press_afresh({"click", "--delay", "1", "--repeat", std::to_string(times), number(button)});
}

// On a fast machine two separate clicks at one place would come soon enough to be a double click.
void Desktop::press_afresh(const Words& words) {
  constexpr auto double_click_time = std::chrono::milliseconds(420);
  if (std::abs(pointer_.x - pressed_at_.x) <= 12 && std::abs(pointer_.y - pressed_at_.y) <= 12) {
    std::this_thread::sleep_until(pressed_when_ + double_click_time);
  }
  if (before_press) before_press();
  xdotool(words);
  pressed_at_ = pointer_;
  pressed_when_ = std::chrono::steady_clock::now();
}

void Desktop::glide(const std::vector<ScreenPoint>& path) {
  Words words;
  for (const ScreenPoint at : path) {
    words.insert(words.end(), {"mousemove", std::to_string(at.x), std::to_string(at.y)});
  }
  xdotool(words);
  pointer_ = path.back();
}

void Desktop::drag(const std::vector<ScreenPoint>& path, MouseButton button) {
  move(path.front());
  press(button);
  glide(path);
  release(button);
}

void Desktop::key(const std::string& keys) { xdotool({"key", "--delay", "1", keys}); }
void Desktop::type(const std::string& text) { xdotool({"type", "--delay", "2", "--", text}); }

void Desktop::holding(const std::string& held, const std::function<void()>& action) {
  xdotool({"keydown", held});
  action();
  xdotool({"keyup", held});
}

std::string Desktop::active_title() {
  const std::string title =
      run_program({"sh", "-c", "xdotool getactivewindow getwindowname 2>/dev/null"}, environment)
          .output;
  return title.substr(0, title.find('\n'));
}

void Desktop::shot(const std::string& name) {
  const char* folder = std::getenv("SANDTABLE_SHOTS");
  if (!folder) return;
  run_program({"import", "-window", "root", fmt::format("{}/{}.png", folder, name)}, environment);
}

std::vector<int> Desktop::colours(ScreenPoint corner, ScreenPoint size, int cells) {
  std::istringstream picture(
      run_program(
          {"convert", "x:root", "-crop",
           fmt::format("{}x{}+{}+{}", size.x, size.y, corner.x, corner.y), "+repage", "-scale",
           fmt::format("{0}x{0}!", cells), "-depth", "8", "-compress", "none", "ppm:-"},
          environment)
          .output);
  std::string header;
  picture >> header >> header >> header >> header;
  std::vector<int> levels;
  for (int level = 0; picture >> level;) levels.push_back(level);
  return levels;
}

}  // namespace sandtable::tests

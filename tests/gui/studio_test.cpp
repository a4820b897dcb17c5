#include "tests/gui/studio_test.hpp"

#include <sstream>

#include "project/edits/maps.hpp"
#include "project/edits/script.hpp"
#include "project/store/project.hpp"
#include "project/templates/templates.hpp"

namespace sandtable::tests {
namespace {

template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

constexpr std::string_view plain_edits = R"(
{"op":"art","art":"tank"}
{"op":"art","art":"conifer"}
{"op":"add","kind":"map","name":"plain","fields":{"cells":[64,64],"cell_m":4}}
{"op":"add","kind":"unit_type","name":"tank","fields":{"model":"tank","health":100,"speed":20,"radius":3,"sight":400,"movement":"tracked","weapons":[{"damage":50,"range":40,"reload":0.5}]}}
{"op":"add","kind":"mission","name":"clash","fields":{"map":"plain","teams":[{"control":"player"},{"control":"none"}]}}
)";

}  // namespace

void StudioTest::TearDown() {
  if (!HasFailure()) return;
  desktop.shot(std::string("failed-") +
               ::testing::UnitTest::GetInstance()->current_test_info()->name());
}

void StudioTest::create(std::string_view from_template, std::string_view edits) {
  formats::Content content = must(project::load_template(from_template));
  must(project::apply_script(content, edits));
  std::filesystem::create_directories(project.parent_path());
  must(project::Project::create(project, content));
}

void StudioTest::create_plain(std::string_view more_edits) {
  create("blank", std::string(plain_edits).append(more_edits));
}

void StudioTest::launch() {
  Words command{program("sandtable-studio"), "--answer"};
  if (!project.empty()) command.push_back(project);
  studio_.emplace(command, desktop.environment);
  // A tooltip that lies where the pointer arrives would take the click, and needs time to go.
  desktop.before_press = [this] { std::ignore = screen(); };
  await("active", ::testing::EndsWith("Sandtable"));
  find("status/saved");
}

void StudioTest::quit() {
  desktop.before_press = nullptr;
  key("ctrl+q");
  EXPECT_EQ(studio_->wait(), 0);
}

std::map<std::string, Control> StudioTest::ask(const std::string& question) {
  studio_->write_line(question);
  std::map<std::string, Control> controls;
  for (auto line = studio_->read_line(); line != ""; line = studio_->read_line()) {
    if (!line)
      throw std::runtime_error(fmt::format("the studio ended with status {}", studio_->wait()));
    std::istringstream fields(*line);
    std::string name;
    Control control;
    std::getline(fields, name, '\t');
    fields >> control.corner.x >> control.corner.y >> control.size.x >> control.size.y >>
        control.enabled;
    std::getline(fields.ignore(), control.value);
    controls[name] = control;  // a dialog's controls come after those that it covers
  }
  return controls;
}

std::map<std::string, Control> StudioTest::screen() { return ask("screen"); }

Control StudioTest::find(const std::string& name) {
  Control now;
  wait_until(name, [&] {
    auto controls = screen();
    now = controls[name];
    if (now.enabled && now.size.y < 8) {  // it has scrolled out of its window
      const Control& window = controls[name.substr(0, name.find('/'))];
      desktop.click(window.at(0.3), MouseButton::wheel_down);
    }
    return now.enabled && now.size.y >= 8;
  });
  return now;
}

std::string StudioTest::value(const std::string& name) { return screen()[name].value; }

void StudioTest::await(const std::string& name, const ::testing::Matcher<std::string>& wanted) {
  std::string last = "absent";
  try {
    wait_until(name + " that " + ::testing::DescribeMatcher<std::string>(wanted), [&] {
      const auto controls = screen();
      return controls.contains(name) && wanted.Matches(last = controls.at(name).value);
    });
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("{}; it was {}", error.what(), last));
  }
}

void StudioTest::await_gone(const std::string& name) {
  wait_until(name + " to go", [&] { return !shows(name); });
}

void StudioTest::click(const std::string& name, MouseButton button, int times) {
  desktop.click(find(name).at(), button, times);
  std::ignore = screen();
}

void StudioTest::insist(const std::string& what, const std::function<void()>& act,
                        const std::function<bool()>& took) {
  act();
  wait_until(what, [&, acted = std::chrono::steady_clock::now()]() mutable {
    // The time is read first, so that a slow answer is never a reason to act again.
    const bool overdue = std::chrono::steady_clock::now() - acted > std::chrono::seconds(3);
    if (took()) return true;
    if (overdue) {
      act();
      acted = std::chrono::steady_clock::now();
    }
    return false;
  });
}

void StudioTest::enter(const std::string& name, const std::string& text) {
  ScreenPoint aim;
  insist(
      name + " to take typing", [&] { desktop.click(aim = find(name).at()); },
      [&] {
        auto controls = screen();
        const Control& focus = controls["focus"];
        // Only a field of the active window has anything typed.
        return controls.contains("typed") && aim.y >= focus.corner.y && aim.y < focus.at(1, 1).y;
      });
  key("ctrl+a");
  if (text.empty()) key("BackSpace");
  desktop.type(text + "\n");
  std::ignore = screen();
}

void StudioTest::drag(const std::string& name, ScreenPoint to) {
  const ScreenPoint from = find(name).at();
  desktop.drag({from, {(from.x + to.x) / 2, (from.y + to.y) / 2}, to});
  std::ignore = screen();
}

void StudioTest::choose(const std::string& name, const std::string& option) {
  insist(
      "the menu of " + name + " to offer " + option, [&] { click(name); },
      [&] { return shows("menu/" + option); });
  take(option);
}

void StudioTest::take(const std::string& option) {
  const std::string item = "menu/" + option;
  // A menu ignores a click that comes as it opens.
  const ScreenPoint at = find(item).at();
  wait_until(item + " to be taken", [&] {
    desktop.glide({{at.x - 2, at.y}, at});
    if (!shows(item)) return true;
    key("Return");
    return !shows(item);
  });
}

void StudioTest::menu(const std::string& title, const std::string& item) {
  choose("menu/" + title, item);
}

void StudioTest::await_dialog(const std::string& title) {
  await("active", ::testing::StartsWith(title));
}

void StudioTest::confirm(const std::string& button) {
  if (shows("preview/caption")) await("preview/caption", ::testing::Ne(""));
  std::string title;
  wait_until("a dialog", [&] {
    title = value("active");
    return !title.empty() && !title.ends_with("– Sandtable");
  });
  insist(
      title + " to close", [&] { click("button/" + button); },
      [&] { return value("active") != title; });
  await("active");
}

void StudioTest::choose_file(const std::string& title, const std::filesystem::path& file) {
  await("active", title);
  const auto type_name = [&] {
    key("ctrl+l");
    key("ctrl+a");
    desktop.type(file);
  };
  insist(file.string() + " to be typed", type_name, [&] { return value("typed") == file; });
  // The chooser ignores Enter while it is still reading the folder.
  insist(
      "the file chooser to close", [&] { key("Return"); },
      [&] { return value("active") != title; });
  await("active");
}

ScreenPoint StudioTest::ground(Metres place) {
  find("view");
  const auto answer = ask(fmt::format("ground {} {}", place.x, place.z));
  if (answer.empty())
    throw std::runtime_error(fmt::format("{}, {} is not in view", place.x, place.z));
  return answer.at("ground").corner;
}

void StudioTest::click_ground(Metres place, MouseButton button, int times) {
  desktop.click(ground(place), button, times);
  std::ignore = screen();
}

void StudioTest::drag_ground(const std::vector<Metres>& path) {
  std::vector<ScreenPoint> points;
  points.reserve(path.size());
  for (const Metres place : path) points.push_back(ground(place));
  desktop.drag(points);
  std::ignore = screen();
}

formats::Content StudioTest::stored() const {
  return must(project::Project::open(project)).content();
}

sim::Terrain StudioTest::stored_terrain(std::string_view map) const {
  const formats::Content content = stored();
  const auto* record = content.named<formats::Map>(map);
  if (!record) throw std::runtime_error(fmt::format("there is no map {}", map));
  return project::authored_terrain(content, *record);
}

std::vector<formats::Placement> StudioTest::stored_units(std::string_view mission) const {
  const formats::Content content = stored();
  std::vector<formats::Placement> units;
  for (const auto* unit :
       content.all<formats::Placement>(content.named<formats::Mission>(mission)->id)) {
    units.push_back(*unit);
  }
  std::ranges::sort(units, {}, &formats::Placement::at);
  return units;
}

Finished StudioTest::command_line(Words arguments) const {
  arguments.insert(arguments.begin(), program("sandtable"));
  return run_program(arguments, desktop.environment);
}

}  // namespace sandtable::tests

#include <wx/log.h>

#include <cstdio>
#include <future>

#include "formats/base/version.hpp"
#include "project/templates/templates.hpp"
#include "studio/app/answers.hpp"
#include "studio/app/shell.hpp"
#include "studio/panels/kit/theme.hpp"
#include "studio/tools/files.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

namespace fs = std::filesystem;

constexpr int exit_bad_input = 2;
constexpr std::string_view usage = R"(Makes real-time strategy games.
Usage: sandtable-studio [OPTIONS] [PROJECT]

Positionals:
  PROJECT    A .sandtable file; without one, the last project or else a sample

Options:
  --answer   Say on standard output what is on the screen, when asked on standard input
  --version  Print the version
  --help     Print this
)";

Result<project::Project> first_project(const fs::path& named, const Preferences& preferences) {
  if (!named.empty()) return project::Project::open(named);
  for (const RecentProject& recent : preferences.recent) {
    if (auto project = project::Project::open(recent.path)) return project;
  }
  const fs::path sample = sample_project_file();
  if (std::error_code ignored; fs::exists(sample, ignored)) return project::Project::open(sample);
  return create_project(sample, project::all_templates().front().name, project::IfExists::refuse);
}

int refuse(std::string_view message) {
  fmt::print(stderr, "sandtable-studio: {}\n", message);
  return exit_bad_input;
}

int run(char** program, const fs::path& file, bool answers) {
  runtime::choose_window_system();
  const std::string language = preferred_language();
  speak(language.empty() ? system_language() : language);
  Preferences preferences = load_preferences(preferences_file());
  // The project loads while the toolkit starts.
  auto loading = std::async(std::launch::async, first_project, file, preferences);
  // The arguments are kept from wxWidgets, which would recode them by the locale.
  int only_name = 1;
  wxApp::SetInstance(new wxApp);
  const bool has_display = wxEntryStart(only_name, program);
  Result<project::Project> project = loading.get();
  if (!project) return refuse(project.error().message);
  if (!has_display) return refuse("no X11 display can be opened");
  wxLog::SetLogLevel(wxLOG_Warning);
  use_theme(preferences.theme);
  auto* shell = new Shell(std::move(*project), std::move(preferences));
  if (answers) answer_questions(shell->studio());
  return wxTheApp->OnRun();
}

}  // namespace
}  // namespace sandtable::studio

int main(int count, char** words) {
  using namespace sandtable::studio;
  std::filesystem::path file;
  bool answers = false;
  for (const std::string_view word : std::span(words, count).subspan(1)) {
    if (word == "--help" || word == "-h" || word == "--version") {
      fmt::print("{}", word == "--version"
                           ? fmt::format("{}\n", sandtable::formats::product_version())
                           : std::string(usage));
      return 0;
    }
    if (word == "--answer") {
      answers = true;
    } else if (word.starts_with('-') || !file.empty()) {
      return refuse(fmt::format("unexpected argument '{}'\n{}", word, usage));
    } else {
      file = word;
    }
  }
  // Every edit is already on disk, so nothing waits for jobs that may still be running.
  std::quick_exit(run(words, file, answers));
}

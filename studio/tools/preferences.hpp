#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/base/result.hpp"
#include "formats/records/record.hpp"
#include "runtime/render/camera.hpp"

namespace sandtable::studio {

// A project that was open, and what was in view.
struct RecentProject {
  std::filesystem::path path;
  formats::RecordId opened{};
  std::optional<runtime::Camera> camera;
};

// What the studio remembers for a user. None of it is in any project.
struct Preferences {
  std::string theme = "dark";  // "dark", "light" or "desktop"
  std::string workspace;
  std::map<std::string, std::string> layouts;  // by workspace
  int window_width = 0, window_height = 0;     // zero is maximised
  std::vector<RecentProject> recent;           // newest first

  // Moves it to the front of `recent`.
  void remember(RecentProject project);
  [[nodiscard]] const RecentProject* recall(const std::filesystem::path& path) const;
};

[[nodiscard]] std::filesystem::path preferences_file();
// Where a first launch makes its sample project.
[[nodiscard]] std::filesystem::path sample_project_file();

// A missing or damaged file gives the defaults.
[[nodiscard]] Preferences load_preferences(const std::filesystem::path& file);
[[nodiscard]] Result<> save_preferences(const Preferences& preferences,
                                        const std::filesystem::path& file);

}  // namespace sandtable::studio

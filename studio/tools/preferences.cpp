#include "studio/tools/preferences.hpp"

#include <nlohmann/json.hpp>

#include "formats/base/files.hpp"
#include "formats/base/platform.hpp"

namespace sandtable::studio {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr std::size_t recent_limit = 8;

Preferences parse(std::string_view text) {
  const json saved = json::parse(text);
  Preferences preferences{saved.at("theme"), saved.at("workspace"), saved.at("layouts"),
                          saved.at("window").at(0), saved.at("window").at(1)};
  for (const json& entry : saved.at("recent")) {
    RecentProject& project = preferences.recent.emplace_back(
        RecentProject{entry.at("path").get<std::string>(), entry.at("opened")});
    if (!entry.contains("camera")) continue;
    const std::array<double, 6> camera = entry.at("camera");
    project.camera = {camera[0], camera[1], camera[2], camera[3], camera[4], camera[5]};
  }
  return preferences;
}

}  // namespace

void Preferences::remember(RecentProject project) {
  project.path = fs::absolute(project.path).lexically_normal();
  std::erase_if(recent, [&](const RecentProject& known) { return known.path == project.path; });
  recent.insert(recent.begin(), std::move(project));
  recent.resize(std::min(recent.size(), recent_limit));
}

const RecentProject* Preferences::recall(const fs::path& path) const {
  const auto found =
      std::ranges::find(recent, fs::absolute(path).lexically_normal(), &RecentProject::path);
  return found == recent.end() ? nullptr : &*found;
}

fs::path preferences_file() { return formats::user_settings_folder() / "studio.json"; }

fs::path sample_project_file() { return formats::user_data_folder() / "sample.sandtable"; }

Preferences load_preferences(const fs::path& file) {
  const Result<Bytes> bytes = formats::read_file(file, 1 << 20);
  if (!bytes) return {};
  try {
    return parse(formats::as_text(*bytes));
  } catch (const json::exception&) {
    return {};
  }
}

Result<> save_preferences(const Preferences& preferences, const fs::path& file) {
  json recent = json::array();
  for (const RecentProject& project : preferences.recent) {
    recent.push_back({{"path", project.path.string()}, {"opened", project.opened}});
    if (const auto& camera = project.camera) {
      recent.back()["camera"] = {camera->x,        camera->y,       camera->z,
                                 camera->distance, camera->bearing, camera->pitch};
    }
  }
  const json saved{{"theme", preferences.theme},
                   {"workspace", preferences.workspace},
                   {"layouts", preferences.layouts},
                   {"window", {preferences.window_width, preferences.window_height}},
                   {"recent", recent}};
  std::error_code ignored;  // writing reports it
  fs::create_directories(file.parent_path(), ignored);
  return formats::write_file(
      file, formats::as_bytes(saved.dump(2, ' ', false, json::error_handler_t::replace)));
}

}  // namespace sandtable::studio

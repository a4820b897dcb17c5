#include "project/shipping/bundle.hpp"

#include <algorithm>
#include <array>

#include "formats/base/platform.hpp"
#include "formats/fonts/fonts.hpp"

namespace sandtable::project {
namespace {

namespace fs = std::filesystem;

// These, and all that they load, belong to the player's system: they work with its drivers, its
// themes and its sound server.
constexpr auto desktop_libraries =
    std::to_array<std::string_view>({"libgtk-3.so.0", "libGL.so.1", "libEGL.so.1", "libasound.so.2",
                                     "libpulse-simple.so.0", "libstdc++.so.6"});

Result<> copy_into(const std::set<fs::path>& files, const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  for (const fs::path& file : files) {
    fs::copy_file(file, folder / file.filename(), fs::copy_options::overwrite_existing, error);
    if (error)
      return fail("{}: cannot copy it to {}: {}", file.string(), folder.string(), error.message());
  }
  return {};
}

}  // namespace

Result<std::set<fs::path>> libraries_to_bundle(std::span<const fs::path> programs) {
  std::set<fs::path> needed;
  for (const fs::path& program : programs) {
    const auto libraries = formats::libraries_of(program);
    if (!libraries) return fail("{}: it, or a library that it needs, is missing", program.string());
    needed.insert(libraries->begin(), libraries->end());
  }
  std::set<fs::path> present;
  for (const fs::path& library : needed) {
    if (std::ranges::count(desktop_libraries, library.filename().string()) == 0) continue;
    present.insert(library.filename());
    for (const fs::path& loaded : formats::libraries_of(library).value_or(std::vector<fs::path>()))
      present.insert(loaded.filename());
  }
  std::erase_if(needed,
                [&](const fs::path& library) { return present.contains(library.filename()); });
  return needed;
}

Result<> bundle(std::span<const fs::path> programs, std::string_view text, const fs::path& prefix) {
  const auto libraries = libraries_to_bundle(programs);
  if (!libraries) return failure(libraries);
  return copy_into(*libraries, prefix / "lib/sandtable").and_then([&] {
    return copy_into(formats::font_files_for(text), prefix / "share/sandtable/fonts");
  });
}

}  // namespace sandtable::project

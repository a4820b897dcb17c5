#pragma once

#include <filesystem>
#include <set>
#include <span>

#include "formats/base/result.hpp"

// What the programs need beyond a Linux desktop with GTK 3, OpenGL and sound.
namespace sandtable::project {

[[nodiscard]] Result<std::set<std::filesystem::path>> libraries_to_bundle(
    std::span<const std::filesystem::path> programs);

// Copies those, and the fonts for `text`, to where programs in `prefix`/bin look for them.
[[nodiscard]] Result<> bundle(std::span<const std::filesystem::path> programs,
                              std::string_view text, const std::filesystem::path& prefix);

}  // namespace sandtable::project

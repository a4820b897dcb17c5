#pragma once

#include <filesystem>

#include "project/edits/edit.hpp"

namespace sandtable::project {

inline constexpr std::string_view archive_extension = ".tar.gz";

// Makes a PNG or JPEG the game's icon. Only its pixels are kept.
[[nodiscard]] Result<> import_icon(Content& content, const std::filesystem::path& file);

[[nodiscard]] bool is_exported_game(const std::filesystem::path& folder);

// Writes all that players need into a folder, or into an archive if `target` ends as one does. It
// replaces files of the same names and leaves others alone. It does not validate.
[[nodiscard]] Result<> export_game(const Content& content, std::string_view untitled,
                                   const std::filesystem::path& target);

}  // namespace sandtable::project

#pragma once

#include <filesystem>

#include "project/edits/edit.hpp"

// The form of a project that git holds: lossless, sorted, one record a line.
namespace sandtable::project {

[[nodiscard]] bool is_text_folder(const std::filesystem::path& folder);

// Errors name the file and line.
[[nodiscard]] Result<Content> read_text_folder(const std::filesystem::path& folder);

// Writes the files that differ and removes those of an earlier export that are no longer needed.
// Files that are not part of the text form, such as .git, are left alone.
[[nodiscard]] Result<> write_text_folder(const Content& content,
                                         const std::filesystem::path& folder);

}  // namespace sandtable::project

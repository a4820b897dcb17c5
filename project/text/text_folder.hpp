#pragma once

#include <filesystem>

#include "project/edits/edit.hpp"

// The form of a project that git holds: lossless, sorted, one record a line.
namespace sandtable::project {

[[nodiscard]] bool is_text_folder(const std::filesystem::path& folder);

// Which half of each conflict that git has marked is read. With none, a marker is an error.
enum class Half : std::uint8_t { none, first, second };

// Errors name the file and line.
[[nodiscard]] Result<Content> read_text_folder(const std::filesystem::path& folder,
                                               Half half = Half::none);

struct TextPlace {
  std::filesystem::path file;
  std::size_t line = 1;
};
// Where a record stands in `source` if that is a text folder, else where it would in one.
[[nodiscard]] TextPlace place_in_text(const Content& content, RecordId id,
                                      const std::filesystem::path& source);

// Writes the files that differ and removes those of an earlier export that are no longer needed.
// Files that are not part of the text form, such as .git, are left alone.
[[nodiscard]] Result<> write_text_folder(const Content& content,
                                         const std::filesystem::path& folder);

}  // namespace sandtable::project

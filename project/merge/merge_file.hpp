#pragma once

#include <filesystem>
#include <vector>

#include "formats/base/result.hpp"

// Git merges a text folder one file at a time. This is its driver.
namespace sandtable::project {

struct MergedFile {
  std::string text;                    // with git's markers around what is in conflict
  std::vector<std::string> conflicts;  // for people
};

// `path` is the file's name in the folder, which says what it holds. `base` is empty for a file
// that both sides added.
[[nodiscard]] Result<MergedFile> merge_file(const std::filesystem::path& path,
                                            std::string_view base, std::string_view ours,
                                            std::string_view theirs);

}  // namespace sandtable::project

#pragma once

#include <filesystem>

#include "project/edits/edit.hpp"

// Edits as JSON Lines: see docs/edits.md.
namespace sandtable::project {

struct ScriptReport {
  std::size_t edits = 0;
  std::vector<std::string> notes;  // such as what referred to a deleted record
  std::vector<std::pair<RecordId, std::filesystem::path>> imported_models;
};

// Files that the script names are found from `folder`. An error starts "line N: ".
[[nodiscard]] Result<ScriptReport> apply_script(Content& content, std::string_view script,
                                                const std::filesystem::path& folder = {});

[[nodiscard]] std::vector<std::string_view> script_ops();

}  // namespace sandtable::project

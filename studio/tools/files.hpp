#pragma once

#include "studio/tools/session.hpp"

namespace sandtable::studio {

inline constexpr std::string_view project_extension = ".sandtable";

// A free name for what is imported from `file`.
[[nodiscard]] std::string name_for(const Content& content, Kind kind,
                                   const std::filesystem::path& file);

// Makes the folders that it needs.
[[nodiscard]] Result<project::Project> create_project(const std::filesystem::path& file,
                                                      std::string_view from_template,
                                                      project::IfExists if_exists);

}  // namespace sandtable::studio

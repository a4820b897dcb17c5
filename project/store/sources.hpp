#pragma once

#include "project/store/project.hpp"

// Where imported models came from. It is kept in the project's notes, so no path is shared.
namespace sandtable::project {

// Call it after each import or re-import: it notes the file and its present time and size.
[[nodiscard]] Result<> remember_source(Project& project, RecordId model,
                                       const std::filesystem::path& file);

[[nodiscard]] std::optional<std::filesystem::path> source_of(const Project& project,
                                                             RecordId model);

// The models whose source files have changed since they were remembered.
[[nodiscard]] std::vector<RecordId> stale_models(const Project& project);

}  // namespace sandtable::project

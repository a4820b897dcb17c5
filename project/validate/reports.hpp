#pragma once

#include <filesystem>

#include "project/validate/validate.hpp"

namespace sandtable::project {

enum class ReportFormat : std::uint8_t { text, json, sarif, junit };

// The findings in `content`, which was read from `source`. It has no final line end.
[[nodiscard]] std::string findings_report(const Content& content,
                                          const std::vector<Finding>& findings,
                                          const std::filesystem::path& source, ReportFormat format);

}  // namespace sandtable::project

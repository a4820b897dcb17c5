#pragma once

#include <filesystem>

#include "project/validate/validate.hpp"

namespace sandtable::project {

enum class ReportFormat : std::uint8_t { text, json, sarif, junit };

[[nodiscard]] Result<ReportFormat> report_format(std::string_view name);

// The findings in `content`, which was read from `source`, each with its file and line in the text
// form. For a run of tests, `passed` are those without findings. It has no final line end.
[[nodiscard]] std::string findings_report(const Content& content,
                                          const std::vector<Finding>& findings,
                                          const std::filesystem::path& source, ReportFormat format,
                                          const std::optional<std::vector<RecordId>>& passed = {});

}  // namespace sandtable::project

#pragma once

#include <span>

#include "project/edits/edit.hpp"

namespace sandtable::project {

struct TemplateInfo {
  std::string_view name;
  std::string_view title;
  std::string_view summary;
};

// The default comes first.
[[nodiscard]] std::span<const TemplateInfo> all_templates();

// The content of a new project, for Project::create. Templates are part of the program.
[[nodiscard]] Result<Content> load_template(std::string_view name);

}  // namespace sandtable::project

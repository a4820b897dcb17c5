#include "studio/tools/files.hpp"

#include "project/edits/records.hpp"
#include "project/templates/templates.hpp"

namespace sandtable::studio {

std::string name_for(const Content& content, Kind kind, const std::filesystem::path& file) {
  const formats::KindInfo& info = formats::describe(kind);
  const std::string stem = file.stem().string();
  return project::free_name(content, kind, formats::check_name(info, stem) ? stem : info.name);
}

Result<project::Project> create_project(const std::filesystem::path& file,
                                        std::string_view from_template,
                                        project::IfExists if_exists) {
  const Result<Content> content = project::load_template(from_template);
  if (!content) return failure(content);
  std::error_code ignored;  // creating the file reports it
  std::filesystem::create_directories(file.parent_path(), ignored);
  return project::Project::create(file, *content, if_exists);
}

}  // namespace sandtable::studio

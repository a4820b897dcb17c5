#include "project/merge/linked_folder.hpp"

#include <algorithm>

#include "project/merge/diff.hpp"
#include "project/text/text_folder.hpp"

namespace sandtable::project {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view link_note = "linked_folder";

// Text folders too, so that they outlast any release.
fs::path base_folder(const fs::path& project_file, std::string_view which = "folder") {
  return fs::path(project_file.string() + ".base") / which;
}

// Without one, nothing counts as deleted and every difference is a conflict: nothing is lost.
Content read_base(const fs::path& project_file, std::string_view which = "folder") {
  return read_text_folder(base_folder(project_file, which)).value_or(Content{});
}

bool same(const Content& a, const Content& b) { return describe_differences(a, b).empty(); }

// `other` is the second reading of a folder with conflict markers.
Result<> write_base(const fs::path& project_file, const Content& folder,
                    const Content* other = nullptr) {
  std::error_code absent;
  if (other == nullptr) fs::remove_all(base_folder(project_file, "other"), absent);
  const auto written =
      other != nullptr ? write_text_folder(*other, base_folder(project_file, "other")) : Result<>{};
  return written ? write_text_folder(folder, base_folder(project_file)) : written;
}

}  // namespace

fs::path linked_folder(const Project& project) {
  const std::string noted = project.note(link_note);
  return noted.empty() ? fs::path()
                       : (fs::absolute(project.path()).parent_path() / noted).lexically_normal();
}

Result<> link_folder(Project& project, const fs::path& folder) {
  std::error_code error;
  if (!folder.empty() && fs::exists(folder, error) && !is_text_folder(folder) &&
      !(fs::is_directory(folder, error) && fs::is_empty(folder, error)))
    return fail("{}: it is neither empty nor a text folder", folder.string());
  if (!folder.empty() && fs::equivalent(folder, linked_folder(project), error)) return {};
  for (const std::string_view which : {"folder", "other"})
    fs::remove_all(base_folder(project.path(), which), error);
  // Relative, so that a checkout may be moved with its project.
  const fs::path home = fs::absolute(project.path()).parent_path();
  return project.set_note(
      link_note, folder.empty()
                     ? ""
                     : fs::absolute(folder).lexically_normal().lexically_proximate(home).string());
}

Result<Merged> Pull::merged_into(const Content& ours, const Choices& choices) const {
  if (!other_branch) return merge(base, ours, folder, choices);
  // The halves differ only where git found a conflict. With no base, each such difference is one.
  auto first = merge({}, folder, *other_branch, choices);
  if (!first) return first;
  auto second = merge(base, ours, first->content, choices);
  if (!second) return second;
  for (Conflict& conflict : first->conflicts) {
    if (std::ranges::count(second->conflicts, conflict.key, &Conflict::key) == 0)
      second->conflicts.push_back(std::move(conflict));
  }
  return second;
}

Result<std::optional<Pull>> look_for_pull(const fs::path& project_file, const fs::path& folder) {
  if (!is_text_folder(folder)) return std::nullopt;
  Pull pull{read_base(project_file)};
  auto read = read_text_folder(folder);
  if (!read) {
    read = read_text_folder(folder, Half::first);
    auto other = read ? read_text_folder(folder, Half::second) : read;
    if (!other) return failure(other);
    pull.other_branch = std::move(*other);
  }
  pull.folder = std::move(*read);
  const bool known =
      same(pull.base, pull.folder) &&
      (!pull.other_branch || same(read_base(project_file, "other"), *pull.other_branch));
  if (known) return std::nullopt;
  return pull;
}

Result<Change> take_in(Project& project, const Pull& pull, const Choices& choices) {
  auto change = project.apply({"Take in the text folder", [&](Content& content) -> Result<> {
                                 auto merged = pull.merged_into(content, choices);
                                 if (merged) content = std::move(merged->content);
                                 return done(merged);
                               }});
  if (!change) return change;
  const auto written =
      write_base(project.path(), pull.folder, pull.other_branch ? &*pull.other_branch : nullptr);
  return written ? change : failure(written);
}

Result<> push(const Project& project) {
  const fs::path folder = linked_folder(project);
  if (folder.empty()) return fail("{}: it is not linked to a text folder", project.path().string());
  const auto pull = look_for_pull(project.path(), folder);
  if (!pull) return failure(pull);
  if (*pull) return fail("{}: it has changes that the project has not taken in", folder.string());
  const auto written = write_text_folder(project.content(), folder);
  return written ? write_base(project.path(), project.content()) : written;
}

}  // namespace sandtable::project

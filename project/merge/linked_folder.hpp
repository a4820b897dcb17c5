#pragma once

#include "project/merge/merge.hpp"
#include "project/store/project.hpp"

// A project may be linked to a text folder. What the folder held when the two last agreed is kept
// beside the project, and is the base for merging what a pull or a checkout brings.
namespace sandtable::project {

// Empty if it is not linked.
[[nodiscard]] std::filesystem::path linked_folder(const Project& project);
// The folder may be new, empty or a text folder, whose content then comes in with the next pull.
// An empty path unlinks.
[[nodiscard]] Result<> link_folder(Project& project, const std::filesystem::path& folder);

// What the folder has that the project has not taken in.
struct Pull {
  Content base, folder;
  // If git left conflict markers, `folder` reads their first halves and this their second.
  std::optional<Content> other_branch;

  // With the project's content. Its conflicts are to be settled by `Choices`.
  [[nodiscard]] Result<Merged> merged_into(const Content& ours, const Choices& choices = {}) const;
};

// Nothing if the folder is as it was. It reads only files, so it may run on another thread.
[[nodiscard]] Result<std::optional<Pull>> look_for_pull(const std::filesystem::path& project_file,
                                                        const std::filesystem::path& folder);
// One step of history. With markers in the folder, a push should follow to clear them.
[[nodiscard]] Result<Change> take_in(Project& project, const Pull& pull, const Choices& choices);
// Writes the folder. Refuses while it holds something that has not been taken in.
[[nodiscard]] Result<> push(const Project& project);

}  // namespace sandtable::project

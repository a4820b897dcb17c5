#pragma once

#include "project/merge/merge.hpp"
#include "studio/panels/panel.hpp"

// The linked text folder, and comparing and merging with other projects.
namespace sandtable::studio {

// Writes a change that could not be written, then takes in and writes the linked folder.
void save_project(Studio& studio);
void choose_folder_to_link(Studio& studio);
void unlink_folder(Studio& studio);
[[nodiscard]] bool is_linked(Studio& studio);
void compare_with(Studio& studio);
void merge_with(Studio& studio);

// Notices a pull or a checkout in the linked folder, and takes it in.
class FolderWatcher {
 public:
  explicit FolderWatcher(Studio& studio);

 private:
  void look();

  Studio& studio_;
  std::size_t seen_ = 0, handled_ = 0;  // stamps of the folder's files
  Worker worker_;
  wxTimer timer_;
  Subscription subscription_;
};

// merge_dialogs.cpp

// Nothing if the user cancels. It asks only if there are conflicts.
[[nodiscard]] std::optional<project::Choices> settle_conflicts(
    wxWindow& parent, std::span<const project::Conflict> conflicts, const std::string& theirs);
void show_differences(Studio& studio, const Content& other, const std::string& name);

}  // namespace sandtable::studio

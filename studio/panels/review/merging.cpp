#include "studio/panels/review/merging.hpp"

#include <gtk/gtk.h>
#include <wx/dirdlg.h>

#include "project/merge/linked_folder.hpp"
#include "project/text/text_folder.hpp"
#include "studio/panels/kit/dialogs.hpp"
#include "studio/panels/project_files.hpp"
#include "studio/tools/files.hpp"

namespace sandtable::studio {
namespace {

namespace fs = std::filesystem;

constexpr int look_milliseconds = 1000;

// Changes when any file does, git's own aside.
std::size_t stamp_of(const fs::path& folder) {
  std::size_t stamp = 1;
  std::error_code error, gone;
  for (fs::recursive_directory_iterator file(folder, error), end; !error && file != end;
       file.increment(error)) {
    if (file->path().filename().string().starts_with('.')) file.disable_recursion_pending();
    if (file->is_directory(gone)) continue;
    stamp += std::hash<std::string>()(
        fmt::format("{} {} {}", file->path().string(), file->file_size(gone),
                    file->last_write_time(gone).time_since_epoch().count()));
  }
  return stamp;
}

// Runs `work` as a job. Nothing if it was cancelled, or failed and said so.
template <class T>
std::optional<T> obtain(Studio& studio, std::string_view title, std::function<Result<T>()> work) {
  std::optional<T> value;
  run_job(studio.window, title, [&, work = std::move(work)](const Progress&) -> Task {
    return [&, result = work()] {
      if (studio.session.check(result)) value.emplace(*result);
    };
  });
  return value;
}

// Returns whether the project now has all that the folder holds.
bool take_in_folder(Studio& studio) {
  Session& session = studio.session;
  const auto found = obtain<std::optional<project::Pull>>(
      studio, "Reading the text folder",
      [file = session.project().path(), folder = linked_folder(session.project())] {
        return project::look_for_pull(file, folder);
      });
  if (!found || !*found) return found.has_value();
  const project::Pull& pull = **found;
  const auto merged = pull.merged_into(session.content());
  if (!session.check(merged)) return false;
  const auto choices = settle_conflicts(studio.window, merged->conflicts, "The text folder");
  if (!choices) {
    studio.notify("The text folder has changes that are not taken in. Ctrl+S asks again.");
    return false;
  }
  if (!session.take(take_in(session.project(), pull, *choices))) return false;
  studio.notify("Took in the text folder's changes. Ctrl+Z undoes that.");
  return !pull.other_branch || session.check(push(session.project()));
}

struct Other {
  std::string name;
  Content content;
};

std::optional<Other> choose_other(Studio& studio, std::string_view title) {
  const auto file =
      choose_file_to_open(studio.window, title,
                          {{"Projects, or a text folder's files", {project_extension, ".jsonl"}}});
  if (!file) return std::nullopt;
  return obtain<Other>(studio, "Reading the project", [file = *file]() -> Result<Other> {
    if (file.extension() == ".jsonl") {
      return project::read_text_folder(file.parent_path()).map([&](const Content& content) {
        return Other{file.parent_path().filename().string(), content};
      });
    }
    const auto opened = project::Project::open(file);
    if (!opened) return failure(opened);
    return Other{file.filename().string(), opened->content()};
  });
}

}  // namespace

bool is_linked(Studio& studio) { return !linked_folder(studio.session.project()).empty(); }

void save_project(Studio& studio) {
  Session& session = studio.session;
  if (!session.retry()) return;
  if (!is_linked(studio)) return studio.notify("Every change is saved as you make it.");
  if (take_in_folder(studio) && session.check(push(session.project())))
    studio.notify("Wrote the text folder " + linked_folder(session.project()).string());
}

void choose_folder_to_link(Studio& studio) {
  wxDirDialog dialog(&studio.window, "Link to a text folder",
                     to_wx(beside_project(studio, {}, {}).parent_path().string()));
  if (dialog.ShowModal() != wxID_OK) return;
  if (studio.session.check(link_folder(studio.session.project(), from_wx(dialog.GetPath()))))
    save_project(studio);
}

void unlink_folder(Studio& studio) {
  if (studio.session.check(link_folder(studio.session.project(), {})))
    studio.notify("The project is no longer linked. The folder is as it was.");
}

void compare_with(Studio& studio) {
  if (const auto other = choose_other(studio, "Compare with"))
    show_differences(studio, other->content, other->name);
}

void merge_with(Studio& studio) {
  Session& session = studio.session;
  const auto theirs = choose_other(studio, "Merge in");
  if (!theirs) return;
  const auto ancestor = choose_other(studio, "The version that both began from");
  if (!ancestor &&
      !ask(studio.window, "Merge without a common version?",
           "Then nothing counts as deleted, and you choose wherever the two differ.", "Merge")) {
    return;
  }
  const Content base = ancestor ? ancestor->content : Content();
  const auto trial = project::merge(base, session.content(), theirs->content);
  if (!session.check(trial)) return;
  const auto choices = settle_conflicts(studio.window, trial->conflicts, theirs->name);
  if (!choices) return;
  const auto change = [base, theirs, choices](Content& content) {
    auto merged = project::merge(base, content, theirs->content, *choices);
    if (merged) content = std::move(merged->content);
    return project::done(merged);
  };
  if (session.apply({"Merge " + theirs->name, change})) studio.notify("Merged " + theirs->name);
}

FolderWatcher::FolderWatcher(Studio& studio) : studio_(studio), worker_(studio.deliver) {
  timer_.Bind(wxEVT_TIMER, [this](wxTimerEvent&) { look(); });
  // The timer stops while there is no link, so that an idle studio sleeps. A link comes by way of a
  // dialog or another program, and after either the window is activated.
  studio.window.Bind(wxEVT_ACTIVATE, [this](wxActivateEvent& event) {
    event.Skip();
    timer_.Start(look_milliseconds);
  });
  subscription_ = studio.session.changed.listen([this](const News& news) {
    if (news.opened) timer_.Start(look_milliseconds);
  });
  timer_.Start(look_milliseconds);
}

// Git writes one file at a time, so the folder is read only once it has been still for a moment.
void FolderWatcher::look() {
  const auto occupied = [this] {
    return gtk_grab_get_current() || wxWindow::GetCapture() || studio_.workbench.playing();
  };
  if (!is_linked(studio_)) return timer_.Stop();
  if (worker_.busy() || occupied()) return;
  const project::Project& project = studio_.session.project();
  worker_.run([this, occupied, seen = seen_, handled = handled_, file = project.path(),
               folder = linked_folder(project)]() -> Task {
    const std::size_t stamp = stamp_of(folder);
    if (stamp != seen || stamp == handled) return [this, stamp] { seen_ = stamp; };
    return [this, occupied, stamp, pull = project::look_for_pull(file, folder)] {
      if (occupied() || !is_linked(studio_)) return;
      handled_ = stamp;
      if (!pull) return studio_.notify("The text folder cannot be read: " + pull.error().message);
      if (*pull) take_in_folder(studio_);
    };
  });
}

}  // namespace sandtable::studio

#pragma once

#include "studio/panels/kit/wx.hpp"
#include "studio/tools/worker.hpp"

// The small modal dialogs.
namespace sandtable::studio {

void tell(wxWindow& parent, std::string_view title, std::string_view text);
// Whether the user chose `action` rather than Cancel.
[[nodiscard]] bool ask(wxWindow& parent, std::string_view title, std::string_view text,
                       std::string_view action);

struct FileKind {
  std::string_view title;
  std::vector<std::string_view> extensions;  // with their dots
};

[[nodiscard]] std::optional<std::filesystem::path> choose_file_to_open(
    wxWindow& parent, std::string_view title, const std::vector<FileKind>& kinds);
// Adds an extension if the name lacks one of the kinds', and asks before naming a file that exists.
[[nodiscard]] std::optional<std::filesystem::path> choose_file_to_save(
    wxWindow& parent, std::string_view title, const std::filesystem::path& suggestion,
    const std::vector<FileKind>& kinds);

// A job names each step as it starts it, with the share of the work that is done. False means that
// the job has been cancelled, and may return anything.
using Progress = std::function<bool(std::string_view step, double share)>;

// Runs `job` on another thread, where it may use only what it owns, and then the task that it
// returns on this one. One that takes long shows its progress. Cancelling drops its result at once.
void run_job(wxWindow& parent, std::string_view title, std::function<Task(const Progress&)> job);

// Adds Cancel, unless `action` is empty, and the default button, then sizes the dialog.
wxButton& finish_dialog(wxDialog& dialog, wxSizer* body, std::string_view action);

}  // namespace sandtable::studio

#include "studio/panels/kit/dialogs.hpp"

#include <wx/filedlg.h>

#include <future>

#include "formats/records/value_text.hpp"
#include "studio/panels/kit/canvas.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

namespace fs = std::filesystem;

wxWindow* owner_of(wxWindow& window) { return wxGetTopLevelParent(&window); }

bool show_message(wxWindow& parent, std::string_view title, std::string_view text,
                  std::string_view action) {
  constexpr int width = 480, margin = 18;
  wxDialog dialog(owner_of(parent), wxID_ANY, to_wx(translated(title)));
  int height = 0;
  auto* body = new Canvas(&dialog, "message", [&](Painter& painter) {
    const int inside = width - margin * 2;
    height = margin + painter.paragraph({margin, margin}, inside, translated(title),
                                        {painter.colours.text, Face::strong});
    height += 12 + painter.paragraph({margin, height + 8}, inside, translated(text),
                                     {painter.colours.text});
    painter.height = height;
    painter.add({"text", painter.visible, std::string(text)});
  });
  body->takes_focus = false;
  std::ignore = body->spots();  // measures the text
  body->SetMinSize({width, std::min(height, 420)});
  auto* sizer = new wxBoxSizer(wxVERTICAL);
  sizer->Add(body);
  finish_dialog(dialog, sizer, action).SetFocus();
  return dialog.ShowModal() == wxID_OK;
}

// GTK matches patterns by case, and files from other systems are often in capitals.
wxString wildcard(const std::vector<FileKind>& kinds) {
  wxString all;
  for (const FileKind& kind : kinds) {
    wxString patterns;
    for (const std::string_view extension : kind.extensions) {
      patterns += "*" + to_wx(extension) + ";*" + to_wx(extension).Upper() + ";";
    }
    all += to_wx(translated(kind.title)) + "|" + patterns.RemoveLast() + "|";
  }
  return all.RemoveLast();
}

struct JobState {
  std::mutex mutex;
  std::string step;
  double share = 0;
  bool cancelled = false;
};

// Returns whether the job ended before the user cancelled it.
bool show_progress(wxWindow& parent, std::string_view title, JobState& state,
                   const std::future<Task>& result) {
  wxDialog dialog(owner_of(parent), wxID_ANY, to_wx(translated(title)));
  int beats = 0;
  auto* body = new Canvas(&dialog, "progress", [&](Painter& painter) {
    const std::scoped_lock lock(state.mutex);
    const wxRect track(18, 48, painter.visible.width - 36, 6);
    painter.text({18, 16, track.width, 22},
                 translated(state.step) + std::string(beats / 8 % 4, '.'), {painter.colours.text});
    painter.fill(track, painter.colours.line, 3);
    const int done = std::max(static_cast<int>(track.width * state.share), 8);
    painter.fill({track.x, track.y, done, track.height}, painter.colours.accent, 3);
    painter.add({"step", track, state.step});
  });
  body->SetMinSize({380, 64});
  auto* sizer = new wxBoxSizer(wxVERTICAL);
  sizer->Add(body);
  sizer->Add(new wxButton(&dialog, wxID_CANCEL, to_label(menu_text("Cancel"))),
             wxSizerFlags().Right().Border(wxALL, 12));
  dialog.SetSizerAndFit(sizer);
  dialog.CentreOnParent();
  wxTimer timer;
  timer.Bind(wxEVT_TIMER, [&](wxTimerEvent&) {
    ++beats;
    body->Refresh();
    const bool ready = result.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    if (ready && dialog.IsModal()) dialog.EndModal(wxID_OK);
  });
  timer.Start(50);
  return dialog.ShowModal() == wxID_OK;
}

}  // namespace

void tell(wxWindow& parent, std::string_view title, std::string_view text) {
  show_message(parent, title, text, {});
}

bool ask(wxWindow& parent, std::string_view title, std::string_view text, std::string_view action) {
  return show_message(parent, title, text, action);
}

std::optional<fs::path> choose_file_to_open(wxWindow& parent, std::string_view title,
                                            const std::vector<FileKind>& kinds) {
  wxFileDialog dialog(owner_of(parent), to_wx(translated(title)), {}, {},
                      wildcard(kinds) + to_wx(fmt::format("|{}|*", tr("All files"))), wxFD_OPEN);
  if (dialog.ShowModal() != wxID_OK) return std::nullopt;
  return from_wx(dialog.GetPath());
}

std::optional<fs::path> choose_file_to_save(wxWindow& parent, std::string_view title,
                                            const fs::path& suggestion,
                                            const std::vector<FileKind>& kinds) {
  wxFileDialog dialog(owner_of(parent), to_wx(translated(title)),
                      to_wx(suggestion.parent_path().string()),
                      to_wx(suggestion.filename().string()), wildcard(kinds), wxFD_SAVE);
  if (dialog.ShowModal() != wxID_OK) return std::nullopt;
  fs::path file = from_wx(dialog.GetPath());
  const std::string name = formats::lower_case(file.filename().string());
  if (std::ranges::none_of(kinds, [&](const FileKind& kind) {
        return std::ranges::any_of(kind.extensions,
                                   [&](auto ending) { return name.ends_with(ending); });
      })) {
    file += kinds.at(std::max(dialog.GetFilterIndex(), 0)).extensions.front();
  }
  std::error_code ignored;  // writing reports it
  if (fs::exists(file, ignored) &&
      !ask(parent, "Replace the file?",
           tr("{} exists, and all that it holds would be lost.", file.filename().string()),
           "Replace")) {
    return std::nullopt;
  }
  return file;
}

void run_job(wxWindow& parent, std::string_view title, std::function<Task(const Progress&)> job) {
  const auto state = std::make_shared<JobState>();
  state->step = title;
  std::packaged_task<Task()> task([state, job = std::move(job)] {
    return job([&](std::string_view step, double share) {
      const std::scoped_lock lock(state->mutex);
      state->step = step;
      state->share = share;
      return !state->cancelled;
    });
  });
  std::future<Task> result = task.get_future();
  std::thread(std::move(task)).detach();
  const bool quick = result.wait_for(std::chrono::milliseconds(200)) == std::future_status::ready;
  if (quick || show_progress(parent, title, *state, result)) return result.get()();
  const std::scoped_lock lock(state->mutex);
  state->cancelled = true;
}

wxButton& finish_dialog(wxDialog& dialog, wxSizer* body, std::string_view action) {
  auto* buttons = new wxBoxSizer(wxHORIZONTAL);
  if (!action.empty()) {
    buttons->Add(new wxButton(&dialog, wxID_CANCEL, to_label(menu_text("Cancel"))),
                 wxSizerFlags().Border(wxRIGHT, 8));
  }
  auto* confirm =
      new wxButton(&dialog, wxID_OK, to_label(menu_text(action.empty() ? "OK" : action)));
  confirm->SetDefault();
  buttons->Add(confirm);
  auto* all = new wxBoxSizer(wxVERTICAL);
  all->Add(body, wxSizerFlags(1).Expand());
  all->Add(buttons, wxSizerFlags().Right().Border(wxALL, 12));
  dialog.SetSizerAndFit(all);
  dialog.CentreOnParent();
  return *confirm;
}

}  // namespace sandtable::studio

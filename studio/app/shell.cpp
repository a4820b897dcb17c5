#include "studio/app/shell.hpp"

#include <gtk/gtk.h>
#include <wx/dnd.h>

#include "studio/app/bars.hpp"
#include "studio/app/command_list.hpp"
#include "studio/panels/kit/canvas.hpp"
#include "studio/panels/kit/dialogs.hpp"
#include "studio/panels/kit/icons.hpp"
#include "studio/panels/project_files.hpp"

namespace sandtable::studio {
namespace {

void deliver(const Task& task) { wxTheApp->CallAfter(task); }

class FileDrop final : public wxFileDropTarget {
 public:
  explicit FileDrop(Studio& studio) : studio_(studio) {}

  // The program that is dragging waits for this to return, so the dialogs come afterwards.
  bool OnDropFiles(wxCoord /*x*/, wxCoord /*y*/, const wxArrayString& files) override {
    deliver([&studio = studio_, files] {
      studio.workbench.stop();
      for (const wxString& file : files) take_file(studio, from_wx(file));
    });
    return true;
  }

 private:
  Studio& studio_;
};

}  // namespace

Shell::Shell(project::Project project, Preferences preferences)
    : wxFrame(nullptr, wxID_ANY, {}),
      preferences_(std::move(preferences)),
      session_(std::move(project)),
      workbench_(session_, runtime::View::create(*this), deliver),
      findings_(session_, deliver),
      studio_{session_,
              workbench_,
              findings_,
              graph_,
              timeline_,
              projector_,
              commands_,
              preferences_,
              *this,
              deliver,
              [this](std::string notice) { notify(std::move(notice)); },
              [this](std::string_view panel) { docks_->show(panel); }},
      docks_(new Docks(this, studio_)),
      toolbar_(new Canvas(this, "toolbar",
                          [this](Painter& painter) { draw_toolbar(painter, studio_); })),
      status_bar_(
          new Canvas(this, "status",
                     [this](Painter& painter) { draw_status_bar(painter, studio_, notice_); })),
      recent_(new wxMenu) {
  add_commands(studio_, *docks_);
  SetMenuBar(make_menu_bar(commands_, recent_));
  wxIcon badge;
  badge.CopyFromBitmap(icon("sculpt", palette().accent, 64, 1));
  SetIcon(badge);
  SetDropTarget(new FileDrop(studio_));
  for (Canvas* bar : {toolbar_, status_bar_}) {
    bar->is_bar = true;
    bar->takes_focus = false;
    bar->redraw_on(workbench_.changed);
    bar->redraw_on(docks_->changed);
  }
  status_bar_->redraw_on(workbench_.pointer_moved);
  status_bar_->redraw_on(findings_.changed);
  toolbar_->SetMinSize({-1, 40});
  status_bar_->SetMinSize({-1, 26});
  auto* sizer = new wxBoxSizer(wxVERTICAL);
  sizer->Add(toolbar_, wxSizerFlags().Expand());
  sizer->Add(docks_, wxSizerFlags(1).Expand());
  sizer->Add(status_bar_, wxSizerFlags().Expand());
  SetSizer(sizer);
  SetMinSize({900, 540});
  const bool maximised = preferences_.window_width <= 0;
  SetClientSize(maximised ? wxGetClientDisplayRect().GetSize() - wxSize(0, 48)
                          : wxSize(preferences_.window_width, preferences_.window_height));
  if (maximised) Maximize();
  Layout();

  subscriptions_ = {
      workbench_.changed.listen([this] { deliver([this] { leave_watching(); }); }),
      docks_->changed.listen([this] { projector_.switch_on(docks_->has_pane("timeline")); }),
      session_.changed.listen([this](const News& news) { on_news(news); }),
      session_.failed.listen([this](const std::string& why) { report_failure(why); })};
  notice_timer_.Bind(wxEVT_TIMER, [this](wxTimerEvent&) { notify({}); });
  recent_->Bind(wxEVT_MENU, [this](wxCommandEvent& event) {
    open_project(studio_,
                 std::filesystem::path(preferences_.recent.at(event.GetId() - wxID_FILE1).path));
  });
  Bind(wxEVT_CLOSE_WINDOW, &Shell::on_close, this);
  Bind(wxEVT_ACTIVATE, [this](wxActivateEvent& event) {
    event.Skip();
    if (event.GetActive()) session_.refresh();
  });
  Bind(wxEVT_SYS_COLOUR_CHANGED, [this](wxSysColourChangedEvent& event) {
    event.Skip();
    Refresh();
  });
  wxTheApp->Bind(wxEVT_KEY_DOWN, &Shell::on_unused_key, this);

  workbench_.view().window().Hide();  // until the map panel takes it in
  recall_view(studio_);
  remember_view(studio_);
  docks_->enter(preferences_.workspace);
  if (session_.content().base()) studio_.show_panel("mod");
  on_news({.opened = true});
  // Otherwise the menus are first laid out one pixel wide, and GTK complains.
  const GtkAllocation whole{0, 0, GetSize().x, GetSize().y};
  gtk_widget_set_allocation(GetHandle(), &whole);
  Show();
  (session_.map() && workbench_.view().window().IsShownOnScreen() ? workbench_.view().window()
                                                                  : *docks_)
      .SetFocus();
}

// The menus' shortcuts miss plain letters, which GTK takes for typing, and floating panels.
void Shell::on_unused_key(wxKeyEvent& event) {
  auto* window = dynamic_cast<wxWindow*>(event.GetEventObject());
  const bool never_types = window == &workbench_.view().window() || dynamic_cast<Canvas*>(window);
  if (!never_types || dynamic_cast<wxDialog*>(wxGetTopLevelParent(window))) return event.Skip();
  const auto pressed = [&](std::string_view shortcut) {
    wxAcceleratorEntry keys;
    return !shortcut.empty() && keys.FromString(to_wx(shortcut)) &&
           keys.GetKeyCode() == event.GetKeyCode() && keys.GetFlags() == event.GetModifiers();
  };
  if (pressed("Esc") && !workbench_.playing()) return workbench_.escape();
  if (pressed("Ctrl+Y")) return commands_.run("edit.redo");
  for (const std::string& id : commands_.ids_from({})) {
    if (pressed(commands_[id].shortcut)) return commands_.run(id);
  }
  event.Skip();
}

void Shell::on_news(const News& news) {
  if (news.of_content()) notify({});
  if (!news.opened) return;
  SetTitle(to_wx(session_.project().path().stem().string() + " – Sandtable"));
  // Whoever opened a project goes on to add it to the recent ones.
  deliver([this] {
    list_recent();
    save();
  });
}

void Shell::leave_watching() {
  if (docks_->workspace().name != watching_workspace || workbench_.playing()) return;
  docks_->enter("Graph");
  graph_.show_start();
}

void Shell::notify(std::string notice) {
  notice_ = std::move(notice);
  if (!notice_.empty()) notice_timer_.StartOnce(10'000);
  status_bar_->Refresh();
}

// The failure may come in the middle of a gesture or a grid's event, so the dialog waits for that.
void Shell::report_failure(const std::string& message) {
  status_bar_->Refresh();
  if (std::exchange(reporting_, true)) return;
  deliver([this, message, unwritten = session_.failed_to_write()] {
    const bool rescue = unwritten && ask(*this, "Your last change was not saved",
                                         message +
                                             "\n\nThe file is as it was. Save As keeps the project "
                                             "and this change in a new one.",
                                         "Save As…");
    if (!unwritten) tell(*this, "That could not be done", message);
    reporting_ = false;
    if (rescue) save_project_as(studio_);
  });
}

void Shell::list_recent() {
  while (recent_->GetMenuItemCount() > 0) recent_->Destroy(recent_->FindItemByPosition(0));
  int id = wxID_FILE1;
  for (const RecentProject& project : preferences_.recent) {
    recent_->Append(id++, to_label(project.path.string()));
  }
}

void Shell::save() {
  docks_->remember();
  const wxSize size = IsMaximized() ? wxSize() : GetClientSize();
  preferences_.window_width = size.x;
  preferences_.window_height = size.y;
  if (const Result<> saved = save_preferences(preferences_, preferences_file()); !saved) {
    notify("The layout cannot be remembered: " + saved.error().message);
  }
}

void Shell::on_close(wxCloseEvent& event) {
  if (event.CanVeto() && !may_leave_project(studio_)) return event.Veto();
  workbench_.stop();
  projector_.switch_on(false);
  remember_view(studio_);
  save();
  wxTheApp->ExitMainLoop();
}

}  // namespace sandtable::studio

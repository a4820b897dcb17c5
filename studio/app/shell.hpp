#pragma once

#include "studio/panels/models/source_watcher.hpp"
#include "studio/panels/review/merging.hpp"

namespace sandtable::studio {

class Canvas;
class Docks;

// The main window. Closing it ends the event loop.
class Shell final : public wxFrame {
 public:
  Shell(project::Project project, Preferences preferences);

  [[nodiscard]] Studio& studio() { return studio_; }

 private:
  void on_unused_key(wxKeyEvent& event);
  void on_news(const News& news);
  void leave_watching();
  void notify(std::string notice);
  void report_failure(const std::string& message);
  void list_recent();
  void save();
  void on_close(wxCloseEvent& event);

  Preferences preferences_;
  Session session_;
  Workbench workbench_;
  Findings findings_;
  GraphEditor graph_{session_};
  TimelineEditor timeline_{session_};
  Projector projector_{session_, workbench_, timeline_};
  Commands commands_;
  Studio studio_;
  SourceWatcher source_watcher_{studio_};
  FolderWatcher folder_watcher_{studio_};
  Docks* docks_;
  Canvas *toolbar_, *status_bar_;
  wxMenu* recent_;
  std::string notice_;
  wxTimer notice_timer_;
  bool reporting_ = false;
  std::vector<Subscription> subscriptions_;
};

}  // namespace sandtable::studio

#include "studio/panels/models/source_watcher.hpp"

#include <gio/gio.h>

#include "project/edits/models.hpp"
#include "project/store/sources.hpp"

namespace sandtable::studio {
namespace {

constexpr int quiet_milliseconds = 500;  // for the exporter to finish writing

}  // namespace

SourceWatcher::SourceWatcher(Studio& studio)
    : studio_(studio),
      worker_(studio.deliver),
      subscription_(studio.session.changed.listen([this](const News& news) {
        if (news.opened) worker_.cancel();
        if (news.opened || news.change.touches(Kind::model)) check_soon();
      })) {
  timer_.Bind(wxEVT_TIMER, [this](wxTimerEvent&) {
    if (studio_.workbench.pressed() || worker_.busy()) return check_soon();
    watch_sources();
    import_next();
  });
  check_soon();
}

void SourceWatcher::check_soon() { timer_.StartOnce(quiet_milliseconds); }

// GIO takes paths as bytes, where wxWidgets' watcher would recode them by the locale.
void SourceWatcher::watch_sources() {
  const auto changed = +[](GFileMonitor*, GFile*, GFile*, GFileMonitorEvent, SourceWatcher* self) {
    self->refused_.clear();
    self->check_soon();
  };
  auto known = std::exchange(monitors_, {});
  for (const Record* model : studio_.session.content().all(Kind::model)) {
    const auto source = project::source_of(studio_.session.project(), model->id);
    if (!source || monitors_.contains(*source) || monitors_.insert(known.extract(*source)).inserted)
      continue;
    GFile* file = g_file_new_for_path(source->c_str());
    GFileMonitor* monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, nullptr, nullptr);
    g_object_unref(file);
    if (monitor == nullptr) continue;
    g_signal_connect(monitor, "changed", G_CALLBACK(changed), this);
    monitors_[*source] = std::shared_ptr<void>(monitor, g_object_unref);
  }
}

void SourceWatcher::import_next() {
  Session& session = studio_.session;
  std::vector<RecordId> stale = project::stale_models(session.project());
  std::erase_if(stale, [this](RecordId model) { return refused_.contains(model); });
  if (stale.empty()) return;
  const RecordId model = stale.front();
  worker_.run([this, model, before = session.content(),
               file = *project::source_of(session.project(), model)]() -> Task {
    Content after = before;
    const Result<> read = project::reimport_model(after, model, file);
    const std::string name = before.find(model)->name;
    return [this, model, file, read, name,
            edit = project::prepared_edit("Re-import " + name, before, after)] {
      check_soon();
      if (studio_.workbench.pressed() || studio_.session.content().find(model) == nullptr) return;
      if (read && studio_.session.apply(edit) &&
          studio_.session.check(project::remember_source(studio_.session.project(), model, file))) {
        return studio_.notify(
            fmt::format("Re-imported {}, as {} has changed", name, file.filename().string()));
      }
      refused_.insert(model);
      if (!read)
        studio_.notify(fmt::format("{} is kept as it was. {}", name, read.error().message));
    };
  });
}

}  // namespace sandtable::studio

#include "studio/tools/session.hpp"

#include <algorithm>
#include <sstream>

#include "formats/records/value_text.hpp"

namespace sandtable::studio {
namespace {

constexpr std::string_view flags_note = "studio.flags";

bool openable(const Record* record) {
  return record && (record->kind == Kind::mission || record->kind == Kind::map);
}

}  // namespace

// Ids are hashes, so these small numbers are free.
RecordId layer_of_team(sim::TeamIndex team) { return static_cast<RecordId>(0x100 + team); }
RecordId layer_of_kind(Kind kind) { return static_cast<RecordId>(0x200 + static_cast<int>(kind)); }

Session::Session(project::Project project) : project_(std::move(project)) { start(); }

void Session::replace(project::Project project) {
  project_ = std::move(project);
  start();
  changed.send({.opened = true, .selection = true, .flags = true});
}

void Session::start() {
  opened_ = first_openable();
  selection_.clear();

  unwritten_.reset();
  flags_.clear();
  std::istringstream note(project_.note(flags_note));
  int flag = 0;
  for (std::uint64_t id = 0; note >> flag >> id;) {
    flags_.emplace(flag == 0 ? Flag::hidden : Flag::locked, static_cast<RecordId>(id));
  }
}

RecordId Session::first_openable() const {
  for (const Kind kind : {Kind::mission, Kind::map}) {
    if (const auto listed = content().listed(kind); !listed.empty()) return listed.front()->id;
  }
  return RecordId::none;
}

bool Session::take(Result<formats::Change> change) {
  if (!check(change)) return false;
  if (change->empty()) return true;
  News news{std::move(*change)};
  news.selection = std::erase_if(selection_, [&](RecordId id) { return !content().find(id); }) > 0;
  if (!content().find(opened_)) {
    // Undoing a new mission should leave its map in view.
    RecordId next = first_openable();
    for (const formats::RecordChange& record : news.change.records) {
      const auto* gone = formats::as<formats::Mission>(record.before.get());
      if (gone && gone->id == opened_ && content().find(gone->map)) next = gone->map;
    }
    news.opened = next != opened_;
    opened_ = next;
  }
  changed.send(news);
  return true;
}

bool Session::apply(const Edit& edit) {
  // A locked file fails before the edit is tried, which leaves it as sound as far as is known.
  bool sound = true;
  auto change = project_.apply({edit.label, [&](Content& content) {
                                  Result<> result = edit.change(content);
                                  sound = result.has_value();
                                  return result;
                                }});
  if (change) unwritten_.reset();
  failing_to_write_ = !change && sound;
  if (failing_to_write_) unwritten_ = edit;
  const bool taken = take(std::move(change));
  failing_to_write_ = false;
  return taken;
}

bool Session::retry() { return !unwritten_ || apply(Edit(*unwritten_)); }

bool Session::add(std::string label, std::function<Result<RecordIds>(Content&)> change) {
  const auto added = std::make_shared<RecordIds>();
  const auto note_ids = [added, change = std::move(change)](Content& content) {
    return change(content).map([&](RecordIds ids) { *added = std::move(ids); });
  };
  if (!apply({std::move(label), note_ids})) return false;
  if (added->size() == 1 && openable(content().find(added->front()))) open(added->front());
  select(*added);
  return true;
}

bool Session::add_one(std::string label, std::function<Result<RecordId>(Content&)> change) {
  return add(std::move(label), [change = std::move(change)](Content& content) {
    return change(content).map([](RecordId id) { return RecordIds{id}; });
  });
}

bool Session::undo() { return take(project_.undo()); }
bool Session::redo() { return take(project_.redo()); }
bool Session::go_to(std::size_t applied) { return take(project_.go_to(applied)); }

void Session::refresh() {
  if (Result<formats::Change> change = project_.refresh()) take(std::move(change));
}

bool Session::save_as(const std::filesystem::path& path, project::IfExists if_exists) {
  if (!check(project_.save_as(path, if_exists))) return false;
  changed.send({.opened = true});
  return retry();
}

void Session::open(RecordId id) {
  const Record* record = content().find(id);
  if (record && !openable(record)) {
    if (map() && record->owner == map()->id) return;
    record = content().find(record->owner);
  }
  if (!openable(record) || record->id == opened_) return;
  opened_ = record->id;
  selection_.clear();
  changed.send({.opened = true, .selection = true});
}

const formats::Mission* Session::mission() const {
  return content().find<formats::Mission>(opened_);
}

const formats::Map* Session::map() const {
  return content().find<formats::Map>(mission() ? mission()->map : opened_);
}

bool Session::selected(RecordId id) const { return std::ranges::binary_search(selection_, id); }

bool Session::in_selection(const Record& record) const {
  const auto* unit = formats::as<formats::Placement>(&record);
  return selected(record.id) || (unit && selected(unit->group));
}

const Record* Session::only_selected() const {
  return selection_.size() == 1 ? content().find(selection_.front()) : nullptr;
}

void Session::select(RecordIds ids) {
  std::erase_if(ids, [&](RecordId id) { return !content().find(id); });
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  if (ids == selection_) return;
  selection_ = std::move(ids);
  changed.send({.selection = true});
}

void Session::set_flag(Flag flag, RecordId record_or_layer, bool on) {
  flags_.erase({flag, record_or_layer});
  if (on) flags_.emplace(flag, record_or_layer);
  std::string note;
  for (const auto& [kind, id] : flags_) {
    note += fmt::format("{} {}\n", static_cast<int>(kind), static_cast<std::uint64_t>(id));
  }
  check(project_.set_note(flags_note, note));
  // What cannot be seen or is locked must not be moved or deleted by accident.
  std::erase_if(selection_, [&](RecordId id) { return under_flag(flag, *content().find(id)); });
  changed.send({.selection = true, .flags = true});
}

bool Session::has_flag(Flag flag, RecordId record_or_layer) const {
  return flags_.contains({flag, record_or_layer});
}

bool Session::under_flag(Flag flag, const Record& record) const {
  if (flags_.empty()) return false;
  if (const auto* unit = formats::as<formats::Placement>(&record)) {
    if (has_flag(flag, unit->group) || has_flag(flag, layer_of_team(unit->team))) return true;
  }
  return has_flag(flag, record.id) || has_flag(flag, layer_of_kind(record.kind));
}

std::string count_text(const Content& content, const RecordIds& ids) {
  const Record* first = ids.empty() ? nullptr : content.find(ids.front());
  if (!first) return "nothing";
  if (ids.size() == 1) return formats::short_title(content, *first);
  const bool alike = std::ranges::all_of(ids, [&](RecordId id) {
    const Record* record = content.find(id);
    return record && record->kind == first->kind;
  });
  if (alike && first->kind == Kind::node) return counted(ids.size(), "node");
  return counted(ids.size(), alike && first->kind == Kind::placement ? "unit" : "object");
}

}  // namespace sandtable::studio

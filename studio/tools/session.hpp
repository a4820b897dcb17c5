#pragma once

#include <set>

#include "formats/records/records.hpp"
#include "project/store/project.hpp"
#include "sim/scenario/limits.hpp"
#include "studio/tools/signal.hpp"
#include "studio/tools/wording.hpp"

namespace sandtable::studio {

using formats::Content;
using formats::Kind;
using formats::Record;
using formats::RecordId;
using project::Edit;
using RecordIds = std::vector<RecordId>;

// What has just changed in a session.
struct News {
  formats::Change change;
  bool opened = false;  // another project, mission or map is open, so anything may differ
  bool selection = false;
  bool flags = false;  // something was hidden, shown, locked or unlocked

  [[nodiscard]] bool of_records() const { return opened || !change.records.empty(); }
  [[nodiscard]] bool of_content() const { return opened || !change.empty(); }
};

enum class Flag : std::uint8_t { hidden, locked };

// Stands for all of a team's units, or all objects of a kind, where an id is flagged.
[[nodiscard]] RecordId layer_of_team(sim::TeamIndex team);
[[nodiscard]] RecordId layer_of_kind(Kind kind);

// The open project, with the mission or map being worked on and the selection. Every change to the
// project goes through it. Calls that return false have reported why through `failed`.
class Session {
 public:
  explicit Session(project::Project project);
  void replace(project::Project project);

  [[nodiscard]] const Content& content() const { return project_.content(); }
  // For its path, history and notes.
  [[nodiscard]] project::Project& project() { return project_; }
  [[nodiscard]] const project::Project& project() const { return project_; }

  bool apply(const Edit& edit);
  // Applies an edit that adds records, and selects those.
  bool add(std::string label, std::function<Result<RecordIds>(Content&)> change);
  bool add_one(std::string label, std::function<Result<RecordId>(Content&)> change);
  bool undo();
  bool redo();
  bool go_to(std::size_t applied);
  // Takes in what another program has changed in the file. If that fails, so will the next edit.
  void refresh();
  // Tells of a change that was made through project().
  bool take(Result<formats::Change> change);

  // Whether an edit was sound but could not be written, and none has been written since.
  [[nodiscard]] bool has_unwritten_edit() const { return unwritten_.has_value(); }
  // Whether that is what `failed` is reporting at this moment.
  [[nodiscard]] bool failed_to_write() const { return failing_to_write_; }
  // Tries to write that edit again, if there is one.
  bool retry();
  // Carries on in a copy, and retries there.
  bool save_as(const std::filesystem::path& path, project::IfExists if_exists);

  template <class T>
  bool check(const Result<T>& result) const {
    if (!result) failed.send(result.error().message);
    return result.has_value();
  }

  // Opens a mission or map, or the one that a record belongs to.
  void open(RecordId id);
  [[nodiscard]] RecordId opened() const { return opened_; }
  // Each is null if there is none. A mission's map is open along with it.
  [[nodiscard]] const formats::Mission* mission() const;
  [[nodiscard]] const formats::Map* map() const;

  // Sorted, and all of them exist.
  [[nodiscard]] const RecordIds& selection() const { return selection_; }
  [[nodiscard]] bool selected(RecordId id) const;
  // Whether it is selected, or is a unit of a selected group.
  [[nodiscard]] bool in_selection(const Record& record) const;
  // The one selected record, or null.
  [[nodiscard]] const Record* only_selected() const;
  void select(RecordIds ids);

  // Flags are kept with this copy of the project, outside its history.
  void set_flag(Flag flag, RecordId record_or_layer, bool on);
  [[nodiscard]] bool has_flag(Flag flag, RecordId record_or_layer) const;
  // Whether it, its group or its layer has the flag.
  [[nodiscard]] bool under_flag(Flag flag, const Record& record) const;
  // Neither hidden nor locked, so that the mouse may take it.
  [[nodiscard]] bool within_reach(const Record& record) const {
    return !under_flag(Flag::hidden, record) && !under_flag(Flag::locked, record);
  }

  Signal<const News&> changed;
  Signal<const std::string&> failed;

 private:
  [[nodiscard]] RecordId first_openable() const;
  void start();

  project::Project project_;
  RecordId opened_{};
  RecordIds selection_;
  std::set<std::pair<Flag, RecordId>> flags_;
  std::optional<Edit> unwritten_;
  bool failing_to_write_ = false;
};

// "3 units", "5 objects" or one record's title, for the labels of edits.
[[nodiscard]] std::string count_text(const Content& content, const RecordIds& ids);

}  // namespace sandtable::studio

#include "project/store/project.hpp"

#include <SQLiteCpp/Transaction.h>

#include "formats/mods/patch.hpp"
#include "project/store/history.hpp"
#include "project/store/project_file.hpp"

namespace sandtable::project {
namespace {

namespace fs = std::filesystem;
using SQLite::Database;
using SQLite::TransactionBehavior;

using Notes = std::map<std::string, std::string, std::less<>>;

// What the file held when it had this data version.
struct State {
  std::optional<std::int64_t> version;
  Content content;
  Content stored;  // what the tables hold: of a mod, only its differences
  StoredHistory history;
  std::shared_ptr<const Notes> notes;
};

Result<State> read_state(Database& database, const Content& last) {
  auto stored = read_content(database);
  auto content = stored ? formats::working_form(*stored, last.base()) : stored;
  if (!content) return failure(content);
  Notes notes;
  for (SQLite::Statement rows(database, "SELECT key, text FROM note"); rows.executeStep();) {
    notes[rows.getColumn(0).getString()] = rows.getColumn(1).getString();
  }
  return State{data_version(database), std::move(*content), std::move(*stored),
               StoredHistory::read(database), std::make_shared<const Notes>(std::move(notes))};
}

void write_note(Database& database, std::string_view key, std::string_view text) {
  SQLite::Statement statement(database, text.empty() ? "DELETE FROM note WHERE key = ?"
                                                     : "REPLACE INTO note VALUES (?, ?)");
  statement.bind(1, std::string(key));
  if (!text.empty()) statement.bind(2, std::string(text));
  statement.exec();
}

}  // namespace

struct Project::Parts {
  fs::path path;
  std::unique_ptr<Database> database;
  State state;

  Result<> connect() {
    if (database && !has_moved(*database)) return {};
    auto opened = open_database(path);
    if (!opened) return failure(opened);
    database = std::move(*opened);
    state.version.reset();
    return {};
  }

  // Runs `work` in a transaction, on a copy of the state that is up to date with the file. The
  // copy takes the state's place only once the transaction has been committed.
  Result<Change> transact(TransactionBehavior behaviour,
                          const std::function<Result<>(State&)>& work) {
    State next;
    const auto committed = guarded(path, [&]() -> Result<> {
      if (auto connected = connect(); !connected) return connected;
      SQLite::Transaction transaction(*database, behaviour);
      auto current =
          state.version == data_version(*database) ? state : read_state(*database, state.content);
      if (!current) return failure(path.string(), current);
      next = std::move(*current);
      if (auto worked = work(next); !worked) return worked;
      transaction.commit();
      return {};
    });
    if (!committed) return failure(committed);
    Change change = difference(state.content, next.content);
    state = std::move(next);
    return change;
  }

  Result<Change> travel(const std::function<Result<std::size_t>(const History&)>& destination) {
    return transact(TransactionBehavior::IMMEDIATE, [&](State& next) -> Result<> {
      auto stored = destination(next.history.summary())
                        .and_then([&](std::size_t to) { return next.history.go_to(*database, to); })
                        .and_then([&](const TouchedRows& rows) {
                          return reread_rows(*database, next.stored, rows);
                        });
      auto content = stored ? formats::working_form(*stored, next.content.base()) : stored;
      if (!content) return failure(path.string(), content);
      next.content = std::move(*content);
      next.stored = std::move(*stored);
      return {};
    });
  }
};

Project::Project(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Project::Project(Project&& other) noexcept = default;
Project& Project::operator=(Project&& other) noexcept = default;
Project::~Project() = default;

Result<Project> Project::create(const fs::path& path, const Content& content, IfExists if_exists) {
  const auto stored = stored_form(content);
  if (!stored) return failure(path.string(), stored);
  const auto written =
      guarded(path, [&] { return write_database(*new_database(*stored), path, if_exists); });
  if (!written) return failure(written);
  return open(path);
}

Result<Project> Project::open(const fs::path& path) {
  auto parts = std::make_unique<Parts>(Parts{.path = path});
  const auto read =
      parts->transact(TransactionBehavior::DEFERRED, [](State&) { return Result<>{}; });
  if (!read) return failure(read);
  return Project(std::move(parts));
}

const fs::path& Project::path() const { return parts_->path; }
const Content& Project::content() const { return parts_->state.content; }
const History& Project::history() const { return parts_->state.history.summary(); }

Result<Change> Project::apply(const Edit& edit) {
  return parts_->transact(TransactionBehavior::IMMEDIATE, [&](State& next) -> Result<> {
    if (auto changed = edit.change(next.content); !changed) return changed;
    const auto stored =
        formats::settle_base(next.content).and_then([&] { return stored_form(next.content); });
    if (!stored) return failure(stored);
    const Change change = difference(next.stored, *stored);
    if (!change.empty())
      next.history.record(*parts_->database, edit.label, next.stored, *stored, change);
    next.stored = *stored;
    return {};
  });
}

Result<Change> Project::undo() {
  return parts_->travel([](const History& history) -> Result<std::size_t> {
    if (history.applied == 0) return fail("there is nothing to undo");
    return history.applied - 1;
  });
}

Result<Change> Project::redo() {
  return parts_->travel([](const History& history) -> Result<std::size_t> {
    if (history.applied == history.labels.size()) return fail("there is nothing to redo");
    return history.applied + 1;
  });
}

Result<Change> Project::go_to(std::size_t applied) {
  return parts_->travel([&](const History& history) -> Result<std::size_t> {
    if (applied > history.labels.size()) return fail("the history has no step {}", applied);
    return applied;
  });
}

Result<Change> Project::refresh() {
  // While another process is writing there is nothing to take in yet, and no reason to wait.
  Database& database = *parts_->database;
  database.setBusyTimeout(0);
  bool stale = false;
  std::ignore = guarded(path(), [&] {
    stale = has_moved(database) || parts_->state.version != data_version(database);
    return Result<>{};
  });
  database.setBusyTimeout(lock_patience_ms);
  if (!stale) return Change{};
  return parts_->transact(TransactionBehavior::DEFERRED, [](State&) { return Result<>{}; });
}

Result<> Project::save_as(const fs::path& path, IfExists if_exists) {
  Database& original = *parts_->database;
  // The file serves only if it can be read and still holds what is in memory.
  auto written = guarded(path, [&]() -> Result<> {
    const SQLite::Transaction reading(original);
    if (parts_->state.version != data_version(original)) return fail("it has changed");
    return write_database(original, path, if_exists);
  });
  if (!written) {
    written = guarded(path, [&] {
      const auto rescue = new_database(parts_->state.stored);
      for (const auto& [key, text] : *parts_->state.notes) write_note(*rescue, key, text);
      return write_database(*rescue, path, if_exists);
    });
  }
  if (!written) return written;
  auto copy = open(path);
  if (!copy) return failure(copy);
  copy->parts_->state.content = content();  // the same, and callers hold pointers into it
  copy->parts_->state.stored = parts_->state.stored;
  parts_ = std::move(copy->parts_);
  return {};
}

std::string Project::note(std::string_view key) const {
  const auto found = parts_->state.notes->find(key);
  return found != parts_->state.notes->end() ? found->second : std::string();
}

Result<> Project::set_note(std::string_view key, std::string_view text) {
  if (note(key) == text) return {};
  return guarded(path(), [&] {
    write_note(*parts_->database, key, text);
    auto notes = std::make_shared<Notes>(*parts_->state.notes);
    (*notes)[std::string(key)] = text;
    parts_->state.notes = std::move(notes);
    return Result<>{};
  });
}

}  // namespace sandtable::project

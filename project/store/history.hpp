#pragma once

#include "project/store/project.hpp"
#include "project/store/tables.hpp"

// The steps of history, kept in the file as SQLite changesets. Only this folder includes it.
namespace sandtable::project {

class StoredHistory {
 public:
  static void create_tables(SQLite::Database& database);
  [[nodiscard]] static StoredHistory read(SQLite::Database& database);

  [[nodiscard]] const History& summary() const { return summary_; }

  // Writes the change as a new step. Steps that were undone are dropped, and so are the oldest
  // once there are too many.
  void record(SQLite::Database& database, const std::string& label, const Content& before,
              const Content& after, const Change& change);

  // Undoes or redoes steps in the tables until `applied` of them are.
  [[nodiscard]] Result<TouchedRows> go_to(SQLite::Database& database, std::size_t applied);

 private:
  struct Step {
    std::int64_t number = 0, bytes = 0;
  };

  void drop(SQLite::Database& database, std::size_t from, std::size_t to);
  void write_position(SQLite::Database& database) const;

  History summary_;
  std::vector<Step> steps_;  // beside summary_.labels
};

}  // namespace sandtable::project

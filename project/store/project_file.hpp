#pragma once

#include "project/store/project.hpp"
#include "project/store/tables.hpp"

// The project as a file: opening, making and copying it. Only this folder includes it.
namespace sandtable::project {

inline constexpr int lock_patience_ms = 3000;

// Runs `work`, and turns what SQLite throws into words for the user that name the file.
[[nodiscard]] Result<> guarded(const std::filesystem::path& path,
                               const std::function<Result<>()>& work);

// Refuses a file that is not a whole project of this format version, and leaves it untouched.
[[nodiscard]] Result<std::unique_ptr<SQLite::Database>> open_database(
    const std::filesystem::path& path);

// A project in memory, with no history.
[[nodiscard]] std::unique_ptr<SQLite::Database> new_database(const Content& content);

// Writes a copy of `database` in one atomic step.
[[nodiscard]] Result<> write_database(SQLite::Database& database, const std::filesystem::path& path,
                                      IfExists if_exists);

// Whether the path that it was opened at now leads to another file, or none.
[[nodiscard]] bool has_moved(SQLite::Database& database);

// Changes when another connection commits.
[[nodiscard]] std::int64_t data_version(SQLite::Database& database);

}  // namespace sandtable::project

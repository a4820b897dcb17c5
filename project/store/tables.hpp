#pragma once

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include <map>
#include <set>

#include "project/edits/edit.hpp"

// Content as SQL tables. Only this folder includes it; its callers catch SQLiteCpp's exceptions.
namespace sandtable::project {

inline constexpr const char* tile_table = "tile";

// Rows that have been changed behind the back of a Content.
struct TouchedRows {
  std::map<Kind, std::vector<RecordId>> records;
  std::map<RecordId, std::set<sim::Cell>> tiles;  // by map
};

void create_content_tables(SQLite::Database& database);

// Makes tables that hold `before` hold `after`.
void write_change(SQLite::Database& database, const Content& before, const Content& after,
                  const formats::Change& change);

[[nodiscard]] Result<Content> read_content(SQLite::Database& database);
[[nodiscard]] Result<Content> reread_rows(SQLite::Database& database, const Content& stale,
                                          const TouchedRows& rows);

template <class Id>
[[nodiscard]] std::int64_t sql_id(Id id) {
  return static_cast<std::int64_t>(id);
}

// `bytes` must outlive the statement's run.
void bind_blob(SQLite::Statement& statement, int parameter, ByteView bytes);
[[nodiscard]] ByteView blob_of(const SQLite::Column& column);

}  // namespace sandtable::project

#include "project/store/history.hpp"

#include <sqlite3.h>

#include "formats/archive/compression.hpp"
#include "formats/records/fields.hpp"
#include "formats/records/records.hpp"

namespace sandtable::project {
namespace {

using SQLite::Database;
using SQLite::Statement;

constexpr std::int64_t history_bytes_limit = std::int64_t{256} << 20;
constexpr std::size_t history_steps_limit = 10'000;
constexpr std::size_t changeset_limit = (std::size_t{2} << 30) - 1;  // SQLite's own

void require(int code) {
  if (code != SQLITE_OK) throw SQLite::Exception(sqlite3_errstr(code), code);
}

// The compressed changeset of what `write` does to the records and tiles.
Bytes changes_made_by(Database& database, const std::function<void()>& write) {
  sqlite3_session* handle = nullptr;
  require(sqlite3session_create(database.getHandle(), "main", &handle));
  const std::unique_ptr<sqlite3_session, decltype(&sqlite3session_delete)> session(
      handle, sqlite3session_delete);
  sqlite3session_table_filter(
      handle, [](void*, const char* table) -> int { return std::string_view(table) != "asset"; },
      nullptr);
  require(sqlite3session_attach(handle, nullptr));
  write();
  int size = 0;
  void* data = nullptr;
  require(sqlite3session_changeset(handle, &size, &data));
  const std::unique_ptr<void, decltype(&sqlite3_free)> changeset(data, sqlite3_free);
  return formats::compress(
      {static_cast<const std::uint8_t*>(data), static_cast<std::size_t>(size)});
}

void note_rows(Bytes& changeset, TouchedRows& rows) {
  sqlite3_changeset_iter* changes = nullptr;
  require(sqlite3changeset_start(&changes, static_cast<int>(changeset.size()), changeset.data()));
  std::string table;
  Result<Kind> kind;
  while (sqlite3changeset_next(changes) == SQLITE_ROW) {
    const char* name = nullptr;
    int columns = 0;
    int operation = 0;
    sqlite3changeset_op(changes, &name, &columns, &operation, nullptr);
    const auto key = [&](int column) {
      sqlite3_value* value = nullptr;
      (operation == SQLITE_INSERT ? sqlite3changeset_new : sqlite3changeset_old)(changes, column,
                                                                                 &value);
      return value != nullptr ? sqlite3_value_int64(value) : 0;
    };
    if (table != name) kind = formats::kind_named(table = name);
    const auto id = static_cast<RecordId>(key(0));
    if (kind) rows.records[*kind].push_back(id);
    if (table == tile_table) {
      rows.tiles[id].insert({static_cast<std::int32_t>(key(1)), static_cast<std::int32_t>(key(2))});
    }
  }
  require(sqlite3changeset_finalize(changes));
}

Result<> replay_step(Database& database, std::int64_t number, bool backwards, TouchedRows& rows) {
  Statement select(database, "SELECT changes FROM history WHERE step = ?");
  select.bind(1, number);
  select.executeStep();
  auto changeset = formats::decompress(blob_of(select.getColumn(0)), changeset_limit);
  if (!changeset) return failure(changeset);
  select.reset();
  const int code = sqlite3changeset_apply_v2(
      database.getHandle(), static_cast<int>(changeset->size()), changeset->data(), nullptr,
      [](void*, int, sqlite3_changeset_iter*) { return SQLITE_CHANGESET_ABORT; }, nullptr, nullptr,
      nullptr, SQLITE_CHANGESETAPPLY_NOSAVEPOINT | (backwards ? SQLITE_CHANGESETAPPLY_INVERT : 0));
  if (code == SQLITE_ABORT) return fail("another program has since changed the same rows");
  require(code);
  note_rows(*changeset, rows);
  return {};
}

// " UNION SELECT ..." for each field that names an asset.
std::string assets_in_use() {
  std::string query;
  for (const formats::KindInfo& kind : formats::all_kinds()) {
    for (const formats::Field& field : kind.fields) {
      if (field.type == formats::FieldType::asset)
        query += fmt::format(" UNION SELECT `{}` FROM `{}`", field.name, kind.name);
    }
  }
  return query;
}

// Changesets hold no assets, so each step names those that undoing or redoing it needs.
void keep_assets(Database& database, std::int64_t step, const Change& change) {
  for (const auto& [before, after] : change.records) {
    for (const Record* record : {before.get(), after.get()}) {
      const formats::AssetId file = asset_of(record);
      if (file == formats::AssetId::none) continue;
      database.exec(fmt::format("INSERT INTO history_asset VALUES ({}, {})", step, sql_id(file)));
    }
  }
}

}  // namespace

void StoredHistory::create_tables(Database& database) {
  database.exec(
      "CREATE TABLE history (step INTEGER PRIMARY KEY, label TEXT, changes BLOB);"
      "CREATE TABLE history_asset (step INTEGER, asset INTEGER);"
      "CREATE TABLE history_position (applied INTEGER);"
      "INSERT INTO history_position VALUES (0)");
}

StoredHistory StoredHistory::read(Database& database) {
  StoredHistory history;
  Statement rows(database, "SELECT step, label, length(changes) FROM history ORDER BY step");
  while (rows.executeStep()) {
    history.steps_.push_back({rows.getColumn(0).getInt64(), rows.getColumn(2).getInt64()});
    history.summary_.labels.push_back(rows.getColumn(1).getString());
  }
  const std::int64_t applied =
      database.execAndGet("SELECT applied FROM history_position").getInt64();
  history.summary_.applied = std::min<std::size_t>(applied, history.steps_.size());
  return history;
}

void StoredHistory::record(Database& database, const std::string& label, const Content& before,
                           const Content& after, const Change& change) {
  const Bytes changes =
      changes_made_by(database, [&] { write_change(database, before, after, change); });
  const Step step{steps_.empty() ? 1 : steps_.back().number + 1, std::ssize(changes)};
  Statement insert(database, "INSERT INTO history VALUES (?, ?, ?)");
  insert.bind(1, step.number);
  insert.bind(2, label);
  bind_blob(insert, 3, changes);
  insert.exec();
  keep_assets(database, step.number, change);

  drop(database, summary_.applied, steps_.size());
  steps_.push_back(step);
  summary_.labels.push_back(label);
  // The newest step stays, however large.
  std::size_t kept = 1;
  for (std::int64_t bytes = step.bytes; kept < std::min(steps_.size(), history_steps_limit);
       ++kept) {
    bytes += steps_[steps_.size() - 1 - kept].bytes;
    if (bytes > history_bytes_limit) break;
  }
  drop(database, 0, steps_.size() - kept);
  summary_.applied = steps_.size();
  write_position(database);
}

void StoredHistory::drop(Database& database, std::size_t from, std::size_t to) {
  if (from == to) return;
  database.exec(
      fmt::format("DELETE FROM history WHERE step BETWEEN {0} AND {1};"
                  "DELETE FROM history_asset WHERE step BETWEEN {0} AND {1};"
                  "DELETE FROM asset WHERE id NOT IN (SELECT asset FROM history_asset{2})",
                  steps_[from].number, steps_[to - 1].number, assets_in_use()));
  steps_.erase(steps_.begin() + from, steps_.begin() + to);
  summary_.labels.erase(summary_.labels.begin() + from, summary_.labels.begin() + to);
}

Result<TouchedRows> StoredHistory::go_to(Database& database, std::size_t applied) {
  TouchedRows rows;
  while (summary_.applied != applied) {
    const bool backwards = applied < summary_.applied;
    const std::size_t index = backwards ? --summary_.applied : summary_.applied++;
    if (const auto done = replay_step(database, steps_[index].number, backwards, rows); !done) {
      return fail("cannot {} '{}': {}", backwards ? "undo" : "redo", summary_.labels[index],
                  done.error().message);
    }
  }
  write_position(database);
  return rows;
}

void StoredHistory::write_position(Database& database) const {
  database.exec(fmt::format("UPDATE history_position SET applied = {}", summary_.applied));
}

}  // namespace sandtable::project

#include "project/store/project_file.hpp"

#include <SQLiteCpp/Transaction.h>
#include <sqlite3.h>

#include "formats/archive/archive.hpp"
#include "formats/base/files.hpp"
#include "project/store/history.hpp"

namespace sandtable::project {
namespace {

namespace fs = std::filesystem;
using SQLite::Database;

constexpr std::int64_t application_id = 0x53414e44;  // "SAND"
constexpr std::int64_t format_version = 1;

std::int64_t pragma(Database& database, std::string_view name) {
  return database.execAndGet(fmt::format("PRAGMA {}", name)).getInt64();
}

std::string cause_of(const SQLite::Exception& error) {
  switch (error.getErrorCode() & 0xff) {
    case SQLITE_BUSY:
    case SQLITE_LOCKED: return "the project is locked by another program";
    case SQLITE_READONLY: return "the project or its folder is read-only";
    case SQLITE_FULL: return "the disk is full";
    case SQLITE_IOERR: return "the disk is full, or cannot be read or written";
    case SQLITE_NOTADB: return "not a Sandtable project";
    case SQLITE_CORRUPT: return "the project is truncated or damaged";
    default: return error.what();
  }
}

Result<> check_file(const fs::path& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) return fail("cannot open: {}", error.message());
  if (size == 0) return fail("the file is empty, not a Sandtable project");
  if (formats::is_archive(path, formats::ArchiveKind::pack))
    return fail("this is a pack, not a project");
  return {};
}

Result<> check_header(Database& database, const fs::path& path) {
  // The first read rolls back what a crash left; the lock then keeps the size steady.
  const SQLite::Transaction reading(database);
  if (pragma(database, "application_id") != application_id) return fail("not a Sandtable project");
  if (const std::int64_t version = pragma(database, "user_version"); version != format_version) {
    return fail("the project has format version {}, and this program reads version {}{}", version,
                format_version, version > format_version ? "; open it with a newer Sandtable" : "");
  }
  const std::int64_t size = pragma(database, "page_count") * pragma(database, "page_size");
  std::error_code error;
  if (std::cmp_less(fs::file_size(path, error), size)) return fail("the project is truncated");
  return {};
}

}  // namespace

Result<> guarded(const fs::path& path, const std::function<Result<>()>& work) {
  try {
    return work();
  } catch (const SQLite::Exception& error) {
    return fail("{}: {}", path.string(), cause_of(error));
  }
}

Result<std::unique_ptr<Database>> open_database(const fs::path& path) {
  if (const auto usable = check_file(path); !usable) return failure(path.string(), usable);
  // An absolute path is never taken for a URI or for ":memory:".
  auto database = std::make_unique<Database>(fs::absolute(path).string(), SQLite::OPEN_READWRITE,
                                             lock_patience_ms);
  if (const auto ours = check_header(*database, path); !ours) return failure(path.string(), ours);
  database->exec(
      "PRAGMA trusted_schema = OFF; PRAGMA synchronous = FULL; PRAGMA cache_size = -32768");
  return database;
}

std::unique_ptr<Database> new_database(const Content& content) {
  auto database = std::make_unique<Database>(":memory:", SQLite::OPEN_READWRITE);
  database->exec(fmt::format("BEGIN; PRAGMA application_id = {}; PRAGMA user_version = {}",
                             application_id, format_version));
  create_content_tables(*database);
  StoredHistory::create_tables(*database);
  database->exec("CREATE TABLE note (key TEXT PRIMARY KEY, text TEXT)");
  write_change(*database, {}, content, difference({}, content));
  database->exec("COMMIT");
  return database;
}

Result<> write_database(Database& database, const fs::path& path, IfExists if_exists) {
  std::error_code error;
  if (if_exists == IfExists::refuse && fs::exists(fs::symlink_status(path, error))) {
    return fail("{}: it already exists", path.string());
  }
  sqlite3_int64 size = 0;
  const std::unique_ptr<std::uint8_t, decltype(&sqlite3_free)> image(
      sqlite3_serialize(database.getHandle(), "main", &size, 0), sqlite3_free);
  if (!image) return fail("{}: the project could not be copied", path.string());

  // A journal left by the file that is being replaced would be played into the new one. Opening
  // that file first plays it where it belongs, in case the write below fails.
  const fs::path journal = path.string() + "-journal";
  if (fs::exists(journal, error)) {
    std::ignore = guarded(path, [&] { return done(open_database(path)); });
    fs::remove(journal, error);
  }
  return formats::write_file(path, {image.get(), static_cast<std::size_t>(size)});
}

bool has_moved(Database& database) {
  int moved = 0;
  sqlite3_file_control(database.getHandle(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
  return moved != 0;
}

std::int64_t data_version(Database& database) { return pragma(database, "data_version"); }

}  // namespace sandtable::project

#include "project/store/tables.hpp"

#include <optional>

#include "formats/archive/tile_codec.hpp"
#include "formats/records/records.hpp"
#include "project/text/record_json.hpp"

namespace sandtable::project {
namespace {

using formats::Field;
using formats::FieldType;
using formats::KindInfo;
using formats::TerrainTiles;
using formats::Value;
using SQLite::Database;
using SQLite::Statement;

struct ColumnSql {
  std::string name;
  std::string_view type;
};

// A pair takes two columns. Choices are stored by name, and lists as JSON.
std::vector<ColumnSql> columns_of(const KindInfo& kind) {
  std::vector<ColumnSql> columns{{"id", "INTEGER PRIMARY KEY"}, {"name", "TEXT"}};
  if (kind.owner) columns.push_back({std::string(describe(*kind.owner).name), "INTEGER"});
  for (const Field& field : kind.fields) {
    const std::string name(field.name);
    const bool text = field.type == FieldType::text || field.type == FieldType::choice ||
                      field.type == FieldType::list;
    if (field.type == FieldType::pair) columns.push_back({name + "_x", "INTEGER"});
    columns.push_back(
        {field.type == FieldType::pair ? name + "_z" : name, text ? "TEXT" : "INTEGER"});
  }
  return columns;
}

// `pattern` for each column, given its name and type.
std::string column_list(const KindInfo& kind, std::string_view pattern = "`{0}`") {
  std::string list;
  for (const ColumnSql& column : columns_of(kind)) {
    list +=
        (list.empty() ? "" : ", ") + fmt::format(fmt::runtime(pattern), column.name, column.type);
  }
  return list;
}

void bind_value(Statement& row, int& parameter, const Field& field, const Value& value) {
  if (value.unset() || (field.type == FieldType::reference && value.id() == RecordId::none)) {
    return row.bind(parameter++);
  }
  switch (field.type) {
    case FieldType::text: return row.bind(parameter++, value.text());
    case FieldType::choice:
      return row.bind(parameter++, std::string(field.choices[value.integer()]));
    case FieldType::list: return row.bind(parameter++, to_json(field, value));
    case FieldType::pair:
      row.bind(parameter++, value.pair().x);
      return row.bind(parameter++, value.pair().z);
    default: return row.bind(parameter++, value.integer());
  }
}

Result<Value> read_value(Statement& row, int& index, const Field& field) {
  const SQLite::Column column = row.getColumn(index++);
  if (field.optional && column.isNull()) return Value{};
  switch (field.type) {
    case FieldType::text: return column.getString();
    case FieldType::choice: return formats::from_text({}, {}, field, column.getString());
    case FieldType::pair:
      return formats::Pair{column.getInt64(), row.getColumn(index++).getInt64()};
    case FieldType::list: {
      const auto json = parse_json(column.getString());
      if (!json) return failure(field.name, json);
      return from_json({}, {}, field, *json);
    }
    default: return column.getInt64();
  }
}

void write_records(Database& database, const KindInfo& kind, const formats::Change& change) {
  Statement put(database, fmt::format("REPLACE INTO `{}` ({}) VALUES ({})", kind.name,
                                      column_list(kind), column_list(kind, "?")));
  Statement erase(database, fmt::format("DELETE FROM `{}` WHERE id = ?", kind.name));
  for (const formats::RecordChange& changed : change.records) {
    const Record& record = changed.record();
    if (record.kind != kind.kind) continue;
    Statement& statement = changed.after ? put : erase;
    int parameter = 1;
    statement.bind(parameter++, sql_id(record.id));
    if (changed.after) {
      put.bindNoCopy(parameter++, record.name);
      if (kind.owner) put.bind(parameter++, sql_id(record.owner));
      for (const Field& field : kind.fields) bind_value(put, parameter, field, get(record, field));
    }
    statement.exec();
    statement.reset();
  }
}

Result<> read_records(Statement& rows, const KindInfo& kind, Content& content) {
  while (rows.executeStep()) {
    const std::shared_ptr<Record> record = make_record(kind.kind);
    int index = 0;
    record->id = static_cast<RecordId>(rows.getColumn(index++).getInt64());
    record->name = rows.getColumn(index++).getString();
    if (kind.owner) record->owner = static_cast<RecordId>(rows.getColumn(index++).getInt64());
    for (const Field& field : kind.fields) {
      const auto value = read_value(rows, index, field);
      const auto stored = value ? set(*record, field, *value) : failure(value);
      if (!stored) return failure(full_title(content, *record), stored);
    }
    if (auto added = content.put(record); !added) return added;
  }
  rows.reset();
  return {};
}

std::string select_sql(const KindInfo& kind) {
  return fmt::format("SELECT {} FROM `{}`", column_list(kind), kind.name);
}

void erase_tiles(Database& database, RecordId map) {
  Statement erase(database, "DELETE FROM tile WHERE map = ?");
  erase.bind(1, sql_id(map));
  erase.exec();
}

sim::Cell place_of_tile(const TerrainTiles& terrain, std::size_t index) {
  const auto number = static_cast<std::int32_t>(index);
  return {number % terrain.columns(), number / terrain.columns()};
}

void bind_tile_key(Statement& statement, RecordId map, sim::Cell tile) {
  statement.bind(1, sql_id(map));
  statement.bind(2, tile.x);
  statement.bind(3, tile.z);
}

void write_tiles(Database& database, RecordId map, const TerrainTiles* before,
                 const TerrainTiles& after) {
  const bool whole = before == nullptr || before->cells() != after.cells();
  if (whole) erase_tiles(database, map);
  std::vector<std::size_t> indices;
  std::vector<formats::TilePtr> tiles;
  for (std::size_t index = 0; index < after.tiles().size(); ++index) {
    if (!whole && before->tiles()[index] == after.tiles()[index]) continue;
    indices.push_back(index);
    tiles.push_back(after.tiles()[index]);
  }
  const std::vector<Bytes> encoded = formats::encode_tiles(tiles);
  Statement put(database, "REPLACE INTO tile (map, x, z, data) VALUES (?, ?, ?, ?)");
  for (std::size_t at = 0; at < indices.size(); ++at) {
    bind_tile_key(put, map, place_of_tile(after, indices[at]));
    bind_blob(put, 4, encoded[at]);
    put.exec();
    put.reset();
  }
}

// Reads the `wanted` tiles over `terrain`, or all of them if that is null.
Result<> read_tiles(Database& database, RecordId map, TerrainTiles terrain,
                    const std::set<sim::Cell>* wanted, Content& content) {
  Statement select(database, "SELECT data FROM tile WHERE map = ? AND x = ? AND z = ?");
  std::vector<std::size_t> indices;
  std::vector<Bytes> encoded;
  for (std::size_t index = 0; index < terrain.tiles().size(); ++index) {
    const sim::Cell place = place_of_tile(terrain, index);
    if (wanted != nullptr && !wanted->contains(place)) continue;
    bind_tile_key(select, map, place);
    const ByteView blob = select.executeStep() ? blob_of(select.getColumn(0)) : ByteView{};
    indices.push_back(index);
    encoded.emplace_back(blob.begin(), blob.end());
    select.reset();
  }
  const auto tiles = formats::decode_tiles(encoded);
  if (!tiles) return failure(full_title(content, *content.find(map)), tiles);
  for (std::size_t at = 0; at < indices.size(); ++at) terrain.set_tile(indices[at], (*tiles)[at]);
  content.set_tiles(map, std::move(terrain));
  return {};
}

void write_asset(Database& database, const Content& content, formats::AssetId asset) {
  const auto bytes = content.asset(asset);
  if (!bytes) return;
  Statement stored(database, "SELECT 1 FROM asset WHERE id = ?");
  stored.bind(1, sql_id(asset));
  if (stored.executeStep()) return;
  Statement put(database, "INSERT INTO asset (id, data) VALUES (?, ?)");
  put.bind(1, sql_id(asset));
  bind_blob(put, 2, *bytes);
  put.exec();
}

// An asset that is missing, or no longer matches its hash, is left for the validator to report.
void read_missing_assets(Database& database, Content& content) {
  Statement select(database, "SELECT data FROM asset WHERE id = ?");
  for (const Record* record : asset_records(content)) {
    if (content.asset(asset_of(record))) continue;
    select.bind(1, sql_id(asset_of(record)));
    if (select.executeStep()) {
      const ByteView blob = blob_of(select.getColumn(0));
      content.add_asset(std::make_shared<const Bytes>(blob.begin(), blob.end()));
    }
    select.reset();
  }
}

}  // namespace

void bind_blob(Statement& statement, int parameter, ByteView bytes) {
  statement.bindNoCopy(parameter, bytes.data(), static_cast<int>(bytes.size()));
}

ByteView blob_of(const SQLite::Column& column) {
  return {static_cast<const std::uint8_t*>(column.getBlob()),
          static_cast<std::size_t>(column.getBytes())};
}

void create_content_tables(Database& database) {
  for (const KindInfo& kind : formats::all_kinds()) {
    database.exec(fmt::format("CREATE TABLE `{}` ({})", kind.name, column_list(kind, "`{0}` {1}")));
  }
  database.exec(
      "CREATE TABLE tile (map INTEGER, x INTEGER, z INTEGER, data BLOB, PRIMARY KEY (map, x, z));"
      "CREATE TABLE asset (id INTEGER PRIMARY KEY, data BLOB)");
}

void write_change(Database& database, const Content& before, const Content& after,
                  const formats::Change& change) {
  for (const KindInfo& kind : formats::all_kinds()) {
    if (change.touches(kind.kind)) write_records(database, kind, change);
  }
  for (const auto& [was, now] : change.records) {
    if (!now && was->kind == Kind::map) erase_tiles(database, was->id);
    write_asset(database, after, asset_of(now.get()));
  }
  std::set<RecordId> maps;
  for (const formats::TerrainChange& changed : change.terrain) maps.insert(changed.map);
  for (const RecordId map : maps) write_tiles(database, map, before.tiles(map), *after.tiles(map));
}

Result<Content> read_content(Database& database) {
  Content content;
  for (const KindInfo& kind : formats::all_kinds()) {
    Statement rows(database, select_sql(kind));
    if (const auto read = read_records(rows, kind, content); !read) return failure(read);
  }
  for (const Record* map : content.all(Kind::map)) {
    const auto read = read_tiles(database, map->id, *content.tiles(map->id), nullptr, content);
    if (!read) return failure(read);
  }
  read_missing_assets(database, content);
  return content;
}

Result<Content> reread_rows(Database& database, const Content& stale, const TouchedRows& rows) {
  // All go before any comes back, as a name may have passed from one to another.
  Content content = stale;
  auto tiles = rows.tiles;
  for (const auto& [kind, ids] : rows.records) {
    for (const RecordId id : ids) {
      content.erase(id);
      if (kind == Kind::map) tiles.try_emplace(id);
    }
  }
  for (const auto& [kind, ids] : rows.records) {
    Statement row(database, select_sql(describe(kind)) + " WHERE id = ?");
    for (const RecordId id : ids) {
      row.bind(1, sql_id(id));
      if (const auto read = read_records(row, describe(kind), content); !read) return failure(read);
    }
  }
  for (const auto& [map, touched] : tiles) {
    const TerrainTiles* was = stale.tiles(map);
    const TerrainTiles* now = content.tiles(map);
    if (now == nullptr) continue;
    const bool same_size = was != nullptr && was->cells() == now->cells();
    const auto read =
        read_tiles(database, map, same_size ? *was : *now, same_size ? &touched : nullptr, content);
    if (!read) return failure(read);
  }
  if (!rows.records.empty()) read_missing_assets(database, content);
  return content;
}

}  // namespace sandtable::project

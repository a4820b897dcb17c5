#include "formats/pack/content_codec.hpp"

#include <algorithm>

#include "formats/archive/tile_codec.hpp"
#include "formats/records/value_text.hpp"

namespace sandtable::formats {
namespace {

void write_value(ArchiveWriter& archive, const Field& field, const Value& value) {
  if (field.optional) archive.integer(!value.unset());
  if (value.unset()) return;
  if (field.type == FieldType::text) return archive.text(value.text());
  if (field.type == FieldType::pair) {
    archive.integer(value.pair().x);
    return archive.integer(value.pair().z);
  }
  if (field.type != FieldType::list) return archive.integer(value.integer());
  archive.integer(value.items().size());
  for (const Value& row : value.items()) {
    for (std::size_t column = 0; column < field.columns.size(); ++column) {
      write_value(archive, field.columns[column], row.items()[column]);
    }
  }
}

// The fields are named ahead of the records, so that a pack, and a save with it, outlives the
// adding of a field or a kind.
void write_layout(ArchiveWriter& archive, const std::vector<Field>& fields) {
  archive.integer(fields.size());
  for (const Field& field : fields) {
    archive.text(field.name);
    archive.integer(field.type);
    archive.integer(field.optional);
    write_layout(archive, field.columns);
  }
}

struct StoredField {
  std::size_t index = 0;  // among the fields as they are now
  std::vector<StoredField> columns;
};
using Layout = std::vector<StoredField>;

auto from_another_version(const ArchiveReader& archive, std::string_view name) {
  return archive.failed()
             ? failure(archive.finish())
             : fail("the pack is from another version of Sandtable, in which '{}' differs", name);
}

Result<Layout> read_layout(ArchiveReader& archive, const std::vector<Field>& fields) {
  Layout layout;
  for (std::size_t left = archive.count(); left > 0; --left) {
    const std::string name = archive.text();
    const auto field = std::ranges::find(fields, name, &Field::name);
    if (field == fields.end() || archive.integer() != static_cast<std::int64_t>(field->type) ||
        archive.within(false, true) != field->optional)
      return from_another_version(archive, name);
    Result<Layout> columns = read_layout(archive, field->columns);
    if (!columns) return columns;
    layout.push_back({static_cast<std::size_t>(field - fields.begin()), *std::move(columns)});
  }
  return layout;
}

Value read_value(ArchiveReader& archive, const Field& field, const Layout& columns) {
  if (field.optional && !archive.within(false, true)) return {};
  if (field.type == FieldType::text) return archive.text();
  if (field.type == FieldType::pair) return Pair{archive.integer(), archive.integer()};
  if (field.type != FieldType::list) return archive.integer();
  Values rows(archive.within<std::size_t>(0, field.highest), Values{});
  for (Value& row : rows) {
    for (const Field& column : field.columns) row.items().push_back(column.initial);
    for (const StoredField& column : columns)
      row.items()[column.index] = read_value(archive, field.columns[column.index], column.columns);
  }
  return rows;
}

void write_record(ArchiveWriter& archive, const Content& content, const Record& record) {
  archive.integer(record.id);
  archive.integer(record.owner);
  archive.text(record.name);
  for (const Field& field : describe(record.kind).fields) {
    write_value(archive, field, get(record, field));
  }
  if (const TerrainTiles* terrain = content.tiles(record.id)) {
    for (const Bytes& tile : encode_tiles(terrain->tiles())) archive.bytes(tile);
  }
}

Result<> read_terrain(ArchiveReader& archive, RecordId map, Content& content) {
  TerrainTiles terrain = *content.tiles(map);
  std::vector<Bytes> encoded(terrain.tiles().size());
  for (Bytes& tile : encoded) tile = archive.bytes();
  const auto tiles = decode_tiles(encoded);
  if (!tiles) return failure(full_title(content, *content.find(map)), tiles);
  for (std::size_t index = 0; index < tiles->size(); ++index) {
    terrain.set_tile(index, (*tiles)[index]);
  }
  content.set_tiles(map, std::move(terrain));
  return {};
}

Result<> read_record(ArchiveReader& archive, const KindInfo& kind, const Layout& layout,
                     Content& content) {
  const std::shared_ptr<Record> record = make_record(kind.kind);
  record->id = static_cast<RecordId>(archive.integer());
  record->owner = static_cast<RecordId>(archive.integer());
  record->name = archive.text();
  for (const auto& [index, columns] : layout) {
    const Field& field = kind.fields[index];
    const auto stored = set(*record, field, read_value(archive, field, columns));
    if (archive.failed()) return archive.finish();
    if (!stored) return failure(full_title(content, *record), stored);
  }
  if (auto added = content.put(record); !added) return added;
  return kind.kind == Kind::map ? read_terrain(archive, record->id, content) : Result<>{};
}

}  // namespace

Bytes encode_content(const Content& content, std::span<const AssetId> assets, ArchiveKind as) {
  ArchiveWriter archive;
  archive.integer(kind_count);
  for (const KindInfo& kind : all_kinds()) {
    const std::vector<const Record*> records = content.of_every_owner(kind.kind);
    archive.text(kind.name);
    write_layout(archive, kind.fields);
    archive.integer(records.size());
    for (const Record* record : records) write_record(archive, content, *record);
  }
  archive.integer(assets.size());
  for (const AssetId asset : assets) archive.bytes(*content.asset(asset));
  return archive.finish(as);
}

Result<Content> decode_content(ByteView bytes, ArchiveKind as) {
  auto archive = ArchiveReader::open(bytes, as);
  if (!archive) return failure(archive);
  Content content;
  const auto& kinds = all_kinds();
  for (std::size_t kinds_left = archive->count(); kinds_left > 0; --kinds_left) {
    const std::string name = archive->text();
    const auto kind = std::ranges::find(kinds, name, &KindInfo::name);
    if (kind == kinds.end()) return from_another_version(*archive, name);
    const Result<Layout> layout = read_layout(*archive, kind->fields);
    if (!layout) return failure(layout);
    for (std::size_t left = archive->count(); left > 0; --left) {
      if (const auto read = read_record(*archive, *kind, *layout, content); !read)
        return failure(read);
    }
  }
  for (std::size_t left = archive->count(); left > 0; --left) {
    content.add_asset(std::make_shared<const Bytes>(archive->bytes()));
  }
  if (const auto whole = archive->finish(); !whole) return failure(whole);
  return content;
}

}  // namespace sandtable::formats

#include "project/edits/identity.hpp"

#include "formats/records/value_text.hpp"
#include "sim/math/random.hpp"

namespace sandtable::project {

RecordId new_id(const Content& content, const Record& record) {
  // The count makes the second try succeed, however many records are alike.
  const std::size_t count = content.count(record.kind, record.owner);
  for (std::uint64_t hash = hash_of(record);; hash = sim::random_bits(hash, count)) {
    const RecordId id{hash >> 1};  // positive in SQL
    if (id != RecordId::none && content.find(id) == nullptr && !content.is_used(id)) return id;
  }
}

Result<const Record*> existing(const Content& content, RecordId id) {
  if (const Record* record = content.find(id)) return record;
  return fail("there is no record {}", formats::id_text(id));
}

std::vector<const Record*> owned_by(const Content& content, RecordId owner) {
  std::vector<const Record*> owned;
  const Record* record = content.find(owner);
  for (const formats::KindInfo& kind : formats::all_kinds()) {
    if (record == nullptr || kind.owner != record->kind) continue;
    const std::vector<const Record*> members = content.all(kind.kind, owner);
    owned.insert(owned.end(), members.begin(), members.end());
  }
  return owned;
}

void erase_with_owned(Content& content, RecordId id) {
  for (const Record* owned : owned_by(content, id)) content.erase(owned->id);
  content.erase(id);
}

std::string_view outer_name(const Record& record, const formats::Field& leaf) {
  for (const formats::Field& field : describe(record.kind).fields) {
    for (const formats::Field& column : field.columns) {
      if (&column == &leaf) return field.name;
    }
  }
  return leaf.name;
}

void retarget(Record& record, const Replacements& replacements) {
  change_each_value(record, [&](const formats::Field& field, formats::Value& value) {
    if (field.type != formats::FieldType::reference) return;
    const auto found = replacements.find(value.id());
    if (found != replacements.end()) value = to_value(found->second);
  });
}

}  // namespace sandtable::project

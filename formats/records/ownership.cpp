#include "formats/records/ownership.hpp"

#include "formats/records/fields.hpp"

namespace sandtable::formats {

std::vector<const Record*> owned_by(const Content& content, RecordId owner) {
  std::vector<const Record*> owned;
  const Record* record = content.find(owner);
  for (const KindInfo& kind : all_kinds()) {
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

void retarget(Record& record, const Replacements& replacements) {
  change_each_value(record, [&](const Field& field, Value& value) {
    if (field.type != FieldType::reference) return;
    const auto found = replacements.find(value.id());
    if (found != replacements.end()) value = to_value(found->second);
  });
}

}  // namespace sandtable::formats

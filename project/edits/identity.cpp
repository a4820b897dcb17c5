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

std::string_view outer_name(const Record& record, const formats::Field& leaf) {
  for (const formats::Field& field : describe(record.kind).fields) {
    for (const formats::Field& column : field.columns) {
      if (&column == &leaf) return field.name;
    }
  }
  return leaf.name;
}

}  // namespace sandtable::project

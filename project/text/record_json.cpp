#include "project/text/record_json.hpp"

#include <algorithm>

namespace sandtable::project {
namespace {

using formats::Content;
using formats::Field;
using formats::FieldType;
using formats::RecordId;
using formats::Value;
using formats::Values;

void append_member(std::string& json, const Field& field, const Value& value,
                   const Value& initial) {
  if (value == initial) return;
  json +=
      fmt::format("{}\"{}\":{}", json.ends_with('{') ? "" : ",", field.name, to_json(field, value));
}

// A row with a single column is written as that column's value alone.
std::string row_to_json(const Field& list, const Values& row) {
  if (list.columns.size() == 1) return to_json(list.columns[0], row[0]);
  std::string json = "{";
  for (std::size_t column = 0; column < row.size(); ++column) {
    append_member(json, list.columns[column], row[column], list.columns[column].initial);
  }
  return json + "}";
}

Result<Value> read_row(const Content& content, RecordId owner, const Field& list,
                       const Json& json) {
  const auto* members = json.as<Json::Object>();
  if (members == nullptr && list.columns.size() > 1) return fail("expected an object");
  if (members == nullptr) {
    auto only = from_json(content, owner, list.columns[0], json);
    if (!only) return only;
    return Values{std::move(*only)};
  }
  Value row = formats::new_row(list);
  for (const auto& [name, member] : *members) {
    const auto column = field_named(list.columns, name);
    if (!column) return failure(column);
    auto value = from_json(content, owner, **column, member);
    if (!value) return value;
    row.items()[*column - list.columns.data()] = std::move(*value);
  }
  return row;
}

Result<Value> read_rows(const Content& content, RecordId owner, const Field& list,
                        const Json& json) {
  const auto* items = json.as<Json::Array>();
  if (items == nullptr) return fail("{}: expected a list, in [ ]", list.name);
  Values rows;
  for (const Json& item : *items) {
    auto row = read_row(content, owner, list, item);
    if (!row) return failure(fmt::format("{}[{}]", list.name, rows.size()), row);
    rows.push_back(std::move(*row));
  }
  return rows;
}

Result<std::int64_t> read_number(const Field& field, const Json& json) {
  const auto* number = json.as<double>();
  if (number == nullptr) return fail("{}: expected a number", field.name);
  auto stored = formats::store_number(field.unit, *number);
  if (!stored) return failure(field.name, stored);
  // Rounding must not bring a small negative number into range.
  const bool below = field.unit != formats::Unit::degrees && field.lowest >= 0 && *number < 0;
  if (below || *stored < field.lowest || *stored > field.highest) {
    return fail("{}: {} is out of range ({})", field.name, *number, formats::range_text(field));
  }
  return stored;
}

Result<Value> read_pair(const Field& field, const Json& json) {
  const auto* items = json.as<Json::Array>();
  if (items == nullptr || items->size() != 2) {
    return fail("{}: expected two numbers, such as [120, 80]", field.name);
  }
  const auto x = read_number(field, (*items)[0]);
  if (!x) return failure(x);
  const auto z = read_number(field, (*items)[1]);
  if (!z) return failure(z);
  return formats::Pair{*x, *z};
}

Result<Value> read(const Content& content, RecordId owner, const Field& field, const Json& json) {
  if (json.is_null()) return field.initial;
  switch (field.type) {
    case FieldType::list: return read_rows(content, owner, field, json);
    case FieldType::pair: return read_pair(field, json);
    case FieldType::number: {
      const auto number = read_number(field, json);
      if (!number) return failure(number);
      return *number;
    }
    case FieldType::flag:
      if (const auto* flag = json.as<bool>()) return std::int64_t{*flag};
      return fail("{}: expected true or false", field.name);
    default:
      if (const auto* text = json.as<std::string>()) {
        return formats::from_text(content, owner, field, *text);
      }
      return fail("{}: expected text, in quotes", field.name);
  }
}

}  // namespace

std::string to_json(const Field& field, const Value& value) {
  if (value.unset()) return "null";
  switch (field.type) {
    case FieldType::flag: return value.integer() != 0 ? "true" : "false";
    case FieldType::number: return formats::number_text(field.unit, value.integer());
    case FieldType::text: return json_string(value.text());
    case FieldType::pair:
      return fmt::format("[{},{}]", formats::number_text(field.unit, value.pair().x),
                         formats::number_text(field.unit, value.pair().z));
    case FieldType::list: {
      std::string json = "[";
      for (const Value& row : value.items()) {
        json.append(json.size() > 1 ? "," : "").append(row_to_json(field, row.items()));
      }
      return json + "]";
    }
    default: return fmt::format("\"{}\"", formats::to_text(Content{}, field, value));
  }
}

std::string to_json(const formats::Record& record) {
  std::string json = fmt::format(R"({{"id":"{}")", formats::id_text(record.id));
  if (!record.name.empty()) json += R"(,"name":)" + json_string(record.name);
  for (const formats::FieldUse& use : variant_of(record).uses) {
    const Field& field = describe(record.kind).fields[use.field];
    append_member(json, field, formats::get(record, field), use.initial);
  }
  return json + "}";
}

Result<Value> from_json(const Content& content, RecordId owner, const Field& field,
                        const Json& json) {
  auto value = read(content, owner, field, json);
  if (!value) return value;
  if (const auto valid = formats::check(field, *value); !valid) return failure(valid);
  return value;
}

Result<const Field*> field_named(std::span<const Field> fields, std::string_view name) {
  const auto found = std::ranges::find(fields, name, &Field::name);
  if (found != fields.end()) return &*found;
  std::vector<std::string_view> names;
  for (const Field& field : fields) {
    if (field.access != formats::Access::hidden) names.push_back(field.name);
  }
  if (names.empty()) return fail("there is no field '{}'", name);
  return fail("there is no field '{}' (there are: {})", name, formats::joined(names));
}

std::vector<const Json::Object::value_type*> type_first(const Json::Object& members) {
  std::vector<const Json::Object::value_type*> ordered;
  ordered.reserve(members.size());
  for (const auto& member : members) {
    ordered.insert(member.first == "type" ? ordered.begin() : ordered.end(), &member);
  }
  return ordered;
}

Result<> read_fields(const Content& content, const Json& object,
                     std::span<const std::string_view> skipped, formats::Record& record) {
  const auto* members = object.as<Json::Object>();
  if (members == nullptr) return fail("fields: expected an object, in {{ }}");
  for (const auto* entry : type_first(*members)) {
    const auto& [name, member] = *entry;
    if (std::ranges::count(skipped, name) > 0) continue;
    const auto field = field_named(formats::describe(record.kind).fields, name);
    if (!field) return failure(field);
    const auto value = from_json(content, record.owner, **field, member);
    if (!value) return failure(value);
    if (auto stored = formats::set(record, **field, *value); !stored) return stored;
  }
  return {};
}

Result<std::shared_ptr<formats::Record>> record_from_json(const formats::Content& content,
                                                          formats::Kind kind,
                                                          formats::RecordId owner,
                                                          const Json& line) {
  const auto text = [&](std::string_view key) {
    return line.member(key) != nullptr ? line.member(key)->as<std::string>() : nullptr;
  };
  std::shared_ptr<formats::Record> record = make_record(kind);
  const auto id = text("id") != nullptr ? formats::parse_id(*text("id")) : std::nullopt;
  if (!id) return fail("id: expected @ and 16 hex digits");
  if (line.member("name") != nullptr && text("name") == nullptr) return fail("name: expected text");
  record->id = *id;
  record->owner = owner;
  if (text("name") != nullptr) record->name = *text("name");
  constexpr std::array<std::string_view, 2> identity{"id", "name"};
  const auto read = read_fields(content, line, identity, *record);
  if (!read) return failure(full_title(content, *record), read);
  return record;
}

}  // namespace sandtable::project

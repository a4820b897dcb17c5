#pragma once

#include <span>

#include "formats/records/value_text.hpp"
#include "project/text/json.hpp"

// Fields as JSON, in metres, seconds and degrees. Nothing is lost on the way out and back.
namespace sandtable::project {

// References are written as ids, so that renaming a record changes only its own line.
[[nodiscard]] std::string to_json(const formats::Field& field, const formats::Value& value);

// One line of the text form: the id, the name, and the fields that are not at their defaults.
[[nodiscard]] std::string to_json(const formats::Record& record);

// References may be names, looked up as from_text does. The range is checked.
[[nodiscard]] Result<formats::Value> from_json(const formats::Content& content,
                                               formats::RecordId owner, const formats::Field& field,
                                               const Json& json);

// The error lists the fields that there are.
[[nodiscard]] Result<const formats::Field*> field_named(std::span<const formats::Field> fields,
                                                        std::string_view name);

// Sets a field for each member of `object`, apart from those named in `skipped`.
[[nodiscard]] Result<> read_fields(const formats::Content& content, const Json& object,
                                   std::span<const std::string_view> skipped,
                                   formats::Record& record);

// The inverse of to_json.
[[nodiscard]] Result<std::shared_ptr<formats::Record>> record_from_json(
    const formats::Content& content, formats::Kind kind, formats::RecordId owner, const Json& line);

// A record's type says which other fields it has, so it is read before them.
[[nodiscard]] std::vector<const Json::Object::value_type*> type_first(const Json::Object& members);

}  // namespace sandtable::project

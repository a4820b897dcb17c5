#include "project/text/reference.hpp"

#include "project/text/record_json.hpp"

namespace sandtable::project {
namespace {

using formats::Field;
using formats::FieldType;

constexpr std::string_view introduction = R"(# Records

Every kind of record in a project, with the fields that [edits](edits.md), the inspector and the
[rules tables](rules-tables.md) take. Each record also has a permanent id and a name. A field that
is left out, or set to `null`, takes its default. [Rules](rules.md) explains how the traits work.

`sandtable fields` prints this page from the program's own descriptions.
)";

std::string values_of(const Field& field) {
  switch (field.type) {
    case FieldType::flag: return "true or false";
    case FieldType::number: return range_text(field);
    case FieldType::pair: return "[x, z], each " + range_text(field);
    case FieldType::choice: return formats::joined(field.choices);
    case FieldType::colour: return "#rrggbb";
    case FieldType::reference: return fmt::format("[{0}](#{0})", describe(field.refers_to).name);
    case FieldType::asset: return "a hash";
    case FieldType::list: return fmt::format("up to {} rows", field.highest);
    default: return "text";
  }
}

std::string default_of(const Field& field) {
  if (!field.usual.empty()) return std::string(field.usual);
  if (field.initial.unset()) return "unset";
  if (field.type == FieldType::flag) return to_json(field, field.initial);
  if (field.type == FieldType::list) return {};
  if (field.type == FieldType::pair) return to_json(field, field.initial);
  return formats::to_text({}, field, field.initial);
}

void append_rows(std::string& page, std::span<const Field> fields, std::string_view prefix) {
  for (const Field& field : fields) {
    if (field.access == formats::Access::hidden) continue;
    page += fmt::format("| `{}{}` | {} | {} | {} |\n", prefix, field.name, values_of(field),
                        default_of(field), field.help);
    append_rows(page, field.columns, fmt::format("{}[].", field.name));
  }
}

}  // namespace

std::string records_reference() {
  std::string page(introduction);
  for (const formats::KindInfo& kind : formats::all_kinds()) {
    page += fmt::format("\n## {}\n\n{} A {} holds up to {}.\n", kind.name, kind.help,
                        kind.owner ? describe(*kind.owner).name : "project", kind.limit);
    for (const Field& field : kind.fields) {
      if (&field == kind.fields.data() || field.section != (&field - 1)->section) {
        if (!field.section.empty()) page += fmt::format("\n### {}: {}\n", kind.name, field.section);
        page += "\n| Field | Values | Default | Meaning |\n|---|---|---|---|\n";
      }
      append_rows(page, {&field, 1}, {});
    }
  }
  return page;
}

}  // namespace sandtable::project

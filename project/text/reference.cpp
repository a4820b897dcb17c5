#include "project/text/reference.hpp"

#include <algorithm>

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
    case FieldType::reference:
      return field.any_kind ? "an id" : fmt::format("[{0}](#{0})", describe(field.refers_to).name);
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

// The fields that every variant has are left out.
void append_variants(std::string& page, const formats::KindInfo& kind) {
  const auto is_common = [&](const formats::FieldUse& use) {
    return std::ranges::all_of(kind.variants, [&](const formats::Variant& other) {
      return std::ranges::count(other.uses, use.field, &formats::FieldUse::field) > 0;
    });
  };
  page += fmt::format(
      "\n### {}: types\n\nEach type takes the fields that are listed for it, and those that "
      "are listed for none. It needs the bold ones.\n\n| Type | Meaning | Fields "
      "|\n|---|---|---|\n",
      kind.name);
  for (std::size_t index = 0; index < kind.variants.size(); ++index) {
    std::string fields;
    for (const formats::FieldUse& use : kind.variants[index].uses) {
      if (is_common(use)) continue;
      const Field& field = kind.fields[use.field];
      fields += fmt::format("{0}{1}`{2}`{1}", fields.empty() ? "" : ", ", use.needed ? "**" : "",
                            field.name);
      if (use.initial != field.initial)
        fields += fmt::format(" ({})", formats::to_text({}, field, use.initial));
    }
    page += fmt::format("| `{}` | {} | {} |\n", kind.fields[0].choices[index],
                        kind.variants[index].help, fields);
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
    if (kind.variants.size() > 1) append_variants(page, kind);
  }
  return page;
}

}  // namespace sandtable::project

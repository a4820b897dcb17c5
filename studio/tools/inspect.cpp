#include "studio/tools/inspect.hpp"

#include <algorithm>
#include <map>

#include "formats/mods/inheritance.hpp"
#include "formats/records/value_text.hpp"
#include "project/edits/records.hpp"
#include "studio/tools/actions.hpp"
#include "studio/tools/commands.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

using formats::Field;
using formats::FieldType;
using formats::Value;
using Records = std::vector<const Record*>;

// Longer lists are typed rather than chosen, or edited on the map.
constexpr std::size_t choice_limit = 200, row_limit = 64;

const Field* field_of(const Record& record, std::string_view name) {
  return formats::describe(record.kind).field(name);
}

// The value that all the records have, if they agree.
std::optional<Value> shared_value(const Records& records, std::string_view name) {
  const Value first = formats::get(*records.front(), *field_of(*records.front(), name));
  const bool same = std::ranges::all_of(records, [&](const Record* record) {
    return formats::get(*record, *field_of(*record, name)) == first;
  });
  return same ? std::optional(first) : std::nullopt;
}

void offer_names(const Content& content, const Record& record, const Field& field,
                 FieldLine& line) {
  if (field.any_kind) return;
  const RecordId owner = formats::describe(field.refers_to).owner ? record.owner : RecordId::none;
  std::vector<std::string> names{""};
  for (const Record* other : content.all(field.refers_to, owner)) {
    if (!other->name.empty()) names.push_back(other->name);
  }
  if (names.size() > choice_limit) return;
  if (line.text && std::ranges::count(names, *line.text) == 0) names.push_back(*line.text);
  std::ranges::sort(names);
  line.kind = LineKind::choice;
  line.choices = std::move(names);
}

FieldLine line_of(const Content& content, const Record& record, const Field& field,
                  const std::optional<Value>& value, const formats::FieldUse* use = nullptr) {
  FieldLine line{.label = translated(use ? use->label : formats::label_of(field.name)),
                 .help = translated(use ? use->help : field.help),
                 .fixed = field.access == formats::Access::fixed};
  if (field.name == "cell_m") line.label = tr("Cell size");
  if (value) line.text = formats::to_text(content, field, *value);
  if (const auto symbol = formats::symbol_of(field.unit); !symbol.empty()) {
    line.label += fmt::format(" ({})", symbol);
  }
  switch (field.type) {
    case FieldType::flag: line.kind = LineKind::flag; break;
    case FieldType::colour: line.kind = LineKind::colour; break;
    case FieldType::list:
      line.kind = LineKind::list;
      if (line.text == "0") line.text = tr("none");
      break;
    case FieldType::text: line.kind = field.long_text ? LineKind::long_text : LineKind::text; break;
    case FieldType::reference: offer_names(content, record, field, line); break;
    case FieldType::choice:
      line.kind = LineKind::choice;
      line.choices.assign(field.choices.begin(), field.choices.end());
      break;
    case FieldType::number: line.help += fmt::format(" {}.", formats::range_text(field)); break;
    default: break;
  }
  return line;
}

// "Weapons" has rows "Weapon 1" and so on. Teams count from 0, as everywhere else.
std::string row_label(const Field& list, std::size_t row) {
  std::string label = formats::label_of(list.name);
  if (label.ends_with('s')) label.pop_back();
  return fmt::format("{} {}", translated(label), list.name == "teams" ? row : row + 1);
}

// The list's own line is the last of `lines`. A row of one column needs no heading.
void add_rows(const Content& content, const Record& record, const Field& list,
              const formats::Values& rows, std::vector<FieldLine>& lines) {
  const std::string name(list.name);
  const int depth = lines.back().depth + 1;
  for (std::size_t row = 0; row < std::min(rows.size(), row_limit); ++row) {
    FieldLine heading{.path = {name, row},
                      .key = fmt::format("{}.{}", name, row),
                      .label = row_label(list, row),
                      .help = translated(list.help),
                      .kind = LineKind::row,
                      .fixed = true,
                      .text = "",
                      .depth = depth};
    std::vector<FieldLine> cells;
    for (std::size_t column = 0; column < list.columns.size(); ++column) {
      const Field& field = list.columns[column];
      const Value& value = rows[row].items()[column];
      FieldLine& line = cells.emplace_back(line_of(content, record, field, value));
      line.path = {name, row, column};
      line.key = fmt::format("{}.{}", heading.key, field.name);
      line.depth = depth + 1;
      const bool telling = value != field.initial || field.type == FieldType::choice;
      if (telling && line.kind != LineKind::flag && line.kind != LineKind::colour) {
        const bool bare = field.type != FieldType::number || list.columns.size() <= 2;
        *heading.text += fmt::format("{}{}{}", heading.text->empty() ? "" : ", ",
                                     bare ? "" : fmt::format("{} ", field.name), *line.text);
      }
    }
    if (cells.size() == 1) {
      cells.front().label = heading.label;
      cells.front().depth = depth;
    } else {
      lines.push_back(std::move(heading));
    }
    lines.insert(lines.end(), cells.begin(), cells.end());
  }
}

// Changes the field of the first record, and gives all the records the result.
Edit changing(
    std::string label, const RecordIds& ids, const std::string& name,
    const std::function<Result<>(const Content&, const Record&, const Field&, Value&)>& change) {
  return {std::move(label), [=](Content& content) -> Result<> {
            const Record* first = content.find(ids.front());
            if (!first) return fail("the record has been deleted");
            const Field& field = *field_of(*first, name);
            Value value = formats::get(*first, field);
            if (Result<> made = change(content, *first, field, value); !made) return made;
            return project::set_field(content, ids, name, value);
          }};
}

}  // namespace

std::vector<FieldLine> inspect(const Content& content, const RecordIds& ids,
                               std::string_view query) {
  if (ids.empty()) return {};
  Records records;
  std::map<const formats::Variant*, const Record*> variants;  // with one record of each
  for (const RecordId id : ids) {
    const Record* record = records.emplace_back(content.find(id));
    variants.try_emplace(&formats::variant_of(*record), record);
  }
  const Record& first = *records.front();
  const Record* original = ids.size() == 1 ? inherited(content, first.id) : nullptr;

  std::vector<FieldLine> lines;
  std::optional<std::size_t> section;
  if (ids.size() == 1 && matches(translated("Name") + " name", query)) {
    lines.push_back({.key = "name",
                     .label = tr("Name"),
                     .help = tr("A label for scripts and lists. Changing it breaks no reference."),
                     .text = first.name});
  }
  for (const formats::FieldUse& use : formats::variant_of(first).uses) {
    const Field& field = formats::describe(first.kind).fields[use.field];
    const bool common = std::ranges::all_of(variants, [&](const auto& variant) {
      const Field* twin = field_of(*variant.second, field.name);
      return twin && twin->type == field.type && twin->refers_to == field.refers_to &&
             formats::use_of(*variant.second, *twin);
    });
    const bool on_canvas = is_in_graph(first) && (field.name == "canvas" || field.name == "size");
    if (!common || on_canvas || field.access == formats::Access::hidden) continue;
    const std::string words =
        fmt::format("{} {} {} {} {} {}", field.name, field.section, field.help,
                    translated(use.label), translated(field.section), translated(field.help));
    if (!matches(words, query)) continue;
    const std::optional<Value> value = shared_value(records, field.name);
    if (field.type == FieldType::list && !value) continue;
    if (!field.section.empty() && (!section || lines[*section].key != field.section)) {
      section = lines.size();
      const std::string title(field.section);
      lines.push_back({.key = title,
                       .label = translated(title),
                       .help = tr("Its traits are off while they keep their defaults."),
                       .kind = LineKind::section,
                       .fixed = true,
                       .text = ""});
    }
    if (section) lines[*section].open |= !query.empty() || value != field.initial;
    FieldLine& line = lines.emplace_back(line_of(content, first, field, value, &use));
    line.depth = section ? 1 : 0;
    line.key = line.path.field = field.name;
    if (original != nullptr && get(*original, field) != value)
      line.inherited = to_text(*content.base(), field, get(*original, field));
    if (field.type == FieldType::list) add_rows(content, first, field, value->items(), lines);
  }
  return lines;
}

std::vector<Pickable> pickables(const Record& record) {
  std::vector<Pickable> found;
  const formats::KindInfo& kind = formats::describe(record.kind);
  for (const formats::FieldUse& use : formats::variant_of(record).uses) {
    const Field& field = kind.fields[use.field];
    const bool object = record.kind == Kind::node && field.type == FieldType::reference &&
                        field.name != "group" &&  // that one names units that are yet to be spawned
                        (field.refers_to == Kind::region || field.refers_to == Kind::route ||
                         field.refers_to == Kind::group || field.refers_to == Kind::placement);
    if (!object && !(kind.owner == Kind::cutscene && field.type == FieldType::pair)) continue;
    found.push_back({std::string(field.name), use.label,
                     object && use.needed && formats::get(record, field).id() == RecordId::none});
  }
  return found;
}

Edit set_line(const Content& content, const RecordIds& ids, const FieldLine& line,
              std::string text) {
  const std::string subject = count_text(content, ids);
  if (line.path.field.empty()) {
    return {fmt::format("Rename {} to {}", subject, text), [id = ids.front(), text](Content& now) {
              return project::rename_record(now, id, text);
            }};
  }
  return changing(
      fmt::format("Set {} of {}", line.path.field, subject), ids, line.path.field,
      [path = line.path, text = std::move(text)](const Content& now, const Record& record,
                                                 const Field& field, Value& value) -> Result<> {
        if (path.row && *path.row >= value.items().size()) return fail("the row is gone");
        Value& part = path.row ? value.items()[*path.row].items()[*path.column] : value;
        const Field& column = path.row ? field.columns[*path.column] : field;
        return formats::from_text(now, record.owner, column, text).map([&](Value read) {
          part = std::move(read);
        });
      });
}

Edit add_row(const RecordIds& ids, const std::string& field) {
  return changing("Add to " + field, ids, field,
                  [](const Content&, const Record&, const Field& list, Value& value) {
                    value.items().push_back(formats::new_row(list));
                    return Result<>();
                  });
}

Edit remove_row(const RecordIds& ids, const FieldPath& row) {
  return changing("Remove from " + row.field, ids, row.field,
                  [index = *row.row](const Content&, const Record&, const Field&, Value& value) {
                    formats::Values& rows = value.items();
                    if (index < rows.size())
                      rows.erase(rows.begin() + static_cast<std::ptrdiff_t>(index));
                    return Result<>();
                  });
}

}  // namespace sandtable::studio

#include "project/edits/rule_tables.hpp"

#include <algorithm>
#include <charconv>
#include <numeric>
#include <set>

#include "formats/csv/csv.hpp"
#include "formats/records/value_text.hpp"
#include "project/edits/identity.hpp"
#include "project/edits/records.hpp"
#include "project/text/record_json.hpp"

namespace sandtable::project {
namespace {

using formats::CsvRow;
using formats::Field;
using formats::FieldType;
using formats::KindInfo;
using formats::Value;

// "Turn rate (°/s)" reads "turn_rate".
std::string plain_heading(std::string_view heading) {
  std::string plain = formats::lower_case(formats::trimmed(heading.substr(0, heading.find('('))));
  std::ranges::replace(plain, ' ', '_');
  return plain;
}

Result<TableColumn> column_named(const KindInfo& kind, const std::string& heading) {
  const std::size_t dot = heading.find('.');
  const auto field = field_named(kind.fields, heading.substr(0, dot));
  if (!field) return failure(field);
  const Field& list = **field;
  TableColumn column{heading, &list};
  if (list.type != FieldType::list && dot == std::string::npos) return column;

  const char* end = heading.data() + heading.size();
  const char* rest =
      std::from_chars(heading.data() + std::min(dot + 1, heading.size()), end, column.row).ptr;
  if (list.type != FieldType::list || !std::string_view(rest, end).starts_with('.') ||
      column.row == 0 || std::cmp_greater(column.row, list.highest)) {
    return fail("'{}' is not a column; those of a list look like weapons.1.damage", heading);
  }
  const auto part = field_named(list.columns, {rest + 1, end});
  if (!part) return failure(heading, part);
  --column.row;
  column.column = *part - list.columns.data();
  return column;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> costs(b.size() + 1);
  std::iota(costs.begin(), costs.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = costs[0]++;
    for (std::size_t at = 1; at < costs.size(); ++at) {
      const std::size_t swapped = diagonal + (letter == b[at - 1] ? 0 : 1);
      diagonal = std::exchange(costs[at], std::min({costs[at] + 1, costs[at - 1] + 1, swapped}));
    }
  }
  return costs.back();
}

// Whether a heading that is no column looks like a slip, or like a table of another kind, rather
// than a column of the author's own.
bool resembles_a_field(const KindInfo& kind, std::string_view heading) {
  const std::string_view stem = heading.substr(0, heading.find('.'));
  return std::ranges::any_of(formats::all_kinds(), [&](const KindInfo& any) {
    return any.rule && std::ranges::any_of(any.fields, [&](const Field& field) {
             return edit_distance(stem, field.name) <= (&any == &kind ? 2U : 0U);
           });
  });
}

// Where the file has what, by its row of headings.
struct Layout {
  const KindInfo* kind = nullptr;
  std::size_t name = 0;
  std::map<std::size_t, TableColumn> columns;
  std::map<std::size_t, std::string> skipped;
};

Result<Layout> layout_for(const KindInfo& kind, const std::vector<std::string>& headings) {
  Layout layout{&kind};
  for (std::size_t index = 0; index < headings.size(); ++index) {
    const std::string& heading = headings[index];
    if (heading.empty()) continue;
    if (std::ranges::count(headings, heading) > 1) return fail("'{}' appears twice", heading);
    if (heading == "name") {
      layout.name = index;
      continue;
    }
    auto column = column_named(kind, heading);
    if (!column && resembles_a_field(kind, heading)) return failure(column);
    if (column) layout.columns[index] = std::move(*column);
    if (!column) layout.skipped[index] = heading;
  }
  return layout;
}

// The kind that knows the most headings, and of those the one that has the most of the names.
Result<Kind> kind_of_table(const Content& content, const formats::CsvTable& table,
                           const std::vector<std::string>& headings) {
  const std::size_t names = std::ranges::find(headings, "name") - headings.begin();
  std::multimap<std::pair<std::ptrdiff_t, std::ptrdiff_t>, Kind, std::greater<>> ranked;
  for (const KindInfo& kind : formats::all_kinds()) {
    if (!kind.rule) continue;
    const auto known = [&](const std::string& heading) {
      return column_named(kind, heading).has_value();
    };
    const auto exists = [&](const CsvRow& row) {
      return names < row.cells.size() && content.named(kind.kind, row.cells[names]) != nullptr;
    };
    ranked.insert(
        {{std::ranges::count_if(headings, known), std::ranges::count_if(table.rows, exists)},
         kind.kind});
  }
  if (ranked.count(ranked.begin()->first) == 1) return ranked.begin()->second;
  return fail("the headings do not show which kind of record this is; give --kind");
}

// A number as a spreadsheet shows it, less its thousands separators.
Result<std::string> plain_cell(const Field& field, std::string_view text, bool decimal_comma) {
  if (field.type != FieldType::number) return std::string(text);
  const bool whole = formats::to_shown(field.unit, 1) == 1;
  auto number = formats::ungrouped(text, decimal_comma, whole);
  if (!number) return failure(field.name, number);
  return number;
}

Result<> write_cell(const Content& content, const TableColumn& column, std::string_view text,
                    Record& record) {
  const Field& field = column.cell_field();
  const auto cell = text.empty() ? field.initial : from_text(content, record.owner, field, text);
  if (!cell) return failure(cell);
  if (column.field == &field) return set(record, field, *cell);
  Value list = get(record, *column.field);
  list.items().resize(std::max(list.items().size(), column.row + 1), new_row(*column.field));
  list.items()[column.row].items()[column.column] = *cell;
  return set(record, *column.field, list);
}

Result<> read_row(const Content& content, const Layout& layout, const CsvRow& row,
                  bool decimal_comma, bool is_new, Record& record) {
  // A list's row is dropped if the file has all of its cells and they are all empty.
  std::map<std::pair<const Field*, std::size_t>, std::size_t, std::greater<>> empty_cells;
  for (const auto& [index, column] : layout.columns) {
    const std::string_view text = index < row.cells.size() ? row.cells[index] : std::string_view();
    const bool in_list = column.field->type == FieldType::list;
    if (in_list && text.empty()) ++empty_cells[{column.field, column.row}];
    if (text.empty() && (is_new || (in_list && cell_value(record, column).unset()))) continue;
    const auto cell = plain_cell(column.cell_field(), text, decimal_comma);
    const auto written = cell ? write_cell(content, column, *cell, record) : failure(cell);
    // The cause starts with the name of the cell's field, which is how the heading ends.
    if (!written) {
      return fail("column {}{}", column.heading.substr(0, column.heading.rfind('.') + 1),
                  written.error().message);
    }
  }
  for (const auto& [where, count] : empty_cells) {
    const auto [field, index] = where;
    const auto present = std::ranges::count_if(layout.columns, [&](const auto& entry) {
      return std::pair(entry.second.field, entry.second.row) == where;
    });
    Value list = get(record, *field);
    if (std::cmp_less(count, present) || index >= list.items().size()) continue;
    list.items().erase(list.items().begin() + index);
    if (auto stored = set(record, *field, list); !stored) return stored;
  }
  return {};
}

std::string name_in(const Layout& layout, const CsvRow& row) {
  return layout.name < row.cells.size() ? row.cells[layout.name] : "";
}

// Adds the row's record, at its defaults, if it is new.
Result<> enrol(Content& content, const Layout& layout, const CsvRow& row,
               std::set<std::string>& names) {
  for (std::size_t index = 0; index < row.cells.size(); ++index) {
    if (!row.cells[index].empty() && index != layout.name && !layout.columns.contains(index) &&
        !layout.skipped.contains(index)) {
      return fail("'{}' is in a column that has no heading", row.cells[index]);
    }
  }
  const std::shared_ptr<Record> record = make_record(layout.kind->kind);
  const std::string& name = record->name = name_in(layout, row);
  if (!names.insert(name).second) return fail("'{}' is also the name of an earlier row", name);
  if (content.named(record->kind, name) != nullptr) return {};
  constexpr std::array<std::string_view, 5> footers{"total", "totals", "grand_total", "sum",
                                                    "average"};
  if (std::ranges::count(footers, plain_heading(name)) > 0) {
    return fail("'{}' looks like a row of totals; remove it, or give it another name", name);
  }
  return done(add_record(content, *record));
}

}  // namespace

Result<Kind> rule_kind_named(std::string_view name) {
  std::vector<std::string_view> names;
  for (const KindInfo& kind : formats::all_kinds()) {
    if (kind.rule) names.push_back(kind.name);
  }
  if (const auto known = formats::choose(names, name); !known) return failure(known);
  return formats::kind_named(name);
}

std::vector<TableColumn> table_columns(const Content& content, Kind kind) {
  std::vector<TableColumn> columns;
  for (const Field& field : describe(kind).fields) {
    if (field.access != formats::Access::open) continue;
    if (field.type != FieldType::list) {
      columns.push_back({std::string(field.name), &field});
      continue;
    }
    std::size_t rows = 1;
    for (const Record* record : content.all(kind)) {
      rows = std::max(rows, get(*record, field).items().size());
    }
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t column = 0; column < field.columns.size(); ++column) {
        columns.push_back({fmt::format("{}.{}.{}", field.name, row + 1, field.columns[column].name),
                           &field, row, column});
      }
    }
  }
  return columns;
}

Value cell_value(const Record& record, const TableColumn& column) {
  Value value = get(record, *column.field);
  if (column.field->type != FieldType::list) return value;
  return column.row < value.items().size() ? value.items()[column.row].items()[column.column]
                                           : Value{};
}

std::vector<const Record*> sorted_rows(const Content& content, Kind kind,
                                       const TableColumn* column) {
  std::multimap<std::pair<std::optional<std::int64_t>, std::string>, const Record*> keyed;
  for (const Record* record : content.listed(kind)) {
    const Value value = column != nullptr ? cell_value(*record, *column) : record->name;
    const bool number =
        column != nullptr && column->cell_field().type == FieldType::number && !value.unset();
    const std::string text =
        column != nullptr ? to_text(content, column->cell_field(), value) : value.text();
    keyed.insert(
        {{number ? std::optional(value.integer()) : std::nullopt, formats::lower_case(text)},
         record});
  }
  std::vector<const Record*> rows;
  rows.reserve(keyed.size());
  for (const auto& [key, record] : keyed) rows.push_back(record);
  return rows;
}

Result<> set_cell(Content& content, RecordId id, const TableColumn& column, std::string_view text) {
  const auto old = existing(content, id);
  if (!old) return failure(old);
  const std::shared_ptr<Record> record = clone(**old);
  if (auto written = write_cell(content, column, text, *record); !written) return written;
  return update_record(content, *record);
}

std::string export_csv(const Content& content, Kind kind) {
  const std::vector<TableColumn> columns = table_columns(content, kind);
  std::vector<std::vector<std::string>> rows{{"name"}};
  for (const TableColumn& column : columns) rows[0].push_back(column.heading);
  for (const Record* record : content.listed(kind)) {
    rows.push_back({record->name});
    for (const TableColumn& column : columns) {
      rows.back().push_back(to_text(content, column.cell_field(), cell_value(*record, column)));
    }
  }
  return formats::write_csv(rows);
}

std::string summary_of(const CsvImport& counts) {
  const auto listed = [](const std::vector<std::string>& names) {
    constexpr std::size_t most_listed = 8;
    std::vector<std::string_view> first(names.begin(),
                                        names.begin() + std::min(names.size(), most_listed));
    if (names.size() > most_listed) first.emplace_back("...");
    return formats::joined(first);
  };
  return fmt::format(
      "{}: {} added{}, {} changed, {} unchanged{}", describe(counts.kind).plural,
      counts.added.size(), counts.added.empty() ? "" : " (" + listed(counts.added) + ")",
      counts.changed, counts.unchanged,
      counts.skipped_columns.empty() ? "" : "; skipped columns: " + listed(counts.skipped_columns));
}

Result<CsvImport> import_csv(Content& content, std::string_view csv, std::optional<Kind> kind) {
  if (kind && !describe(*kind).rule) return fail("only rules can be read from CSV");
  const auto table = formats::read_csv(csv, "name");
  if (!table) return failure(table);
  std::vector<std::string> headings;
  for (const std::string& cell : table->headings.cells) headings.push_back(plain_heading(cell));
  const auto chosen = kind ? *kind : kind_of_table(content, *table, headings);
  const auto layout = chosen ? layout_for(describe(*chosen), headings) : failure(chosen);
  if (!layout) return failure(fmt::format("row {}", table->headings.number), layout);

  CsvImport counts{layout->kind->kind};
  for (const auto& [index, heading] : layout->skipped) counts.skipped_columns.push_back(heading);
  // Every record is there before any is read, as a row may refer to a later one.
  const Content before = content;
  std::set<std::string> names;
  for (const CsvRow& row : table->rows) {
    const auto enrolled = enrol(content, *layout, row, names);
    if (!enrolled) return failure(fmt::format("row {}", row.number), enrolled);
  }
  for (const CsvRow& row : table->rows) {
    const std::shared_ptr<Record> record =
        clone(*content.named(counts.kind, name_in(*layout, row)));
    const Record* old = before.find(record->id);
    auto read = read_row(content, *layout, row, table->delimiter == ';', old == nullptr, *record);
    if (read) read = update_record(content, *record);
    if (!read) return failure(fmt::format("row {}", row.number), read);
    if (old == nullptr) counts.added.push_back(record->name);
    if (old != nullptr) ++(same_record(*old, *record) ? counts.unchanged : counts.changed);
  }
  return counts;
}

}  // namespace sandtable::project

#pragma once

#include "formats/records/fields.hpp"
#include "project/edits/edit.hpp"

// The records of a kind as a table: one row each, with lists spread over numbered columns.
namespace sandtable::project {

struct TableColumn {
  std::string heading;                    // "health", "weapons.1.damage"
  const formats::Field* field = nullptr;  // of the record
  // For a list, the row counting from 0, and the index in `field->columns`.
  std::size_t row = 0, column = 0;

  // What describes one cell.
  [[nodiscard]] const formats::Field& cell_field() const {
    return field->columns.empty() ? *field : field->columns[column];
  }
};

// The error lists the kinds that are rules.
[[nodiscard]] Result<Kind> rule_kind_named(std::string_view name);

// Every open field. A list gets columns for as many rows as the longest has, and at least one.
[[nodiscard]] std::vector<TableColumn> table_columns(const Content& content, Kind kind);

// Unset for a row that the record's list does not have.
[[nodiscard]] formats::Value cell_value(const Record& record, const TableColumn& column);

// By a column, or without one by name. Numbers go by size, and all else as it reads.
[[nodiscard]] std::vector<const Record*> sorted_rows(const Content& content, Kind kind,
                                                     const TableColumn* column);

// Sets one cell from typed text, adding rows to a list as far as the column's.
[[nodiscard]] Result<> set_cell(Content& content, RecordId id, const TableColumn& column,
                                std::string_view text);

[[nodiscard]] std::string export_csv(const Content& content, Kind kind);

struct CsvImport {
  Kind kind{};
  std::vector<std::string> added;
  std::size_t changed = 0, unchanged = 0;
  std::vector<std::string> skipped_columns;  // the author's own, such as remarks
};

// "Unit types: 1 added (jeep), 2 changed, 7 unchanged"
[[nodiscard]] std::string summary_of(const CsvImport& counts);

// Rows are matched to records by name, and new names are added. Records and fields that the file
// leaves out stay as they are; an empty cell takes the default. Without `kind`, the headings
// and names decide. Errors name the row and column.
[[nodiscard]] Result<CsvImport> import_csv(Content& content, std::string_view csv,
                                           std::optional<Kind> kind = std::nullopt);

}  // namespace sandtable::project

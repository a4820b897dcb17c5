#pragma once

#include <string>
#include <vector>

#include "formats/base/result.hpp"

namespace sandtable::formats {

struct CsvRow {
  std::size_t number = 0;  // as a spreadsheet shows it, from 1
  std::vector<std::string> cells;
};

struct CsvTable {
  char delimiter = ',';
  CsvRow headings;
  std::vector<CsvRow> rows;  // without those that are empty
};

// Reads UTF-8 with commas, semicolons or tabs. The headings are the first row that has a cell
// `key_heading`, in any case; titles above it are skipped.
[[nodiscard]] Result<CsvTable> read_csv(std::string_view text, std::string_view key_heading);

// Takes the thousands separators out of a number. "1,200" and "1.200" are refused where they could
// be either 1200 or 1.2, going by the table's decimal mark and whether the number must be `whole`.
[[nodiscard]] Result<std::string> ungrouped(std::string_view number, bool decimal_comma,
                                            bool whole);

// With a byte order mark, which spreadsheets need to see UTF-8. Text that one would run as a
// formula gets an apostrophe in front, which read_csv takes off again.
[[nodiscard]] std::string write_csv(const std::vector<std::vector<std::string>>& rows);

}  // namespace sandtable::formats

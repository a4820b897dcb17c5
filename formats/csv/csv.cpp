#include "formats/csv/csv.hpp"

#include <csv.h>

#include <algorithm>

#include "formats/base/text.hpp"
#include "formats/records/value_text.hpp"

namespace sandtable::formats {
namespace {

// Apostrophes are looked past, so that text which starts with one comes back as it was.
bool looks_like_formula(std::string_view cell) {
  cell.remove_prefix(std::min(cell.find_first_not_of('\''), cell.size()));
  return cell.find_first_of("=+-@\t\r") == 0 && !parse_number(cell);
}

struct Parsed {
  std::vector<CsvRow> rows{{.number = 1}};
  int last_end = 0;
  bool whole = false;
};

void add_cell(void* text, std::size_t size, void* state) {
  std::string_view cell = size > 0 ? std::string_view(static_cast<const char*>(text), size) : "";
  if (cell.starts_with('\'') && looks_like_formula(cell)) cell.remove_prefix(1);
  static_cast<Parsed*>(state)->rows.back().cells.emplace_back(trimmed(cell).empty() ? "" : cell);
}

void end_row(int end, void* state) {
  Parsed& parsed = *static_cast<Parsed*>(state);
  const bool second_half =
      parsed.last_end == '\r' && end == '\n' && parsed.rows.back().cells.empty();
  parsed.last_end = end;
  if (!second_half) parsed.rows.push_back({.number = parsed.rows.size() + 1});
}

Parsed parse(std::string_view text, char delimiter) {
  Parsed parsed;
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  csv_set_delim(&parser, delimiter);
  // A stray quotation mark within a cell is text, but one left open at the end is a fault.
  parsed.whole =
      csv_parse(&parser, text.data(), text.size(), add_cell, end_row, &parsed) == text.size() &&
      csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI) == 0 &&
      csv_fini(&parser, add_cell, end_row, &parsed) == 0;
  csv_free(&parser);
  return parsed;
}

std::string quoted(std::string cell) {
  if (looks_like_formula(cell)) cell.insert(0, "'");
  if (cell.find_first_of(",;\"\t\r\n") == std::string::npos && trimmed(cell) == cell) return cell;
  std::string escaped(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
  csv_write(escaped.data(), escaped.size(), cell.data(), cell.size());
  return escaped;
}

}  // namespace

Result<CsvTable> read_csv(std::string_view text, std::string_view key_heading) {
  if (text.find('\0') != std::string_view::npos)
    return fail("not UTF-8 text; save it as CSV UTF-8");
  text = without_byte_order_mark(text);
  const auto is_key = [&](const std::string& cell) {
    return lower_case(trimmed(cell)) == key_heading;
  };
  for (const char delimiter : {',', ';', '\t'}) {
    Parsed parsed = parse(text, delimiter);
    const auto headings = std::ranges::find_if(
        parsed.rows, [&](const CsvRow& row) { return std::ranges::any_of(row.cells, is_key); });
    if (headings == parsed.rows.end()) continue;
    if (!parsed.whole)
      return fail("row {}: a quotation mark is never closed", parsed.rows.back().number);
    CsvTable table{delimiter, *headings};
    std::copy_if(
        headings + 1, parsed.rows.end(), std::back_inserter(table.rows),
        [](const CsvRow& row) { return !std::ranges::all_of(row.cells, &std::string::empty); });
    return table;
  }
  return fail("there is no row of headings with a column '{}'", key_heading);
}

Result<std::string> ungrouped(std::string_view number, bool decimal_comma, bool whole) {
  const auto digits_at = [&](std::size_t at) {
    return std::min(number.find_first_not_of("0123456789", at), number.size()) - at;
  };
  const std::size_t sign = number.starts_with('-') ? 1 : 0;
  const std::size_t lead = sign + digits_at(sign);
  if (lead == sign || lead > sign + 3 || number[sign] == '0') return std::string(number);
  for (const std::string_view mark : {",", ".", " ", "'", "\u00a0", "\u202f", "\u2019"}) {
    std::string plain(number.substr(0, lead));
    std::size_t at = lead;
    for (; number.substr(at).starts_with(mark) && digits_at(at + mark.size()) == 3;
         at += mark.size() + 3) {
      plain += number.substr(at + mark.size(), 3);
    }
    if (at == lead) continue;
    const bool settled =
        (mark != "," && mark != ".") || at > lead + 4 || number.find_first_of(",.", at) == at;
    const bool is_decimal_mark = mark == (decimal_comma ? "," : ".");
    if (settled || (whole && !is_decimal_mark)) return plain.append(number.substr(at));
    if (!whole && is_decimal_mark) break;
    return fail("'{}' could be thousands or a fraction; write it without a thousands separator",
                number);
  }
  return std::string(number);
}

std::string write_csv(const std::vector<std::vector<std::string>>& rows) {
  std::string text(byte_order_mark);
  for (const std::vector<std::string>& row : rows) {
    for (const std::string& cell : row) text += (&cell == row.data() ? "" : ",") + quoted(cell);
    text += "\r\n";
  }
  return text;
}

}  // namespace sandtable::formats

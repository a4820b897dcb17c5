#pragma once

#include "formats/records/fields.hpp"
#include "studio/tools/session.hpp"

// The selection's fields as a list of lines of text, made from the field descriptions.
namespace sandtable::studio {

// Names one value: a field, one row of a list field, or one column of that row.
struct FieldPath {
  std::string field;  // empty for the record's name
  std::optional<std::size_t> row, column;
};

enum class LineKind : std::uint8_t { text, long_text, flag, choice, colour, list, row, section };

struct FieldLine {
  FieldPath path;
  std::string key;  // "name", "health", "weapons.0", "weapons.0.range"
  std::string label, help;
  LineKind kind = LineKind::text;
  std::vector<std::string> choices;
  bool fixed = false;
  std::optional<std::string> text;  // absent where the records differ
  int depth = 0;                    // one more than that of the section, list or row that holds it
  bool open = false;                // whether a section has anything to show but defaults
  std::optional<std::string> inherited;  // what a mod's base has, where the mod overrides it

  // Whether the same control can show both.
  [[nodiscard]] bool same_shape(const FieldLine& other) const {
    return key == other.key && kind == other.kind && choices == other.choices &&
           fixed == other.fixed && help == other.help;
  }
};

// The fields that all the records have, and that match `query` by name, section or help. A
// section's fields, a list's rows and their columns follow it.
[[nodiscard]] std::vector<FieldLine> inspect(const Content& content, const RecordIds& ids,
                                             std::string_view query = {});

// A field that can be filled by pointing at the map.
struct Pickable {
  std::string field, label;
  bool lacking = false;  // the record does nothing without it
};
[[nodiscard]] std::vector<Pickable> pickables(const Record& record);

// Each acts on all the records. Text that does not suit the field fails when the edit is applied.
[[nodiscard]] Edit set_line(const Content& content, const RecordIds& ids, const FieldLine& line,
                            std::string text);
[[nodiscard]] Edit add_row(const RecordIds& ids, const std::string& field);
[[nodiscard]] Edit remove_row(const RecordIds& ids, const FieldPath& row);

}  // namespace sandtable::studio

#pragma once

#include "formats/records/content.hpp"
#include "formats/records/fields.hpp"

// Values as people read and type them, the same in every locale.
namespace sandtable::formats {

// "m", "m/s", "%"; empty for plain numbers.
[[nodiscard]] std::string_view symbol_of(Unit unit);

// Between the stored integer and the number in `unit`. Storing rounds, and wraps degrees.
[[nodiscard]] double to_shown(Unit unit, std::int64_t stored);
[[nodiscard]] std::int64_t to_stored(Unit unit, double shown);
// Refuses a fraction of what is only counted, such as a team.
[[nodiscard]] Result<std::int64_t> store_number(Unit unit, double shown);

// The fewest decimals that read back as `stored`.
[[nodiscard]] std::string number_text(Unit unit, std::int64_t stored);
// Takes a point or a comma as the decimal mark.
[[nodiscard]] Result<double> parse_number(std::string_view text);

// "0.05 to 1000 s", for number and pair fields.
[[nodiscard]] std::string range_text(const Field& field);

// Numbers without their symbol, "yes" or "no", "#rrggbb", "120; 80", a reference's name, a list's
// count of rows; empty for an unset value or reference.
[[nodiscard]] std::string to_text(const Content& content, const Field& field, const Value& value);
// The inverse, for all but lists, with the range checked. `owner` is that of the record being
// changed: regions, groups and named units are looked up in its mission.
[[nodiscard]] Result<Value> from_text(const Content& content, RecordId owner, const Field& field,
                                      std::string_view text);

[[nodiscard]] std::string_view trimmed(std::string_view text);
[[nodiscard]] std::string lower_case(std::string_view text);  // of ASCII letters only
[[nodiscard]] std::string joined(std::span<const std::string_view> words);
// The index of `word`. The error lists the choices.
[[nodiscard]] Result<std::size_t> choose(std::span<const std::string_view> choices,
                                         std::string_view word);

// "@" and 16 hex digits. It is accepted wherever a record's name is.
[[nodiscard]] std::string id_text(RecordId id);
[[nodiscard]] std::optional<RecordId> parse_id(std::string_view text);

// The record with this name or id. The error lists some names that exist.
[[nodiscard]] Result<const Record*> look_up(const Content& content, Kind kind,
                                            std::string_view name, RecordId owner = {});

// For lists and trees: its name, or for one that has none "tank at 120, 80".
[[nodiscard]] std::string short_title(const Content& content, const Record& record);
// For messages: "region 'ford' of mission 'clash'".
[[nodiscard]] std::string full_title(const Content& content, const Record& record);

}  // namespace sandtable::formats

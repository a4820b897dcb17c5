#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "formats/base/result.hpp"
#include "formats/records/record.hpp"

// One description of each field. SQL, JSON, packs, CSV, the inspector, find-uses, mirroring and
// the reference page are all loops over these.
namespace sandtable::formats {

struct Pair {
  std::int64_t x = 0, z = 0;
  bool operator==(const Pair&) const = default;
};

// A field's value, as stored: see FieldType. An optional field that is unset holds monostate.
struct Value;
using Values = std::vector<Value>;
struct Value : std::variant<std::monostate, std::int64_t, Pair, std::string, Values> {
  using variant::variant;

  [[nodiscard]] bool unset() const { return index() == 0; }
  [[nodiscard]] std::int64_t integer() const { return std::get<std::int64_t>(*this); }
  [[nodiscard]] RecordId id() const { return static_cast<RecordId>(integer()); }
  [[nodiscard]] Pair pair() const { return std::get<Pair>(*this); }
  [[nodiscard]] const std::string& text() const { return std::get<std::string>(*this); }
  [[nodiscard]] const Values& items() const { return std::get<Values>(*this); }
  [[nodiscard]] Values& items() { return std::get<Values>(*this); }

  friend bool operator==(const Value& a, const Value& b);
};

[[nodiscard]] inline Value to_value(RecordId id) { return static_cast<std::int64_t>(id); }

enum class FieldType : std::uint8_t {
  flag,       // integer: 0 or 1
  number,     // integer, in the simulation's measure of `unit`
  choice,     // integer: an index into `choices`
  colour,     // integer: 0xRRGGBB
  reference,  // integer: the RecordId of a `refers_to`, or zero
  asset,      // integer: an AssetId, or zero
  pair,       // Pair of numbers
  text,       // string, UTF-8
  list,       // Values: the rows, each of them Values with one for each of `columns`
};

// What people read and write. Mirroring and resizing also go by it.
enum class Unit : std::uint8_t {
  none,
  metres,
  place,  // metres from the map's north-west corner
  seconds,
  metres_per_second,
  degrees,  // a compass bearing; it wraps
  degrees_per_second,
  percent,
  share,   // a percentage, stored in tenths
  amount,  // of a resource
  hit_points,
  cells,
  scale,
  team,  // an index into the mission's teams
};

enum class Access : std::uint8_t {
  open,
  fixed,   // shown, but after it is added only a dedicated edit changes it
  hidden,  // kept by the edits themselves
};

struct Field {
  std::string_view name;
  std::string_view help;
  FieldType type{};
  Unit unit = Unit::none;
  std::int64_t lowest = 0, highest = 0;  // as stored; of a list, `highest` is the most rows
  bool optional = false;
  bool long_text = false;
  bool translated = false;  // players read it
  Access access = Access::open;
  Kind refers_to{};
  bool any_kind = false;   // a reference that may name a record of any kind
  std::string_view usual;  // a reference left out of a new record names this, if it exists
  std::vector<std::string_view> choices;
  std::vector<Field> columns;
  std::string_view section;  // a heading for it and its like; empty for the first, general ones
  Value initial;

  // `object` is the struct that the field belongs to. Use get and set below.
  Value (*read)(const void* object, const Field& field) = nullptr;
  void (*write)(void* object, const Field& field, const Value& value) = nullptr;
};

// How one variant uses a field.
struct FieldUse {
  std::size_t field = 0;  // among its kind's fields
  std::string label;
  std::string_view help;
  Value initial;
  bool needed = false;  // without a value here the record does nothing
};

// Nodes and cues come in variants, one for each choice of their first field, `type`. The fields
// that a variant does not use stay at their defaults.
struct Variant {
  std::string_view label;     // "Reach an area"
  std::string_view help;      // one line
  std::string_view category;  // a heading in a menu of them
  std::vector<FieldUse> uses;
};

struct KindInfo {
  Kind kind{};
  std::string_view name;    // "unit_type"
  std::string_view label;   // "Unit type"
  std::string_view plural;  // "Unit types"
  std::string_view help;
  std::optional<Kind> owner;
  bool needs_name = true;
  bool rule = false;      // one of the game's rules, shown in the rules tables
  std::size_t limit = 0;  // for each owner
  std::vector<Field> fields;
  std::vector<Variant> variants;  // a kind without a `type` has one, which uses every field
  std::shared_ptr<Record> (*make)(const Record* original) = nullptr;

  [[nodiscard]] const Field* field(std::string_view field_name) const;
};

[[nodiscard]] std::span<const KindInfo> all_kinds();
[[nodiscard]] const KindInfo& describe(Kind kind);
[[nodiscard]] Result<Kind> kind_named(std::string_view name);

// The fields that apply to this record are `variant_of(record).uses`.
[[nodiscard]] const Variant& variant_of(const Record& record);
// Null if the field does not apply.
[[nodiscard]] const FieldUse* use_of(const Record& record, const Field& field);

// "turn_rate" reads "Turn rate".
[[nodiscard]] std::string label_of(std::string_view name);

// A record with every field at its default, and a copy that may be changed.
[[nodiscard]] std::shared_ptr<Record> make_record(Kind kind);
[[nodiscard]] std::shared_ptr<Record> clone(const Record& record);

[[nodiscard]] Value get(const Record& record, const Field& field);
// Refuses a value of the wrong shape or out of range, or for a field that does not apply. The error
// starts with the field's name. Setting `type` gives the fields that come or go their defaults.
[[nodiscard]] Result<> set(Record& record, const Field& field, const Value& value);
[[nodiscard]] Result<> check(const Field& field, const Value& value);
[[nodiscard]] Result<> check_use(const Record& record, const Field& field, const Value& value);
[[nodiscard]] Result<> check_name(const KindInfo& kind, std::string_view name);

// A row of defaults for a list field.
[[nodiscard]] Value new_row(const Field& list);

[[nodiscard]] bool same_record(const Record& a, const Record& b);

// Calls `visit` with each value that applies and is set, going into the rows of lists.
void for_each_value(const Record& record,
                    const std::function<void(const Field&, const Value&)>& visit);
// The same, storing what `change` leaves. Numbers wrap or stop at the ends of their range.
void change_each_value(Record& record, const std::function<void(const Field&, Value&)>& change);

}  // namespace sandtable::formats

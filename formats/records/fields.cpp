#include "formats/records/fields.hpp"

#include <algorithm>
#include <limits>
#include <locale>

#include "formats/records/describing.hpp"
#include "formats/records/value_text.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::formats {
namespace {

constexpr std::size_t longest_name = 200;      // bytes
constexpr std::int64_t longest_text = 65'536;  // bytes

bool is_utf8(std::string_view text) {
  const auto& decoder =
      std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  const auto* begin = reinterpret_cast<const char8_t*>(text.data());
  std::mbstate_t state{};
  return std::cmp_equal(decoder.length(state, begin, begin + text.size(), text.size()),
                        text.size());
}

bool has_shape(const Field& field, const Value& value) {
  if (field.type == FieldType::pair) return std::holds_alternative<Pair>(value);
  if (field.type == FieldType::text) return std::holds_alternative<std::string>(value);
  if (field.type == FieldType::list) return std::holds_alternative<Values>(value);
  return std::holds_alternative<std::int64_t>(value);
}

Result<> check_range(const Field& field, std::int64_t number) {
  if (number >= field.lowest && number <= field.highest) return {};
  return fail("{}: {} is out of range ({})", field.name, number_text(field.unit, number),
              range_text(field));
}

Result<> check_text(const Field& field, const std::string& text) {
  if (std::ssize(text) > field.highest) {
    return fail("{}: the limit is {} bytes", field.name, field.highest);
  }
  if (!is_utf8(text) || text.find('\0') != std::string::npos) {
    return fail("{}: not UTF-8 text", field.name);
  }
  return {};
}

Result<> check_rows(const Field& list, const Values& rows) {
  if (std::ssize(rows) > list.highest) {
    return fail("{}: {} are too many; the limit is {}", list.name, rows.size(), list.highest);
  }
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const auto* row = std::get_if<Values>(&rows[index]);
    if (row == nullptr || row->size() != list.columns.size()) {
      return fail("{}[{}]: not a row of {} values", list.name, index, list.columns.size());
    }
    for (std::size_t column = 0; column < row->size(); ++column) {
      if (const auto valid = check(list.columns[column], (*row)[column]); !valid) {
        return fail("{}[{}].{}", list.name, index, valid.error().message);
      }
    }
  }
  return {};
}

template <class V, class Visit>
void visit_leaves(const Field& field, V& value, const Visit& visit) {
  if (value.unset()) return;
  if (field.type != FieldType::list) return visit(field, value);
  for (auto& row : value.items()) {
    for (std::size_t column = 0; column < field.columns.size(); ++column) {
      visit_leaves(field.columns[column], row.items()[column], visit);
    }
  }
}

std::int64_t limit_of(Unit unit) {
  switch (unit) {
    case Unit::metres: return sim::limits::range.raw;
    case Unit::seconds: return sim::limits::duration.raw;
    case Unit::metres_per_second: return sim::limits::speed.raw;
    case Unit::hit_points: return sim::limits::health.raw;
    case Unit::share: return sim::limits::factor.raw;
    case Unit::amount: return sim::limits::amount.raw;
    default: return sim::limits::count;
  }
}

void hold_in_range(const Field& field, Value& value) {
  const auto hold = [&](std::int64_t& number) {
    if (field.unit == Unit::degrees) number &= sim::full_turn - 1;
    number = std::clamp(number, field.lowest, field.highest);
  };
  if (auto* number = std::get_if<std::int64_t>(&value)) hold(*number);
  if (auto* pair = std::get_if<Pair>(&value)) {
    hold(pair->x);
    hold(pair->z);
  }
}

// A value that was only the old variant's default gives way to the new one's.
void change_variant(Record& record, const Value& type) {
  const KindInfo& kind = describe(record.kind);
  const std::shared_ptr<const Record> old = clone(record);
  kind.fields[0].write(&record, kind.fields[0], type);
  for (const Field& field : std::span(kind.fields).subspan(1)) {
    const FieldUse* was = use_of(*old, field);
    const FieldUse* now = use_of(record, field);
    if (was != nullptr && now != nullptr && get(record, field) != was->initial) continue;
    field.write(&record, field, now != nullptr ? now->initial : field.initial);
  }
}

}  // namespace

Variant describing::variant(const std::vector<Field>& fields, std::string_view category,
                            std::string_view label, std::string_view help,
                            const std::vector<Use>& uses) {
  Variant made{label, help, category};
  for (const Use& use : uses) {
    const auto field = std::ranges::find(fields, use.field, &Field::name);
    made.uses.push_back(
        {.field = static_cast<std::size_t>(field - fields.begin()),
         .label = use.label.empty() ? label_of(use.field) : std::string(use.label),
         .help = use.help.empty() ? fields.at(field - fields.begin()).help : use.help,
         .initial = use.initial ? Value(*use.initial) : field->initial,
         .needed = use.needed});
  }
  return made;
}

Value describing::read_row(const void* row, const Field& list) {
  Values values;
  for (const Field& column : list.columns) values.push_back(column.read(row, column));
  return values;
}

void describing::write_row(void* row, const Field& list, const Value& value) {
  for (std::size_t index = 0; index < list.columns.size(); ++index) {
    list.columns[index].write(row, list.columns[index], value.items()[index]);
  }
}

std::vector<Field> describing::in_sections(std::vector<Section> sections) {
  std::vector<Field> fields;
  for (Section& section : sections) {
    for (Field& field : section.fields)
      fields.emplace_back(std::move(field)).section = section.heading;
  }
  return fields;
}

Field describing::with_implied_range(Field field) {
  const auto range = [&](std::int64_t lowest, std::int64_t highest) {
    field.lowest = lowest;
    field.highest = highest;
  };
  if (field.type == FieldType::flag) range(0, 1);
  if (field.type == FieldType::choice) range(0, std::ssize(field.choices) - 1);
  if (field.type == FieldType::colour) range(0, 0xffffff);
  if (field.type == FieldType::text) range(0, longest_text);
  if (field.type == FieldType::reference || field.type == FieldType::asset) {
    range(std::numeric_limits<std::int64_t>::min(), std::numeric_limits<std::int64_t>::max());
  }
  if (field.unit == Unit::place) range(-sim::limits::map_extent.raw, sim::limits::map_extent.raw);
  if (field.unit == Unit::degrees) range(0, sim::full_turn - 1);
  if (field.unit == Unit::scale) range(1, std::int64_t{life_size.raw} * 10'000);
  if (field.unit == Unit::team) range(0, sim::limits::teams - 1);
  if (field.type == FieldType::number && field.highest == 0) field.highest = limit_of(field.unit);
  return field;
}

bool operator==(const Value& a, const Value& b) {
  return static_cast<const Value::variant&>(a) == static_cast<const Value::variant&>(b);
}

const Field* KindInfo::field(std::string_view field_name) const {
  const auto found = std::ranges::find(fields, field_name, &Field::name);
  return found == fields.end() ? nullptr : &*found;
}

std::span<const KindInfo> all_kinds() {
  static const std::vector<KindInfo> kinds = [] {
    std::vector<KindInfo> all(kind_count);
    for (const auto family :
         {describing::ground_kinds, describing::unit_kinds, describing::game_kinds,
          describing::world_kinds, describing::graph_kinds, describing::story_kinds,
          describing::review_kinds, describing::mod_kinds}) {
      for (KindInfo& kind : family()) all[static_cast<std::size_t>(kind.kind)] = std::move(kind);
    }
    for (KindInfo& kind : all) {
      if (!kind.variants.empty()) continue;
      std::vector<describing::Use> uses;
      uses.reserve(kind.fields.size());
      for (const Field& field : kind.fields) uses.push_back({field.name});
      kind.variants = {describing::variant(kind.fields, {}, kind.label, kind.help, uses)};
    }
    return all;
  }();
  return kinds;
}

const KindInfo& describe(Kind kind) { return all_kinds()[static_cast<std::size_t>(kind)]; }

Result<Kind> kind_named(std::string_view name) {
  std::vector<std::string_view> names;
  for (const KindInfo& kind : all_kinds()) names.push_back(kind.name);
  const auto index = choose(names, name);
  if (!index) return failure(index);
  return static_cast<Kind>(*index);
}

const Variant& variant_of(const Record& record) {
  const KindInfo& kind = describe(record.kind);
  return kind.variants[kind.variants.size() > 1 ? get(record, kind.fields[0]).integer() : 0];
}

const FieldUse* use_of(const Record& record, const Field& field) {
  const KindInfo& kind = describe(record.kind);
  const std::vector<FieldUse>& uses = variant_of(record).uses;
  const auto index = static_cast<std::size_t>(&field - kind.fields.data());
  if (kind.variants.size() == 1) return &uses.at(index);
  const auto found = std::ranges::find(uses, index, &FieldUse::field);
  return found != uses.end() ? &*found : nullptr;
}

Result<> check_use(const Record& record, const Field& field, const Value& value) {
  const KindInfo& kind = describe(record.kind);
  if (kind.variants.size() == 1 || value == field.initial || use_of(record, field) != nullptr)
    return {};
  return fail("{}: it does not apply to a {} of type {}", field.name, kind.name,
              kind.fields[0].choices[get(record, kind.fields[0]).integer()]);
}

std::string label_of(std::string_view name) {
  std::string label(name);
  std::ranges::replace(label, '_', ' ');
  if (!label.empty()) label[0] = std::toupper(label[0], std::locale::classic());
  return label;
}

std::shared_ptr<Record> make_record(Kind kind) { return describe(kind).make(nullptr); }
std::shared_ptr<Record> clone(const Record& record) { return describe(record.kind).make(&record); }

Value get(const Record& record, const Field& field) { return field.read(&record, field); }

Result<> set(Record& record, const Field& field, const Value& value) {
  if (auto valid = check(field, value); !valid) return valid;
  if (auto valid = check_use(record, field, value); !valid) return valid;
  const KindInfo& kind = describe(record.kind);
  if (kind.variants.size() > 1 && &field == kind.fields.data()) change_variant(record, value);
  field.write(&record, field, value);
  return {};
}

Result<> check(const Field& field, const Value& value) {
  if (value.unset() && field.optional) return {};
  if (value.unset()) return fail("{}: needs a value", field.name);
  if (!has_shape(field, value)) return fail("{}: the value is of the wrong type", field.name);
  if (field.type == FieldType::text) return check_text(field, value.text());
  if (field.type == FieldType::list) return check_rows(field, value.items());
  if (field.type != FieldType::pair) return check_range(field, value.integer());
  if (auto valid = check_range(field, value.pair().x); !valid) return valid;
  return check_range(field, value.pair().z);
}

Result<> check_name(const KindInfo& kind, std::string_view name) {
  if (name.empty() && !kind.needs_name) return {};
  if (trimmed(name).empty()) return fail("name: every {} needs one", kind.name);
  if (name.size() > longest_name) return fail("name: the limit is {} bytes", longest_name);
  if (!is_utf8(name)) return fail("name: not UTF-8 text");
  if (std::ranges::any_of(name, [](unsigned char byte) { return byte < ' '; })) {
    return fail("name: it holds a line break or other control character");
  }
  if (parse_id(name)) return fail("name: '{}' would be taken for an id", name);
  return {};
}

Value new_row(const Field& list) {
  Values row;
  for (const Field& column : list.columns) row.push_back(column.initial);
  return row;
}

bool same_record(const Record& a, const Record& b) {
  if (&a == &b) return true;
  return a.kind == b.kind && a.id == b.id && a.owner == b.owner && a.name == b.name &&
         std::ranges::all_of(describe(a.kind).fields,
                             [&](const Field& field) { return get(a, field) == get(b, field); });
}

void for_each_value(const Record& record,
                    const std::function<void(const Field&, const Value&)>& visit) {
  const std::vector<Field>& fields = describe(record.kind).fields;
  for (const FieldUse& use : variant_of(record).uses) {
    const Field& field = fields[use.field];
    const Value value = get(record, field);
    visit_leaves(field, value, visit);
  }
}

void change_each_value(Record& record, const std::function<void(const Field&, Value&)>& change) {
  const std::vector<Field>& fields = describe(record.kind).fields;
  for (const FieldUse& use : variant_of(record).uses) {
    const Field& field = fields[use.field];
    Value value = get(record, field);
    visit_leaves(field, value, [&](const Field& leaf, Value& held) {
      change(leaf, held);
      hold_in_range(leaf, held);
    });
    field.write(&record, field, value);
  }
}

}  // namespace sandtable::formats

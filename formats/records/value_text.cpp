#include "formats/records/value_text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <locale>

#include "formats/records/records.hpp"

namespace sandtable::formats {
namespace {

// `stored` integers make `shown` of the unit.
struct Measure {
  std::string_view symbol;
  double stored = 1, shown = 1;
};

Measure measure_of(Unit unit) {
  switch (unit) {
    case Unit::metres:
    case Unit::place: return {"m", sim::millimetres_per_metre};
    case Unit::seconds: return {"s", sim::ticks_per_second};
    case Unit::metres_per_second: return {"m/s", sim::millimetres_per_metre, sim::ticks_per_second};
    case Unit::degrees: return {"°", sim::full_turn, 360};
    case Unit::degrees_per_second: return {"°/s", sim::full_turn, 360 * sim::ticks_per_second};
    case Unit::percent: return {"%"};
    case Unit::share: return {"%", sim::unchanged.raw, 100};
    case Unit::amount: return {{}, sim::one_unit.raw};
    case Unit::scale: return {"×", life_size.raw};
    default: return {};
  }
}

std::optional<std::uint64_t> parse_hex(std::string_view text, char prefix, std::size_t digits) {
  if (text.size() != digits + 1 || text[0] != prefix) return std::nullopt;
  std::uint64_t number = 0;
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data() + 1, end, number, 16);
  return parsed.ptr == end ? std::optional(number) : std::nullopt;
}

Result<std::int64_t> parse_stored(Unit unit, std::string_view text) {
  text = trimmed(text);
  if (text.ends_with(symbol_of(unit))) text.remove_suffix(symbol_of(unit).size());
  const auto number = parse_number(text);
  if (!number) return failure(number);
  return store_number(unit, *number);
}

Result<Value> parse_pair(Unit unit, std::string_view text) {
  for (const std::string_view separator : {";", ", ", " ", ","}) {
    const std::size_t at = text.find(separator);
    if (at == std::string_view::npos) continue;
    const auto x = parse_stored(unit, text.substr(0, at));
    if (!x) return failure(x);
    const auto z = parse_stored(unit, text.substr(at + separator.size()));
    if (!z) return failure(z);
    return Pair{*x, *z};
  }
  return fail("'{}' is not two numbers, such as 120; 80", text);
}

Result<Value> parse_flag(std::string_view text) {
  const std::string word = lower_case(text);
  if (word == "yes" || word == "true" || word == "1") return 1;
  if (word == "no" || word == "false" || word == "0") return 0;
  return fail("'{}' is neither yes nor no", text);
}

Result<Value> parse_reference(const Content& content, RecordId owner, const Field& field,
                              std::string_view text) {
  if (text.empty()) return to_value(RecordId::none);
  // An id stands even when its record is gone, so that a broken reference can be written back.
  if (const auto id = parse_id(text); id && (field.any_kind || content.find(*id) == nullptr)) {
    return to_value(*id);
  }
  if (field.any_kind) return fail("'{}' is not an id", text);
  const auto record = look_up(content, field.refers_to, text, owner);
  if (!record) return failure(record);
  return to_value((*record)->id);
}

Result<Value> parse(const Content& content, RecordId owner, const Field& field,
                    std::string_view text) {
  if (field.type == FieldType::text) return std::string(text);
  if (field.type == FieldType::reference) return parse_reference(content, owner, field, text);
  text = trimmed(text);
  if (text.empty()) return Value{};
  switch (field.type) {
    case FieldType::flag: return parse_flag(text);
    case FieldType::pair: return parse_pair(field.unit, text);
    case FieldType::number: {
      const auto stored = parse_stored(field.unit, text);
      if (!stored) return failure(stored);
      return *stored;
    }
    case FieldType::choice: {
      const auto index = choose(field.choices, lower_case(text));
      if (!index) return failure(index);
      return static_cast<std::int64_t>(*index);
    }
    case FieldType::colour:
      if (const auto rgb = parse_hex(text, '#', 6)) return static_cast<std::int64_t>(*rgb);
      return fail("'{}' is not a colour, such as #6f9444", text);
    case FieldType::asset:
      if (const auto id = parse_id(text)) return to_value(*id);
      return fail("'{}' is not the hash of a stored file", text);
    default: return fail("a list cannot be typed as text");
  }
}

}  // namespace

std::string_view symbol_of(Unit unit) { return measure_of(unit).symbol; }

double to_shown(Unit unit, std::int64_t stored) {
  const Measure measure = measure_of(unit);
  return static_cast<double>(stored) * measure.shown / measure.stored;
}

std::int64_t to_stored(Unit unit, double shown) {
  constexpr double beyond_every_range = 1e15;
  const Measure measure = measure_of(unit);
  const double exact = shown * measure.stored / measure.shown;
  const std::int64_t stored =
      std::llround(std::fmin(std::fmax(exact, -beyond_every_range), beyond_every_range));
  return unit == Unit::degrees ? stored & (sim::full_turn - 1) : stored;
}

Result<std::int64_t> store_number(Unit unit, double shown) {
  const bool counted = unit == Unit::none || unit == Unit::cells || unit == Unit::team;
  if (counted && shown != std::floor(shown)) return fail("{} is not a whole number", shown);
  return to_stored(unit, shown);
}

std::string number_text(Unit unit, std::int64_t stored) {
  const double shown = to_shown(unit, stored);
  double rounded = shown;
  for (const double power : {1.0, 1e1, 1e2, 1e3, 1e4, 1e5}) {
    rounded = std::round(shown * power) / power;
    if (to_stored(unit, rounded) == stored) break;
  }
  std::array<char, 64> digits{};
  return {digits.data(),
          std::to_chars(digits.begin(), digits.end(), rounded, std::chars_format::fixed).ptr};
}

Result<double> parse_number(std::string_view text) {
  std::string plain(trimmed(text));
  if (plain.starts_with('+')) plain.erase(0, 1);
  std::ranges::replace(plain, ',', '.');
  double number = 0;
  const char* end = plain.data() + plain.size();
  const auto parsed = std::from_chars(plain.data(), end, number);
  if (parsed.ec != std::errc{} || parsed.ptr != end || !std::isfinite(number)) {
    return fail("'{}' is not a number", text);
  }
  return number;
}

std::string range_text(const Field& field) {
  if (field.unit == Unit::degrees) return "0 to 360 °";
  const std::string_view symbol = symbol_of(field.unit);
  return fmt::format("{} to {}{}{}", number_text(field.unit, field.lowest),
                     number_text(field.unit, field.highest), symbol.empty() ? "" : " ", symbol);
}

std::string to_text(const Content& content, const Field& field, const Value& value) {
  if (value.unset()) return {};
  switch (field.type) {
    case FieldType::flag: return value.integer() != 0 ? "yes" : "no";
    case FieldType::number: return number_text(field.unit, value.integer());
    case FieldType::choice: return std::string(field.choices[value.integer()]);
    case FieldType::colour: return fmt::format("#{:06x}", value.integer());
    case FieldType::asset: return id_text(value.id());
    case FieldType::text: return value.text();
    case FieldType::list: return std::to_string(value.items().size());
    case FieldType::pair:
      return number_text(field.unit, value.pair().x) + "; " +
             number_text(field.unit, value.pair().z);
    case FieldType::reference: break;
  }
  if (value.id() == RecordId::none) return {};
  const Record* record = content.find(value.id());
  const bool named = record != nullptr && !record->name.empty() && !field.any_kind;
  return named ? record->name : id_text(value.id());
}

Result<Value> from_text(const Content& content, RecordId owner, const Field& field,
                        std::string_view text) {
  auto value = parse(content, owner, field, text);
  if (!value) return failure(field.name, value);
  if (const auto valid = check(field, *value); !valid) return failure(valid);
  return value;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = std::tolower(letter, std::locale::classic());
  return lower;
}

std::string joined(std::span<const std::string_view> words) {
  std::string list;
  for (const std::string_view word : words) list.append(list.empty() ? "" : ", ").append(word);
  return list;
}

Result<std::size_t> choose(std::span<const std::string_view> choices, std::string_view word) {
  const auto found = std::ranges::find(choices, word);
  if (found == choices.end()) return fail("'{}' is not one of: {}", word, joined(choices));
  return found - choices.begin();
}

std::string id_text(RecordId id) { return fmt::format("@{:016x}", static_cast<std::uint64_t>(id)); }

std::optional<RecordId> parse_id(std::string_view text) {
  const auto number = parse_hex(text, '@', 16);
  return number ? std::optional(RecordId{*number}) : std::nullopt;
}

Result<const Record*> look_up(const Content& content, Kind kind, std::string_view name,
                              RecordId owner) {
  constexpr std::size_t most_suggestions = 12;
  const KindInfo& info = describe(kind);
  if (!info.owner) owner = RecordId::none;
  const auto id = parse_id(name);
  const Record* record = id ? content.find(*id) : content.named(kind, name, owner);
  if (record != nullptr && record->kind == kind) return record;

  std::vector<std::string_view> names;
  for (const Record* other : content.listed(kind, owner)) {
    if (!other->name.empty()) names.emplace_back(other->name);
  }
  if (names.empty()) return fail("there is no {} '{}'", info.name, name);
  if (names.size() > most_suggestions) {
    names.resize(most_suggestions);
    names.emplace_back("...");
  }
  return fail("there is no {} '{}' (there are: {})", info.name, name, joined(names));
}

std::string short_title(const Content& content, const Record& record) {
  if (!record.name.empty()) return record.name;
  std::string what(describe(record.kind).name);
  if (describe(record.kind).needs_name) return what;
  if (const auto* frame = as<GraphFrame>(&record); frame != nullptr && !frame->title.empty()) {
    return frame->title;
  }
  if (const auto* translation = as<Translation>(&record)) {
    const Record* of = content.find(translation->of);
    const bool known = of != nullptr && of->kind != Kind::translation;
    return known ? fmt::format("translation of {}", short_title(content, *of)) : what;
  }
  if (const Field* time = describe(record.kind).field("time")) {
    return fmt::format("{} at {} s", lower_case(variant_of(record).label),
                       number_text(Unit::seconds, get(record, *time).integer()));
  }
  std::string where;
  for_each_value(record, [&](const Field& field, const Value& value) {
    if (field.unit == Unit::place) {
      where = fmt::format(" at {:.0f}, {:.0f}", to_shown(field.unit, value.pair().x),
                          to_shown(field.unit, value.pair().z));
    }
    if (field.type != FieldType::reference) return;
    const Record* used = content.find(value.id());
    if (used != nullptr && used->owner == RecordId::none) what = used->name;
  });
  return what + where;
}

std::string full_title(const Content& content, const Record& record) {
  std::string title = record.name.empty()
                          ? short_title(content, record)
                          : fmt::format("{} '{}'", describe(record.kind).name, record.name);
  if (const Record* owner = content.find(record.owner))
    title += " of " + full_title(content, *owner);
  return title;
}

}  // namespace sandtable::formats

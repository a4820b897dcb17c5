#pragma once

#include <type_traits>

#include "formats/records/fields.hpp"
#include "formats/records/records.hpp"

// Ties a description to a struct's member, deducing all that the member's type implies.
namespace sandtable::formats::describing {

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class T>
constexpr FieldType type_of() {
  if (std::is_same_v<T, bool>) return FieldType::flag;
  if (std::is_same_v<T, RecordId>) return FieldType::reference;
  if (std::is_same_v<T, AssetId>) return FieldType::asset;
  if (std::is_enum_v<T>) return FieldType::choice;
  if (std::is_same_v<T, Colour>) return FieldType::colour;
  if (std::is_same_v<T, std::string>) return FieldType::text;
  if (std::is_same_v<T, sim::Point> || std::is_same_v<T, sim::Cell> || std::is_same_v<T, Spot>) {
    return FieldType::pair;
  }
  return is_a<T, std::vector> ? FieldType::list : FieldType::number;
}

template <class T>
constexpr Unit unit_of(Unit stated) {
  if (std::is_same_v<T, sim::Length>) return Unit::metres;
  if (std::is_same_v<T, sim::Point>) return Unit::place;
  if (std::is_same_v<T, sim::Cell>) return Unit::cells;
  if (std::is_same_v<T, sim::Ticks>) return Unit::seconds;
  if (std::is_same_v<T, sim::Speed>) return Unit::metres_per_second;
  if (std::is_same_v<T, sim::Angle>) return Unit::degrees;
  if (std::is_same_v<T, sim::TurnRate>) return Unit::degrees_per_second;
  if (std::is_same_v<T, sim::Percent>) return Unit::percent;
  if (std::is_same_v<T, sim::Permille>) return Unit::share;
  if (std::is_same_v<T, sim::Amount>) return Unit::amount;
  if (std::is_same_v<T, sim::Health>) return Unit::hit_points;
  return std::is_same_v<T, Scale> ? Unit::scale : stated;
}

[[nodiscard]] Value read_row(const void* row, const Field& list);
void write_row(void* row, const Field& list, const Value& value);

template <class T>
Value encode(const T& member, const Field& field) {
  if constexpr (is_a<T, std::optional>) {
    return member ? encode(*member, field) : Value{};
  } else if constexpr (is_a<T, std::vector>) {
    Values rows;
    for (const auto& row : member) rows.push_back(read_row(&row, field));
    return rows;
  } else if constexpr (std::is_same_v<T, std::string>) {
    return member;
  } else if constexpr (std::is_same_v<T, sim::Point>) {
    return Pair{member.x.raw, member.z.raw};
  } else if constexpr (std::is_same_v<T, sim::Cell>) {
    return Pair{member.x, member.z};
  } else if constexpr (std::is_same_v<T, Spot>) {
    return Pair{member.x, member.y};
  } else if constexpr (std::is_same_v<T, Colour>) {
    return std::int64_t{member.red << 16 | member.green << 8 | member.blue};
  } else if constexpr (std::is_class_v<T>) {
    return std::int64_t{member.raw};
  } else {
    return static_cast<std::int64_t>(member);
  }
}

// `value` has been checked.
template <class T>
void decode(T& member, const Field& field, const Value& value) {
  if constexpr (is_a<T, std::optional>) {
    member.reset();
    if (!value.unset()) decode(member.emplace(), field, value);
  } else if constexpr (is_a<T, std::vector>) {
    member.clear();
    for (const Value& row : value.items()) write_row(&member.emplace_back(), field, row);
  } else if constexpr (std::is_same_v<T, std::string>) {
    member = value.text();
  } else if constexpr (std::is_same_v<T, Spot>) {
    member = {static_cast<std::int32_t>(value.pair().x), static_cast<std::int32_t>(value.pair().z)};
  } else if constexpr (type_of<T>() == FieldType::pair) {
    member.x = {static_cast<std::int32_t>(value.pair().x)};
    member.z = {static_cast<std::int32_t>(value.pair().z)};
  } else if constexpr (std::is_same_v<T, Colour>) {
    const auto byte = [&](int shift) {
      return static_cast<std::uint8_t>(value.integer() >> shift);
    };
    member = {byte(16), byte(8), byte(0)};
  } else if constexpr (std::is_class_v<T>) {
    member.raw = static_cast<decltype(member.raw)>(value.integer());
  } else {
    member = static_cast<T>(value.integer());
  }
}

template <class Pointer>
struct MemberOf;
template <class O, class T>
struct MemberOf<T O::*> {
  using Owner = O;
  using Plain = T;
};
template <class O, class T>
struct MemberOf<std::optional<T> O::*> {
  using Owner = O;
  using Plain = T;
};

// Fills in the range that the type or unit implies. A number with no `highest` gets the
// simulation's limit for its unit.
[[nodiscard]] Field with_implied_range(Field field);

template <auto Member, auto... Inner>
auto& member_of(auto& owner) {
  if constexpr (sizeof...(Inner) == 0) {
    return owner.*Member;
  } else {
    return member_of<Inner...>(owner.*Member);
  }
}

// An object is passed as a pointer to its Record, or to the row itself. `Inner` names a member of
// `Member`.
template <auto Member, auto... Inner>
Field field(Field description) {
  using Owner = typename MemberOf<decltype(Member)>::Owner;
  using Held =
      std::remove_reference_t<decltype(member_of<Member, Inner...>(std::declval<Owner&>()))>;
  using Plain = typename MemberOf<Held Owner::*>::Plain;
  using Handle = std::conditional_t<std::is_base_of_v<Record, Owner>, Record, Owner>;
  description.type = type_of<Plain>();
  description.unit = unit_of<Plain>(description.unit);
  description.optional = !std::is_same_v<Held, Plain>;
  description.read = [](const void* object, const Field& self) {
    const Owner& owner = *static_cast<const Owner*>(static_cast<const Handle*>(object));
    return encode(member_of<Member, Inner...>(owner), self);
  };
  description.write = [](void* object, const Field& self, const Value& value) {
    Owner& owner = *static_cast<Owner*>(static_cast<Handle*>(object));
    decode(member_of<Member, Inner...>(owner), self, value);
  };
  const Owner defaults{};
  description.initial = description.read(static_cast<const Handle*>(&defaults), description);
  return with_implied_range(std::move(description));
}

// For the many fields that need no more than a name and help.
template <auto Member, auto... Inner>
Field field(std::string_view name, std::string_view help, std::int64_t lowest = 0,
            std::int64_t highest = 0) {
  return field<Member, Inner...>(
      {.name = name, .help = help, .lowest = lowest, .highest = highest});
}
template <auto... Path>
Field reference(std::string_view name, Kind kind, std::string_view help) {
  return field<Path...>({.name = name, .help = help, .refers_to = kind});
}
template <auto... Path>
Field list(std::string_view name, std::string_view help, std::int64_t most_rows,
           const std::vector<Field>& columns) {
  return field<Path...>({.name = name, .help = help, .highest = most_rows, .columns = columns});
}

template <auto... Path>
Field choice(std::string_view name, std::string_view help,
             const std::vector<std::string_view>& choices) {
  return field<Path...>({.name = name, .help = help, .choices = choices});
}
// What players read: a few words, or whole sentences.
template <auto... Path>
Field words(std::string_view name, std::string_view help) {
  return field<Path...>({.name = name, .help = help, .translated = true});
}
template <auto... Path>
Field prose(std::string_view name, std::string_view help) {
  return field<Path...>({.name = name, .help = help, .long_text = true, .translated = true});
}

template <class T>
Field title() {
  return words<&T::title>("title", "What players read. Empty shows its name.");
}
template <class T>
Field position() {
  return field<&T::position>("position",
                             "Its place in the list, lowest first. A new one goes last.");
}

template <auto... Path>
Field goods(std::string_view name, std::string_view help) {
  return list<Path...>(name, help, sim::limits::resources,
                       {reference<&Good::resource>("resource", Kind::resource, "What."),
                        field<&Good::amount>("amount", "How much.")});
}

// The fields of T::terms.
template <class T>
std::vector<Field> terms() {
  return {goods<&T::terms, &Terms::cost>("cost", "What it costs."),
          list<&T::terms, &Terms::factions>(
              "factions", "Only these may have it. Empty is any.", sim::limits::factions,
              {reference<&Mention::id>("faction", Kind::faction, "The faction.")}),
          field<&T::terms, &Terms::tier>(
              "needs_tier", "The team's tier must be at least this. Teams usually start at 1."),
          reference<&T::terms, &Terms::technology>("needs_technology", Kind::technology,
                                                   "The team must have researched this."),
          reference<&T::terms, &Terms::structure>("needs_structure", Kind::unit_type,
                                                  "The team must have a finished one of these.")};
}

struct Section {
  std::string_view heading;
  std::vector<Field> fields;
};
[[nodiscard]] std::vector<Field> in_sections(std::vector<Section> sections);

// A field as a variant uses it. What is left out is the field's own.
struct Use {
  std::string_view field, label, help;
  std::optional<std::int64_t> initial;
  bool needed = false;
};
[[nodiscard]] Variant variant(const std::vector<Field>& fields, std::string_view category,
                              std::string_view label, std::string_view help,
                              const std::vector<Use>& uses);

template <class T>
KindInfo kind(KindInfo description) {
  description.kind = T::tag;
  description.make = [](const Record* original) -> std::shared_ptr<Record> {
    return original != nullptr ? std::make_shared<T>(*as<T>(original)) : std::make_shared<T>();
  };
  return description;
}

[[nodiscard]] std::vector<KindInfo> ground_kinds();
[[nodiscard]] std::vector<KindInfo> unit_kinds();
[[nodiscard]] std::vector<KindInfo> game_kinds();
[[nodiscard]] std::vector<KindInfo> world_kinds();
[[nodiscard]] std::vector<KindInfo> graph_kinds();
[[nodiscard]] std::vector<KindInfo> story_kinds();
[[nodiscard]] std::vector<KindInfo> review_kinds();
[[nodiscard]] std::vector<KindInfo> mod_kinds();
// In the order of sim::NodeKind.
[[nodiscard]] std::vector<Variant> node_variants(const std::vector<Field>& fields);

}  // namespace sandtable::formats::describing

#include <algorithm>

#include "formats/records/value_text.hpp"
#include "project/merge/diff.hpp"
#include "project/merge/merge.hpp"

namespace sandtable::project {
namespace {

using formats::Field;
using formats::Value;
using formats::Values;

constexpr const char* unknown = "not known";

// Other records name their rows by number, or their order is a shape.
bool is_positional(const Field& list) {
  return list.name == "teams" || list.name == "points" || list.name == "weapons";
}

template <class T>
const T* uncontested(const T& base, const T& ours, const T& theirs) {
  if (ours == base) return &theirs;
  return theirs == base || theirs == ours ? &ours : nullptr;
}

std::optional<Value> merge_in_place(const Values& base, const Values& ours, const Values& theirs) {
  if (ours.size() != base.size() || theirs.size() != base.size()) return std::nullopt;
  Values rows = ours;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < rows[row].items().size(); ++column) {
      const Value* cell = uncontested(base[row].items()[column], ours[row].items()[column],
                                      theirs[row].items()[column]);
      if (cell == nullptr) return std::nullopt;
      rows[row].items()[column] = *cell;
    }
  }
  return rows;
}

// Each side's additions and removals. A row that both took out may be one that both changed.
std::optional<Value> merge_as_sets(const Field& list, const Values& base, const Values& ours,
                                   const Values& theirs) {
  const auto has = [](const Values& rows, const Value& row) {
    return std::find(rows.begin(), rows.end(), row) != rows.end();
  };
  const auto lost_to_both = [&](const Value& row) { return !has(ours, row) && !has(theirs, row); };
  if (is_positional(list) || std::ranges::any_of(base, lost_to_both)) return std::nullopt;
  Values rows = ours;
  std::erase_if(rows, [&](const Value& row) { return has(base, row) && !has(theirs, row); });
  // Where the first column says what a row is about, as in a cost, two new rows about one thing
  // clash.
  const bool keyed =
      list.columns.size() == 2 && list.columns[0].type == formats::FieldType::reference;
  for (const Value& row : theirs) {
    if (has(base, row) || has(ours, row)) continue;
    if (keyed && std::ranges::any_of(
                     rows, [&](const Value& other) { return other.items()[0] == row.items()[0]; }))
      return std::nullopt;
    rows.push_back(row);
  }
  return std::ssize(rows) <= list.highest ? std::optional<Value>(rows) : std::nullopt;
}

std::optional<Value> merge_value(const Field& field, const Value& base, const Value& ours,
                                 const Value& theirs) {
  if (const Value* value = uncontested(base, ours, theirs)) return *value;
  if (field.type != formats::FieldType::list) return std::nullopt;
  const std::optional<Value> rows =
      merge_as_sets(field, base.items(), ours.items(), theirs.items());
  return rows ? rows : merge_in_place(base.items(), ours.items(), theirs.items());
}

}  // namespace

formats::RecordPtr merge_record(const Content& names, const Record* base, const Record& ours,
                                const Record& theirs, const Choices& choices,
                                std::vector<Conflict>& conflicts) {
  const std::shared_ptr<Record> merged = clone(ours);
  const auto goes_to_theirs = [&](std::string_view part, std::string was, std::string mine,
                                  std::string other) {
    conflicts.push_back({{ours.id, std::string(part)},
                         full_title(names, ours),
                         std::move(was),
                         std::move(mine),
                         std::move(other)});
    return choices.theirs.contains(conflicts.back().key);
  };
  const std::string* name = base != nullptr ? uncontested(base->name, ours.name, theirs.name)
                            : ours.name == theirs.name ? &ours.name
                                                       : nullptr;
  if (name != nullptr) {
    merged->name = *name;
  } else if (goes_to_theirs("name", base != nullptr ? base->name : unknown, ours.name,
                            theirs.name)) {
    merged->name = theirs.name;
  }
  for (const Field& field : describe(ours.kind).fields) {
    const Value mine = get(ours, field), other = get(theirs, field);
    if (mine == other) continue;
    std::optional<Value> value =
        base != nullptr ? merge_value(field, get(*base, field), mine, other) : std::nullopt;
    if (!value) {
      value =
          goes_to_theirs(field.name,
                         base != nullptr ? value_words(names, field, get(*base, field)) : unknown,
                         value_words(names, field, mine), value_words(names, field, other))
              ? other
              : mine;
    }
    std::ignore = set(*merged, field, *value);  // Each part of it was in range on one side.
  }
  return merged;
}

}  // namespace sandtable::project

#include "project/edits/records.hpp"

#include <algorithm>

#include "formats/records/surface_slots.hpp"
#include "formats/records/value_text.hpp"
#include "project/edits/graph_layout.hpp"
#include "project/edits/identity.hpp"
#include "project/edits/twins.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::project {
namespace {

using formats::Access;
using formats::Field;
using formats::Map;
using formats::Surface;
using formats::Value;

std::int64_t next_position(const Content& content, const Record& record, const Field& position) {
  std::int64_t last = 0;
  for (const Record* other : content.all(record.kind, record.owner)) {
    last = std::max(last, get(*other, position).integer());
  }
  return last + 1;
}

// Gives a new record what no other may share.
void make_distinct(const Content& content, Record& record, bool goes_last) {
  if (record.kind == Kind::surface) static_cast<Surface&>(record).slot = free_slot(content);
  change_each_value(record, [&](const Field& field, Value& value) {
    if (field.name == "twin") value = to_value(RecordId::none);
    if (field.name == "position" && (goes_last || value.integer() == 0)) {
      value = next_position(content, record, field);
    }
  });
  record.id = RecordId::none;
  record.id = new_id(content, record);
}

Result<> check_access(const Record& old, const Record& record) {
  for (const Field& field : describe(record.kind).fields) {
    if (field.access == Access::open || get(old, field) == get(record, field)) continue;
    return fail("{}: it cannot be set directly. {}", field.name, field.help);
  }
  return {};
}

// Twins depend on the map's symmetry and size, and on which map a mission plays on.
Result<> relink_if_needed(Content& content, const Record& old, const Record& record) {
  if (const auto* map = as<Map>(&record)) {
    const Map& was = *as<Map>(&old);
    if (was.symmetry != map->symmetry || was.cell_m != map->cell_m) {
      return relink_twins(content, map->id);
    }
  }
  const auto* mission = as<formats::Mission>(&record);
  if (mission != nullptr && mission->map != as<formats::Mission>(&old)->map &&
      content.find<Map>(mission->map) != nullptr) {
    return relink_twins(content, mission->map);
  }
  return {};
}

Result<> update_records(Content& content, Ids ids, const std::function<Result<>(Record&)>& change) {
  std::vector<std::shared_ptr<Record>> owners;
  auto changed = change_records(content, ids, [&](Record& record) -> Result<> {
    const Record& old = *content.find(record.id);
    if (old.kind == Kind::map || old.kind == Kind::mission) owners.push_back(clone(old));
    auto valid = change(record);
    if (valid) valid = check_access(old, record);
    if (!valid) return failure(full_title(content, old), valid);
    return {};
  });
  for (const auto& old : owners) {
    if (changed) changed = relink_if_needed(content, *old, *content.find(old->id));
  }
  return changed;
}

// A copy of a mission gets its own copies of the cutscenes on its battlefield.
Result<> duplicate_owned(Content& content, RecordId original, RecordId copy) {
  Replacements copies{{original, copy}};
  std::vector<std::shared_ptr<Record>> records{clone(*content.find(copy))};
  const Content before = content;
  for (const auto* scene : before.all<formats::Cutscene>()) {
    if (battlefield_of(*scene) != original) continue;
    const auto again = duplicate_record(content, scene->id);
    if (!again) return failure(again);
    copies[scene->id] = *again;
    records.push_back(clone(*content.find(*again)));
  }
  for (const Record* owned : owned_by(content, original)) {
    Record& record = *records.emplace_back(clone(*owned));
    record.owner = copy;
    copies[owned->id] = record.id = new_id(content, record);
  }
  for (const std::shared_ptr<Record>& record : records) {
    retarget(*record, copies);
    if (auto stored = content.put(record); !stored) return stored;
  }
  return {};
}

// A copy of a surface costs what the original does.
Result<> duplicate_costs(Content& content, RecordId original, RecordId copy) {
  for (const auto* movement : content.all<formats::MovementClass>()) {
    const auto& costs = movement->surface_costs;
    const auto cost = std::ranges::find(costs, original, &formats::SurfaceCost::surface);
    if (cost == costs.end()) continue;
    auto changed = std::make_shared<formats::MovementClass>(*movement);
    changed->surface_costs.push_back({copy, cost->cost, cost->blocked});
    if (auto stored = content.put(changed); !stored) return stored;
  }
  return {};
}

}  // namespace

Result<RecordId> add_record(Content& content, const Record& record) {
  if (const auto valid = check_fields(record); !valid)
    return failure(full_title(content, record), valid);
  const std::shared_ptr<Record> added = clone(record);
  change_each_value(*added, [&](const Field& field, Value& value) {
    if (field.usual.empty() || value.id() != RecordId::none) return;
    if (const Record* usual = content.named(field.refers_to, field.usual))
      value = to_value(usual->id);
  });
  make_distinct(content, *added, false);
  if (const auto stored = put_with_twins(content, added); !stored) return failure(stored);
  return added->id;
}

Result<> update_record(Content& content, const Record& record) {
  return update_records(content, {&record.id, 1}, [&](Record& stored) -> Result<> {
    if (stored.kind != record.kind) return fail("it is of another kind");
    stored.name = record.name;
    for (const Field& field : describe(record.kind).fields) {
      if (field.name == "twin") continue;  // the caller's copy may be older than the ring
      if (use_of(record, field) == nullptr) continue;
      if (auto valid = set(stored, field, get(record, field)); !valid) return valid;
    }
    return {};
  });
}

Result<> set_field(Content& content, Ids ids, std::string_view field, const Value& value) {
  return update_records(content, ids, [&](Record& record) -> Result<> {
    const Field* described = describe(record.kind).field(field);
    if (described == nullptr) return fail("it has no field '{}'", field);
    return set(record, *described, value);
  });
}

Result<> rename_record(Content& content, RecordId id, std::string_view name) {
  const auto record = existing(content, id);
  if (!record) return failure(record);
  const std::shared_ptr<Record> renamed = clone(**record);
  renamed->name = name;
  return content.put(renamed);
}

Result<RecordId> duplicate_record(Content& content, RecordId id, std::string_view name) {
  const auto original = existing(content, id);
  if (!original) return failure(original);
  const std::shared_ptr<Record> copy = clone(**original);
  if (!name.empty()) {
    copy->name = name;
  } else if (!copy->name.empty()) {
    copy->name = free_name(content, copy->kind, copy->name, copy->owner);
  }
  if (const auto* node = as<formats::GraphNode>(*original)) {
    static_cast<formats::GraphNode&>(*copy).canvas = free_spot(content, *node);
  }
  make_distinct(content, *copy, true);
  auto stored = put_with_twins(content, copy);
  if (stored && (copy->kind == Kind::mission || !owned_by(content, id).empty()))
    stored = duplicate_owned(content, id, copy->id);
  if (stored && copy->kind == Kind::surface) stored = duplicate_costs(content, id, copy->id);
  if (!stored) return failure(stored);
  if (copy->kind == Kind::map) content.set_tiles(copy->id, *content.tiles(id));
  return copy->id;
}

std::string free_name(const Content& content, Kind kind, std::string_view wanted, RecordId owner) {
  if (content.named(kind, wanted, owner) == nullptr) return std::string(wanted);
  // "ford_2" is followed by "ford_3", not "ford_2_2".
  const std::size_t mark = wanted.find_last_not_of("0123456789");
  if (mark != std::string_view::npos && mark > 0 && mark + 1 < wanted.size() &&
      wanted[mark] == '_' && content.named(kind, wanted.substr(0, mark), owner) != nullptr) {
    wanted = wanted.substr(0, mark);
  }
  for (int number = 2;; ++number) {
    std::string name = fmt::format("{}_{}", wanted, number);
    if (content.named(kind, name, owner) == nullptr) return name;
  }
}

}  // namespace sandtable::project

#include <algorithm>

#include "formats/model/import.hpp"
#include "formats/records/value_text.hpp"
#include "project/edits/identity.hpp"
#include "project/edits/maps.hpp"
#include "project/edits/objects.hpp"
#include "project/edits/twins.hpp"
#include "project/validate/checks.hpp"

namespace sandtable::project::checks {
namespace {

using formats::Field;
using formats::FieldType;
using formats::Map;
using formats::Value;

constexpr Rule broken_reference{"reference.broken", Severity::error};
constexpr Rule empty_reference{"reference.empty", Severity::error};
constexpr Rule unknown_team{"team.unknown", Severity::error};
constexpr Rule unit_off_map{"placement.off_map", Severity::error};
constexpr Rule object_off_map{"object.off_map", Severity::warning};
constexpr Rule missing_file{"model.missing_file", Severity::error};
constexpr Rule missing_part{"model.missing_part", Severity::warning};
constexpr Rule unknown_rank{"placement.unknown_rank", Severity::warning};
constexpr Rule asymmetric{"map.asymmetric", Severity::warning};

Edit changing(std::string label, const Record& record, std::function<void(Record&)> change) {
  return {std::move(label), [id = record.id, change = std::move(change)](Content& content) {
            return change_records(content, {&id, 1}, [&](Record& stored) {
              change(stored);
              return Result<>{};
            });
          }};
}

// Whether the record means nothing without this reference.
bool depends_on(const Record& record, const Field& field) {
  if (record.kind == Kind::node) return use_of(record, field)->needed;
  return (record.kind == Kind::placement && field.name == "type") ||
         (record.kind == Kind::scenery && field.name == "model");
}

// A row goes whole if it is about the record; a modifier would otherwise apply to every type.
void forget(Record& user, RecordId id) {
  for (const Field& list : describe(user.kind).fields) {
    if (list.type != FieldType::list) continue;
    Value rows = get(user, list);
    std::erase_if(rows.items(), [&](const Value& row) {
      const auto about =
          std::span(row.items()).first(list.name == "modifiers" ? row.items().size() : 1);
      return std::ranges::count(about, to_value(id)) > 0;
    });
    list.write(&user, list, rows);
  }
  retarget(user, {{id, RecordId::none}});
}

void check_reference(Report& report, const Record& record, const Field& field, RecordId id) {
  const std::string_view kind = describe(field.refers_to).name;
  if (id == RecordId::none) {
    if (!depends_on(record, field)) return;
    return report.add(empty_reference, record, fmt::format("{}: it has none", field.name),
                      removal(record));
  }
  const Record* used = report.content().find(id);
  const bool fits = used != nullptr && used->kind == field.refers_to;
  if (fits && (used->owner == RecordId::none || used->owner == record.owner)) return;
  // An objective that lost its target would, if merely cleared, ask for something else.
  Edit fix = depends_on(record, field) || record.kind == Kind::node
                 ? removal(record)
                 : changing(fmt::format("Take it out of {}", outer_name(record, field)), record,
                            [id](Record& user) { forget(user, id); });
  report.add(broken_reference, record,
             fmt::format("{}: that {} {}", outer_name(record, field), kind,
                         fits ? "belongs to another mission" : "has been deleted"),
             std::move(fix));
}

void check_values(Report& report, const Record& record) {
  const auto* mission = report.content().find<formats::Mission>(
      record.kind == Kind::mission ? record.id : record.owner);
  const Map* map = map_of(report.content(), record);
  const sim::Terrain grid = map != nullptr ? grid_of(*map) : sim::Terrain{};
  const auto on_map = [&](formats::Pair at) {
    return at.x >= 0 && at.z >= 0 && at.x <= grid.extent().x.raw && at.z <= grid.extent().z.raw;
  };
  bool off_map = false;
  for_each_value(record, [&](const Field& field, const Value& value) {
    if (field.type == FieldType::reference && field.access == formats::Access::open) {
      check_reference(report, record, field, value.id());
    } else if (field.unit == formats::Unit::place && map != nullptr) {
      off_map = off_map || !on_map(value.pair());
    } else if (field.unit == formats::Unit::team && mission != nullptr && !mission->teams.empty() &&
               value.integer() >= std::ssize(mission->teams)) {
      report.add(unknown_team, record,
                 fmt::format("{}: there is no team {}; they count from 0 to {}", field.name,
                             value.integer(), mission->teams.size() - 1),
                 &record != mission ? std::optional(removal(record)) : std::nullopt);
    }
  });
  if (!off_map) return;
  report.add(record.kind == Kind::placement ? unit_off_map : object_off_map, record,
             fmt::format("it is outside the map, which is {} by {} m",
                         number_text(formats::Unit::metres, grid.extent().x.raw),
                         number_text(formats::Unit::metres, grid.extent().z.raw)),
             changing("Move it onto the map", record, [grid](Record& object) {
               change_places(object, [&](sim::Point at) {
                 return grid.clamped(at) == at ? at : grid.centre_of(grid.cell_at(at));
               });
             }));
}

void check_model(Report& report, const formats::StoredModel& model) {
  const auto glb = report.content().asset(model.file);
  if (!glb) return report.add(missing_file, model, "it has no file; import one");
  std::optional<formats::ModelSummary> parts;
  for (const Field& field : describe(Kind::model).fields) {
    if (field.type != FieldType::text || get(model, field).text().empty()) continue;
    if (!parts) parts = formats::summarise_model(*glb).value_or(formats::ModelSummary{});
    const auto& names = field.name.ends_with("_node")   ? parts->nodes
                        : field.name.ends_with("_clip") ? parts->clips
                                                        : parts->materials;
    const std::string name = get(model, field).text();
    if (std::ranges::count(names, name) > 0) continue;
    report.add(missing_part, model, fmt::format("{}: its file has no '{}'", field.name, name),
               setting(fmt::format("Clear its {}", field.name), model, field.name, std::string()));
  }
}

void check_rank(Report& report, const formats::Placement& unit) {
  if (unit.rank == 0) return;
  const auto games = report.content().all<formats::Game>();
  const std::int64_t ranks = games.empty() ? 0 : std::ssize(games.front()->ranks);
  if (unit.rank <= ranks) return;
  report.add(unknown_rank, unit, fmt::format("rank: the game has only {}", ranks),
             setting(fmt::format("Give it rank {}", ranks), unit, "rank", ranks));
}

void check_symmetry(Report& report, const Map& map) {
  if (map.symmetry == Symmetry::none ||
      is_symmetric(authored_terrain(report.content(), map), map.symmetry)) {
    return;
  }
  report.add(asymmetric, map, "it has a symmetry that its ground does not follow",
             Edit{"Copy its north-west part over the rest",
                  [id = map.id, symmetry = map.symmetry](Content& content) {
                    return make_map_symmetric(content, id, symmetry, 0);
                  }});
}

}  // namespace

void check_records(Report& report) {
  for (const formats::KindInfo& kind : formats::all_kinds()) {
    for (const Record* record : report.content().of_every_owner(kind.kind)) {
      check_values(report, *record);
      if (const auto* model = as<formats::StoredModel>(record)) check_model(report, *model);
      if (const auto* unit = as<formats::Placement>(record)) check_rank(report, *unit);
      if (const auto* map = as<Map>(record)) check_symmetry(report, *map);
    }
  }
}

}  // namespace sandtable::project::checks

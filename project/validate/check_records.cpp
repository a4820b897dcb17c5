#include <algorithm>

#include "formats/mods/mod_file.hpp"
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

// Whether the record means nothing without this reference.
bool depends_on(const Record& record, const Field& field) {
  if (record.kind == Kind::node) return use_of(record, field)->needed;
  return record.kind == Kind::actor_key ||
         (record.kind == Kind::placement && field.name == "type") ||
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
    return report.add(rule::empty_reference, record, fmt::format("{}: it has none", field.name),
                      removal(record));
  }
  const Record* used = report.content().find(id);
  const bool fits = used != nullptr && used->kind == field.refers_to;
  if (fits && (used->owner == RecordId::none || used->owner == record.owner)) return;
  if (record.kind == Kind::line && field.name == "speaker") {
    return report.add(rule::unknown_speaker, record, "its speaker is not in the cast",
                      setting("Make it a caption", record, field.name, to_value(RecordId::none)));
  }
  // A node that lost its target would, if merely cleared, be about something else.
  Edit fix = depends_on(record, field) || (record.kind == Kind::node && field.name != "frame")
                 ? removal(record)
                 : changing(fmt::format("Take it out of {}", outer_name(record, field)), record,
                            [id](Record& user) { forget(user, id); });
  report.add(rule::broken_reference, record,
             fmt::format("{}: that {} {}", outer_name(record, field), kind,
                         fits ? fmt::format("belongs to another {}",
                                            describe(*describe(used->kind).owner).name)
                              : "has been deleted"),
             std::move(fix));
}

void check_values(Report& report, const Record& record, const formats::Mission* mission,
                  const Map* map) {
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
      report.add(rule::unknown_team, record,
                 fmt::format("{}: there is no team {}; they count from 0 to {}", field.name,
                             value.integer(), mission->teams.size() - 1),
                 &record != mission ? std::optional(removal(record)) : std::nullopt);
    }
  });
  if (!off_map) return;
  report.add(record.kind == Kind::placement ? rule::unit_off_map : rule::object_off_map, record,
             fmt::format("it is outside the map, which is {} by {} m",
                         number_text(formats::Unit::metres, grid.extent().x.raw),
                         number_text(formats::Unit::metres, grid.extent().z.raw)),
             changing("Move it onto the map", record, [grid](Record& object) {
               change_places(object, [&](sim::Point at) {
                 return grid.clamped(at) == at ? at : grid.centre_of(grid.cell_at(at));
               });
             }));
}

void check_model(Report& report, const formats::StoredModel& model, ModelParts& models) {
  for (const Field& field : describe(Kind::model).fields) {
    if (field.type != FieldType::text || get(model, field).text().empty()) continue;
    const formats::ModelSummary* parts = models.of(report.content(), model.id);
    const auto& names = field.name.ends_with("_node")   ? parts->nodes
                        : field.name.ends_with("_clip") ? parts->clips
                                                        : parts->materials;
    const std::string name = get(model, field).text();
    if (std::ranges::count(names, name) > 0) continue;
    report.add(rule::missing_part, model, fmt::format("{}: its file has no '{}'", field.name, name),
               setting(fmt::format("Clear its {}", field.name), model, field.name, std::string()));
  }
}

void check_unit(Report& report, const formats::Placement& unit) {
  if (!unit.on_easy && !unit.on_normal && !unit.on_hard) {
    report.add(rule::never_present, unit, "it is there on no difficulty", removal(unit));
  }
  if (unit.rank == 0) return;
  const auto games = report.content().all<formats::Game>();
  const std::int64_t ranks = games.empty() ? 0 : std::ssize(games.front()->ranks);
  if (unit.rank <= ranks) return;
  report.add(rule::unknown_rank, unit, fmt::format("rank: the game has only {}", ranks),
             setting(fmt::format("Give it rank {}", ranks), unit, "rank", ranks));
}

void check_symmetry(Report& report, const Map& map) {
  if (map.symmetry == Symmetry::none ||
      is_symmetric(authored_terrain(report.content(), map), map.symmetry)) {
    return;
  }
  report.add(rule::asymmetric, map, "it has a symmetry that its ground does not follow",
             Edit{"Copy its north-west part over the rest",
                  [id = map.id, symmetry = map.symmetry](Content& content) {
                    return make_map_symmetric(content, id, symmetry, 0);
                  }});
}

}  // namespace

void check_records(Report& report, const Record& record) {
  const auto* mission = as<formats::Mission>(&record);
  const Map* map = map_of(report.content(), record);
  check_values(report, record, mission, map);
  if (map == &record) check_symmetry(report, *map);
  for (const Record* owned : owned_by(report.content(), record.id)) {
    check_values(report, *owned, mission, map);
    if (const auto* unit = as<formats::Placement>(owned)) check_unit(report, *unit);
  }
}

void check_assets(Report& report, ModelParts& models) {
  for (const Record* record : asset_records(report.content())) {
    if (record->owner != RecordId::none) continue;  // `test` names a run without its replay.
    const auto* model = as<formats::StoredModel>(record);
    if (!report.content().asset(asset_of(record))) {
      report.add(model != nullptr ? rule::missing_file : rule::missing_sound, *record,
                 "it has no file; import one");
    } else if (model != nullptr) {
      check_model(report, *model, models);
    }
  }
  for (const formats::Mod* mod : report.content().all<formats::Mod>()) {
    if (const Result<> sound = check_manifest(*mod); !sound)
      report.add(rule::bad_manifest, *mod, sound.error().message);
  }
}

}  // namespace sandtable::project::checks

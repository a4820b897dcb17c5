#include "studio/tools/outline.hpp"

#include <algorithm>
#include <map>

#include "formats/link/link.hpp"
#include "formats/records/value_text.hpp"
#include "sim/scenario/node_rules.hpp"
#include "studio/tools/commands.hpp"

namespace sandtable::studio {
namespace {

using Records = std::vector<const Record*>;

class OutlineWriter {
 public:
  OutlineWriter(const Content& content, const Toggled& toggled, std::string_view query)
      : content_(content), toggled_(toggled), query_(query) {}

  void section(OutlineRow heading, Records records, bool usually_open) {
    if (!query_.empty()) {
      std::erase_if(records, [&](const Record* record) {
        return !matches(formats::short_title(content_, *record), query_);
      });
    }
    if (records.empty() && (heading.heading || !query_.empty())) return;
    heading.open = !query_.empty() || usually_open != toggled_.contains(heading.id);
    for (const Record* record : records) heading.members.push_back(record->id);
    const bool open = heading.open;
    rows.push_back(std::move(heading));
    if (!open || records.empty()) return;
    if (records.front()->kind == Kind::placement) sort_units(records);
    for (const Record* record : records) {
      const auto* unit = formats::as<formats::Placement>(record);
      rows.push_back({.id = record->id, .kind = record->kind, .depth = 1});
      if (unit) rows.back().team = unit->team;
    }
  }

  void kind_section(Kind kind, Records records, bool usually_open) {
    const std::string_view plural =
        kind == Kind::node ? "Objectives" : formats::describe(kind).plural;
    section(
        {.id = layer_of_kind(kind), .kind = kind, .heading = true, .title = std::string(plural)},
        std::move(records), usually_open);
  }

  std::vector<OutlineRow> rows;

 private:
  // Named units first, then by type and place.
  static void sort_units(Records& units) {
    std::vector<std::tuple<bool, RecordId, sim::Point, RecordId, const Record*>> keys;
    keys.reserve(units.size());
    for (const Record* record : units) {
      const auto& unit = *formats::as<formats::Placement>(record);
      keys.emplace_back(unit.name.empty(), unit.type, unit.at, unit.id, record);
    }
    std::ranges::sort(keys);
    std::ranges::transform(keys, units.begin(), [](const auto& key) { return std::get<4>(key); });
  }

  const Content& content_;
  const Toggled& toggled_;
  std::string_view query_;
};

}  // namespace

std::vector<OutlineRow> project_outline(const Content& content, const Toggled& toggled,
                                        std::string_view query) {
  OutlineWriter writer(content, toggled, query);
  std::vector<Kind> kinds{Kind::mission, Kind::map, Kind::cutscene, Kind::unit_type, Kind::faction};
  for (const formats::KindInfo& info : formats::all_kinds()) {
    if (info.rule && std::ranges::count(kinds, info.kind) == 0) kinds.push_back(info.kind);
  }
  for (const Kind kind : {Kind::model, Kind::sound, Kind::variable, Kind::language, Kind::mod}) {
    if (std::ranges::count(kinds, kind) == 0) kinds.push_back(kind);
  }
  for (const Kind kind : kinds) {
    writer.kind_section(kind, content.listed(kind),
                        kind == Kind::mission || kind == Kind::map || kind == Kind::cutscene);
  }
  return std::move(writer.rows);
}

std::vector<OutlineRow> scene_outline(const Session& session, const Toggled& toggled,
                                      std::string_view query) {
  const Content& content = session.content();
  const RecordId mission = session.opened();
  OutlineWriter writer(content, toggled, query);
  Records objectives = content.listed(Kind::node, mission);
  std::erase_if(objectives, [](const Record* node) {
    return sim::role_of(formats::as<formats::GraphNode>(node)->type) != sim::NodeRole::objective;
  });
  writer.kind_section(Kind::node, std::move(objectives), true);

  std::map<sim::TeamIndex, Records> teams;
  std::map<RecordId, Records> groups;
  for (const auto* unit : content.all<formats::Placement>(mission)) {
    teams[unit->team].push_back(unit);
    if (unit->group != RecordId::none) groups[unit->group].push_back(unit);
  }
  for (auto& [team, units] : teams) {
    writer.section({.id = layer_of_team(team),
                    .kind = Kind::placement,
                    .heading = true,
                    .title = team_title(session, team),
                    .team = team},
                   std::move(units), false);
  }
  for (const Record* group : content.listed(Kind::group, mission)) {
    writer.section({.id = group->id, .kind = Kind::group}, std::move(groups[group->id]), false);
  }
  writer.kind_section(Kind::region, content.listed(Kind::region, mission), true);
  writer.kind_section(Kind::route, content.listed(Kind::route, mission), true);
  if (const formats::Map* map = session.map()) {
    writer.kind_section(Kind::start, content.all(Kind::start, map->id), false);
    writer.kind_section(Kind::scenery, content.all(Kind::scenery, map->id), false);
  }
  return std::move(writer.rows);
}

std::string team_title(const Session& session, std::size_t team) {
  const formats::Mission* mission = session.mission();
  if (!mission || team >= mission->teams.size()) return fmt::format("Team {}", team);
  return formats::team_looks(session.content(), *mission)[team].title;
}

}  // namespace sandtable::studio

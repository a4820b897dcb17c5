#include <fmt/format.h>

#include <algorithm>

#include "formats/base/measures.hpp"
#include "formats/model/import.hpp"
#include "formats/mods/inheritance.hpp"
#include "formats/records/records.hpp"
#include "formats/records/value_text.hpp"
#include "formats/story/texts.hpp"
#include "project/edits/records.hpp"
#include "project/terrain/field.hpp"
#include "project/text/json.hpp"
#include "project/text/reference.hpp"
#include "project/validate/reports.hpp"
#include "sim/scenario/node_rules.hpp"
#include "studio/cli/commands.hpp"
#include "studio/cli/console.hpp"
#include "studio/cli/files.hpp"

namespace sandtable::cli {
namespace {

using formats::Content;
using formats::Kind;
using formats::Record;
using project::Json;

// What `info` says of one record after its name.
struct Facts {
  Json::Object json;
  std::string text;
};

Facts facts_of(const Content& content, const formats::Map& map) {
  const formats::TerrainTiles& terrain = *content.tiles(map.id);
  sim::Length lowest = terrain.height({}), highest = lowest;
  project::field::each_in({0, 0, map.cells.x + 1, map.cells.z + 1}, [&](sim::Cell corner) {
    lowest = std::min(lowest, terrain.height(corner));
    highest = std::max(highest, terrain.height(corner));
  });
  return {{{"cells", Json::Array{map.cells.x, map.cells.z}},
           {"cell_m", to_metres(map.cell_m)},
           {"height_min_m", to_metres(lowest)},
           {"height_max_m", to_metres(highest)},
           {"scenery", content.count(Kind::scenery, map.id)}},
          fmt::format("{} by {} cells of {} m, from {} to {} m high", map.cells.x, map.cells.z,
                      to_metres(map.cell_m), to_metres(lowest), to_metres(highest))};
}

Facts facts_of(const Content& content, const formats::Mission& mission) {
  const Record* map = content.find(mission.map);
  const std::size_t placements = content.count(Kind::placement, mission.id);
  const auto nodes = content.all<formats::GraphNode>(mission.id);
  const auto objectives = std::ranges::count_if(
      nodes, [](const auto* node) { return role_of(node->type) == sim::NodeRole::objective; });
  return {{{"map", map != nullptr ? Json(map->name) : Json()},
           {"teams", mission.teams.size()},
           {"placements", placements},
           {"objectives", objectives},
           {"nodes", nodes.size()}},
          fmt::format("on {}; teams: {}, placements: {}, objectives: {}",
                      map != nullptr ? map->name : "no map", mission.teams.size(), placements,
                      objectives)};
}

Facts facts_of(const Content& content, const formats::StoredModel& model) {
  formats::ModelSummary summary;
  if (const auto glb = content.asset(model.file))
    summary = formats::summarise_model(*glb).value_or(summary);
  const std::vector<std::string_view> clips(summary.clips.begin(), summary.clips.end());
  return {{{"triangles", summary.triangles}, {"clips", Json::Array(clips.begin(), clips.end())}},
          fmt::format("{} triangles{}{}", summary.triangles,
                      clips.empty() ? "" : "; clips: ", formats::joined(clips))};
}

Facts facts_of(const Content& content, const formats::Language& language) {
  const formats::Translator words(content, language);
  std::array<std::size_t, 3> counts{};
  for (const formats::PlayerText& text : player_texts(content))
    ++counts[static_cast<std::size_t>(words.status(text))];
  const auto [translated, stale, missing] = counts;
  return {{{"translated", translated}, {"stale", stale}, {"missing", missing}},
          fmt::format("{} translated, {} stale, {} missing", translated, stale, missing)};
}

Facts lasting(sim::Ticks length) {
  return {{{"seconds", to_seconds(length)}}, fmt::format("{} s", to_seconds(length))};
}

Facts facts_of(const Content& content, const Record& record) {
  if (const auto* language = as<formats::Language>(&record)) return facts_of(content, *language);
  if (const auto* sound = as<formats::StoredSound>(&record)) return lasting(sound->length);
  if (const auto* scene = as<formats::Cutscene>(&record))
    return lasting(length_of(content, *scene));
  if (const auto* map = as<formats::Map>(&record)) return facts_of(content, *map);
  if (const auto* mission = as<formats::Mission>(&record)) return facts_of(content, *mission);
  if (const auto* model = as<formats::StoredModel>(&record)) return facts_of(content, *model);
  return {};
}

Result<const Record*> subject_of(const Content& content, const UsesOptions& options) {
  const auto kind = formats::kind_named(options.kind);
  if (!kind) return failure("KIND", kind);
  const std::optional<Kind> owner_kind = describe(*kind).owner;
  if (!owner_kind) return look_up(content, *kind, options.name);
  const auto owner = look_up(content, *owner_kind,
                             owner_kind == Kind::cutscene
                                 ? options.cutscene
                                 : (owner_kind == Kind::map ? options.map : options.mission));
  if (!owner) return failure(fmt::format("--{}", describe(*owner_kind).name), owner);
  return look_up(content, *kind, options.name, (*owner)->id);
}

Result<Content> with_fixes(const std::string& path) {
  auto opened = open_project(path);
  if (!opened) return failure(opened);
  std::vector<project::Finding> findings;
  const auto fixed = opened->apply({"Apply quick fixes", [&](Content& content) {
                                      findings = project::validate(content);
                                      return project::all_fixes({}, findings).change(content);
                                    }});
  if (!fixed) return failure(fixed);
  for (const project::Finding& finding : findings) {
    if (finding.fix)
      tell(fmt::format("note: {}\n  applied: {}", finding.message, finding.fix->label));
  }
  return opened->content();
}

// What a mod does to its base. It is added to `text` too.
Json::Array list_alterations(const formats::Content& content, std::string& text) {
  constexpr std::array<std::string_view, 3> ways{"added", "overridden", "hidden"};
  Json::Array list;
  text += "\nChanges to its base:";
  for (const auto& [way, record, parts] : alterations(content)) {
    const std::string word(ways.at(static_cast<std::size_t>(way)));
    const std::string title =
        full_title(way == formats::Alteration::Way::hidden ? *content.base() : content, *record);
    text += fmt::format("\n  {} {}{}{}", word, title, parts.empty() ? "" : ": ",
                        fmt::join(parts, ", "));
    list.emplace_back(Json::Object{{"change", word},
                                   {"record", title},
                                   {"id", formats::id_text(record->id)},
                                   {"parts", Json::Array(parts.begin(), parts.end())}});
  }
  return list;
}

}  // namespace

Result<Reply> info(const std::string& path) {
  const Progress progress("info");
  const auto content = read_project(path);
  if (!content) return failure(content);
  Json::Object json;
  std::string text;
  for (const Kind kind : {Kind::map, Kind::mission, Kind::model, Kind::sound, Kind::cutscene,
                          Kind::chapter, Kind::variable, Kind::language, Kind::ai_profile,
                          Kind::unit_type, Kind::faction, Kind::technology, Kind::ability,
                          Kind::resource, Kind::unit_class, Kind::movement_class, Kind::surface}) {
    const formats::KindInfo& described = describe(kind);
    text += fmt::format("{}{}:", text.empty() ? "" : "\n", described.plural);
    Json::Array list;
    for (const Record* record : content->listed(kind)) {
      Facts facts = facts_of(*content, *record);
      text += facts.text.empty() ? fmt::format("{} {}", list.empty() ? "" : ",", record->name)
                                 : fmt::format("\n  {}: {}", record->name, facts.text);
      facts.json.insert(facts.json.begin(),
                        {{"name", record->name}, {"id", formats::id_text(record->id)}});
      list.emplace_back(std::move(facts.json));
    }
    if (list.empty()) text += " none";
    std::string key = formats::lower_case(described.plural);
    std::ranges::replace(key, ' ', '_');
    json.emplace_back(key, std::move(list));
  }
  if (content->base()) json.emplace_back("changes", list_alterations(*content, text));
  return Reply{text, json_text(json)};
}

Result<Reply> fields() {
  const std::string page = project::records_reference();
  return Reply{std::string(formats::trimmed(page)), project::json_string(page)};
}

Result<Reply> uses(const UsesOptions& options) {
  const auto content = read_project(options.project);
  if (!content) return failure(content);
  const auto subject = subject_of(*content, options);
  if (!subject) return failure(options.project, subject);
  const std::vector<project::Use> found = project::find_uses(*content, {&(*subject)->id, 1});
  std::string text =
      full_title(*content, **subject) + (found.empty() ? " is not used" : " is used by:");
  for (const std::string& line : describe_uses(*content, found)) text += "\n  " + line;
  Json::Array list;
  for (const project::Use& use : found) {
    list.emplace_back(Json::Object{{"record", full_title(*content, *content->find(use.user))},
                                   {"id", formats::id_text(use.user)},
                                   {"field", use.field}});
  }
  return Reply{text, json_text(Json::Object{{"uses", list}})};
}

Result<Reply> validate(const ValidateOptions& options) {
  const Progress progress("validate");
  const auto format = project::report_format(options.format);
  if (!format) return failure("--format", format);
  const auto content = options.fix ? with_fixes(options.project) : read_project(options.project);
  if (!content) return failure(content);
  const std::vector<project::Finding> findings = project::validate(*content);
  const auto report = [&](project::ReportFormat as) {
    return findings_report(*content, findings, options.project, as);
  };
  return Reply{report(*format), report(project::ReportFormat::json), has_errors(findings)};
}

}  // namespace sandtable::cli

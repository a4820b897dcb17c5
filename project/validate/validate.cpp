#include "project/validate/validate.hpp"

#include <algorithm>
#include <set>

#include "formats/records/value_text.hpp"
#include "project/edits/objects.hpp"
#include "project/edits/twins.hpp"
#include "project/validate/checks.hpp"
#include "project/validate/reach.hpp"

namespace sandtable::project {

struct Memory {
  Content content;
  std::map<RecordId, std::vector<Finding>> findings;  // of each map and mission
  checks::ModelParts models;
  // The ground of the last mission checked, as edits mostly keep to one.
  RecordId mission{}, map{};
  std::shared_ptr<const sim::Terrain> terrain;
  checks::Surveys surveys;
};

namespace {

using formats::Mission;

bool bears_on_play(Kind kind) {
  return kind < Kind::language && kind != Kind::settings && describe(kind).owner != Kind::cutscene;
}

void forget_map(Memory& memory, const Content& content, RecordId map, bool its_ground) {
  memory.findings.erase(map);
  for (const Mission* mission : content.all<Mission>()) {
    if (mission->map == map) memory.findings.erase(mission->id);
  }
  if (its_ground && map == memory.map) memory.terrain = nullptr;
}

void forget_what_changed(Memory& memory, const Content& content) {
  if (memory.findings.empty() && !memory.terrain) return;
  const formats::Change change = difference(memory.content, content);
  std::set<std::pair<RecordId, bool>> maps;  // and whether its ground changed
  for (const formats::TerrainChange& changed : change.terrain) maps.emplace(changed.map, true);
  for (const formats::RecordChange& changed : change.records) {
    const Record& record = changed.record();
    const std::optional<Kind> owner = describe(record.kind).owner;
    const bool stays = changed.before && changed.after;
    if (owner == Kind::mission || record.kind == Kind::scenery) {
      memory.findings.erase(record.owner);
    } else if (record.kind == Kind::start) {
      maps.emplace(record.owner, false);
    } else if (record.kind == Kind::mission && stays && changed.before->name == record.name &&
               as<Mission>(changed.before.get())->map == as<Mission>(&record)->map) {
      memory.findings.erase(record.id);
    } else if (bears_on_play(record.kind)) {
      memory.findings.clear();
      if (describe(record.kind).rule || record.kind == Kind::map) memory.terrain = nullptr;
    }
  }
  for (const auto& [map, its_ground] : maps) forget_map(memory, content, map, its_ground);
}

void check_with_ground(checks::Report& report, const Mission& mission, Memory& memory) {
  const formats::Map* map = map_of(report.content(), mission);
  if (!memory.terrain || memory.mission != mission.id) memory.surveys = {};
  if (!memory.terrain || memory.map != mission.map) {
    memory.surveys = {};
    memory.terrain = map != nullptr
                         ? std::make_shared<sim::Terrain>(effective_terrain(report.content(), *map))
                         : nullptr;
  }
  memory.mission = mission.id;
  memory.map = mission.map;
  check_mission(report, mission, memory.terrain, memory.surveys);
  memory.surveys.drop_unused();
}

std::vector<Finding> condensed(const Content& content, std::vector<Finding> all) {
  constexpr std::size_t most_alike = 50;
  std::map<std::tuple<Severity, std::string_view, RecordId>, std::vector<Finding>> sorted;
  for (Finding& finding : all) {
    sorted[{finding.severity, finding.rule, content.find(finding.record)->owner}].push_back(
        std::move(finding));
  }
  std::vector<Finding> findings;
  for (auto& [likeness, alike] : sorted) {
    std::ranges::stable_sort(alike, {}, &Finding::message);
    if (alike.size() > most_alike + 1) {
      std::vector<Finding> rest(std::make_move_iterator(alike.begin() + most_alike),
                                std::make_move_iterator(alike.end()));
      Finding summary = rest.front();
      summary.message += fmt::format(" (and {} more like it)", rest.size() - 1);
      if (summary.fix) summary.fix = all_fixes(summary.fix->label, std::move(rest));
      alike.resize(most_alike);
      alike.push_back(std::move(summary));
    }
    std::ranges::move(alike, std::back_inserter(findings));
  }
  return findings;
}

}  // namespace

namespace checks {

void Report::add(const Rule& rule, const Record& record, std::string_view cause,
                 std::optional<Edit> fix) {
  const Record* marked = &record;
  if (const auto* node = as<formats::GraphNode>(&record)) {
    marked = content_.find(node->region != RecordId::none ? node->region : node->target_unit);
  }
  const bool on_a_map = marked != nullptr && map_of(content_, *marked) != nullptr;
  findings.push_back({.rule = rule.name,
                      .severity = rule.severity,
                      .record = record.id,
                      .message = fmt::format("{}: {}", full_title(content_, record), cause),
                      .place = on_a_map ? place_of(*marked) : std::nullopt,
                      .fix = std::move(fix)});
}

const formats::ModelSummary* ModelParts::of(const Content& content, RecordId model) {
  const formats::AssetId asset = asset_of(content.find<formats::StoredModel>(model));
  const auto file = content.asset(asset);
  if (!file) return nullptr;
  const auto [entry, is_new] = known_.try_emplace(asset);
  if (is_new) entry->second = formats::summarise_model(*file).value_or(formats::ModelSummary{});
  return &entry->second;
}

Edit removal(const Record& record) {
  return {"Delete it",
          [id = record.id](Content& content) { return remove_records(content, {&id, 1}); }};
}

Edit setting(std::string label, const Record& record, std::string_view field,
             formats::Value value) {
  return {std::move(label), [id = record.id, field, value = std::move(value)](Content& content) {
            return set_field(content, {&id, 1}, field, value);
          }};
}

Edit changing(std::string label, const Record& record, std::function<void(Record&)> change) {
  return {std::move(label), [id = record.id, change = std::move(change)](Content& content) {
            return change_records(content, {&id, 1}, [&](Record& stored) {
              change(stored);
              return Result<>{};
            });
          }};
}

std::string time_text(sim::Ticks time) {
  return number_text(formats::Unit::seconds, time.raw) + " s";
}

}  // namespace checks

Validator::Validator() : memory_(std::make_unique<Memory>()) {}
Validator::~Validator() = default;

std::vector<Finding> Validator::operator()(const Content& content) {
  forget_what_changed(*memory_, content);
  memory_->content = content;
  checks::Report report(content);
  for (const formats::KindInfo& kind : formats::all_kinds()) {
    for (const Record* record : content.all(kind.kind)) {
      if (kind.kind != Kind::map && kind.kind != Kind::mission) {
        check_records(report, *record);
        continue;
      }
      const auto [entry, is_new] = memory_->findings.try_emplace(record->id);
      if (is_new) {
        checks::Report own(content);
        check_records(own, *record);
        if (const auto* mission = as<Mission>(record)) check_with_ground(own, *mission, *memory_);
        entry->second = condensed(content, std::move(own.findings));
      }
      std::ranges::copy(entry->second, std::back_inserter(report.findings));
    }
  }
  check_assets(report, memory_->models);
  check_traits(report);
  check_campaign(report);
  check_cutscenes(report, memory_->models);
  check_texts(report);
  return condensed(content, std::move(report.findings));
}

std::vector<Finding> validate(const Content& content) { return Validator()(content); }

bool has_errors(const std::vector<Finding>& findings) {
  return std::ranges::count(findings, Severity::error, &Finding::severity) > 0;
}

Edit all_fixes(std::string label, std::vector<Finding> findings) {
  return {std::move(label),
          [all = std::make_shared<const std::vector<Finding>>(std::move(findings))](
              Content& content) -> Result<> {
            for (const Finding& finding : *all) {
              if (!finding.fix || content.find(finding.record) == nullptr) continue;
              if (auto fixed = finding.fix->change(content); !fixed) return fixed;
            }
            return {};
          }};
}

}  // namespace sandtable::project

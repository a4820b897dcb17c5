#include "project/validate/validate.hpp"

#include <algorithm>
#include <set>

#include "formats/records/value_text.hpp"
#include "project/edits/objects.hpp"
#include "project/validate/checks.hpp"

namespace sandtable::project {
namespace checks {
namespace {

using formats::Mission;

constexpr Rule no_map{"mission.no_map", Severity::error};
constexpr Rule no_teams{"mission.no_teams", Severity::error};
constexpr Rule too_many_units{"mission.too_many_units", Severity::error};
constexpr Rule no_player{"mission.no_player", Severity::warning};
constexpr Rule no_start{"mission.no_start", Severity::warning};
constexpr Rule empty_team{"mission.empty_team", Severity::warning};
constexpr Rule no_power{"mission.short_of_power", Severity::warning};
constexpr Rule never_ends{"mission.never_ends", Severity::warning};

Edit changing_teams(std::string label, const Mission& mission,
                    void (*change)(std::vector<formats::Team>&)) {
  Mission changed = mission;
  change(changed.teams);
  return setting(std::move(label), mission, "teams",
                 get(changed, *describe(Kind::mission).field("teams")));
}

void check_teams(Report& report, const Mission& mission, const sim::Scenario& scenario) {
  if (std::ranges::count(mission.teams, sim::Control::player, &formats::Team::control) == 0) {
    report.add(no_player, mission, "no team is the player's",
               changing_teams("Give team 0 to the player", mission,
                              [](auto& teams) { teams.front().control = sim::Control::player; }));
  }
  std::set<std::size_t> manned, started, sides;
  std::vector<std::int64_t> power(scenario.teams.size());
  for (const sim::UnitSetup& unit : scenario.units) {
    manned.insert(unit.team);
    power[unit.team] += scenario.types[unit.type].power;
  }
  for (const auto* start : report.content().all<formats::Start>(mission.map)) {
    started.insert(start->team);
  }
  for (std::size_t team = 0; team < scenario.teams.size(); ++team) {
    if (scenario.teams[team].neutral) continue;
    sides.insert(scenario.teams[team].side);
    if (power[team] < 0) {
      report.add(
          no_power, mission,
          fmt::format(
              "team {} draws {} more power than it makes, so some of its structures will stop",
              team, -power[team]));
    }
    if (mission.force == formats::Force::generated && !started.contains(team)) {
      report.add(no_start, mission,
                 fmt::format("its map has no start position for team {}'s force", team));
    } else if (!manned.contains(team)) {
      report.add(empty_team, mission, fmt::format("team {} has no units", team));
    }
  }
  if (sides.size() == 1 && scenario.graph.nodes.empty()) {
    report.add(never_ends, mission, "it has one side and no primary objective, so it never ends");
  }
}

void check_mission(Report& report, const Mission& mission) {
  const Content& content = report.content();
  if (mission.map == RecordId::none) {
    const std::vector<const Record*> maps = content.listed(Kind::map);
    std::optional<Edit> fix;
    if (maps.size() == 1) {
      fix = setting(fmt::format("Play it on '{}'", maps[0]->name), mission, "map",
                    to_value(maps[0]->id));
    }
    report.add(no_map, mission, "it has no map", fix);
  }
  if (mission.teams.empty()) {
    report.add(no_teams, mission, "it has no teams",
               changing_teams("Add a player and an enemy", mission, [](auto& teams) {
                 teams = {{.control = sim::Control::player}, {}};
               }));
  }
  if (mission.teams.empty() || map_of(content, mission) == nullptr) return;
  const auto stage = link_stage(content, mission.id);
  if (!stage) {
    const std::size_t title = full_title(content, mission).size() + 2;
    return report.add(too_many_units, mission, stage.error().message.substr(title));
  }
  check_teams(report, mission, *stage->scenario);
  check_sites(report, mission, stage->scenario);
  check_objectives(report, mission, *stage);
}

}  // namespace

void Report::add(Rule rule, const Record& record, std::string_view cause, std::optional<Edit> fix) {
  const auto* node = as<formats::GraphNode>(&record);
  const Record* marked = node != nullptr ? content_.find(node->region) : &record;
  alike_[{rule.severity, rule.name, record.owner}].push_back(
      {.rule = rule.name,
       .severity = rule.severity,
       .record = record.id,
       .message = fmt::format("{}: {}", full_title(content_, record), cause),
       .place = marked != nullptr ? place_of(*marked) : std::nullopt,
       .fix = std::move(fix)});
}

std::vector<Finding> Report::finish() {
  constexpr std::size_t most_alike = 50;
  std::vector<Finding> findings;
  for (auto& [likeness, alike] : alike_) {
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

}  // namespace checks

std::vector<Finding> validate(const Content& content) {
  checks::Report report(content);
  checks::check_records(report);
  checks::check_traits(report);
  for (const auto* mission : content.all<formats::Mission>())
    checks::check_mission(report, *mission);
  return report.finish();
}

struct Memory {};
Validator::Validator() = default;
Validator::~Validator() = default;
std::vector<Finding> Validator::operator()(const Content& content) { return validate(content); }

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

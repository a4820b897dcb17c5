#include <algorithm>
#include <set>

#include "formats/records/value_text.hpp"
#include "formats/story/campaign.hpp"
#include "project/validate/checks.hpp"
#include "project/validate/prospects.hpp"

namespace sandtable::project::checks {
namespace {

using formats::Mission;
using sim::Difficulty;
using sim::NodeKind;

Edit changing_teams(std::string label, const Mission& mission,
                    void (*change)(std::vector<formats::Team>&)) {
  return changing(std::move(label), mission,
                  [change](Record& record) { change(static_cast<Mission&>(record).teams); });
}

bool has_player(const Mission& mission) {
  return std::ranges::count(mission.teams, sim::Control::player, &formats::Team::control) > 0;
}

bool is_for_watching(const Mission& mission) {
  return mission.mode == formats::Mode::skirmish &&
         std::ranges::all_of(mission.teams, [](const formats::Team& team) {
           return team.control == sim::Control::ai || team.neutral;
         });
}

void check_outline(Report& report, const Mission& mission) {
  if (mission.map == RecordId::none) {
    const std::vector<const Record*> maps = report.content().listed(Kind::map);
    std::optional<Edit> fix;
    if (maps.size() == 1)
      fix = setting(fmt::format("Play it on '{}'", maps[0]->name), mission, "map",
                    to_value(maps[0]->id));
    report.add(rule::no_map, mission, "it has no map", fix);
  }
  if (mission.teams.empty()) {
    report.add(rule::no_teams, mission, "it has no teams",
               changing_teams("Add a player and an enemy", mission, [](auto& teams) {
                 teams = {{.control = sim::Control::player}, {}};
               }));
  } else if (!has_player(mission) && !is_for_watching(mission)) {
    report.add(rule::no_player, mission, "no team is the player's",
               changing_teams("Give team 0 to the player", mission,
                              [](auto& teams) { teams.front().control = sim::Control::player; }));
  }
}

std::vector<Difficulty> difficulties_of(const Content& content, const Mission& mission) {
  const bool asks = std::ranges::count(content.all<formats::GraphNode>(mission.id),
                                       NodeKind::difficulty, &formats::GraphNode::type) > 0;
  const std::vector<const formats::Placement*> units = content.all<formats::Placement>(mission.id);
  std::vector<Difficulty> distinct{Difficulty::normal};
  for (const Difficulty other : {Difficulty::easy, Difficulty::hard}) {
    const auto differs = [&](const formats::Placement* unit) {
      return is_present(*unit, other) != unit->on_normal;
    };
    if (asks || std::ranges::any_of(units, differs)) distinct.push_back(other);
  }
  return distinct;
}

// A node that is idle on one difficulty may be meant for another.
bool needs_every_difficulty(std::string_view name) {
  return name == rule::never_fires.name || name == rule::never_met.name ||
         name == rule::no_effect.name;
}

void merge(Report& report, const std::vector<Difficulty>& difficulties,
           std::vector<std::vector<Finding>> findings) {
  const auto& names = describe(Kind::node).field("difficulty")->choices;
  const auto key_of = [](const Finding& finding) {
    return std::pair(finding.rule, finding.record);
  };
  std::map<std::pair<std::string_view, RecordId>, std::vector<std::size_t>> found_on;
  for (std::size_t index = 0; index < findings.size(); ++index) {
    for (const Finding& finding : findings[index]) {
      std::vector<std::size_t>& list = found_on[key_of(finding)];
      if (list.empty() || list.back() != index) list.push_back(index);
    }
  }
  for (std::size_t index = 0; index < findings.size(); ++index) {
    for (Finding& finding : findings[index]) {
      const std::vector<std::size_t>& list = found_on.at(key_of(finding));
      const bool always = list.size() == findings.size();
      if (list.front() != index || (!always && needs_every_difficulty(finding.rule))) continue;
      if (!always)
        finding.message +=
            fmt::format(" (on {})", names[static_cast<std::size_t>(difficulties[index])]);
      report.findings.push_back(std::move(finding));
    }
  }
}

struct Means {
  bool units = false, at_start = false, can_act = false;
  std::int64_t power = 0;
};

std::vector<Means> means_of(const sim::Scenario& scenario, const Flow& flow,
                            const Prospects& prospects) {
  std::vector<Means> means(scenario.teams.size());
  for (const Cohort* cohort : prospects.all()) {
    const sim::UnitRules& type = scenario.types[cohort->type];
    // What a team could capture is no help to one that has nothing to capture it with.
    if (cohort->source == Source::made || (cohort->acquired && type.capture_radius.raw > 0))
      continue;
    Means& own = means[cohort->team];
    own.units = true;
    own.can_act = own.can_act || type.speed.raw > 0 || !type.weapons.empty() ||
                  !type.makes.empty() || type.spawns || type.researches;
    if (cohort->source != Source::placed || cohort->acquired) continue;
    own.at_start = true;
    own.power += type.power * static_cast<std::int64_t>(cohort->count);
  }
  for (const NodeKind kind : {NodeKind::spawn, NodeKind::change_owner}) {
    for (const sim::NodeIndex index : flow.live(kind)) {
      const sim::Node& node = scenario.graph.nodes[index];
      if (flow.earliest(index, Event::started) == sim::Ticks{})
        means[node.other.value_or(node.team)].at_start = true;
    }
  }
  return means;
}

}  // namespace

void check_teams(Report& report, const Mission& mission, const sim::Scenario& scenario,
                 const Flow& flow, const Prospects& prospects) {
  const std::vector<Means> means = means_of(scenario, flow, prospects);
  const bool has_goal = std::ranges::any_of(scenario.graph.nodes, [](const sim::Node& node) {
    return role_of(node.kind) == sim::NodeRole::objective &&
           node.importance == sim::Importance::primary;
  });
  std::set<std::size_t> started, sides, sides_at_start, sides_that_act;
  for (const auto* start : report.content().all<formats::Start>(mission.map))
    started.insert(start->team);
  for (std::size_t team = 0; team < means.size(); ++team) {
    if (scenario.teams[team].neutral) continue;
    sides.insert(scenario.teams[team].side);
    if (means[team].at_start) sides_at_start.insert(scenario.teams[team].side);
    if (means[team].can_act) sides_that_act.insert(scenario.teams[team].side);
  }
  for (std::size_t team = 0; team < means.size(); ++team) {
    const sim::TeamSetup& setup = scenario.teams[team];
    if (setup.neutral) continue;
    if (means[team].power < 0) {
      report.add(
          rule::no_power, mission,
          fmt::format(
              "team {} draws {} more power than it makes, so some of its structures will stop",
              team, -means[team].power));
    }
    const bool decides =
        team == player_team(scenario) || (setup.judged && !has_goal && sides_at_start.size() < 2);
    if (mission.force == formats::Force::generated && !started.contains(team)) {
      report.add(rule::no_start, mission,
                 fmt::format("its map has no start position for team {}'s force", team));
    } else if (!means[team].units) {
      report.add(rule::empty_team, mission, fmt::format("team {} has no units", team));
    } else if (decides && !sides_at_start.contains(setup.side)) {
      report.add(
          rule::empty_team, mission,
          fmt::format("team {} has no units at the start, so its side is out before they come",
                      team));
    } else if (setup.judged && setup.control != sim::Control::none &&
               !sides_that_act.contains(setup.side)) {
      report.add(rule::helpless_side, mission,
                 fmt::format("team {}'s side has nothing that moves, fires or makes", team));
    }
  }
  const auto runs = [&](NodeKind kind) { return !flow.live(kind).empty(); };
  if (sides.size() == 1 && !has_goal && !scenario.graph.time_limit &&
      std::ranges::none_of(std::array{NodeKind::win, NodeKind::lose, NodeKind::change_side},
                           runs)) {
    report.add(rule::never_ends, mission,
               "it has one side and no primary objective, so it never ends");
  }
}

void check_mission(Report& report, const Mission& mission,
                   const std::shared_ptr<const sim::Terrain>& terrain, Surveys& surveys) {
  const Content& content = report.content();
  check_outline(report, mission);
  check_nodes(report, mission);
  if (mission.teams.empty() || !terrain) return;
  const std::vector<Difficulty> difficulties = difficulties_of(content, mission);
  std::vector<std::vector<Finding>> findings;
  for (const Difficulty difficulty : difficulties) {
    const auto stage = link_stage(content, mission.id, terrain, {.difficulty = difficulty});
    if (!stage) {
      const std::size_t title = full_title(content, mission).size() + 2;
      return report.add(rule::too_many_units, mission, stage.error().message.substr(title));
    }
    Report own(content);
    check_sites(own, mission, stage->scenario);
    check_play(own, mission, *stage, surveys);
    findings.push_back(std::move(own.findings));
  }
  merge(report, difficulties, std::move(findings));
}

// What is left once all that can be unlocked is taken away waits on a cycle, or is in one.
void check_campaign(Report& report) {
  const Content& content = report.content();
  std::map<RecordId, std::vector<RecordId>> waiting;
  const std::vector<const Mission*> order = formats::campaign_order(content);
  if (std::ranges::all_of(order,
                          [](const Mission* mission) { return mission->unlocked_by.empty(); }))
    return;
  for (const Mission* mission : order) waiting[mission->id] = prerequisites(content, *mission);
  const auto awaited = [&](RecordId id) {
    const std::vector<RecordId>& needed = waiting.at(id);
    const auto other =
        std::ranges::find_if(needed, [&](RecordId earlier) { return waiting.contains(earlier); });
    return other != needed.end() ? *other : RecordId::none;
  };
  while (!waiting.empty()) {
    std::set<RecordId> path;
    RecordId id = waiting.begin()->first;
    while (path.insert(id).second && awaited(id) != RecordId::none) id = awaited(id);
    if (awaited(id) != RecordId::none) {
      const Record& mission = *content.find(id);
      report.add(rule::locked_mission, mission,
                 fmt::format("it can never be played: it needs '{}', which leads back to it",
                             content.find(awaited(id))->name),
                 setting("Open it from the start", mission, "always_open", 1));
    }
    waiting.erase(id);
  }
}

}  // namespace sandtable::project::checks

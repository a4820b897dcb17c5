#include "project/edits/patterns.hpp"

#include <algorithm>

#include "project/edits/graph.hpp"
#include "project/edits/graph_layout.hpp"
#include "project/edits/identity.hpp"
#include "project/edits/objects.hpp"
#include "sim/math/geometry.hpp"

namespace sandtable::project {
namespace {

using formats::GraphNode;
using formats::new_node;
using formats::UnitType;
using sim::NodeKind;
using sim::TeamIndex;

constexpr std::array patterns{
    PatternInfo{PatternKind::escort, "escort", "Escort",
                "A convoy arrives, and half of it must reach a place.", "Destination",
                "Where it arrives"},
    PatternInfo{PatternKind::hold, "hold", "Hold",
                "Take an area, and keep it against a counter-attack.", "The area",
                "Where the enemy comes from"},
    PatternInfo{PatternKind::waves, "waves", "Timed waves",
                "Ever larger waves attack, and must all be destroyed.", "What they attack",
                "Where they come from"},
    PatternInfo{PatternKind::ambush, "ambush", "Ambush", "Entering an area brings an attack.",
                "The trap", "Where they hide"},
    PatternInfo{PatternKind::betrayal,
                "betrayal",
                "Betrayal",
                "After a time an ally changes sides, and must be destroyed.",
                {},
                {}},
};

// Adds a pattern's records. After the first error it adds no more.
class Builder {
 public:
  Builder(Content& content, const Pattern& pattern, formats::Mission mission)
      : content_(content), pattern_(pattern), mission_(std::move(mission)) {
    const auto player =
        std::ranges::find(mission_.teams, sim::Control::player, &formats::Team::control);
    team_ = pattern.team.value_or(static_cast<TeamIndex>(
        player != mission_.teams.end() ? player - mission_.teams.begin() : 0));
    const formats::Map* map = map_of(content, mission_);
    at_ = pattern.at.value_or(map != nullptr ? scaled(grid_of(*map).extent(), 1, 2) : sim::Point{});
  }

  Result<RecordId> build() {
    const PatternInfo& info = patterns[static_cast<std::size_t>(pattern_.kind)];
    formats::GraphFrame frame{
        .title = pattern_.name.empty() ? std::string(info.label) : formats::label_of(pattern_.name),
        .canvas = pattern_.canvas.value_or(below_graph(content_, mission_.id))};
    frame.owner = mission_.id;
    name_ = frame.name = free_name(content_, Kind::frame,
                                   pattern_.name.empty() ? info.name : pattern_.name, mission_.id);
    frame_ = take(add_record(content_, frame));
    switch (pattern_.kind) {
      case PatternKind::escort: escort(); break;
      case PatternKind::hold: hold(); break;
      case PatternKind::waves: waves(); break;
      case PatternKind::ambush: ambush(); break;
      case PatternKind::betrayal: betrayal(); break;
    }
    if (state_) state_ = lay_out_graph(content_, mission_.id, {&frame_, 1});
    if (!state_) return failure(state_);
    return frame_;
  }

 private:
  void escort() {
    RecordId convoy = pattern_.group, start = pattern_.after;
    GraphNode goal = objective(NodeKind::escort, "Escort the convoy to the marked area");
    if (convoy == RecordId::none) {
      GraphNode arrival = spawn(team_, false, origin(team_), RecordId::none);
      convoy = arrival.group;
      goal.count = (pattern_.count + 1) / 2;
      start = add(
          "convoy", arrival,
          start != RecordId::none ? start : add("start", new_node(NodeKind::mission_start), {}));
    }
    goal.target_group = convoy;
    goal.region = region("goal", at_);
    say("arrived", "The convoy is through.", add("goal", goal, start));
  }

  void hold() {
    const TeamIndex foe = other_team(false);
    GraphNode goal = objective(NodeKind::hold, {});
    goal.region = region("area", at_);
    goal.duration = pattern_.duration.value_or(sim::seconds(60));
    say("held", "The position is secure.", add("goal", goal, pattern_.after));
    const RecordId taken = add("taken", entering(goal.region), pattern_.after);
    add("counter", spawn(foe, true, origin(foe), goal.region), taken);
    say("warning", "They are coming to take it back.", taken);
  }

  void waves() {
    const TeamIndex foe = other_team(false);
    GraphNode attack = spawn(foe, true, origin(foe), region("target", at_));
    attack.waves = pattern_.waves;
    attack.duration = pattern_.duration.value_or(sim::seconds(45));
    attack.value = 1;
    GraphNode goal = objective(NodeKind::destroy, "Beat off every wave");
    goal.target_group = attack.group;
    const std::int64_t waves = pattern_.waves;
    goal.count = static_cast<std::int32_t>(std::min<std::int64_t>(
        waves * pattern_.count + waves * (waves - 1) / 2, sim::limits::live_units));
    say("over", "That was the last of them.", add("goal", goal, pattern_.after));
    const RecordId wait = timer(attack.duration);
    add("attack", attack, wait);
    say("warning", "Here they come.", wait);
  }

  void ambush() {
    const TeamIndex foe = other_team(false);
    const RecordId trap = region("trap", at_);
    const sim::Point near =
        at_ + along(sim::direction_of(bearing(origin(foe) - at_)), pattern_.radius * 2);
    const RecordId sprung = add("sprung", entering(trap), pattern_.after);
    add("attack", spawn(foe, true, pattern_.from.value_or(near), trap), sprung);
    say("warning", "Ambush!", sprung);
  }

  void betrayal() {
    const TeamIndex traitor = other_team(true);
    GraphNode turn = new_node(NodeKind::change_side);
    turn.team = traitor;
    turn.other_team = first_team(false);
    const RecordId turned = add("turn", turn, timer(pattern_.duration.value_or(sim::seconds(120))));
    say("warning", "Our allies have turned on us!", turned);
    if (traitor < mission_.teams.size() && mission_.teams[traitor].control == sim::Control::ai) {
      GraphNode stance = new_node(NodeKind::ai_stance);
      stance.team = traitor;
      stance.stance = sim::AiStance::attack;
      add("attack", stance, turned);
    }
    GraphNode goal = objective(NodeKind::destroy, "Destroy the traitors");
    goal.target_team = traitor;
    add("goal", goal, turned);
  }

  [[nodiscard]] std::optional<TeamIndex> first_team(bool allied) const {
    const auto& teams = mission_.teams;
    for (std::size_t index = 0; index < teams.size() && team_ < teams.size(); ++index) {
      const bool is_ally = teams[index].side && teams[index].side == teams[team_].side;
      if (index != team_ && !teams[index].neutral && is_ally == allied)
        return static_cast<TeamIndex>(index);
    }
    return std::nullopt;
  }
  TeamIndex other_team(bool allied) {
    const std::optional<TeamIndex> team = pattern_.enemy ? pattern_.enemy : first_team(allied);
    if (!team && state_)
      state_ = fail("it needs a team that is {} team {}", allied ? "on the side of" : "hostile to",
                    team_);
    return team.value_or(0);
  }

  // Where one of the team's mobile units stands, which is good ground; else any of them, or its
  // start.
  [[nodiscard]] sim::Point origin(TeamIndex team) const {
    if (pattern_.from) return *pattern_.from;
    std::optional<sim::Point> found;
    for (const auto* start : content_.all<formats::Start>(mission_.map)) {
      if (start->team == team) found = start->at;
    }
    for (const auto* unit : content_.all<formats::Placement>(mission_.id)) {
      const auto* type = content_.find<UnitType>(unit->type);
      if (unit->team != team || type == nullptr) continue;
      if (!type->structure) return unit->at;
      found = unit->at;
    }
    return found.value_or(scaled(at_, 1, 4));
  }

  // The mobile type that the team has most of, armed or not as is wanted if there is one.
  [[nodiscard]] RecordId usual_type(TeamIndex team, bool armed) const {
    std::map<RecordId, int> placed;
    for (const auto* unit : content_.all<formats::Placement>(mission_.id))
      placed[unit->type] += unit->team == team ? 1 : 0;
    const std::vector<const Record*> types = content_.listed(Kind::unit_type);
    const auto best = std::ranges::max_element(types, {}, [&](const Record* record) {
      const UnitType& type = *as<UnitType>(record);
      return std::tuple(!type.structure && type.speed.raw > 0 && !type.commander,
                        type.weapons.empty() != armed, placed[type.id]);
    });
    return best != types.end() ? (*best)->id : RecordId::none;
  }

  [[nodiscard]] GraphNode objective(NodeKind kind, std::string_view text) const {
    GraphNode node = new_node(kind);
    node.team = team_;
    node.text = text;
    return node;
  }
  [[nodiscard]] GraphNode entering(RecordId area) const {
    GraphNode node = new_node(NodeKind::enters);
    node.team = team_;
    node.region = area;
    return node;
  }
  GraphNode spawn(TeamIndex team, bool armed, sim::Point from, RecordId goal) {
    GraphNode node = new_node(NodeKind::spawn);
    node.team = team;
    node.unit_type = pattern_.type != RecordId::none ? pattern_.type : usual_type(team, armed);
    node.count = pattern_.count;
    node.region = region("entry", from);
    node.goal = goal;
    node.group = take(
        group_named(content_, mission_.id, free_name(content_, Kind::group, name_, mission_.id)));
    return node;
  }
  RecordId timer(sim::Ticks duration) {
    GraphNode node = new_node(NodeKind::timer);
    node.duration = duration;
    return add("wait", node, pattern_.after);
  }
  void say(std::string_view role, std::string_view text, RecordId after) {
    add(role, objective(NodeKind::message, text), after);
  }

  RecordId region(std::string_view role, sim::Point at) {
    return take(add_region(content_, mission_.id, fmt::format("{}_{}", name_, role),
                           {at, pattern_.radius}));
  }
  RecordId add(std::string_view role, GraphNode node, RecordId after) {
    node.owner = mission_.id;
    node.name = free_name(content_, Kind::node, fmt::format("{}_{}", name_, role), mission_.id);
    node.frame = frame_;
    if (after != RecordId::none) node.links = {{after}};
    if (!state_) return RecordId::none;
    const formats::Spot corner = content_.find<formats::GraphFrame>(frame_)->canvas;
    return take(
        add_node(content_, node,
                 formats::Spot{corner.x + frame_margin, corner.y + frame_margin + frame_title}));
  }
  RecordId take(const Result<RecordId>& id) {
    if (state_) state_ = done(id);
    return id.value_or(RecordId::none);
  }

  Content& content_;
  const Pattern& pattern_;
  formats::Mission mission_;
  TeamIndex team_ = 0;
  sim::Point at_;
  std::string name_;
  RecordId frame_{};
  Result<> state_;
};

}  // namespace

std::span<const PatternInfo> all_patterns() { return patterns; }

Result<RecordId> add_pattern(Content& content, const Pattern& pattern) {
  auto mission = copy_of<formats::Mission>(content, pattern.mission);
  if (!mission) return failure(mission);
  return Builder(content, pattern, std::move(*mission)).build();
}

}  // namespace sandtable::project

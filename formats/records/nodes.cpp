#include "formats/records/nodes.hpp"

#include <algorithm>

#include "formats/records/value_text.hpp"
#include "sim/scenario/node_rules.hpp"

namespace sandtable::formats {
namespace {

using sim::NodeKind;
using sim::NodeRole;

std::string time_text(sim::Ticks time) {
  const std::int32_t seconds = time.raw / sim::ticks_per_second;
  if (seconds < 60) return number_text(Unit::seconds, time.raw) + " s";
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::string plural(std::string noun) {
  // "infantry" and "headquarters" stand for many as they are.
  if (!noun.ends_with('s') && !noun.ends_with("try") && !noun.ends_with("lry") &&
      !noun.ends_with("lery")) {
    if (noun.ends_with("ry")) return noun.substr(0, noun.size() - 1) + "ies";
    noun += 's';
  }
  return noun;
}

// Authors read records' names, and players their titles.
class Phrases {
 public:
  Phrases(const Content& content, const GraphNode& node, bool for_players)
      : content_(content), node_(node), for_players_(for_players) {}

  [[nodiscard]] std::string objective() const {
    const std::string span = node_.deadline ? " for " + time_text(*node_.deadline) : "";
    switch (node_.type) {
      case NodeKind::destroy: return "Destroy " + units(Zero::all, "enemy ");
      case NodeKind::reach_area:
        if (!is_filtered() && node_.count <= 1) return "Reach " + area();
        return fmt::format("Bring {} to {}", units(Zero::one), area());
      case NodeKind::hold: return fmt::format("Hold {} for {}", area(), time_text(node_.duration));
      case NodeKind::deny: return fmt::format("Keep the enemy out of {}{}", area(), span);
      case NodeKind::escort: return fmt::format("Escort {} to {}", units(Zero::all), area());
      case NodeKind::protect: return "Protect " + units(Zero::uncounted) + span;
      case NodeKind::capture: return "Capture " + units(Zero::all);
      case NodeKind::survive:
        return (is_filtered() ? fmt::format("Keep {} alive", units(Zero::uncounted)) : "Hold out") +
               span;
      case NodeKind::gather: return "Gather " + goods();
      case NodeKind::research:
        return (node_.technology != RecordId::none ? "Research " : "Reach ") + learning();
      case NodeKind::build: return "Build " + units(Zero::one);
      case NodeKind::eliminate_commanders: return "Eliminate the enemy's commanders";
      default: return label_of(node_.name.empty() ? name_of(node_.type) : node_.name);
    }
  }

  [[nodiscard]] std::string condition() const {
    switch (node_.type) {
      case NodeKind::mission_start: return "The mission starts";
      case NodeKind::time: return "At " + time_text(node_.duration);
      case NodeKind::timer: return (node_.repeat ? "Every " : "After ") + time_text(node_.duration);
      case NodeKind::enters:
        return fmt::format("{} {} {}", subject(), is_one() ? "enters" : "enter", area());
      case NodeKind::leaves:
        return fmt::format("{} {} {}", subject(), is_one() ? "leaves" : "leave", area());
      case NodeKind::unit_count:
        return fmt::format("{} {} {}{}", label_of(word("compare")), node_.count,
                           subject(Zero::uncounted), inside());
      case NodeKind::losses: return label_of(subject(Zero::all)) + " lost";
      case NodeKind::health: return fmt::format("{} below {}% health", subject(), word("share"));
      case NodeKind::seen:
        return fmt::format("{} sees {}{}", team(), units(Zero::one, "enemy "), inside());
      case NodeKind::captured: return fmt::format("{} captures {}", team(), units(Zero::one));
      case NodeKind::built: return fmt::format("{} builds {}", team(), units(Zero::one));
      case NodeKind::resources:
        return fmt::format("{} has {} {}", team(), word("compare"), goods());
      case NodeKind::researched: return fmt::format("{} has {}", team(), learning());
      case NodeKind::variable:
        return fmt::format("{} is {} {}", name(node_.variable), word("compare"), node_.value);
      case NodeKind::objective_state:
        return fmt::format("{} is {}", name(node_.objective), word("state"));
      case NodeKind::difficulty:
        return fmt::format("Difficulty is {} {}", word("compare"), word("difficulty"));
      case NodeKind::held_for: return "True for " + time_text(node_.duration);
      default: return label_of(name_of(node_.type)) + " these";
    }
  }

  [[nodiscard]] std::string action() const {
    const std::string those = subject(Zero::uncounted) + inside();
    switch (node_.type) {
      case NodeKind::branch: return "If these hold";
      case NodeKind::chance: return word("share") + "% of the time";
      case NodeKind::message:
        return (node_.speaker.empty() ? "" : node_.speaker + ": ") +
               (node_.text.empty() ? "?" : node_.text);
      case NodeKind::spawn: return spawn();
      case NodeKind::order:
        return fmt::format("{}: {}{}", label_of(those), word("order"), destination());
      case NodeKind::remove: return "Remove " + those;
      case NodeKind::harm: return fmt::format("Harm {} by {}%", those, word("share"));
      case NodeKind::reveal: return fmt::format("{} sees {}", team(), area());
      case NodeKind::grant: return fmt::format("{} gets {}", team(), goods());
      case NodeKind::set_variable:
        return fmt::format("Set {} to {}", name(node_.variable), node_.value);
      case NodeKind::add_variable:
        return fmt::format("Add {} to {}", node_.value, name(node_.variable));
      case NodeKind::set_objective:
        return fmt::format("{} becomes {}", name(node_.objective), word("state"));
      case NodeKind::change_owner:
        return fmt::format("Give {} to team {}", those, word("other_team"));
      case NodeKind::change_side:
        return team() +
               (node_.other_team ? " joins team " + word("other_team") : " turns on everyone");
      case NodeKind::unlock: return fmt::format("{} may have {}", team(), designs());
      case NodeKind::forbid: return fmt::format("{} may not have {}", team(), designs());
      case NodeKind::change_surface:
        return fmt::format("{} becomes {}", area(), name(node_.surface));
      case NodeKind::ai_stance: return fmt::format("{}: {}{}", team(), word("stance"), inside());
      case NodeKind::camera: return "Look at " + area();
      case NodeKind::cutscene: return "Play " + name(node_.cutscene);
      case NodeKind::win: return team() + " wins";
      case NodeKind::lose: return team() + " loses";
      default: return audio();
    }
  }

 private:
  enum class Zero : std::uint8_t { one, all, uncounted };

  [[nodiscard]] std::string name(RecordId id) const {
    const Record* record = content_.find(id);
    if (record == nullptr) return "?";
    if (!for_players_) return short_title(content_, *record);
    const Field* title = describe(record->kind).field("title");
    if (title != nullptr && !get(*record, *title).text().empty())
      return get(*record, *title).text();
    if (const auto* unit = as<Placement>(record)) return "the " + name(unit->type);
    return spaced(record->name);
  }
  [[nodiscard]] static std::string spaced(std::string text) {
    std::ranges::replace(text, '_', ' ');
    return text;
  }
  [[nodiscard]] std::string word(std::string_view field_name) const {
    const Field& field = *describe(Kind::node).field(field_name);
    const std::string text = spaced(to_text(content_, field, get(node_, field)));
    return text.empty() ? "?" : text;
  }
  [[nodiscard]] std::string team() const { return fmt::format("Team {}", node_.team); }
  [[nodiscard]] std::string area() const {
    return for_players_ ? "the marked area" : name(node_.region);
  }
  [[nodiscard]] std::string inside() const {
    return node_.region != RecordId::none ? " in " + area() : "";
  }
  [[nodiscard]] std::string goods() const { return word("amount") + ' ' + name(node_.resource); }
  [[nodiscard]] std::string learning() const {
    return node_.technology != RecordId::none ? name(node_.technology)
                                              : fmt::format("tier {}", node_.count);
  }
  [[nodiscard]] bool is_one() const {
    return node_.count <= 1 || node_.target_unit != RecordId::none;
  }
  [[nodiscard]] bool is_named() const {
    return node_.target_unit != RecordId::none || node_.target_group != RecordId::none;
  }
  [[nodiscard]] bool is_filtered() const {
    return is_named() || node_.target_type != RecordId::none ||
           node_.target_class != RecordId::none || node_.target_team ||
           node_.target_build != sim::Build::any;
  }

  [[nodiscard]] std::string owner() const {
    const auto* mission = content_.find<Mission>(node_.owner);
    const sim::TeamIndex index = node_.target_team.value_or(0);
    if (for_players_ && mission != nullptr && index < mission->teams.size()) {
      const Team& team = mission->teams[index];
      const auto* faction = content_.find<Faction>(team.faction);
      if (!team.title.empty()) return team.title;
      if (faction != nullptr && !faction->title.empty()) return faction->title;
    }
    return fmt::format("team {}", index);
  }

  [[nodiscard]] std::string units(Zero zero, std::string_view usual = {}) const {
    if (node_.target_unit != RecordId::none) return name(node_.target_unit);
    const RecordId sort =
        node_.target_type != RecordId::none ? node_.target_type : node_.target_class;
    std::string noun = node_.target_build == sim::Build::structure ? "structure" : "unit";
    if (sort != RecordId::none) noun = name(sort);
    if (!is_named() && !node_.target_team) noun.insert(0, usual);
    const std::int32_t count =
        zero == Zero::uncounted ? 0 : std::max(node_.count, zero == Zero::one ? 1 : 0);
    if (count != 1) noun = plural(noun);
    if (count > 0) noun = fmt::format("{} {}", count, noun);
    if (node_.target_group != RecordId::none) {
      const std::string group = (for_players_ ? "the " : "") + name(node_.target_group);
      return count == 0 && sort == RecordId::none ? group : fmt::format("{} of {}", noun, group);
    }
    if (count == 0 && zero == Zero::all) noun.insert(0, "all ");
    return node_.target_team ? fmt::format("{} of {}", noun, owner()) : noun;
  }
  [[nodiscard]] std::string subject(Zero zero = Zero::one) const {
    return units(zero) + (is_named() ? "" : fmt::format(" of team {}", node_.team));
  }

  [[nodiscard]] std::string destination() const {
    if (node_.victim != RecordId::none) return ' ' + name(node_.victim);
    if (node_.goal != RecordId::none) return " to " + name(node_.goal);
    return node_.route != RecordId::none ? " along " + name(node_.route) : "";
  }
  [[nodiscard]] std::string spawn() const {
    const std::string type = name(node_.unit_type);
    return fmt::format("{}{} {} for team {} at {}",
                       node_.waves > 1 ? fmt::format("{} waves of ", node_.waves) : "",
                       std::max(node_.count, 1), node_.count > 1 ? plural(type) : type, node_.team,
                       area());
  }
  [[nodiscard]] std::string designs() const {
    std::string list;
    for (const RecordId id : {node_.unit_type, node_.technology, node_.ability}) {
      if (id != RecordId::none) list += (list.empty() ? "" : ", ") + name(id);
    }
    return list.empty() ? "?" : list;
  }
  [[nodiscard]] std::string audio() const {
    if (node_.sound == RecordId::none && !node_.built_in.empty()) return "Play " + node_.built_in;
    if (node_.sound == RecordId::none && node_.type == NodeKind::music)
      return "Back to the usual music";
    return "Play " + name(node_.sound);
  }

  const Content& content_;
  const GraphNode& node_;
  bool for_players_;
};

}  // namespace

const Variant& describe(NodeKind kind) {
  return describe(Kind::node).variants[static_cast<std::size_t>(kind)];
}

std::string_view name_of(NodeKind kind) {
  return describe(Kind::node).fields[0].choices[static_cast<std::size_t>(kind)];
}

GraphNode new_node(NodeKind kind) {
  GraphNode node;
  std::ignore = set(node, describe(Kind::node).fields[0], static_cast<std::int64_t>(kind));
  return node;
}

std::string_view port_label(NodeKind kind, sim::Input input) {
  if (input == sim::Input::of) return kind == NodeKind::branch ? "If" : "Of";
  const NodeRole role = role_of(kind);
  if (input == sim::Input::stop) return role == NodeRole::objective ? "Cancel" : "Stop";
  if (role == NodeRole::objective) return "Open";
  return role == NodeRole::condition ? "Start" : "Run";
}

std::string_view port_label(NodeKind kind, sim::Output output) {
  using Labels = std::array<std::string_view, 3>;
  Labels labels{"Then", "Otherwise", "Is true"};
  if (role_of(kind) == NodeRole::objective) labels = {"Met", "Failed", "Is met"};
  if (kind == NodeKind::branch || kind == NodeKind::chance) labels = {"Yes", "No"};
  return labels[static_cast<std::size_t>(output)];
}

std::string summary_of(const Content& content, const GraphNode& node) {
  const Phrases phrases(content, node, false);
  std::string summary;
  switch (role_of(node.type)) {
    case NodeRole::objective:
      summary =
          node.type == NodeKind::scripted && !node.text.empty() ? node.text : phrases.objective();
      break;
    case NodeRole::condition: summary = phrases.condition(); break;
    case NodeRole::action: summary = phrases.action(); break;
  }
  std::ranges::replace(summary, '\n', ' ');
  return summary;
}

std::string objective_text(const Content& content, const GraphNode& node) {
  return node.text.empty() ? Phrases(content, node, true).objective() : node.text;
}

}  // namespace sandtable::formats

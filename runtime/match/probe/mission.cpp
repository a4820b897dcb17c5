#include <nlohmann/json.hpp>

#include "formats/records/objective_states.hpp"
#include "runtime/match/probe/session.hpp"
#include "runtime/match/review/explain.hpp"

namespace sandtable::runtime::probe {
namespace {

template <class Names, class Enum>
auto name_in(const Names& names, Enum value) {
  return names.at(static_cast<std::size_t>(value));
}

sim::NodeIndex parse_node_name(Words& words, const Context& context) {
  return static_cast<sim::NodeIndex>(parse_name(words, "node", context.stage.nodes));
}

Query parse_node(Words& words, Context& context) {
  return [node = parse_node_name(words, context)](Session& session) -> Json {
    const sim::NodeStatus status = session.run.simulation().node_status(node);
    return {{"state", name_in(formats::objective_states, status.state)},
            {"progress", status.progress},
            {"needed", status.needed},
            {"holds", status.holds},
            {"fired", status.fired},
            {"fired_at", status.fired > 0 ? Json(status.fired_at.raw) : Json()},
            {"skipped", status.skipped}};
  };
}

Query parse_why(Words& words, Context& context) {
  return [node = parse_node_name(words, context)](Session& session) -> Json {
    return explain(session.run.stage(), session.run.simulation(), node);
  };
}

Query parse_variable(Words& words, Context& context) {
  return
      [index = parse_name(words, "variable", context.stage.variables)](Session& session) -> Json {
        return session.run.simulation().state().variables[index];
      };
}

Query parse_journal(Words&, Context&) {
  return [](Session& session) {
    constexpr std::array kinds{"cue", "skipped", "opened", "met", "failed", "cancelled"};
    Json entries = Json::array();
    for (const sim::JournalEntry& entry : session.run.simulation().state().journal) {
      const formats::NodeLook& look = session.run.stage().nodes[entry.node];
      entries.push_back({{"tick", entry.tick.raw},
                         {"node", look.name},
                         {"event", name_in(kinds, entry.kind)},
                         {"text", look.text}});
    }
    return entries;
  };
}

Query parse_ending(Words&, Context&) {
  return [](Session& session) -> Json {
    constexpr std::array causes{"none",        "objectives", "failed",
                                "elimination", "time_limit", "script"};
    const sim::Ending ending = session.run.simulation().state().ending.front();
    const bool by_node = ending.cause == sim::Cause::failed || ending.cause == sim::Cause::script;
    return {{"cause", name_in(causes, ending.cause)},
            {"node", by_node ? Json(session.run.stage().nodes[ending.node].name) : Json()}};
  };
}

}  // namespace

Query parse_mission_query(Words& words, Context& context) {
  constexpr std::array<Verb<Query>, 6> verbs{{
      {"node", parse_node},
      {"objective", parse_node},
      {"why", parse_why},
      {"variable", parse_variable},
      {"journal", parse_journal},
      {"ending", parse_ending},
  }};
  return parse_verb<Query>(words, context, verbs);
}

}  // namespace sandtable::runtime::probe

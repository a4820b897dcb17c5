#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "runtime/match/flat_map.hpp"
#include "runtime/match/frame_maker.hpp"
#include "runtime/match/headless.hpp"
#include "runtime/match/probe/words.hpp"
#include "runtime/match/report_json.hpp"
#include "runtime/match/run.hpp"

// A script is parsed whole into closures over a Session, so a mistake anywhere runs nothing.
namespace sandtable::runtime::probe {

struct Session {
  const ProbeOptions& options;
  Run run;
  std::optional<Timing> timing;               // of the last `tick`
  std::array<std::size_t, 7> event_counts{};  // of the last `tick`, by kind
  std::vector<sim::Refusal> refusals;         // of the last `tick`
  std::map<std::string, Run::Bookmark> bookmarks;
  // Each of these is kept only for a script that needs it.
  std::optional<Run::Bookmark> opening;
  std::optional<Trails> trails;
  std::optional<FrameMaker> frames;
};

// What a parser may consult.
struct Context {
  const formats::Stage& stage;
  std::vector<std::string> bookmarks;  // saved by earlier lines
  bool rewinds = false, draws_maps = false, draws_shots = false;
};

using Query = std::function<Json(Session&)>;
using Action = std::function<Result<>(Session&)>;

// Each gives nothing, and reads no word, if the line does not start with one of its verbs.
[[nodiscard]] Query parse_query(Words& words, Context& context);
[[nodiscard]] Action parse_action(Words& words, Context& context);
[[nodiscard]] Query parse_economy_query(Words& words, Context& context);
[[nodiscard]] Query parse_mission_query(Words& words, Context& context);
[[nodiscard]] Action parse_economy_action(Words& words, Context& context);

template <class Parsed>
using Verb = std::pair<std::string_view, Parsed (*)(Words&, Context&)>;

template <class Parsed>
Parsed parse_verb(Words& words, Context& context, std::span<const Verb<Parsed>> verbs) {
  for (const auto& [verb, parse] : verbs) {
    if (words.accept(verb)) return parse(words, context);
  }
  return {};
}

[[nodiscard]] Action issuing(sim::Command command);

// `team T [group NAME] [type NAME] [within X Z R]` or `unit NAME`.
struct Selector {
  std::optional<sim::TeamIndex> team;
  std::optional<sim::TypeIndex> type;
  sim::GroupIndex group = sim::no_group;
  sim::UnitId unit = sim::UnitId::none;
  sim::Point centre;
  std::optional<sim::Length> radius;

  [[nodiscard]] std::vector<sim::Row> rows(const sim::Simulation& simulation) const;
};

[[nodiscard]] Selector parse_selector(Words& words, const Context& context);
[[nodiscard]] sim::TeamIndex parse_team(Words& words, const Context& context);
[[nodiscard]] sim::UnitId parse_unit(Words& words, const Context& context);

// The place in `looks` of the one that the next word names.
template <class Looks>
std::size_t parse_name(Words& words, std::string_view what, const Looks& looks) {
  std::vector<std::string> names;
  names.reserve(looks.size());
  for (const auto& look : looks) names.push_back(look.name);
  return words.choice(what, names);
}

// In the order of sim::OrderKind.
[[nodiscard]] std::span<const std::string> order_names();

}  // namespace sandtable::runtime::probe

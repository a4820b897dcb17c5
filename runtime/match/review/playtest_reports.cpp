#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/base/measures.hpp"
#include "formats/base/text.hpp"
#include "runtime/match/report_json.hpp"
#include "runtime/match/review/explain.hpp"
#include "runtime/match/review/playtest.hpp"
#include "runtime/match/review/reporting.hpp"
#include "sim/scenario/node_rules.hpp"

namespace sandtable::runtime {
namespace {

using sim::Outcome;

Json json_of(const formats::Stage& stage, const BotRun& run) {
  Json stuck = Json::array();
  for (const StuckUnit& unit : run.stuck) {
    stuck.push_back({{"type", stage.types[unit.type].name},
                     {"team", unit.team},
                     {"x", to_metres(unit.at.x)},
                     {"z", to_metres(unit.at.z)},
                     {"tick", unit.tick.raw}});
  }
  return {{"seed", run.seed},       {"outcome", name_of(run.outcome)},
          {"ticks", run.ticks.raw}, {"hash", hash_text(run.hash)},
          {"met", run.met},         {"stuck", stuck}};
}

// These throw at anything amiss.
std::uint64_t hash_from(const Json& json) {
  return std::stoull(json.get<std::string>(), nullptr, 16);
}

template <class List, class Name>
std::size_t place_of(const List& list, const Json& name, Name name_of_one) {
  const auto found = std::ranges::find(list, name.get<std::string>(), name_of_one);
  if (found == list.end()) throw std::runtime_error(name.dump() + " is unknown");
  return static_cast<std::size_t>(found - list.begin());
}

BotRun run_from(const formats::Stage& stage, const Json& json) {
  BotRun run{
      json.at("seed"),
      outcomes.at(place_of(outcomes, json.at("outcome"), [](Outcome one) { return name_of(one); })),
      {json.at("ticks")},
      hash_from(json.at("hash")),
      json.at("met")};
  for (const Json& unit : json.at("stuck")) {
    const std::size_t team = unit.at("team");
    std::ignore = stage.teams.at(team);
    run.stuck.push_back({static_cast<sim::TypeIndex>(
                             place_of(stage.types, unit.at("type"), &formats::UnitLook::name)),
                         static_cast<sim::TeamIndex>(team),
                         {from_metres(unit.at("x")), from_metres(unit.at("z"))},
                         {unit.at("tick")}});
  }
  return run;
}

}  // namespace

Json json_of(const Rate& rate) {
  return {{"rate", rate.share}, {"low", rate.low}, {"high", rate.high}};
}

std::vector<std::pair<std::string, const BotRun*>> baselines_of(const Playtest& test) {
  std::vector<std::pair<std::string, const BotRun*>> played;
  if (test.idle) played.emplace_back("Doing nothing", &*test.idle);
  if (test.rush) played.emplace_back("Rushing", &*test.rush);
  return played;
}

std::vector<sim::NodeIndex> objectives_of(const formats::Stage& stage) {
  std::vector<sim::NodeIndex> found;
  const std::vector<sim::Node>& nodes = stage.scenario->graph.nodes;
  for (sim::NodeIndex node = 0; node < nodes.size(); ++node) {
    if (sim::role_of(nodes[node].kind) == sim::NodeRole::objective) found.push_back(node);
  }
  return found;
}

std::array<sim::Ticks, 3> durations_of(const Playtest& test) {
  std::vector<sim::Ticks> all;
  all.reserve(test.runs.size());
  for (const BotRun& run : test.runs) all.push_back(run.ticks);
  std::ranges::sort(all);
  return all.empty() ? std::array<sim::Ticks, 3>{}
                     : std::array{all.front(), all[all.size() / 2], all.back()};
}

std::string verdict_of(const Playtest& test) {
  if (test.wins_itself())
    return "It wins itself: a player who does nothing has won by " + clock_text(test.idle->ticks) +
           ".";
  if (const BotRun* proof = test.proof())
    return fmt::format("It can be won: the bot did so in {} on seed {}.", clock_text(proof->ticks),
                       proof->seed);
  return "That it can be won is not shown: the bot won no run, but a person may.";
}

std::string to_text(const formats::Stage& stage, const Playtest& test) {
  const auto [shortest, median, longest] = durations_of(test);
  std::string text = fmt::format(
      "{}\n{} runs: {} victories, {} defeats, {} draws, {} undecided\nWin rate: {}\nDuration: {} "
      "to {}, median {}",
      verdict_of(test), test.runs.size(), test.count(Outcome::victory), test.count(Outcome::defeat),
      test.count(Outcome::draw), test.count(Outcome::undecided), to_text(test.win_rate()),
      clock_text(shortest), clock_text(longest), clock_text(median));
  for (const auto& [title, run] : baselines_of(test))
    text += fmt::format("\n{}: {} at {}", title, name_of(run->outcome), clock_text(run->ticks));
  for (const sim::NodeIndex node : objectives_of(stage))
    text += fmt::format("\nObjective {}: met in {}", node_title(stage, node),
                        to_text(test.rate_met(node)));
  for (const sim::NodeIndex node : test.never_fired())
    text += "\nNever fired: " + node_title(stage, node);
  for (const BotRun& run : test.runs) {
    for (const StuckUnit& unit : run.stuck) {
      text += fmt::format("\nStuck on seed {}: team {}'s {} at {:.0f}, {:.0f}, at {}", run.seed,
                          unit.team, stage.types[unit.type].name, to_metres(unit.at.x),
                          to_metres(unit.at.z), clock_text(unit.tick));
    }
  }
  return text;
}

std::string to_json(const formats::Stage& stage, const Playtest& test) {
  const auto [shortest, median, longest] = durations_of(test);
  Json json{{"runs", test.runs.size()},
            {"victories", test.count(Outcome::victory)},
            {"defeats", test.count(Outcome::defeat)},
            {"draws", test.count(Outcome::draw)},
            {"undecided", test.count(Outcome::undecided)},
            {"win_rate", json_of(test.win_rate())},
            {"winnable", test.proof() != nullptr || test.wins_itself() ? "shown" : "not shown"},
            {"proof_seed", test.proof() != nullptr ? Json(test.proof()->seed) : Json()},
            {"wins_itself", test.idle ? Json(test.wins_itself()) : Json()},
            {"duration_s",
             {{"min", to_seconds(shortest)},
              {"median", to_seconds(median)},
              {"max", to_seconds(longest)}}},
            {"objectives", Json::array()},
            {"never_fired", Json::array()},
            {"mission", stage.mission},
            {"content_hash", hash_text(test.content_hash)},
            {"first_seed", test.first_seed},
            {"planned", test.planned},
            {"tick_limit", test.tick_limit.raw},
            {"results", Json::array()},
            {"idle", test.idle ? json_of(stage, *test.idle) : Json()},
            {"rush", test.rush ? json_of(stage, *test.rush) : Json()},
            {"fired", test.fired},
            {"heat",
             {{"cells", {test.heat.width, test.heat.depth}},
              {"cell_m", to_metres(test.heat.cell_size)},
              {"deaths", test.heat.deaths},
              {"traffic", test.heat.traffic}}}};
  for (const sim::NodeIndex node : objectives_of(stage))
    json["objectives"].push_back(
        {{"name", stage.nodes[node].name}, {"node", node}, {"met", json_of(test.rate_met(node))}});
  for (const sim::NodeIndex node : test.never_fired()) {
    const std::string& name = stage.nodes[node].name;
    json["never_fired"].push_back(name.empty() ? node_title(stage, node) : name);
  }
  for (const BotRun& run : test.runs) json["results"].push_back(json_of(stage, run));
  return json.dump();
}

Result<Playtest> playtest_from_json(const formats::Stage& stage, std::string_view text) try {
  const Json json = Json::parse(formats::without_byte_order_mark(text));
  Playtest test = playtest_of_nothing(stage);
  test.content_hash = hash_from(json.at("content_hash"));
  if (test.content_hash != sim::content_hash(*stage.scenario))
    return fail("it is a playtest of other content, another mission or another difficulty");
  test.first_seed = json.at("first_seed");
  test.planned = json.at("planned");
  test.tick_limit = {json.at("tick_limit")};
  for (const Json& run : json.at("results")) test.runs.push_back(run_from(stage, run));
  for (const auto& [key, run] : {std::pair("idle", &test.idle), {"rush", &test.rush}}) {
    if (!json.at(key).is_null()) run->emplace(run_from(stage, json.at(key))).by_bot = false;
  }
  const auto fill = [](auto& counts, const Json& from) {
    for (std::size_t place = 0; place < counts.size(); ++place) {
      from.at(place).get_to(counts[place]);
      if (counts[place] < 0 ||
          counts[place] > std::numeric_limits<std::decay_t<decltype(counts[0])>>::max() / 4096)
        throw std::runtime_error("a count is out of range");
    }
  };
  fill(test.fired, json.at("fired"));
  fill(test.heat.deaths, json.at("heat").at("deaths"));
  fill(test.heat.traffic, json.at("heat").at("traffic"));
  return test;
} catch (const std::exception& error) {
  return fail("it is not the JSON of a playtest: {}", error.what());
}

}  // namespace sandtable::runtime

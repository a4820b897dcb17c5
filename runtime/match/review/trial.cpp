#include "runtime/match/review/trial.hpp"

#include <algorithm>

#include "formats/base/measures.hpp"
#include "formats/records/objective_states.hpp"
#include "formats/replay/legend.hpp"
#include "runtime/match/report_json.hpp"
#include "runtime/match/review/explain.hpp"
#include "runtime/match/run.hpp"
#include "runtime/match/rush.hpp"

namespace sandtable::runtime {
namespace {

Run played(std::shared_ptr<const formats::Stage> stage, const formats::Replay& replay,
           sim::Ticks until, bool rush = false, const std::stop_token& stop = {}) {
  Run run(std::move(stage), replay.seed, 1);
  const formats::MappedCommands orders = formats::map_commands(replay, run.stage());
  while (run.simulation().outcome() == sim::Outcome::undecided && run.simulation().tick() < until &&
         !stop.stop_requested()) {
    run.issue_due(orders.commands);
    if (auto order = rush ? rush_order(run.simulation()) : std::nullopt)
      run.issue(*std::move(order));
    run.step();
  }
  return run;
}

std::int32_t living(const sim::Simulation& simulation, const Expectations::Survivors& who) {
  if (who.unit != sim::UnitId::none) return simulation.row_of(who.unit) ? 1 : 0;
  return static_cast<std::int32_t>(std::ranges::count(simulation.state().units.group, who.group));
}

std::string title_of(const formats::Stage& stage, const Expectations::Survivors& who) {
  if (who.unit == sim::UnitId::none) return "group '" + stage.group_names.at(who.group - 1) + "'";
  const auto named = std::ranges::find(stage.named_units, who.unit, &formats::NamedUnit::id);
  return named == stage.named_units.end() ? "a unit" : "unit '" + named->name + "'";
}

}  // namespace

Expectations expectations_of(std::shared_ptr<const formats::Stage> stage,
                             const formats::Replay& replay) {
  const Run run =
      played(std::move(stage), replay,
             replay.checkpoints.empty() ? sim::Ticks{} : replay.checkpoints.back().tick);
  const sim::Simulation& simulation = run.simulation();
  const sim::State& state = simulation.state();
  const bool over = simulation.outcome() != sim::Outcome::undecided;
  const sim::Ticks spare = std::max(simulation.tick() / 5, sim::seconds(5));
  Expectations expected{simulation.outcome(),
                        over ? sim::seconds((simulation.tick() + spare).raw / sim::ticks_per_second)
                             : simulation.tick()};
  const sim::SideIndex side = state.teams[sim::player_team(simulation.scenario())].side;
  for (const sim::NodeIndex index : simulation.objectives()) {
    if (state.nodes[index].state == sim::ObjectiveState::met)
      expected.objectives.push_back({index});
    const sim::UnitFilter& filter = simulation.scenario().graph.nodes[index].units;
    if (filter.group == sim::no_group && filter.unit == sim::UnitId::none) continue;
    Expectations::Survivors who{filter.unit == sim::UnitId::none ? filter.group : sim::no_group,
                                filter.unit};
    const std::vector<sim::Row> rows = simulation.units_of(index);
    const auto same = [&](const auto& other) {
      return other.group == who.group && other.unit == who.unit;
    };
    if (rows.empty() || state.teams[state.units.team[rows.front()]].side != side ||
        std::ranges::any_of(expected.survivors, same))
      continue;
    who.count = living(simulation, who);
    expected.survivors.push_back(who);
  }
  std::ranges::stable_sort(expected.objectives, {}, [&](const auto& objective) {
    return state.nodes[objective.node].fired_at;
  });
  return expected;
}

TrialResult run_trial(std::shared_ptr<const formats::Stage> stage, const formats::Replay& replay,
                      const Expectations& expected, bool rush, const std::stop_token& stop) {
  Run run = played(std::move(stage), replay, expected.by, rush, stop);
  sim::Simulation& simulation = run.simulation();
  const sim::State& state = simulation.state();
  TrialResult result{.outcome = simulation.outcome(), .ticks = simulation.tick()};
  for (const sim::NodeStatus& status : state.nodes) result.fired.push_back(status.fired > 0);
  const auto blame = [&](sim::NodeIndex node, const std::string& complaint) {
    std::string text = complaint;
    for (const std::string& line : explain(run.stage(), simulation, node)) text += " " + line;
    result.faults.push_back(text);
    result.broken = node;
  };
  for (const auto& [node, wanted] : expected.objectives) {
    if (result.broken || state.nodes[node].state == wanted) continue;
    blame(node, fmt::format("Objective {} should be {} by {}.", node_title(run.stage(), node),
                            formats::objective_states.at(static_cast<std::size_t>(wanted)),
                            clock_text(expected.by)));
  }
  if (result.outcome != expected.outcome) {
    const std::string complaint = fmt::format("The outcome should be {} by {}, but it is {} at {}.",
                                              name_of(expected.outcome), clock_text(expected.by),
                                              name_of(result.outcome), clock_text(result.ticks));
    const sim::Ending ending = state.ending.front();
    if (!result.broken &&
        (ending.cause == sim::Cause::failed || ending.cause == sim::Cause::script)) {
      blame(ending.node, complaint);
    } else {
      result.faults.push_back(complaint);
    }
  }
  for (const Expectations::Survivors& who : expected.survivors) {
    if (const std::int32_t left = living(simulation, who); left < who.count)
      result.faults.push_back(fmt::format("Of {}, {} should be alive, but {} {}.",
                                          title_of(run.stage(), who), who.count, left,
                                          left == 1 ? "is" : "are"));
  }
  return result;
}

}  // namespace sandtable::runtime

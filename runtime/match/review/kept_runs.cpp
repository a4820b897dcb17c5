#include "runtime/match/review/kept_runs.hpp"

#include <algorithm>
#include <set>

#include "formats/link/link.hpp"
#include "runtime/match/headless.hpp"
#include "runtime/match/review/playtest.hpp"

namespace sandtable::runtime {
namespace {

using formats::Content;
using formats::Kind;
using formats::RecordId;

Result<Expectations> expectations_in(const Content& content, const formats::Stage& stage,
                                     const formats::KeptRun& kept) {
  Expectations expected{kept.outcome, kept.by};
  for (const auto& [objective, state] : kept.objectives) {
    const auto node = std::ranges::find(stage.nodes, static_cast<std::uint64_t>(objective),
                                        &formats::NodeLook::id);
    if (node == stage.nodes.end()) return fail("An objective that it expects has been deleted.");
    expected.objectives.push_back({static_cast<sim::NodeIndex>(node - stage.nodes.begin()), state});
  }
  for (const auto& [group, unit, count] : kept.survivors) {
    const formats::Record* record = content.find(group);
    const auto place = std::ranges::find(stage.group_names, record != nullptr ? record->name : "");
    if (unit == RecordId::none && place == stage.group_names.end())
      return fail("A group that it expects to survive has been deleted.");
    expected.survivors.push_back(
        {unit == RecordId::none
             ? static_cast<sim::GroupIndex>(place - stage.group_names.begin() + 1)
             : sim::no_group,
         static_cast<sim::UnitId>(unit), count});
  }
  return expected;
}

Result<TestResult> try_run(const Content& content, const formats::KeptRun& kept,
                           const Batch& batch) {
  const bool recorded = kept.player == formats::StandIn::recording;
  formats::Setup setup{.difficulty = kept.difficulty};
  for (const auto& [variable, value] : kept.variables) setup.variables[variable] = value;
  auto replay = recorded ? stored_replay(content, kept) : formats::Replay{.setup = setup};
  if (!replay) return failure(replay);
  const auto stage = stage_for(content, kept.owner, *replay);
  if (!stage) return failure(stage);
  if (!recorded) {
    replay = replay_of(**stage, {.seed = static_cast<std::uint64_t>(kept.seed),
                                 .by_bot = kept.player == formats::StandIn::bot});
  }
  const auto expected = expectations_in(content, **stage, kept);
  if (!expected) return failure(expected);
  TrialResult trial =
      run_trial(*stage, *replay, *expected, kept.player == formats::StandIn::rush, batch.stop);
  const auto id_of = [&](std::size_t node) { return RecordId{(*stage)->nodes[node].id}; };
  TestResult result{kept.id, std::move(trial.faults),
                    trial.broken ? id_of(*trial.broken) : RecordId::none};
  for (std::size_t node = 0; node < trial.fired.size(); ++node) {
    if (trial.fired[node]) result.fired.push_back(id_of(node));
  }
  return result;
}

Result<TestResult> try_probe(const Content& content, const formats::Probe& probe) {
  const auto stage = stage_for(content, probe.owner, {});
  if (!stage) return failure(stage);
  // A test writes no files, so `shot` and `map` lines are passed over.
  const auto discard = [](const auto&, const auto&) -> Result<> { return {}; };
  auto report = run_probe(*stage, probe.script,
                          {.run{.threads = 1},
                           .print = [](const std::string&) {},
                           .save_shot = discard,
                           .save_picture = discard});
  if (!report) return failure(report);
  return TestResult{probe.id, std::move(report->failed_expectations)};
}

}  // namespace

Result<std::shared_ptr<const formats::Stage>> stage_for(const Content& content, RecordId mission,
                                                        const formats::Replay& replay) {
  auto stage = formats::link_stage(content, mission, nullptr, replay.setup);
  if (!stage) return failure(stage);
  return std::make_shared<const formats::Stage>(std::move(*stage));
}

Result<formats::Replay> stored_replay(const Content& content, const formats::Record& record) {
  const auto bytes = content.asset(asset_of(&record));
  if (!bytes) return fail("It has no replay.");
  return formats::decode_replay(*bytes);
}

Result<formats::KeptRun> kept_run_of(const Content& content, RecordId mission,
                                     const formats::Replay& replay) {
  const auto stage = stage_for(content, mission, replay);
  if (!stage) return failure(stage);
  const Expectations expected = expectations_of(*stage, replay);
  formats::KeptRun kept;
  kept.owner = mission;
  kept.outcome = expected.outcome;
  kept.by = expected.by;
  for (const auto& [node, state] : expected.objectives)
    kept.objectives.push_back({RecordId{(*stage)->nodes[node].id}, state});
  for (const auto& [group, unit, count] : expected.survivors) {
    const RecordId named =
        group == sim::no_group
            ? RecordId::none
            : content.named(Kind::group, (*stage)->group_names[group - 1], mission)->id;
    kept.survivors.push_back({named, static_cast<RecordId>(unit), count});
  }
  return kept;
}

std::vector<TestResult> run_tests(const Content& content, RecordId mission, const Batch& batch) {
  std::vector<const formats::Record*> tests;
  for (const formats::Record* owner : content.listed(Kind::mission)) {
    if (mission != RecordId::none && owner->id != mission) continue;
    for (const Kind kind : {Kind::kept_run, Kind::probe})
      std::ranges::copy(content.listed(kind, owner->id), std::back_inserter(tests));
  }
  std::vector<TestResult> results(tests.size());
  run_batch(batch, static_cast<int>(tests.size()), [&](int index) {
    const formats::Record* test = tests[index];
    const auto* kept = formats::as<formats::KeptRun>(test);
    const Result<TestResult> result = kept != nullptr
                                          ? try_run(content, *kept, batch)
                                          : try_probe(content, *formats::as<formats::Probe>(test));
    if (!batch.stop.stop_requested())
      results[index] = result ? *result : TestResult{test->id, {result.error().message}};
  });
  std::erase_if(results, [](const TestResult& result) { return result.test == RecordId::none; });
  return results;
}

std::vector<RecordId> untried_nodes(const Content& content, std::span<const TestResult> results) {
  std::set<RecordId> missions, fired;
  for (const TestResult& result : results) {
    if (const auto* kept = content.find<formats::KeptRun>(result.test))
      missions.insert(kept->owner);
    fired.insert(result.fired.begin(), result.fired.end());
  }
  std::vector<RecordId> untried;
  for (const formats::Record* mission : content.listed(Kind::mission)) {
    if (!missions.contains(mission->id)) continue;
    for (const formats::Record* node : content.listed(Kind::node, mission->id)) {
      if (!fired.contains(node->id)) untried.push_back(node->id);
    }
  }
  return untried;
}

}  // namespace sandtable::runtime

#pragma once

#include "formats/records/content.hpp"
#include "formats/records/review_records.hpp"
#include "runtime/match/review/batch.hpp"
#include "runtime/match/review/trial.hpp"

// A project's tests: its kept runs and its probes.
namespace sandtable::runtime {

// The mission as the replay was played: on its difficulty, and with its choice of teams.
[[nodiscard]] Result<std::shared_ptr<const formats::Stage>> stage_for(
    const formats::Content& content, formats::RecordId mission, const formats::Replay& replay);
// Of a kept run or a note.
[[nodiscard]] Result<formats::Replay> stored_replay(const formats::Content& content,
                                                    const formats::Record& record);

// With expectations_of the replay, and no name, id or file yet.
[[nodiscard]] Result<formats::KeptRun> kept_run_of(const formats::Content& content,
                                                   formats::RecordId mission,
                                                   const formats::Replay& replay);

struct TestResult {
  formats::RecordId test{};
  std::vector<std::string> faults;       // none if it passed
  formats::RecordId broken{};            // the first objective that breaks, if one does
  std::vector<formats::RecordId> fired;  // the nodes that did in a kept run
};

// Those of one mission, or with none of all. A stopped batch leaves out what it had not finished.
[[nodiscard]] std::vector<TestResult> run_tests(const formats::Content& content,
                                                formats::RecordId mission, const Batch& batch);

// Of the missions whose kept runs are among `results`, the nodes that fired in none of them.
[[nodiscard]] std::vector<formats::RecordId> untried_nodes(const formats::Content& content,
                                                           std::span<const TestResult> results);

}  // namespace sandtable::runtime

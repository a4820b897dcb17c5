#pragma once

#include "formats/image/image.hpp"
#include "runtime/match/review/fairness.hpp"
#include "runtime/match/review/kept_runs.hpp"
#include "runtime/match/review/playtest.hpp"
#include "studio/tools/session.hpp"
#include "studio/tools/worker.hpp"

namespace sandtable::studio {

enum class Exam : std::uint8_t { playtest, tests, fairness, duels };

struct PlaytestFindings {
  RecordId mission{};
  std::shared_ptr<const formats::Stage> stage;
  runtime::Playtest test;
  formats::Image deaths, traffic;  // over the terrain
};

struct FairnessFindings {
  std::shared_ptr<const formats::Stage> stage;
  runtime::Fairness fairness;
};

// Plays batches of matches in the background, one batch at a time, and keeps the last result of
// each kind until another project is opened.
class Examiner {
 public:
  Examiner(Session& session, const Deliver& deliver);
  ~Examiner();
  Examiner(const Examiner&) = delete;
  Examiner& operator=(const Examiner&) = delete;

  // A playtest and fairness need an open mission.
  void start(Exam exam, sim::Difficulty difficulty);
  // A playtest keeps the runs that it has finished.
  void cancel();
  [[nodiscard]] bool busy() const { return worker_.busy(); }
  // Whether the project has been edited since that result's batch began.
  [[nodiscard]] bool stale(Exam exam) const { return stale_.contains(exam); }

  std::int32_t runs = 20, minutes = 30;
  int done = 0, total = 0;  // of the batch under way

  std::optional<PlaytestFindings> playtest;
  std::optional<std::vector<runtime::TestResult>> tests;
  std::optional<FairnessFindings> fairness;
  std::optional<runtime::DuelTable> duels;
  Signal<> changed;

 private:
  void on_news(const News& news);
  template <class Found>
  void examine(std::optional<Found>& slot,
               std::function<Result<Found>(const runtime::Batch&)> work);

  Session& session_;
  Deliver deliver_;
  std::filesystem::path project_;
  std::set<Exam> stale_;
  std::stop_source stop_;
  Worker worker_;
  Subscription subscription_;
};

}  // namespace sandtable::studio

#include "studio/tools/review/examiner.hpp"

#include <algorithm>
#include <cmath>

#include "project/compile/compile.hpp"
#include "studio/tools/map_picture.hpp"

namespace sandtable::studio {
namespace {

constexpr int picture_side = 384;

// The ground is dimmed, and what is counted glows from red to yellow.
formats::Image heat_picture(formats::Image image, sim::Point extent, const runtime::Heat& heat,
                            const std::vector<std::int64_t>& counts) {
  if (counts.empty()) return image;
  const auto most = static_cast<double>(std::max(std::ranges::max(counts), std::int64_t{1}));
  const auto cell = [&](int pixel, int pixels, sim::Length length, int cells) {
    return std::min<std::int64_t>(std::int64_t{length.raw} * pixel / pixels / heat.cell_size.raw,
                                  cells - 1);
  };
  for (int index = 0; index < image.width * image.height; ++index) {
    const std::int64_t count =
        counts[cell(index / image.width, image.height, extent.z, heat.depth) * heat.width +
               cell(index % image.width, image.width, extent.x, heat.width)];
    const double level = std::sqrt(static_cast<double>(count) / most);
    const std::array glow{255.0, 50 + 190 * level, 30.0};
    for (std::size_t channel = 0; channel < glow.size(); ++channel) {
      std::uint8_t& value = image.rgba[std::size_t{4} * index + channel];
      value = static_cast<std::uint8_t>(
          std::lerp(value * 0.7, glow.at(channel), count > 0 ? 0.35 + 0.6 * level : 0));
    }
  }
  return image;
}

Result<PlaytestFindings> play_seeds(const Content& content, RecordId mission,
                                    sim::Difficulty difficulty,
                                    const runtime::PlaytestOptions& options) {
  const auto stage = runtime::stage_for(content, mission, {.setup{.difficulty = difficulty}});
  if (!stage) return failure(stage);
  PlaytestFindings found{mission, *stage, runtime::playtest(*stage, options)};
  const sim::Terrain& terrain = *found.stage->scenario->terrain;
  const formats::Image ground =
      map_picture(terrain, surface_colours(content), found.stage->water_level, picture_side);
  const runtime::Heat& heat = found.test.heat;
  found.deaths = heat_picture(ground, terrain.extent(), heat, heat.deaths);
  found.traffic = heat_picture(ground, terrain.extent(), heat, heat.traffic);
  return found;
}

Result<FairnessFindings> weigh_starts(const Content& content, RecordId mission,
                                      const runtime::FairnessOptions& options) {
  const auto stage = runtime::stage_for(content, mission, {});
  if (!stage) return failure(stage);
  auto fairness = runtime::measure_fairness(project::compile(content), (*stage)->mission, options);
  if (!fairness) return failure(fairness);
  return FairnessFindings{*stage, std::move(*fairness)};
}

}  // namespace

Examiner::Examiner(Session& session, const Deliver& deliver)
    : session_(session),
      deliver_(deliver),
      project_(session.project().path()),
      worker_(deliver),
      subscription_(session.changed.listen([this](const News& news) { on_news(news); })) {}

Examiner::~Examiner() { stop_.request_stop(); }

void Examiner::on_news(const News& news) {
  const auto bears_on_play = [](const formats::RecordChange& change) {
    const Kind kind = change.record().kind;
    return kind != Kind::note && kind != Kind::kept_run && kind != Kind::probe;
  };
  if (!news.change.empty()) stale_.insert(Exam::tests);
  if (!news.change.terrain.empty() || std::ranges::any_of(news.change.records, bears_on_play))
    stale_.insert({Exam::playtest, Exam::fairness, Exam::duels});
  if (std::exchange(project_, session_.project().path()) != session_.project().path()) {
    cancel();
    worker_.cancel();
    playtest.reset();
    tests.reset();
    fairness.reset();
    duels.reset();
  }
  changed.send();
}

void Examiner::cancel() { stop_.request_stop(); }

template <class Found>
void Examiner::examine(std::optional<Found>& slot,
                       std::function<Result<Found>(const runtime::Batch&)> work) {
  cancel();
  stop_ = {};
  slot.reset();
  done = total = 0;
  const std::stop_token stop = stop_.get_token();
  const auto report = [this, stop, deliver = deliver_](int so_far, int all) {
    deliver([this, stop, so_far, all] {
      if (stop.stop_requested()) return;  // then `this` may have gone
      done = so_far;
      total = all;
      changed.send();
    });
  };
  worker_.run([this, &slot, work = std::move(work), stop, report]() -> Task {
    return [this, &slot, stop, found = work({.stop = stop, .on_progress = report})] {
      const bool wanted = std::is_same_v<Found, PlaytestFindings> || !stop.stop_requested();
      if (wanted && session_.check(found)) slot = *found;
      changed.send();
    };
  });
  changed.send();
}

void Examiner::start(Exam exam, sim::Difficulty difficulty) {
  using runtime::Batch;
  stale_.erase(exam);
  const Content content = session_.content();
  const RecordId mission = session_.opened();
  const sim::Ticks limit = sim::seconds(minutes * 60);
  const int count = runs;
  switch (exam) {
    case Exam::playtest:
      return examine<PlaytestFindings>(playtest, [=](const Batch& batch) {
        return play_seeds(content, mission, difficulty,
                          {.runs = count, .tick_limit = limit, .batch = batch});
      });
    case Exam::tests:
      return examine<std::vector<runtime::TestResult>>(
          tests, [=](const Batch& batch) { return runtime::run_tests(content, {}, batch); });
    case Exam::fairness:
      return examine<FairnessFindings>(fairness, [=](const Batch& batch) {
        return weigh_starts(content, mission, {count, limit, batch});
      });
    case Exam::duels:
      return examine<runtime::DuelTable>(
          duels, [=](const Batch& batch) { return runtime::duel_table(content, batch); });
  }
}

}  // namespace sandtable::studio

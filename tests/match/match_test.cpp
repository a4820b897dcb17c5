#include "runtime/match/match.hpp"

#include <gmock/gmock.h>

#include <condition_variable>
#include <mutex>

#include "formats/replay/replay.hpp"
#include "project/templates/templates.hpp"
#include "runtime/match/headless.hpp"
#include "runtime/match/run.hpp"
#include "tests/match/stages.hpp"

namespace sandtable::tests {
namespace {

using namespace runtime;
using testing::HasSubstr;
using Stage = std::shared_ptr<const formats::Stage>;

// A match at full speed, and a way to wait for its frames.
class Watched {
 public:
  explicit Watched(Stage stage, int threads = 1)
      : match(std::move(stage),
              {.threads = threads, .start_paused = true, .on_frame = [this] { notify(); }}) {
    match.set_speed(64);
  }

  template <class Wanted>
  std::shared_ptr<const Frame> play_until(Wanted wanted) {
    match.set_paused(false);
    std::unique_lock lock(mutex_);
    std::shared_ptr<const Frame> frame;
    EXPECT_TRUE(changed_.wait_for(lock, std::chrono::minutes(2),
                                  [&] { return wanted(*(frame = match.now().frame)); }));
    match.set_paused(true);
    return frame;
  }

 private:
  void notify() {
    const std::scoped_lock lock(mutex_);
    changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable changed_;

 public:
  Match match;  // last, as its thread uses the rest
};

sim::Order advance(const Stage& stage, sim::TeamIndex team, std::int32_t x, std::int32_t z) {
  sim::Order order{
      .kind = sim::OrderKind::attack_move, .team = team, .point{sim::metres(x), sim::metres(z)}};
  for (const sim::UnitSetup& unit : stage->scenario->units) order.units.push_back(unit.id);
  return order;
}

TEST(Match, ShowsOnlyWhatThePlayerSeesAndStopsAtTheOutcome) {
  const Stage stage = stage_of(skirmish());
  Watched watched(stage);
  EXPECT_EQ(watched.match.now().frame->units.size(), 5U);
  watched.match.issue(advance(stage, 0, 400, 400));
  const auto last = watched.play_until(
      [](const Frame& frame) { return frame.outcome != sim::Outcome::undecided; });
  EXPECT_EQ(last->outcome, sim::Outcome::victory);
  EXPECT_EQ(last->recent_events.back()->events.back().kind, sim::EventKind::death);
  EXPECT_EQ(watched.match.replay().checkpoints.back().tick, last->tick);
}

TEST(Match, ItsReplayReproducesOnAnyThreadCount) {
  const Stage stage = stage_of(skirmish());
  Watched watched(stage, 2);
  for (const std::int32_t x : {300, 100, 200}) {
    const sim::Ticks later = watched.match.now().frame->tick + sim::seconds(4);
    watched.match.issue(advance(stage, 0, x, 100));
    watched.play_until([later](const Frame& frame) { return frame.tick >= later; });
  }
  const formats::Replay replay =
      must(formats::decode_replay(formats::encode_replay(watched.match.replay())));
  ASSERT_EQ(replay.commands.size(), 3U);
  for (const int threads : {1, 2, 8}) {
    EXPECT_THAT(check_replay(stage, replay, {.threads = threads}).faults, testing::IsEmpty());
  }
  formats::Replay tampered = replay;
  tampered.commands.pop_back();
  EXPECT_THAT(check_replay(stage, tampered, {}).faults,
              testing::ElementsAre(HasSubstr("diverged by tick")));
}

TEST(Match, NoReplayCanCrashTheSimulation) {
  const Stage stage = stage_of(skirmish());
  constexpr std::int32_t most = std::numeric_limits<std::int32_t>::max();
  sim::Order far = advance(stage, 0, 0, 0);
  far.point = {{most}, {-most}};
  far.relative = true;
  formats::Replay replay = run_mission(stage, {}, sim::Ticks{20}).replay;
  replay.commands = {{{}, far},
                     {{}, sim::Spawn{999, 0, {}}},
                     {{}, sim::Spawn{0, 99, {}}},
                     {{}, sim::Spawn{0, 0, far.point}},
                     {{}, sim::Resurface{{-most, -most, most, most}, 255}}};
  EXPECT_EQ(check_replay(stage, replay, {}).run.alive, 7U);
}

// The sample mission has a unit of nearly every type; the rest are added.
Content every_type() {
  Content content = must(project::load_template("modern"));
  std::string script;
  const Stage stage = stage_of(content, "first_contact");
  for (const formats::UnitLook& type : stage->types) {
    script += "{'op':'place','mission':'first_contact','team':0,'at':[300,640],'type':'" +
              type.name + "'}\n";
  }
  return edited(std::move(content), script);
}

TEST(Match, PlayAndAPackFromDiskAgreeOnEveryTick) {
  const Content content = every_type();
  const Stage played = stage_of(content, "first_contact");
  const formats::Pack shipped =
      must(formats::decode_pack(formats::encode_pack(project::compile(content))));
  runtime::Run studio(played, 1, 1);
  runtime::Run player(must(formats::link_mission(shipped, "first_contact")), 1, 2);
  for (runtime::Run* run : {&studio, &player}) run->issue(advance(played, 0, 545, 530));
  bool fought = false;
  while (studio.simulation().tick() < sim::seconds(60)) {
    const auto alive = studio.simulation().alive();
    studio.step();
    fought |= studio.simulation().alive() < alive;
    player.step();
    ASSERT_EQ(studio.simulation().hash(), player.simulation().hash());
  }
  EXPECT_TRUE(fought);
}

// CTest gives each test a fresh process, so the first of these is a fresh start.
TEST(Match, TenRestartsMatchTheFirstStart) {
  const Stage stage = stage_of(every_type(), "first_contact");
  std::optional<formats::Checkpoint> first;
  for (int start = 0; start <= 10; ++start) {
    Watched watched(stage, 1 + start % 3);
    watched.match.issue(advance(stage, 0, 545, 530));
    watched.play_until([](const Frame& frame) { return frame.tick >= sim::seconds(10); });
    const formats::Checkpoint reached = watched.match.replay().checkpoints.at(1);
    EXPECT_EQ(reached, first.value_or(reached));
    first = reached;
  }
}

}  // namespace
}  // namespace sandtable::tests

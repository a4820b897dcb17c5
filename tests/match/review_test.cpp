#include <gmock/gmock.h>

#include <set>
#include <thread>

#include "formats/replay/legend.hpp"
#include "project/templates/templates.hpp"
#include "runtime/match/headless.hpp"
#include "runtime/match/match.hpp"
#include "runtime/match/review/explain.hpp"
#include "runtime/match/review/fairness.hpp"
#include "runtime/match/review/playtest.hpp"
#include "runtime/match/review/trial.hpp"
#include "tests/match/stages.hpp"

namespace sandtable::tests {
namespace {

using namespace runtime;
using sim::seconds;
using sim::Ticks;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// Three trucks, a river with one bridge, and a depot beyond it.
Content convoy() {
  return edited(arena(128, 64), R"(
{'op':'add','kind':'unit_type','name':'truck','fields':{'speed':10,'radius':2,'movement':'wheeled'}}
{'op':'paint','map':'plain','rect':[240,0,272,256],'surface':'deep_water'}
{'op':'paint','map':'plain','rect':[240,116,272,140],'surface':'road'}
{'op':'place','mission':'clash','type':'truck','team':0,'at':[60,128],'name':'leader','group':'convoy'}
{'op':'place','mission':'clash','type':'truck','team':0,'at':[40,128],'count':2,'group':'convoy'}
{'op':'place','mission':'clash','type':'tank','team':1,'at':[490,20],'name':'sentry'}
{'op':'objective','mission':'clash','name':'depot','type':'reach_area','at':[420,128],'count':3,'target_type':'truck'}
{'op':'objective','mission':'clash','name':'safe','type':'protect','importance':'constraint','target_group':'convoy'}
{'op':'node','mission':'clash','name':'cheer','type':'message','text':'Well done','after':'depot'})");
}

sim::NodeIndex node(const formats::Stage& stage, std::string_view name) {
  return static_cast<sim::NodeIndex>(
      std::ranges::find(stage.nodes, name, &formats::NodeLook::name) - stage.nodes.begin());
}

sim::Order drive(const formats::Stage& stage, std::int32_t x, std::size_t trucks = 3) {
  sim::Order order{.kind = sim::OrderKind::move, .point{sim::metres(x), sim::metres(128)}};
  for (const sim::UnitSetup& unit : stage.scenario->units) {
    if (unit.team == 0 && order.units.size() < trucks) order.units.push_back(unit.id);
  }
  return order;
}

struct Review : testing::Test {
  // To the bank, and after 20 s on to the depot, which wins at about 42 s.
  Review() {
    tape.issue(drive(*stage, 200));
    play_to(seconds(20));
    tape.issue(drive(*stage, 420));
    play_to(seconds(50));
  }
  void play_to(Ticks end) {
    for (; tape.now() < end; tape.step()) hashes.push_back(tape.simulation().hash());
  }

  Content content = convoy();
  std::shared_ptr<const formats::Stage> stage = stage_of(content);
  Tape tape{runtime::Run(stage, 4, 1), true};
  std::vector<std::uint64_t> hashes;  // by tick
};

TEST_F(Review, SeekingAnywhereEqualsTheRunByHash) {
  for (std::uint64_t draw = 0; draw < 30; ++draw) {
    const Ticks tick{
        sim::below(sim::random_bits(1, draw), static_cast<std::int32_t>(hashes.size()))};
    tape.seek(tick);
    ASSERT_EQ(tape.simulation().hash(), hashes[tick.raw]) << tick.raw;
  }
  tape.seek(seconds(50));
  EXPECT_THAT(check_replay(stage, tape.run().replay(), {.threads = 1}).faults, IsEmpty());
  EXPECT_EQ(tape.history().milestones.back().kind, Milestone::Kind::outcome);
}

TEST_F(Review, TakingOverForgetsWhatCameAfter) {
  tape.seek(seconds(15));
  tape.issue(drive(*stage, 100));
  tape.seek(seconds(60));
  EXPECT_EQ(tape.simulation().outcome(), sim::Outcome::undecided);
  const formats::Replay replay = tape.run().replay();
  tape.seek(seconds(3));
  tape.seek(seconds(60));
  EXPECT_TRUE(tape.run().replay() == replay);
  EXPECT_THAT(check_replay(stage, replay, {.threads = 1}).faults, IsEmpty());
  EXPECT_EQ(
      std::ranges::count(tape.history().milestones, Milestone::Kind::outcome, &Milestone::kind), 0);
}

TEST_F(Review, ResumingAfterAnEditEqualsAFreshRunAndShowsWhereItParts) {
  const auto changed = stage_of(edited(content, R"(
{'op':'node','mission':'clash','name':'soon','type':'time','duration':10}
{'op':'node','mission':'clash','type':'change_owner','target_group':'convoy','other_team':1,'after':'soon'})"));
  Tape resumed(changed, tape.recording(), 1);
  resumed.seek(seconds(30));
  runtime::Run fresh(changed, 4, 1);
  for (; fresh.simulation().tick() < seconds(30); fresh.step())
    fresh.issue_due(tape.run().log().commands);
  EXPECT_EQ(resumed.simulation().hash(), fresh.simulation().hash());
  EXPECT_EQ(resumed.history().first_difference, seconds(10));
  ASSERT_EQ(resumed.history().lapses.size(), 1U);
  EXPECT_EQ(resumed.history().lapses[0].tick, seconds(20));
  EXPECT_THAT(resumed.history().lapses[0].reason, HasSubstr("Move with 3 units to 420, 128"));

  Tape retold(stage_of(edited(content, "{'op':'node','mission':'clash','type':'time'}")),
              tape.recording(), 1);
  retold.seek(seconds(50));
  EXPECT_EQ(retold.history().first_difference, std::nullopt);
}

TEST_F(Review, OrdersFollowTheirRulesThroughAddsRenamesAndDeletes) {
  formats::Replay replay = tape.run().replay();
  replay.commands.clear();
  for (const sim::TypeIndex type : {sim::TypeIndex{0}, sim::TypeIndex{1}})
    replay.commands.push_back({{}, sim::Spawn{type}});
  const auto spawned = [&](const std::string& script) {
    const auto later = stage_of(edited(content, script));
    std::set<std::string> names;
    for (const auto& timed : formats::map_commands(replay, *later).commands)
      names.insert(later->types[std::get<sim::Spawn>(timed.command).type].name);
    return names;
  };
  std::string many;
  for (int more = 0; more < 8; ++more)
    many += fmt::format("{{'op':'add','kind':'unit_type','name':'new{}'}}\n", more);
  EXPECT_THAT(spawned(many), ElementsAre("tank", "truck"));
  EXPECT_THAT(spawned("{'op':'rename','kind':'unit_type','name':'tank','to':'armour'}"),
              ElementsAre("armour", "truck"));
  EXPECT_THAT(spawned("{'op':'delete','kind':'unit_type','name':'tank'}"), ElementsAre("truck"));
}

TEST_F(Review, ANodeExplainsItselfAndAskingChangesNoHash) {
  tape.seek({});
  tape.issue(drive(*stage, 420, 2));
  tape.seek(seconds(60));
  tape.issue(drive(*stage, 300, 1));
  tape.seek(seconds(80));
  tape.seek(seconds(70));
  EXPECT_THAT(explain(*stage, tape.simulation(), node(*stage, "cheer")),
              ElementsAre("'cheer' has not started: it waits for 'depot'.",
                          testing::MatchesRegex(
                              "'depot' needs 3 trucks in depot; the best was 2, at 0:3[0-9]\\.")));
  tape.seek(seconds(80));
  EXPECT_THAT(check_replay(stage, tape.run().replay(), {.threads = 1}).faults, IsEmpty());
}

TEST_F(Review, AKeptRunNamesTheObjectiveAndTheUnitThatALostBridgeBlocks) {
  const formats::Replay replay = tape.run().replay();
  const Expectations expected = expectations_of(stage, replay);
  EXPECT_THAT(run_trial(stage, replay, expected).faults, IsEmpty());
  ASSERT_EQ(expected.survivors.size(), 1U);
  EXPECT_EQ(expected.survivors[0].count, 3);

  const auto flooded = stage_of(edited(
      content, "{'op':'paint','map':'plain','rect':[240,116,272,140],'surface':'deep_water'}"));
  const TrialResult result = run_trial(flooded, replay, expected);
  EXPECT_EQ(result.broken, node(*flooded, "depot"));
  EXPECT_THAT(result.faults.at(0), AllOf(HasSubstr("Objective 'depot'"), HasSubstr("the truck"),
                                         HasSubstr("has no route to depot")));
}

TEST_F(Review, AMatchSeeksStepsAndCarriesOnFromASave) {
  Match match(stage, {.threads = 1,
                      .start_paused = true,
                      .follows = std::make_shared<Recording>(tape.recording()),
                      .start_at = seconds(30)});
  const auto hash_at_rest = [](const Match& played) {
    while (played.timeline().seeking) std::this_thread::yield();
    return played.replay().checkpoints.back().hash;
  };
  EXPECT_EQ(hash_at_rest(match), hashes[seconds(30).raw]);
  for (const std::int32_t tick : {70, 71, 455}) {
    match.seek({tick});
    EXPECT_EQ(hash_at_rest(match), hashes[tick]);
    EXPECT_EQ(match.now().frame->tick.raw, tick);
  }
  EXPECT_EQ(match.timeline().end, seconds(50));
  const Match loaded(stage, {.threads = 1,
                             .start_paused = true,
                             .saved = std::make_shared<SavedMatch>(match.save()),
                             .start_at{700}});
  EXPECT_EQ(hash_at_rest(loaded), hashes[700]);
}

TEST_F(Review, ShardsJoinIntoTheSameReportAsOneRun) {
  PlaytestOptions options{.runs = 5, .tick_limit = seconds(90), .batch{.threads = 2}};
  const Playtest whole = playtest(stage, options);
  ASSERT_NE(whole.proof(), nullptr);
  EXPECT_FALSE(whole.wins_itself());
  EXPECT_THAT(check_replay(stage, replay_of(*stage, *whole.proof()), {.threads = 1}).faults,
              IsEmpty());
  EXPECT_THAT(check_replay(stage, replay_of(*stage, *whole.rush), {.threads = 1}).faults,
              IsEmpty());
  std::vector<Playtest> shards;
  for (options.shards = 3; options.shard < 3; ++options.shard)
    shards.push_back(must(playtest_from_json(*stage, to_json(*stage, playtest(stage, options)))));
  const Playtest joined = must(join_shards(*stage, shards));
  EXPECT_EQ(to_json(*stage, joined), to_json(*stage, whole));
  EXPECT_TRUE(to_html(*stage, joined) == to_html(*stage, whole));
  EXPECT_THAT(error_of(join_shards(*stage, std::span(shards).first(2))),
              HasSubstr("a shard is missing"));
  shards[1] = shards[0];
  EXPECT_THAT(error_of(join_shards(*stage, shards)), HasSubstr("in two shards"));
  EXPECT_THAT(error_of(playtest_from_json(*stage, "{}")), HasSubstr("not the JSON of a playtest"));
}

TEST_F(Review, APlaytestFlagsWhatWinsItselfAndNeverSaysImpossible) {
  const auto tested = [&](const std::string& script) {
    const auto changed = stage_of(edited(content, script));
    const Playtest test =
        playtest(changed, {.runs = 2, .tick_limit = seconds(40), .batch{.threads = 1}});
    return to_text(*changed, test) + to_html(*changed, test);
  };
  EXPECT_THAT(tested("{'op':'node','mission':'clash','name':'t','type':'time','duration':5}\n"
                     "{'op':'node','mission':'clash','type':'win','after':'t'}"),
              HasSubstr("It wins itself"));
  EXPECT_THAT(
      tested("{'op':'paint','map':'plain','rect':[240,116,272,140],'surface':'deep_water'}\n"
             "{'op':'set','kind':'mission','name':'clash','fields':{'title':'<script>&\\u0022'}}"),
      AllOf(HasSubstr("not shown"), HasSubstr("Never fired: 'cheer'"),
            HasSubstr("&#60;script&#62;&#38;&#34;"), Not(HasSubstr("<script>"))));
}

TEST(Fairness, AMirroredMapReadsFairUntilOneSideLosesItsOre) {
  const Content content = edited(must(project::load_template("antiquity")), R"(
{'op':'add','kind':'map','name':'mirror','fields':{'cells':[96,64]}}
{'op':'start','map':'mirror','team':0,'at':[80,128],'facing':90}
{'op':'start','map':'mirror','team':1,'at':[304,128],'facing':270}
{'op':'paint','map':'mirror','rect':[24,60,48,84],'surface':'ore'}
{'op':'paint','map':'mirror','rect':[336,60,360,84],'surface':'ore'}
{'op':'add','kind':'mission','name':'even','fields':{'map':'mirror','mode':'skirmish','force':'generated','teams':[{'faction':'republic'},{'faction':'sea_kings'}]}})");
  const FairnessOptions options{.matches = 3, .tick_limit = seconds(600), .batch{.threads = 2}};
  const Fairness even = must(measure_fairness(project::compile(content), "even", options));
  EXPECT_THAT(even.faults, IsEmpty());
  EXPECT_EQ(even.matches, 4);
  EXPECT_NEAR(*even.starts[0].enemy_s, 224 / 4.2, 5);
  const Content robbed =
      edited(content, "{'op':'paint','map':'mirror','rect':[336,60,360,84],'surface':'grass'}");
  EXPECT_THAT(must(measure_fairness(project::compile(robbed), "even", {.matches = 0})).faults,
              Contains(HasSubstr("Team 1 has no way to gold")));
}

TEST(Duels, SpearsBeatHorsesCostForCost) {
  const DuelTable table =
      must(duel_table(must(project::load_template("antiquity")), {.threads = 2}));
  const auto place = [&](std::string_view name) {
    return std::ranges::find(table.types, name) - table.types.begin();
  };
  EXPECT_GT(table.margins.at(place("spearman")).at(place("rider")), 0.3);
  EXPECT_GT(table.numbers.at(place("spearman")), table.numbers.at(place("rider")));
  EXPECT_THAT(error_of(duel_table(arena(), {})), HasSubstr("needs two armed types"));
}

}  // namespace
}  // namespace sandtable::tests

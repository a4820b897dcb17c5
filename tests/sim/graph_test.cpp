#include "sim/scenario/node_rules.hpp"
#include "tests/sim/game.hpp"

namespace sandtable::tests {
namespace {

using enum NodeKind;
using enum ObjectiveState;

struct Graph : testing::Test {
  Graph() { battle.scenario.graph.variables = {0}; }

  NodeIndex at_second(std::int32_t second) {
    return battle.add({.kind = NodeKind::time, .duration = seconds(second)});
  }
  NodeIndex count_after(NodeIndex from) {
    return battle.after(from, {.kind = add_variable, .variable = 0, .value = 1});
  }
  void link(NodeIndex from, NodeIndex to, Input input = Input::start,
            Output output = Output::then) {
    battle.scenario.graph.nodes[to].links.push_back({from, output, input});
  }

  Battle battle{128, 128};
  UnitId truck = battle.place(type::truck, 0, at(50, 50));
  UnitId rival = battle.place(type::truck, 1, at(450, 450));
};

TEST_F(Graph, AStageOpensTheNextAndItsDeadlineRunsFromThere) {
  const NodeIndex first = battle.add({.kind = survive, .deadline = seconds(2)});
  const NodeIndex second = battle.after(first, {.kind = destroy, .deadline = seconds(3)});
  Game game(battle);
  EXPECT_EQ(game.node_status(second).state, locked);
  ASSERT_TRUE(game.run_until(seconds(9), [&] { return game.outcome() != Outcome::undecided; }));
  EXPECT_EQ(std::pair(game.outcome(), game.tick()), std::pair(Outcome::defeat, seconds(5)));
  EXPECT_EQ(game.state().ending.front().node, second);
}

TEST_F(Graph, ACancelledPrimaryNoLongerHoldsUpVictory) {
  battle.add({.kind = survive, .deadline = seconds(1)});
  link(at_second(3), battle.add({.kind = destroy}), Input::stop);
  const NodeIndex constraint = battle.add({.kind = protect, .importance = Importance::constraint});
  Game game(battle);
  ASSERT_TRUE(game.run_until(seconds(9), [&] { return game.outcome() == Outcome::victory; }));
  EXPECT_EQ(game.tick(), seconds(3));
  EXPECT_EQ(game.node_status(constraint).state, met);
}

TEST_F(Graph, TheTimeLimitIsADefeatWithPrimariesAndOtherwiseADraw) {
  battle.scenario.graph.time_limit = seconds(1);
  Game open_ended(battle);
  open_ended.run(seconds(1));
  EXPECT_EQ(open_ended.outcome(), Outcome::draw);
  battle.add({.kind = destroy});
  Game game(battle);
  game.run(seconds(1));
  EXPECT_EQ(game.outcome(), Outcome::defeat);
}

TEST_F(Graph, WhatTheStartSpawnsIsThereToBeDestroyed) {
  const NodeIndex goal = battle.add({.kind = destroy, .units{.group = 1}});
  battle.after(battle.add({.kind = mission_start}), {.kind = spawn,
                                                     .team = 1,
                                                     .region = battle.region(at(300, 300), 9),
                                                     .count = 3,
                                                     .type = type::truck,
                                                     .group = 1});
  const NodeStatus status = Game(battle).node_status(goal);
  EXPECT_EQ(std::pair(status.state, status.needed), std::pair(ObjectiveState::open, 3));
}

TEST_F(Graph, ARepeatingTimerKeepsTimeUntilItIsStopped) {
  const NodeIndex clock = battle.add({.kind = timer, .duration = seconds(1), .repeat = true});
  count_after(clock);
  link(battle.add({.kind = NodeKind::time, .duration = Ticks{70}}), clock, Input::stop);
  Game game(battle);
  game.run(seconds(10));
  EXPECT_EQ(game.state().variables[0], 3);
}

TEST_F(Graph, PulsesThatArriveTogetherAllCount) {
  const NodeIndex counter = count_after(at_second(1));
  for (int more = 0; more < 4; ++more) link(at_second(1), counter);
  Game game(battle);
  game.run(seconds(2));
  EXPECT_EQ(game.state().variables[0], 5);
}

TEST_F(Graph, ALoopRunsOnceATickHoweverItFansOut) {
  const NodeIndex counter = count_after(at_second(1));
  for (int branches = 0; branches < 3; ++branches)
    link(battle.after(counter, {.kind = message}), counter);
  const NodeIndex liar = battle.add({.kind = none_of, .repeat = true});
  link(liar, liar, Input::of, Output::holds);
  Game game(battle);
  game.run(seconds(11));
  EXPECT_EQ(game.state().variables[0], seconds(10).raw + 1);
  EXPECT_LE(game.state().postponed.size(), 2U);
  EXPECT_EQ(game.state().journal.size(), limits::journal);
}

TEST_F(Graph, AnActionOnTheDeadIsALoggedSkipAndTheChainGoesOn) {
  battle.place(type::truck, 1, at(400, 100));
  NodeIndex last =
      battle.after(at_second(1), {.kind = harm, .units{.unit = rival}, .share = unchanged});
  for (const NodeKind kind : {order, NodeKind::remove, harm, change_owner})
    last = battle.after(
        last, {.kind = kind, .units{.unit = rival}, .other = 0, .order = MissionOrder::hold});
  last = battle.after(last, {.kind = order, .order = MissionOrder::attack, .target = rival});
  count_after(last);
  Game game(battle);
  game.run(seconds(1));
  EXPECT_EQ(std::ranges::count(game.state().journal, EntryKind::skipped, &JournalEntry::kind), 5);
  EXPECT_EQ(game.state().variables[0], 1);
}

TEST_F(Graph, WhatIsCapturedIsLostToItsProtector) {
  battle.place(type::truck, 0, at(80, 50));
  battle.add({.kind = protect, .units{.unit = truck}, .importance = Importance::constraint});
  battle.after(at_second(1), {.kind = change_owner, .units{.unit = truck}, .other = 1});
  Game game(battle);
  game.run(seconds(1));
  EXPECT_EQ(game.outcome(), Outcome::defeat);
}

TEST_F(Graph, ARevealWiderThanAnySightCoversItsCircleAndNoMore) {
  Battle wide{1024, 1024};
  wide.place(type::truck, 0, at(10, 10));
  wide.after(wide.add({.kind = mission_start}),
             {.kind = reveal, .region = wide.region(at(2000, 2000), 1500)});
  const Game game(wide);
  for (Dice dice(1); dice.below(500) != 0;) {
    const Point point = at(400, 400) + dice.point(at(3600, 3600));
    const Length distance = length(point - at(2000, 2000));
    if (distance > metres(1400) && distance < metres(1520)) continue;
    EXPECT_EQ(game.knowledge(0, point) == Knowledge::visible, distance < metres(1500)) << point;
  }
}

// The tallies are kept by differences, and this counts afresh.
TEST(RandomGraphs, EveryCountAgreesWithTheWorld) {
  int compared = 0;
  for (std::uint64_t seed = 0; seed < sweep(4); ++seed) {
    const Battle battle = random_battle(seed, 60);
    const MissionGraph& graph = battle.scenario.graph;
    Simulation simulation = battle.start(seed);
    while (simulation.tick() < seconds(25)) {
      simulation.step(random_commands(simulation, seed));
      const State& state = simulation.state();
      if (state.tick().raw % 20 != 0 || simulation.outcome() != Outcome::undecided) continue;
      for (NodeIndex index = 0; index < graph.nodes.size(); ++index) {
        const Node& node = graph.nodes[index];
        const bool counts =
            node.kind == enters || node.kind == unit_count || node.kind == reach_area;
        const bool behind = std::ranges::count(state.postponed, index, &Postponed::node) > 0;
        if (!counts || behind || state.nodes[index].state != ObjectiveState::open) continue;
        const auto inside = [&](Row row) {
          const Circle* region = node.region ? &graph.regions[*node.region] : nullptr;
          return region == nullptr ||
                 within(state.units.counted[row].at, region->centre, region->radius);
        };
        ASSERT_EQ(state.nodes[index].progress,
                  std::ranges::count_if(simulation.units_of(index), inside))
            << "seed " << seed << ", node " << index;
        ++compared;
      }
    }
  }
  EXPECT_GT(compared, 50);
}

}  // namespace
}  // namespace sandtable::tests

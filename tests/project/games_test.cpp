#include <gmock/gmock.h>

#include <set>

#include "formats/link/link.hpp"
#include "formats/records/graph_records.hpp"
#include "project/templates/templates.hpp"
#include "runtime/match/review/kept_runs.hpp"
#include "sim/math/random.hpp"
#include "sim/simulation.hpp"
#include "tests/authoring/authoring.hpp"

namespace sandtable::tests {
namespace {

using formats::KeptRun;
using formats::Mission;
using formats::RecordId;

constexpr std::array games{"modern", "bocage", "antiquity"};

// The same for two graphs of the same types and links, whatever their names, order and fields.
std::uint64_t structure_of(const Content& content, RecordId mission) {
  std::map<RecordId, std::uint64_t> marks;
  for (int round = 0; round < 4; ++round) {
    std::map<RecordId, std::uint64_t> next;
    for (const auto* node : content.all<formats::GraphNode>(mission)) {
      next[node->id] = sim::random_bits(1, node->type);
      for (const formats::NodeLink& link : node->links)
        next[node->id] += sim::random_bits(marks[link.from], link.output, link.input);
    }
    marks = std::move(next);
  }
  std::uint64_t sum = 0;
  for (const auto& [node, mark] : marks) sum += sim::scramble(mark);
  return sum;
}

TEST(Games, EveryMissionKeepsAWinAndAnIdleRunThatDoesNotWin) {
  for (const char* game : games) {
    const Content content = must(project::load_template(game));
    for (const Mission* mission : content.all<Mission>()) {
      bool wins = false, idles = false;
      for (const KeptRun* run : content.all<KeptRun>(mission->id)) {
        const bool won = run->outcome == sim::Outcome::victory;
        wins |= won;
        idles |= run->player == formats::StandIn::idle && !won;
      }
      EXPECT_TRUE(wins && idles) << game << ": " << mission->name;
    }
  }
}

TEST(Games, NoTwoStoryMissionsShareAGraphsStructureOrAMap) {
  std::set<std::uint64_t> structures;
  for (const char* game : games) {
    const Content content = must(project::load_template(game));
    std::set<RecordId> maps;
    for (const Mission* mission : content.all<Mission>()) {
      if (mission->mode != formats::Mode::campaign) continue;
      EXPECT_TRUE(structures.insert(structure_of(content, mission->id)).second) << mission->name;
      EXPECT_TRUE(maps.insert(mission->map).second) << mission->name;
    }
  }
}

// `.ci/full games` plays the rest.
TEST(Games, TheFirstMissionsPassTheirKeptRunsAndFireEveryNode) {
  for (const char* game : games) {
    const Content content = must(project::load_template(game));
    const auto results =
        runtime::run_tests(content, content.listed(formats::Kind::mission)[0]->id, {.threads = 2});
    EXPECT_GE(results.size(), 2U) << game;
    for (const runtime::TestResult& result : results)
      EXPECT_THAT(result.faults, testing::IsEmpty()) << game;
    EXPECT_EQ(runtime::untried_nodes(content, results).size(), 0U) << game;
  }
}

TEST(Games, TheGreatBattleHasTwentyThousandSoldiers) {
  const auto stage =
      must(formats::link_mission({must(project::load_template("antiquity"))}, "great_battle"));
  const sim::Simulation simulation(stage->scenario, 1);
  std::int32_t soldiers = 0;
  for (sim::Row row = 0; row < simulation.state().units.rows(); ++row)
    soldiers += simulation.soldiers(row);
  EXPECT_EQ(soldiers, 20'000);
}

TEST(Games, BothCompaniesCanMeetOnTheGroundOfAnySeed) {
  const formats::Pack pack{must(project::load_template("bocage"))};
  std::set<std::uint64_t> grounds;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const auto stage = must(formats::link_mission(pack, "skirmish", {.map_seed = seed}));
    const sim::Scenario& scenario = *stage->scenario;
    EXPECT_TRUE(grounds.insert(sim::content_hash(scenario)).second);
    sim::Simulation simulation(stage->scenario, 1);
    for (const sim::UnitSetup& unit : scenario.units) {
      EXPECT_TRUE(
          simulation.route(scenario.types[unit.type].movement, unit.at, scenario.units[0].at))
          << seed;
    }
  }
}

}  // namespace
}  // namespace sandtable::tests

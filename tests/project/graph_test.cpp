#include "project/edits/graph.hpp"

#include <gmock/gmock.h>

#include <ranges>

#include "formats/link/link.hpp"
#include "formats/pack/pack.hpp"
#include "project/edits/graph_layout.hpp"
#include "project/edits/patterns.hpp"
#include "project/text/record_json.hpp"
#include "project/text/text_folder.hpp"
#include "project/validate/validate.hpp"
#include "sim/math/random.hpp"
#include "sim/scenario/node_rules.hpp"
#include "sim/simulation.hpp"
#include "tests/authoring/authoring.hpp"
#include "tests/support/folders.hpp"

namespace sandtable::tests {
namespace {

using formats::GraphFrame;
using formats::GraphNode;
using formats::Kind;
using formats::NodeLink;
using formats::RecordId;
using project::CanvasBox;
using testing::ElementsAre;
using testing::HasSubstr;

Content manned() {
  return edited(arena(), R"(
{'op':'set','kind':'mission','name':'clash','fields':{'teams':[{'control':'player','side':1},{},{'side':1}]}}
{'op':'place','mission':'clash','type':'tank','at':[20,20],'count':2,'group':'squad'}
{'op':'place','mission':'clash','type':'tank','team':1,'at':[230,230],'name':'foe'}
{'op':'place','mission':'clash','type':'tank','team':2,'at':[20,230]})");
}

Content wired() {
  return edited(manned(), R"(
{'op':'node','mission':'clash','name':'wait','type':'timer','duration':1}
{'op':'node','mission':'clash','name':'gate','type':'enters','at':[99,99],'target_group':'squad','count':2,'after':'wait','frame':'trap'}
{'op':'node','mission':'clash','name':'hunt','type':'destroy','target_unit':'foe','after':'gate','frame':'trap'}
{'op':'node','mission':'clash','name':'done','type':'message','text':'Well done','after':['hunt','wait']}
{'op':'node','mission':'clash','name':'skip','type':'set_objective','objective':'hunt','after':'hunt.failed'})");
}

RecordId id(const Content& content, std::string_view node) {
  return named(content, Kind::node, node).id;
}
RecordId clash(const Content& content) { return named(content, Kind::mission, "clash").id; }

std::vector<std::string> sources(const Content& content, std::string_view node) {
  std::vector<std::string> names;
  for (const NodeLink& link : named<GraphNode>(content, node).links)
    names.push_back(content.find(link.from)->name);
  return names;
}

// Pairs of cards that overlap, and cards inside frames that are not theirs.
int overlaps(const Content& content) {
  int count = 0;
  const auto nodes = content.all<GraphNode>(clash(content));
  for (const GraphNode* node : nodes) {
    const CanvasBox card{node->canvas, project::card_size};
    for (const GraphNode* other : nodes)
      count += other != node && card.overlaps({other->canvas, project::card_size}) ? 1 : 0;
    for (const GraphFrame* frame : content.all<GraphFrame>(clash(content))) {
      count += frame->id != node->frame && card.overlaps(project::box_of(content, *frame)) ? 1 : 0;
    }
  }
  return count;
}

// Nodes of kinds that need no units, with random links, cycles among them.
Content random_graph(std::uint64_t seed, int size) {
  constexpr auto bodies =
      std::to_array<std::string_view>({"'timer','duration':0.1",
                                       "'time','duration':0.5",
                                       "'mission_start'",
                                       "'variable','variable':'v','value':2",
                                       "'variable','variable':'v','value':-1,'compare':'exactly'",
                                       "'add_variable','variable':'v'",
                                       "'set_variable','variable':'v','value':-1",
                                       "'all_of'",
                                       "'any_of'",
                                       "'none_of'",
                                       "'branch'",
                                       "'chance'",
                                       "'held_for','duration':0.1",
                                       "'difficulty','difficulty':'hard'",
                                       "'scripted','importance':'optional'",
                                       "'survive','deadline':0.2,'importance':'optional'",
                                       "'objective_state','objective':'n0'",
                                       "'set_objective','objective':'n0'",
                                       "'message','text':'Go','frame':'a'",
                                       "'timer','frame':'b'"});
  auto draw = [&, draws = 0](std::size_t bound) mutable {
    return sim::below(sim::random_bits(seed, ++draws), static_cast<std::int32_t>(bound));
  };
  std::string script = "{'op':'add','kind':'variable','name':'v'}\n";
  for (int index = 0; index < size; ++index) {
    script += fmt::format("{{'op':'node','mission':'clash','name':'n{}','type':{}}}\n", index,
                          bodies[index == 0 ? 14 : draw(bodies.size())]);
  }
  Content content = edited(manned(), script);
  for (int tries = 0; tries < size * 4; ++tries) {
    const NodeLink link{id(content, fmt::format("n{}", draw(size))),
                        static_cast<sim::Output>(draw(3)),
                        static_cast<sim::Input>(draw(2) * draw(3))};
    std::ignore = project::link_nodes(content, link, id(content, fmt::format("n{}", draw(size))));
  }
  return content;
}

TEST(Nodes, EveryKindIsDescribedAsTheSimulationReadsIt) {
  ASSERT_EQ(describe(Kind::node).variants.size(), sim::node_kinds);
  ASSERT_EQ(describe(Kind::node).fields[0].choices.size(), sim::node_kinds);
  Content content = manned();
  for (std::size_t index = 0; index < sim::node_kinds; ++index) {
    GraphNode node = formats::new_node(static_cast<sim::NodeKind>(index));
    SCOPED_TRACE(formats::name_of(node.type));
    const auto uses = [&](std::string_view field) {
      return use_of(node, *describe(Kind::node).field(field)) != nullptr;
    };
    EXPECT_EQ(uses("target_type"), picks_units(node.type));
    EXPECT_EQ(uses("importance"), role_of(node.type) == sim::NodeRole::objective);
    node.owner = clash(content);
    must(project::add_node(content, node));
    EXPECT_NE(summary_of(content, node), "");
  }
  EXPECT_EQ(overlaps(content), 0);
  const TempFolder folder;
  must(project::write_text_folder(content, folder.path()));
  EXPECT_TRUE(difference(content, must(project::read_text_folder(folder.path()))).empty());
  EXPECT_TRUE(
      difference(content, must(formats::decode_pack(formats::encode_pack({content}))).content)
          .empty());
}

TEST(Nodes, ReadAsSentences) {
  const Content content = edited(wired(),
                                 "{'op':'node','mission':'clash','name':'n','type':'enters','count'"
                                 ":3,'target_type':'tank','region':'gate'}");
  EXPECT_EQ(summary_of(content, named<GraphNode>(content, "n")), "3 tanks of team 0 enter gate");
  EXPECT_EQ(summary_of(content, named<GraphNode>(content, "gate")), "2 units of squad enter gate");
  EXPECT_EQ(objective_text(content, named<GraphNode>(content, "hunt")), "Destroy the tank");
}

TEST(Nodes, HoldOnlyTheFieldsOfTheirType) {
  const Content content = edited(wired(),
                                 "{'op':'set','kind':'node','mission':'clash','name':'gate','"
                                 "fields':{'deadline':99,'type':'hold'}}");
  const auto& gate = named<GraphNode>(content, "gate");
  EXPECT_EQ(gate.count, 2);
  EXPECT_EQ(gate.duration, sim::seconds(30));
  EXPECT_THAT(project::to_json(gate), testing::Not(HasSubstr("duration")));
  EXPECT_THAT(
      refusal(content,
              "{'op':'set','kind':'node','mission':'clash','name':'gate','fields':{'waves':2}}"),
      HasSubstr("waves: it does not apply to a node of type hold"));
  EXPECT_THAT(
      refusal(content, "{'op':'link','mission':'clash','name':'done','after':'wait.failed'}"),
      HasSubstr("has no output 'otherwise'"));
  EXPECT_THAT(
      refusal(content, "{'op':'link','mission':'clash','name':'done','after':'wait.holds'}"),
      HasSubstr("one is a pulse and the other a truth"));
}

TEST(Nodes, DeletingRenamingOrReorderingRetargetsNothing) {
  const RecordId hunt = id(wired(), "hunt");
  const Content content =
      edited(wired(), R"({'op':'rename','kind':'node','mission':'clash','name':'wait','to':'pause'}
{'op':'set','kind':'node','mission':'clash','name':'pause','fields':{'position':99}}
{'op':'delete','mission':'clash','select':['hunt','squad']}
{'op':'node','mission':'clash','name':'hunt','type':'scripted'})");
  EXPECT_THAT(sources(content, "done"), ElementsAre("pause"));
  EXPECT_THAT(sources(content, "skip"), ElementsAre());
  EXPECT_EQ(named<GraphNode>(content, "skip").objective, hunt);
  const auto stage = must(formats::link_mission({content}, "clash"));
  for (std::size_t index = 0; index < stage->nodes.size(); ++index) {
    const std::string& name = stage->nodes[index].name;
    const sim::Node& node = stage->scenario->graph.nodes[index];
    EXPECT_EQ(is_complete(*stage->scenario, node), name != "skip" && name != "gate") << name;
    if (name == "done") {
      EXPECT_EQ(stage->nodes[node.links.at(0).from].name, "pause");
    }
  }
}

TEST(Nodes, ABadReferenceInABranchThatNeverRunsIsStillAnError) {
  const Content content = edited(
      manned(), R"({'op':'node','mission':'clash','name':'lost','type':'remove','target_unit':'foe'}
{'op':'delete','mission':'clash','select':'foe'})");
  const project::Finding first = project::validate(content).at(0);
  EXPECT_EQ(first.severity, project::Severity::error);
  EXPECT_EQ(first.message,
            "node 'lost' of mission 'clash': target_unit: that placement has been deleted");
}

TEST(Nodes, CopiesLinkToEachOtherAndKeepOuterLinks) {
  const Content content =
      edited(wired(), R"({'op':'link','mission':'clash','name':'gate','after':'hunt'}
{'op':'copy','mission':'clash','select':['trap','gate','squad'],'by':[0,50]})");
  const auto& gate = named<GraphNode>(content, "gate_2");
  EXPECT_THAT(sources(content, "gate_2"), ElementsAre("wait", "hunt_2"));
  EXPECT_THAT(sources(content, "hunt_2"), ElementsAre("gate_2"));
  EXPECT_THAT(sources(content, "done"), ElementsAre("hunt", "wait"));
  EXPECT_EQ(gate.region, named(content, Kind::region, "gate_2").id);
  EXPECT_EQ(gate.target_group, named(content, Kind::group, "squad_2").id);
  EXPECT_EQ(gate.frame, named(content, Kind::frame, "trap_2").id);
  EXPECT_EQ(named<GraphNode>(content, "hunt_2").target_unit,
            named(content, Kind::placement, "foe").id);
  EXPECT_EQ(overlaps(content), 0);
}

TEST(Layout, RunsLeftToRightAndOverlapsNothing) {
  const Content chain = wired();
  EXPECT_LT(named<GraphNode>(chain, "wait").canvas.x, named<GraphNode>(chain, "gate").canvas.x);
  EXPECT_LT(named<GraphNode>(chain, "gate").canvas.x, named<GraphNode>(chain, "hunt").canvas.x);
  EXPECT_LT(named<GraphNode>(chain, "hunt").canvas.x, named<GraphNode>(chain, "done").canvas.x);
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Content content = random_graph(seed, 40);
    must(project::lay_out_graph(content, clash(content)));
    EXPECT_EQ(overlaps(content), 0) << seed;
    const std::array some{id(content, "n3"), id(content, "n9"), id(content, "n20")};
    must(project::lay_out_graph(content, clash(content), some));
    EXPECT_EQ(overlaps(content), 0) << seed;
  }
}

TEST(Patterns, NeedOnlyAMissionAndRun) {
  for (const project::PatternInfo& info : project::all_patterns()) {
    SCOPED_TRACE(info.name);
    Content content = manned();
    for (int copy = 0; copy < 2; ++copy)
      must(project::add_pattern(content, {info.kind, clash(content)}));
    for (const project::Finding& finding : project::validate(content))
      ADD_FAILURE() << finding.message;
    EXPECT_EQ(overlaps(content), 0);

    const auto stage = must(formats::link_mission({content}, "clash"));
    sim::Simulation match(stage->scenario, 1);
    sim::Order advance{.kind = sim::OrderKind::move, .point = {sim::metres(128), sim::metres(128)}};
    for (const sim::Row row : std::views::iota(sim::Row{0}, match.state().units.rows())) {
      if (match.state().units.team[row] == 0) advance.units.push_back(match.state().units.id[row]);
    }
    match.step(std::array<sim::Command, 1>{advance});
    const auto has_spoken = [&] {
      return std::ranges::count(match.state().journal, sim::EntryKind::cue,
                                &sim::JournalEntry::kind) > 0;
    };
    while (match.tick() < sim::seconds(130) && !has_spoken()) match.step();
    EXPECT_TRUE(has_spoken());
  }
  EXPECT_THAT(refusal(arena(), "{'op':'pattern','mission':'clash','type':'betrayal'}"),
              HasSubstr("needs a team that is on the side of team 0"));
}

TEST(Validator, CallsNoNodeSilentThatTheSimulationFires) {
  int silent = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const Content content = random_graph(seed, 25);
    const auto stage = must(formats::link_mission(
        {content}, "clash", {.difficulty = static_cast<sim::Difficulty>(seed % 3)}));
    sim::Simulation match(stage->scenario, seed);
    while (match.tick() < sim::seconds(3)) match.step();
    for (const project::Finding& finding : project::validate(content)) {
      if (finding.rule != "node.never_fires") continue;
      const auto node = std::ranges::find(stage->nodes, static_cast<std::uint64_t>(finding.record),
                                          &formats::NodeLook::id);
      EXPECT_EQ(match.node_status(static_cast<sim::NodeIndex>(node - stage->nodes.begin())).fired,
                0)
          << seed << ' ' << finding.message;
      ++silent;
    }
  }
  EXPECT_GT(silent, 60);
}

}  // namespace
}  // namespace sandtable::tests

#include <gmock/gmock.h>

#include "formats/link/link.hpp"
#include "formats/records/value_text.hpp"
#include "project/edits/maps.hpp"
#include "project/edits/objects.hpp"
#include "project/edits/script.hpp"
#include "tests/authoring/authoring.hpp"

namespace sandtable::tests {
namespace {

using formats::GraphNode;
using formats::Kind;
using formats::Map;
using formats::Placement;
using formats::Region;
using formats::Route;
using testing::ElementsAre;
using testing::HasSubstr;

sim::Point at(int x, int z) { return {sim::metres(x), sim::metres(z)}; }

sim::Terrain ground_of(const Content& content) {
  return formats::effective_terrain(content, named<Map>(content, "plain"));
}
std::ptrdiff_t cells_of(const Content& content, std::string_view surface) {
  return std::ranges::count(ground_of(content).surfaces,
                            named<formats::Surface>(content, surface).slot);
}

Content manned() {
  return edited(arena(), R"(
{'op':'raise','map':'plain','at':[40,40],'radius':30,'by':5}
{'op':'place','mission':'clash','type':'tank','at':[40,40],'name':'a','group':'squad'}
{'op':'place','mission':'clash','type':'tank','at':[51,44],'name':'b','group':'squad'}
{'op':'place','mission':'clash','type':'tank','at':[80,60],'name':'c','group':'squad'}
{'op':'place','mission':'clash','type':'tank','team':1,'at':[200,200],'name':'foe'}
{'op':'route','mission':'clash','name':'beat','points':[[10,10],[30,20]]}
{'op':'objective','mission':'clash','name':'ford','type':'reach_area','at':[100,90],'target_unit':'a'}
{'op':'objective','mission':'clash','name':'hunt','type':'destroy','target_unit':'foe'})");
}

TEST(Script, NamesTheLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{'op':'rase'}", "line 1: op: 'rase' is not one of: add, set"},
      {"\n\n{'op':'raise',", "line 3: not valid JSON"},
      {"[1]", "each line must be one JSON object"},
      {"{'op':'raise','map':'plain','at':[1,1],'radus':6,'by':1}",
       "radius: needs a value, and there is no key 'radus'"},
      {"{'op':'raise','map':'plane','at':[1,1],'radius':6,'by':1}",
       "there is no map 'plane' (there are: plain)"},
      {"{'op':'raise','map':'plain','at':[1],'radius':6,'by':1}", "at: expected two numbers"},
      {"{'op':'raise','map':'plain','at':[1,1],'radius':6,'by':1e300}",
       "by: 1e+300 is out of range"},
      {"{'op':'add','kind':'map','name':'a','fields':{'cells':[5000,5]}}",
       "map 'a': cells: 5000 is out of range (1 to 4096)"},
      {"{'op':'add','kind':'map','name':'plain'}", "already in use"},
      {"{'op':'set','kind':'unit_type','name':'tank','fields':{'helth':1}}",
       "unit_type 'tank': there is no field 'helth'"},
      {"{'op':'set','kind':'unit_type','name':'tank','fields':{'weapons':[{'reload':0}]}}",
       "weapons[0]: reload: 0 is out of range"},
      {"{'op':'set','kind':'map','name':'plain','fields':{'cells':[5,5]}}",
       "The resize edit changes it"},
      {"{'op':'move','mission':'clash','select':{'team':1},'by':[1,1]}", "nothing matches"},
      {"{'op':'place','mission':'clash','type':'tank','team':16,'at':[1,1]}",
       "team: 16 is out of range"},
      {"{'op':" + std::string(70, '['), "the limit is 64"},
  };
  for (const auto& [script, cause] : cases) EXPECT_THAT(refusal(arena(), script), HasSubstr(cause));
}

TEST(Script, TheSameEditsGiveTheSameIdsAndOthersDoNot) {
  const auto id_after = [](const std::string& place) {
    const Content content =
        edited(arena(), "{'op':'place','mission':'clash','type':'tank','at':" + place + "}");
    return content.of_every_owner(Kind::placement).front()->id;
  };
  EXPECT_EQ(id_after("[1,1]"), id_after("[1,1]"));
  EXPECT_NE(id_after("[1,1]"), id_after("[1,2]"));
}

TEST(Ground, RaisesExactlyAndPaintsByCellCentres) {
  const Content content = edited(arena(), R"(
{'op':'raise','map':'plain','at':[100,100],'radius':60,'by':12.5}
{'op':'lower','map':'plain','at':[200,200],'radius':20,'by':3}
{'op':'paint','map':'plain','rect':[17,0,1,9],'surface':'mud'}
{'op':'water','map':'plain','level':-0.5})");
  EXPECT_EQ(ground_of(content).height_at(at(100, 100)).raw, 12'500);
  EXPECT_EQ(ground_of(content).height_at(at(160, 100)).raw, 0);
  EXPECT_EQ(cells_of(content, "mud"), 4 * 2);
  EXPECT_GT(cells_of(content, "shallow_water"), 0);
  EXPECT_GT(cells_of(content, "deep_water"), 0);
  EXPECT_EQ(cells_of(edited(content, "{'op':'water','map':'plain','level':null}"), "deep_water"),
            0);
}

TEST(Ground, OneScriptGivesWhatItsLinesGiveOneByOne) {
  // The graph is begun beforehand, as the script that begins one also lays it out.
  Content stepwise = edited(arena(), R"({'op':'duplicate','kind':'map','name':'plain','to':'other'}
{'op':'node','mission':'clash','type':'timer'})");
  const Content first = stepwise;
  std::string script;
  for (std::uint64_t seed = 0; seed < 80; ++seed) {
    std::string line = random_edit(seed, at(256, 256));
    if (const auto map = line.find("plain"); map != std::string::npos && seed % 3 == 0)
      line.replace(map, 5, "other");
    if (refusal(stepwise, line) != "no error") continue;
    stepwise = edited(stepwise, line);
    script += line + '\n';
  }
  EXPECT_EQ(text_export(edited(first, script)), text_export(stepwise));
}

TEST(Objects, MoveTurnSnapAndAlign) {
  const auto after = [](const std::string& op, const std::string& keys) {
    const Content content =
        edited(manned(), "{'mission':'clash','select':'squad','op':'" + op + "'" + keys + "}");
    EXPECT_EQ(named<Placement>(content, "foe").at, at(200, 200));
    return named<Placement>(content, "b");
  };
  EXPECT_EQ(after("move", ",'by':[5,-4]").at, at(56, 40));
  EXPECT_EQ(after("move", ",'to':[160,150]").at, at(151, 144));
  EXPECT_EQ(after("rotate", ",'by':90,'about':[40,40]").at, at(36, 51));
  EXPECT_EQ(after("rotate", ",'by':90,'each':true").at, at(51, 44));
  EXPECT_EQ(after("rotate", ",'by':-90").facing, sim::degrees(270));
  EXPECT_EQ(after("snap", "").at, at(50, 46));
  EXPECT_EQ(after("align", ",'to':'east'").at, at(80, 44));
  EXPECT_EQ(after("align", ",'to':'spread'").at, at(60, 50));
}

TEST(Objects, CopiesLinkToEachOtherAndKeepOuterLinks) {
  const Content content = edited(
      manned(), "{'op':'copy','mission':'clash','select':['squad','ford','hunt'],'by':[0,100]}");
  EXPECT_EQ(named<GraphNode>(content, "ford_2").region, named<Region>(content, "ford_2").id);
  EXPECT_EQ(named<GraphNode>(content, "ford_2").target_unit, named<Placement>(content, "a_2").id);
  EXPECT_EQ(named<Placement>(content, "a_2").group, named(content, Kind::group, "squad_2").id);
  EXPECT_EQ(named<Placement>(content, "a_2").at, at(40, 140));
  EXPECT_EQ(named<GraphNode>(content, "hunt_2").target_unit, named<Placement>(content, "foe").id);
  EXPECT_EQ(named<GraphNode>(content, "ford").region, named<Region>(content, "ford").id);
}

TEST(Objects, ADuplicatedMissionPointsAtItsOwn) {
  const Content content =
      edited(manned(), R"({'op':'duplicate','kind':'mission','name':'clash','to':'copy'}
{'op':'delete','kind':'mission','name':'clash'}
{'op':'rename','kind':'mission','name':'copy','to':'clash'})");
  EXPECT_EQ(named<GraphNode>(content, "hunt").target_unit, named<Placement>(content, "foe").id);
  EXPECT_EQ(content.of_every_owner(Kind::placement).size(), 4U);
}

TEST(Objects, AGeneratedForceStandsAtItsStart) {
  const Content content = edited(arena(), R"(
{'op':'set','kind':'faction','name':'neutral','fields':{'starting_force':[{'type':'tank','count':1}]}}
{'op':'start','map':'plain','team':1,'at':[60,70]})");
  const auto units = [](const Content& of) {
    return must(formats::link_mission({of}, "clash"))->scenario->units;
  };
  EXPECT_TRUE(units(content).empty());
  const auto force = units(edited(
      content, "{'op':'set','kind':'mission','name':'clash','fields':{'force':'generated'}}"));
  ASSERT_EQ(force.size(), 1U);
  EXPECT_EQ(force[0].team, 1);
  EXPECT_EQ(force[0].at, at(60, 70));
}

TEST(Resizing, GrowingWestwardShiftsEverythingAlike) {
  const Content before = manned();
  const Content grown =
      edited(before, "{'op':'resize','map':'plain','cells':[89,64],'anchor':'east'}");
  EXPECT_EQ(named<Placement>(grown, "a").id, named<Placement>(before, "a").id);
  EXPECT_EQ(named<Placement>(grown, "a").at, at(140, 40));
  EXPECT_EQ(named<Region>(grown, "ford").at, at(200, 90));
  EXPECT_EQ(named<Route>(grown, "beat").points[1].at, at(130, 20));
  EXPECT_EQ(ground_of(grown).height_at(at(140, 40)).raw, 5000);
  EXPECT_EQ(text_export(edited(grown, "{'op':'crop','map':'plain','rect':[100,0,356,256]}")),
            text_export(before));
}

TEST(Resizing, ShrinkingFirstListsWhatWouldBeCut) {
  EXPECT_THAT(refusal(manned(), "{'op':'resize','map':'plain','cells':[40,40]}"),
              testing::EndsWith("remove them:\n  placement 'foe' of mission 'clash'"));
  const Content cut = edited(manned(), "{'op':'resize','map':'plain','cells':[40,40],'cut':true}");
  EXPECT_EQ(cut.of_every_owner(Kind::placement).size(), 3U);
}

TEST(Deleting, ListsWhatRefersAndNeverRetargets) {
  Content content =
      edited(manned(), "{'op':'place','mission':'clash','type':'tank','at':[9,99],'count':4}");
  const formats::RecordId foe = named<Placement>(content, "foe").id;
  EXPECT_THAT(
      must(project::apply_script(content, R"({"op":"delete","mission":"clash","select":"foe"}
{"op":"place","mission":"clash","type":"tank","team":1,"at":[200,200],"name":"foe"}
{"op":"delete","kind":"unit_type","name":"tank"})"))
          .notes,
      ElementsAre("placement 'foe' of mission 'clash' is used by node 'hunt' of mission 'clash' "
                  "(target_unit)",
                  "unit_type 'tank' is used by 8 placements of mission 'clash' (type)"));
  EXPECT_EQ(named<GraphNode>(content, "hunt").target_unit, foe);
  EXPECT_NE(named<Placement>(content, "foe").id, foe);
}

TEST(Deleting, ASurfaceLeavesNoCellToTheNextOne) {
  const Content content =
      edited(arena(), R"({'op':'paint','map':'plain','rect':[0,0,50,50],'surface':'mud'}
{'op':'delete','kind':'surface','name':'mud'}
{'op':'add','kind':'surface','name':'ice'})");
  EXPECT_EQ(cells_of(content, "grass"), 64 * 64);
}

TEST(LongJobs, KeepWhatWasEditedMeanwhile) {
  const std::string job = "{'op':'raise','map':'plain','at':[400,100],'radius':20,'by':5}";
  const std::string meanwhile = "{'op':'raise','map':'plain','at':[40,40],'radius':20,'by':2}";
  const Content first = arena(128, 64);
  Content content = edited(first, meanwhile);
  must(project::prepared_edit("Job", first, edited(first, job)).change(content));
  EXPECT_EQ(text_export(content), text_export(edited(edited(first, meanwhile), job)));
}

}  // namespace
}  // namespace sandtable::tests

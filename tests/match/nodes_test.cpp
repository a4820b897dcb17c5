#include <gmock/gmock.h>

#include <set>

#include "runtime/match/headless.hpp"
#include "tests/match/stages.hpp"

// For each kind of node, a probe in which it fires and one in which it must not.
namespace sandtable::tests {
namespace {

using testing::IsEmpty;
using testing::Not;

// Nobody is armed but what a probe spawns. An action is started by the scout reaching "gate".
constexpr std::string_view world = R"(
{'op':'add','kind':'resource','name':'gold','fields':{'start':100}}
{'op':'add','kind':'variable','name':'score'}
{'op':'add','kind':'technology','name':'optics','fields':{'time':1}}
{'op':'add','kind':'unit_type','name':'cart','fields':{'health':100,'speed':20,'radius':1,'sight':40,'build_time':1}}
{'op':'add','kind':'unit_type','name':'relic','fields':{'speed':5,'needs_tier':5}}
{'op':'add','kind':'unit_type','name':'chief','fields':{'health':100,'speed':5,'commander':true}}
{'op':'add','kind':'unit_type','name':'gun','fields':{'health':100000,'speed':5,'sight':40,'weapons':[{'damage':60,'range':15,'reload':2}]}}
{'op':'add','kind':'unit_type','name':'shed','fields':{'structure':true,'radius':4,'makes':['cart','relic'],'researches':true}}
{'op':'add','kind':'unit_type','name':'well','fields':{'structure':true,'invulnerable':true,'radius':2,'capture_radius':15,'capture_time':1}}
{'op':'add','kind':'cutscene','name':'scene','fields':{'mission':'clash'}}
{'op':'set','kind':'mission','name':'clash','fields':{'teams':[{'control':'player'},{},{'control':'ai','judged':false}]}}
{'op':'place','mission':'clash','type':'cart','team':0,'at':[40,40],'name':'scout'}
{'op':'place','mission':'clash','type':'cart','team':0,'at':[40,200],'name':'van','group':'convoy'}
{'op':'place','mission':'clash','type':'cart','team':0,'at':[40,260],'name':'rear','group':'convoy'}
{'op':'place','mission':'clash','type':'shed','team':0,'at':[40,400],'name':'shed'}
{'op':'place','mission':'clash','type':'cart','team':1,'at':[400,40],'name':'rival'}
{'op':'place','mission':'clash','type':'cart','team':1,'at':[400,120],'name':'second'}
{'op':'place','mission':'clash','type':'chief','team':1,'at':[400,200],'name':'chief'}
{'op':'place','mission':'clash','type':'well','team':1,'at':[400,300],'name':'well'}
{'op':'node','mission':'clash','name':'gate','type':'enters','at':[100,40],'radius':15,'target_unit':'scout'}
{'op':'node','mission':'clash','name':'ford','type':'enters','at':[100,230],'radius':25}
{'op':'node','mission':'clash','name':'task','type':'scripted','importance':'optional'}
)";

constexpr std::string_view enter = "order unit scout move 100 40\ntick 80";
constexpr std::string_view stop_short = "order unit scout move 75 40\ntick 80";
constexpr std::string_view both_cross = "order team 0 group convoy move 100 230\ntick 100";
constexpr std::string_view one_crosses = "order unit van move 100 230\ntick 100";
constexpr std::string_view kill_rival = "spawn gun team 0 390 40\ntick 80";
constexpr std::string_view wound_rival = "spawn gun team 0 390 40\ntick 25";
constexpr std::string_view kill_second = "spawn gun team 0 390 120\ntick 80";
constexpr std::string_view kill_van = "spawn gun team 1 50 200\ntick 80";
constexpr std::string_view kill_scout = "spawn gun team 1 50 40\ntick 80";
constexpr std::string_view take_well = "spawn gun team 0 390 300\ntick 60";
constexpr std::string_view pass_well = "spawn gun team 0 370 300\ntick 60";
constexpr std::string_view met = "expect node it .state == met";

struct Case {
  std::string_view type, fields, fires, must_not;
  std::string_view effect = met;
  std::string_view more_nodes = {};
};

Case action(std::string_view type, std::string_view fields, std::string_view effect) {
  return {type, fields, enter, stop_short, effect};
}
Case cue(std::string_view type, std::string_view fields) {
  return action(type, fields, "expect journal .1.node == it\nexpect journal .1.event == cue");
}

std::vector<Case> objectives() {
  return {
      {"destroy", "'target_unit':'rival'", kill_rival, kill_second},
      {"reach_area", "'region':'ford','count':2", both_cross, one_crosses},
      {"hold", "'region':'gate','duration':5", "order unit scout move 100 40\ntick 160",
       "order unit scout move 100 40\ntick 120\norder unit scout move 60 40\ntick 40\n"
       "order unit scout move 100 40\ntick 80"},
      {"deny", "'region':'gate','deadline':5", "spawn cart team 1 130 40\ntick 100",
       "spawn cart team 1 110 40\ntick 100"},
      {"escort", "'region':'ford','target_group':'convoy'", both_cross,
       "spawn gun team 1 50 200\ntick 80\norder team 0 group convoy move 100 230\ntick 100"},
      {"protect", "'target_unit':'van','deadline':4", kill_scout, kill_van},
      {"capture", "'target_unit':'well'", take_well, pass_well},
      {"survive", "'target_group':'convoy','deadline':4", kill_van,
       "spawn gun team 1 50 200\nspawn gun team 1 50 260\ntick 80"},
      {"gather", "'resource':'gold','amount':150", "grant team 0 50 gold\ntick 1",
       "grant team 0 49 gold\ngrant team 1 500 gold\ntick 1"},
      {"research", "'technology':'optics'", "research team 0 optics\ntick 25",
       "research team 0 optics\ntick 15"},
      {"build", "'target_type':'cart','count':5", "produce team 0 cart 2\ntick 50",
       "produce team 0 cart\ntick 50"},
      {"eliminate_commanders", "'deadline':60", "spawn gun team 0 390 200\ntick 80", kill_rival},
      {"scripted", "'deadline':60", enter, stop_short, met,
       "{'op':'node','mission':'clash','type':'set_objective','objective':'it','after':'gate'}"},
  };
}

std::vector<Case> conditions() {
  constexpr std::string_view fired = "expect node it .fired == 1";
  return {
      {"mission_start", "'canvas':[0,0]", "tick 0", "tick 100",
       "expect node it .fired_at == 0\nexpect now == 0"},
      {"time", "'duration':3", "tick 60", "tick 59"},
      {"timer", "'duration':3,'after':'gate'", "order unit scout move 100 40\ntick 120", enter},
      {"enters", "'region':'ford','count':2", both_cross, one_crosses},
      {"leaves", "'at':[40,200],'radius':20", one_crosses, kill_van},
      {"unit_count", "'team':1,'target_type':'cart','compare':'at_most','count':1", kill_rival,
       kill_van},
      {"losses", "'team':1,'count':1", kill_rival, wound_rival},
      {"health", "'target_unit':'rival','share':50", wound_rival, kill_second},
      {"seen", "'target_unit':'rival'", "spawn cart team 0 370 40\ntick 10",
       "spawn cart team 0 340 40\ntick 10"},
      {"captured", "'target_type':'well'", take_well, pass_well},
      {"built", "'target_type':'cart'", "produce team 0 cart\ntick 25",
       "spawn cart team 0 200 200\ntick 25"},
      {"resources", "'resource':'gold','compare':'at_most','amount':20",
       "grant team 0 -80 gold\ntick 1", "grant team 0 -79 gold\ntick 1"},
      {"researched", "'technology':'optics'", "research team 0 optics\ntick 25", "tick 25"},
      {"variable", "'variable':'score','value':3", enter, one_crosses, met,
       "{'op':'node','mission':'clash','type':'set_variable','variable':'score','value':3,'after':'"
       "gate'}\n"
       "{'op':'node','mission':'clash','type':'set_variable','variable':'score','value':2,'after':'"
       "ford'}"},
      {"objective_state", "'objective':'task','state':'failed'", enter, one_crosses, met,
       "{'op':'node','mission':'clash','type':'set_objective','objective':'task','state':'failed','"
       "after':'gate'}\n"
       "{'op':'node','mission':'clash','type':'set_objective','objective':'task','after':'ford'}"},
      {"difficulty", "'difficulty':'normal','compare':'exactly','after':'gate'", enter, stop_short,
       "expect node it .state == met\nexpect node harder .fired == 0",
       "{'op':'node','mission':'clash','name':'harder','type':'difficulty','difficulty':'hard'}"},
      {"all_of", "'of':['gate','ford']",
       "order unit van move 100 230\norder unit scout move 100 40\ntick 100",
       "order unit scout move 100 40\ntick 80\norder unit scout move 40 40\ntick 40\n"
       "order unit van move 100 230\ntick 100"},
      {"any_of", "'of':['gate','ford']", one_crosses, stop_short},
      {"none_of", "'of':'gate','after':'gate'", "order unit scout move 160 40\ntick 140", enter,
       fired},
      {"held_for", "'of':'gate','duration':4", "order unit scout move 100 40\ntick 140",
       "order unit scout move 160 40\ntick 200"},
  };
}

std::vector<Case> actions() {
  constexpr std::string_view each_way =
      "{'op':'node','mission':'clash','name':'yes','type':'message','text':'Yes','after':'it'}\n"
      "{'op':'node','mission':'clash','name':'no','type':'message','text':'No','after':'it.no'}";
  return {
      {"branch", "'of':'ford'",
       "order unit van move 100 230\ntick 100\norder unit scout move 100 40\ntick 80", enter,
       "expect node yes .fired == 1\nexpect node no .fired == 0", each_way},
      {"chance", "'share':0", enter, stop_short,
       "expect node no .fired == 1\nexpect node yes .fired == 0", each_way},
      cue("message", "'text':'Halt'"),
      cue("camera", "'region':'ford'"),
      cue("music", "'built_in':'battle'"),
      cue("sound", "'built_in':'alarm'"),
      cue("cutscene", "'cutscene':'scene'"),
      action("spawn",
             "'team':1,'unit_type':'cart','count':2,'waves':2,'value':1,'duration':1,'at':[250,400]"
             ",'to':[250,300],'group':'raid'",
             "tick 140\nexpect count team 1 group raid within 250 300 20 == 5"),
      action("order", "'target_group':'convoy','order':'move','to':[200,230]",
             "tick 200\nexpect count team 0 within 200 230 15 == 2"),
      action("remove", "'target_group':'convoy'", "expect count team 0 == 2"),
      action("harm", "'target_unit':'rival','share':30", "expect unit rival .health == 70"),
      action(
          "reveal", "'at':[400,40],'radius':30,'duration':5",
          "expect fog team 0 400 40 == visible\ntick 100\nexpect fog team 0 400 40 == remembered"),
      action("grant", "'resource':'gold','amount':-30", "expect team 0 .stock.gold == 70"),
      action("set_variable", "'variable':'score','value':-7", "expect variable score == -7"),
      action("add_variable", "'variable':'score','value':2", "expect variable score == 2"),
      action("set_objective", "'objective':'task','state':'cancelled'",
             "expect objective task .state == cancelled"),
      action("change_owner", "'target_unit':'rival','other_team':0",
             "expect unit rival .team == 0"),
      action("change_side", "'team':2,'other_team':0", "expect team 2 .side == 0"),
      action("unlock", "'unit_type':'relic'",
             "produce team 0 relic\ntick 1\nexpect refused == null"),
      action("forbid", "'unit_type':'cart'", "produce team 0 cart\ntick 1\nexpect refused != null"),
      action("change_surface", "'region':'ford','surface':'mud'",
             "expect surface 100 230 == mud\nexpect surface 122 252 == grass"),
      action("ai_stance", "'team':2,'stance':'defend','at':[250,480]",
             "spawn gun team 2 200 480\ntick 400\nexpect count team 2 within 250 480 15 == 1"),
      action("win", "'team':0", "expect outcome == victory\nexpect ending .node == it"),
      action("lose", "'team':0", "expect outcome == defeat\nexpect ending .cause == script"),
  };
}

void check(const std::vector<Case>& cases, std::string_view links) {
  const Content base = edited(arena(128, 128), std::string(world));
  for (const Case& test : cases) {
    const auto stage = stage_of(edited(
        base, fmt::format("{{'op':'node','mission':'clash','name':'it','type':'{}',{}{}}}\n{}",
                          test.type, test.fields, links, test.more_nodes)));
    const auto failures = [&](std::string_view cause) {
      return must(runtime::run_probe(stage, fmt::format("{}\n{}", cause, test.effect),
                                     {.run{.threads = 1}, .print = [](const std::string&) {}}))
          .failed_expectations;
    };
    EXPECT_THAT(failures(test.fires), IsEmpty()) << test.type;
    EXPECT_THAT(failures(test.must_not), Not(IsEmpty())) << test.type;
  }
}

TEST(Nodes, EachObjectiveIsMetOnlyByWhatItAsks) { check(objectives(), ""); }
TEST(Nodes, EachConditionFiresOnlyWhenItHolds) { check(conditions(), ""); }
TEST(Nodes, EachActionActsOnlyWhenItIsStarted) { check(actions(), ",'after':'gate'"); }

TEST(Nodes, NoKindIsLeftOut) {
  std::set<std::string_view> types;
  for (const auto& cases : {objectives(), conditions(), actions()}) {
    for (const Case& test : cases) types.insert(test.type);
  }
  EXPECT_EQ(types.size(), sim::node_kinds);
}

}  // namespace
}  // namespace sandtable::tests

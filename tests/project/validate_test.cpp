#include "project/validate/validate.hpp"

#include <gmock/gmock.h>

#include "formats/link/link.hpp"
#include "project/templates/templates.hpp"
#include "project/text/json.hpp"
#include "project/validate/reports.hpp"
#include "runtime/match/headless.hpp"
#include "tests/authoring/authoring.hpp"
#include "tests/support/folders.hpp"

namespace sandtable::tests {
namespace {

using project::Finding;
using testing::HasSubstr;

Content sound() {
  return edited(arena(), R"(
{'op':'add','kind':'unit_type','name':'fort','fields':{'structure':true,'radius':8}}
{'op':'add','kind':'unit_type','name':'plane','fields':{'speed':20,'movement':'air'}}
{'op':'place','mission':'clash','type':'tank','at':[20,20],'name':'ours'}
{'op':'place','mission':'clash','type':'tank','team':1,'at':[230,20],'name':'theirs'}
)");
}

std::vector<std::string_view> rules_broken(const Content& content) {
  std::vector<std::string_view> rules;
  for (const Finding& finding : project::validate(content)) rules.push_back(finding.rule);
  return rules;
}

std::string place(const std::string& keys) {
  return "{'op':'place','mission':'clash'," + keys + "}\n";
}
std::string objective(const std::string& keys) {
  return "{'op':'objective','mission':'clash','name':'goal'," + keys + "}\n";
}
std::string set_mission(const std::string& fields) {
  return "{'op':'set','kind':'mission','name':'clash','fields':{" + fields + "}}\n";
}

std::string add(const std::string& kind, const std::string& name, const std::string& fields) {
  return "{'op':'add','kind':'" + kind + "','name':'" + name + "','fields':{" + fields + "}}\n";
}
std::string set_type(const std::string& name, const std::string& fields) {
  return "{'op':'set','kind':'unit_type','name':'" + name + "','fields':{" + fields + "}}\n";
}
std::string set_fort(const std::string& fields) { return set_type("fort", fields); }
std::string set_tank(const std::string& fields) { return set_type("tank", fields); }

const std::string strait =
    "{'op':'paint','map':'plain','rect':[100,0,160,256],'surface':'deep_water'}\n";
const std::string ford =
    "{'op':'paint','map':'plain','rect':[100,100,160,108],'surface':'shallow_water'}\n";
const std::string far_fort = place("'type':'fort','team':1,'at':[230,200],'name':'keep'");
const std::string cross = objective("'type':'reach_area','at':[220,120],'radius':20");

struct Case {
  std::string rule, script;
};

std::vector<Case> cases() {
  const std::string starts =
      "{'op':'start','map':'plain','at':[130,50]}\n{'op':'start','map':'plain','team':1,'at':[9,99]"
      "}\n";
  return {
      {"reference.broken", "{'op':'delete','kind':'movement_class','name':'air'}"},
      {"reference.broken",
       cross + "{'op':'delete','kind':'region','mission':'clash','name':'goal'}"},
      {"reference.broken", far_fort + "{'op':'delete','kind':'unit_type','name':'fort'}"},
      {"reference.empty", "{'op':'add','kind':'placement','mission':'clash'}"},
      {"team.unknown", place("'type':'tank','team':2,'at':[50,50]")},
      {"placement.off_map", place("'type':'tank','at':[50,257]")},
      {"placement.blocked", strait + place("'type':'tank','at':[120,50]")},
      {"placement.blocked", strait + place("'type':'fort','at':[96,50]")},
      {"placement.cramped", place("'type':'fort','at':[22,22]")},
      {"placement.cramped", "{'op':'raise','map':'plain','at':[28,20],'radius':16,'by':30}"},
      {"object.off_map", "{'op':'route','mission':'clash','name':'a','points':[[1,1],[-5,1]]}"},
      {"mission.no_map", set_mission("'map':null")},
      {"mission.no_teams", set_mission("'teams':[]")},
      {"mission.no_player", set_mission("'teams':[{},{}]")},
      {"mission.empty_team", set_mission("'teams':[{'control':'player'},{},{}]")},
      {"mission.never_ends", set_mission("'teams':[{'control':'player','side':1},{'side':1}]")},
      {"mission.no_start",
       set_mission("'force':'generated'") + "{'op':'start','map':'plain','at':[9,99]}"},
      {"mission.blocked_start", strait + starts + set_mission("'force':'generated'") +
                                    "{'op':'set','kind':'faction','name':'neutral','fields':{'"
                                    "starting_force':[{'type':'tank'}]}}"},
      {"objective.too_few", objective("'type':'destroy','target_type':'fort'")},
      {"objective.too_few", objective("'type':'reach_area','at':[99,99],'count':2")},
      {"objective.unreachable", strait + cross},
      {"objective.unreachable",
       objective("'type':'reach_area','at':[130,200],'radius':9") + strait},
      {"objective.walled_off",
       strait + ford + cross + place("'type':'fort','team':1,'at':[92,104]")},
      {"objective.unkillable",
       strait + far_fort + objective("'type':'destroy','target_unit':'keep'")},
      {"objective.unkillable",
       place("'type':'plane','team':1,'at':[9,99]") + objective("'type':'destroy'")},
      {"objective.out_of_range", strait + objective("'type':'destroy'")},
      {"objective.already_met", objective("'type':'reach_area','at':[25,25]")},
      {"mission.short_of_power", set_fort("'power':-1") + far_fort},
      {"objective.no_deadline", objective("'type':'survive'")},
      {"objective.unkillable", set_fort("'invulnerable':true") + far_fort +
                                   objective("'type':'destroy','target_unit':'keep'")},
      {"objective.walled_off",
       strait + cross + set_fort("'deck':'road'") + set_tank("'makes':['fort']")},
      {"objective.out_of_range", strait + far_fort +
                                     objective("'type':'destroy','target_unit':'keep'") +
                                     add("ability", "bolt", "'damage':5")},
      {"placement.blocked",
       strait + set_fort("'deck':'road'") + place("'type':'fort','at':[70,100]")},
      {"placement.blocked", strait + set_fort("'needs_water_within':10") + far_fort},
      {"placement.unknown_rank", place("'type':'tank','at':[50,50],'rank':1")},
      {"technology.cycle",
       add("technology", "a", "") +
           "{'op':'set','kind':'technology','name':'a','fields':{'needs_technology':'a'}}"},
      {"unit_type.spawn_cycle", set_fort("'spawns':'fort'")},
      {"rule.idle_trait", set_tank("'harvest':1")},
      {"rule.idle_trait", add("ability", "bolt", "")},
      {"resource.free_money", add("resource", "salt", "'buy_price':1,'sell_price':2")},
      {"game.bad_range", "{'op':'set','kind':'game','name':'rules','fields':{'rout_below':90}}"},
      {"reference.broken", add("technology", "a", "'modifiers':[{'change':5,'type':'plane'}]") +
                               "{'op':'delete','kind':'unit_type','name':'plane'}"},
      {"map.asymmetric", R"({'op':'paint','map':'plain','rect':[0,0,9,9],'surface':'mud'}
                            {'op':'set','kind':'map','name':'plain','fields':{'symmetry':'mirror_x'}})"},
      {"model.missing_file", "{'op':'add','kind':'model','name':'nothing'}"},
      {"model.missing_part",
       "{'op':'set','kind':'model','name':'oak','fields':{'turret_node':'gun'}}"},
      {"unit_type.idle_weapon",
       "{'op':'set','kind':'unit_type','name':'fort','fields':{'weapons':[{'hits_ground':false}]}"
       "}"},
  };
}

TEST(Validator, EachRuleFindsItsFaultAndEachFixMendsIt) {
  const std::string manual = read_text(source_folder() / "docs/command-line.md");
  for (const auto& [rule, script] : cases()) {
    SCOPED_TRACE(script);
    Content content = edited(sound(), script);
    const std::vector<Finding> findings = project::validate(content);
    EXPECT_THAT(rules_broken(content), testing::ElementsAre(rule));
    if (findings.empty()) continue;
    EXPECT_THAT(manual, HasSubstr(fmt::format("| `{}` | {} |", rule,
                                              has_errors(findings) ? "error" : "warning")));
    if (!findings[0].fix) continue;
    must(findings[0].fix->change(content));
    EXPECT_THAT(rules_broken(content), testing::IsEmpty());
  }
}

TEST(Validator, PassesWhatCanBeDone) {
  const std::vector<std::string> scripts{
      std::string(),
      strait + cross + set_tank("'makes':['plane']"),
      set_tank("'spawns':'plane'") + objective("'type':'reach_area','at':[99,99],'count':20"),
      set_fort("'capture_radius':20,'makes':['plane']") + far_fort +
          objective("'type':'reach_area','at':[99,99],'target_type':'plane'"),
      "{'op':'paint','map':'plain','rect':[96,0,112,256],'surface':'deep_water'}\n" +
          set_fort("'deck':'road'") + place("'type':'fort','at':[104,104]") +
          place("'type':'tank','at':[104,104]") + cross,
      strait + ford + cross,
      strait + cross + place("'type':'plane','at':[130,50]"),
      strait + objective("'type':'reach_area','at':[110,200],'radius':15"),
      strait + ford + far_fort + objective("'type':'destroy'"),
      strait + far_fort + objective("'type':'destroy'") +
          "{'op':'set','kind':'unit_type','name':'tank','fields':{'weapons':[{'range':140}]}}"};
  for (const std::string& script : scripts) {
    EXPECT_THAT(rules_broken(edited(sound(), script)), testing::IsEmpty()) << script;
  }
}

TEST(Validator, OneFindingStandsForAFloodOfThem) {
  Content content = edited(sound(), place("'type':'tank','team':5,'at':[128,128],'count':300"));
  const std::vector<Finding> findings = project::validate(content);
  ASSERT_EQ(findings.size(), 51U);
  EXPECT_THAT(findings.back().message, HasSubstr("and 249 more"));
  must(project::all_fixes("Fix", findings).change(content));
  EXPECT_EQ(text_export(content), text_export(sound()));
}

TEST(Reports, KeepNamesAsText) {
  const Content content = edited(sound(), R"({'op':'add','kind':'model','name':'<a & \'b\'> {}'})");
  const auto report = [&](project::ReportFormat format) {
    return findings_report(content, project::validate(content), "my game\xff.sandtable", format);
  };
  const project::Json json = must(project::parse_json(report(project::ReportFormat::json)));
  EXPECT_EQ(*json.member("findings")
                 ->as<project::Json::Array>()
                 ->at(0)
                 .member("record")
                 ->as<std::string>(),
            R"(model '<a & "b"> {}')");
  EXPECT_THAT(json_text(must(project::parse_json(report(project::ReportFormat::sarif)))),
              testing::AllOf(HasSubstr(R"("uri":"my%20game%FF.sandtable")"),
                             HasSubstr(R"("level":"error")")));
  EXPECT_THAT(report(project::ReportFormat::junit),
              testing::AllOf(HasSubstr("&#60;a &#38; &#34;b&#34;&#62;"),
                             HasSubstr(R"(failures="1")"), testing::Not(HasSubstr("\xff"))));
}

TEST(Templates, HaveNoFindings) {
  for (const project::TemplateInfo& info : project::all_templates()) {
    EXPECT_THAT(rules_broken(must(project::load_template(info.name))), testing::IsEmpty());
  }
}

TEST(Templates, TheSampleIsWonByOneOrderWithinEightMinutes) {
  const auto stage =
      must(formats::link_mission({must(project::load_template("modern"))}, "first_contact"));
  const auto report = must(runtime::run_probe(stage, R"(tick 200
expect outcome == undecided
order team 0 attack-move 830 320
tick 9400
expect outcome == victory)",
                                              {}));
  EXPECT_THAT(report.failed_expectations, testing::IsEmpty());
}

}  // namespace
}  // namespace sandtable::tests

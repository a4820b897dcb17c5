#include <gmock/gmock.h>

#include <set>

#include "project/validate/validate.hpp"
#include "tests/authoring/authoring.hpp"
#include "tests/support/folders.hpp"

namespace sandtable::tests {
namespace {

using std::string;

Content sound() {
  static const Content content = edited(arena(), R"(
{'op':'add','kind':'unit_type','name':'fort','fields':{'structure':true,'radius':8}}
{'op':'add','kind':'unit_type','name':'plane','fields':{'speed':20,'movement':'air'}}
{'op':'add','kind':'variable','name':'flag'}
{'op':'place','mission':'clash','type':'tank','at':[20,20],'name':'ours'}
{'op':'place','mission':'clash','type':'tank','team':1,'at':[230,20],'name':'theirs'}
)");
  return content;
}

string op(const string& name, const string& keys) { return "{'op':'" + name + "'," + keys + "}\n"; }
string in_mission(const string& name, const string& keys) {
  return op(name, "'mission':'clash'," + keys);
}
string place(const string& keys) { return in_mission("place", keys); }
string node(const string& name, const string& type, const string& keys = "'position':0") {
  return in_mission("node", "'name':'" + name + "','type':'" + type + "'," + keys);
}
string goal(const string& type, const string& keys = "'position':0") {
  return node("goal", type, keys);
}
string say(const string& name, const string& after) {
  return node(name, "message", "'text':'Go','after':'" + after + "'");
}
string link(const string& name, const string& after) {
  return in_mission("link", "'name':'" + name + "','after':'" + after + "'");
}
string record(const string& name, const string& kind, const string& which, const string& fields) {
  return op(name, "'kind':'" + kind + "','name':'" + which + "','fields':{" + fields + "}");
}
string add(const string& kind, const string& name, const string& fields = {}) {
  return record("add", kind, name, fields);
}
string set_type(const string& name, const string& fields) {
  return record("set", "unit_type", name, fields);
}
string set_mission(const string& fields) { return record("set", "mission", "clash", fields); }
string drop(const string& kind, const string& name, const string& owner = {}) {
  return op("delete", "'kind':'" + kind + "','name':'" + name + "'" + owner);
}
string water(const string& rect, const string& depth = "deep") {
  return op("paint", "'map':'plain','rect':[" + rect + "],'surface':'" + depth + "_water'");
}
string in_scene(const string& name, const string& keys) {
  return op(name, "'cutscene':'intro'," + keys);
}
string camera(const string& keys) {
  return in_scene("camera_key", "'eye':[9,9],'target':[50,50]," + keys);
}

const string of_clash = ",'mission':'clash'";
const string strait = water("100,0,160,256");
const string ford = water("100,100,160,108", "shallow");
const string far_fort = place("'type':'fort','team':1,'at':[230,200],'name':'keep'");
const string cross = goal("reach_area", "'at':[220,120],'radius':20");
const string raze = goal("destroy", "'target_unit':'keep'");
const string wait = node("wait", "timer");
const string scene = add("cutscene", "intro", "'mission':'clash'") + camera("'time':0");

// `script` with `bad` for its "$" breaks the rule and no other; with `good` it breaks none.
struct Case {
  string rule, script, bad, good;
};

std::vector<Case> record_cases() {
  const string starts = op("start", "'map':'plain','at':[130,50]") +
                        op("start", "'map':'plain','team':1,'at':[9,99]");
  const auto force = [](const string& rows) {
    return set_mission("'force':'generated'") +
           record("set", "faction", "neutral", "'starting_force':[" + rows + "]");
  };
  string host = "{'type':'tank','count':1000}";
  for (int row = 1; row < 20; ++row) host += ",{'type':'tank','count':1000}";
  string camps;
  for (int camp = 0; camp < 14; ++camp)
    camps += op("start", "'map':'plain','at':[" + std::to_string(camp) + ",9]");
  return {
      {"reference.broken", "$", drop("movement_class", "air"), drop("movement_class", "wheeled")},
      {"reference.broken", cross + "$", drop("region", "goal", of_clash)},
      {"reference.broken", far_fort + drop("unit_type", "$"), "fort", "plane"},
      {"reference.broken",
       add("technology", "a", "'modifiers':[{'change':5,'type':'plane'}]") + drop("unit_type", "$"),
       "plane", "fort"},
      {"reference.empty", op("add", "'kind':'placement','mission':'clash','fields':{'at':[9,9]$}"),
       "", ",'type':'tank'"},
      {"team.unknown", place("'type':'tank','team':$,'at':[50,50]"), "2", "1"},
      {"object.off_map", in_mission("route", "'name':'a','points':[[1,1],[$,1]]"), "-5", "5"},
      {"map.asymmetric",
       op("paint", "'map':'plain','rect':[0,0,$,9],'surface':'mud'") +
           record("set", "map", "plain", "'symmetry':'mirror_x'"),
       "9", "256"},
      {"model.missing_file", add("$", "nothing"), "model", "unit_class"},
      {"mod.bad_manifest", add("mod", "extra", "'version':'$'"), "1.x", "1.10"},
      {"sound.missing_file", add("$", "nothing"), "sound", "unit_class"},
      {"model.missing_part", record("set", "model", "oak", "'turret_node':'$'"), "gun", ""},
      {"unit_type.idle_weapon", set_type("fort", "'weapons':[{'hits_ground':false,'hits_air':$}]"),
       "false", "true"},
      {"unit_type.spawn_cycle", set_type("fort", "'spawns':'$'"), "fort", "tank"},
      {"rule.idle_trait", set_type("tank", "'harvest':$"), "1", "0"},
      {"rule.idle_trait", add("ability", "bolt", "'damage':$"), "0", "1"},
      {"technology.cycle",
       add("technology", "a") + add("technology", "b") +
           record("set", "technology", "a", "'needs_technology':'$'"),
       "a", "b"},
      {"resource.free_money", add("resource", "salt", "'buy_price':2,'sell_price':$"), "3", "2"},
      {"game.bad_range", record("set", "game", "rules", "'rout_below':$"), "41", "40"},
      {"mission.no_map", set_mission("'map':$"), "null", "'plain'"},
      {"mission.no_teams", set_mission("'teams':[$]"), "", "{'control':'player'},{}"},
      {"mission.no_player", set_mission("'teams':[{},{$}]"), "", "'control':'player'"},
      {"mission.no_player", set_mission("'mode':'$','teams':[{'control':'ai'},{'control':'ai'}]"),
       "campaign", "skirmish"},
      {"mission.too_many_units", "$", camps + force(host)},
      {"mission.no_start", "$",
       set_mission("'force':'generated'") + op("start", "'map':'plain','at':[9,99]"),
       starts + force("")},
      {"mission.blocked_start", "$" + starts + force("{'type':'tank'}"), strait},
      {"mission.empty_team", set_mission("'teams':[{'control':'player'},{},{}]") + "$", "",
       wait + node("late", "spawn", "'team':2,'unit_type':'tank','at':[99,99],'after':'wait'")},
      {"mission.empty_team",
       drop("placement", "ours", of_clash) + node("go", "$") +
           node("land", "spawn", "'unit_type':'tank','at':[99,99],'after':'go'"),
       "timer", "mission_start"},
      {"mission.helpless_side", in_mission("set", "'select':'ours','fields':{'type':'fort'}") + "$",
       "", set_type("fort", "'makes':['tank']")},
      {"mission.short_of_power", set_type("fort", "'power':$") + far_fort, "-1", "1"},
      {"mission.never_ends", set_mission("'teams':[{'control':'player','side':1},{'side':1}]$"), "",
       ",'time_limit':60"},
      {"mission.over_at_start", goal("reach_area", "'at':[$,25]"), "25", "55"},
      {"mission.over_at_start", goal("deny", "'importance':'constraint','at':[$,20]"), "230",
       "150"},
      {"mission.over_at_start", node("go", "$") + node("end", "win", "'after':'go'"),
       "mission_start", "timer"},
      {"campaign.locked", op("duplicate", "'kind':'mission','name':'clash','to':'next'") + "$",
       set_mission("'unlocked_by':['next']"),
       record("set", "mission", "next", "'unlocked_by':['clash']")},
      {"placement.off_map", place("'type':'tank','at':[50,$]"), "257", "250"},
      {"placement.blocked", place("'type':'tank','at':[$,50]") + strait, "120", "90"},
      {"placement.blocked", strait + place("'type':'fort','at':[$,50]"), "96", "90"},
      {"placement.blocked",
       strait + set_type("fort", "'deck':'road'") + place("'type':'fort','at':[$,100]"), "70",
       "120"},
      {"placement.blocked", strait + set_type("fort", "'needs_water_within':$") + far_fort, "10",
       "90"},
      {"placement.cramped", place("'type':'fort','at':[$,22]"), "22", "42"},
      {"placement.cramped", op("raise", "'map':'plain','at':[$,20],'radius':16,'by':30"), "28",
       "58"},
      {"placement.unknown_rank", place("'type':'tank','at':[50,50],'rank':$"), "1", "0"},
      {"placement.never_present",
       place("'type':'tank','at':[50,50],'on_easy':false,'on_normal':false,'on_hard':$"), "false",
       "true"},
  };
}

std::vector<Case> node_cases() {
  const string spawn = "'unit_type':'tank','after':'wait',";
  string ring = node("t0", "timer");
  for (int step = 1; step < 40; ++step)
    ring +=
        node("t" + std::to_string(step), "timer", "'after':'t" + std::to_string(step - 1) + "'");
  return {
      {"node.incomplete", wait + node("m", "message", "'after':'wait','text':'$'"), " ", "Go"},
      {"node.incomplete", wait + node("o", "order", "'after':'wait'$"), "", ",'to':[99,99]"},
      {"node.incomplete", wait + say("m", "wait") + node("b", "branch", "'after':'wait'$"), "",
       ",'of':'wait'"},
      {"node.incomplete",
       cross + wait + say("m", "wait") +
           node("s", "set_objective", "'after':'wait','objective':'$'"),
       "wait", "goal"},
      {"node.bad_link",
       cross + wait + say("m", "wait") + link("m", "goal.failed") +
           op("set", "'kind':'node','mission':'clash','name':'goal','fields':{'type':'$'}") +
           link("m", "goal"),
       "enters", "hold"},
      {"node.never_fires",
       wait + say("a", "wait") + node("m", "message", "'text':'Go'$") + say("n", "m"), "",
       ",'after':'wait'"},
      {"node.never_fires", ring + link("t0", "t39") + wait + say("m", "wait") + "$", "",
       link("t20", "wait")},
      {"node.never_fires",
       node("v", "variable", "'variable':'flag'") + say("m", "v") + wait + say("n", "wait") +
           node("s", "set_variable", "'variable':'flag','after':'$'"),
       "v", "wait"},
      {"node.never_fires",
       node("v", "variable", "'variable':'flag','value':3") + say("m", "v") + wait +
           node("s", "$", "'variable':'flag','after':'wait'"),
       "set_variable", "add_variable"},
      {"node.never_fires", "$" + node("e", "enters", "'at':[220,120]") + say("m", "e"), strait,
       strait + ford},
      {"node.never_fires",
       op("add", "'kind':'group','name':'raid'" + of_clash) +
           node("l", "losses", "'target_group':'raid'") + say("m", "l") + wait + say("n", "wait") +
           node("s", "spawn",
                "'team':1,'unit_type':'tank','at':[99,99],'group':'raid','after':'$'"),
       "l", "wait"},
      {"node.no_effect", wait + "$", "", say("m", "wait")},
      {"node.no_effect",
       add("resource", "salt") + cross +
           node("g", "grant", "'resource':'salt','after':'goal','amount':$"),
       "0", "5"},
      {"node.no_effect", cross + node("r", "remove", "'after':'goal','target_type':'$'"), "plane",
       "tank"},
      {"node.true_at_start", node("e", "enters", "'at':[$,25]") + say("m", "e"), "25", "55"},
      {"node.busy_loop", wait + say("a", "wait") + "$" + link("a", "b"), say("b", "a"),
       node("b", "timer", "'after':'a'")},
      {"node.past_time_limit", set_mission("'time_limit':$") + wait + say("m", "wait"), "29", "30"},
      {"node.past_time_limit", set_mission("'time_limit':600") + goal("destroy", "'deadline':$"),
       "601", "600"},
      {"node.blocked_spawn", strait + wait + node("s", "spawn", spawn + "'at':[$,99]"), "130",
       "80"},
      {"node.no_route",
       strait + "$" + wait + node("s", "spawn", spawn + "'at':[50,99],'to':[220,99]"), "", ford},
  };
}

std::vector<Case> objective_cases() {
  const string salt = add("resource", "salt");
  const string flier = place("'type':'plane','team':1,'at':[9,99]");
  const string flak =
      add("unit_type", "flak", "'speed':5,'needs_tier':2,'weapons':[{'hits_air':true}]") +
      set_type("tank", "'makes':['flak']");
  const string detour =
      water("100,0,112,230") + goal("reach_area", "'at':[140,20],'radius':9,'deadline':$");
  const string begin = node("go", "mission_start");
  return {
      {"objective.never_opens", wait + say("m", "wait") + goal("destroy") + link("goal", "$"),
       "goal", "wait"},
      {"objective.never_opens",
       node("d", "difficulty", "'difficulty':'$'") + goal("destroy", "'after':'d'"), "normal",
       "easy"},
      {"objective.impossible",
       goal("scripted") + wait +
           node("s", "set_objective", "'after':'wait','objective':'goal','state':'$'"),
       "failed", "met"},
      {"objective.impossible", salt + goal("gather", "'resource':'salt'") + "$", "",
       set_type("tank", "'yields':[{'resource':'salt','amount':1}]")},
      {"objective.impossible",
       add("technology", "a") + goal("research", "'technology':'a'") +
           set_type("tank", "'researches':$"),
       "false", "true"},
      {"objective.too_few", "$" + goal("destroy", "'target_type':'fort'"), "", far_fort},
      {"objective.too_few", goal("reach_area", "'at':[99,99],'count':2") + "$", "",
       wait + node("s", "spawn", "'unit_type':'tank','at':[9,9],'after':'wait'")},
      {"objective.too_few", goal("reach_area", "'at':[99,99],'count':20") + "$", "",
       set_type("tank", "'spawns':'plane'")},
      {"objective.too_few", far_fort + goal("capture") + set_type("fort", "'capture_radius':$"),
       "0", "20"},
      {"objective.too_few", goal("eliminate_commanders") + set_type("tank", "'commander':$"),
       "false", "true"},
      {"objective.too_few",
       far_fort + goal("build", "'target_type':'plane'") +
           set_type("fort", "'capture_radius':20,'makes':[$]"),
       "", "'plane'"},
      {"objective.too_few",
       place("'type':'tank','at':[9,9],'on_hard':$") + goal("escort", "'at':[99,99],'count':2"),
       "false", "true"},
      {"objective.unreachable", strait + cross + "$", "", ford},
      {"objective.unreachable", strait + cross + "$", "", place("'type':'plane','at':[130,50]")},
      {"objective.unreachable", strait + cross + "$", "", set_type("tank", "'makes':['plane']")},
      {"objective.unreachable",
       strait + cross + wait + node("o", "change_owner", "'after':'wait','team':$"),
       "0,'other_team':1", "1,'other_team':0"},
      {"objective.unreachable",
       strait + cross + wait +
           node("s", "change_surface", "'after':'wait','at':[130,99],'surface':'road','radius':$"),
       "20", "40"},
      {"objective.unreachable", water("96,0,112,256") + cross + "$", "",
       set_type("fort", "'deck':'road'") + place("'type':'fort','at':[104,104]")},
      {"objective.unreachable", goal("reach_area", "'at':[$,200],'radius':15") + strait, "130",
       "110"},
      {"objective.unreachable",
       strait + "$" + far_fort + set_type("fort", "'capture_radius':20") + goal("capture"), "",
       ford},
      {"objective.unkillable",
       strait + far_fort + raze + set_type("tank", "'weapons':[{'range':$}]"), "40", "140"},
      {"objective.unkillable", far_fort + raze + set_type("fort", "'invulnerable':$"), "true",
       "false"},
      {"objective.unkillable", strait + far_fort + raze + "$", "",
       wait + node("h", "harm", "'after':'wait','target_unit':'keep'")},
      {"objective.unkillable", flier + goal("destroy") + "$", "", flak},
      {"objective.unkillable",
       flier + goal("destroy") + flak +
           set_mission("'teams':[{'control':'player','tier_cap':1},{}]") + "$",
       "", wait + node("u", "unlock", "'after':'wait','unit_type':'flak'")},
      {"objective.unkillable",
       flier + goal("destroy") + flak + begin + node("f", "forbid", "'after':'go','unit_type':'$'"),
       "flak", "plane"},
      {"objective.too_short", goal("reach_area", "'at':[220,120],'deadline':$"), "10", "40"},
      {"objective.too_short", goal("hold", "'at':[60,60],'duration':90,'deadline':$"), "60", "120"},
      {"objective.tight_deadline", detour, "30", "90"},
      {"objective.tight_deadline",
       set_type("tank", "'makes':['plane']") + goal("reach_area", "'at':[220,120],'deadline':$"),
       "10", "40"},
      {"objective.past_time_limit",
       set_mission("'time_limit':$") + wait + goal("survive", "'after':'wait','deadline':60"), "89",
       "90"},
      {"objective.never_met",
       strait + "$" + goal("reach_area", "'at':[220,120],'importance':'optional'"), "", ford},
      {"objective.walled_off", strait + ford + cross + place("'type':'fort','team':1,'at':[$,104]"),
       "92", "60"},
      {"objective.walled_off",
       strait + cross + set_type("fort", "'deck':'road'") + set_type("tank", "'makes':['fort']") +
           "$",
       "", ford},
      {"objective.out_of_range", strait + "$" + goal("destroy"), "", ford},
      {"objective.out_of_range",
       strait + "$" + far_fort + raze + add("ability", "bolt", "'damage':5"), "", ford},
      {"objective.decided_at_start", cross + node("near", "reach_area", "'at':[$,25]"), "25", "55"},
      {"objective.no_deadline", goal("survive") + "$", "", node("other", "destroy")},
  };
}

std::vector<Case> story_cases() {
  const string hero = in_scene("actor", "'name':'hero','model':'oak'");
  const auto line = [](const string& keys) {
    return in_scene("line", "'text':'Take the column over the ford'," + keys);
  };
  const string elsewhere = add("map", "moor") +
                           op("duplicate", "'kind':'mission','name':'clash','to':'next'") +
                           record("set", "mission", "next", "'map':'$'");
  string german;
  for (const string source : {"tank", "fort", "plane", "neutral", "Easy", "Normal", "Hard"}) {
    german += op("translate", "'language':'de','source':'" + source + "','text':'Wort'");
  }
  const string title = op("translate", "'language':'de','source':'clash','text':'Gefecht'");
  return {
      {"cutscene.no_place",
       add("cutscene", "intro", "$") + camera("'time':0") + set_mission("'briefing_scene':'intro'"),
       "", "'set':'oak'"},
      {"cutscene.other_map",
       elsewhere + scene + record("set", "mission", "next", "'briefing_scene':'intro'"), "moor",
       "plain"},
      {"cutscene.no_camera", add("cutscene", "intro", "'set':'oak'") + camera("'time':$"), "1",
       "0"},
      {"cutscene.keys_out_of_order", scene + camera("'cut':true,'time':$"), "0", "0.05"},
      {"cutscene.past_end",
       scene + camera("'time':5") + record("set", "cutscene", "intro", "'length':$"), "4", "5"},
      {"camera_key.no_direction",
       scene + in_scene("camera_key", "'time':1,'eye':[9,9],'target':[9,9],'eye_height':$"), "0",
       "5"},
      {"line.unknown_speaker", scene + hero + line("'speaker':'hero'") + "$",
       drop("actor", "hero", ",'cutscene':'intro'")},
      {"line.empty", scene + in_scene("line", "'text':'$'"), " ", "Go"},
      {"line.too_brief", scene + line("'duration':$"), "1", "2"},
      {"line.too_brief", scene + line("'time':0") + line("'time':$"), "1", "2"},
      {"actor.no_model",
       scene + in_scene("actor", "'name':'hero'$") +
           in_scene("actor_key", "'actor':'hero','at':[5,5]"),
       "", ",'model':'oak'"},
      {"actor_key.missing_clip",
       scene + hero + in_scene("actor_key", "'actor':'hero','at':[5,5],'clip':'$'"), "dance", ""},
      {"sound.unknown", scene + in_scene("cue", "'type':'music','built_in':'$'"), "batle",
       "lyre battle"},
      {"cue.silent", scene + in_scene("cue", "'type':'$'"), "sound", "music"},
      {"translation.missing", german + "$", "", title},
      {"translation.stale", german + title + set_mission("'title':'$'"), "Battle", "clash"},
      {"text.missing_glyph", set_mission("'title':'$'"), "Ready \xf0\x9f\x9a\x80", "Έτοιμοι"},
  };
}

string filled(string script, const string& part) {
  return script.replace(script.find('$'), 1, part);
}

std::vector<std::string_view> rules_broken(const Content& content) {
  std::vector<std::string_view> rules;
  for (const project::Finding& finding : project::validate(content)) rules.push_back(finding.rule);
  return rules;
}

std::vector<Case> all_cases() {
  std::vector<Case> all;
  for (const auto family : {record_cases, node_cases, objective_cases, story_cases})
    std::ranges::move(family(), std::back_inserter(all));
  return all;
}

TEST(Rules, EachFindsItsFaultAndPassesANearTwinAndEachFixMendsIt) {
  for (const auto& [rule, script, bad, good] : all_cases()) {
    SCOPED_TRACE(filled(script, bad));
    EXPECT_THAT(rules_broken(edited(sound(), filled(script, good))), testing::IsEmpty()) << good;
    Content content = edited(sound(), filled(script, bad));
    EXPECT_THAT(rules_broken(content), testing::ElementsAre(rule));
    const std::vector<project::Finding> findings = project::validate(content);
    if (findings.empty() || !findings[0].fix) continue;
    must(findings[0].fix->change(content));
    EXPECT_THAT(rules_broken(content), testing::Not(testing::Contains(rule)));
  }
}

TEST(Rules, AreAllTestedAndInTheManual) {
  std::set<string> tested;
  for (const Case& each : all_cases()) tested.insert(each.rule);
  const string manual = read_text(source_folder() / "docs/validator.md");
  for (const project::Rule& rule : project::all_rules()) {
    EXPECT_EQ(tested.erase(string(rule.name)), 1U) << rule.name;
    const char* severity = rule.severity == project::Severity::error ? "error" : "warning";
    EXPECT_THAT(manual, testing::HasSubstr(fmt::format("| `{}` | {} | {} | {} |", rule.name,
                                                       severity, rule.finds, rule.fix)));
  }
  EXPECT_THAT(tested, testing::IsEmpty());
}

}  // namespace
}  // namespace sandtable::tests

#include <gmock/gmock.h>

#include "formats/link/link.hpp"
#include "project/compile/compile.hpp"
#include "project/templates/templates.hpp"
#include "tests/sim/game.hpp"
#include "tests/skirmishes/skirmishes.hpp"

// The bot against a fair mission of each kind, on generated maps.
namespace sandtable::tests {
namespace {

struct Trial {
  std::string name, rule_set, script;  // `@` stands for the mission's key
};
void PrintTo(const Trial& trial, std::ostream* stream) { *stream << trial.name; }

// Home is at 140 480 and the enemy's ground at 500 160. The enemy stands where it is put.
constexpr std::string_view column = R"(
{'op':'place',@,'type':'tank','team':0,'at':[150,470],'count':10}
{'op':'place',@,'type':'tank','team':1,'at':[490,170],'count':3,'group':'garrison'}
{'op':'place',@,'type':'power_plant','team':1,'at':[520,140],'name':'plant'})";
constexpr std::string_view base = R"(
{'op':'place',@,'type':'headquarters','team':0,'at':[130,490],'name':'home'}
{'op':'place',@,'type':'tank','team':0,'at':[160,460],'count':2}
{'op':'place',@,'type':'power_plant','team':1,'at':[520,140]})";
constexpr std::string_view raids = R"(
{'op':'node',@,'name':'dawn','type':'time','duration':40}
{'op':'node',@,'type':'spawn','after':'dawn','team':1,'unit_type':'tank','count':3,'waves':4,'duration':35,'at':[500,160],'to':[140,480]})";
constexpr std::string_view warband = R"(
{'op':'place',@,'type':'swordsman','team':0,'at':[150,470],'count':8}
{'op':'place',@,'type':'commander','team':0,'at':[130,490]}
{'op':'place',@,'type':'spearman','team':1,'at':[485,175],'count':2})";

Trial trial(std::string name, std::initializer_list<std::string_view> parts,
            std::string rule_set = "modern") {
  std::string script;
  for (const std::string_view part : parts) script.append(part).append("\n");
  return {std::move(name), std::move(rule_set), std::move(script)};
}

std::vector<Trial> trials() {
  return {
      trial("destroy", {column, "{'op':'objective',@,'type':'destroy','target_group':'garrison'}"}),
      trial("reach_area",
            {column,
             "{'op':'objective',@,'type':'reach_area','at':[495,165],'count':4,'deadline':240}"}),
      trial("hold", {column,
                     "{'op':'objective',@,'type':'hold','at':[495,165],'radius':40,'count':3,'"
                     "duration':45}"}),
      trial(
          "deny",
          {column,
           R"({'op':'objective',@,'name':'middle','type':'deny','at':[320,320],'radius':30,'deadline':300}
{'op':'node',@,'name':'noon','type':'time','duration':120}
{'op':'node',@,'type':'spawn','after':'noon','team':1,'unit_type':'tank','count':2,'waves':3,'duration':35,'at':[500,160],'goal':'middle'})"}),
      trial("escort",
            {column,
             R"({'op':'place',@,'type':'truck','team':0,'at':[125,495],'count':4,'group':'convoy'}
{'op':'objective',@,'type':'escort','at':[495,165],'radius':35,'target_group':'convoy'})"}),
      trial("protect",
            {base, raids,
             "{'op':'objective',@,'type':'protect','target_unit':'home','deadline':240}"}),
      trial("survive", {base, raids, "{'op':'objective',@,'type':'survive','deadline':240}"}),
      trial("gather", {base,
                       "{'op':'objective',@,'type':'gather','resource':'materials','amount':15000,'"
                       "deadline':300}"}),
      trial("research", {base,
                         "{'op':'objective',@,'type':'research','technology':'planning_network','"
                         "deadline':400}"}),
      trial("build", {base,
                      "{'op':'objective',@,'type':'build','target_type':'aircraft','count':3,'"
                      "deadline':400}"}),
      trial("capture", {warband, R"({'op':'place',@,'type':'barracks','team':2,'at':[505,155]}
{'op':'objective',@,'type':'capture','target_type':'barracks'})"},
            "antiquity"),
      trial("eliminate_commanders",
            {warband, R"({'op':'place',@,'type':'commander','team':1,'at':[510,150]}
{'op':'objective',@,'type':'eliminate_commanders'})"},
            "antiquity"),
      // Two places must be held at once after the plant falls, and then the officer must get home.
      trial("scripted", {column, R"({'op':'add','kind':'variable','name':'signals'}
{'op':'place',@,'type':'truck','team':0,'at':[125,495],'name':'courier'}
{'op':'objective',@,'name':'first','type':'scripted'}
{'op':'node',@,'name':'dark','type':'losses','target_unit':'plant'}
{'op':'node',@,'type':'add_variable','variable':'signals','value':1,'after':'dark'}
{'op':'node',@,'name':'signal','type':'variable','variable':'signals','value':1}
{'op':'node',@,'name':'north','type':'enters','at':[490,170],'radius':30,'count':2,'after':'signal'}
{'op':'node',@,'name':'south','type':'enters','at':[150,470],'radius':30,'count':2,'target_type':'tank','after':'signal'}
{'op':'node',@,'name':'both','type':'held_for','duration':10,'of':['north','south']}
{'op':'node',@,'type':'set_objective','objective':'first','after':'both'}
{'op':'objective',@,'type':'reach_area','region':'north','target_unit':'courier','after':'first'})"}),
      trial("over_a_river",
            {base, R"({'op':'paint','map':'trial','rect':[300,0,324,640],'surface':'deep_water'}
{'op':'objective',@,'type':'reach_area','at':[495,165],'target_type':'tank'})"}),
  };
}

class Bot : public testing::TestWithParam<Trial> {};

TEST_P(Bot, WinsAFairMission) {
  const Trial& test = GetParam();
  const Content rules = must(project::load_template(test.rule_set));
  std::string script = test.script;
  for (std::size_t place = script.find('@'); place != std::string::npos; place = script.find('@'))
    script.replace(place, 1, "'mission':'trial'");
  const std::array landscapes{"hills", "volcanoes", "islands"};
  // One step by one tank out of a wood beside the region loses it, and the bot posts no lookouts.
  std::uint64_t losses_allowed = test.name == "deny" ? sweep(1) / 6 : 0;
  for (std::uint64_t seed = 0; seed < sweep(1); ++seed) {
    const Content content = edited(
        rules, fmt::format(R"(
{{'op':'add','kind':'map','name':'trial','fields':{{'cells':[160,160]}}}}
{{'op':'generate','map':'trial','landscape':'{0}','seed':{1},'relief':24,'starts':[[140,480],[500,160]]}}
{{'op':'add','kind':'mission','name':'trial','fields':{{'map':'trial','teams':[{{'faction':'{2}','control':'ai','tier':2}},{{'faction':'{2}'}},{{'neutral':true}}]}}}}
{3})",
                           landscapes[test.name == "over_a_river" ? 0 : seed % 3], 500 + seed,
                           test.rule_set == "modern" ? "union" : "republic", script));
    const auto stage = must(formats::link_mission(project::compile(content), "trial"));
    Simulation simulation(stage->scenario, seed);
    const Bout bout = play_out(simulation, seconds(900));
    if (bout.outcome != Outcome::victory && losses_allowed > 0) {
      --losses_allowed;
      continue;
    }
    EXPECT_EQ(bout.outcome, Outcome::victory)
        << "seed " << seed << ", after " << bout.length.raw / ticks_per_second << " s";

    // Left alone it is no victory, so the bot's play is what won it.
    if (seed > 0) continue;
    Simulation idle(stage->scenario, seed);
    idle.step(std::array{Command(SetControl{0, Control::player})});
    EXPECT_NE(play_out(idle, seconds(300)).outcome, Outcome::victory);
  }
}

INSTANTIATE_TEST_SUITE_P(Objectives, Bot, testing::ValuesIn(trials()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace sandtable::tests

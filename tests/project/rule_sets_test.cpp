#include <gmock/gmock.h>

#include <set>

#include "formats/link/link.hpp"
#include "formats/records/value_text.hpp"
#include "project/templates/templates.hpp"
#include "project/validate/validate.hpp"
#include "runtime/match/headless.hpp"
#include "tests/authoring/authoring.hpp"

namespace sandtable::tests {
namespace {

using formats::Field;
using formats::FieldType;
using formats::Kind;
using formats::Record;
using formats::Value;
using testing::IsEmpty;

std::vector<std::string> failures(const Content& content, std::string_view mission,
                                  std::string_view probe) {
  return must(runtime::run_probe(must(formats::link_mission({content}, mission)), probe, {}))
      .failed_expectations;
}

// Hauling, squads and capture; power, research and a weather ability; plating and suppression.
constexpr const char* insects = R"(
{'op':'add','kind':'resource','name':'sugar'}
{'op':'add','kind':'unit_class','name':'soft'}
{'op':'add','kind':'surface','name':'crumbs','fields':{'deposit':'sugar'}}
{'op':'add','kind':'surface','name':'acid','fields':{'burn':60}}
{'op':'set','kind':'game','name':'rules','fields':{'ranks':[{'title':'Major','kills':1,'damage':150}]}}
{'op':'add','kind':'technology','name':'glands','fields':{'time':2,'cost':[{'resource':'sugar','amount':10}]}}
{'op':'add','kind':'ability','name':'spray','fields':{'needs_technology':'glands','radius':20,'surface':'acid','duration':10}}
{'op':'add','kind':'unit_type','name':'forager','fields':{'speed':6,'harvest':10,'load':20}}
{'op':'add','kind':'unit_type','name':'swarm','fields':{'speed':6,'radius':2,'health':300,'soldiers':30,'unit_class':'soft','learns':true,'build_time':2,'cost':[{'resource':'sugar','amount':10}],'weapons':[{'damage':30,'range':8,'suppression':40}]}}
{'op':'add','kind':'unit_type','name':'beetle','fields':{'speed':2,'health':400,'plating':30,'recovery':5,'commander':true,'weapons':[{'damage':20,'range':8,'good_against':'soft','bonus':50}]}}
{'op':'add','kind':'unit_type','name':'fungus','fields':{'structure':true,'radius':3,'power':2,'capture_radius':14}}
{'op':'add','kind':'unit_type','name':'nest','fields':{'structure':true,'radius':4,'stockpile':true,'researches':true,'power':-2,'makes':['swarm']}}
{'op':'add','kind':'map','name':'lawn','fields':{'cells':[64,32]}}
{'op':'paint','map':'lawn','rect':[48,56,64,72],'surface':'crumbs'}
{'op':'add','kind':'mission','name':'picnic','fields':{'map':'lawn','teams':[{'control':'player'},{},{'neutral':true}]}}
{'op':'place','mission':'picnic','type':'nest','at':[24,64],'name':'nest'}
{'op':'place','mission':'picnic','type':'forager','at':[54,64]}
{'op':'place','mission':'picnic','type':'fungus','team':2,'at':[100,30],'name':'fungus'}
{'op':'place','mission':'picnic','type':'beetle','team':1,'at':[230,64],'name':'beetle'}
{'op':'objective','mission':'picnic','name':'win','type':'destroy','target_unit':'beetle'})";

TEST(RuleSets, AFourthMixesTheTraitsOfAllThreeAndPlays) {
  const Content content = edited(blank(), insects);
  EXPECT_FALSE(has_errors(project::validate(content)));
  EXPECT_THAT(failures(content, "picnic", R"(
produce team 0 swarm
tick 1
expect refused != null
tick 900
expect team 0 .stock.sugar >= 40
expect unit nest .unpowered == true
produce team 0 swarm 2
tick 200
order team 0 type swarm move 100 40
tick 600
expect unit fungus .team == 0
expect unit nest .unpowered == false

order team 0 type swarm attack-move 226 64
tick 700
expect unit beetle .pinned == true
expect unit beetle .health > 300
order team 0 type swarm move 150 64
research team 0 glands
tick 300
use team 0 spray 230 64
tick 220
expect outcome == victory
expect surface 230 64 == grass)"),
              IsEmpty());
}

TEST(RuleSets, ArmourShrugsOffRiflesAndCannotCrossAHedge) {
  const Content content = edited(must(project::load_template("bocage")), R"(
{'op':'add','kind':'map','name':'field','fields':{'cells':[40,20]}}
{'op':'paint','map':'field','rect':[120,0,124,80],'surface':'hedge'}
{'op':'paint','map':'field','rect':[0,0,100,8],'surface':'road'}
{'op':'set','kind':'unit_type','name':'tank','fields':{'weapons':[]}}
{'op':'add','kind':'mission','name':'trial','fields':{'map':'field','teams':[{},{}]}}
{'op':'place','mission':'trial','type':'tank','at':[40,40],'name':'tank'}
{'op':'place','mission':'trial','type':'rifle_section','team':1,'at':[50,40]})");
  // Thirty-six shots of 90 would take 3,240 but for the plating of 75.
  EXPECT_THAT(failures(content, "trial", R"(
expect route tracked 20 40 150 40 == null
expect route foot 20 40 150 40 < 135
expect cost team 0 tank 50 4 <= 70
expect cost team 1 rifle_section 50 4 == 100
tick 400
expect unit tank .health < 2600
expect unit tank .health > 1900)"),
              IsEmpty());
}

// Another value that is in range.
Value varied(const Content& content, const Field& field, const Value& value) {
  if (field.type != FieldType::reference)
    return value == Value{field.highest} ? field.lowest : field.highest;
  const std::vector<const Record*> others = content.all(field.refers_to);
  return to_value(others[value.id() == others[0]->id ? 1 : 0]->id);
}

// Each leaf of the field in turn, by its name. A list is given a row if it has none.
std::map<std::string, std::pair<Value, Value>> variations(const Content& content,
                                                          const Field& field, const Value& value) {
  const auto is_number = [](const Field& leaf) {
    return leaf.type != FieldType::text && leaf.type != FieldType::colour;
  };
  std::map<std::string, std::pair<Value, Value>> pairs;
  const std::string name(field.name);
  if (field.type != FieldType::list) {
    if (is_number(field)) pairs[name] = {value, varied(content, field, value)};
    return pairs;
  }
  Value row = new_row(field);
  for (std::size_t column = 0; column < field.columns.size(); ++column) {
    if (is_number(field.columns[column]) && field.columns[column].name != "blocked") {
      row.items()[column] = varied(content, field.columns[column], row.items()[column]);
    }
  }
  for (std::size_t column = 0; column < field.columns.size(); ++column) {
    if (!is_number(field.columns[column])) continue;
    Value other = row;
    other.items()[column] = varied(content, field.columns[column], row.items()[column]);
    pairs[fmt::format("{}.{}", name, field.columns[column].name)] = {formats::Values(1, row),
                                                                     formats::Values(1, other)};
  }
  return pairs;
}

TEST(RuleSets, EveryFieldOfEveryRuleReachesTheSimulation) {
  const Content content = edited(must(project::load_template("modern")), R"(
{'op':'add','kind':'map','name':'small','fields':{'cells':[4,4]}}
{'op':'add','kind':'mission','name':'trial','fields':{'map':'small','teams':[{'ai':'easy'}]}})");
  std::set<std::string> unsimulated;
  for (const formats::KindInfo& kind : formats::all_kinds()) {
    if (!kind.rule) continue;
    const Record& record =
        kind.kind == Kind::unit_type
            ? named(content, kind.kind, "tank")
            : *(kind.kind == Kind::ai_profile ? content.listed(kind.kind) : content.all(kind.kind))
                   .front();
    for (const Field& field : kind.fields) {
      if (field.access != formats::Access::open || field.name == "position") continue;
      const auto hash_with = [&](const Value& value) {
        const std::shared_ptr<Record> changed = clone(record);
        must(set(*changed, field, value));
        Content other = content;
        must(other.put(changed));
        return content_hash(*must(formats::link_mission({other}, "trial"))->scenario);
      };
      for (const auto& [name, pair] : variations(content, field, get(record, field))) {
        if (hash_with(pair.first) == hash_with(pair.second)) unsimulated.insert(name);
      }
    }
  }
  EXPECT_THAT(unsimulated,
              testing::ElementsAre("easier", "effect", "faction_models.faction",
                                   "faction_models.model", "growth", "growth_spacing", "harder",
                                   "model", "music", "starting_force.count", "starting_force.type",
                                   "texture", "tune", "weapons.round"));
}

}  // namespace
}  // namespace sandtable::tests

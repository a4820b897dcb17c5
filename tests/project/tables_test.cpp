#include <gmock/gmock.h>

#include "formats/records/ownership.hpp"
#include "formats/records/value_text.hpp"
#include "project/edits/rule_tables.hpp"
#include "project/templates/templates.hpp"
#include "tests/authoring/authoring.hpp"

namespace sandtable::tests {
namespace {

using formats::Kind;
using formats::UnitType;
using testing::HasSubstr;

Content imported(Content content, std::string_view csv, std::optional<Kind> kind = {}) {
  must(project::import_csv(content, csv, kind));
  return content;
}

TEST(Csv, EveryRuleComesBackAsItWent) {
  const Content whole = must(project::load_template("modern"));
  Content content = edited(whole, R"(
{'op':'add','kind':'unit_type','name':'=1+1','fields':{'title':' \'Löwe\', a; b\nc ','weapons':[{},{'reload':0.05}]}}
{'op':'add','kind':'faction','name':'@home','fields':{'title':'\u0027-x'}})");
  for (const Kind owner : {Kind::mission, Kind::map}) {
    for (const formats::Record* record : whole.all(owner))
      formats::erase_with_owned(content, record->id);
  }
  for (const formats::KindInfo& kind : formats::all_kinds()) {
    if (!kind.rule) continue;
    const std::string csv = project::export_csv(content, kind.kind);
    EXPECT_EQ(text_export(imported(content, csv)), text_export(content)) << csv;
    EXPECT_THAT(csv, testing::Not(testing::ContainsRegex("(\n|,)\"?[=@]")));
    Content emptied = content;
    for (const formats::Record* record : content.all(kind.kind)) emptied.erase(record->id);
    EXPECT_EQ(project::export_csv(imported(emptied, csv, kind.kind), kind.kind), csv);
  }
}

TEST(Csv, ReadsAsSpreadsheetsSaveIt) {
  const Files expected = text_export(edited(arena(),
                                            "{'op':'set','kind':'unit_type','name':'tank','fields':"
                                            "{'health':1200,'speed':7.5,'structure':true}}"));
  for (const char* csv : {
           "name,health,speed,structure\ntank,1200,7.5,yes",
           "\xef\xbb\xbfname;health;speed;structure\r\ntank;1200;7,5;TRUE\r\n;;;\r\n",
           "name,health,remarks,speed,structure\ntank,1200,too slow,7.5,yes",
           "sep=;\nname;health;speed;structure\ntank;1200,00;7,50;1\n",
           "Draft,,\n\nName ,Health,Speed (m/s),Structure,\n tank ,1.2E+03,\"7,5\",Yes,\n",
           "speed\tname\thealth\tstructure\r7.5 m/s\ttank\t1200\ttrue\r",
           "name,health,speed,structure\ntank,\"1,200.00\",7.5,yes",
           "name;health;speed;structure\ntank;1.200;7,500;yes",
           "name;health;speed;structure\ntank;1 200;7,5;yes",
       }) {
    EXPECT_EQ(text_export(imported(arena(), csv)), expected) << csv;
  }
}

TEST(Csv, NamesTheRowAndColumnOfAFault) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "no row of headings"},
      {"name,helth,speed\ntank,1,1", "row 1: there is no field 'helth'"},
      {"name,health\r\n\r\ntank,lots", "row 3: column health: 'lots' is not a number"},
      {"name,sight\ntank,\"1,200\"", "could be thousands or a fraction"},
      {"name,health\ntank,1\ntank,2", "row 3: 'tank' is also the name of an earlier row"},
      {"name,speed\ntank,7,5", "'5' is in a column that has no heading"},
      {"name,movement\ntank,hover", "there is no movement_class 'hover'"},
      {"name,health\n\"tank,1", "never closed"},
      {"name,title,health\ntank,L\xf6we,1", "UTF-8"},
      {"name,health\ntank,1\nTotal,1", "row 3: 'Total' looks like a row of totals"},
      {"name,health,speed,texture\ntank,1,1,soil", "there is no field 'texture'"},
      {"name,title\njeep,Jeep", "give --kind"},
  };
  for (const auto& [csv, cause] : cases) {
    Content content = arena();
    EXPECT_THAT(error_of(project::import_csv(content, csv)), HasSubstr(cause));
  }
}

TEST(Csv, ListsGrowAndShrinkByTheirColumns) {
  const Content two = imported(arena(), "name,weapons.2.damage\ntank,77");
  ASSERT_EQ(named<UnitType>(two, "tank").weapons.size(), 2U);
  EXPECT_EQ(named<UnitType>(two, "tank").weapons[1].damage.raw, 77);
  EXPECT_EQ(text_export(imported(two, "name,weapons.2.damage\ntank,")), text_export(arena()));
}

}  // namespace
}  // namespace sandtable::tests

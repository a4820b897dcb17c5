#include "formats/base/language.hpp"

#include <algorithm>
#include <set>

#include "formats/records/fields.hpp"
#include "studio/tools/commands.hpp"
#include "studio/tools/speech.hpp"
#include "tests/gui/studio_test.hpp"

namespace sandtable::tests {
namespace {

using namespace ::testing;
using Greek = StudioTest;

bool has_greek(std::string_view text) {
  return text.find_first_of("\xce\xcf") != std::string_view::npos;
}

void add_labels(const formats::Field& field, std::set<std::string>& labels) {
  labels.insert({formats::label_of(field.name), std::string(field.section)});
  for (const formats::Field& column : field.columns) add_labels(column, labels);
}

TEST(GreekWords, NameEveryKindFieldAndNodeType) {
  std::set<std::string> labels;
  for (const formats::KindInfo& kind : formats::all_kinds()) {
    labels.insert({std::string(kind.label), std::string(kind.plural)});
    for (const formats::Variant& variant : kind.variants) {
      labels.insert({std::string(variant.label), std::string(variant.category)});
      for (const formats::FieldUse& use : variant.uses) {
        if (kind.fields[use.field].access == formats::Access::hidden) continue;
        labels.insert(use.label);
        add_labels(kind.fields[use.field], labels);
      }
    }
  }
  labels.erase("");
  ASSERT_GT(labels.size(), 300);
  speak("el");
  for (const std::string& label : labels)
    EXPECT_TRUE(has_greek(studio::translated(label))) << label;
  speak("en");
}

TEST(GreekWords, AreFoundWithoutCapitalsOrAccents) {
  EXPECT_TRUE(studio::matches("Αποθήκευση ως…", "ΩΣ αποθηκ"));
  EXPECT_TRUE(studio::matches("Άνοιγμα έργου", "ανοι"));
  EXPECT_FALSE(studio::matches("Αποθήκευση", "αποκοπ"));
}

TEST_F(Greek, NamesEveryCommandAndPane) {
  create_plain();
  desktop.environment["LANGUAGE"] = "el";
  Process studio({program("sandtable-studio"), "--answer", project}, desktop.environment);
  studio.write_line("titles");
  int titles = 0;
  for (auto line = studio.read_line(); line && !line->empty(); line = studio.read_line()) {
    ++titles;
    EXPECT_TRUE(has_greek(*line) || line->starts_with("command/language.")) << *line;
  }
  EXPECT_GT(titles, 150);
}

TEST_F(Greek, IsChosenInTheMenuAndLeavesNamesAndHistoryAlone) {
  create_plain();
  launch();
  menu("View", "Ελληνικά");
  await("status/message", HasSubstr("next starts"));
  quit();
  launch();
  await("menu/File", "Αρχείο");
  await("status/saved", "Αποθηκεύτηκε");
  click("project/map plain");
  enter("inspector/ford_depth", "2,5");
  await_step("Set ford_depth of plain");
  menu("View", "Follow the system's language");
  await("status/message", HasSubstr("εκκίνηση"));
  quit();
  launch();
  await("menu/File", "File");
}

}  // namespace
}  // namespace sandtable::tests

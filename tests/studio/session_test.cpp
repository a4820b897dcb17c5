#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>

#include "formats/base/files.hpp"
#include "project/templates/templates.hpp"
#include "studio/tools/actions.hpp"
#include "studio/tools/commands.hpp"
#include "studio/tools/inspect.hpp"
#include "studio/tools/new_maps.hpp"
#include "studio/tools/preferences.hpp"
#include "tests/support/folders.hpp"

namespace sandtable::studio {
namespace {

using namespace ::testing;

class SessionTest : public Test {
 protected:
  tests::TempFolder folder;
  Session session{
      *project::Project::create(folder / "a.sandtable", *project::load_template("modern"))};
  std::vector<std::string> failures;
  Subscription subscription =
      session.failed.listen([this](const std::string& why) { failures.push_back(why); });
};

TEST_F(SessionTest, AFullDiskLosesNothingAndSaveAsRescuesTheEdit) {
  const Bytes before = *formats::read_file(folder / "a.sandtable");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit full{before.size(), usual.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &full);
  const bool written = session.add_one(
      "Generate", [](Content& content) { return generate(content, {}, "second", {}); });
  setrlimit(RLIMIT_FSIZE, &usual);

  EXPECT_FALSE(written);
  EXPECT_THAT(failures, ElementsAre(HasSubstr("a.sandtable")));
  EXPECT_TRUE(session.has_unwritten_edit());
  ASSERT_TRUE(session.save_as(folder / "b.sandtable", project::IfExists::refuse));
  EXPECT_FALSE(session.has_unwritten_edit());
  EXPECT_TRUE(project::Project::open(folder / "b.sandtable")->content().named(Kind::map, "second"));
  EXPECT_TRUE(*formats::read_file(folder / "a.sandtable") == before);
}

TEST_F(SessionTest, ARefusedEditIsNotOneToRescue) {
  EXPECT_FALSE(session.apply({"Bad", [](Content&) -> Result<> { return fail("no"); }}));
  EXPECT_THAT(failures, ElementsAre("no"));
  EXPECT_FALSE(session.has_unwritten_edit());
}

TEST_F(SessionTest, UndoingANewMissionLeavesItsMapOpen) {
  const RecordId map = session.map()->id;
  add_mission(session);
  EXPECT_EQ(session.project().history().applied, 1U);
  session.undo();
  EXPECT_EQ(session.opened(), map);
  EXPECT_THAT(session.selection(), IsEmpty());
}

// What the inspector shows must be what it reads, or merely pressing Enter would change a value.
TEST_F(SessionTest, EveryLineOfEveryKindReadsBackUnchanged) {
  const Content& content = session.content();
  int checked = 0;
  for (const formats::KindInfo& kind : formats::all_kinds()) {
    std::vector<const Record*> records = content.of_every_owner(kind.kind);
    records.resize(std::min<std::size_t>(records.size(), 12));
    for (const Record* record : records) {
      for (const FieldLine& line : inspect(content, {record->id})) {
        if (line.fixed || line.kind == LineKind::list) continue;
        Content changed = content;
        const Result<> set = set_line(content, {record->id}, line, *line.text).change(changed);
        EXPECT_TRUE(set) << kind.name << " " << line.key << ": " << set.error().message;
        EXPECT_TRUE(difference(content, changed).empty()) << kind.name << " " << line.key;
        EXPECT_THAT(line.help, Not(IsEmpty())) << kind.name << " " << line.key;
        ++checked;
      }
    }
  }
  EXPECT_GT(checked, 300);
}

TEST(Commands, TheSearchPutsWhatIsAvailableAndClosestFirst) {
  Commands commands;
  commands.add({.id = "off", .title = "Paint", .enabled = [] { return false; }});
  commands.add({.id = "far", .title = "Repaint the map"});
  commands.add({.id = "near", .title = "Paint surfaces"});
  commands.add({.id = "other", .title = "Quit"});
  const auto id = [](const char* wanted) { return Field(&Command::id, wanted); };
  EXPECT_THAT(commands.search("PAINT"), ElementsAre(id("near"), id("far"), id("off")));
  EXPECT_THAT(commands.search("map paint"), ElementsAre(id("far")));
}

TEST(Preferences, ComeBackAsSavedAndSurviveDamage) {
  const tests::TempFolder folder;
  Preferences saved{.theme = "light", .layouts = {{"Mission", "layout2|"}}};
  saved.remember({folder / "Χάρτης.sandtable", RecordId{~0ULL}, runtime::Camera{1.5, 2, 3}});
  ASSERT_TRUE(save_preferences(saved, folder / "new/studio.json"));
  const Preferences loaded = load_preferences(folder / "new/studio.json");
  EXPECT_EQ(loaded.layouts, saved.layouts);
  const RecentProject* recent = loaded.recall(folder / "Χάρτης.sandtable");
  ASSERT_TRUE(recent);
  EXPECT_EQ(recent->opened, RecordId{~0ULL});
  EXPECT_EQ(recent->camera, saved.recent.front().camera);

  ASSERT_TRUE(formats::write_file(folder / "new/studio.json", formats::as_bytes("{\"theme\": 4")));
  EXPECT_EQ(load_preferences(folder / "new/studio.json").theme, "dark");
}

}  // namespace
}  // namespace sandtable::studio

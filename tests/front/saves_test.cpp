#include <gmock/gmock.h>

#include <algorithm>

#include "formats/base/files.hpp"
#include "formats/records/fields.hpp"
#include "project/templates/templates.hpp"
#include "runtime/front/profile.hpp"
#include "runtime/front/selftest.hpp"
#include "runtime/match/save_file.hpp"
#include "runtime/match/state_columns.hpp"
#include "tests/support/folders.hpp"

namespace sandtable::tests {
namespace {

using namespace runtime;
using formats::ArchiveKind;
using testing::HasSubstr;

class Saves : public testing::Test {
 protected:
  static Bytes save_of(Playable& saved, const runtime::Run& from) {
    return encode_save(saved, {from.bookmark()});
  }

  // The state, written and read back with one of its columns changed on the way.
  Result<sim::State> with_column(const std::string& name, const std::string& new_name,
                                 std::size_t cut) {
    formats::ArchiveWriter whole, changed;
    write_state(whole, run.simulation().state());
    auto columns = formats::ArchiveReader::open(whole.finish(ArchiveKind::save), ArchiveKind::save);
    for (std::string column = columns->text(); !column.empty(); column = columns->text()) {
      changed.text(column == name ? new_name : column);
      const auto width = static_cast<std::size_t>(columns->integer());
      changed.integer(width);
      const Bytes bytes = columns->bytes();
      changed.bytes(ByteView(bytes).subspan(column == name ? cut * width : 0));
    }
    changed.text("");
    auto reader =
        formats::ArchiveReader::open(changed.finish(ArchiveKind::save), ArchiveKind::save);
    return read_state(*reader, *playable.stage->scenario);
  }

  TempFolder folder;
  Profile profile{folder.path(), "../Game: Ελλάς"};
  std::filesystem::path file = profile.save_file("1");
  Playable playable = *make_playable(selftest_pack(), "selftest", {});
  runtime::Run run{playable.stage, 3, 1};
};

TEST_F(Saves, OfEveryTemplateGoOnAsTheMatchWouldHave) {
  for (const char* name : {"modern", "bocage", "antiquity"}) {
    const formats::Pack pack{*project::load_template(name)};
    const std::vector<formats::MissionEntry> missions = formats::list_missions(pack);
    for (const formats::MissionEntry& mission : {missions.front(), missions.back()}) {
      SCOPED_TRACE(mission.name);
      const formats::Colour green{1, 200, 3};
      formats::Setup setup{.difficulty = sim::Difficulty::hard, .teams = {{.colour = green}}};
      if (mission.title == "Meeting Engagement") setup.map_seed = 42;
      Playable chosen = *make_playable(pack, mission.name, setup);
      runtime::Run first(chosen.stage, 5, 1);
      // Long enough for the tables that grow, such as ruts and what an AI has seen.
      first.issue_bot();
      for (int tick = 0; tick < 1200; ++tick) first.step();
      first.issue_bot();
      ASSERT_TRUE(profile.keep_save("1", save_of(chosen, first)));
      const Result<LoadedSave> loaded = read_save(file);
      ASSERT_TRUE(loaded) << loaded.error().message;
      const formats::Stage& stage = *loaded->playable.stage;
      EXPECT_EQ(stage.teams[0].colour, green);
      EXPECT_EQ(stage.cutscenes.size(), chosen.stage->cutscenes.size());
      EXPECT_EQ(loaded->playable.source.content.count(formats::Kind::map), 1);
      runtime::Run second(loaded->playable.stage, 5, 1);
      second.go_to(loaded->match->run);
      for (int tick = 0; tick < 30; ++tick) {
        first.step();
        second.step();
      }
      EXPECT_EQ(encode_replay(second.replay()), encode_replay(first.replay()));
    }
  }
}

TEST_F(Saves, ThatAreDamagedAreRefusedByNameAndKept) {
  const Bytes whole = save_of(playable, run);
  Bytes flipped = whole;
  flipped[whole.size() / 2] ^= 1;
  for (const Bytes& bad : {Bytes(), Bytes(whole.begin(), whole.end() - 9), flipped}) {
    ASSERT_TRUE(profile.keep_save("1", bad));
    EXPECT_THAT(read_save(file).error().message, HasSubstr(file.string()));
  }
  ASSERT_TRUE(profile.keep_save("1", whole));
  EXPECT_TRUE(read_save(file));
  EXPECT_EQ(*formats::read_file(file.string() + "-3.damaged"), flipped);
  EXPECT_THAT(profile.saves(), testing::ElementsAre(file));
  EXPECT_THAT(file.lexically_normal().string(), testing::StartsWith((folder / "games").string()));
}

TEST_F(Saves, PassOverUnknownColumnsAndRefuseThoseOfTheWrongLength) {
  const Result<sim::State> older = with_column("units.kills", "units.medals", 0);
  ASSERT_TRUE(older) << older.error().message;
  EXPECT_EQ(older->units.kills, std::vector<std::int32_t>(40));
  for (const std::string name : {"units.health", "teams", "fog_explored"})
    EXPECT_THAT(with_column(name, name, 1).error().message, HasSubstr(name));
}

TEST_F(Saves, APackThatLacksFieldsTakesTheirDefaultsAndOneWithOthersIsRefused) {
  const auto with_only = [](const char* field) {
    formats::ArchiveWriter archive;
    archive.integer(1);
    archive.text("unit_type");
    archive.integer(1);
    archive.text(field);
    // Its type, with no option or columns; then one record's id, owner, name and value; no assets.
    for (const int number : {static_cast<int>(formats::FieldType::number), 0, 0, 1, 7, 0})
      archive.integer(number);
    archive.text("tank");
    for (const int number : {321, 0}) archive.integer(number);
    return formats::decode_pack(archive.finish(ArchiveKind::pack));
  };
  const Result<formats::Pack> older = with_only("health");
  ASSERT_TRUE(older) << older.error().message;
  EXPECT_EQ(older->content.named<formats::UnitType>("tank")->health.raw, 321);
  EXPECT_EQ(older->content.named<formats::UnitType>("tank")->sight, formats::UnitType().sight);
  EXPECT_THAT(with_only("valour").error().message, HasSubstr("valour"));
}

TEST_F(Saves, SettingsAndTheCampaignComeBackAndDamagedOnesAreKept) {
  Preferences chosen{
      .language = "el", .quality = Quality::medium, .music_volume = 10, .colour_blind = true};
  chosen.keys[Action::hold] = {Key::f12, true, true};
  chosen.keys[Action::stop] = {};
  const Campaign campaign{sim::Difficulty::hard,
                          {{{formats::RecordId{~0ULL}, {{formats::RecordId{7}, -2}}}}}};
  ASSERT_TRUE(formats::write_file(folder / "settings.json", formats::as_bytes("{\"shapes\": 3}")));
  EXPECT_THAT(profile.preferences().error().message, HasSubstr("settings.json"));
  ASSERT_TRUE(profile.keep(chosen) && profile.keep(campaign));
  EXPECT_TRUE(*profile.preferences() == chosen);
  EXPECT_TRUE(*profile.campaign() == campaign);
  EXPECT_TRUE(exists(folder / "settings.json.damaged"));
}

}  // namespace
}  // namespace sandtable::tests

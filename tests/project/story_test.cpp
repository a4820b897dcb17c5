#include <gmock/gmock.h>

#include "formats/base/files.hpp"
#include "formats/link/link.hpp"
#include "formats/replay/replay.hpp"
#include "formats/sound/sound.hpp"
#include "formats/story/campaign.hpp"
#include "project/edits/translations.hpp"
#include "project/text/text_folder.hpp"
#include "tests/authoring/authoring.hpp"
#include "tests/support/folders.hpp"

namespace sandtable::tests {
namespace {

using formats::Kind;
using formats::Mission;
using formats::RecordId;
using formats::TextStatus;
using testing::ElementsAre;
using testing::HasSubstr;

Content told() {
  return edited(arena(), R"(
{'op':'raise','map':'plain','at':[40,40],'radius':30,'by':5}
{'op':'add','kind':'cutscene','name':'intro','fields':{'mission':'clash'}}
{'op':'camera_key','cutscene':'intro','time':4,'eye':[90,90],'target':[50,50]}
{'op':'camera_key','cutscene':'intro','eye':[40,40],'eye_height':10,'target':[50,50]}
{'op':'actor','cutscene':'intro','name':'major','model':'oak'}
{'op':'actor_key','cutscene':'intro','actor':'major','at':[60,70]}
{'op':'line','cutscene':'intro','speaker':'major','text':'Advance'}
{'op':'line','cutscene':'intro','text':'Say \'when\',\n100% \\ sure'}
{'op':'cue','cutscene':'intro','type':'music','built_in':'march'}
{'op':'add','kind':'cutscene','name':'room','fields':{'set':'oak','mission':'clash'}}
{'op':'camera_key','cutscene':'room','eye':[40,40],'target':[0,0]}
{'op':'set','kind':'mission','name':'clash','fields':{'title':'Clash','briefing_scene':'intro','teams':[{'control':'player','title':'Us'},{'title':'Them'}]}})");
}

formats::Screenplay play_of(const Content& content, std::string_view name,
                            const formats::Setup& setup = {}) {
  return must(formats::link_cutscene(content, named(content, Kind::cutscene, name).id, setup))
      .cutscenes.at(0);
}

TEST(Cutscenes, LinkInOrderOfTimeAndAboveTheGround) {
  const formats::Screenplay play = play_of(told(), "intro");
  EXPECT_FLOAT_EQ(play.cameras.at(0).eye.y, 15);
  EXPECT_FLOAT_EQ(play.cameras.at(1).time, 4);
  EXPECT_EQ(play.lines.at(0).speaker, 0U);
  EXPECT_GT(play.lines.at(1).time, play.lines[0].time + play.lines[0].duration);
  EXPECT_FLOAT_EQ(play.length, play.lines[1].time + play.lines[1].duration);
  EXPECT_FLOAT_EQ(play.music.at(0).duration, play.length);
  EXPECT_FLOAT_EQ(play_of(told(), "room").cameras.at(0).eye.y, 1.7F);
}

TEST(Cutscenes, KeepTheirGroundWhenTheMapGrowsWestward) {
  const Content content =
      edited(told(), "{'op':'resize','map':'plain','cells':[74,64],'anchor':'east'}");
  const formats::Screenplay play = play_of(content, "intro");
  EXPECT_EQ(play.cameras.at(0).id, play_of(told(), "intro").cameras.at(0).id);
  EXPECT_FLOAT_EQ(play.cameras[0].eye.x, 80);
  EXPECT_FLOAT_EQ(play.cameras[0].eye.y, 15);
  EXPECT_FLOAT_EQ(play.cameras[0].target.x, 90);
  EXPECT_FLOAT_EQ(play.cast.at(0).marks.at(0).at.x, 100);
  EXPECT_FLOAT_EQ(play_of(content, "room").cameras.at(0).eye.x, 40);
}

TEST(Cutscenes, ACopyOfAMissionGetsItsOwn) {
  const Content content =
      edited(told(), "{'op':'duplicate','kind':'mission','name':'clash','to':'next'}");
  const auto& copy = named<formats::Cutscene>(content, "intro_2");
  EXPECT_EQ(copy.mission, named<Mission>(content, "next").id);
  EXPECT_EQ(named<Mission>(content, "next").briefing_scene, copy.id);
  EXPECT_EQ(play_of(content, "intro_2").lines.at(0).speaker, 0U);
  EXPECT_EQ(content.count(Kind::cutscene), 3U);
}

TEST(Sounds, AreStoredWholeAndTimeTheirLines) {
  const TempFolder folder;
  write_text(folder / "long.wav", wav_file(9));
  write_text(folder / "bad.wav", "RIFF");
  Content content = told();
  must(script_edit(R"({'op':'import_sound','name':'speech','file':'long.wav'}
{'op':'line','cutscene':'room','text':'Hm','voice':'speech'})",
                   folder.path())
           .change(content));
  EXPECT_FLOAT_EQ(play_of(content, "room").lines.at(0).duration, 9);
  must(project::write_text_folder(content, folder / "text"));
  const Content again = must(project::read_text_folder(folder / "text"));
  EXPECT_EQ(must(formats::decode_sound(*link_rules(again).looks.sounds.at(0).file)).seconds(), 9);
  EXPECT_THAT(
      error_of(script_edit("{'op':'import_sound','name':'b','file':'bad.wav'}", folder.path())
                   .change(content)),
      HasSubstr("bad.wav: not a WAV, OGG or FLAC sound"));
}

TEST(Setups, ChooseUnitsMindsAndVariablesAndGoInReplays) {
  const Content content = edited(arena(), R"(
{'op':'set','kind':'mission','name':'clash','fields':{'teams':[{'control':'player','side':1,'ai':'easy'},{'control':'ai','ai':'normal'},{'control':'ai','side':1,'ai':'normal'}]}}
{'op':'place','mission':'clash','type':'tank','team':1,'at':[9,9],'on_easy':false}
{'op':'add','kind':'variable','name':'kept','fields':{'carried':true,'initial':2}}
{'op':'add','kind':'variable','name':'fresh'}
{'op':'node','mission':'clash','type':'variable','variable':'kept'}
{'op':'node','mission':'clash','type':'variable','variable':'fresh'})");
  const auto linked = [&](const formats::Setup& setup) {
    return *must(formats::link_mission({content}, "clash", setup))->scenario;
  };
  const sim::Scenario easy = linked({.difficulty = sim::Difficulty::easy});
  EXPECT_TRUE(easy.units.empty());
  EXPECT_EQ(easy.teams[0].ai.reaction, sim::AiRules{}.reaction);
  EXPECT_EQ(easy.teams[1].ai.reaction, sim::seconds(3));
  EXPECT_EQ(easy.teams[2].ai.reaction.raw, 30);
  EXPECT_THAT(easy.graph.variables, ElementsAre(2, 0));
  EXPECT_EQ(linked({}).units.size(), 1U);

  const formats::Setup setup{.difficulty = sim::Difficulty::hard,
                             .variables = {{named(content, Kind::variable, "kept").id, -7},
                                           {named(content, Kind::variable, "fresh").id, 5}},
                             .teams = {{},
                                       {.absent = true},
                                       {.ai = named(content, Kind::ai_profile, "easy").id,
                                        .side = 4,
                                        .control = sim::Control::ai}}};
  const sim::Scenario chosen = linked(setup);
  EXPECT_TRUE(chosen.units.empty());
  EXPECT_FALSE(chosen.teams[1].judged);
  EXPECT_EQ(chosen.teams[2].ai.reaction.raw, 30);
  EXPECT_THAT(chosen.graph.variables, ElementsAre(-7, 0));
  EXPECT_TRUE(must(formats::decode_replay(formats::encode_replay({.setup = setup}))).setup ==
              setup);
}

TEST(Campaigns, GoByChapterAndUnlockAndCarry) {
  const Content content = edited(blank(), R"(
{'op':'add','kind':'chapter','name':'one'}
{'op':'add','kind':'chapter','name':'two'}
{'op':'add','kind':'variable','name':'saved','fields':{'carried':true}}
{'op':'add','kind':'mission','name':'duel','fields':{'mode':'skirmish'}}
{'op':'add','kind':'mission','name':'c','fields':{'chapter':'two'}}
{'op':'add','kind':'mission','name':'a','fields':{'chapter':'one'}}
{'op':'add','kind':'mission','name':'b','fields':{'chapter':'one'}}
{'op':'add','kind':'mission','name':'side','fields':{'unlocked_by':['a']}})");
  const auto mission = [&](const char* name) { return &named<Mission>(content, name); };
  const RecordId saved = named(content, Kind::variable, "saved").id;
  EXPECT_THAT(campaign_order(content),
              ElementsAre(mission("a"), mission("b"), mission("c"), mission("side")));
  formats::Progress progress;
  EXPECT_TRUE(is_unlocked(content, *mission("duel"), progress));
  EXPECT_FALSE(is_unlocked(content, *mission("side"), progress));
  progress.won[mission("a")->id] = {{saved, 3}};
  EXPECT_EQ(next_mission(content, progress), mission("b"));
  EXPECT_TRUE(is_unlocked(content, *mission("side"), progress));
  EXPECT_FALSE(is_unlocked(content, *mission("c"), progress));
  progress.won[mission("b")->id] = {{saved, 8}};
  EXPECT_EQ(carried_into(content, *mission("b"), progress).at(saved), 3);
  EXPECT_EQ(carried_into(content, *mission("c"), progress).at(saved), 8);
}

class Translations : public testing::Test {
 protected:
  [[nodiscard]] RecordId german() const { return named(content, Kind::language, "de").id; }
  [[nodiscard]] std::shared_ptr<const formats::Stage> stage() const {
    return must(formats::link_mission({content}, "clash", {"de"}));
  }
  [[nodiscard]] TextStatus title_status() const {
    return formats::Translator(content, named<formats::Language>(content, "de"))
        .status(player_texts(content, named<Mission>(content, "clash")).at(0));
  }

  TempFolder folder;
  Content content = edited(told(), R"(
{'op':'translate','language':'de','source':'Clash','text':'Zusammenstoß'}
{'op':'translate','language':'de','source':'Them','text':'Die anderen'}
{'op':'translate','language':'de','source':'Say \'when\',\n100% \\ sure','text':'Sag \'wann\',\n100% \\ sicher'})");
};

TEST_F(Translations, FollowTheirTextsAndChangeNoTick) {
  EXPECT_EQ(stage()->title, "Zusammenstoß");
  EXPECT_EQ(stage()->cutscenes.at(0).lines.at(0).text, "Advance");
  EXPECT_THAT(stage()->cutscenes[0].lines.at(1).text, HasSubstr("sicher"));
  EXPECT_EQ(content_hash(*stage()->scenario),
            content_hash(*must(formats::link_mission({content}, "clash"))->scenario));
  EXPECT_THAT(error_of(formats::link_mission({content}, "clash", {"fr"})),
              HasSubstr("no language 'fr' (there are: de)"));

  content = edited(content,
                   "{'op':'set','kind':'mission','name':'clash','fields':{'title':'Rout','teams':[{"
                   "'title':'Them'},{'title':'Us'}]}}");
  EXPECT_EQ(title_status(), TextStatus::stale);
  EXPECT_EQ(stage()->title, "Rout");
  EXPECT_EQ(stage()->teams.at(0).title, "Die anderen");
  EXPECT_EQ(stage()->teams.at(1).title, "Us");
  content = edited(content, "{'op':'delete','kind':'cutscene','name':'intro'}");
  EXPECT_EQ(content.count(Kind::translation, german()), 2U);
}

TEST_F(Translations, GoOutAndComeBackAsPoHoweverItIsSaved) {
  must(project::export_po(content, german(), folder / "de.po"));
  std::string windows = "\xef\xbb\xbf";
  for (const char letter : read_text(folder / "de.po"))
    windows += letter == '\n' ? "\r\n" : std::string(1, letter);
  write_text(folder / "windows.po", windows);
  write_text(folder / "bad.po", "msgid \"a\"\nmsgstr \"b\n");
  Content fresh = told();
  EXPECT_THAT(error_of(project::import_po(fresh, folder / "bad.po")),
              HasSubstr("bad.po: not a PO file in UTF-8: line"));
  for (const char* file : {"de.po", "windows.po"}) {
    fresh = told();
    EXPECT_EQ(must(project::import_po(fresh, folder / file)).translated, 3U);
    EXPECT_EQ(text_export(fresh), text_export(content));
  }
}

TEST_F(Translations, AnOldFileNeverPassesForFreshOrReplacesWhatIs) {
  must(project::export_po(content, german(), folder / "old.po"));
  content =
      edited(content, "{'op':'set','kind':'mission','name':'clash','fields':{'title':'Rout'}}");
  must(project::export_po(content, german(), folder / "fuzzy.po"));
  EXPECT_THAT(read_text(folder / "fuzzy.po"), HasSubstr("#, fuzzy\n#| msgid \"Clash\"\n"));
  for (const char* file : {"old.po", "fuzzy.po"}) {
    EXPECT_EQ(must(project::import_po(content, folder / file)).stale, 1U);
    EXPECT_EQ(title_status(), TextStatus::stale);
  }
  content = edited(content,
                   "{'op':'translate','language':'de','kind':'mission','name':'clash','field':'"
                   "title','text':'Flucht'}");
  must(project::import_po(content, folder / "old.po"));
  EXPECT_EQ(stage()->title, "Flucht");
}

}  // namespace
}  // namespace sandtable::tests

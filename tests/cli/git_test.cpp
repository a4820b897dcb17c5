#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/cli/shell.hpp"

namespace sandtable::tests {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// A repository that holds the game both as a project file and as a text folder.
struct Git : Shell {
  Git() {
    make_game();
    ok("git init -q -b main . && git config user.name Test && git config user.email "
       "test@example.org && "
       "git config merge.sandtable.driver 'sandtable merge %O %A %B --path %P' && "
       "printf '*.sandtable merge=sandtable\\n*.jsonl merge=sandtable\\n*.tile merge=sandtable\\n' "
       "> .gitattributes");
    edit(R"({'op':'node','mission':'clash','name':'start','type':'mission_start'}
{'op':'node','mission':'clash','name':'wave_3','type':'spawn','team':1,'unit_type':'tank','count':6,'at':[200,200],'after':'start'})");
    commit();
    ok("cp game.sandtable first.sandtable");
  }
  void edit(std::string script, const std::string& project = "game.sandtable") const {
    std::ranges::replace(script, '\'', '"');
    ok("sandtable edit " + project + " -", script);
  }
  void commit() const {
    ok("sandtable export game.sandtable --text text && git add .gitattributes game.sandtable text "
       "&& git commit -qm work");
  }
  // Leaves main checked out, with `other` to be merged.
  void branch(const std::string& ours, const std::string& theirs) const {
    ok("git checkout -qb other");
    edit(theirs);
    commit();
    ok("git checkout -q main");
    edit(ours);
    commit();
  }
  static std::string health(int value) {
    return "{'op':'set','kind':'unit_type','name':'tank','fields':{'health':" +
           std::to_string(value) + "}}\n";
  }
};

TEST_F(Git, TwoBranchesThatAddUnitsAndPaintMergeAndValidate) {
  branch(health(777) +
             R"({'op':'place','mission':'clash','type':'tank','team':0,'at':[30,150],'count':9}
{'op':'add','kind':'surface','name':'ash'}
{'op':'paint','map':'plain','rect':[0,0,40,40],'surface':'ash'})",
         R"({'op':'set','kind':'unit_type','name':'tank','fields':{'speed':11}}
{'op':'place','mission':'clash','type':'tank','team':1,'at':[150,30],'count':9}
{'op':'add','kind':'surface','name':'clay'}
{'op':'paint','map':'plain','rect':[60,0,80,40],'surface':'clay'}
{'op':'raise','map':'plain','at':[100,200],'radius':20,'by':3})");
  ok("git merge -q --no-edit other");
  for (const std::string merged : {"game.sandtable", "text"}) {
    ok("sandtable validate " + merged);
    const std::string diff = ok("sandtable diff first.sandtable " + merged);
    EXPECT_THAT(diff,
                AllOf(HasSubstr("to 777"), HasSubstr("to 11 m/s"), HasSubstr("100 cells to ash"),
                      HasSubstr("50 cells to clay"), HasSubstr("22 differences")));
  }
  EXPECT_EQ(ok("sandtable diff game.sandtable text"), "No differences\n");
}

TEST_F(Git, MovingOneUnitChangesOneLineAndAWaveReadsInWords) {
  edit("{'op':'place','mission':'clash','type':'tank','team':0,'at':[30,150],'name':'scout'}");
  commit();
  edit("{'op':'set','kind':'placement','mission':'clash','name':'scout','fields':{'at':[35,150]}}");
  EXPECT_THAT(ok("sandtable export game.sandtable --text text && git diff --shortstat text"),
              HasSubstr("1 file changed, 1 insertion(+), 1 deletion(-)"));
  edit(
      "{'op':'set','kind':'node','mission':'clash','name':'wave_3','fields':{'count':9}}\n"
      "{'op':'lower','map':'plain','at':[100,200],'radius':20,'by':3}");
  EXPECT_THAT(ok("sandtable diff text game.sandtable --picture change.png && test -s change.png"),
              AllOf(HasSubstr("~ wave_3: 6 to 9 tanks"), HasSubstr("heights by -3.0 to")));
}

TEST_F(Git, ARealConflictIsListedAndItsMarkersAreNamedByFileAndLine) {
  ok("sandtable new work.sandtable --from text && sandtable sync work.sandtable --link text");
  branch(health(111), health(222));
  const Exit merge = sh("git merge --no-edit other");
  EXPECT_NE(merge.code, 0);
  EXPECT_THAT(merge.out, HasSubstr("ours: 111"));
  refused("sandtable validate text", "unit_type.jsonl: line 1: an unresolved merge conflict");

  EXPECT_EQ(sh("sandtable sync work.sandtable").code, 1);
  ok("sandtable sync work.sandtable --take theirs");
  EXPECT_THAT(ok("sandtable diff first.sandtable text"),
              AllOf(HasSubstr("to 222"), HasSubstr("1 difference")));
}

TEST_F(Git, APullArrivesAsOneStepAndKeepsLocalWork) {
  ok("sandtable new work.sandtable --from text && sandtable sync work.sandtable --link text");
  edit("{'op':'place','mission':'clash','type':'tank','team':0,'at':[30,150],'name':'local'}",
       "work.sandtable");
  edit(health(222) + "{'op':'delete','kind':'node','mission':'clash','name':'wave_3'}");
  commit();
  ok("sandtable sync work.sandtable");
  EXPECT_THAT(
      ok("sandtable diff first.sandtable text"),
      AllOf(HasSubstr("to 222"), HasSubstr("- node wave_3"), HasSubstr("+ placement local")));
  EXPECT_THAT(ok("sandtable undo work.sandtable && sandtable diff first.sandtable work.sandtable"),
              AllOf(HasSubstr("+ placement local"), Not(HasSubstr("222"))));
}

TEST_F(Git, WhatOneSideDeletedAndTheOtherChangedIsKeptUnlessTold) {
  ok("cp game.sandtable theirs.sandtable");
  edit(
      "{'op':'delete','kind':'mission','name':'clash'}\n{'op':'add','kind':'unit_type','name':'"
      "jeep'}");
  edit(
      "{'op':'place','mission':'clash','type':'tank','team':0,'at':[30,150],'name':'late'}\n"
      "{'op':'add','kind':'unit_type','name':'jeep','fields':{'speed':3}}",
      "theirs.sandtable");
  EXPECT_EQ(sh("sandtable merge first.sandtable game.sandtable theirs.sandtable").code, 1);
  EXPECT_THAT(ok("sandtable diff first.sandtable game.sandtable"),
              AllOf(HasSubstr("+ placement late"), HasSubstr("+ unit_type jeep_2"),
                    HasSubstr("3 differences")));
  EXPECT_THAT(ok("sandtable undo game.sandtable && sandtable merge first.sandtable game.sandtable "
                 "theirs.sandtable --take ours && "
                 "sandtable diff first.sandtable game.sandtable"),
              HasSubstr("- mission clash"));
}

TEST_F(Git, KeptRunsAndProbesAreTestsThatPointAtTheTextForm) {
  edit(
      "{'op':'delete','kind':'node','mission':'clash','name':'wave_3'}\n"
      "{'op':'objective','mission':'clash','name':'<far & "
      "\\u0022away\\u0022>','type':'reach_area','at':[30,220],'radius':12}\n"
      "{'op':'add','kind':'probe','mission':'clash','name':'dry','fields':{'script':'expect "
      "surface 30 220 == grass'}}");
  ok("sandtable build game.sandtable -o game.pack && sandtable run game.pack --bot --record "
     "won.replay && "
     "sandtable import game.sandtable won.replay --name proof");
  EXPECT_EQ(ok("sandtable test game.sandtable"), "2 passed, 0 failed\n");
  ok("sandtable build game.sandtable -o later.pack && cmp game.pack later.pack");

  edit("{'op':'paint','map':'plain','rect':[0,180,256,256],'surface':'deep_water'}");
  commit();
  const Exit text = sh("sandtable test text");
  EXPECT_EQ(text.code, 1);
  EXPECT_THAT(text.out,
              AllOf(testing::ContainsRegex("text/mission/[0-9a-f]+/node.jsonl:[12]: error"),
                    HasSubstr("has no route to"), HasSubstr("probe.jsonl:1"),
                    HasSubstr("0 passed, 2 failed")));
  EXPECT_THAT(sh("sandtable test text --format junit").out,
              AllOf(HasSubstr("&#60;far &#38; &#34;away"), Not(HasSubstr("<far"))));
  EXPECT_EQ(pick(sh("sandtable test text --format sarif").out,
                 "runs.0.results.1.locations.0.physicalLocation.region.startLine"),
            "1");
}

TEST_F(Git, KeptRunsNeedNoReplayAndNameTheNodesThatNoneFires) {
  edit(
      "{'op':'node','mission':'clash','name':'on_hard','type':'difficulty','difficulty':'hard'}\n"
      "{'op':'keep_run','mission':'clash','name':'a','player':'idle','outcome':'undecided','by':"
      "1}");
  commit();
  EXPECT_THAT(
      ok("sandtable test text"),
      AllOf(testing::ContainsRegex("on_hard.*fires in no kept run"), HasSubstr("1 passed, 0")));
  edit(
      "{'op':'keep_run','mission':'clash','name':'b','player':'rush','difficulty':'hard',"
      "'outcome':'undecided','by':1}");
  EXPECT_THAT(ok("sandtable test game.sandtable --mission clash"),
              AllOf(Not(HasSubstr("on_hard")), HasSubstr("2 passed, 0")));
}

TEST_F(Git, ShardsNumberedFromZeroOrOneJoinIntoTheReportOfOneRun) {
  const std::string playtest = "sandtable playtest game.pack --runs 4 --ticks 600 ";
  ok(playtest + "--report whole");
  for (const std::string other : {"0", "2"}) {
    ok(fmt::format("{0}--shard 1/2 --json > a.json && {0}--shard {1}/2 --json > b.json", playtest,
                   other));
    ok("sandtable playtest game.pack --join a.json b.json --report joined && diff -r whole joined");
  }
  ok("sandtable replay game.pack whole/seed-3.replay");
  refused(playtest + "--shard 3/2", "--shard");
  refused(playtest + "--report text", "is not a playtest report");
  refused("sandtable playtest game.pack --join a.json", "a shard is missing");
}

}  // namespace
}  // namespace sandtable::tests

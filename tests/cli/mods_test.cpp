#include "tests/cli/shell.hpp"

namespace sandtable::tests {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

struct Mods : Shell {
  Mods() {
    make_game();
    ok("mkdir game.mods");
  }
  // Makes ID.sandtable, and installs it.
  void make(const std::string& id, std::string script, const std::string& options = {}) const {
    std::ranges::replace(script, '\'', '"');
    ok(fmt::format("sandtable new {0}.sandtable --base game.pack {1} && "
                   "sandtable edit {0}.sandtable - && "
                   "sandtable build {0}.sandtable -o game.mods/{0}.stmod",
                   id, options),
       script);
  }
  static std::string tank(const std::string& fields) {
    return "{'op':'set','kind':'unit_type','name':'tank','fields':{" + fields + "}}\n";
  }
  static std::string manifest(const std::string& id, const std::string& fields) {
    return "{'op':'set','kind':'mod','name':'" + id + "','fields':{" + fields + "}}\n";
  }
  [[nodiscard]] std::string hash(const std::string& options = {}) const {
    return pick(ok("sandtable run game.pack --mission clash --ticks 200 --json " + options),
                "hash");
  }
  const std::string raid =
      R"({'op':'add','kind':'mission','name':'raid','fields':{'title':'Raid','map':'plain','position':9,'teams':[{'control':'player'},{'control':'none'}]}}
{'op':'place','mission':'raid','type':'tank','team':0,'at':[40,40],'count':3}
{'op':'place','mission':'raid','type':'tank','team':1,'at':[220,220]}
{'op':'node','mission':'raid','name':'go','type':'mission_start'}
{'op':'node','mission':'raid','type':'message','after':'go','text':'Forward!'}
)";
};

TEST_F(Mods, RulesAMissionAndALanguageStackAndLeaveNoTraceWhenRemoved) {
  const std::string plain = hash();
  make("tough", tank("'health':777"));
  make("raid", raid);
  make("german", "{'op':'translate','language':'de','source':'Forward!','text':'Vorwärts!'}",
       "--mod game.mods/raid.stmod");
  EXPECT_THAT(ok("sandtable probe game.pack - --mission raid --language de",
                 "tick 1\nunits team 0\njournal"),
              AllOf(HasSubstr("777"), HasSubstr("Vorwärts!")));
  EXPECT_NE(hash(), plain);
  EXPECT_EQ(hash("--exclude-mods tough"), plain);
  EXPECT_EQ(hash("--exclude-mods"), plain);
  refused("sandtable run game.pack --exclude-mods raid,tough",
          "mod 'german': it needs mod 'raid', which is off");

  ok("sandtable run game.pack --mission clash --ticks 50 --record modded.replay");
  ok("rm game.mods/raid.stmod");
  refused("sandtable run game.pack", "it needs mod 'raid', which is not installed");
  ok("rm -r game.mods");
  EXPECT_EQ(hash(), plain);
  EXPECT_THAT(sh("sandtable replay game.pack modded.replay").err,
              HasSubstr("the mods german 1.0, raid 1.0, tough 1.0, and this game has no mods"));
}

TEST_F(Mods, FieldsCombineTheLaterWinsAndTheConflictIsNamed) {
  make("both", tank("'health':900,'speed':3"));
  const std::string expected = hash();
  ok("rm game.mods/both.stmod");
  make("a_last", tank("'health':900") + manifest("a_last", "'order':5"));
  make("b_first", tank("'health':50,'speed':3"));
  make("c_off", tank("'health':1") + manifest("c_off", "'order':9,'disabled':true"));
  EXPECT_EQ(hash(), expected);
  EXPECT_THAT(sh("sandtable run game.pack --ticks 1").err,
              AllOf(HasSubstr("mod 'a_last' overrules mod 'b_first' on unit_type 'tank': health"),
                    Not(HasSubstr("speed"))));
  EXPECT_NE(hash("--mod game.mods/c_off.stmod"), expected);
}

TEST_F(Mods, WhatOneHidesAndAnotherNeedsIsNamed) {
  make("raid", raid);
  make("gone", "{'op':'delete','kind':'mission','name':'clash'}");
  refused("sandtable run game.pack --mission clash", "raid");
  make("more", "{'op':'place','mission':'clash','type':'tank','team':0,'at':[20,20]}");
  refused("sandtable run game.pack",
          "mod 'more': it changes mission 'clash', which mod 'gone' hides");
  ok("rm game.mods/more.stmod");
  make("unarmed",
       "{'op':'delete','kind':'mission','name':'clash'}\n"
       "{'op':'delete','kind':'unit_type','name':'tank'}");
  refused("sandtable run game.pack", "it hides unit_type 'tank', which mod 'raid' uses");
  ok("rm game.mods/unarmed.stmod");
  make("picky", manifest("picky", "'needs':[{'mod':'raid','version':'1.10'}]"));
  refused("sandtable run game.pack", "it needs version 1.10 of mod 'raid', which is 1.0");
  ok("head -c 60 game.mods/raid.stmod > game.mods/picky.stmod");
  refused("sandtable run game.pack", "picky.stmod");
  refused("sandtable run game.mods/raid.stmod", "mod");
}

TEST_F(Mods, TwoThatEachAddASurfaceKeepTheirOwn) {
  const auto paint = [](const std::string& name, const std::string& rect) {
    return "{'op':'add','kind':'surface','name':'" + name +
           "'}\n{'op':'paint','map':'plain','rect':[" + rect + "],'surface':'" + name + "'}\n";
  };
  ok("sandtable edit game.sandtable - && sandtable build game.sandtable -o game.pack",
     R"({"op":"resize","map":"plain","cells":[160,64]})");
  make("ash", paint("ash", "0,0,20,20"));
  make("clay", paint("clay", "600,0,620,20"));
  EXPECT_THAT(ok("sandtable probe game.pack -", "surface 10 10"), HasSubstr("ash"));
  EXPECT_THAT(ok("sandtable probe game.pack -", "surface 610 10"), HasSubstr("clay"));
}

TEST_F(Mods, ReplaceModelsAndSounds) {
  write_model("tank.glb", "tank");
  write_model("truck.glb", "truck");
  write_text(home / "short.wav", wav_file(1));
  write_text(home / "long.wav", wav_file(3));
  ok("sandtable edit game.sandtable - && sandtable build game.sandtable -o game.pack",
     R"({"op":"import_model","name":"hull","file":"tank.glb"}
{"op":"set","kind":"unit_type","name":"tank","fields":{"model":"hull"}}
{"op":"import_sound","name":"horn","file":"short.wav"}
{"op":"node","mission":"clash","name":"go","type":"mission_start"}
{"op":"node","mission":"clash","type":"message","after":"go","text":"Go","sound":"horn"})");
  ok("sandtable new art.sandtable --base game.pack && "
     "sandtable import art.sandtable truck.glb --name hull --force && "
     "sandtable import art.sandtable long.wav --name horn --force && "
     "sandtable build art.sandtable -o art.stmod && "
     "sandtable new on_top.sandtable --base game.pack --mod art.stmod");
  const auto files_of = [&](const std::string& project) {
    const std::string json = ok("sandtable info --json " + project);
    return std::pair(pick(json, "models"), pick(json, "sounds"));
  };
  EXPECT_EQ(files_of("on_top.sandtable"), files_of("art.sandtable"));
  EXPECT_NE(files_of("on_top.sandtable").first, files_of("game.sandtable").first);
  EXPECT_NE(files_of("on_top.sandtable").second, files_of("game.sandtable").second);
}

TEST_F(Mods, AModHoldsOnlyItsDifferencesAndFollowsANewBase) {
  make("tough", tank("'health':777"));
  ok("sandtable export tough.sandtable --text text && test ! -e text/mission.jsonl && "
     "test ! -e text/map.jsonl && sandtable new copy.sandtable --from text");
  EXPECT_EQ(ok("sandtable info copy.sandtable"), ok("sandtable info tough.sandtable"));
  EXPECT_THAT(ok("sandtable info tough.sandtable"),
              HasSubstr("overridden unit_type 'tank': health"));

  ok("sandtable edit game.sandtable - && sandtable build game.sandtable -o game.pack",
     R"({"op":"set","kind":"unit_type","name":"tank","fields":{"speed":4,"health":5}})");
  ok("sandtable edit tough.sandtable - && sandtable export tough.sandtable --text text",
     R"({"op":"base","file":"game.pack"})");
  EXPECT_THAT(ok("cat text/unit_type.jsonl"),
              AllOf(HasSubstr(R"("health":777)"), HasSubstr(R"("speed":4)")));
  ok("sandtable edit tough.sandtable -",
     R"({"op":"revert","kind":"unit_type","name":"tank","field":"health"})");
  EXPECT_THAT(ok("sandtable info tough.sandtable"), Not(HasSubstr("overridden")));
  ok("sandtable undo tough.sandtable && sandtable undo tough.sandtable");
  EXPECT_EQ(ok("sandtable diff copy.sandtable tough.sandtable"),
            ok("sandtable diff copy.sandtable copy.sandtable"));
}

}  // namespace
}  // namespace sandtable::tests

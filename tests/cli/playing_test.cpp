#include "tests/cli/shell.hpp"

namespace sandtable::tests {
namespace {

using testing::HasSubstr;
using Playing = Shell;

TEST_F(Playing, NewGroundIsReplayedAndSheetsShowEveryMapAndBriefing) {
  ok("sandtable new a.sandtable --template bocage; sandtable build a.sandtable -o a.pack");
  const std::string run = "sandtable run a.pack --mission skirmish --bot --ticks 600 --json ";
  EXPECT_NE(pick(ok(run + "--map-seed 7 --record a.replay"), "hash"),
            pick(ok(run + "--map-seed 8"), "hash"));
  ok("sandtable replay a.pack a.replay");
  refused("sandtable run a.pack --map-seed 7", "takes no seed");
  ok("sandtable render a.pack --sheet maps --size 560 60 --quality low -o maps.png;"
     "sandtable render a.sandtable --sheet briefings --size 560 60 --quality low -o briefings.png");
  // A PNG's height is its 24th byte: two rows of two maps, and three rows of one briefing.
  EXPECT_EQ(ok("od -An -tu1 -j23 -N1 maps.png; od -An -tu1 -j23 -N1 briefings.png"),
            " 138\n 204\n");
}

TEST_F(Playing, AnyThreadCountGivesOneResultAndReplays) {
  make_game();
  const std::string first =
      ok("sandtable run game.pack --mission clash --seed 5 --threads 1 --record a.replay --json");
  EXPECT_EQ(pick(first, "outcome"), R"("victory")");
  EXPECT_NE(pick(first, "tick_ms.p99"), "absent");
  for (const std::string threads : {"2", "8"}) {
    EXPECT_EQ(pick(ok("sandtable run game.pack --seed 5 --json --threads " + threads), "hash"),
              pick(first, "hash"));
  }
  EXPECT_EQ(pick(ok("sandtable replay game.pack a.replay --json"), "hash"), pick(first, "hash"));
  const std::string early = ok("sandtable run game.pack --ticks 7 --json");
  EXPECT_EQ(pick(early, "ticks"), "7");
  EXPECT_EQ(pick(early, "alive"), "13");
}

TEST_F(Playing, AProbesReplayDivergesOnOtherContent) {
  make_game();
  const std::string probed = ok("sandtable probe game.pack - --seed 3 --record a.replay --json",
                                "order team 0 move 30 30\ntick 100\nhash");
  EXPECT_EQ(pick(ok("sandtable replay game.pack a.replay --json"), "hash"), pick(probed, "value"));
  ok("sandtable edit game.sandtable -; sandtable build game.sandtable -o game.pack",
     R"({"op":"set","kind":"unit_type","name":"tank","fields":{"speed":9}})");
  const Exit replayed = sh("sandtable replay game.pack a.replay");
  EXPECT_EQ(replayed.code, 1);
  EXPECT_THAT(replayed.err, HasSubstr("a.replay: diverged by tick"));
  refused("sandtable probe game.pack -", "stdin: line 2: there is no command 'dance'",
          "hash\ndance");
}

TEST_F(Playing, EachViewIsItsOwnPicture) {
  ok("sandtable new a.sandtable; sandtable build a.sandtable -o a.pack");
  std::set<std::string> pictures;
  for (const std::string view :
       {"a.pack --tick 20", "a.pack --whole-map --map valley", "a.pack --camera 530 525 200 40 40",
        "a.pack --flat", "a.sandtable --model aircraft", "a.pack --gallery"}) {
    EXPECT_EQ(ok("sandtable render " + view +
                 " --size 640 400 -o a.png >&2; identify -format '%w %h "
                 "%[fx:standard_deviation>0.02]' a.png"),
              "640 400 1")
        << view;
    EXPECT_TRUE(pictures.insert(read_text(home / "a.png")).second) << view;
  }
}

TEST_F(Playing, ACutsceneIsFilmedWithOrWithoutFfmpeg) {
  ok("sandtable new a.sandtable");
  const std::string film =
      "sandtable render a.sandtable --cutscene first_contact_orders --size 97 54 --quality low ";
  // The stand-in notes where it ran and what it was given.
  ok(R"(mkdir bin none; printf '#!/bin/sh\necho "$@" > video.mp4' > bin/ffmpeg; chmod +x bin/ffmpeg; ln -s "`command -v sandtable`" none/)");
  EXPECT_EQ(
      pick(ok(R"(PATH="$PWD/bin:$PATH" )" + film + "--fps 2 -o '100% $film' --json"), "frames"),
      "30");
  EXPECT_THAT(read_text(home / "100% $film/video.mp4"), HasSubstr("-framerate 2 -i frame%05d.png"));
  EXPECT_THAT(read_text(home / "100% $film/subtitles.srt"),
              HasSubstr("00:00:00,800 --> 00:00:05,400\nThe Marshal: Come in"));

  EXPECT_EQ(pick(ok(R"(PATH="$PWD/none" )" + film + "--fps 1 -o '100% $film' --json"), "video"),
            "false");
  EXPECT_EQ(ok("ls '100% $film' | wc -l"), "17\n");
  ok(film + "--time 3 -o one.png; cmp one.png '100% $film/frame00003.png'");
  refused(film + "-o bin", "not a filmed cutscene");
  refused(film + "--time 99 -o one.png", "ends at 15 s");
}

}  // namespace
}  // namespace sandtable::tests

#include "tests/cli/shell.hpp"

namespace sandtable::tests {
namespace {

using testing::HasSubstr;
using Playing = Shell;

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

}  // namespace
}  // namespace sandtable::tests

#include "tests/cli/shell.hpp"

namespace sandtable::tests {
namespace {

using Story = Shell;

TEST_F(Story, SoundsAndTranslationsAreImported) {
  make_game();
  write_text(home / "horn.wav", wav_file(2));
  ok("sandtable import game.sandtable horn.wav; sandtable export game.sandtable --po el.po "
     "--language el");
  refused("sandtable import game.sandtable horn.wav", "sound 'horn' already exists");
  refused("sandtable export game.sandtable --po el.po", "--force");
  std::string po = read_text(home / "el.po");
  const std::string blank = "msgid \"tank\"\nmsgstr \"";
  write_text(home / "el.po", po.insert(po.find(blank) + blank.size(), "Άρμα"));
  EXPECT_EQ(pick(ok("sandtable import game.sandtable el.po --json"), "translated"), "1");
  const std::string info = ok("sandtable info game.sandtable --json");
  EXPECT_EQ(pick(info, "sounds.0.seconds"), "2");
  EXPECT_EQ(pick(info, "languages.0.translated"), "1");
  EXPECT_THAT(ok("sandtable export game.sandtable --po el.po --language el --force; cat el.po"),
              testing::HasSubstr("Άρμα"));
}

TEST_F(Story, AReplayKeepsItsDifficultyAndItsBot) {
  make_game();
  ok("sandtable edit game.sandtable -; sandtable build game.sandtable -o game.pack",
     R"({"op":"set","mission":"clash","select":{"team":1},"fields":{"on_easy":false}})");
  const std::string run = "sandtable run game.pack --ticks 1 --json ";
  const std::string easy = ok(run + "--difficulty easy --bot --record a.replay");
  EXPECT_EQ(pick(easy, "alive"), "9");
  EXPECT_EQ(pick(ok(run), "alive"), "13");
  EXPECT_NE(pick(ok(run + "--difficulty easy"), "hash"), pick(easy, "hash"));
  EXPECT_EQ(pick(ok("sandtable replay game.pack a.replay --json"), "hash"), pick(easy, "hash"));
  refused(run + "--difficulty brutal", "--difficulty: 'brutal' is not one of: easy, normal, hard");
}

}  // namespace
}  // namespace sandtable::tests

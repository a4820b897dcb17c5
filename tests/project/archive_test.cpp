#include <gmock/gmock.h>

#include "formats/link/link.hpp"
#include "formats/replay/replay.hpp"
#include "project/compile/compile.hpp"
#include "tests/authoring/authoring.hpp"

namespace sandtable::tests {
namespace {

using testing::HasSubstr;

TEST(Packs, RefuseEveryCutAndEveryFlippedBit) {
  const Bytes whole = encode_pack(project::compile(arena()));
  EXPECT_EQ(encode_pack(must(formats::decode_pack(whole))), whole);
  for (std::size_t at = 1; at < whole.size(); ++at) {
    EXPECT_THAT(error_of(formats::decode_pack(ByteView(whole).first(at))), HasSubstr("truncated"));
    Bytes flipped = whole;
    flipped[at] ^= static_cast<std::uint8_t>(1 << at % 8);
    EXPECT_FALSE(formats::decode_pack(flipped)) << at;
  }
}

TEST(Packs, LeaveOutUnusedModels) {
  const std::string plant = "{'op':'scenery','map':'plain','model':'oak','at':[5,5]}";
  EXPECT_EQ(project::compile(arena()).content.used_assets().size(), 0U);
  EXPECT_EQ(project::compile(edited(arena(), plant)).content.used_assets().size(), 1U);
}

TEST(Packs, DoNotDependOnTheOrderOfEdits) {
  const std::string first = "{'op':'place','mission':'clash','type':'tank','at':[5,5]}\n";
  const std::string second =
      "{'op':'add','kind':'unit_type','name':'jeep'}\n" +
      std::string("{'op':'place','mission':'clash','type':'jeep','at':[9,5]}\n");
  EXPECT_EQ(encode_pack(project::compile(edited(arena(), first + second))),
            encode_pack(project::compile(edited(arena(), second + first))));
}

TEST(Packs, TextAndArtAreNotSimulatedContent) {
  const auto hash_after = [](const std::string& fields) {
    const Content content =
        edited(arena(), "{'op':'set','kind':'unit_type','name':'tank','fields':{" + fields + "}}");
    return content_hash(*must(link_mission(project::compile(content), "clash"))->scenario);
  };
  EXPECT_EQ(hash_after("'title':'Tiger','model':'oak'"), hash_after(""));
  EXPECT_NE(hash_after("'health':99"), hash_after(""));
}

TEST(Replays, KeepEveryCommandAndRefuseValuesOutOfRange) {
  formats::Replay replay{
      .mission = "Χάρτης", .content_hash = ~std::uint64_t{0}, .simulation_version = 3, .seed = 9};
  sim::Order order{.kind = sim::OrderKind::attack_move, .team = 2, .units = {sim::UnitId{7}}};
  order.point = {{-5}, {6}};
  order.facing = sim::degrees(90);
  order.queued = true;
  replay.commands = {
      {{1}, order}, {{4}, sim::Resurface{{1, 2, 3, 4}, 5}}, {{4}, sim::Spawn{1, 1, {{8}, {9}}}}};
  replay.checkpoints = {{{20}, 77}};
  EXPECT_TRUE(must(formats::decode_replay(encode_replay(replay))) == replay);
  EXPECT_THAT(error_of(formats::decode_pack(encode_replay(replay))),
              HasSubstr("a replay, not a pack"));
  std::get<sim::Order>(replay.commands[0].command).team = 16;
  EXPECT_THAT(error_of(formats::decode_replay(encode_replay(replay))), HasSubstr("out of range"));
}

}  // namespace
}  // namespace sandtable::tests

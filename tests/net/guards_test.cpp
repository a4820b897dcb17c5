#include <gmock/gmock.h>

#include "formats/base/files.hpp"
#include "project/templates/templates.hpp"
#include "runtime/net/states.hpp"
#include "runtime/net/wire.hpp"
#include "tests/net/table.hpp"

namespace sandtable::tests {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

Bytes request(sim::Command command, sim::Ticks seen = {}) {
  return encode(net::ToHost(net::Request{1, seen, net::Selections::verbatim(std::move(command))}));
}

TEST(Guards, ABadMessageDropsItsSenderAndTheMatchGoesOn) {
  struct Case {
    const char* what;
    Bytes bytes;
    Reason reason;
  };
  const auto one = [](const net::ToHost& message) { return encode(message); };
  Bytes trailing = one(net::Pause{});
  trailing.push_back(0);
  const std::vector<Case> cases{
      {"empty", {}, Reason::malformed},
      {"unknown kind", {0x7e}, Reason::malformed},
      {"trailing byte", trailing, Reason::malformed},
      {"escape in a remark", {4, 2, 0x1b, 0}, Reason::malformed},
      {"length past the end", {4, 0xfe, 0xff, 0xff, 0xff, 0x0f}, Reason::malformed},
      {"bad selection", one(net::Request{1, {}, {sim::Order{.team = 1}, {0x7f}}}),
       Reason::malformed},
      {"oversized", Bytes(net::largest_to_host + 1), Reason::oversized},
      {"long remark", one(net::Remark{std::string(241, 'a')}), Reason::out_of_turn},
      {"second hello", one(net::Hello{}), Reason::out_of_turn},
      {"another's order", request(sim::Order{.team = 0}), Reason::out_of_turn},
      {"another's directive", request(sim::Directive{.team = 2}), Reason::out_of_turn},
      {"spawn", request(sim::Spawn{0, 1}), Reason::out_of_turn},
      {"grant", request(sim::Grant{1}), Reason::out_of_turn},
      {"side", request(sim::ChangeSide{1}), Reason::out_of_turn},
      {"control", request(sim::SetControl{1}), Reason::out_of_turn},
      {"ground", request(sim::Resurface{}), Reason::out_of_turn},
      {"order from the future", request(sim::Order{.team = 1}, {9999}), Reason::out_of_turn},
      {"progress in the future", one(net::Progress{1, {9999}}), Reason::out_of_turn},
      {"baseless desync", one(net::Mismatch{1, {3}}), Reason::out_of_turn},
  };
  const formats::Pack pack = tank_game();
  for (const Case& bad : cases) {
    SCOPED_TRACE(bad.what);
    Table table(pack);
    const Machine &bob = table.join("Bob"), &cat = table.join("Cat");
    table.start();
    const sim::Ticks before = cat.simulation().tick();
    table.forge(bob, bad.bytes);
    table.pass(1s);
    EXPECT_EQ(bob.fate(), bad.reason);
    EXPECT_EQ(cat.fate(), std::nullopt);
    EXPECT_GE((cat.simulation().tick() - before).raw, 18);
    EXPECT_EQ(cat.simulation().state().teams[1].control, sim::Control::ai);
  }
}

TEST(Guards, NobodyCommandsAnothersUnitsOrFloodsTheHost) {
  Table table;
  const Machine &bob = table.join("Bob"), &cat = table.join("Cat"), &dan = table.join("Dan");
  table.start();
  table.forge(bob, request(sim::Order{sim::OrderKind::move, 1, bob.army(0)}));
  table.forge(dan, request(sim::Order{.team = 0}));
  for (int count = 0; count < 3000; ++count)
    table.forge(cat, encode(net::ToHost(net::Remark{"spam"})));
  table.pass(1s);
  const auto& commands = table.home.run->log().commands;
  EXPECT_THAT(std::get<sim::Order>(commands.back().command).units, testing::IsEmpty());
  EXPECT_EQ(dan.fate(), Reason::out_of_turn);
  EXPECT_EQ(cat.fate(), Reason::too_fast);
  EXPECT_LE(std::ranges::count(bob.session->take_news(), "Cat: spam"), 9);
}

TEST(Guards, NoDamagedMessageBreaksEitherEnd) {
  Table table;
  const Machine& cat = table.join("Cat");
  table.start();
  const std::vector<Bytes> samples{
      request(sim::Order{sim::OrderKind::patrol, 1, cat.army(1)}), table.overheard.front(),
      encode(net::ToGuest(net::Start{1, table.host->room().plan})),
      encode(net::ToGuest(net::Roster{table.host->room().plan, table.host->room().members})),
      encode(net::ToGuest(net::Snapshot{1, net::encode_run(*cat.run)}))};
  int understood = 0;
  for (std::uint64_t seed = 0; seed < 3000; ++seed) {
    Bytes bytes = samples[seed % samples.size()];
    bytes[sim::random_bits(seed, 1) % bytes.size()] =
        static_cast<std::uint8_t>(sim::random_bits(seed, 2));
    if (seed % 7 == 0) bytes.resize(sim::random_bits(seed, 3) % bytes.size());
    understood += net::decode_to_host(bytes) || net::decode_to_guest(bytes) ? 1 : 0;
    table.host->connected(99);
    table.host->received(99, bytes);
    table.host->disconnected(99);
  }
  EXPECT_THAT(understood, testing::AllOf(testing::Gt(100), testing::Lt(2900)));
  table.pass(1s);
  EXPECT_EQ(cat.fate(), std::nullopt);
}

TEST(Guards, AGuestRefusesABadSnapshotOrPack) {
  Table table;
  Machine &bob = table.join("Bob"), &cat = table.join("Cat");
  table.start();
  const Bytes good = net::encode_run(*bob.run);
  bob.session->received(0, encode(net::ToGuest(net::Snapshot{1, {good.begin(), good.end() - 9}})));
  cat.session->received(0, encode(net::ToGuest(net::Start{.epoch = 2, .pack = good})));
  table.pass(100ms);
  EXPECT_THAT(explain(bob.session->room().ended.value()), HasSubstr("truncated"));
  EXPECT_THAT(explain(cat.session->room().ended.value()), HasSubstr("not a pack"));
}

TEST(Guards, ASnapshotOfAnyRealBattlePassesAndOneWithAWildIndexDoesNot) {
  for (const char* game : {"modern", "bocage", "antiquity"}) {
    const formats::Pack pack{must(project::load_template(game))};
    runtime::Run run(must(link_mission(pack, list_missions(pack)[1].name)), 1, 1);
    run.issue_bot();
    for (int tick = 1; tick <= 3000; ++tick) {
      run.step();
      if (tick % 150 != 0) continue;
      EXPECT_EQ(error_of(net::decode_run(net::encode_run(run), run.stage())), "no error") << game;
    }
    runtime::Run::Bookmark wild = run.bookmark();
    wild.state.strikes.push_back({.ability = 999});
    run.go_to(wild);
    EXPECT_THAT(error_of(net::decode_run(net::encode_run(run), run.stage())), HasSubstr("strikes"));
  }
}

TEST(Lobby, ComparesContentAndKeepsThePasswordOffTheLine) {
  Table table(tank_game(), {"Ann", "open sesame"});
  const formats::Pack other =
      tank_game(6, "{'op':'add','kind':'mod','name':'big_guns','fields':{'version':'2.1'}}");
  EXPECT_EQ(table.join("Bob", "wrong").fate(), Reason::password);
  EXPECT_EQ(explain(table.join("Cat", "open sesame", &other).session->room().ended.value()),
            "The host's game differs from yours. Its mods: none. Yours: big_guns 2.1.");
  EXPECT_EQ(table.join("Dan", "open sesame").fate(), std::nullopt);
  for (const Bytes& sent : table.overheard)
    EXPECT_THAT(std::string(formats::as_text(sent)), testing::Not(HasSubstr("sesame")));

  // What one caller proved is no use to another.
  const Bytes hello = table.overheard.back();
  table.host->connected(50);
  table.host->received(50, hello);
  EXPECT_EQ(
      std::get<net::Farewell>(*net::decode_to_guest(table.host->take_parcels()[1].bytes)).reason,
      Reason::password);
}

TEST(Lobby, SeatsEightAndEightMoreAndWaitsUntilAllAreReady) {
  Table table;
  table.host->set_plan({"raid"});
  for (int guest = 1; guest < 16; ++guest) table.join(fmt::format("Guest {}", guest));
  EXPECT_EQ(table.join("Late").fate(), Reason::full);
  const std::vector<net::Member> members = table.guests.front().session->room().members;
  EXPECT_EQ(std::ranges::count(members, std::optional<sim::TeamIndex>(), &net::Member::team), 8);
  EXPECT_EQ(error_of(table.host->start(1)), "Guest 1 is not ready.");
  table.host->remove("Guest 1");
  table.start();
  EXPECT_EQ(table.guests.front().fate(), Reason::removed);
}

TEST(Lobby, RemarksGoToAllOrToAllies) {
  Table table;
  table.host->set_plan({"clash", {.teams = {{.side = 0}, {.side = 0}, {.side = 1}}}});
  const Machine &bob = table.join("Bob"), &cat = table.join("Cat");
  table.start();
  for (const Machine* guest : {&bob, &cat}) std::ignore = guest->session->take_news();
  table.host->say("go {left}", true);
  table.host->say("γεια\x1b\xff %s", false);
  table.pass(100ms);
  EXPECT_THAT(bob.session->take_news(), ElementsAre("Ann (to allies): go {left}", "Ann: γεια %s"));
  EXPECT_THAT(cat.session->take_news(), ElementsAre("Ann: γεια %s"));
  EXPECT_EQ(net::plain_text("αβγ", 5), "αβ");
}

}  // namespace
}  // namespace sandtable::tests

#include <gmock/gmock.h>

#include "runtime/match/headless.hpp"
#include "runtime/match/match.hpp"
#include "runtime/net/connection.hpp"
#include "runtime/net/unattended.hpp"
#include "tests/net/table.hpp"

namespace sandtable::tests {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

void expect_in_step(Table& table, std::initializer_list<const Machine*> guests) {
  table.settle();
  for (const Machine* guest : guests) {
    EXPECT_EQ(guest->fate(), std::nullopt);
    EXPECT_EQ(guest->simulation().tick().raw, table.home.simulation().tick().raw);
    EXPECT_EQ(guest->simulation().hash(), table.home.simulation().hash());
  }
}

void skirmish(Table& table, int seconds) {
  for (int round = 0; round < 2 * seconds; ++round) {
    const auto give = [&](Machine& machine) {
      if (machine.run && machine.run->stage().seat)
        machine.local.commands.push_back(net::random_command(
            machine.simulation(), *machine.run->stage().seat, round * 100 + machine.peer));
    };
    give(table.home);
    std::ranges::for_each(table.guests, give);
    table.pass(500ms);
  }
}

sim::Control control_of(const Table& table, sim::TeamIndex team) {
  return table.home.simulation().state().teams[team].control;
}

sim::Order move(const Machine& machine, sim::TeamIndex team) {
  return {sim::OrderKind::move, team, machine.army(team), {sim::metres(50), sim::metres(50)}};
}

TEST(NetworkMatch, StaysInStepAndAtFullSpeedOverABadLine) {
  Table table;
  table.latency = 150ms;
  table.jitter = 60ms;
  table.loss_percent = 5;
  const Machine &bob = table.join("Bob"), &cat = table.join("Cat"), &dan = table.join("Dan");
  table.start();
  const sim::Ticks began = table.home.simulation().tick();
  skirmish(table, 40);
  EXPECT_NEAR((table.home.simulation().tick() - began).raw, 800, 2);
  EXPECT_LT((table.home.simulation().tick() - bob.simulation().tick()).raw, 14);
  EXPECT_EQ(dan.session->role(), runtime::Lockstep::Role::spectator);
  expect_in_step(table, {&bob, &cat, &dan});

  const formats::Replay replay = bob.run->replay();
  EXPECT_GT(replay.commands.size(), 220U);
  EXPECT_TRUE(replay == table.home.run->replay());
  EXPECT_THAT(
      runtime::check_replay(must(link_mission(table.pack, "clash", replay.setup)), replay, {})
          .faults,
      testing::IsEmpty());
}

TEST(NetworkMatch, TheDelayFollowsTheLineAndIsTheSameForTheHost) {
  Table table;
  const Machine& bob = table.join("Bob");
  table.start();
  table.pass(5s);
  EXPECT_LE(bob.session->bulletin().delay_ms, 100);
  table.latency = 200ms;
  table.pass(10s);
  const int delay = bob.session->bulletin().delay_ms;
  EXPECT_NEAR(delay, 450, 100);
  const sim::Ticks given = table.home.simulation().tick();
  table.home.local.commands.emplace_back(move(table.home, 0));
  table.pass(1s);
  EXPECT_NEAR((table.home.run->log().commands.back().tick - given).raw * 50, delay, 50);
  table.latency = 10ms;
  table.pass(15s);
  EXPECT_LE(bob.session->bulletin().delay_ms, 150);
}

TEST(NetworkMatch, TheAiStandsInUntilADroppedPlayerIsBack) {
  Table table;
  Machine &bob = table.join("Bob"), &cat = table.join("Cat");
  table.start();
  skirmish(table, 3);
  table.cut(bob);
  skirmish(table, 5);
  EXPECT_EQ(control_of(table, 1), sim::Control::ai);
  EXPECT_EQ(bob.fate(), Reason::lost);
  const Machine& stranger = table.join("Eve");
  table.pass(3s);
  EXPECT_EQ(stranger.run->stage().seat, std::nullopt);
  EXPECT_EQ(control_of(table, 1), sim::Control::ai);

  const Machine& back = table.join("Bob");
  skirmish(table, 5);
  EXPECT_EQ(back.run->stage().seat, 1);
  EXPECT_EQ(control_of(table, 1), sim::Control::player);
  expect_in_step(table, {&back, &cat, &stranger});
  EXPECT_TRUE(back.run->replay() == table.home.run->replay());
  EXPECT_THAT(cat.session->take_news(), testing::Contains("Bob is back in command."));
}

TEST(NetworkMatch, WaitsForASlowPlayerButNotForEver) {
  Table table;
  Machine &bob = table.join("Bob"), &cat = table.join("Cat");
  table.start();
  bob.local.held = true;
  table.pass(1s);
  const sim::Ticks held_at = table.home.simulation().tick();
  table.pass(40s);
  EXPECT_EQ(table.home.simulation().tick(), held_at);
  EXPECT_EQ(cat.session->bulletin().holdup, "Waiting for Bob");
  bob.local.held = false;
  table.pass(1s);
  bob.frozen = true;
  table.pass(20s);
  EXPECT_EQ(bob.fate(), Reason::too_slow);
  EXPECT_EQ(control_of(table, 1), sim::Control::ai);
  EXPECT_EQ(cat.session->bulletin().holdup, "");
}

TEST(NetworkMatch, AnyPlayerPausesForAWhileAndOnlyTheHostSetsTheSpeed) {
  Table table;
  Machine& bob = table.join("Bob");
  table.start();
  bob.session->set_paused(true);
  table.pass(1s);
  const sim::Ticks paused_at = table.home.simulation().tick();
  table.pass(100s);
  EXPECT_EQ(table.home.simulation().tick(), paused_at);
  EXPECT_EQ(table.host->bulletin().holdup, "Paused by Bob");
  table.pass(21s);
  const sim::Ticks resumed = bob.simulation().tick();
  bob.local.speed = 8;
  table.home.local.speed = 2;
  table.pass(5s);
  EXPECT_NEAR((bob.simulation().tick() - resumed).raw, 200, 10);
}

TEST(NetworkMatch, PeopleShareATeamOrTakeAnAllyInACampaign) {
  Table table;
  table.host->set_plan({"raid"});
  Machine &bob = table.join("Bob"), &cat = table.join("Cat");
  cat.session->choose({2});  // the enemy
  table.start();
  EXPECT_EQ(bob.run->stage().seat, 1);
  EXPECT_EQ(cat.run->stage().seat, 0);
  skirmish(table, 3);
  table.cut(cat);
  table.pass(1s);
  EXPECT_EQ(control_of(table, 0), sim::Control::player);
  expect_in_step(table, {&bob});
}

TEST(NetworkMatch, GoesOnWithoutTheFirstPlayerAndGivesEachItsOwnOutcome) {
  const formats::Setup three{
      .teams = std::vector<formats::TeamChoice>(3, {.control = sim::Control::player})};
  runtime::Run run(must(link_mission(tank_game(), "clash", three)), 1, 1);
  const auto wipe_out = [&](sim::TeamIndex team) {
    runtime::Run::Bookmark state = run.bookmark();
    for (sim::Row row = 0; row < state.state.units.rows(); ++row) {
      if (state.state.units.team[row] == team) state.state.units.health[row] = {};
    }
    state.state.teams[team].strength = 0;
    run.go_to(state);
    run.step();
  };
  wipe_out(0);
  EXPECT_EQ(run.simulation().outcome(), sim::Outcome::undecided);
  EXPECT_EQ(run.simulation().verdict_for(0).first, sim::Outcome::defeat);
  EXPECT_EQ(run.simulation().verdict_for(1).first, sim::Outcome::undecided);
  wipe_out(1);
  EXPECT_EQ(run.simulation().outcome(), sim::Outcome::defeat);
  EXPECT_EQ(run.simulation().verdict_for(1).first, sim::Outcome::defeat);
  EXPECT_EQ(run.simulation().verdict_for(2).first, sim::Outcome::victory);
}

TEST(NetworkMatch, ADesyncStopsItWithTheTickAndFieldUnlessASpectatorHasIt) {
  Table table;
  Machine &bob = table.join("Bob"), &cat = table.join("Cat"), &dan = table.join("Dan");
  table.start();
  corrupt(*dan.run);
  table.pass(1s);
  EXPECT_EQ(dan.fate(), Reason::desync);
  expect_in_step(table, {&bob, &cat});

  const std::string expected =
      fmt::format("The match went differently for Bob at tick {}, in units.kills.",
                  bob.simulation().tick().raw + 1);
  corrupt(*bob.run);
  table.pass(1s);
  for (const Machine* machine : {&table.home, &bob, &cat})
    EXPECT_EQ(explain(machine->session->room().ended.value()), expected);
  const sim::Ticks stopped = table.home.simulation().tick();
  table.pass(1s);
  EXPECT_EQ(table.home.simulation().tick(), stopped);
}

TEST(NetworkMatch, OrdersToTenThousandUnitsStayWithinTheBudget) {
  Table table(tank_game(20'000));
  table.host->choose({1});
  Machine& bob = table.join("Bob");
  table.start();
  const std::vector<sim::UnitId> army = bob.army(0);
  const auto halt = [&](std::uint64_t pick) {
    sim::Order order{sim::OrderKind::hold, 0};
    std::ranges::copy_if(army, std::back_inserter(order.units),
                         [&](sim::UnitId id) { return sim::random_bits(pick, id) % 2 == 0; });
    return order;
  };
  net::Selections selections;
  EXPECT_LT(selections.pack(move(bob, 0), bob.simulation()).units.size(), 10U);
  EXPECT_LT(selections.pack(halt(0), bob.simulation()).units.size(), 4200U);

  // The same scattered half of the army, ten times a second.
  bob.traffic = 0;
  for (int order = 0; order < 20; ++order) {
    bob.local.commands.emplace_back(halt(0));
    table.pass(100ms);
  }
  table.pass(200ms);
  EXPECT_EQ(table.home.run->log().commands.size(), 20U);
  EXPECT_LT(bob.traffic, 2U * 10 << 10);
  EXPECT_EQ(std::get<sim::Order>(bob.run->log().commands.back().command).units, halt(0).units);

  // Another half each time. They wait their turn, during a pause too.
  table.host->set_paused(true);
  bob.traffic = 0;
  for (int order = 1; order <= 60; ++order) bob.local.commands.emplace_back(halt(order));
  table.pass(20s);
  EXPECT_LT(bob.traffic, 20U * 3 << 10);
  EXPECT_EQ(bob.fate(), std::nullopt);
}

TEST(NetworkMatch, AnOrderMissesAUnitThatIsBornWhileItTravels) {
  const Machine machine{.run = runtime::Run(must(link_mission(tank_game(), "clash")), 1, 1)};
  const runtime::Run& run = *machine.run;
  sim::Order order = move(machine, 0);
  net::Selections selections;
  const net::PackedCommand packed = selections.pack(order, run.simulation());
  const sim::Row newborn = *run.simulation().row_of(order.units[2]);
  order.units.erase(order.units.begin() + 2);
  EXPECT_TRUE(selections.unpack(packed, run.simulation(), [&](sim::Row row) {
    return row == newborn;
  }) == sim::Command(order));
}

TEST(Review, AReviewerIsSentTheGameAndFollowsRewindsAndRestarts) {
  Table table(tank_game(), {.name = "Author", .review = true});
  const auto play = [&](const char* mission) {
    const runtime::Playable playable = must(runtime::make_playable(table.pack, mission, {}));
    table.host->present(playable);
    table.home.run.emplace(playable.stage, 9, 1);
    table.home.local.jumped = true;
  };
  play("clash");
  table.pass(1s);
  const runtime::Run::Bookmark earlier = table.home.run->bookmark();
  const formats::Pack nothing;
  const Machine& reviewer = table.join("Rev", {}, &nothing);
  table.home.local.commands = {sim::Spawn{0, 0, {sim::metres(9), sim::metres(9)}},
                               move(table.home, 0)};
  table.pass(2s);
  expect_in_step(table, {&reviewer});
  EXPECT_EQ(reviewer.army(0).size(), 7U);
  EXPECT_EQ(reviewer.session->bulletin().holdup, "Paused by Author");

  table.home.run->go_to(earlier);
  table.home.local.jumped = true;
  table.pass(1s);
  expect_in_step(table, {&reviewer});
  EXPECT_EQ(reviewer.army(0).size(), 6U);

  play("raid");
  table.pass(1s);
  expect_in_step(table, {&reviewer});
  EXPECT_EQ(reviewer.run->stage().mission, "raid");
}

TEST(Connection, CarriesAMatchBetweenTwoThreadedMatches) {
  const formats::Pack pack = tank_game();
  const auto host =
      std::make_shared<net::Host>(pack, net::HostOptions{"Ann", {}, false, sim::Ticks{120}});
  host->set_plan({"clash"});
  const auto listening = must(net::Connection::listen(host, "127.0.0.1:0"));
  EXPECT_THAT(error_of(net::Connection::listen(host, listening->address())), HasSubstr("in use"));
  EXPECT_THAT(error_of(net::Connection::dial(host, "127.0.0.1:99999")), HasSubstr("port"));
  const auto guest = std::make_shared<net::Guest>(pack, net::GuestOptions{"Bob"});
  const auto dialled = must(net::Connection::dial(guest, listening->address()));
  ASSERT_TRUE(comes_true([&] { return guest->room().me.has_value(); }));
  guest->choose({1, {}, true});
  ASSERT_TRUE(comes_true([&] { return host->obstacle().empty(); }));

  runtime::Match ours(must(host->start(3)).playable.stage, {.seed = 3, .lockstep = host});
  ours.set_speed(8);
  std::optional<net::Kickoff> kickoff;
  ASSERT_TRUE(comes_true([&] { return kickoff || (kickoff = guest->take_kickoff()); }));
  runtime::Match theirs(kickoff->playable.stage,
                        {.seed = kickoff->seed, .start_paused = true, .lockstep = guest});
  theirs.issue(sim::Order{.team = 1});
  theirs.set_paused(false);
  ASSERT_TRUE(comes_true([&] { return guest->room().ended.has_value(); }));
  EXPECT_EQ(guest->room().ended->reason, Reason::finished);
  EXPECT_EQ(theirs.replay().checkpoints.back().tick.raw, 120);
  EXPECT_TRUE(theirs.replay() == ours.replay());
  EXPECT_FALSE(ours.now().frame->last_refused) << "the guest's refusal is its own";
}

}  // namespace
}  // namespace sandtable::tests

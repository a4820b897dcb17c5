#include <gmock/gmock.h>

#include <thread>

#include "runtime/hud/options.hpp"
#include "runtime/hud/wording.hpp"
#include "tests/scenes/scenes.hpp"

namespace sandtable::tests {
namespace {

using namespace runtime;
using namespace testing;

constexpr sim::TypeIndex bridge = 7;
constexpr sim::Goods gold(int amount) { return {sim::one_unit * amount}; }

// A bunker that makes, builds and researches everything, beside a river.
class Economy : public Test {
 protected:
  Economy() {
    sim::Scenario& rules = battle.scenario;
    battle.paint({40, 0, 44, 64}, surface::water);
    rules.surfaces[surface::water].water = true;
    rules.teams[0].control = sim::Control::player;
    rules.teams[0].stock = gold(500);
    rules.resources = {{}, {.buy_price = sim::one_unit * 2}};
    rules.game.currency = 0;
    rules.types.push_back(
        {.radius = sim::metres(4), .structure = true, .cost = gold(10), .deck = surface::road});
    rules.types[type::tank].cost = gold(100);
    rules.types[type::giant].needs.technology = 0;
    rules.types[type::bunker].cost = gold(50);
    rules.types[type::bunker].makes = {type::tank, type::giant, type::bunker, bridge};
    rules.types[type::bunker].researches = rules.types[type::bunker].market = true;
    rules.technologies = {{.cost = gold(30)}};
    rules.abilities = {
        {.cooldown = sim::seconds(10'000), .radius = sim::metres(20), .damage{5000}}};
    battle.place(type::truck, 1, at(240, 240));
  }

  void start(bool arena = false) {
    formats::Stage stage = stage_of(battle);
    stage.types.push_back({"bridge", "Bridge", art_index("bridge")});
    stage.teams.resize(battle.scenario.teams.size(), {"Ally"});
    stage.resources = {{"gold", "Gold"}, {"wood", "Wood"}};
    stage.technologies = {{"giants", "Giants"}};
    stage.abilities = {{"strike", "Strike"}};
    game.emplace(std::make_shared<formats::Stage>(std::move(stage)),
                 MatchOptions{.threads = 1, .arena = arena}, view);
    game->match().set_speed(32);
    game->commander().selection().select(base);
  }

  Option option(Page page, std::string_view title) {
    const std::vector<Option> options = options_on(page, *game);
    return options.at(std::ranges::find(options, title, &Option::title) - options.begin());
  }
  void point(PointerAction action, sim::Point where, Button button = Button::left) {
    game->pointer({.action = action, .button = button, .ground = where});
    game->update();
  }
  bool eventually(const std::function<bool()>& holds) {
    for (int wait = 0; wait < 2000 && !holds(); ++wait) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
      game->update();
    }
    return holds();
  }
  auto count(sim::TypeIndex type) {
    return std::ranges::count(game->scene().frame->units, type, &UnitView::type);
  }
  std::string stock(std::size_t resource = 0) {
    return amount_text(game->scene().frame->economy.status.stock[resource]);
  }

  Battle battle{64, 64};
  sim::UnitId base = battle.place(type::bunker, 0, at(120, 100));
  Viewpoint view{.width = 1280, .height = 720};
  std::optional<Game> game;
};

TEST_F(Economy, PagesFollowTheSelection) {
  start();
  EXPECT_THAT(pages_of(*game), ElementsAre(Page::produce, Page::build, Page::research,
                                           Page::abilities, Page::market));
  game->commander().selection().clear();
  EXPECT_THAT(pages_of(*game), ElementsAre(Page::abilities, Page::market));
}

TEST_F(Economy, ResearchOpensWhatSaidItNeededIt) {
  start();
  EXPECT_EQ(option(Page::produce, "Giant").obstacle, "Needs research: Giants.");
  option(Page::research, "Giants").run();
  EXPECT_TRUE(eventually([&] { return option(Page::produce, "Giant").obstacle.empty(); }));
  EXPECT_EQ(stock(), "470");
}

TEST_F(Economy, ThePanelCountsResearchButAnOldUnitKeepsItsSpeed) {
  sim::Scenario& rules = battle.scenario;
  rules.types[type::tank].weapons.at(0).damage = {40};
  rules.types[type::tank].speed = {500};
  rules.technologies[0].modifiers = {{sim::Stat::damage, {250}}, {sim::Stat::speed, {1000}}};
  const sim::UnitId old = battle.place(type::tank, 0, at(20, 20));
  start();
  const auto facts = [&](bool of_old) {
    const UnitView& unit = *std::ranges::find_if(
        game->scene().frame->units,
        [&](const UnitView& one) { return one.type == type::tank && (one.id == old) == of_old; });
    return unit_facts(*game->scene().stage, unit, game->ratings().of(unit));
  };
  EXPECT_THAT(facts(true), HasSubstr("Damage\u00a040"));
  EXPECT_THAT(option(Page::research, "Giants").help,
              AllOf(HasSubstr("Damage +25%"), HasSubstr("Leads to Giant")));
  option(Page::research, "Giants").run();
  ASSERT_TRUE(eventually([&] { return option(Page::research, "Giants").note == "Known"; }));
  option(Page::produce, "Tank").run();
  ASSERT_TRUE(eventually([&] { return count(type::tank) == 2; }));
  EXPECT_THAT(facts(true), AllOf(HasSubstr("Damage\u00a050"), HasSubstr("Speed\u00a010\u00a0")));
  EXPECT_THAT(facts(false), HasSubstr("Speed\u00a020\u00a0"));
}

TEST_F(Economy, JobsCancelledInAPauseAreThoseThatWereClicked) {
  battle.scenario.types[type::tank].build_time = sim::seconds(10'000);
  battle.scenario.technologies[0].time = sim::seconds(10'000);
  start();
  const auto maker = [&] {
    return *std::ranges::find(game->scene().frame->units, base, &UnitView::id);
  };
  option(Page::produce, "Tank").run();
  option(Page::produce, "Tank").run();
  option(Page::research, "Giants").run();
  ASSERT_TRUE(eventually([&] { return game->planner().jobs_of(maker()).size() == 3; }));
  EXPECT_EQ(option(Page::research, "Giants").note, "Under way");
  game->match().set_paused(true);
  game->planner().cancel(maker(), 0);
  EXPECT_EQ(game->planner().jobs_of(maker()).at(1).kind, sim::JobKind::technology);
  game->planner().cancel(maker(), 1);
  game->match().set_paused(false);
  EXPECT_TRUE(eventually([&] { return stock() == "400"; }));
}

TEST_F(Economy, ADesignAboveTheAllysTierCanBeLicensed) {
  sim::Scenario& rules = battle.scenario;
  rules.teams.push_back({.side = rules.teams[0].side});
  rules.teams[0].tier = rules.types[type::tank].needs.tier = 2;
  rules.types[type::bunker].licenses = true;
  start();
  EXPECT_EQ(option(Page::licences, "Giant").obstacle, "Needs research: Giants.");
  option(Page::licences, "Tank").run();
  EXPECT_TRUE(eventually([&] { return option(Page::licences, "Tank").note == "Has it"; }));
}

TEST_F(Economy, ANewUnitGoesToTheRallyPoint) {
  start();
  point(PointerAction::press, at(40, 40), Button::right);
  EXPECT_EQ(option(Page::produce, "Tank").note, "100G");
  option(Page::produce, "Tank").run();
  EXPECT_TRUE(eventually([&] {
    return std::ranges::any_of(game->scene().figures,
                               [](const Figure& figure) { return figure.at.x < sim::metres(50); });
  }));
}

TEST_F(Economy, AGhostSaysWhyASiteIsRefusedAndCostsNothing) {
  start();
  option(Page::build, "Bunker").run();
  point(PointerAction::press, at(168, 100));
  EXPECT_EQ(game->scene().figures.back().presence, Presence::refused);
  EXPECT_EQ(game->scene().marks.labels.at(0).text, sim::reason(sim::Refusal::impassable_surface));
  point(PointerAction::move, at(90, 100));
  EXPECT_EQ(game->scene().figures.back().presence, Presence::ghost);
  point(PointerAction::press, at(90, 100));
  EXPECT_TRUE(eventually([&] { return count(type::bunker) == 2; }));
  EXPECT_EQ(stock(), "450");
  EXPECT_FALSE(game->planner().aim());
}

TEST_F(Economy, ABridgeTakesAClickOnEachBank) {
  start();
  option(Page::build, "Bridge").run();
  point(PointerAction::press, at(150, 100));
  EXPECT_THAT(game->planner().prompt(), HasSubstr("far bank"));
  point(PointerAction::press, at(190, 100));
  EXPECT_TRUE(eventually([&] { return count(bridge) == 2; }));
}

TEST_F(Economy, AnAbilityStrikesAndThenMustWait) {
  start();
  EXPECT_THAT(option(Page::abilities, "Strike").help, HasSubstr("5000 damage to enemies"));
  option(Page::market, "Buy 50 Wood").run();
  option(Page::abilities, "Strike").run();
  point(PointerAction::press, at(240, 240));
  EXPECT_TRUE(eventually([&] { return game->over(); }));
  EXPECT_EQ(option(Page::abilities, "Strike").obstacle, "Not ready yet.");
  EXPECT_EQ(stock(), "400");
  EXPECT_EQ(stock(1), "50");
}

TEST_F(Economy, TheArenaDropsTwoForcesAndSetsThemFighting) {
  start(true);
  option(Page::drop, "Tank").run();
  point(PointerAction::press, at(60, 30));
  option(Page::drop, "Team").run();
  option(Page::drop, "Soldier").run();
  point(PointerAction::press, at(60, 220));
  EXPECT_TRUE(eventually([&] { return count(type::tank) == 10 && count(type::soldier) == 10; }));
  option(Page::arena, "Fight").run();
  EXPECT_TRUE(eventually([&] { return count(type::soldier) < 10; }));
  EXPECT_FALSE(game->over());
  EXPECT_EQ(option(Page::arena, "Side").note, "1, alone");
  option(Page::arena, "Side").run();
  EXPECT_TRUE(eventually([&] { return option(Page::arena, "Side").note == "0, with Blue"; }));
}

TEST_F(Economy, EachUnpaidCrowdHasOneCaption) {
  battle.scenario.types[type::truck].upkeep = gold(1000);
  for (const int z : {20, 200}) {
    for (int index = 0; index < 20; ++index)
      battle.place(type::truck, 0, at(20 + index % 5 * 4, z + index / 5 * 4));
  }
  start();
  EXPECT_TRUE(eventually([&] { return !game->scene().marks.labels.empty(); }));
  EXPECT_THAT(game->scene().marks.labels,
              ElementsAre(Field(&Label::text, "Unpaid"), Field(&Label::text, "Unpaid")));
}

}  // namespace
}  // namespace sandtable::tests

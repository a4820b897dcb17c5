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
}

}  // namespace
}  // namespace sandtable::tests

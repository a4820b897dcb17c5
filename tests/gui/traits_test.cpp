#include "sim/orders/refusal.hpp"
#include "tests/gui/studio_test.hpp"

// Making a game's rules, and placing what they allow.
namespace sandtable::tests {
namespace {

using namespace ::testing;
using Traits = StudioTest;

TEST_F(Traits, ANewResourceBecomesTheCostOfAUnit) {
  create_plain();
  launch();
  choose("project bar/add", "New resource");
  await("inspector/subject", "resource");
  enter("inspector/name", "gold");
  enter("project search", "tank");
  click("project/unit_type tank");
  await("inspector/subject", "tank");
  EXPECT_FALSE(shows("inspector/cost"));
  enter("inspector search", "cost");
  click("inspector/cost");
  click("inspector/Add");
  enter("inspector/cost.0.amount", "12,5");
  click("inspector/cost.0.resource");
  key("Down");
  key("Return");
  await("inspector/cost.0", "gold, 12.5");
  desktop.shot("traits");
  const formats::Content content = stored();
  EXPECT_THAT(
      content.named<formats::UnitType>("tank")->terms.cost,
      ElementsAre(Field(&formats::Good::resource, content.named<formats::Resource>("gold")->id)));

  menu("Add", "Add an objective: survive");
  await("inspector/deadline", "300");
  EXPECT_EQ(value("inspector/type"), "survive");
}

TEST_F(Traits, BridgesSitesAndCoverFollowTheGamesRules) {
  create_plain(R"(
{"op":"add","kind":"surface","name":"deck","fields":{"level":true}}
{"op":"add","kind":"surface","name":"trench","fields":{"cover":50,"buildable":false}}
{"op":"add","kind":"unit_type","name":"bridge","fields":{"structure":true,"radius":4,"deck":"deck"}}
{"op":"add","kind":"unit_type","name":"headquarters","fields":{"structure":true,"radius":6}}
{"op":"paint","map":"plain","rect":[120,0,144,256],"surface":"deep_water"}
{"op":"paint","map":"plain","rect":[30,160,80,210],"surface":"trench"}
{"op":"place","mission":"clash","type":"tank","team":1,"at":[220,40]})");
  launch();
  key("u");
  click("tool/unit bridge");
  click_ground({100, 100});
  await("status/message", "Click the far bank");
  click_ground({165, 100});
  await_step("Place 3 × bridge");
  click("tool/unit tank");
  click_ground({132, 100});
  await_step("Place tank");
  click("tool/unit headquarters");
  desktop.move(ground({55, 185}));
  await("view/label", std::string(sim::reason(sim::Refusal::not_buildable)));

  key("l");
  drag_ground({{80, 100}, {180, 100}});
  await("status/message", ContainsRegex("tank: (9|10)[0-9] m"));
  const ScreenPoint trench = ground({55, 185});
  const auto colour = [&] { return desktop.colours({trench.x - 3, trench.y - 3}, {6, 6}, 1); };
  choose("view bar/Overlay", "Cover");
  wait_until("blue shelter", [&] { return colour()[2] > colour()[0] + 40; });
  choose("view bar/Overlay", "Buildable ground");
  wait_until("a red site", [&] { return colour()[0] > colour()[1] + 60; });
  desktop.shot("buildable");

  // An arena has no fog.
  click("toolbar/play.arena");
  await("fog", "false");
}

}  // namespace
}  // namespace sandtable::tests

#include <fstream>

#include "formats/base/files.hpp"
#include "tests/gui/studio_test.hpp"

namespace sandtable::tests {
namespace {

using formats::UnitType;
using testing::HasSubstr;

class RulesTables : public StudioTest {
 protected:
  void open_rules() {
    create("blank", R"(
{"op":"art","art":"rock"}
{"op":"add","kind":"unit_type","name":"aircraft","fields":{"health":160}}
{"op":"add","kind":"unit_type","name":"factory","fields":{"health":2000}}
{"op":"add","kind":"unit_type","name":"infantry","fields":{"health":90}}
{"op":"add","kind":"unit_type","name":"tank","fields":{"title":"Tank","health":320,"speed":8}}
{"op":"add","kind":"unit_type","name":"truck","fields":{"health":300,"movement":"wheeled"}})");
    launch();
    click("toolbar/workspace.rules");
    await("table/tank/health", "320");
  }
  void type_into(const std::string& cell, const std::string& text) {
    click("table/" + cell);
    desktop.type(text);
    key("Return");
  }
  [[nodiscard]] bool above(const std::string& first, const std::string& second) {
    return find("table/" + first + "/name").corner.y < find("table/" + second + "/name").corner.y;
  }
};

TEST_F(RulesTables, CellsAreEditedSortedAndUndone) {
  open_rules();
  type_into("tank/speed", "9,5");
  await("table/tank/speed", "9.5");
  EXPECT_EQ(stored().named<UnitType>("tank")->speed.raw, 475);
  type_into("truck/title", "Supply lorry");
  await("table/truck/title", "Supply lorry");

  click("table/tank/health");
  desktop.holding("ctrl", [&] { click("table/truck/health"); });
  desktop.type("77");
  key("Return");
  await("table/tank/health", "77");
  await("table/truck/health", "77");
  key("ctrl+z");
  await("table/truck/health", "300");

  click("table/truck/model", MouseButton::left, 2);
  take("rock");
  await("table/truck/model", "rock");

  EXPECT_TRUE(above("aircraft", "infantry"));
  click("table/heading/health");
  wait_until("rising health", [&] { return above("infantry", "aircraft"); });
  EXPECT_TRUE(above("tank", "factory"));
  click("table/heading/health");
  wait_until("falling health", [&] { return above("factory", "tank"); });
  desktop.shot("rules");

  choose("rules/columns", "Combat");
  await_gone("table/tank/health");
  type_into("tank/weapons.1.damage", "35");
  await("table/tank/weapons.1.range", "100");
  desktop.shot("rules_combat");
  choose("rules/columns", "General");

  type_into("tank/health", "lots");
  await_dialog("That could not be done");
  EXPECT_EQ(stored().named<UnitType>("tank")->health.raw, 320);
}

TEST_F(RulesTables, RowsAreDuplicatedTracedAndDeleted) {
  open_rules();
  click("table/truck/name");
  click("rules/edit.duplicate");
  await("table/truck_2/health", "300");
  type_into("truck_2/name", "bus");
  await("table/bus/health", "300");

  click("kinds/movement_class");
  click("table/wheeled/name");
  click("rules/uses");
  await("uses/1", HasSubstr("(movement)"));
  desktop.shot("rules_uses");
  click("rules/edit.delete");
  await_dialog("Delete wheeled?");
  confirm("Cancel");
  click("uses/0");
  await("table/bus/movement", "wheeled");

  enter("rules search", "bu");
  await_gone("table/tank/name");
  click("table/bus/name");
  click("rules/edit.delete");
  await_gone("table/bus/name");
  EXPECT_EQ(stored().named<UnitType>("bus"), nullptr);
  click("kinds/surface");
  click("rules/add");
  await("table/surface/texture", "soil");
  desktop.shot("rules_surfaces");
}

TEST_F(RulesTables, ATableGoesToASpreadsheetAndBack) {
  open_rules();
  click("rules/export");
  choose_file("Export CSV", folder / "units.csv");
  wait_until("the export", [&] { return exists(folder / "units.csv"); });
  EXPECT_THAT(std::string(formats::as_text(formats::read_file(folder / "units.csv").value())),
              testing::ContainsRegex("tank,Tank,+320,8,"));

  std::ofstream(folder / "saved.csv") << "Name;Speed\r\ntank;7,5\r\njeep;20\r\n";
  click("rules/import");
  choose_file("Import CSV", folder / "saved.csv");
  await("table/tank/speed", "7.5");
  await("table/jeep/speed", "20");
  EXPECT_EQ(steps(), 1);
}

}  // namespace
}  // namespace sandtable::tests

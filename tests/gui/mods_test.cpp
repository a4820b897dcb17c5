#include "tests/gui/studio_test.hpp"

namespace sandtable::tests {
namespace {

using Modding = StudioTest;

TEST_F(Modding, AModIsMadeFromAPackShowsWhatItOverridesAndIsBuilt) {
  create_plain(R"({"op":"place","mission":"clash","type":"tank","team":0,"at":[60,60]}
{"op":"place","mission":"clash","type":"tank","team":1,"at":[200,200]})");
  const std::filesystem::path here = project.parent_path();
  ASSERT_EQ(command_line({"build", project, "-o", here / "game.pack"}).status, 0);
  launch();
  menu("File", "New mod…");
  choose_file("The game to change", here / "game.pack");
  project = here / "tough.sandtable";
  choose_file("New project", project);
  await("mod/tough", "Manifest");

  click("project/Unit types");
  click("project/unit_type tank");
  enter("inspector/health", "777");
  await("mod/tank", "Health");
  click("inspector/health");
  find("inspector/Revert");
  desktop.shot("mod");
  key("Escape");
  menu("File", "Build a pack for players…");
  choose_file("Build a pack", here / "tough.stmod");
  await("status/message", testing::HasSubstr("tough.stmod"));
  click("mod/tank revert");
  await_gone("mod/tank");
  EXPECT_NE(stored().named<formats::UnitType>("tank")->health.raw, 777);
}

}  // namespace
}  // namespace sandtable::tests

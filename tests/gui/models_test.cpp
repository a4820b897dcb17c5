#include "formats/base/files.hpp"
#include "formats/model/import.hpp"
#include "project/art/art.hpp"
#include "tests/gui/studio_test.hpp"

// The model viewer.
namespace sandtable::tests {
namespace {

using namespace ::testing;

class ModelViewer : public StudioTest {
 protected:
  std::vector<int> picture() {
    const Control view = find("model view");
    return desktop.colours(view.corner, view.size, 64);
  }
  // Rough and smooth pictures of one scene differ a little, so small changes do not count.
  void expect_change(const std::string& what, const std::function<void()>& action) {
    const std::vector<int> before = picture();
    action();
    wait_until(what, [&] {
      const std::vector<int> now = picture();
      int changed = 0;
      for (std::size_t at = 0; at < now.size(); ++at)
        changed += std::abs(now[at] - before[at]) > 24 ? 1 : 0;
      return changed > 8;
    });
  }
  void await_blue() {
    wait_until("the team's blue", [&] {
      const std::vector<int> levels = picture();
      int blue = 0;
      for (std::size_t at = 0; at < levels.size(); at += 3)
        blue += levels[at + 2] > levels[at] + 90 ? 1 : 0;
      return blue > 12;
    });
  }
  void export_art(std::string_view name) {
    ASSERT_TRUE(formats::write_file(source, *project::generate_art(name)));
  }
  static std::string triangles_of(std::string_view name) {
    return std::to_string(formats::summarise_model(*project::generate_art(name))->triangles);
  }
  formats::StoredModel model(std::string_view name) {
    return *stored().named<formats::StoredModel>(name);
  }

  std::filesystem::path source = folder / "walker.glb";
};

TEST_F(ModelViewer, ShowsAModelAndSetsHowTheGameUsesIt) {
  create_plain();
  launch();
  click("toolbar/workspace.models");
  choose("model/Model", "tank");
  await("model/Triangles", triangles_of("tank"));
  await("model/Turret", "By name: turret");
  await_blue();
  desktop.shot("model-viewer");
  expect_change("the turret to swing", [&] { enter("model/Aim turret", "-90"); });
  expect_change("another colour", [&] { choose("model/Team colour", "Team 1"); });
  expect_change("the wireframe", [&] { click("model/Wireframe"); });
  expect_change("an orbit", [&] {
    desktop.drag({find("model view").at(), find("model view").at(0.6), find("model view").at(0.7)});
  });
  EXPECT_EQ(steps(), 0);

  enter("model/Scale", "1,5");
  await_step("Set the scale of tank");
  click("model/Quarter turn");
  await_step("Set the facing of tank");
  choose("model/Turret", "hull");
  await_step("Set the turret of tank");
  EXPECT_EQ(model("tank").scale, formats::Scale{150'000});
  EXPECT_EQ(model("tank").turn, sim::degrees(90));
  EXPECT_EQ(model("tank").turret_node, "hull");
  click("toolbar/edit.undo");
  await("model/Turret", "By name: turret");
}

TEST_F(ModelViewer, ScrubsAClipAndFollowsItsSourceFile) {
  create_plain();
  export_art("infantry");
  launch();
  click("toolbar/file.import");
  choose_file("Import", source);
  await_step("Import walker");
  click("toolbar/workspace.models");
  await("model/Model", "walker");
  await_blue();
  choose("model/Clip", "walk");
  await("model/Time", Ne("0"));
  click("model/Play clip");
  enter("model/Time", "0.17");
  expect_change("the other stride", [&] { enter("model/Time", "0.52"); });

  ASSERT_TRUE(formats::write_file(source, formats::as_bytes("half a file")));
  await("status/message", AllOf(HasSubstr("kept"), HasSubstr("not a glTF model")));
  EXPECT_EQ(value("model/Triangles"), triangles_of("infantry"));
  export_art("house");
  await_step("Re-import walker");
  await("model/Triangles", triangles_of("house"));
  EXPECT_FALSE(shows("model/Time"));
}

}  // namespace
}  // namespace sandtable::tests

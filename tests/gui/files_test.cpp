#include <sched.h>

#include <cmath>

#include "formats/base/files.hpp"
#include "formats/heightmap/heightmap.hpp"
#include "project/art/art.hpp"
#include "tests/gui/studio_test.hpp"

// Opening, saving, importing and exporting.
namespace sandtable::tests {
namespace {

namespace fs = std::filesystem;
using namespace ::testing;

class Files : public StudioTest {
 protected:
  void start_import(const fs::path& file) {
    click("toolbar/file.import");
    choose_file("Import", file);
  }

  static Bytes bytes_of(const fs::path& file) { return *formats::read_file(file); }

  // Big-endian samples of `level` at each column and row.
  fs::path write_samples(const std::string& name, int width, int depth,
                         const std::function<int(int, int)>& level) {
    Bytes bytes;
    for (int index = 0; index < width * depth; ++index) {
      const int sample = level(index % width, index / width);
      bytes.insert(bytes.end(),
                   {static_cast<std::uint8_t>(sample >> 8), static_cast<std::uint8_t>(sample)});
    }
    EXPECT_TRUE(formats::write_file(folder / name, bytes));
    return folder / name;
  }
};

TEST_F(Files, SaveAsRescuesAnEditThatCannotBeWritten) {
  create_plain();
  launch();
  key("u");
  const Bytes before = bytes_of(project);
  Process rival({"sqlite3", project});
  rival.write_line("BEGIN IMMEDIATE; SELECT 'locked';");
  ASSERT_EQ(rival.read_line(), "locked");
  click_ground({100, 100});
  await("message/text", AllOf(HasSubstr("test.sandtable"), HasSubstr("Save As")));
  EXPECT_EQ(value("status/saved"), "Last change not saved");
  desktop.shot("not-saved");
  confirm("Save As…");
  choose_file("Save as", folder / "rescued");
  await("active", StartsWith("rescued"));
  await("status/saved", "Saved");
  EXPECT_TRUE(bytes_of(project) == before);
  project = folder / "rescued.sandtable";
  EXPECT_EQ(stored_units().size(), 1U);
}

TEST_F(Files, NothingIsReplacedUnaskedAndBadFilesChangeNothing) {
  create_plain();
  const fs::path other = folder / "other.sandtable", picture = folder / "plain.png";
  for (const fs::path& file : {other, picture})
    ASSERT_TRUE(formats::write_file(file, formats::as_bytes("precious")));
  EXPECT_EQ(run_program({program("sandtable-studio"), other}, desktop.environment).status, 2);
  launch();
  menu("File", "Export the heightmap…");
  choose_file("Export the heightmap", folder / "plain");
  await("message/text", HasSubstr("plain.png exists"));
  confirm("Cancel");
  key("ctrl+n");
  desktop.shot("start");
  click("start/new blank");
  choose_file("New project", folder / "other");
  await("message/text", HasSubstr("other.sandtable exists"));
  confirm("Cancel");

  click("start/file.open");
  choose_file("Open a project", other);
  await("message/text", HasSubstr("other.sandtable"));
  confirm("OK");
  start_import(picture);
  await("message/text", AllOf(HasSubstr("plain.png"), HasSubstr("PNG")));
  confirm("OK");
  for (const fs::path& file : {other, picture})
    EXPECT_EQ(formats::as_text(bytes_of(file)), "precious");
  EXPECT_EQ(steps(), 0);

  start_import(write_samples("plain.hgt", 9, 9, [](int x, int) { return x; }));
  await("options/Name", "plain_2");
  enter("options/Name", "plain");
  await("preview/caption", HasSubstr("already"));
  EXPECT_FALSE(screen()["button/Import"].enabled);
}

TEST_F(Files, ARawFileIsToldItsSizeAndByteOrder) {
  create("blank");
  launch();
  const auto level = [](int x, int z) {
    return static_cast<int>(30'000 + 9000 * std::sin(x / 9.0) + 131 * z);
  };
  start_import(write_samples("dunes.r16", 96, 50, level));
  await("preview/caption", HasSubstr("9600 bytes"));
  enter("options/File width", "96");
  enter("options/File depth", "40");
  await("preview/caption", AllOf(HasSubstr("7680"), HasSubstr("9600")));
  enter("options/File depth", "50");
  await("preview/caption", HasSubstr("big-endian"));
  click("options/Big-endian");
  enter("options/White is", "65,535");
  await("preview/caption", StartsWith("95 × 49 cells"));
  confirm("Import");
  await_step("Import dunes");
  const sim::Terrain terrain = stored_terrain("dunes");
  for (const sim::Cell corner : {sim::Cell{0, 0}, {95, 0}, {0, 49}, {95, 49}}) {
    EXPECT_EQ(terrain.height(corner).raw, level(corner.x, corner.z));
  }

  menu("File", "Export the heightmap…");
  choose_file("Export the heightmap", folder / "dunes.tif");
  await("status/message", "Wrote dunes.tif");
  const auto exported = formats::read_heightmap(folder / "dunes.tif");
  ASSERT_TRUE(exported);
  EXPECT_NEAR(exported->samples.back(), level(95, 49) / 1000.0, 1e-4);
}

TEST_F(Files, ElevationDataKeepsItsDepthsAndLosesItsVoids) {
  create("blank");
  launch();
  start_import(write_samples("N60E005.hgt", 61, 61,
                             [](int x, int z) { return z == 30 && x < 3 ? -32'768 : x - 20; }));
  click("options/Fit to a battlefield");
  await("preview/caption", AllOf(StartsWith("30 × 60 cells"), HasSubstr("3 samples with no data")));
  click("options/Correct the aspect of the grid");
  await("preview/caption", StartsWith("60 × 60 cells"));
  confirm("Import");
  await_step("Import N60E005");
  const auto [lowest, highest] = std::ranges::minmax(stored_terrain("N60E005").heights);
  EXPECT_EQ(lowest, sim::metres(-20));
  EXPECT_EQ(highest, sim::metres(40));
}

TEST_F(Files, SixteenBitsSurviveAndEightAreOfferedSmoothing) {
  const auto data = public_data();
  if (!data) GTEST_SKIP() << "SANDTABLE_TEST_DATA is not set";
  create("blank");
  launch();
  start_import(*data / "heightmaps/derived/washington_257x257_8bit.png");
  await("options/Smooth the 8-bit steps", "on");
  confirm("Cancel");
  const fs::path original = *data / "heightmaps/derived/washington_257x257_16bit.png";
  start_import(original);
  await("options/Name");
  EXPECT_FALSE(shows("options/Smooth the 8-bit steps"));
  confirm("Import");
  await_step(StartsWith("Import"));
  menu("File", "Export the heightmap…");
  choose_file("Export the heightmap", folder / "back.png");
  await("status/message", StartsWith("Wrote back.png"));
  EXPECT_TRUE(formats::read_heightmap(folder / "back.png")->samples ==
              formats::read_heightmap(original)->samples);
}

TEST_F(Files, AFileDroppedOnTheViewIsImported) {
  create_plain();
  ASSERT_TRUE(formats::write_file(folder / "old house.glb", *project::generate_art("house")));
  launch();
  const ScreenPoint to = ground({128, 128});
  Process source({program("drag_source"), folder / "old house.glb"}, desktop.environment);
  ASSERT_EQ(source.read_line(), "shown");
  desktop.move({100, 100});
  desktop.press();
  desktop.glide({{110, 110}, {130, 130}, {150, 150}});
  ASSERT_EQ(source.read_line(), "dragging");
  desktop.glide({{to.x - 20, to.y}, to});
  ASSERT_EQ(source.read_line(), "welcome");
  desktop.release();
  await_step("Import old house");
}

TEST_F(Files, ALongJobCanBeCancelled) {
  create_plain();
  launch();
  key("ctrl+shift+g");
  enter("options/Cells east", "4096");
  enter("options/Cells south", "4096");
  // With many cores the job would be over before it could be cancelled.
  ASSERT_EQ(
      run_program({"taskset", "-apc", std::to_string(sched_getcpu()), std::to_string(studio_id())})
          .status,
      0);
  confirm("Generate");
  await("progress/step");
  desktop.shot("progress");
  confirm("Cancel");
  await("active", StartsWith("test"));
  EXPECT_EQ(steps(), 0);
  quit();
  EXPECT_EQ(stored().count(formats::Kind::map), 1U);
}

class Locales : public Files, public WithParamInterface<const char*> {};

TEST_P(Locales, PathsAndNumbersMeanTheSame) {
  const std::string locale = GetParam();
  if (locale != "C") {
    ASSERT_EQ(run_program({"localedef", "-i", locale, "-f", "UTF-8", folder / locale}).status, 0);
    desktop.environment["LOCPATH"] = folder.path();
  }
  desktop.environment["LC_ALL"] = desktop.environment["LANG"] = locale;
  desktop.environment["LANGUAGE"] = "en";
  const fs::path place = folder / "Χάρτες" / "Новая карта ❤";
  project = place / "Ωμέγα.sandtable";
  create_plain(R"({"op":"raise","map":"plain","at":[64,64],"radius":50,"by":12.5})");
  launch();
  await("active", StartsWith("Ωμέγα"));
  click("project/map plain");
  enter("inspector/ford_depth", "2,5");
  await("inspector/ford_depth", "2.5");
  enter("inspector/water_level", "1.5");
  await("inspector/water_level", "1.5");
  EXPECT_EQ(stored().named<formats::Map>("plain")->ford_depth, sim::Length{2500});

  menu("File", "Export the heightmap…");
  await("typed", "plain.png");
  key("Return");
  await("status/message", StartsWith("Wrote plain.png"));
  EXPECT_TRUE(bytes_of(place / "plain.png") ==
              formats::encode_heightmap(stored_terrain(), "any.png")->bytes);
  quit();
  project.clear();
  launch();
  await("active", StartsWith("Ωμέγα"));
}
INSTANTIATE_TEST_SUITE_P(Users, Locales, Values("C", "de_DE", "el_GR"));

}  // namespace
}  // namespace sandtable::tests

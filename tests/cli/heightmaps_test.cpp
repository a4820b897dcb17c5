#include "tests/cli/shell.hpp"

namespace sandtable::tests {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Heightmaps : public Shell {
 protected:
  Heightmaps() { ok("sandtable new a.sandtable --template blank"); }

  // Its cells, and its lowest and highest ground.
  [[nodiscard]] std::string imported(const std::string& arguments) const {
    const std::string info = ok("sandtable import a.sandtable --name map --force " + arguments +
                                " >&2; sandtable info a.sandtable --json");
    return pick(info, "maps.0.cells") + ' ' + pick(info, "maps.0.height_min_m") + ' ' +
           pick(info, "maps.0.height_max_m");
  }
  [[nodiscard]] std::string heights_of(const std::string& arguments) const {
    std::ignore = imported(arguments);
    ok("sandtable export a.sandtable --heightmap out.tif --map map --force");
    return read_text(home / "out.tif");
  }
};

class PublicHeightmaps : public Heightmaps {
 protected:
  void SetUp() override {
    if (!public_data()) GTEST_SKIP() << "SANDTABLE_TEST_DATA is unset";
  }
};

TEST_F(Heightmaps, EachExportImportsAgain) {
  ok("sandtable edit a.sandtable -",
     R"({"op":"add","kind":"map","name":"map","fields":{"cells":[40,24]}}
{"op":"raise","map":"map","at":[60,40],"radius":36,"by":130}
{"op":"lower","map":"map","at":[140,80],"radius":20,"by":20})");
  EXPECT_EQ(pick(ok("sandtable export a.sandtable --heightmap a.png --json"), "range"),
            "[-20,130]");
  ok("sandtable export a.sandtable --heightmap a.r16; sandtable export a.sandtable --heightmap "
     "a.tif");
  for (const char* file :
       {"a.tif", "a.png --range -20 130", "a.r16 --size 41 25 --range -20 130"}) {
    EXPECT_EQ(imported(file), "[40,24] -20 130") << file;
  }
  EXPECT_EQ(imported("a.tif --crop 10 5 11 11 --scale 0.5").substr(0, 7), "[10,10]");
  refused("sandtable import a.sandtable a.tif --name b --crop 40 0 9 9", "crop");
  refused("sandtable export a.sandtable --heightmap a.jpg", "a.jpg");
}

TEST_F(PublicHeightmaps, KnownValuesSurvive) {
  EXPECT_EQ(imported(R"("$DATA"/heightmaps/srtm/N44W072.hgt)"), "[1200,1200] 115 1908");
  EXPECT_EQ(imported(R"("$DATA"/heightmaps/srtm/N44W072.hgt --crop 836 875 2 2)").substr(11),
            "1908");
  EXPECT_THAT(imported(R"("$DATA"/heightmaps/geotiff/ETOPO1_1deg.tif)"),
              testing::StartsWith("[360,180] -"));
  EXPECT_THAT(sh(R"(sandtable import a.sandtable "$DATA"/heightmaps/geotiff/nodata.geotiff)").err,
              HasSubstr("had no data"));

  const std::string derived = R"(--range 0 2047.96875 "$DATA"/heightmaps/derived/washington_)";
  EXPECT_EQ(imported(derived + "257x257_16bit.png"), "[256,256] 281 1908");
  const std::string square = heights_of(derived + "257x257_16bit.png");
  EXPECT_TRUE(heights_of(derived + "257x257_le.r16") == square);
  EXPECT_TRUE(heights_of(derived + "257x257_be.raw --big-endian") == square);
  EXPECT_TRUE(heights_of(derived + "384x200_le.r16 --size 384 200") ==
              heights_of(derived + "384x200_16bit.png"));
  refused("sandtable import a.sandtable " + derived + "257x257_be.raw", "--big-endian");
  refused("sandtable import a.sandtable " + derived + "384x200_le.r16 --size 384 201", "153600");
  EXPECT_THAT(sh("sandtable import a.sandtable " + derived + "257x257_8bit.png").err,
              HasSubstr("--smooth"));
}

TEST_F(PublicHeightmaps, EveryLevelSurvivesAtTheDefaultRange) {
  ok(R"(cd "$DATA"/heightmaps/derived; sandtable import ~/a.sandtable washington_257x257_16bit.png;
        sandtable export ~/a.sandtable --heightmap ~/a.r16; cmp ~/a.r16 washington_257x257_le.r16)");
  EXPECT_EQ(fs::file_size(home / "a.r16"), 257U * 257 * 2);
}

TEST_F(PublicHeightmaps, EveryKindOfPngImports) {
  for (const auto& file : fs::directory_iterator(*public_data() / "heightmaps/pngsuite")) {
    const std::string name = file.path().filename();
    const std::string argument = R"("$DATA"/heightmaps/pngsuite/)" + name;
    if (name == "s01n3p01.png") refused("sandtable import a.sandtable " + argument, "2");
    if (name == "s01n3p01.png" || !name.ends_with(".png")) continue;
    const int side = name.starts_with("s0") ? name[2] - '1' : 31;
    EXPECT_THAT(imported(argument), testing::StartsWith(fmt::format("[{0},{0}]", side))) << name;
  }
}

}  // namespace
}  // namespace sandtable::tests

#include "formats/heightmap/heightmap.hpp"

#include <gmock/gmock.h>
#include <tinyexr.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "formats/base/files.hpp"
#include "formats/base/measures.hpp"
#include "tests/support/folders.hpp"

namespace sandtable::formats {
namespace {

using std::filesystem::path;
using testing::AllOf;
using testing::HasSubstr;

sim::Terrain imported(const path& file, const HeightImport& options = {},
                      const RawLayout& layout = {}) {
  const auto result = read_heightmap(file, layout).and_then([&](const Heightmap& heightmap) {
    return to_terrain(heightmap, options);
  });
  if (!result) throw std::runtime_error(result.error().message);
  return result->terrain;
}

template <class T>
std::string refusal(const Result<T>& result) {
  return result ? "accepted" : result.error().message;
}

std::size_t level_count(const sim::Terrain& terrain) {
  return std::set(terrain.heights.begin(), terrain.heights.end()).size();
}

sim::Terrain hills(std::int32_t width, std::int32_t depth) {
  sim::Terrain terrain = sim::Terrain::flat(width, depth, sim::metres(4));
  for (std::int32_t z = 0; z <= depth; ++z) {
    for (std::int32_t x = 0; x <= width; ++x) {
      terrain.heights[terrain.corner_index({x, z})] =
          from_metres(90 * std::sin(x / 9.0) * std::cos(z / 7.0) + x);
    }
  }
  return terrain;
}

class HeightFiles : public testing::Test {
 protected:
  path saved(const std::string& name, ByteView bytes) {
    EXPECT_TRUE(write_file(folder / name, bytes));
    return folder / name;
  }
  tests::TempFolder folder;
};

TEST_F(HeightFiles, EachExportReadsBackAtItsTrueHeights) {
  const sim::Terrain terrain = hills(40, 25);
  for (const char* name : {"a.png", "a.r16", "a.RAW", "a.tif"}) {
    const ExportedHeights out = encode_heightmap(terrain, name).value();
    const sim::Terrain back = imported(saved(name, out.bytes),
                                       {.range = out.range.value_or(HeightRange{})}, {{{41, 26}}});
    ASSERT_EQ(back.cells(), terrain.cells()) << name;
    for (std::size_t index = 0; index < terrain.heights.size(); ++index) {
      ASSERT_NEAR(back.heights[index].raw, terrain.heights[index].raw, out.range ? 2 : 0) << name;
    }
  }
}

TEST_F(HeightFiles, DamagedFilesAreRefusedByName) {
  for (const char* name : {"a.png", "a.r16", "a.tif"}) {
    const Bytes whole = encode_heightmap(hills(40, 40), name).value().bytes;
    EXPECT_THAT(refusal(read_heightmap(saved(name, ByteView(whole).first(whole.size() / 2)))),
                HasSubstr(name));
  }
  for (const char* name : {"a.png", "a.hgt", "a.tif", "a.exr", "a.raw", "a.txt"}) {
    EXPECT_THAT(refusal(read_heightmap(saved(name, {}))), HasSubstr("empty"));
    EXPECT_THAT(refusal(read_heightmap(saved(name, as_bytes("plain words")))), HasSubstr(name));
  }
}

TEST_F(HeightFiles, ExrHoldsMetresOrAShareOfTheRange) {
  const auto heights_of = [&](std::vector<float> samples) {
    const path file = folder / "a.exr";
    samples.resize(32 * 32);
    EXPECT_EQ(SaveEXR(samples.data(), 32, 32, 1, 0, file.c_str(), nullptr), TINYEXR_SUCCESS);
    const sim::Terrain terrain = imported(file);
    return std::pair(terrain.heights[0], terrain.heights[1]);
  };
  EXPECT_EQ(heights_of({-12, 300}), std::pair(sim::metres(-12), sim::metres(300)));
  EXPECT_EQ(heights_of({0.25F, 1}), std::pair(sim::metres(25), sim::metres(100)));
}

TEST_F(HeightFiles, VoidsAreFilledFromTheirRimAndNegativeHeightsSurvive) {
  Bytes tile;
  for (int index = 0; index < 21 * 21; ++index) {
    const bool hole = std::abs(index % 21 - 10) < 4 && std::abs(index / 21 - 10) < 4;
    const int height = hole ? -32768 : index % 21 - 30;
    tile.push_back(static_cast<std::uint8_t>(height >> 8));
    tile.push_back(static_cast<std::uint8_t>(height));
  }
  const Heightmap map = read_heightmap(saved("N59E010.hgt", tile)).value();
  const ImportedTerrain result = to_terrain(map, {}).value();
  EXPECT_EQ(result.no_data, 49U);
  EXPECT_EQ(std::ranges::min(result.terrain.heights), sim::metres(-30));
  EXPECT_EQ(std::ranges::max(result.terrain.heights), sim::metres(-10));
  EXPECT_NEAR(to_metres(result.terrain.height({10, 10})), -20, 0.01);
  // A degree of longitude is half as long at this latitude.
  EXPECT_EQ(imported_cells(map, {.correct_aspect = true}), (GridSize{10, 20}));
  EXPECT_THAT(refusal(to_terrain(map, {.crop = {{8, 8, 12, 12}}})), HasSubstr("no data"));
}

TEST(HeightImport, CropsResamplesAndScales) {
  Heightmap slope{.size = {101, 51}};
  for (int index = 0; index < 101 * 51; ++index) {
    slope.samples.push_back(static_cast<float>(index % 101));
  }
  const HeightImport options{.crop = {{20, 0, 61, 41}}, .cells = {{10, 80}}, .vertical_scale = 0.5};
  const sim::Terrain terrain = to_terrain(slope, options).value().terrain;
  EXPECT_EQ(terrain.cells(), (sim::CellRect{0, 0, 10, 80}));
  EXPECT_EQ(terrain.height({5, 33}), sim::metres(20));
  EXPECT_EQ(terrain.height({7, 80}), sim::metres(24));
}

TEST(HeightImport, NamesTheLimitThatIsPassed) {
  const Heightmap map{.size = {3, 3}, .samples = std::vector<float>(9, 255), .top_level = 255};
  EXPECT_THAT(refusal(to_terrain(map, {.crop = {{1, 1, 4, 3}}})), HasSubstr("3 x 3"));
  EXPECT_THAT(refusal(to_terrain(map, {.cells = {{4097, 1}}})), HasSubstr("4096"));
  EXPECT_THAT(refusal(to_terrain(map, {.cell_size = {0}})), HasSubstr("--cell"));
  EXPECT_THAT(refusal(to_terrain(map, {.range = {5, 5}})), HasSubstr("--range"));
  EXPECT_THAT(refusal(to_terrain(map, {.range = {0, 1e9}})), HasSubstr("100000"));
  EXPECT_THAT(refusal(to_terrain(map, {.cell_size = sim::metres(1000), .cells = {{1001, 1}}})),
              HasSubstr("1000 km"));
}

class PublicHeightFiles : public HeightFiles {
 protected:
  void SetUp() override {
    if (!tests::public_data()) GTEST_SKIP() << "SANDTABLE_TEST_DATA is not set";
  }
  static path file(const std::string& name) { return *tests::public_data() / "heightmaps" / name; }
  static path washington(const std::string& name) { return file("derived/washington_" + name); }
  static constexpr HeightImport true_heights{.range = {0, 65535 / 32.0}};
};

TEST_F(PublicHeightFiles, SixteenBitsKeepEveryLevelInAndOut) {
  for (const HeightImport& options : {HeightImport{}, true_heights}) {
    const sim::Terrain terrain = imported(washington("257x257_16bit.png"), options);
    EXPECT_EQ(level_count(terrain), 1557U);
    const Bytes png = encode_heightmap(terrain, "a.png").value().bytes;
    EXPECT_EQ(level_count(imported(saved("a.png", png))), 1557U);
  }
}

TEST_F(PublicHeightFiles, SmoothingFillsInEightBitStepsWithoutMovingThem) {
  EXPECT_FALSE(read_heightmap(washington("257x257_16bit.png"))->coarse());
  EXPECT_TRUE(read_heightmap(washington("257x257_8bit.png"))->coarse());
  const sim::Terrain stepped = imported(washington("257x257_8bit.png"), {.range = {0, 255}});
  const sim::Terrain smooth =
      imported(washington("257x257_8bit.png"), {.range = {0, 255}, .smooth = true});
  EXPECT_GT(level_count(smooth), 10 * level_count(stepped));
  for (std::size_t index = 0; index < smooth.heights.size(); ++index) {
    ASSERT_NEAR(smooth.heights[index].raw, stepped.heights[index].raw, 500);
  }
}

TEST_F(PublicHeightFiles, RawTwinsAgreeAndAWrongByteOrderIsRefused) {
  const sim::Terrain png = imported(washington("257x257_16bit.png"));
  EXPECT_TRUE(imported(washington("257x257_le.r16")) == png);
  EXPECT_TRUE(imported(washington("257x257_be.raw"), {}, {.big_endian = true}) == png);
  EXPECT_THAT(refusal(read_heightmap(washington("257x257_be.raw"))), HasSubstr("use --big-endian"));
  EXPECT_THAT(refusal(read_heightmap(washington("257x257_le.r16"), {.big_endian = true})),
              HasSubstr("leave out --big-endian"));
}

TEST_F(PublicHeightFiles, ARawSizeIsStatedAndChecked) {
  const path raw = washington("384x200_le.r16");
  const sim::Terrain terrain = imported(raw, true_heights, {{{384, 200}}});
  EXPECT_EQ(terrain.height({0, 0}), sim::metres(12832 / 32));
  EXPECT_EQ(terrain.height({383, 0}), sim::metres(24320 / 32));
  EXPECT_EQ(terrain.height({0, 199}), sim::metres(31584 / 32));
  EXPECT_EQ(terrain.height({383, 199}), sim::metres(21728 / 32));
  EXPECT_THAT(refusal(read_heightmap(raw)), HasSubstr("--size"));
  EXPECT_THAT(refusal(read_heightmap(raw, {{{384, 201}}})),
              AllOf(HasSubstr("154368"), HasSubstr("153600")));
}

TEST_F(PublicHeightFiles, ElevationDataKeepsItsMetres) {
  const sim::Terrain tile = imported(file("srtm/N44W072.hgt"));
  EXPECT_EQ(tile.height({836, 875}), sim::metres(1908));
  EXPECT_EQ(std::ranges::min(tile.heights), sim::metres(115));

  const sim::Terrain world = imported(file("geotiff/ETOPO1_1deg.tif"));
  EXPECT_EQ(world.cells(), (sim::CellRect{0, 0, 360, 180}));
  EXPECT_LT(std::ranges::min(world.heights), sim::metres(-7000));

  const Heightmap holed = read_heightmap(file("geotiff/nodata.geotiff")).value();
  EXPECT_TRUE(holed.spacing);
  const ImportedTerrain filled = to_terrain(holed, {}).value();
  EXPECT_EQ(filled.no_data, 4U);
  EXPECT_EQ(std::ranges::max(filled.terrain.heights), sim::metres(4));
}

TEST_F(PublicHeightFiles, EveryKindOfPngIsRead) {
  for (const auto& entry : std::filesystem::directory_iterator(file("pngsuite"))) {
    if (is_heightmap(entry.path())) {
      EXPECT_EQ(refusal(read_heightmap(entry.path())), "accepted");
    }
  }
  // The same samples, in one chunk and in a chunk for each byte.
  EXPECT_TRUE(imported(file("pngsuite/oi1n0g16.png")) == imported(file("pngsuite/oi9n0g16.png")));
  EXPECT_EQ(std::ranges::max(imported(file("pngsuite/basn0g01.png")).heights), sim::metres(100));
  EXPECT_EQ(level_count(imported(file("pngsuite/basn0g02.png"))), 4U);
}

}  // namespace
}  // namespace sandtable::formats

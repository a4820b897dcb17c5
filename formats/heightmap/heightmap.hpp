#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "formats/base/bytes.hpp"
#include "formats/base/result.hpp"
#include "sim/scenario/terrain.hpp"

namespace sandtable::formats {

struct GridSize {
  std::int32_t width = 0, depth = 0;
  bool operator==(const GridSize&) const = default;
};

// The metres at a format's lowest and highest value.
struct HeightRange {
  double low = 0, high = 100;
  bool operator==(const HeightRange&) const = default;
};

// The metres between a georeferenced file's samples.
struct SampleSpacing {
  double east = 0, south = 0;
};

// A height file as read, before any choice of scale.
struct Heightmap {
  GridSize size;
  std::vector<float> samples;  // in rows from the north-west; NaN where there is no data
  // The format's highest value, such as 255. Absent when the samples are metres.
  std::optional<float> top_level;
  std::optional<SampleSpacing> spacing;

  // So few levels show as terraces unless they are smoothed.
  [[nodiscard]] bool coarse() const { return top_level && *top_level > 1 && *top_level <= 255; }
};

// What a RAW file cannot say about itself.
struct RawLayout {
  std::optional<GridSize> size;  // a square file needs none
  bool big_endian = false;
};

inline constexpr std::int64_t heightmap_sample_limit = std::int64_t{1} << 27;

// By extension: .png, .hgt, .tif, .tiff, .geotiff, .exr, and the RAW kinds.
[[nodiscard]] bool is_heightmap(const std::filesystem::path& file);
// .raw and .r16 hold 16-bit levels, .r8 8-bit levels and .r32 metres as floats.
[[nodiscard]] bool is_raw_heightmap(const std::filesystem::path& file);

// Errors name the file.
[[nodiscard]] Result<Heightmap> read_heightmap(const std::filesystem::path& file,
                                               const RawLayout& layout = {});

struct HeightImport {
  sim::Length cell_size = sim::metres(4);
  HeightRange range;                  // unused when the file holds metres
  std::optional<sim::CellRect> crop;  // in samples
  // Resamples to this many cells. Without it, one sample is one corner.
  std::optional<GridSize> cells;
  double vertical_scale = 1;
  // Resamples west to east so that a grid of degrees keeps its true shape. `cells` overrides it.
  bool correct_aspect = false;
  bool smooth = false;  // rounds off the steps between levels, moving none by over half a level
};

struct ImportedTerrain {
  sim::Terrain terrain;     // every cell has surface 0
  std::size_t no_data = 0;  // samples within the crop that were filled from their neighbours
};

// The size of the map that `to_terrain` makes.
[[nodiscard]] GridSize imported_cells(const Heightmap& heightmap, const HeightImport& options);
[[nodiscard]] Result<ImportedTerrain> to_terrain(const Heightmap& heightmap,
                                                 const HeightImport& options);

struct ExportedHeights {
  Bytes bytes;
  // The range that imports the file at its true heights. Absent when the file holds metres.
  std::optional<HeightRange> range;
};

// 16-bit PNG, 16-bit little-endian RAW (.raw, .r16) or float TIFF, by the extension of `file`,
// which is not touched. The range is the default one if the ground fits in it, else the ground's.
[[nodiscard]] Result<ExportedHeights> encode_heightmap(const sim::Terrain& terrain,
                                                       const std::filesystem::path& file);

}  // namespace sandtable::formats

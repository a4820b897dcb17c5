#include "formats/heightmap/heightmap.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "formats/base/files.hpp"
#include "formats/base/measures.hpp"
#include "formats/heightmap/codecs.hpp"

namespace sandtable::formats {
namespace {

enum class Format : std::uint8_t { unknown, png, hgt, tiff, exr, raw8, raw16, raw32 };

Format format_of(const std::filesystem::path& file) {
  static constexpr std::pair<std::string_view, Format> known[] = {
      {".png", Format::png},   {".hgt", Format::hgt},      {".tif", Format::tiff},
      {".tiff", Format::tiff}, {".geotiff", Format::tiff}, {".exr", Format::exr},
      {".r8", Format::raw8},   {".raw", Format::raw16},    {".r16", Format::raw16},
      {".r32", Format::raw32}};
  std::string extension = file.extension().string();
  for (char& letter : extension) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  for (const auto& [name, format] : known) {
    if (name == extension) return format;
  }
  return Format::unknown;
}

Result<Heightmap> decode(const std::filesystem::path& file, ByteView bytes,
                         const RawLayout& layout) {
  if (bytes.empty()) return fail("the file is empty");
  switch (format_of(file)) {
    case Format::png: return codecs::read_png(bytes);
    case Format::hgt: return codecs::read_hgt(bytes, file.stem().string());
    case Format::tiff: return codecs::read_tiff(file);
    case Format::exr: return codecs::read_exr(bytes);
    case Format::raw8: return codecs::read_raw(bytes, 1, layout);
    case Format::raw16: return codecs::read_raw(bytes, 2, layout);
    case Format::raw32: return codecs::read_raw(bytes, 4, layout);
    case Format::unknown: break;
  }
  return fail("not a heightmap: expected .png, .raw, .r8, .r16, .r32, .hgt, .tif or .exr");
}

HeightRange export_range(const sim::Terrain& terrain) {
  const auto [lowest, highest] = std::ranges::minmax(terrain.heights);
  const HeightRange usual;
  const HeightRange own{to_metres(lowest), to_metres(highest)};
  if (own.low >= usual.low && own.high <= usual.high) return usual;
  return {own.low, std::max(own.high, own.low + 1)};
}

std::vector<std::uint16_t> levels_of(const sim::Terrain& terrain, HeightRange range) {
  const double per_metre = std::numeric_limits<std::uint16_t>::max() / (range.high - range.low);
  std::vector<std::uint16_t> levels(terrain.heights.size());
  std::ranges::transform(terrain.heights, levels.begin(), [&](sim::Length height) {
    return static_cast<std::uint16_t>(std::lround((to_metres(height) - range.low) * per_metre));
  });
  return levels;
}

Bytes little_endian(std::span<const std::uint16_t> levels) {
  Bytes bytes;
  bytes.reserve(levels.size_bytes());
  for (const std::uint16_t level : levels) {
    bytes.push_back(static_cast<std::uint8_t>(level));
    bytes.push_back(static_cast<std::uint8_t>(level >> 8));
  }
  return bytes;
}

}  // namespace

Result<Heightmap> codecs::blank_heightmap(std::int64_t width, std::int64_t depth) {
  if (width < 1 || depth < 1) return fail("a size of {} x {} holds no samples", width, depth);
  if (width > heightmap_sample_limit / depth) {
    return fail("{} x {} samples is past the limit of {} in all", width, depth,
                heightmap_sample_limit);
  }
  return Heightmap{.size = {static_cast<std::int32_t>(width), static_cast<std::int32_t>(depth)},
                   .samples = std::vector<float>(width * depth)};
}

SampleSpacing codecs::spacing_of_degrees(double east, double south, double latitude) {
  constexpr double metres_per_degree = 111'195;
  const double narrowing = std::cos(latitude * std::numbers::pi / 180);
  return {east * metres_per_degree * narrowing, south * metres_per_degree};
}

bool is_heightmap(const std::filesystem::path& file) { return format_of(file) != Format::unknown; }

bool is_raw_heightmap(const std::filesystem::path& file) { return format_of(file) >= Format::raw8; }

Result<Heightmap> read_heightmap(const std::filesystem::path& file, const RawLayout& layout) {
  const Result<Bytes> bytes = read_file(file);
  if (!bytes) return failure(bytes);
  Result<Heightmap> heightmap = decode(file, *bytes, layout);
  if (!heightmap) return failure(file.string(), heightmap);

  // Elevation data marks its voids with such values, often without saying so.
  constexpr float void_below = -32'766, void_above = 1e6;
  for (float& sample : heightmap->samples) {
    if (heightmap->top_level > 1 || (sample > void_below && sample < void_above)) continue;
    sample = std::numeric_limits<float>::quiet_NaN();
  }
  return heightmap;
}

Result<ExportedHeights> encode_heightmap(const sim::Terrain& terrain,
                                         const std::filesystem::path& file) {
  const Format format = format_of(file);
  if (format == Format::tiff) {
    return codecs::write_tiff(terrain).map(
        [](Bytes bytes) { return ExportedHeights{std::move(bytes), std::nullopt}; });
  }
  if (format != Format::png && format != Format::raw16) {
    return fail("{}: heightmaps are written as .png, .raw, .r16 or .tif", file.string());
  }
  const HeightRange range = export_range(terrain);
  const std::vector<std::uint16_t> levels = levels_of(terrain, range);
  if (format == Format::raw16) return ExportedHeights{little_endian(levels), range};
  return codecs::write_png(levels, {terrain.width + 1, terrain.depth + 1}).map([&](Bytes bytes) {
    return ExportedHeights{std::move(bytes), range};
  });
}

}  // namespace sandtable::formats

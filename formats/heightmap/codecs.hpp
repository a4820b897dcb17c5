#pragma once

#include <span>

#include "formats/heightmap/heightmap.hpp"

// The readers and writers of each kind of height file. Their errors do not name the file.
namespace sandtable::formats::codecs {

// Refuses a size past the limit before allocating.
[[nodiscard]] Result<Heightmap> blank_heightmap(std::int64_t width, std::int64_t depth);

[[nodiscard]] SampleSpacing spacing_of_degrees(double east, double south, double latitude);

[[nodiscard]] Result<Heightmap> read_png(ByteView bytes);
[[nodiscard]] Result<Heightmap> read_exr(ByteView bytes);
[[nodiscard]] Result<Heightmap> read_tiff(const std::filesystem::path& file);
// `name` is the tile's, such as N44W072, which gives its latitude.
[[nodiscard]] Result<Heightmap> read_hgt(ByteView bytes, const std::string& name);
[[nodiscard]] Result<Heightmap> read_raw(ByteView bytes, int sample_bytes, const RawLayout& layout);

[[nodiscard]] Result<Bytes> write_png(std::span<const std::uint16_t> levels, GridSize size);
[[nodiscard]] Result<Bytes> write_tiff(const sim::Terrain& terrain);

}  // namespace sandtable::formats::codecs

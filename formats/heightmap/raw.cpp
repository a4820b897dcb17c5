#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

#include "formats/heightmap/codecs.hpp"

namespace sandtable::formats::codecs {
namespace {

std::uint32_t word_at(ByteView bytes, std::size_t index, int sample_bytes, bool big_endian) {
  std::uint32_t word = 0;
  for (int part = 0; part < sample_bytes; ++part) {
    word = word << 8 | bytes[index * sample_bytes + (big_endian ? part : sample_bytes - 1 - part)];
  }
  return word;
}

// The mean step between neighbouring words as a share of their range. Ground read in the wrong
// byte order is close to noise, which scores a third.
double roughness(ByteView bytes, int sample_bytes, bool big_endian) {
  const std::size_t count = bytes.size() / sample_bytes;
  double previous = word_at(bytes, 0, sample_bytes, big_endian);
  double lowest = previous, highest = previous, steps = 0;
  for (std::size_t index = 1; index < count; ++index) {
    const double word = word_at(bytes, index, sample_bytes, big_endian);
    steps += std::abs(word - previous);
    lowest = std::min(lowest, word);
    highest = std::max(highest, word);
    previous = word;
  }
  return highest > lowest ? steps / static_cast<double>(count) / (highest - lowest) : 0;
}

bool plainly_swapped(ByteView bytes, int sample_bytes, bool big_endian) {
  const double as_stated = roughness(bytes, sample_bytes, big_endian);
  return as_stated > 0.02 && as_stated > 4 * roughness(bytes, sample_bytes, !big_endian);
}

std::optional<GridSize> square_of(std::size_t bytes, int sample_bytes) {
  const auto side = static_cast<std::int32_t>(std::sqrt(static_cast<double>(bytes) / sample_bytes));
  if (static_cast<std::size_t>(side) * side * sample_bytes != bytes) return std::nullopt;
  return GridSize{side, side};
}

// Of the tile's middle; its name gives the southern edge.
std::optional<double> latitude_of(std::string_view name) {
  int degrees = 0;
  if (name.size() < 7 || std::from_chars(&name[1], &name[3], degrees).ptr != &name[3]) return {};
  if (name[0] == 'N' || name[0] == 'n') return degrees + 0.5;
  if (name[0] == 'S' || name[0] == 's') return 0.5 - degrees;
  return {};
}

}  // namespace

Result<Heightmap> read_raw(ByteView bytes, int sample_bytes, const RawLayout& layout) {
  const auto size = layout.size ? layout.size : square_of(bytes.size(), sample_bytes);
  if (!size) {
    return fail("{} bytes is not a square of {}-bit samples; state its size (--size W H)",
                bytes.size(), sample_bytes * 8);
  }
  const double expected = 1.0 * size->width * size->depth * sample_bytes;
  if (expected != static_cast<double>(bytes.size())) {
    return fail("{} x {} samples of {} bits take {:.0f} bytes, but the file has {} bytes",
                size->width, size->depth, sample_bytes * 8, expected, bytes.size());
  }
  if (plainly_swapped(bytes, sample_bytes, layout.big_endian)) {
    return fail("the samples are plainly {}-endian; {} --big-endian",
                layout.big_endian ? "little" : "big", layout.big_endian ? "leave out" : "use");
  }
  Result<Heightmap> map = blank_heightmap(size->width, size->depth);
  if (!map) return map;
  const bool floats = sample_bytes == sizeof(float);
  if (!floats) map->top_level = static_cast<float>((1 << 8 * sample_bytes) - 1);
  for (std::size_t index = 0; index < map->samples.size(); ++index) {
    const std::uint32_t word = word_at(bytes, index, sample_bytes, layout.big_endian);
    map->samples[index] = floats ? std::bit_cast<float>(word) : static_cast<float>(word);
  }
  return map;
}

Result<Heightmap> read_hgt(ByteView bytes, const std::string& name) {
  const auto size = square_of(bytes.size(), 2);
  if (!size || size->width < 2) {
    return fail("{} bytes is not a whole HGT tile, which is a square of 16-bit samples",
                bytes.size());
  }
  Result<Heightmap> map = blank_heightmap(size->width, size->depth);
  if (!map) return map;
  for (std::size_t index = 0; index < map->samples.size(); ++index) {
    map->samples[index] = static_cast<std::int16_t>(word_at(bytes, index, 2, true));
  }
  if (const auto latitude = latitude_of(name)) {
    const double step = 1.0 / (size->width - 1);
    map->spacing = spacing_of_degrees(step, step, *latitude);
  }
  return map;
}

}  // namespace sandtable::formats::codecs

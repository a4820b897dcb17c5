#include <tiffio.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>
#include <memory>
#include <sstream>
#include <tiffio.hxx>

#include "formats/base/measures.hpp"
#include "formats/heightmap/codecs.hpp"

namespace sandtable::formats::codecs {
namespace {

using TiffFile = std::unique_ptr<TIFF, void (*)(TIFF*)>;

constexpr std::uint32_t pixel_scale_tag = 33550, tiepoint_tag = 33922, geo_keys_tag = 34735,
                        no_data_tag = 42113;

int keep_message(TIFF*, void* kept, const char*, const char* format, va_list arguments) {
  std::array<char, 256> text{};
  std::vsnprintf(text.data(), text.size(), format, arguments);
  if (kept) *static_cast<std::string*>(kept) = text.data();
  return 1;
}

TiffFile open(const std::filesystem::path& file, std::string& error) {
  TIFFOpenOptions* options = TIFFOpenOptionsAlloc();
  TIFFOpenOptionsSetErrorHandlerExtR(options, keep_message, &error);
  TIFFOpenOptionsSetWarningHandlerExtR(options, keep_message, nullptr);
  TiffFile tiff(TIFFOpenExt(file.c_str(), "rm", options), TIFFClose);
  TIFFOpenOptionsFree(options);
  return tiff;
}

template <class T>
T field(TIFF* tiff, std::uint32_t tag) {
  T value{};
  TIFFGetFieldDefaulted(tiff, tag, &value);
  return value;
}

// A GeoTIFF tag, which libtiff reads without knowing it.
template <class T>
std::span<const T> geo_field(TIFF* tiff, std::uint32_t tag, TIFFDataType type) {
  std::uint32_t count = 0;
  const T* values = nullptr;
  if (!TIFFFindField(tiff, tag, type) || !TIFFGetField(tiff, tag, &count, &values)) return {};
  return {values, count};
}

bool in_degrees(TIFF* tiff) {
  constexpr std::uint16_t model_type_key = 1024, geographic = 2;
  const auto keys = geo_field<std::uint16_t>(tiff, geo_keys_tag, TIFF_SHORT);
  for (std::size_t entry = 4; entry + 3 < keys.size(); entry += 4) {
    if (keys[entry] == model_type_key) return keys[entry + 3] == geographic;
  }
  return false;
}

std::optional<SampleSpacing> spacing_of(TIFF* tiff, GridSize size) {
  const auto scale = geo_field<double>(tiff, pixel_scale_tag, TIFF_DOUBLE);
  const auto tie = geo_field<double>(tiff, tiepoint_tag, TIFF_DOUBLE);
  if (scale.size() < 2) return std::nullopt;
  SampleSpacing spacing{scale[0], scale[1]};
  if (in_degrees(tiff) && tie.size() >= 6) {
    const double middle_latitude = tie[4] - (size.depth / 2.0 - tie[1]) * scale[1];
    spacing = spacing_of_degrees(scale[0], scale[1], middle_latitude);
  }
  if (!std::isnormal(spacing.east * spacing.south) || std::min(spacing.east, spacing.south) < 0) {
    return std::nullopt;
  }
  return spacing;
}

void mark_no_data(TIFF* tiff, Heightmap& map) {
  const auto text = geo_field<char>(tiff, no_data_tag, TIFF_ASCII);
  double marker = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), marker).ec != std::errc{}) return;
  std::ranges::replace(map.samples, static_cast<float>(marker),
                       std::numeric_limits<float>::quiet_NaN());
}

using SampleReader = float (*)(const std::uint8_t*);

template <class T>
float read_sample(const std::uint8_t* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return static_cast<float>(value);
}

SampleReader reader_for(int format, int bits) {
  const bool is_signed = format == SAMPLEFORMAT_INT;
  if (format == SAMPLEFORMAT_IEEEFP) {
    return bits == 32 ? read_sample<float> : bits == 64 ? read_sample<double> : nullptr;
  }
  switch (bits) {
    case 8: return is_signed ? read_sample<std::int8_t> : read_sample<std::uint8_t>;
    case 16: return is_signed ? read_sample<std::int16_t> : read_sample<std::uint16_t>;
    case 32: return is_signed ? read_sample<std::int32_t> : read_sample<std::uint32_t>;
    default: return nullptr;
  }
}

// Reads the first channel. A strip is treated as a tile as wide as the image.
bool read_blocks(TIFF* tiff, SampleReader reader, std::size_t pixel_bytes, Heightmap& map) {
  const bool tiled = TIFFIsTiled(tiff);
  const std::int64_t width = map.size.width, depth = map.size.depth;
  const std::int64_t across = tiled ? field<std::uint32_t>(tiff, TIFFTAG_TILEWIDTH) : width;
  const std::int64_t down =
      tiled ? field<std::uint32_t>(tiff, TIFFTAG_TILELENGTH)
            : std::min<std::int64_t>(depth, field<std::uint32_t>(tiff, TIFFTAG_ROWSPERSTRIP));
  const double block_bytes = static_cast<double>(across) * static_cast<double>(down * pixel_bytes);
  if (block_bytes <= 0 || block_bytes > heightmap_sample_limit * sizeof(double)) return false;
  Bytes block(static_cast<std::size_t>(block_bytes));
  const auto decode = tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
  std::uint32_t index = 0;
  for (std::int64_t top = 0; top < depth; top += down) {
    for (std::int64_t left = 0; left < width; left += across) {
      if (decode(tiff, index++, block.data(), std::ssize(block)) < 0) return false;
      for (std::int64_t z = top; z < std::min(top + down, depth); ++z) {
        for (std::int64_t x = left; x < std::min(left + across, width); ++x) {
          map.samples[z * width + x] =
              reader(&block[((z - top) * across + x - left) * pixel_bytes]);
        }
      }
    }
  }
  return true;
}

}  // namespace

Result<Heightmap> read_tiff(const std::filesystem::path& file) {
  std::string error = "its blocks have an impossible size";
  const TiffFile owner = open(file, error);
  TIFF* tiff = owner.get();
  if (!tiff) return fail("not a readable TIFF file: {}", error);

  const int bits = field<std::uint16_t>(tiff, TIFFTAG_BITSPERSAMPLE);
  const int format = field<std::uint16_t>(tiff, TIFFTAG_SAMPLEFORMAT);
  const SampleReader reader = reader_for(format, bits);
  if (!reader) return fail("TIFF samples of {} bits are not supported", bits);
  Result<Heightmap> map = blank_heightmap(field<std::uint32_t>(tiff, TIFFTAG_IMAGEWIDTH),
                                          field<std::uint32_t>(tiff, TIFFTAG_IMAGELENGTH));
  if (!map) return map;
  const bool interleaved = field<std::uint16_t>(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
  const int channels = interleaved ? field<std::uint16_t>(tiff, TIFFTAG_SAMPLESPERPIXEL) : 1;
  if (!read_blocks(tiff, reader, bits / 8 * channels, *map)) return fail("damaged TIFF: {}", error);

  map->spacing = spacing_of(tiff, map->size);
  // Without a georeference, unsigned samples are a picture's levels.
  if (format == SAMPLEFORMAT_UINT && !map->spacing)
    map->top_level = static_cast<float>(std::exp2(bits) - 1);
  mark_no_data(tiff, *map);
  return map;
}

Result<Bytes> write_tiff(const sim::Terrain& terrain) {
  std::ostringstream stream;
  TiffFile owner(TIFFStreamOpen("heights", static_cast<std::ostream*>(&stream)), TIFFClose);
  TIFF* tiff = owner.get();
  if (!tiff) return fail("cannot write TIFF");
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, terrain.width + 1);
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, terrain.depth + 1);
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 32);
  TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, 1);
  TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, 16);
  std::vector<float> row(terrain.width + 1);
  for (std::int32_t z = 0; z <= terrain.depth; ++z) {
    for (std::int32_t x = 0; x <= terrain.width; ++x) {
      row[x] = static_cast<float>(to_metres(terrain.height({x, z})));
    }
    if (TIFFWriteScanline(tiff, row.data(), z, 0) < 0) return fail("cannot write TIFF");
  }
  owner.reset();
  return Bytes(stream.view().begin(), stream.view().end());
}

}  // namespace sandtable::formats::codecs

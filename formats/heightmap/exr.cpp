#include <tinyexr.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "formats/heightmap/codecs.hpp"

namespace sandtable::formats::codecs {
namespace {

tl::unexpected<Error> damaged(const char* message) {
  auto error = fail("damaged EXR: {}", message ? message : "the file is truncated");
  FreeEXRErrorMessage(message);
  return error;
}

Result<Heightmap> blank_of_header(ByteView bytes) {
  EXRVersion version;
  if (ParseEXRVersionFromMemory(&version, bytes.data(), bytes.size()) != TINYEXR_SUCCESS) {
    return fail("not an EXR file");
  }
  EXRHeader header;
  InitEXRHeader(&header);
  const char* message = nullptr;
  const int code =
      ParseEXRHeaderFromMemory(&header, &version, bytes.data(), bytes.size(), &message);
  const EXRBox2i window = header.data_window;
  FreeEXRHeader(&header);
  if (code != TINYEXR_SUCCESS) return damaged(message);
  return blank_heightmap(std::int64_t{window.max_x} - window.min_x + 1,
                         std::int64_t{window.max_y} - window.min_y + 1);
}

}  // namespace

Result<Heightmap> read_exr(ByteView bytes) {
  Result<Heightmap> map = blank_of_header(bytes);
  if (!map) return map;
  float* rgba = nullptr;
  int width = 0, depth = 0;
  const char* message = nullptr;
  if (LoadEXRFromMemory(&rgba, &width, &depth, bytes.data(), bytes.size(), &message) !=
      TINYEXR_SUCCESS) {
    return damaged(message);
  }
  const std::unique_ptr<float, void (*)(void*)> owner(rgba, std::free);
  for (std::size_t index = 0; index < map->samples.size(); ++index) {
    map->samples[index] = rgba[index * 4];
  }
  // Terrain generators write either metres or a share of the range.
  if (std::ranges::none_of(map->samples, [](float value) { return value < 0 || value > 1; })) {
    map->top_level = 1;
  }
  return map;
}

}  // namespace sandtable::formats::codecs

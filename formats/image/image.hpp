#pragma once

#include "formats/base/bytes.hpp"
#include "formats/base/result.hpp"

namespace sandtable::formats {

struct Image {
  int width = 0, height = 0;
  Bytes rgba;  // sRGB with straight alpha, four bytes a pixel, in rows from the top left
};

inline constexpr int image_side_limit = 16'384;

// The image must have at least one pixel.
[[nodiscard]] Bytes encode_png(const Image& image);

// Reads a PNG or JPEG.
[[nodiscard]] Result<Image> decode_image(ByteView bytes);

}  // namespace sandtable::formats

#include "formats/image/image.hpp"

#include <png.h>
#include <stb/stb_image.h>

#include <cassert>
#include <memory>

namespace sandtable::formats {

Bytes encode_png(const Image& image) {
  png_image header{.version = PNG_IMAGE_VERSION,
                   .width = static_cast<png_uint_32>(image.width),
                   .height = static_cast<png_uint_32>(image.height),
                   .format = PNG_FORMAT_RGBA};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
  Bytes png(size);
  [[maybe_unused]] const int written =
      png_image_write_to_memory(&header, png.data(), &size, 0, image.rgba.data(), 0, nullptr);
  assert(written != 0);
  png.resize(size);
  return png;
}

Result<Image> decode_image(ByteView bytes) {
  const int size = static_cast<int>(bytes.size());
  Image image;
  if (stbi_info_from_memory(bytes.data(), size, &image.width, &image.height, nullptr) == 0) {
    return fail("not a PNG or JPEG image");
  }
  if (image.width > image_side_limit || image.height > image_side_limit) {
    return fail("the image is {} x {} pixels; the limit is {} each way", image.width, image.height,
                image_side_limit);
  }
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(bytes.data(), size, &image.width, &image.height, nullptr, 4),
      stbi_image_free);
  if (!pixels) return fail("the image is damaged ({})", stbi_failure_reason());
  image.rgba.assign(pixels.get(), pixels.get() + std::size_t{4} * image.width * image.height);
  return image;
}

}  // namespace sandtable::formats

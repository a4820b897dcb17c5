#include <png.h>

#include <cstring>

#include "formats/heightmap/codecs.hpp"

namespace sandtable::formats::codecs {
namespace {

// libpng reports errors by longjmp, so the functions that call setjmp hold nothing to destroy.
class PngReader {
 public:
  explicit PngReader(ByteView bytes) : unread_(bytes) { png_set_read_fn(png_, this, feed); }
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;

  Result<Heightmap> read() {
    if (!read_header()) return damaged();
    Result<Heightmap> map =
        blank_heightmap(png_get_image_width(png_, info_), png_get_image_height(png_, info_));
    if (!map) return map;
    const std::size_t row_bytes = png_get_rowbytes(png_, info_);
    Bytes pixels(row_bytes * map->size.depth);
    std::vector<png_bytep> rows(map->size.depth);
    for (std::size_t row = 0; row < rows.size(); ++row) rows[row] = &pixels[row * row_bytes];
    if (!read_rows(rows.data())) return damaged();

    const int channels = png_get_channels(png_, info_);
    const int width = png_get_bit_depth(png_, info_) / 8;
    map->top_level = width == 2 ? 65535 : 255;
    const std::uint8_t* next = pixels.data();
    for (float& sample : map->samples) {
      int sum = 0;
      for (int channel = 0; channel < channels; ++channel, next += width) {
        sum += width == 2 ? next[0] << 8 | next[1] : next[0];
      }
      sample = static_cast<float>(sum) / static_cast<float>(channels);
    }
    return map;
  }

 private:
  [[nodiscard]] tl::unexpected<Error> damaged() const { return fail("damaged PNG: {}", error_); }

  // Asks for no gamma, since the values are heights and not light.
  bool read_header() {
    if (setjmp(png_jmpbuf(png_))) return false;
    png_read_info(png_, info_);
    png_set_expand(png_);
    png_set_strip_alpha(png_);
    png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    return true;
  }

  bool read_rows(png_bytepp rows) {
    if (setjmp(png_jmpbuf(png_))) return false;
    png_read_image(png_, rows);
    png_read_end(png_, nullptr);
    return true;
  }

  static void feed(png_structp png, png_bytep out, std::size_t count) {
    ByteView& unread = static_cast<PngReader*>(png_get_io_ptr(png))->unread_;
    if (count > unread.size()) png_error(png, "the file is truncated");
    std::memcpy(out, unread.data(), count);
    unread = unread.subspan(count);
  }

  static void on_error(png_structp png, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->error_ = message;
    png_longjmp(png, 1);
  }

  ByteView unread_;
  std::string error_;
  png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error,
                                            [](png_structp, png_const_charp) {});
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

Result<Heightmap> read_png(ByteView bytes) {
  if (png_sig_cmp(bytes.data(), 0, bytes.size()) != 0) return fail("not a PNG file");
  return PngReader(bytes).read();
}

Result<Bytes> write_png(std::span<const std::uint16_t> levels, GridSize size) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(size.width),
                  .height = static_cast<png_uint_32>(size.depth),
                  .format = PNG_FORMAT_LINEAR_Y,
                  .flags = PNG_IMAGE_FLAG_COLORSPACE_NOT_sRGB};
  Bytes bytes(levels.size_bytes() * 2 + 1024);  // more than incompressible rows take
  png_alloc_size_t written = bytes.size();
  if (!png_image_write_to_memory(&image, bytes.data(), &written, 0, levels.data(), 0, nullptr)) {
    return fail("cannot write PNG: {}", image.message);
  }
  bytes.resize(written);
  return bytes;
}

}  // namespace sandtable::formats::codecs

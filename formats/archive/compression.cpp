#include "formats/archive/compression.hpp"

#include <zstd.h>

#include <memory>

namespace sandtable::formats {

Bytes compress(ByteView bytes) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  Bytes frame(ZSTD_compressBound(bytes.size()));
  frame.resize(
      ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size()));
  frame.shrink_to_fit();
  return frame;
}

Result<Bytes> decompress(ByteView frame, std::size_t size_limit) {
  // Both of the error values are far above any limit.
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size > size_limit) return fail("the compressed data is damaged or too large");
  Bytes bytes(size);
  const std::size_t made = ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size());
  if (made != size) return fail("the compressed data is damaged");
  return bytes;
}

}  // namespace sandtable::formats

#pragma once

#include "formats/base/bytes.hpp"
#include "formats/base/result.hpp"

namespace sandtable::formats {

// One zstd frame, with its size and checksum.
[[nodiscard]] Bytes compress(ByteView bytes);
[[nodiscard]] Result<Bytes> decompress(ByteView frame, std::size_t size_limit);

}  // namespace sandtable::formats

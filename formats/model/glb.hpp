#pragma once

#include <string>
#include <string_view>

#include "formats/base/bytes.hpp"
#include "formats/base/result.hpp"

// The container of binary glTF.
namespace sandtable::formats {

struct GlbChunks {
  std::string_view json;
  ByteView binary;
};

[[nodiscard]] bool is_glb(ByteView bytes);
[[nodiscard]] Result<GlbChunks> split_glb(ByteView glb);
[[nodiscard]] Bytes join_glb(const GlbChunks& chunks);

}  // namespace sandtable::formats

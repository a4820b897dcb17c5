#include "formats/pack/pack.hpp"

#include "formats/base/files.hpp"
#include "formats/pack/content_codec.hpp"

namespace sandtable::formats {

Bytes encode_pack(const Pack& pack) {
  return encode_content(pack.content, pack.content.used_assets(), ArchiveKind::pack);
}

Result<Pack> decode_pack(ByteView bytes) {
  return decode_content(bytes, ArchiveKind::pack).map([](Content content) {
    return Pack{std::move(content)};
  });
}

Result<Pack> read_pack(const std::filesystem::path& path) {
  const auto bytes = read_file(path, pack_size_limit);
  if (!bytes) return failure(bytes);
  auto pack = decode_pack(*bytes);
  if (!pack) return failure(path.string(), pack);
  return pack;
}

}  // namespace sandtable::formats

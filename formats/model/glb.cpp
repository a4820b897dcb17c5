#include "formats/model/glb.hpp"

#include "formats/base/files.hpp"

namespace sandtable::formats {
namespace {

constexpr std::uint32_t magic = 0x46546C67, json_chunk = 0x4E4F534A, binary_chunk = 0x004E4942;
constexpr std::size_t header_size = 12, chunk_header_size = 8;

std::uint32_t word_at(ByteView bytes, std::size_t offset) {
  std::uint32_t word = 0;
  for (int byte = 0; byte < 4; ++byte) word |= std::uint32_t{bytes[offset + byte]} << (8 * byte);
  return word;
}

void append_word(Bytes& bytes, std::size_t word) {
  for (int byte = 0; byte < 4; ++byte) bytes.push_back(static_cast<std::uint8_t>(word >> 8 * byte));
}

std::size_t padded(std::size_t size) { return (size + 3) / 4 * 4; }

void append_chunk(Bytes& glb, std::uint32_t kind, ByteView content, std::uint8_t padding) {
  append_word(glb, padded(content.size()));
  append_word(glb, kind);
  glb.insert(glb.end(), content.begin(), content.end());
  glb.resize(padded(glb.size()), padding);
}

}  // namespace

bool is_glb(ByteView bytes) { return bytes.size() >= 4 && word_at(bytes, 0) == magic; }

Result<GlbChunks> split_glb(ByteView glb) {
  if (!is_glb(glb)) return fail("not a GLB file");
  if (glb.size() < header_size) return fail("the file is truncated: it ends inside its header");
  if (word_at(glb, 4) != 2) return fail("it is glTF {}; only glTF 2 can be read", word_at(glb, 4));
  const std::size_t length = word_at(glb, 8);
  if (length > glb.size()) {
    return fail("the file is truncated: it has {} of its {} bytes", glb.size(), length);
  }
  GlbChunks chunks;
  for (std::size_t offset = header_size; offset + chunk_header_size <= length;) {
    const std::size_t size = word_at(glb, offset);
    const std::uint32_t kind = word_at(glb, offset + 4);
    offset += chunk_header_size;
    if (size > length - offset) return fail("the file is damaged: a chunk runs past its end");
    if (kind == json_chunk) chunks.json = as_text(glb.subspan(offset, size));
    if (kind == binary_chunk) chunks.binary = glb.subspan(offset, size);
    offset += size;
  }
  return chunks;
}

Bytes join_glb(const GlbChunks& chunks) {
  Bytes glb;
  append_word(glb, magic);
  append_word(glb, 2);
  append_word(glb, header_size + 2 * chunk_header_size + padded(chunks.json.size()) +
                       padded(chunks.binary.size()));
  append_chunk(glb, json_chunk, as_bytes(chunks.json), ' ');
  append_chunk(glb, binary_chunk, chunks.binary, 0);
  return glb;
}

}  // namespace sandtable::formats

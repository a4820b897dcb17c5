#include "runtime/net/wire.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "formats/base/files.hpp"

namespace sandtable::runtime::net {
namespace {

constexpr std::size_t longest_text = 4096;
constexpr std::size_t most_items = 1 << 18;  // an item may take far more memory than its one byte

// The bytes of the character that `text` starts with; zero if it is broken or a control character.
std::size_t plain_letter(std::string_view text) {
  constexpr std::array<char32_t, 5> lowest{' ', 0, 0xa0, 0x800, 0x10000};
  const auto first = static_cast<unsigned char>(text[0]);
  const auto length = static_cast<std::size_t>(std::countl_one(first));
  if (length == 1 || length > std::min<std::size_t>(text.size(), 4) || first == 0x7f) return 0;
  char32_t code = first & (0x7fU >> length);
  for (std::size_t index = 1; index < length; ++index) {
    if ((text[index] & 0xc0) != 0x80) return 0;
    code = code << 6 | (text[index] & 0x3f);
  }
  const bool valid = code >= lowest[length] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  return valid ? std::max<std::size_t>(length, 1) : 0;
}

}  // namespace

std::string plain_text(std::string_view text, std::size_t longest) {
  std::string plain;
  while (!text.empty()) {
    const std::size_t length = plain_letter(text);
    if (plain.size() + length > longest) break;
    plain += text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return plain;
}

void Writer::write(std::int64_t value) {
  // The sign goes in the lowest bit, and seven bits in each byte.
  auto bits = static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63);
  for (; bits >= 0x80; bits >>= 7) written.push_back(static_cast<std::uint8_t>(bits | 0x80));
  written.push_back(static_cast<std::uint8_t>(bits));
}

void Writer::bytes(ByteView bytes) {
  integer(bytes.size());
  written.insert(written.end(), bytes.begin(), bytes.end());
}

void Writer::text(std::string_view text) {
  bytes(formats::as_bytes(plain_text(text, longest_text)));
}

std::int64_t Reader::integer() {
  std::uint64_t bits = 0;
  for (int shift = 0; shift < 64 && has_more(); shift += 7) {
    const std::uint8_t byte = left_.front();
    left_ = left_.subspan(1);
    bits |= std::uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) return static_cast<std::int64_t>(bits >> 1 ^ (0 - (bits & 1)));
  }
  failed_ = true;
  return 0;
}

std::int64_t Reader::bounded(std::int64_t lowest, std::int64_t highest) {
  const std::int64_t value = integer();
  failed_ = failed_ || value < lowest || value > highest;
  return failed_ ? lowest : value;
}

std::size_t Reader::count() { return within<std::size_t>(0, std::min(left_.size(), most_items)); }

Bytes Reader::bytes() {
  const auto size = within<std::size_t>(0, left_.size());
  failed_ = failed_ || size > left_.size();
  if (failed_) return {};
  Bytes taken(left_.begin(), left_.begin() + static_cast<std::ptrdiff_t>(size));
  left_ = left_.subspan(size);
  return taken;
}

std::string Reader::text() {
  const Bytes raw = bytes();
  std::string plain = plain_text(formats::as_text(raw), longest_text);
  failed_ = failed_ || plain.size() != raw.size();
  return plain;
}

}  // namespace sandtable::runtime::net

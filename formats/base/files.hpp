#pragma once

#include <filesystem>
#include <string_view>

#include "formats/base/bytes.hpp"
#include "formats/base/result.hpp"

namespace sandtable::formats {

inline constexpr std::uintmax_t import_size_limit = std::uintmax_t{512} << 20;

// Refuses a file of more than `size_limit` bytes before reading it. Errors name the file.
[[nodiscard]] Result<Bytes> read_file(const std::filesystem::path& path,
                                      std::uintmax_t size_limit = import_size_limit);

// Atomic and durable: after a crash `path` holds its old content or all of the new.
[[nodiscard]] Result<> write_file(const std::filesystem::path& path, ByteView content);

[[nodiscard]] inline std::string_view as_text(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}
[[nodiscard]] inline ByteView as_bytes(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

}  // namespace sandtable::formats

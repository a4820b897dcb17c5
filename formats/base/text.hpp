#pragma once

#include <string>
#include <string_view>

namespace sandtable::formats {

inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

constexpr std::string_view without_byte_order_mark(std::string_view text) {
  return text.starts_with(byte_order_mark) ? text.substr(byte_order_mark.size()) : text;
}

// UTF-8 as it must stand in HTML or XML, between tags or in an attribute, to stay text.
[[nodiscard]] std::string markup_text(std::string_view text);

}  // namespace sandtable::formats

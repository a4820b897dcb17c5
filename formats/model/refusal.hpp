#pragma once

#include <stdexcept>

#include "formats/base/result.hpp"

// Private to this folder. A glTF can be wrong at any index, so its readers throw, as the libraries
// under them do, and the public functions turn that into a Result.
namespace sandtable::formats {

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
  throw std::runtime_error(fmt::format(format, std::forward<Args>(args)...));
}

template <class T>
T or_refuse(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

template <class List, class Index>
auto& item(List& list, Index index, std::string_view kind) {
  if (static_cast<std::size_t>(index) >= list.size()) {
    refuse("it refers to {} {}, but has only {}", kind, index, list.size());
  }
  return list[static_cast<std::size_t>(index)];
}

inline ByteView slice(ByteView bytes, std::size_t offset, std::size_t size, std::string_view kind) {
  if (offset > bytes.size() || size > bytes.size() - offset) {
    refuse("the data is truncated: {} needs {} bytes from byte {}, but there are only {}", kind,
           size, offset, bytes.size());
  }
  return bytes.subspan(offset, size);
}

}  // namespace sandtable::formats

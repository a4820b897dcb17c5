#pragma once

#include <fmt/core.h>

#include <string>
#include <tl/expected.hpp>
#include <utility>

namespace sandtable {

// Why input was refused, in words for the user: it names the file, record, field and cause.
struct Error {
  std::string message;
};

template <class T = void>
using Result = tl::expected<T, Error>;

template <class... Args>
[[nodiscard]] tl::unexpected<Error> fail(fmt::format_string<Args...> format, Args&&... args) {
  return tl::unexpected(Error{fmt::format(format, std::forward<Args>(args)...)});
}

// Passes on the error of a failed result: `if (!map) return failure(map);`
template <class T>
[[nodiscard]] tl::unexpected<Error> failure(const Result<T>& result) {
  return tl::unexpected(result.error());
}

// The same, with the place it concerns in front: "hills.png: not a PNG file".
template <class T>
[[nodiscard]] tl::unexpected<Error> failure(std::string_view where, const Result<T>& result) {
  return fail("{}: {}", where, result.error().message);
}

}  // namespace sandtable

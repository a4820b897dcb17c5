#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "formats/base/result.hpp"

namespace sandtable::project {

// A JSON value. It keeps the parser's heavy header out of the files that read and write JSON.
struct Json {
  using Array = std::vector<Json>;
  using Object = std::vector<std::pair<std::string, Json>>;

  std::variant<std::nullptr_t, bool, double, std::string, Array, Object> value;

  Json() = default;
  template <class T>
    requires std::is_arithmetic_v<T>
  Json(T number)
      : value(static_cast<std::conditional_t<std::is_same_v<T, bool>, T, double>>(number)) {}
  Json(const char* text) : value(std::string(text)) {}
  Json(std::string_view text) : value(std::string(text)) {}
  Json(std::string text) : value(std::move(text)) {}
  Json(Array items) : value(std::move(items)) {}
  Json(Object members) : value(std::move(members)) {}

  // Null if it holds something else.
  template <class T>
  [[nodiscard]] const T* as() const {
    return std::get_if<T>(&value);
  }
  [[nodiscard]] bool is_null() const { return value.index() == 0; }
  [[nodiscard]] const Json* member(std::string_view key) const;
};

// Refuses a key that appears twice, and nesting more than 64 deep.
[[nodiscard]] Result<Json> parse_json(std::string_view text);

// A JSON string, with its quotes.
[[nodiscard]] std::string json_string(std::string_view text);

// On one line. Numbers must be finite.
[[nodiscard]] std::string json_text(const Json& json);

// Calls `visit` with each line that is not blank, less its line end and any byte order mark. It
// stops at the first error, and puts "line N: " before it.
[[nodiscard]] Result<> for_each_line(std::string_view text,
                                     const std::function<Result<>(std::string_view line)>& visit);
// The same for JSON Lines, in which each line is an object.
[[nodiscard]] Result<> for_each_json_line(std::string_view text,
                                          const std::function<Result<>(const Json& line)>& visit);

}  // namespace sandtable::project

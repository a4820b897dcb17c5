#pragma once

#include <filesystem>
#include <map>
#include <stdexcept>

#include "formats/records/records.hpp"
#include "project/edits/edit.hpp"

// Making and comparing content. Whatever must not fail throws, which fails the test.
namespace sandtable::tests {

using formats::Content;

template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

template <class T>
std::string error_of(const Result<T>& result) {
  return result ? "no error" : result.error().message;
}

// Scripts may use ' for ", to spare escapes.
[[nodiscard]] project::Edit script_edit(std::string script,
                                        const std::filesystem::path& folder = {});
[[nodiscard]] Content edited(Content content, const std::string& script);
[[nodiscard]] std::string refusal(Content content, const std::string& script);

[[nodiscard]] Content blank();
// The blank template with a level map "plain" of 4 m cells, a type "tank", a model "oak", and a
// mission "clash" with a player and an enemy but no units.
[[nodiscard]] Content arena(int width = 64, int depth = 64);

// The record of the mission "clash", the map "plain" or the project that has this name.
[[nodiscard]] const formats::Record& named(const Content& content, formats::Kind kind,
                                           std::string_view name);
template <class T>
[[nodiscard]] const T& named(const Content& content, std::string_view name) {
  return *formats::as<T>(&named(content, T::tag, name));
}

// One line of any op that works on an arena. It may be refused, as when it selects nothing.
[[nodiscard]] std::string random_edit(std::uint64_t seed, sim::Point extent);

// By relative path. A failed comparison prints each file's hash.
struct Files : std::map<std::string, std::string> {};
void PrintTo(const Files& files, std::ostream* stream);

[[nodiscard]] Files files_in(const std::filesystem::path& folder);
[[nodiscard]] Files text_export(const Content& content);

// A buzz in 8-bit mono.
[[nodiscard]] std::string wav_file(std::uint32_t seconds);

[[nodiscard]] std::string read_text(const std::filesystem::path& file);
void write_text(const std::filesystem::path& file, std::string_view text);

}  // namespace sandtable::tests

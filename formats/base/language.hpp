#pragma once

#include <fmt/core.h>

#include <span>
#include <string>
#include <string_view>

// The programs' own words, from the gettext catalogues in languages/. A game's are in its pack.
namespace sandtable {

struct Tongue {
  const char *code, *title;  // the title is in that language
};
// English first.
[[nodiscard]] std::span<const Tongue> tongues();

// Takes a code or a locale's name, such as "el_GR.UTF-8". One with no catalogue gives English.
void speak(std::string_view language);
[[nodiscard]] std::string_view spoken();
// What the environment asks for, by gettext's rules; it may be empty.
[[nodiscard]] std::string system_language();

// The text in the spoken language, or itself if the catalogues lack it.
[[nodiscard]] const char* tr(const char* english);

// The same for a format, which it fills.
template <class First, class... Rest>
[[nodiscard]] std::string tr(const char* english, const First& first, const Rest&... rest) {
  return fmt::vformat(tr(english), fmt::make_format_args(first, rest...));
}

// Marks a text in a table for the catalogues. Pass it to tr() where it is shown.
constexpr const char* marked(const char* english) { return english; }

// Every translation in the spoken language, end to end, for choosing a font's glyphs.
[[nodiscard]] std::string all_translations();

}  // namespace sandtable

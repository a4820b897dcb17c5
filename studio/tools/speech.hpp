#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/base/language.hpp"
#include "formats/base/result.hpp"

// The studio's own words are English until they are shown. Never pass these an author's text.
namespace sandtable::studio {

[[nodiscard]] std::string translated(std::string_view english);
// Gets an author's text past a control that translates its label: no entry ends in a space.
[[nodiscard]] inline std::string verbatim(const std::string& text) { return text + ' '; }

// Translates a menu's item, which the toolkit knows only by what it shows. Scripts know it by
// its English, which `english_of` gives back. They belong to the window's thread.
[[nodiscard]] std::string menu_text(std::string_view english);
[[nodiscard]] std::vector<std::string> menu_texts(std::span<const std::string_view> english);
[[nodiscard]] std::string english_of(const std::string& shown);

// The code of the language that the user has chosen, or nothing to follow the system's.
[[nodiscard]] std::string preferred_language();
[[nodiscard]] Result<> prefer_language(std::string_view code);

}  // namespace sandtable::studio

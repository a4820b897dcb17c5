#pragma once

#include <filesystem>
#include <set>
#include <string_view>
#include <vector>

// The fonts that games are lettered in: the system's, and those that are installed with the
// program.
namespace sandtable::formats {

enum class Weight : std::uint8_t { regular, bold };

struct FontFile {
  std::filesystem::path file;
  int index = 0;                 // of the face within it
  std::vector<unsigned> glyphs;  // to take from it
};

// Noto Sans, then whichever fonts have those of the glyphs that it lacks.
[[nodiscard]] std::vector<FontFile> find_fonts(Weight weight, std::set<unsigned> glyphs);

// The files that it takes to show the UTF-8 text in either weight.
[[nodiscard]] std::set<std::filesystem::path> font_files_for(std::string_view text);

}  // namespace sandtable::formats

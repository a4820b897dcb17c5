#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Words that more than one part of the studio shows.
namespace sandtable::studio {

// By formats::Symmetry.
inline constexpr std::array<std::string_view, 6> symmetry_titles{
    "No symmetry", "West–east", "North–south", "Four ways", "Half turn", "Quarter turn"};
inline constexpr std::array<std::string_view, 6> symmetry_icons{
    "none", "mirror_x", "mirror_z", "mirror_both", "half_turn", "quarter_turn"};

// By OverlayKind.
inline constexpr std::array<std::string_view, 7> overlay_titles{
    "No overlay",  "Passability", "Connected ground", "Slope",
    "Travel cost", "Cover",       "Buildable ground"};

// "640 m" or "12.5 km".
[[nodiscard]] std::string distance_text(std::int64_t millimetres);
// "1 error" or "2 errors".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);
// For a field of one line, in which "↵" stands for a line break, and back.
[[nodiscard]] std::string on_one_line(std::string text);
[[nodiscard]] std::string from_one_line(std::string text);
// The first dozen, one to a line, and how many more there are.
[[nodiscard]] std::string first_lines(const std::vector<std::string>& lines);

}  // namespace sandtable::studio

#include "studio/tools/wording.hpp"

#include <fmt/core.h>

namespace sandtable::studio {

std::string distance_text(std::int64_t millimetres) {
  const double metres = static_cast<double>(millimetres) / 1000;
  return metres < 10'000 ? fmt::format("{:.0f} m", metres)
                         : fmt::format("{:.1f} km", metres / 1000);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string first_lines(const std::vector<std::string>& lines) {
  constexpr std::size_t most = 12;
  std::string text;
  for (std::size_t index = 0; index < lines.size() && index < most; ++index) {
    text += lines[index] + "\n";
  }
  return lines.size() > most ? fmt::format("{}and {} more", text, lines.size() - most) : text;
}

}  // namespace sandtable::studio

#include "studio/tools/wording.hpp"

#include <fmt/core.h>

namespace sandtable::studio {
namespace {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos;
       at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace

std::string on_one_line(std::string text) { return replaced(std::move(text), "\n", "↵"); }
std::string from_one_line(std::string text) { return replaced(std::move(text), "↵", "\n"); }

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

#include <algorithm>
#include <ranges>

#include "runtime/hud/panels.hpp"

// What the people in a network match say, and the line that is being typed.
namespace sandtable::runtime {

void add_chat(const Ui& ui, const Game& game, Box room) {
  constexpr std::size_t most_lines = 8;
  const std::optional<Game::Draft>& draft = game.draft();
  std::vector<std::pair<std::string, ImU32>> lines;  // newest first
  if (draft)
    lines.emplace_back(
        fmt::format("{} {}|", draft->to_allies ? tr("To allies:") : tr("To all:"), draft->text),
        inks::brass);
  for (const Bulletin::Line& line : game.bulletin().lines | std::views::reverse) {
    if (lines.size() == most_lines || !(line.fresh || draft)) break;
    lines.emplace_back(written(line), line.speaker.empty() ? inks::quiet : inks::text);
  }
  const float wrap = room.width - 24;
  float height = 14, width = draft ? wrap : 0;
  for (const auto& [text, ink] : lines) {
    const ImVec2 size = measure(ui, text, {.wrap = wrap});
    height += size.y + 2;
    width = std::max(width, size.x);
  }
  if (lines.empty()) return;
  const Plate plate(ui, "chat", {room.x, room.high().y - height, width + 24, height}, false);
  float y = room.high().y - height + 8;
  for (const auto& [text, ink] : lines | std::views::reverse)
    y += plate.text({room.x + 12, y}, text, {.ink = ink, .wrap = wrap}) + 2;
}

}  // namespace sandtable::runtime

#include <algorithm>
#include <cmath>
#include <ranges>

#include "runtime/hud/panels.hpp"

// What a mission has told the player: the latest of it over the battlefield, and all in a list.
namespace sandtable::runtime {
namespace {

constexpr std::size_t most_messages = 3;
constexpr float name_height = 19;

ImU32 tint_of(const Remark& remark) {
  return remark.kind == Remark::Kind::success   ? inks::good
         : remark.kind == Remark::Kind::failure ? inks::bad
                                                : inks::brass;
}

float height_of(const Ui& ui, const Remark& remark, float width) {
  return (remark.speaker.empty() ? 0 : name_height) + measure(ui, remark.text, {.wrap = width}).y;
}

void write(const Plate& plate, const Remark& remark, ImVec2 top, float width) {
  plate.text(top, remark.speaker, {Face::bold, tint_of(remark)});
  plate.text({top.x, top.y + (remark.speaker.empty() ? 0 : name_height)}, remark.text,
             {.wrap = width});
}

}  // namespace

void add_messages(const Ui& ui, Game& game) {
  std::vector<const Remark*> shown;
  for (const Remark& remark : game.director().transcript() | std::views::reverse) {
    const sim::Ticks reading =
        sim::seconds(5) + sim::Ticks{static_cast<std::int32_t>(remark.text.size())};
    const sim::Ticks age = game.scene().frame->tick - remark.tick;
    if (shown.size() == most_messages || age > sim::seconds(60)) break;
    if (remark.kind != Remark::Kind::line && age < reading) shown.push_back(&remark);
  }
  const float left = objectives_width(game.view()) + 2 * screen_margin;
  const float width = std::clamp(game.view().width - 2 * left, 240.0F, 520.0F);
  Box box{std::round(std::max((game.view().width - width) / 2, left)), 66, width};
  int count = 0;
  for (const Remark* remark : shown | std::views::reverse) {
    box.height = height_of(ui, *remark, width - 32) + 18;
    write(Plate(ui, fmt::format("message {}", ++count).c_str(), box, false), *remark,
          {box.x + 16, box.y + 9}, width - 32);
    box.y += box.height + 6;
  }
}

void add_transcript(const Ui& ui, Game& game) {
  const Viewpoint& view = game.view();
  const Box box = dim_and_centre(view, std::min(640.0F, view.width - 40),
                                 std::min(540.0F, view.height - 40), 0.5F);
  const Plate plate(ui, "transcript", box);
  plate.text({box.x + 24, box.y + 16}, tr("Transcript"), {Face::bold, inks::brass});
  const std::vector<Remark>& remarks = game.director().transcript();
  const Box page{box.x + 24, box.y + 46, box.width - 48, box.height - 112};
  if (remarks.empty())
    plate.text(page.low(), tr("Nothing has been said yet."), {Face::body, inks::quiet});

  // The page ends at a remark that the buttons choose, and holds as many before it as fit.
  const float width = page.width - 56;
  std::size_t& skipped = game.transcript_skipped();
  const std::size_t end = remarks.size() - std::min(skipped, remarks.size());
  std::size_t first = end;
  for (float used = 0; first > 0; --first) {
    used += height_of(ui, remarks[first - 1], width) + 8;
    if (used > page.height && first < end) break;
  }
  plate.list().PushClipRect(page.low(), page.high(), true);
  float y = page.y;
  for (const Remark& remark : std::span(remarks).subspan(first, end - first)) {
    plate.text({page.x, y + 2}, clock_text(remark.tick), {Face::small, inks::quiet});
    write(plate, remark, {page.x + 56, y}, width);
    y += height_of(ui, remark, width) + 8;
  }
  plate.list().PopClipRect();
  const float row = box.high().y - 54;
  const std::size_t step = std::max<std::size_t>((end - first) / 2, 1);
  if (first > 0 && plate.text_button(tr("Earlier"), {page.x, row, 120, 36}))
    skipped += std::min(step, first);
  if (skipped > 0 && plate.text_button(tr("Later"), {page.x + 130, row, 120, 36}))
    skipped -= std::min(step, skipped);
  if (plate.text_button(tr("Resume"), {page.high().x - 128, row, 128, 36}, true))
    game.show_menu(false);
}

}  // namespace sandtable::runtime

#include "runtime/cinema/titles.hpp"

#include <imgui.h>

#include <algorithm>

#include "runtime/render/light.hpp"

namespace sandtable::runtime {
namespace {

// Shares of the picture's height.
constexpr float top_bar = 0.085F, bottom_bar = 0.16F, letter_height = 0.039F;
constexpr int portrait_pixels = 192;
constexpr formats::Colour usual_speaker{240, 192, 92};
constexpr ImU32 bar_ink = IM_COL32(5, 6, 8, 255);

ImU32 as_ink(Rgba colour) { return IM_COL32(colour.red, colour.green, colour.blue, colour.alpha); }

// Breaking the whole text first keeps a word from jumping to the next row as it is typed.
std::vector<std::string_view> rows_of(std::string_view text, const ImFont& font, float size,
                                      float width) {
  std::vector<std::string_view> rows;
  while (!text.empty()) {
    const std::string_view paragraph = text.substr(0, text.find('\n'));
    const char* first = paragraph.data();
    const char* end =
        font.CalcWordWrapPositionA(size / font.FontSize, first, first + paragraph.size(), width);
    rows.emplace_back(first, end > first ? end : first + paragraph.size());
    text.remove_prefix(std::min(text.find_first_not_of(" \r\n", rows.back().size()), text.size()));
  }
  return rows;
}

float width_of(std::string_view text, const ImFont& font, float size) {
  const char* first = text.data();
  return text.empty() ? 0 : font.CalcTextSizeA(size, FLT_MAX, 0, first, first + text.size()).x;
}

void write(std::string_view text, const ImFont& font, float size, glm::vec2 at, ImU32 ink) {
  const char* first = text.data();
  if (!text.empty())
    ImGui::GetBackgroundDrawList()->AddText(&font, size, {std::round(at.x), std::round(at.y)}, ink,
                                            first, first + text.size());
}

}  // namespace

const Texture* Titles::portrait(const Screening& screening, const Screenplay::Speech& line) {
  if (!line.speaker) return nullptr;
  const Screenplay::Part& part = screening.play->cast[*line.speaker];
  // One who is never on stage is shown by their model.
  const auto model = part.portrait ? part.portrait : part.marks.empty() ? part.model : std::nullopt;
  if (!model) return nullptr;
  const formats::ModelAsset& asset = screening.stage->models[*model];
  const formats::Colour colour = part.colour.value_or(usual_speaker);
  const std::pair key(asset.glb_hash, as_ink(as_rgba(colour)));
  if (!portraits_.contains(key)) {
    const formats::Image image = renderer_.face(asset, colour, portrait_pixels);
    portraits_.try_emplace(key, Texels::rgba8, image.width, image.height, image.rgba.data(),
                           Sampling::mipmapped);
  }
  return &portraits_.at(key);
}

void Titles::add_line(const Screening& screening, const Screenplay::Speech& line,
                      glm::vec2 screen) {
  const ImFont &font = *ui_.font(Face::subtitle), &bold = *ui_.font(Face::bold);
  const float size = std::max(screen.y * letter_height, 15.0F),
              name_size = std::max(size * 0.68F, 13.0F);
  const std::vector<std::string_view> rows = rows_of(line.text, font, size, screen.x * 0.72F);
  const std::string_view speaker = speaker_of(*screening.play, line);
  const float text_height = name_size + size * static_cast<float>(rows.size());
  const float bar = std::max(screen.y * bottom_bar, text_height + size * 0.8F),
              top = screen.y - bar;
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddRectFilled({0, top}, {screen.x, screen.y}, bar_ink);

  float widest = width_of(speaker, bold, name_size);
  for (const std::string_view row : rows) widest = std::max(widest, width_of(row, font, size));
  glm::vec2 at((screen.x - widest) / 2, top + size * 0.45F);
  if (const Texture* face = portrait(screening, line)) {
    const float side = screen.y * bottom_bar - size * 0.9F;
    at.x += side / 2;
    const ImVec2 low(at.x - side - size * 0.6F, at.y), high(low.x + side, low.y + side);
    list.AddRectFilled(low, high, IM_COL32(46, 56, 68, 255), 4);
    list.AddImage(reinterpret_cast<ImTextureID>(std::uintptr_t{face->name()}), low, high);
  }
  const formats::Colour colour =
      line.speaker ? screening.play->cast[*line.speaker].colour.value_or(usual_speaker)
                   : usual_speaker;
  // Paler, as a team's colour may be too dark to read on black.
  write(speaker, bold, name_size, at,
        as_ink(as_rgba(glm::mix(as_vector(colour), glm::vec3(1), 0.3F))));
  at.y += name_size;
  const auto typed = static_cast<std::ptrdiff_t>(typed_text(line, screening.seconds).size());
  for (const std::string_view row : rows) {
    const std::ptrdiff_t shown =
        std::max<std::ptrdiff_t>(typed - (row.data() - line.text.data()), 0);
    write(row.substr(0, shown), font, size, at, IM_COL32(238, 238, 232, 255));
    at.y += size;
  }
}

void Titles::lay_out(const Screening& screening, float width, float height, std::string_view hint) {
  const Screenplay& play = *screening.play;
  for (const Screenplay::Speech& line : play.lines) ui_.need_glyphs(line.text);
  for (const Screenplay::Part& part : play.cast) ui_.need_glyphs(part.title);
  ui_.need_glyphs(hint);
  ui_.begin(width, height);
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddRectFilled({0, 0}, {width, height}, as_ink(fade_at(play, screening.seconds)));
  list.AddRectFilled({0, 0}, {width, height * top_bar}, bar_ink);
  list.AddRectFilled({0, height * (1 - bottom_bar)}, {width, height}, bar_ink);
  const ImFont& small = *ui_.font(Face::small);
  const float size = small.FontSize / ui_.scale();
  write(hint, small, size,
        {width - 20 - width_of(hint, small, size), (height * top_bar - size) / 2},
        IM_COL32(130, 140, 150, 255));
  if (const Screenplay::Speech* line = line_at(play, screening.seconds))
    add_line(screening, *line, {width, height});
}

}  // namespace sandtable::runtime

#include "runtime/hud/theme.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace sandtable::runtime {
namespace {

void draw_plate(ImDrawList& list, Box box) {
  constexpr float cut = 9;
  const ImVec2 low = box.low(), high = box.high();
  const std::array<ImVec2, 6> outline{{{low.x + cut, low.y},
                                       {high.x, low.y},
                                       {high.x, high.y - cut},
                                       {high.x - cut, high.y},
                                       {low.x, high.y},
                                       {low.x, low.y + cut}}};
  list.AddConvexPolyFilled(outline.data(), outline.size(), inks::plate);
  list.AddPolyline(outline.data(), outline.size(), inks::edge, ImDrawFlags_Closed, 1);
  const std::array<ImVec2, 4> corner{
      {{low.x, low.y + cut + 10}, outline[5], outline[0], {low.x + cut + 26, low.y}}};
  list.AddPolyline(corner.data(), corner.size(), inks::brass, 0, 2);
}

float write(const Ui& ui, ImDrawList& list, ImVec2 top, std::string_view words,
            Lettering lettering) {
  if (words.empty()) return 0;
  const ImVec2 size = measure(ui, words, lettering);
  top.x -= lettering.align == Align::left     ? 0
           : lettering.align == Align::centre ? size.x / 2
                                              : size.x;
  const ImFont* font = ui.font(lettering.face);
  const char* first = words.data();
  list.AddText(font, font->FontSize / ui.scale(), {std::round(top.x), std::round(top.y)},
               lettering.ink, first, first + words.size(), lettering.wrap);
  return size.y;
}

}  // namespace

ImVec2 measure(const Ui& ui, std::string_view words, Lettering lettering) {
  if (words.empty()) return {};
  const ImFont* font = ui.font(lettering.face);
  const char* first = words.data();
  return font->CalcTextSizeA(font->FontSize / ui.scale(), FLT_MAX, lettering.wrap, first,
                             first + words.size());
}

Plate::Plate(const Ui& ui, const char* name, Box box, bool solid) : ui_(ui), box_(box) {
  ImGui::SetNextWindowPos(box.low());
  ImGui::SetNextWindowSize({box.width, box.height});
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                   ImGuiWindowFlags_NoFocusOnAppearing |
                   (solid ? 0 : ImGuiWindowFlags_NoMouseInputs));
  list_ = ImGui::GetWindowDrawList();
  ImGui::PushClipRect(box.inset(-2).low(), box.inset(-2).high(), false);
  draw_plate(*list_, box);
}

Plate::~Plate() {
  ImGui::PopClipRect();
  ImGui::End();
}

float Plate::text(ImVec2 top, std::string_view words, Lettering lettering) const {
  return write(ui_, *list_, top, words, lettering);
}

void Plate::fitted(Box box, std::string_view words, Lettering lettering) const {
  if (measure(ui_, words, lettering).x > box.width + 0.5F) lettering.face = Face::small;
  const ImVec2 size = measure(ui_, words, lettering);
  const float spare = std::max(box.width - size.x, 0.0F);
  const Align align = std::exchange(lettering.align, Align::left);
  list_->PushClipRect(box.inset(-1).low(), box.inset(-1).high(), true);
  text({box.x + (align == Align::left     ? 0
                 : align == Align::centre ? spare / 2
                                          : spare),
        box.centre().y - size.y / 2 - 0.5F},
       words, lettering);
  list_->PopClipRect();
}

void Plate::bar(Box box, float share, ImU32 ink) const {
  list_->AddRectFilled(box.inset(-1).low(), box.inset(-1).high(), IM_COL32(8, 11, 14, 255));
  box.width *= std::clamp(share, 0.0F, 1.0F);
  list_->AddRectFilled(box.low(), box.high(),
                       ink != 0       ? ink
                       : share > 0.6F ? inks::good
                       : share > 0.3F ? inks::brass
                                      : inks::bad);
}

Plate::Pressed Plate::button(const char* id, Box box, const Tip& tip, bool lit) const {
  const bool on = tip.obstacle.empty();
  ImGui::SetCursorScreenPos(box.low());
  const bool clicked = ImGui::InvisibleButton(id, {box.width, box.height});
  const bool hovered = ImGui::IsItemHovered();
  list_->AddRectFilled(box.low(), box.high(),
                       lit             ? inks::brass
                       : hovered && on ? inks::lit_well
                                       : inks::well,
                       3);
  if (hovered && on)
    list_->AddRect(box.low(), box.high(), ImGui::IsItemActive() ? inks::text : inks::brass, 3);
  if (hovered && !tip.title.empty()) show(tip);
  return {clicked && on, lit ? inks::dark : on ? inks::text : inks::off};
}

bool Plate::text_button(const char* label, Box box, bool lit) const {
  const Pressed pressed = button(label, box, {}, lit);
  fitted(box.inset(2), label, {Face::bold, pressed.ink, Align::centre});
  return pressed.clicked;
}

// Beside the plate rather than under the pointer, so that it never hides the next button.
void Plate::show(const Tip& tip) const {
  constexpr float width = 244, margin = 12;
  const Lettering help{Face::small, inks::quiet, Align::left, width - 2 * margin};
  const float height = 40 + measure(ui_, tip.help, help).y + measure(ui_, tip.obstacle, help).y;
  Box box{std::max(box_.high().x - width, 0.0F),
          box_.y > height + 6 ? box_.y - height - 6 : box_.high().y + 6, width, height};
  if (tips_beside) box = {box_.x - width - 6, std::round(ImGui::GetItemRectMin().y), width, height};
  ImDrawList& list = *ImGui::GetForegroundDrawList();
  draw_plate(list, box);
  write(ui_, list, {box.x + margin, box.y + 9}, tip.title, {Face::bold});
  write(ui_, list, {box.high().x - margin, box.y + 9}, tip.key,
        {Face::bold, inks::brass, Align::right});
  const float used = write(ui_, list, {box.x + margin, box.y + 30}, tip.help, help);
  write(ui_, list, {box.x + margin, box.y + 30 + used}, tip.obstacle,
        {help.face, inks::bad, help.align, help.wrap});
}

}  // namespace sandtable::runtime

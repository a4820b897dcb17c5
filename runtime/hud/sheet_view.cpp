#include "runtime/hud/sheet_view.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "formats/base/language.hpp"
#include "runtime/hud/theme.hpp"

namespace sandtable::runtime {
namespace {

using Kind = Menus::Part::Kind;

Box box_of(const Menus::Part& part) { return {part.x, part.y, part.width, part.height}; }

void draw_dial(const Plate& plate, Box box, const Dial& dial, bool focused, bool alarming) {
  ImDrawList& list = plate.list();
  list.AddRectFilled(box.low(), box.high(), inks::dark, 3);
  const ImU32 ink = !dial.step ? 0 : focused ? inks::brass : inks::quiet;
  const float middle = box.centre().y, left = box.x + 6, right = box.high().x - 6;
  list.AddTriangleFilled({left, middle}, {left + 6, middle - 5}, {left + 6, middle + 5}, ink);
  list.AddTriangleFilled({right, middle}, {right - 6, middle + 5}, {right - 6, middle - 5}, ink);
  const Box inner{box.x + 17, box.y, box.width - 34, box.height};
  if (dial.swatch) {
    list.AddRectFilled(inner.inset(5).low(), inner.inset(5).high(), ink_of(*dial.swatch), 2);
  }
  if (dial.share >= 0)
    plate.bar({inner.x, box.high().y - 4, inner.width, 2}, dial.share, inks::brass);
  plate.fitted(inner, dial.text, {Face::body, alarming ? inks::bad : inks::text, Align::centre});
}

// The end of a long text stays in view.
void draw_field(const Ui& ui, const Plate& plate, Box box, TextField field, bool focused) {
  const std::string text = field.secret ? std::string(field.text->size(), '*') : *field.text;
  const ImVec2 size = measure(ui, text);
  const float left = box.x + 8 - std::max(size.x + 18 - box.width, 0.0F);
  plate.list().AddRectFilled(box.low(), box.high(), inks::dark, 3);
  plate.list().PushClipRect(box.low(), box.high(), true);
  plate.text({left, box.y + 4}, text);
  if (focused)
    plate.list().AddRectFilled({left + size.x + 1, box.y + 5},
                               {left + size.x + 3, box.high().y - 5}, inks::brass);
  plate.list().PopClipRect();
}

void draw_talk(const Ui& ui, const Plate& plate, Box box, const std::vector<std::string>& lines) {
  const Lettering lettering{.wrap = box.width - 20};
  plate.list().AddRectFilled(box.low(), box.high(), inks::dark, 3);
  plate.list().AddRect(box.low(), box.high(), inks::well, 3);
  plate.list().PushClipRect(box.low(), box.high(), true);
  float y = box.high().y - 6;
  for (const std::string& line : lines | std::views::reverse) {
    y -= measure(ui, line, lettering).y + 1;
    if (y < box.y) break;
    plate.text({box.x + 10, y}, line, lettering);
  }
  plate.list().PopClipRect();
}

void draw_row(const Ui& ui, const Plate& plate, Box box, const SheetRow& row, bool focused,
              Face face) {
  const bool on = row.obstacle.empty();
  plate.list().AddRectFilled(box.low(), box.high(), focused ? inks::lit_well : inks::well, 3);
  if (focused) plate.list().AddRectFilled(box.low(), {box.x + 3, box.high().y}, inks::brass);
  const float note = std::min(measure(ui, row.note).x, box.width * 0.6F);
  plate.fitted({box.x + 14, box.y, box.width - 36 - note, box.height}, row.label,
               {face, on ? inks::text : inks::quiet});
  plate.fitted({box.high().x - 12 - note, box.y, note, box.height}, row.note,
               {Face::body,
                row.alarming ? inks::bad
                : on         ? inks::brass
                             : inks::quiet,
                Align::right});
  if (row.field.text != nullptr)
    draw_field(ui, plate, {box.x + 170, box.y + 3, box.width - 173, box.height - 6}, row.field,
               focused);
}

void draw_button(const Plate& plate, Box box, const SheetRow& button, bool focused) {
  const bool on = button.obstacle.empty(), lit = button.lit && on;
  plate.list().AddRectFilled(box.low(), box.high(),
                             lit       ? inks::brass
                             : focused ? inks::lit_well
                                       : inks::well,
                             3);
  if (focused) plate.list().AddRect(box.low(), box.high(), lit ? inks::text : inks::brass, 3, 0, 2);
  plate.fitted(box.inset(4), button.label,
               {Face::bold,
                lit  ? inks::dark
                : on ? inks::text
                     : inks::off,
                Align::centre});
}

void draw_part(const Ui& ui, const Plate& plate, const Menus::Layout& layout,
               const Menus::Part& part) {
  const Sheet& sheet = layout.sheet;
  const Box box = box_of(part);
  const bool focused = layout.focus == part.index;
  switch (part.kind) {
    case Kind::tab: return draw_button(plate, box, sheet.tabs[part.index], false);
    case Kind::button:
      return draw_button(plate, box, sheet.buttons[part.index],
                         layout.focus == sheet.rows.size() + part.index);
    case Kind::row:
      return draw_row(ui, plate, box, sheet.rows[part.index], focused,
                      sheet.form == Sheet::Form::front_page ? Face::bold : Face::body);
    case Kind::dial: {
      const std::vector<Dial>& dials = sheet.rows[part.index].dials;
      return draw_dial(plate, box, dials[part.dial],
                       focused && layout.dial % dials.size() == part.dial,
                       sheet.rows[part.index].alarming);
    }
    case Kind::turner:
      return draw_dial(plate, box, {tr("{} of {}", layout.leaf + 1, layout.leaves), [](int) {}},
                       true, false);
  }
}

void draw_help(const Plate& plate, Box box, const Menus::Layout& layout) {
  const Sheet& sheet = layout.sheet;
  const SheetRow& row = layout.focus < sheet.rows.size()
                            ? sheet.rows[layout.focus]
                            : sheet.buttons[layout.focus - sheet.rows.size()];
  const bool asks = sheet.form == Sheet::Form::question;
  plate.list().PushClipRect(box.low(), box.high(), true);
  if (!row.obstacle.empty())
    box.y +=
        plate.text(box.low(), row.obstacle, {Face::body, inks::brass, Align::left, box.width}) + 8;
  plate.text(box.low(), row.help.empty() ? sheet.text : row.help,
             {Face::body, asks ? inks::text : inks::quiet, Align::left, box.width});
  plate.list().PopClipRect();
}

void draw_game_title(const Ui& ui, const Plate& plate, const Menus::Layout& layout) {
  const Menus::Part& first = layout.parts[0];
  Lettering title{Face::banner, inks::text, Align::left, layout.panel.width - first.x - 20};
  if (measure(ui, layout.sheet.title, title).y > first.y - 50) title.face = Face::subtitle;
  plate.text({first.x, first.y - 42 - measure(ui, layout.sheet.title, title).y}, layout.sheet.title,
             title);
  plate.list().AddRectFilled({first.x, first.y - 30}, {first.x + 72, first.y - 27}, inks::brass);
}

}  // namespace

void SheetView::lay_out(const Menus& menus, Pixel size) {
  const Menus::Layout layout = menus.lay_out(size);
  const Sheet& sheet = layout.sheet;
  ui_.need_glyphs(sheet.title + sheet.text);
  for (const SheetRow& row : sheet.rows) {
    ui_.need_glyphs(row.label + row.note + row.help + row.obstacle);
    for (const Dial& dial : row.dials) ui_.need_glyphs(dial.text);
    if (row.field.text != nullptr) ui_.need_glyphs(*row.field.text);
  }
  for (const std::string& line : sheet.talk.value_or(std::vector<std::string>()))
    ui_.need_glyphs(line);
  if (std::exchange(picture_, sheet.picture) != sheet.picture && picture_)
    texture_.emplace(Texels::rgba8, picture_->width, picture_->height, picture_->rgba.data(),
                     Sampling::linear);

  ui_.begin(size.x, size.y);
  const bool front = sheet.form == Sheet::Form::front_page;
  const Box panel = box_of(layout.panel);
  if (!front) ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, {size.x, size.y}, inks::veil);
  // The front page's plate runs off three edges of the screen.
  const Plate plate(ui_, "sheet",
                    front ? Box{-20, -20, panel.width + 20, panel.height + 40} : panel, false);
  if (front) draw_game_title(ui_, plate, layout);
  if (!front)
    plate.fitted({panel.x + 24, panel.y + 14, panel.width - 48, 36}, sheet.title,
                 {Face::subtitle, inks::brass});
  for (const Menus::Part& part : layout.parts) draw_part(ui_, plate, layout, part);
  if (sheet.talk) draw_talk(ui_, plate, box_of(layout.talk), *sheet.talk);

  Box help = box_of(layout.help);
  if (picture_) {
    const float scale =
        help.width / static_cast<float>(std::max(picture_->width, picture_->height));
    const Box map{help.x, help.y, static_cast<float>(picture_->width) * scale,
                  static_cast<float>(picture_->height) * scale};
    plate.list().AddImage(as_id(*texture_), map.low(), map.high());
    plate.list().AddRect(map.low(), map.high(), inks::edge);
    help.y += map.height + 10;
    help.height -= map.height + 10;
  }
  draw_help(plate, help, layout);
}

}  // namespace sandtable::runtime

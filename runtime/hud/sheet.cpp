#include "runtime/hud/sheet.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/base/language.hpp"

namespace sandtable::runtime {
namespace {

using Part = Menus::Part;
using Kind = Part::Kind;

constexpr float margin = 24, row_pitch = 36, front_pitch = 46, talk_height = 110;
constexpr std::size_t longest_typed = 240;  // bytes

bool has_field(const SheetRow& row) { return row.field.text != nullptr; }

void place_front_page(Menus::Layout& layout, Pixel size) {
  const auto count = static_cast<float>(layout.sheet.rows.size());
  layout.panel = {.width = 440, .height = size.y};
  layout.help = {.x = 56, .y = size.y - 58, .width = 340, .height = 50};
  constexpr float title_room = 110;
  const float pitch =
      std::clamp(std::floor((layout.help.y - 8 - title_room) / count), 28.0F, front_pitch);
  const float top = std::round(std::min(size.y * 0.34F, layout.help.y - 8 - count * pitch));
  for (std::size_t index = 0; index < layout.sheet.rows.size(); ++index) {
    layout.parts.push_back(
        {Kind::row, 56, top + pitch * static_cast<float>(index), 300, pitch - 6, index});
  }
}

void place_rows(Menus::Layout& layout, Part room) {
  const std::vector<SheetRow>& rows = layout.sheet.rows;
  layout.rows_a_leaf = static_cast<std::size_t>(std::max(room.height / row_pitch, 1.0F));
  layout.leaves =
      std::max<std::size_t>((rows.size() + layout.rows_a_leaf - 1) / layout.rows_a_leaf, 1);
  layout.leaf = layout.focus < rows.size() ? layout.focus / layout.rows_a_leaf : 0;
  const std::size_t first = layout.leaf * layout.rows_a_leaf;
  for (std::size_t index = first; index < std::min(rows.size(), first + layout.rows_a_leaf);
       ++index, room.y += row_pitch) {
    layout.parts.push_back({Kind::row, room.x, room.y, room.width, row_pitch - 4, index});
    const std::size_t dials = rows[index].dials.size();
    const float width = std::floor(
        std::min(250.0F, (room.width - 84) / static_cast<float>(std::max<std::size_t>(dials, 1))));
    for (std::size_t dial = 0; dial < dials; ++dial) {
      layout.parts.push_back({Kind::dial,
                              room.x + room.width - width * static_cast<float>(dials - dial),
                              room.y + 3, width - 3, row_pitch - 10, index, dial});
    }
  }
}

void place_panel(Menus::Layout& layout, Pixel size) {
  const Sheet& sheet = layout.sheet;
  const bool asks = sheet.form == Sheet::Form::question;
  // A page with no buttons is a short menu beside its text. One with tabs keeps its size.
  const bool narrow = sheet.buttons.empty();
  const float talk = sheet.talk ? talk_height : 0;
  const float wanted = asks                  ? 250
                       : !sheet.tabs.empty() ? 530
                       : narrow
                           ? 86 + row_pitch * static_cast<float>(sheet.rows.size())
                           : std::clamp(126 + row_pitch * static_cast<float>(sheet.rows.size()),
                                        sheet.picture ? 490.0F : 400.0F, 600.0F);
  const float width = std::min(asks     ? 540.0F
                               : narrow ? 640.0F
                                        : 940.0F,
                               size.x - 20),
              height = std::min(wanted + talk, size.y - 20);
  const Part& panel = layout.panel = {.x = std::round((size.x - width) / 2),
                                      .y = std::round((size.y - height) / 2),
                                      .width = width,
                                      .height = height};
  const float left = panel.x + margin, right = panel.x + width - margin,
              foot = panel.y + height - (narrow ? 16.0F : 56.0F);
  float top = panel.y + 64;
  for (std::size_t index = 0; index < sheet.tabs.size(); ++index)
    layout.parts.push_back(
        {Kind::tab, left + 136 * static_cast<float>(index), top, 130, 30, index});
  if (!sheet.tabs.empty()) top += 42;
  const float help_width = asks ? width - 2 * margin : std::round(width * (narrow ? 0.5F : 0.25F));
  layout.help = {.x = right - help_width, .y = top, .width = help_width, .height = foot - 8 - top};
  const float across = layout.help.x - 20 - left;
  place_rows(layout, {.x = left, .y = top, .width = across, .height = foot - 4 - talk - top});
  if (sheet.talk) {
    top += row_pitch * static_cast<float>(std::min(sheet.rows.size(), layout.rows_a_leaf));
    layout.talk = {.x = left, .y = top, .width = across, .height = foot - 10 - top};
  }
  const float pitch = std::floor(std::min(
      170.0F,
      (right + 10 - left) / static_cast<float>(std::max<std::size_t>(sheet.buttons.size(), 1))));
  for (std::size_t index = 0; index < sheet.buttons.size(); ++index) {
    layout.parts.push_back({Kind::button,
                            right + 10 - pitch * static_cast<float>(sheet.buttons.size() - index),
                            foot, pitch - 10, 36, index});
  }
  if (layout.leaves > 1) layout.parts.push_back({Kind::turner, left, foot + 5, 170, 26});
}

bool covers(const Part& part, Pixel pixel) {
  return pixel.x >= part.x && pixel.x < part.x + part.width && pixel.y >= part.y &&
         pixel.y < part.y + part.height;
}

void turn(const Dial& dial, int by) {
  if (dial.step) dial.step(by);
}

void press(const SheetRow& row) {
  if (row.press && row.obstacle.empty()) row.press();
}

}  // namespace

void append_typed(std::string& text, std::string_view letters) {
  std::ranges::copy_if(letters, std::back_inserter(text),
                       [](unsigned char letter) { return letter >= ' ' && letter != 0x7f; });
  while (text.size() > longest_typed) erase_last_letter(text);
}

void erase_last_letter(std::string& text) {
  while (!text.empty() && (text.back() & 0xc0) == 0x80) text.pop_back();
  if (!text.empty()) text.pop_back();
}

bool Menus::wants_typed(const KeyEvent& event) const {
  const std::vector<SheetRow> rows = top().rows;
  const std::size_t focus = pages_.back().focus;
  if (focus < rows.size() && rows[focus].type) return false;
  return event.key == Key::space ? focus < rows.size() && has_field(rows[focus])
                                 : std::ranges::any_of(rows, has_field);
}

void Menus::type(std::string_view letters) {
  const std::vector<SheetRow> rows = top().rows;
  std::size_t& focus = pages_.back().focus;
  if (std::ranges::none_of(rows, has_field)) return;
  if (focus >= rows.size() || !has_field(rows[focus]))
    focus = static_cast<std::size_t>(std::ranges::find_if(rows, has_field) - rows.begin());
  append_typed(*rows[focus].field.text, letters);
}

void Menus::back() {
  if (shown() && top().form != Sheet::Form::front_page) pages_.pop_back();
}

void Menus::tell(std::string title, std::string text, std::vector<SheetRow> answers) {
  answers.push_back({answers.empty() ? tr("OK") : tr("Cancel")});
  for (SheetRow& answer : answers) {
    answer.press = [this, then = std::move(answer.press)] {
      back();
      if (then) then();
    };
  }
  open([sheet = Sheet{
            std::move(title), Sheet::Form::question, std::move(text), {}, {}, std::move(answers)}] {
    return sheet;
  });
}

void Menus::await_key(std::string title, std::string text,
                      std::function<void(const KeyEvent&)> take) {
  tell(std::move(title), std::move(text), {{tr("No key"), [take] { take({}); }}});
  pages_.back().take_key = std::move(take);
}

Menus::Layout Menus::lay_out(Pixel size) const {
  Layout layout{top()};
  const std::size_t stops = layout.sheet.rows.size() + layout.sheet.buttons.size();
  layout.focus = std::min(pages_.back().focus, std::max<std::size_t>(stops, 1) - 1);
  layout.dial = pages_.back().dial;
  (layout.sheet.form == Sheet::Form::front_page ? place_front_page : place_panel)(layout, size);
  return layout;
}

void Menus::turn_leaf(const Layout& layout, int by) {
  if (layout.leaves > 1)
    pages_.back().focus = stepped(layout.leaf, by, layout.leaves) * layout.rows_a_leaf;
}

void Menus::use(const Layout& layout, const Part& part, int by) {
  const Sheet& sheet = layout.sheet;
  switch (part.kind) {
    case Kind::tab: pages_.back().focus = 0; return press(sheet.tabs[part.index]);
    case Kind::row:
      return has_field(sheet.rows[part.index]) ? void() : press(sheet.rows[part.index]);
    case Kind::dial: return turn(sheet.rows[part.index].dials[part.dial], by);
    case Kind::button: return press(sheet.buttons[part.index]);
    case Kind::turner: return turn_leaf(layout, by);
  }
}

bool Menus::pointer(const PointerEvent& event, Pixel size) {
  const Layout layout = lay_out(size);
  if (event.action == PointerAction::wheel) {
    wheel_ += event.wheel;
    if (std::abs(wheel_) >= 1) turn_leaf(layout, std::exchange(wheel_, 0) > 0 ? -1 : 1);
    return true;
  }
  // A dial lies over its row, and comes after it.
  const auto part = std::find_if(layout.parts.rbegin(), layout.parts.rend(),
                                 [&](const Part& one) { return covers(one, event.pixel); });
  if (part == layout.parts.rend()) return false;
  // Only a click takes the focus from someone who is typing.
  if (event.action != PointerAction::press && layout.focus < layout.sheet.rows.size() &&
      has_field(layout.sheet.rows[layout.focus]))
    return false;
  Page& page = pages_.back();
  if (part->kind == Kind::row || part->kind == Kind::dial) page.focus = part->index;
  if (part->kind == Kind::button && layout.leaves == 1)
    page.focus = layout.sheet.rows.size() + part->index;
  page.dial = part->dial;
  if (event.action != PointerAction::press || event.button != Button::left)
    return page.focus != layout.focus || page.dial != layout.dial;
  use(layout, *part, event.pixel.x < part->x + part->width / 4 ? -1 : 1);
  return true;
}

void Menus::key(const KeyEvent& event, Pixel size) {
  if (event.key == Key::escape) return back();
  if (event.key == Key::other) return;
  if (const auto take = pages_.back().take_key) {
    back();
    return take(event);
  }
  const Layout layout = lay_out(size);
  const Sheet& sheet = layout.sheet;
  Page& page = pages_.back();
  const bool on_row = layout.focus < sheet.rows.size();
  const SheetRow& row =
      on_row ? sheet.rows[layout.focus] : sheet.buttons[layout.focus - sheet.rows.size()];
  const int by = event.key == Key::up || event.key == Key::left || event.key == Key::page_up ||
                         event.modifiers.shift
                     ? -1
                     : 1;
  const bool sideways = event.key == Key::left || event.key == Key::right,
             chooses = event.key == Key::enter || event.key == Key::space;
  const bool leaves_field = has_field(row) && (event.key == Key::tab || (chooses && !row.press));
  if (row.type &&
      (event.key == Key::backspace || (event.key >= Key{'0'} && event.key <= Key{'9'}))) {
    row.type(event.key);
  } else if (has_field(row) && event.key == Key::backspace) {
    erase_last_letter(*row.field.text);
  } else if (event.key == Key::up || event.key == Key::down || (sideways && !on_row) ||
             leaves_field) {
    page.focus = stepped(layout.focus, by, sheet.rows.size() + sheet.buttons.size());
  } else if (event.key == Key::page_up || event.key == Key::page_down) {
    turn_leaf(layout, by);
  } else if (event.key == Key::tab && !sheet.tabs.empty()) {
    const auto lit = static_cast<std::size_t>(std::ranges::find_if(sheet.tabs, &SheetRow::lit) -
                                              sheet.tabs.begin());
    use(layout, {.kind = Kind::tab, .index = stepped(lit, by, sheet.tabs.size())}, 1);
  } else if (sideways && row.dials.size() > 1) {
    page.dial = stepped(page.dial, by, row.dials.size());
  } else if ((sideways || chooses) && !row.dials.empty()) {
    turn(row.dials[page.dial % row.dials.size()], by);
  } else if (chooses) {
    press(row);
  }
}

}  // namespace sandtable::runtime

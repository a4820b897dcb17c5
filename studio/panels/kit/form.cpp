#include "studio/panels/kit/form.hpp"

#include "formats/base/measures.hpp"
#include "formats/records/fields.hpp"
#include "formats/records/value_text.hpp"
#include "studio/panels/kit/dialogs.hpp"
#include "studio/tools/actions.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

constexpr int gap = 4, margin = 12;

double rounded(double value, int decimals) {
  const double scale = std::pow(10.0, decimals);
  return std::round(value * scale) / scale + 0.0;  // adding zero turns -0 into 0
}

double share_of(const Range& range, double value) {
  if (range.high <= range.low) return 0;
  value = std::clamp(value, range.low, range.high);
  return range.geometric ? std::log(value / range.low) / std::log(range.high / range.low)
                         : (value - range.low) / (range.high - range.low);
}

double value_at(const Range& range, double share) {
  share = std::clamp(share, 0.0, 1.0);
  return rounded(range.geometric ? range.low * std::pow(range.high / range.low, share)
                                 : std::lerp(range.low, range.high, share),
                 range.decimals);
}

Result<double> read_number(const std::string& text, const Range& range) {
  const double least = range.least.value_or(range.low), most = range.most.value_or(range.high);
  Result<double> number = formats::parse_number(text);
  if (number && (*number < least || *number > most)) {
    return fail("{} is not from {} to {}", *number, least, most);
  }
  return number;
}

}  // namespace

Form::Form(Painter& given) : Form(given, {margin, 8, given.visible.width - margin * 2, 0}) {}

Form::Form(Painter& given, const wxRect& column)
    : painter(given), column_(column), top_(column.y) {}

wxRect Form::row(int height) {
  const wxRect area(column_.x, top_, column_.width, height);
  top_ += height + gap;
  painter.height = std::max(painter.height, top_ + gap);
  return area;
}

wxRect Form::labelled(std::string_view label) {
  wxRect area = row(row_height);
  const std::string shown = translated(label);
  const int usual = std::clamp(area.width / 3, 70, 110);
  const int needed = std::min(painter.width_of(shown) + 2, area.width / 2);
  painter.text(take_left(area, std::max(usual, needed)), shown, {painter.colours.muted});
  return area;
}

void Form::heading(std::string_view text) {
  if (top_ != column_.y) top_ += 6;
  wxRect area = row(18);
  const std::string shown = translated(text);
  painter.text(take_left(area, painter.width_of(shown, Face::heading) + 8), shown,
               {painter.colours.text, Face::heading});
  painter.fill({area.x, area.y + 10, area.width, 1}, painter.colours.line);
}

void Form::note(std::string_view text, const wxColour& colour) {
  const Ink ink{colour.IsOk() ? colour : painter.colours.muted, Face::small};
  const wxRect area =
      row(painter.paragraph({column_.x, top_}, column_.width, translated(text), ink));
  painter.add({"note", area, std::string(text)});
}

void Form::fact(const std::string& label, const std::string& text) {
  const wxRect area = labelled(label);
  top_ -= gap;
  painter.text(area, text, {painter.colours.text});
  painter.add({label, area, text});
}

void Form::number(const std::string& label, double value, const Range& range,
                  const std::function<void(double, bool)>& set) {
  const Palette& colours = painter.colours;
  wxRect area = labelled(label);
  draw_field(
      painter, take_right(area, 72), label, fmt::format("{}", rounded(value, 3)), range.unit,
      [label, range, set, &canvas = painter.canvas](const std::string& text) {
        const Result<double> number = read_number(text, range);
        if (number) return set(*number, true);
        canvas.CallAfter([&canvas, message = translated(label) + ": " + number.error().message] {
          tell(canvas, "That value cannot be used", message);
        });
      });
  take_right(area, 4);
  const wxRect track(area.x + 6, area.y + area.height / 2 - 2, area.width - 14, 4);
  const bool lit =
      painter.add({.name = label + " slider", .area = area, .drag = [=](const Click& click) {
                     set(value_at(range, 1.0 * (click.at.x - track.x) / track.width), click.last);
                   }});
  const int filled = static_cast<int>(share_of(range, value) * track.width);
  painter.fill(track, colours.line, 2);
  painter.fill({track.x, track.y, filled, track.height}, colours.accent, 2);
  painter.fill({track.x + filled - 6, track.y - 4, 12, 12}, lit ? colours.accent : colours.text, 6);
}

void Form::number(const std::string& label, double& value, const Range& range) {
  number(label, value, range, [&value](double number, bool) { value = number; });
}

void Form::number(const std::string& label, std::int32_t& value, const Range& range) {
  number(label, value, range,
         [&value](double number, bool) { value = static_cast<std::int32_t>(std::lround(number)); });
}

void Form::length(const std::string& label, sim::Length& value, Range range) {
  range.unit = "m";
  number(label, rounded(to_metres(value), 2), range,
         [&value](double metres, bool) { value = from_metres(metres); });
}

void Form::percent(const std::string& label, sim::Percent& value, double low, double high) {
  number(label, value.raw, {low, high, "%"});
}

void Form::text(const std::string& label, std::string& value) {
  draw_field(painter, labelled(label), label, value, {},
             [&value](const std::string& typed) { value = formats::trimmed(typed); });
}

void Form::flag(const std::string& label, bool value, const std::function<void(bool)>& set) {
  const Palette& colours = painter.colours;
  wxRect area = row(22);
  const bool lit = painter.add(
      {label, area, value ? "on" : "off", {}, true, [=](const Click&) { set(!value); }});
  const wxRect box(take_left(area, 24).GetTopLeft() + wxPoint(0, 3), wxSize(16, 16));
  painter.fill(box, value ? colours.accent : colours.well, 3);
  if (value) painter.icon(box, "check", colours.on_accent, 14);
  if (!value) painter.outline(box, lit ? colours.text : colours.faint, 3);
  painter.text(area, translated(label), {colours.text});
}

void Form::flag(const std::string& label, bool& value) {
  flag(label, value, [&value](bool on) { value = on; });
}

void Form::choice(const Choice& choice) { draw_choice(painter, labelled(choice.name), choice); }

void Form::record(const std::string& label, const formats::Content& content, formats::Kind kind,
                  formats::RecordId& value) {
  choice(record_choice(label, content, kind, value));
}

void Form::buttons(const std::vector<Button>& buttons, Relief relief) {
  wxRect area = row(28);
  int left = static_cast<int>(buttons.size());
  for (const Button& button : buttons) {
    const int width = (area.width + gap) / left-- - gap;
    draw_button(painter, take_left(area, width), button, relief);
    take_left(area, gap);
  }
}

void Form::tiles(const std::vector<Tile>& tiles, wxSize least) {
  const int fitting = std::max((column_.width + gap) / (least.x + gap), 1);
  // A few modes stretch to fill their row, but a short palette keeps its pictures' size.
  const int count = static_cast<int>(tiles.size());
  int columns = least.y <= 50 ? std::clamp(count, 1, fitting) : fitting;
  // Modes take more rows rather than lose the ends of their labels.
  const auto clipped = [&](const Tile& tile) {
    return !tile.colour.IsOk() && painter.width_of(tile.button.label, Face::small) + 2 >
                                      (column_.width + gap) / columns - gap;
  };
  while (least.y <= 50 && columns > 2 && std::ranges::any_of(tiles, clipped)) --columns;
  wxRect area;
  for (int index = 0; index < count; ++index) {
    if (index % columns == 0) area = row(least.y);
    const int width = (area.width + gap) / (columns - index % columns) - gap;
    draw_tile(painter, take_left(area, width), tiles[index]);
    take_left(area, gap);
  }
}

std::vector<Tile> Form::tiles_of(std::initializer_list<Option> options, int present,
                                 const std::function<void(int)>& set) {
  std::vector<Tile> tiles;
  for (const Option& option : options) {
    const int index = static_cast<int>(tiles.size());
    const std::string label(option.label);
    tiles.push_back({{label, translated(label), std::string(option.icon), translated(option.tip),
                      [set, index] { set(index); }, true, index == present}});
  }
  return tiles;
}

void Form::icon_row(const std::string& label, const std::vector<Tile>& tiles) {
  wxRect area = labelled(label);
  for (const Tile& tile : tiles) {
    Button button = tile.button;
    button.tip = std::exchange(button.label, {});
    draw_button(painter, take_left(area, 36), button, Relief::raised);
    take_left(area, gap);
  }
}

Choice choice_of(std::string name, const std::vector<const Record*>& records, RecordId present,
                 const std::function<void(RecordId)>& choose) {
  Choice choice{std::move(name), {}, std::string::npos};
  RecordIds ids;
  for (const Record* record : records) {
    if (record->id == present) choice.present = ids.size();
    ids.push_back(record->id);
    choice.options.push_back(record->name);
  }
  choice.choose = [choose, ids](std::size_t index) { choose(ids[index]); };
  return choice;
}

Choice record_choice(std::string name, const formats::Content& content, formats::Kind kind,
                     formats::RecordId& value,
                     const std::function<bool(const formats::Record&)>& offered) {
  std::vector<const Record*> records = content.listed(kind);
  std::erase_if(records, [&](const Record* record) { return offered && !offered(*record); });
  return choice_of(std::move(name), records, value, [&value](RecordId id) { value = id; });
}

Choice reference_choice(Session& session, const Record& record, const std::string& field,
                        std::string name, std::string none) {
  const formats::Field& described = *formats::describe(record.kind).field(field);
  const RecordId owner =
      formats::describe(described.refers_to).owner ? record.owner : RecordId::none;
  none = menu_text(none);
  const Record nothing{.name = std::move(none)};
  std::vector<const Record*> records = session.content().listed(described.refers_to, owner);
  records.insert(records.begin(), &nothing);
  return choice_of(
      std::move(name), records, formats::get(record, described).id(),
      [&session, id = record.id, field](RecordId chosen) {
        session.apply(setting(session.content(), {id}, field, formats::to_value(chosen)));
      });
}

}  // namespace sandtable::studio

#pragma once

#include "formats/records/content.hpp"
#include "sim/math/units.hpp"
#include "studio/panels/kit/controls.hpp"
#include "studio/tools/session.hpp"

namespace sandtable::studio {

// The slider runs from `low` to `high`. Typing reaches `least` and `most`, if they are given.
struct Range {
  double low = 0, high = 100;
  std::string_view unit;
  int decimals = 0;
  bool geometric = false;  // each step of the slider multiplies
  std::optional<double> least, most;
};

struct Option {
  std::string_view label, icon, tip;
};

// Lays controls out down a Canvas, a row for each call. What a control is given by reference must
// outlive the canvas. Each control's spot is named by its label.
class Form {
 public:
  explicit Form(Painter& painter);
  Form(Painter& painter, const wxRect& column);

  [[nodiscard]] wxRect row(int height);
  void heading(std::string_view text);
  void note(std::string_view text, const wxColour& colour = {});
  void fact(const std::string& label, const std::string& text);

  // `set` is told whether the value is final, or the slider is still held.
  void number(const std::string& label, double value, const Range& range,
              const std::function<void(double value, bool final)>& set);
  void number(const std::string& label, double& value, const Range& range);
  void number(const std::string& label, std::int32_t& value, const Range& range);
  // In metres, which `range` need not say.
  void length(const std::string& label, sim::Length& value, Range range);
  void percent(const std::string& label, sim::Percent& value, double low = 0, double high = 100);
  void text(const std::string& label, std::string& value);
  void flag(const std::string& label, bool value, const std::function<void(bool)>& set);
  void flag(const std::string& label, bool& value);
  void choice(const Choice& choice);
  void record(const std::string& label, const formats::Content& content, formats::Kind kind,
              formats::RecordId& value);

  void buttons(const std::vector<Button>& buttons, Relief relief = Relief::raised);
  // As many to a row as fit.
  void tiles(const std::vector<Tile>& tiles, wxSize least);

  // A tile for each value of an enumeration.
  template <class Enum>
  void modes(Enum& value, std::initializer_list<Option> options, int least_width = 52) {
    tiles(tiles_of(options, static_cast<int>(value), setter(value)), {least_width, 50});
  }
  // The same, as one row of icons.
  template <class Enum>
  void icons(const std::string& label, Enum& value, std::initializer_list<Option> options) {
    icon_row(label, tiles_of(options, static_cast<int>(value), setter(value)));
  }

  Painter& painter;

 private:
  template <class Enum>
  static std::function<void(int)> setter(Enum& value) {
    return [&value](int index) { value = static_cast<Enum>(index); };
  }
  [[nodiscard]] static std::vector<Tile> tiles_of(std::initializer_list<Option> options,
                                                  int present, const std::function<void(int)>& set);
  void icon_row(const std::string& label, const std::vector<Tile>& tiles);
  [[nodiscard]] wxRect labelled(std::string_view label);

  wxRect column_;
  int top_;
};

[[nodiscard]] Choice choice_of(std::string name, const std::vector<const Record*>& records,
                               RecordId present, const std::function<void(RecordId)>& choose);
[[nodiscard]] Choice record_choice(std::string name, const formats::Content& content,
                                   formats::Kind kind, formats::RecordId& value,
                                   const std::function<bool(const formats::Record&)>& offered = {});
// For a record's reference field, which choosing sets. `none` is what no reference is called.
[[nodiscard]] Choice reference_choice(Session& session, const Record& record,
                                      const std::string& field, std::string name, std::string none);

}  // namespace sandtable::studio

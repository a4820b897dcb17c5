#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "formats/image/image.hpp"
#include "formats/records/colour.hpp"
#include "runtime/hud/input.hpp"

namespace sandtable::runtime {

// A value with an arrow at each end, or with none if it has no `step`.
struct Dial {
  std::string text;
  std::function<void(int by)> step;
  std::optional<formats::Colour> swatch;
  float share = -1;  // below zero it has no bar
};

// A line to type in. Enter presses its row, or else moves on.
struct TextField {
  std::string* text = nullptr;
  bool secret = false;
};

// Typed text is kept to one short line of UTF-8.
void append_typed(std::string& text, std::string_view letters);
void erase_last_letter(std::string& text);

struct SheetRow {
  std::string label;
  std::function<void()> press;
  std::string note;      // at its right
  std::string help;      // shown while it has the focus
  std::string obstacle;  // why it is off; empty if it is on
  std::vector<Dial> dials;
  bool lit = false, alarming = false;
  std::function<void(Key)> type;  // takes digits and Backspace while it has the focus
  TextField field;
};

// One page of the menus, as plain data. It is made again whenever it is shown or used.
struct Sheet {
  enum class Form : std::uint8_t { wide, question, front_page };

  std::string title;
  Form form = Form::wide;
  std::string text;  // of a question, or what stands in for a row's help
  std::vector<SheetRow> tabs, rows, buttons;
  std::shared_ptr<const formats::Image> picture;  // over the help
  std::optional<std::vector<std::string>> talk;   // under the rows, the newest last
};

// A stack of pages, which takes all input while it has any.
class Menus {
 public:
  using Maker = std::function<Sheet()>;

  // Where a tab, row, arrow or button is, and what it does.
  struct Part {
    enum class Kind : std::uint8_t { tab, row, dial, button, turner };

    Kind kind{};
    float x = 0, y = 0, width = 0, height = 0;
    std::size_t index = 0, dial = 0;
  };
  struct Layout {
    Sheet sheet;
    Part panel, help, talk;
    std::vector<Part> parts;
    std::size_t leaf = 0, leaves = 1, rows_a_leaf = 1;
    std::size_t focus = 0, dial = 0;  // the focus counts the rows and then the buttons
  };

  void open(Maker maker, std::size_t focus = 0) { pages_.push_back({std::move(maker), focus}); }
  void back();
  void close() { pages_.clear(); }
  // Opens a page that says something, or that asks if there are `answers`. Each closes it.
  void tell(std::string title, std::string text, std::vector<SheetRow> answers = {});
  // Opens a page that says something until a key is pressed, and passes on any but Escape.
  void await_key(std::string title, std::string text, std::function<void(const KeyEvent&)> take);

  [[nodiscard]] bool shown() const { return !pages_.empty(); }
  [[nodiscard]] bool awaits_key() const { return shown() && pages_.back().take_key; }
  // The rest need a page to be shown.
  [[nodiscard]] Sheet top() const { return pages_.back().make(); }
  [[nodiscard]] Layout lay_out(Pixel size) const;
  // Returns whether anything may look different.
  bool pointer(const PointerEvent& event, Pixel size);
  void key(const KeyEvent& event, Pixel size);
  // Whether a key that makes a letter should be typed instead. It goes to the field that has the
  // focus, or else to the page's first.
  [[nodiscard]] bool wants_typed(const KeyEvent& event) const;
  void type(std::string_view letters);

 private:
  struct Page {
    Maker make;
    std::size_t focus = 0, dial = 0;
    std::function<void(const KeyEvent&)> take_key;
  };

  void use(const Layout& layout, const Part& part, int by);
  void turn_leaf(const Layout& layout, int by);

  std::vector<Page> pages_;
  float wheel_ = 0;  // notches that have yet to turn a leaf
};

// The index `by` on from `index`, going round.
[[nodiscard]] constexpr std::size_t stepped(std::size_t index, int by, std::size_t count) {
  return (index + count + by) % count;
}

}  // namespace sandtable::runtime

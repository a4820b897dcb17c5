#pragma once

#include "studio/panels/kit/canvas.hpp"
#include "studio/tools/commands.hpp"
#include "studio/tools/worker.hpp"

// Controls that are drawn on a Canvas, each in an area that its caller chooses.
namespace sandtable::studio {

struct Button {
  std::string name;
  std::string label;  // without one, only the icon shows
  std::string icon, tip;
  Task run;
  bool enabled = true, on = false;
};

// It carries the command's id as its name.
[[nodiscard]] Button button_for(const Command& command, std::string label = {});

enum class Relief : std::uint8_t { flat, raised, primary };
[[nodiscard]] int width_of(const Painter& painter, const Button& button);
void draw_button(Painter& painter, const wxRect& area, const Button& button, Relief relief);

// A button whose label lies under a picture, or else a colour, or else its icon.
struct Tile {
  Button button;
  wxBitmap picture;
  wxColour colour;
};
void draw_tile(Painter& painter, const wxRect& area, const Tile& tile);

struct Choice {
  std::string name;
  std::vector<std::string> options;
  std::size_t present = 0;
  std::function<void(std::size_t)> choose;
};
void draw_choice(Painter& painter, const wxRect& area, const Choice& choice);
// It looks like a choice, and opens a menu of its caller's.
void draw_opener(Painter& painter, const wxRect& area, std::string name, const std::string& shown,
                 Task open);

// Shows text that a click makes editable.
void draw_field(Painter& painter, const wxRect& area, std::string name, const std::string& text,
                std::string_view unit, Canvas::Typed done);

inline constexpr int row_height = 24;

// Sets the height of a list, and calls `draw` for each row that can be seen.
void draw_rows(Painter& painter, std::size_t count,
               const std::function<void(std::size_t row, wxRect area)>& draw);
// Adds a row's spot and its background. Returns whether it is under the pointer.
bool draw_row(Painter& painter, Spot spot, bool selected);
// What a list says while it has no rows.
void draw_nothing(Painter& painter, std::string_view text);

// A field that filters as the user types.
[[nodiscard]] wxTextCtrl* make_search_field(wxWindow* parent, std::string_view name,
                                            std::string_view hint, Canvas::Typed typed);

// An empty id is a separator.
[[nodiscard]] std::unique_ptr<wxMenu> make_menu(const Commands& commands,
                                                std::span<const std::string> ids);
void add_item(wxMenu& menu, const std::string& label, bool checked, Task run);
void pop_up(wxWindow& window, const Commands& commands, const std::vector<std::string>& ids);

}  // namespace sandtable::studio

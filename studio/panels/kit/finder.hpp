#pragma once

#include "studio/panels/kit/controls.hpp"

namespace sandtable::studio {

struct Found {
  std::string name, title, icon;
  std::string aside;  // small, on the right
  std::string help;   // below the list, while it is the present row
  wxColour colour;    // of the icon, if not that of the text
  bool enabled = true;
  Task take;
};

// A field over a list of what matches it. The arrows move, and Enter or a click takes a row.
class Finder final : public wxPanel {
 public:
  using Search = std::function<std::vector<Found>(const std::string& query)>;
  // It is given the row's task, or after Escape an empty one.
  using Done = std::function<void(const Task&)>;

  // The list is called `name`, and the field "NAME search".
  Finder(wxWindow* parent, const std::string& name, std::string_view hint, wxSize list_size,
         Search search, Done done);

  // Empties the field, and gives it the focus.
  void start();

 private:
  void draw(Painter& painter);
  void move_to(std::size_t index);
  void take(std::size_t index);

  Search search_;
  Done done_;
  std::vector<Found> found_;
  std::size_t present_ = 0;
  Canvas *list_, *help_;
  wxTextCtrl* field_;
};

}  // namespace sandtable::studio

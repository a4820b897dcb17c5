#pragma once

#include <gtk/gtk.h>

#include <map>
#include <vector>

namespace sandtable::studio {

// Every window that GTK has on show, menus and file choosers too.
[[nodiscard]] std::vector<GtkWidget*> mapped_windows();

// Tells when the windows have come to rest: all input that was sent so far is handled, the X server
// has mapped and placed each window, and frames have passed in which nothing moved.
class Rest {
 public:
  // Call it from the event loop until it says yes.
  [[nodiscard]] bool reached();

 private:
  std::vector<int> places_;
  std::map<GtkWidget*, gint64> frames_;  // each window's count of frames when `places_` was taken
};

}  // namespace sandtable::studio

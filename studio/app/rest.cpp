#include "studio/app/rest.hpp"

#include "studio/panels/kit/wx.hpp"

namespace sandtable::studio {
namespace {

void note_places(GtkWidget* widget, gpointer places) {
  if (!gtk_widget_get_mapped(widget)) return;
  GtkAllocation place;
  gtk_widget_get_allocation(widget, &place);
  if (GTK_IS_WINDOW(widget))
    gdk_window_get_origin(gtk_widget_get_window(widget), &place.x, &place.y);
  auto& all = *static_cast<std::vector<int>*>(places);
  all.insert(all.end(), {place.x, place.y, place.width, place.height});
  if (GTK_IS_CONTAINER(widget)) gtk_container_foreach(GTK_CONTAINER(widget), note_places, places);
}

// wxWidgets calls a window shown while it still waits to hear the size of its title bar.
bool about_to_show(const wxWindow* window) {
  return window->IsShown() && !gtk_widget_get_mapped(window->GetHandle());
}

}  // namespace

std::vector<GtkWidget*> mapped_windows() {
  std::vector<GtkWidget*> mapped;
  GList* windows = gtk_window_list_toplevels();
  for (const GList* item = windows; item; item = item->next) {
    if (gtk_widget_get_mapped(GTK_WIDGET(item->data))) mapped.push_back(GTK_WIDGET(item->data));
  }
  g_list_free(windows);
  return mapped;
}

// GTK holds a window's frames back until the server has mapped it and granted its size, and lays it
// out within a frame. So a frame that ends is proof of all three. It also holds a move of the mouse
// back for a frame, which takes a second one.
bool Rest::reached() {
  gdk_display_sync(gdk_display_get_default());
  if (gdk_events_pending() || wxTheApp->HasPendingEvents()) return false;
  for (const wxWindow* window : wxTopLevelWindows) {
    if (about_to_show(window)) return false;
  }
  std::vector<GtkWidget*> windows = mapped_windows();
  std::erase_if(windows, [](GtkWidget* window) {
    return gdk_window_get_state(gtk_widget_get_window(window)) & GDK_WINDOW_STATE_ICONIFIED;
  });
  std::vector<int> places;
  for (GtkWidget* window : windows) note_places(window, &places);
  if (std::exchange(places_, places) != places) frames_.clear();
  bool passed = true;
  for (GtkWidget* window : windows) {
    GdkFrameClock* clock = gtk_widget_get_frame_clock(window);
    const gint64 count = gdk_frame_clock_get_frame_counter(clock);
    if (count >= frames_.try_emplace(window, count).first->second + 2) continue;
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_LAYOUT);
    passed = false;
  }
  return passed;
}

}  // namespace sandtable::studio

#include <gtk/gtk.h>

#include <array>
#include <iostream>

// Stands in for a file manager: a window in the screen's corner from which FILE can be dragged.
// It prints a line when it is shown, when a drag starts, and when another window will take the
// drop.
namespace {

void say(const char* line) { std::cout << line << '\n' << std::flush; }

void on_drag(GtkWidget* /*window*/, GdkDragContext* drag) {
  const auto on_action = +[](GdkDragContext*, GdkDragAction action) {
    if (action != 0) say("welcome");
  };
  g_signal_connect(drag, "action-changed", G_CALLBACK(on_action), nullptr);
  say("dragging");
}

void give(GtkWidget* /*window*/, GdkDragContext* /*drag*/, GtkSelectionData* data, guint /*info*/,
          guint /*time*/, char* address) {
  std::array<char*, 2> addresses{address, nullptr};
  gtk_selection_data_set_uris(data, addresses.data());
}

}  // namespace

int main(int count, char** words) {
  gtk_init(&count, &words);
  GtkWidget* window = gtk_window_new(GTK_WINDOW_POPUP);
  gtk_window_set_default_size(GTK_WINDOW(window), 200, 200);
  gtk_drag_source_set(window, GDK_BUTTON1_MASK, nullptr, 0, GDK_ACTION_COPY);
  gtk_drag_source_add_uri_targets(window);
  g_signal_connect(window, "drag-begin", G_CALLBACK(on_drag), nullptr);
  g_signal_connect(window, "drag-data-get", G_CALLBACK(give),
                   g_filename_to_uri(words[1], nullptr, nullptr));
  gtk_widget_show(window);
  gdk_display_sync(gdk_display_get_default());
  say("shown");
  gtk_main();
}

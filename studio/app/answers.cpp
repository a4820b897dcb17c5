#include "studio/app/answers.hpp"

#include <gtk/gtk.h>

#include <iostream>
#include <sstream>

#include "formats/base/measures.hpp"
#include "studio/app/rest.hpp"
#include "studio/panels/kit/painter.hpp"
#include "studio/tools/speech.hpp"

namespace sandtable::studio {
namespace {

class Answer {
 public:
  // `area` is in logical pixels on the screen.
  void add(std::string_view name, const wxRect& area, bool enabled, std::string value) {
    std::ranges::replace_if(
        value, [](char letter) { return letter == '\n' || letter == '\t'; }, ' ');
    text += fmt::format("{}\t{}\t{}\t{}\t{}\t{:d}\t{}\n", name, area.x * scale, area.y * scale,
                        area.width * scale, area.height * scale, enabled, value);
  }

  template <class Value>
  void state(std::string_view name, const Value& value) {
    add(name, {}, true, fmt::format("{}", value));
  }

  int scale = 1;
  std::string text;
};

void describe(wxWindow& window, Answer& answer) {
  if (!window.IsShownOnScreen()) return;
  const wxRect area(window.ClientToScreen({0, 0}), window.GetClientSize());
  const std::string name = from_wx(window.GetName());
  if (auto* button = dynamic_cast<wxButton*>(&window)) {
    answer.add("button/" + english_of(from_wx(button->GetLabelText())), window.GetScreenRect(),
               window.IsEnabled(), {});
  } else if (auto* field = dynamic_cast<wxTextCtrl*>(&window)) {
    answer.add(name, window.GetScreenRect(), window.IsEnabled(), from_wx(field->GetValue()));
  } else {
    answer.add(name, area, window.IsEnabled(), from_wx(window.GetLabel()));
  }
  if (auto* parts = dynamic_cast<HasSpots*>(&window)) {
    for (Spot& spot : parts->spots()) {
      spot.area.Offset(area.GetTopLeft());
      // What has scrolled out of sight is left with no size.
      answer.add(name + "/" + spot.name, spot.area.Intersect(area), spot.enabled, spot.value);
    }
  }
  for (wxWindow* child : window.GetChildren()) describe(*child, answer);
}

// Menus and file choosers belong to GTK, and wxWidgets cannot say where they are.
void describe_native(GtkWidget* widget, gpointer answer) {
  if (!gtk_widget_get_mapped(widget)) return;
  Answer& lines = *static_cast<Answer*>(answer);
  if (GTK_IS_MENU_ITEM(widget) && !GTK_IS_SEPARATOR_MENU_ITEM(widget)) {
    GtkAllocation place;
    gtk_widget_get_allocation(widget, &place);
    wxPoint origin;
    gdk_window_get_origin(gtk_widget_get_window(widget), &origin.x, &origin.y);
    const std::string shown = gtk_label_get_text(GTK_LABEL(gtk_bin_get_child(GTK_BIN(widget))));
    lines.add("menu/" + english_of(shown),
              {origin.x + place.x, origin.y + place.y, place.width, place.height},
              gtk_widget_is_sensitive(widget), shown);
  } else if (GTK_IS_WINDOW(widget) && gtk_window_is_active(GTK_WINDOW(widget))) {
    const char* title = gtk_window_get_title(GTK_WINDOW(widget));
    lines.state("active", title ? title : "");
    GtkWidget* focus = gtk_window_get_focus(GTK_WINDOW(widget));
    if (GTK_IS_ENTRY(focus)) lines.state("typed", gtk_entry_get_text(GTK_ENTRY(focus)));
  }
  if (GTK_IS_CONTAINER(widget))
    gtk_container_foreach(GTK_CONTAINER(widget), describe_native, answer);
}

void describe_work(Studio& studio, Answer& answer) {
  runtime::View& view = studio.workbench.view();
  const runtime::Camera camera = view.viewpoint().camera;
  const project::History& history = studio.session.project().history();
  answer.state("camera", fmt::format("{} {} {} {} {}", camera.x, camera.z, camera.distance,
                                     camera.bearing, camera.pitch));
  answer.state("steps", history.applied);
  answer.state("step", history.applied > 0 ? history.labels[history.applied - 1] : "");
  answer.state("selected", studio.session.selection().size());
  answer.state("busy", studio.workbench.busy() || studio.findings.busy());
  answer.state("pressed", studio.workbench.pressed());
  if (const wxWindow* focus = wxWindow::FindFocus())
    answer.add("focus", focus->GetScreenRect(), true, from_wx(focus->GetName()));
  for (const runtime::Label& label : view.shown().marks.labels)
    answer.state("view/label", label.text);
  if (!view.match()) return;
  static constexpr std::array outcomes{"undecided", "victory", "defeat", "draw"};
  const auto frame = view.match()->now().frame;
  answer.state("tick", frame->tick.raw);
  answer.state("fog", frame->fog != nullptr);
  answer.state("outcome", outcomes.at(static_cast<std::size_t>(frame->outcome)));
  answer.state("commanded",
               std::ranges::count(view.shown().figures, true, &runtime::Figure::selected));
}

std::string answer_to(Studio& studio, const std::string& question) {
  Answer answer{static_cast<int>(studio.window.GetContentScaleFactor())};
  std::istringstream words(question);
  std::string verb;
  double east = 0, south = 0;
  runtime::View& view = studio.workbench.view();
  if (words >> verb >> east >> south && verb == "ground" && view.shown().terrain) {
    const auto pixel =
        runtime::pixel_of(view.shown(), view.viewpoint(), {from_metres(east), from_metres(south)});
    const wxPoint at = pixel ? wxPoint(wxRound(pixel->x), wxRound(pixel->y)) : wxPoint(-1, -1);
    if (view.window().GetClientRect().Contains(at)) {
      answer.add("ground", {view.window().ClientToScreen(at), wxSize(1, 1)}, true, {});
    }
  } else if (verb == "titles") {
    for (const std::string& id : studio.commands.ids_from({}))
      answer.state("command/" + id, translated(studio.commands[id].title));
    for (const PanelInfo& panel : all_panels())
      answer.state(fmt::format("pane/{}", panel.id), translated(panel.title));
  } else if (verb == "screen") {
    describe(studio.window, answer);
    for (GtkWidget* window : mapped_windows()) describe_native(window, &answer);
    describe_work(studio, answer);
  }
  return answer.text;
}

struct Question {
  Studio& studio;
  std::string text;
  Rest rest;
};

gboolean reply(gpointer asked) {
  if (!static_cast<Question*>(asked)->rest.reached()) return G_SOURCE_CONTINUE;
  const std::unique_ptr<Question> question(static_cast<Question*>(asked));
  std::cout << answer_to(question->studio, question->text) << '\n' << std::flush;
  return G_SOURCE_REMOVE;
}

}  // namespace

void answer_questions(Studio& studio) {
  std::thread([&studio] {
    for (std::string line; std::getline(std::cin, line);) {
      g_timeout_add_full(G_PRIORITY_LOW, 2, reply, new Question{studio, line}, nullptr);
    }
  }).detach();
}

}  // namespace sandtable::studio

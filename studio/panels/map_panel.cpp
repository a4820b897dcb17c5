#include <gtk/gtk.h>

#include "studio/panels/kit/form.hpp"
#include "studio/panels/kit/icons.hpp"
#include "studio/panels/panels.hpp"
#include "studio/panels/review/review.hpp"
#include "studio/tools/overlays.hpp"
#include "studio/tools/speech.hpp"
#include "studio/tools/wording.hpp"

namespace sandtable::studio {
namespace {

// The 3D view, under a bar of what it can show.
class MapPanel final : public wxPanel {
 public:
  MapPanel(wxWindow* parent, Studio& studio)
      : wxPanel(parent),
        studio_(studio),
        bar_(new Canvas(this, "view bar", [this](Painter& painter) { draw_bar(painter); })),
        welcome_(new Canvas(this, "no map", [this](Painter& painter) { draw_welcome(painter); })),
        subscription_(studio.workbench.changed.listen([this] { show_view_or_welcome(); })),
        pointer_subscription_(studio.workbench.pointer_moved.listen([this] {
          time_holding();
          follow_pointer();
        })) {
    bar_->SetMinSize({-1, 34});
    bar_->takes_focus = false;
    bar_->after_input = [&studio] { studio.workbench.settings_changed(); };
    bar_->redraw_on(studio.workbench.changed);
    bar_->redraw_on(studio.timeline.changed);
    view().Reparent(this);
    view().SetName("view");
    auto* sizer = new wxBoxSizer(wxVERTICAL);
    sizer->Add(bar_, wxSizerFlags().Expand());
    sizer->Add(&view(), wxSizerFlags(1).Expand());
    sizer->Add(welcome_, wxSizerFlags(1).Expand());
    sizer->Add(make_time_bar(this, studio), wxSizerFlags().Expand());
    SetSizer(sizer);
    show_view_or_welcome();
    holding_.Bind(wxEVT_TIMER, [this](wxTimerEvent&) {
      studio_.workbench.hold();
      time_holding();
    });
  }

 private:
  [[nodiscard]] wxWindow& view() const { return studio_.workbench.view().window(); }

  void show_view_or_welcome() {
    const bool has_map = studio_.session.map() || studio_.workbench.lent();
    bar_->Show(has_map);
    view().Show(has_map);
    if (welcome_->Show(!has_map)) Layout();
  }

  // The timer runs only while the button is down, so that an idle studio sleeps.
  void time_holding() {
    if (!studio_.workbench.pressed()) return holding_.Stop();
    if (!holding_.IsRunning()) holding_.Start(Workbench::hold_milliseconds);
  }

  // GTK reports one move a frame, so on a slow machine a stroke would cut its corners.
  void follow_pointer() const {
    GdkWindow* window = view().GTKGetDrawingWindow();
    if (!window) return;
    gdk_window_set_event_compression(window, !studio_.workbench.tracing());
    const int events = gdk_window_get_events(window);
    if (events & GDK_POINTER_MOTION_HINT_MASK) {
      gdk_window_set_events(window,
                            static_cast<GdkEventMask>(events & ~GDK_POINTER_MOTION_HINT_MASK));
    }
  }

  void draw_bar(Painter& painter) {
    const Session& session = studio_.session;
    if (studio_.projector.showing() && !studio_.workbench.playing()) return draw_scene_bar(painter);
    if (!session.map()) return;
    ToolSettings& settings = studio_.workbench.settings();
    wxRect bar = painter.visible.Deflate(6, 4);
    const auto button = [&](const std::string& id, const std::string& label,
                            const std::string& icon) {
      Button made = button_for(studio_.commands[id], label);
      if (!icon.empty()) made.icon = icon;
      draw_button(painter, take_right(bar, width_of(painter, made)), made, Relief::flat);
      take_right(bar, 2);
    };
    button("view.whole_map", {}, {});
    if (studio_.workbench.playing() || bar.width < 560) return draw_title(painter, bar);
    for (const char* id : {"view.ranges", "view.contours", "view.grid"}) button(id, {}, {});
    take_right(bar, 6);
    if (settings.overlay == OverlayKind::buildable) {
      const auto structure = [](const Record& type) {
        return formats::as<formats::UnitType>(&type)->structure;
      };
      draw_choice(painter, take_right(bar, 130),
                  record_choice("Structure", session.content(), Kind::unit_type, settings.building,
                                structure));
      take_right(bar, 4);
    } else if (settings.overlay != OverlayKind::none && settings.overlay != OverlayKind::slope) {
      draw_choice(
          painter, take_right(bar, 96),
          record_choice("Movement", session.content(), Kind::movement_class, settings.movement));
      take_right(bar, 4);
    }
    draw_choice(painter, take_right(bar, 156),
                {"Overlay", menu_texts(overlay_titles), static_cast<std::size_t>(settings.overlay),
                 [&](std::size_t index) { settings.overlay = static_cast<OverlayKind>(index); }});
    take_right(bar, 6);
    const auto symmetry = static_cast<std::size_t>(session.map()->symmetry);
    button("map.symmetry", std::string(symmetry_titles.at(symmetry)),
           std::string(symmetry == 0 ? "mirror_x" : symmetry_icons.at(symmetry)));
    draw_title(painter, bar);
  }

  void draw_scene_bar(Painter& painter) const {
    Projector& projector = studio_.projector;
    wxRect bar = painter.visible.Deflate(6, 4);
    for (const bool through : {false, true}) {
      const char* label = through ? "Through the camera" : "Free view";
      const Button button{label,
                          label,
                          through ? "camera" : "turn",
                          {},
                          [&projector, through] { projector.look_through_camera(through); },
                          true,
                          projector.through_camera() == through};
      draw_button(painter, take_right(bar, width_of(painter, button)), button, Relief::flat);
    }
    const formats::Cutscene& scene = *studio_.timeline.reel().scene;
    painter.icon(take_left(bar, 26), "cutscene", painter.colours.accent);
    painter.text(bar, scene.title.empty() ? scene.name : scene.title,
                 {painter.colours.text, Face::strong});
  }

  void draw_title(Painter& painter, wxRect area) const {
    const Session& session = studio_.session;
    const Record& opened = *session.content().find(session.opened());
    const formats::Map& map = *session.map();
    painter.icon(take_left(area, 26), icon_of(opened.kind), painter.colours.accent);
    const int width = std::min(painter.width_of(opened.name, Face::strong) + 12, area.width);
    painter.add({"opened", area, opened.name});
    painter.text(take_left(area, width), opened.name, {painter.colours.text, Face::strong});
    const std::string_view legend = overlay_legend(studio_.workbench.settings().overlay);
    const sim::Point extent = project::grid_of(map).extent();
    painter.text(area,
                 !legend.empty() ? translated(legend)
                                 : fmt::format("{} × {}", distance_text(extent.x.raw),
                                               distance_text(extent.z.raw)),
                 {painter.colours.muted});
  }

  void draw_welcome(Painter& painter) const {
    Form form(painter, wxRect(0, 0, 340, 220).CentreIn(painter.visible));
    painter.text(form.row(40), tr("Begin with the ground"), {painter.colours.text, Face::title});
    form.note(studio_.session.mission()
                  ? "This mission has no map. Choose one in the inspector, or make one."
                  : "Generate a landscape, or bring in real elevation data. You can also drop a "
                    "heightmap on this window.");
    std::ignore = form.row(4);
    form.buttons({button_for(studio_.commands["map.generate"], "Generate a map")}, Relief::primary);
    form.buttons({button_for(studio_.commands["file.import"], "Import a heightmap")});
  }

  Studio& studio_;
  Canvas* bar_;
  Canvas* welcome_;
  wxTimer holding_;
  Subscription subscription_, pointer_subscription_;
};

}  // namespace

wxWindow* make_map_panel(wxWindow* parent, Studio& studio) { return new MapPanel(parent, studio); }

}  // namespace sandtable::studio

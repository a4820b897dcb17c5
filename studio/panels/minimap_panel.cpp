#include "formats/base/measures.hpp"
#include "studio/panels/kit/controls.hpp"
#include "studio/panels/kit/icons.hpp"
#include "studio/panels/panels.hpp"
#include "studio/tools/map_picture.hpp"

namespace sandtable::studio {
namespace {

constexpr int picture_side = 256;

class MinimapPanel final : public Canvas {
 public:
  MinimapPanel(wxWindow* parent, Studio& studio)
      : Canvas(parent, "minimap", [this](Painter& painter) { draw(painter); }),
        studio_(studio),
        worker_(studio.deliver),
        subscription_(studio.session.changed.listen([this](const News& news) {
          if (news.of_content()) repaint_map();
        })) {
    takes_focus = false;
    redraw_on(studio.workbench.camera_moved);
    repaint_map();
  }

 private:
  void repaint_map() {
    const Session& session = studio_.session;
    if (!session.map()) {
      worker_.cancel();
      picture_ = {};
      return Refresh();
    }
    worker_.run([this, content = session.content(), map = *session.map(),
                 opened = session.opened()]() -> Task {
      formats::Image image = map_picture(content, map, picture_side);
      dot_objects(image, content, map, opened);
      return [this, image = std::move(image)] {
        picture_ = to_bitmap(image);
        Refresh();
      };
    });
  }

  void draw(Painter& painter) {
    const runtime::Scene& scene = studio_.workbench.view().shown();
    if (!picture_.IsOk() || !scene.terrain) return;
    const wxRect place = painter.picture(painter.visible.Deflate(6, 6), picture_);
    const sim::Point extent = scene.terrain->extent();
    const double scale = place.width / to_metres(extent.x);
    painter.add({.name = "map", .area = place, .drag = [this, place, scale](const Click& click) {
                   studio_.workbench.look_at({from_metres((click.at.x - place.x) / scale),
                                              from_metres((click.at.y - place.y) / scale)});
                 }});

    // The top of the view may be sky, and then the outline stops short of it.
    const runtime::Viewpoint view = studio_.workbench.view().viewpoint();
    std::vector<wxPoint> outline;
    for (const auto& [x, y] : {std::pair{0.F, 0.F}, {1.F, 0.F}, {1.F, 1.F}, {0.F, 1.F}}) {
      std::optional<sim::Point> ground;
      for (int step = 0; !ground && step < 8; ++step) {
        const float down = y + static_cast<float>(step) / 10;
        ground = runtime::pick_ground(scene, view, {x * view.width, down * view.height});
      }
      if (!ground) return;
      const sim::Point at = scene.terrain->clamped(*ground);
      outline.push_back(place.GetTopLeft() + wxPoint(static_cast<int>(to_metres(at.x) * scale),
                                                     static_cast<int>(to_metres(at.z) * scale)));
    }
    painter.polygon(outline, *wxWHITE);
  }

  Studio& studio_;
  wxBitmap picture_;
  Worker worker_;
  Subscription subscription_;
};

}  // namespace

wxWindow* make_minimap_panel(wxWindow* parent, Studio& studio) {
  return new MinimapPanel(parent, studio);
}

}  // namespace sandtable::studio

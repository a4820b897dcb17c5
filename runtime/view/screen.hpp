#pragma once

#include "runtime/hud/hud.hpp"
#include "runtime/hud/sheet_view.hpp"

namespace sandtable::runtime {

// Everything that one window keeps in its OpenGL context, which must be current for each call.
class Screen {
 public:
  // `scale` is device pixels to the logical pixel.
  explicit Screen(float scale) : ui_(scale), hud_(ui_, renderer_) {}

  [[nodiscard]] float scale() const { return ui_.scale(); }
  [[nodiscard]] Renderer& renderer() { return renderer_; }
  [[nodiscard]] Hud& hud() { return hud_; }

  void follow(const Preferences& preferences) {
    renderer_.settings() = graphics_of(preferences, usual_);
  }

  // Draws into the window, under the first that there is of the menus, a game's HUD and a
  // cutscene's titles. The result says whether an unhurried picture would look better.
  bool draw(const Scene& scene, const Viewpoint& view, const Menus& menus, Game* game,
            const Screening* screening, bool hurried);

 private:
  Renderer renderer_;
  Ui ui_;
  Hud hud_;
  SheetView sheets_{ui_};
  Quality usual_ = usual_quality();
};

}  // namespace sandtable::runtime

#pragma once

#include "runtime/hud/hud.hpp"

namespace sandtable::runtime {

// Everything that one window keeps in its OpenGL context, which must be current for each call.
class Screen {
 public:
  // `scale` is device pixels to the logical pixel.
  explicit Screen(float scale) : ui_(scale), hud_(ui_, renderer_) {}

  [[nodiscard]] float scale() const { return ui_.scale(); }
  [[nodiscard]] Renderer& renderer() { return renderer_; }
  [[nodiscard]] Hud& hud() { return hud_; }

  // Draws into the window, with the HUD if there is a game, or else a cutscene's titles if there is
  // one. The result says whether an unhurried picture would look better.
  bool draw(const Scene& scene, const Viewpoint& view, Game* game, const Screening* screening,
            bool hurried);

 private:
  Renderer renderer_;
  Ui ui_;
  Hud hud_;
};

}  // namespace sandtable::runtime

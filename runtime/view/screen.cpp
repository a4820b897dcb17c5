#include "runtime/view/screen.hpp"

#include <glm/common.hpp>

namespace sandtable::runtime {

bool Screen::draw(const Scene& scene, const Viewpoint& view, const Menus& menus, Game* game,
                  const Screening* screening, bool hurried) {
  for (const Label& label : scene.marks.labels) ui_.need_glyphs(label.text);
  const bool lettered =
      menus.shown() || game != nullptr || screening != nullptr || !scene.marks.labels.empty();
  if (menus.shown()) {
    sheets_.lay_out(menus, {view.width, view.height});
  } else if (game != nullptr) {
    hud_.lay_out(*game);
  } else if (screening != nullptr) {
    hud_.titles().lay_out(*screening, view.width, view.height);
  } else if (lettered) {
    ui_.begin(view.width, view.height);
  }

  const glm::ivec2 size = glm::round(glm::vec2(view.width, view.height) * scale());
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glViewport(0, 0, size.x, size.y);
  renderer_.draw(scene, view, !hurried);

  if (lettered) {
    draw_labels(scene, view, ui_);
    ui_.end();
  }
  return hurried && renderer_.settings().polishes_stills;
}

}  // namespace sandtable::runtime

#include "runtime/view/screen.hpp"

#include <glm/common.hpp>

namespace sandtable::runtime {

bool Screen::draw(const Scene& scene, const Viewpoint& view, Game* game, bool hurried) {
  for (const Label& label : scene.marks.labels) ui_.need_glyphs(label.text);
  const bool lettered = game != nullptr || !scene.marks.labels.empty();
  if (game != nullptr) {
    hud_.lay_out(*game);
  } else if (lettered) {
    ui_.begin(view.width, view.height);
  }

  const glm::ivec2 size = glm::round(glm::vec2(view.width, view.height) * scale());
  const bool rough = hurried && slow_;
  if (rough) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, size.x, size.y);
  } else {
    if (!target_ || target_->size() != size) target_.emplace(size.x, size.y);
    target_->bind();
  }
  renderer_.draw(scene, view, rough);
  if (!rough) target_->present();

  if (lettered) {
    draw_labels(scene, view, ui_);
    ui_.end();
  }
  return rough;
}

}  // namespace sandtable::runtime

#include "runtime/render/finish_pass.hpp"

namespace sandtable::runtime {
namespace {

enum Features : unsigned { brightness = 1, blurred = 2, bloomed = 4, inked = 8 };

}  // namespace

Destination::Destination() {
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer_);
  glGetIntegerv(GL_VIEWPORT, viewport_.data());
}

void Destination::bind() const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glViewport(viewport_[0], viewport_[1], viewport_[2], viewport_[3]);
}

FinishPass::Targets::Targets(glm::ivec2 size, bool anti_aliasing, bool bloom)
    : smooth(anti_aliasing),
      bright(bloom),
      scene(size.x, size.y, smooth, bright ? Texels::rgba_half : Texels::rgba8) {
  while (bright && blooms.size() < 2)
    blooms.emplace_back(size.x / 4 + 1, size.y / 4 + 1, false, Texels::rgba_half);
}

void FinishPass::begin(glm::ivec2 size, const Graphics& graphics) {
  if (!targets_ || targets_->scene.size() != size || targets_->smooth != graphics.anti_aliasing ||
      targets_->bright != graphics.bloom) {
    targets_.emplace(size, graphics.anti_aliasing, graphics.bloom);
  }
  targets_->scene.bind();
}

void FinishPass::draw(const Shading& shading, unsigned features, const Texture& source,
                      glm::vec2 stride) {
  const Program& program = programs_[features];
  program.use();
  source.bind(0);
  program.set("bloom", 1);
  program.set("depths", 2);
  program.set("stride", stride);
  program.set("farthest", shading.lens.far() / (shading.lens.far() - shading.lens.near()));
  glDrawArrays(GL_TRIANGLES, 0, 3);
  shading.count(1);
}

void FinishPass::end(const Shading& shading, const Destination& destination) {
  const RenderTarget& scene = targets_->scene;
  scene.resolve(shading.cel);
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_CULL_FACE);
  no_vertices_.bind();
  const glm::vec2 texel = 1.0F / glm::vec2(scene.size());
  if (const std::vector<RenderTarget>& blooms = targets_->blooms; !blooms.empty()) {
    // The glow is the same share of any picture.
    const glm::vec2 stride = texel * static_cast<float>(scene.size().y) / 170.0F;
    blooms[0].bind();
    draw(shading, brightness, scene.picture(), texel);
    blooms[1].bind();
    draw(shading, blurred, blooms[0].picture(), {stride.x, 0});
    blooms[0].bind();
    draw(shading, blurred, blooms[1].picture(), {0, stride.y});
    blooms[0].picture().bind(1);
  }
  scene.depths().bind(2);
  destination.bind();
  const float line =
      std::max(std::round(static_cast<float>(scene.size().y) / 900), 1.0F);  // pixels
  draw(shading, (targets_->bright ? bloomed : 0U) | (shading.cel ? inked : 0U), scene.picture(),
       texel * line);
  glEnable(GL_DEPTH_TEST);
}

}  // namespace sandtable::runtime

#include "runtime/render/sprites.hpp"

#include "runtime/render/blots.hpp"

namespace sandtable::runtime {

void Sprites::upright(glm::vec4 centre, glm::vec2 half, Ink ink, glm::vec2 shift) {
  const glm::vec2 scale = pixel_ * centre.w;
  centre += glm::vec4(shift * scale, 0, 0);
  const glm::vec4 right(half.x * scale.x, 0, 0, 0), up(0, half.y * scale.y, 0, 0);
  quad({centre - right - up, centre + right - up, centre - right + up, centre + right + up}, ink);
}

void Sprites::line(glm::vec4 from, glm::vec4 to, float width, Rgba colour, bool tracer) {
  if (from.w <= 0 || to.w <= 0) return;
  const glm::vec2 along = (glm::vec2(to) / to.w - glm::vec2(from) / from.w) / pixel_;
  const float length = glm::length(along);
  if (length < 0.01F) return;
  // The extra pixel is where its edges fade.
  const glm::vec4 side(glm::vec2(-along.y, along.x) * pixel_ * ((width + 1) / 2 / length), 0, 0);
  quad({from - side * from.w, to - side * to.w, from + side * from.w, to + side * to.w},
       {Shape::stroke, colour, tracer});
}

SpritePass::SpritePass() {
  using Corner = Sprites::Corner;
  vertex_array_.bind();
  corners_.bind(GL_ARRAY_BUFFER);
  set_attribute(0, 4, Stored::floats, sizeof(Corner), offsetof(Corner, clip));
  set_attribute(1, 4, Stored::byte_fractions, sizeof(Corner), offsetof(Corner, colour));
  set_attribute(2, 4, Stored::bytes, sizeof(Corner), offsetof(Corner, shape));
}

void SpritePass::draw(const Shading& shading, const Sprites& sprites, Kind kind) {
  const std::size_t quads = sprites.corners_.size() / 4;
  if (quads == 0) return;
  vertex_array_.bind();
  if (quads > indexed_quads_) {
    indexed_quads_ = quads * 2;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t first = 0; first < indexed_quads_ * 4; first += 4) {
      indices.insert(indices.end(), {first, first + 1, first + 2, first + 2, first + 1, first + 3});
    }
    indices_.fill<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, indices);
  }
  corners_.fill<Sprites::Corner>(GL_ARRAY_BUFFER, sprites.corners_, GL_STREAM_DRAW);
  programs_[kind].use();
  if (kind == blots && !patterns_) {
    const formats::Image image = blot_patterns();
    patterns_.emplace(Texels::rgba8, image.width, image.height, image.rgba.data(),
                      Sampling::mipmapped);
  }
  if (kind == blots) patterns_->bind(0);
  glDisable(GL_CULL_FACE);
  if (kind == marks) glDisable(GL_DEPTH_TEST);
  glDepthMask(GL_FALSE);
  glEnable(GL_BLEND);
  // For the ink outlines, the picture's alpha is how much of a solid still shows.
  glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA,
                      shading.cel && kind == blots ? GL_ZERO : GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(quads * 6), GL_UNSIGNED_INT, nullptr);
  glDisable(GL_BLEND);
  glDepthMask(GL_TRUE);
  glEnable(GL_DEPTH_TEST);
  shading.count(quads * 2);
  shading.profile.sprites += quads;
}

}  // namespace sandtable::runtime

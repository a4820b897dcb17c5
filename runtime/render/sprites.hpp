#pragma once

#include "runtime/render/gl.hpp"
#include "runtime/render/lens.hpp"

namespace sandtable::runtime {

// shaders/sprite.frag draws each of these. Those from `disc` on are the symbols of units.
enum class Shape : std::uint8_t {
  fill,
  stroke,
  ring,
  blot,
  glow,
  puff,
  disc,
  square,
  diamond,
  shield,
  dart
};

struct Ink {
  Shape shape = Shape::fill;
  Rgba colour;
  // For a puff, which of its forms. For a symbol, health from 0 to 127, plus 128 if selected.
  std::uint8_t parameter = 0;
};

// Flat shapes that are gathered in drawing order and drawn in one call. Positions are clip
// coordinates, as Lens::clip() gives them.
class Sprites {
 public:
  void begin(const Lens& lens) {
    pixel_ = 2.0F / lens.size();
    corners_.clear();
  }

  // In the order bottom left, bottom right, top left, top right.
  void quad(const std::array<glm::vec4, 4>& corners, Ink ink) {
    for (const glm::vec4& corner : corners)
      corners_.push_back({corner, ink.colour, ink.shape, ink.parameter});
  }
  // Faces the viewer. `half` and `shift` are pixels, with y up.
  void upright(glm::vec4 centre, glm::vec2 half, Ink ink, glm::vec2 shift = {0, 0});
  // `width` is pixels. Nothing is drawn if either end is behind the eye.
  void line(glm::vec4 from, glm::vec4 to, float width, Rgba colour);

 private:
  friend class SpritePass;

  struct Corner {
    glm::vec4 clip;
    Rgba colour;
    Shape shape;
    std::uint8_t parameter;
  };

  glm::vec2 pixel_{0};  // in clip coordinates
  std::vector<Corner> corners_;
};

class SpritePass {
 public:
  SpritePass();

  // Returns the number of draw calls.
  int draw(const Sprites& sprites, bool behind_solids);

 private:
  Program program_{"sprite"};
  VertexArray vertex_array_;
  Buffer corners_, indices_;
  std::size_t indexed_quads_ = 0;
};

}  // namespace sandtable::runtime

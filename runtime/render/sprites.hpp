#pragma once

#include "runtime/render/shading.hpp"

namespace sandtable::runtime {

// shaders/sprite.frag draws each of these. Those from `disc` on are the symbols of units.
enum class Shape : std::uint8_t {
  fill,
  stroke,
  ring,
  blot,
  glow,
  puff,
  fire,  // its red is its heat
  scorch,
  ruts,
  disc,
  square,
  diamond,
  shield,
  dart,
  wedge,
  star,
  gable,
  hexagon,
  arch
};

struct Ink {
  Shape shape = Shape::fill;
  Rgba colour;
  // For a stroke, whether it is a tracer. From `puff` to `ruts`, which of its forms. For a symbol,
  // health from 0 to 127, plus 128 if selected.
  std::uint8_t parameter = 0;
  std::uint8_t pattern = 0;  // of a ring or a symbol: its team plus one, or none
  bool alarm = false;        // of a symbol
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
      corners_.push_back({corner, ink.colour, ink.shape, ink.parameter, ink.pattern, ink.alarm});
  }
  // Faces the viewer. `half` and `shift` are pixels, with y up.
  void upright(glm::vec4 centre, glm::vec2 half, Ink ink, glm::vec2 shift = {0, 0});
  // `width` is pixels. Nothing is drawn if either end is behind the eye.
  void line(glm::vec4 from, glm::vec4 to, float width, Rgba colour, bool tracer = false);

 private:
  friend class SpritePass;

  struct Corner {
    glm::vec4 clip;
    Rgba colour;
    Shape shape;
    std::uint8_t parameter, pattern;
    bool alarm;
  };

  glm::vec2 pixel_{0};  // in clip coordinates
  std::vector<Corner> corners_;
};

class SpritePass {
 public:
  SpritePass();

  // Blots are hidden by solids, and may be any shape up to `ruts` but a ring. Marks are hidden by
  // nothing, and may be any but those from `puff` to `ruts`.
  enum Kind : std::uint8_t { marks, blots };
  void draw(const Shading& shading, const Sprites& sprites, Kind kind);

 private:
  Variants programs_{"sprite", {"BLOTS"}};
  std::optional<Texture> patterns_;
  VertexArray vertex_array_;
  Buffer corners_, indices_;
  std::size_t indexed_quads_ = 0;
};

}  // namespace sandtable::runtime

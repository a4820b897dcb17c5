#pragma once

#include "runtime/render/shading.hpp"

namespace sandtable::runtime {

// The framebuffer and viewport that were bound when it was made.
class Destination {
 public:
  Destination();

  [[nodiscard]] glm::ivec2 size() const { return {viewport_[2], viewport_[3]}; }
  void bind() const;

 private:
  GLint framebuffer_ = 0;
  std::array<GLint, 4> viewport_{};
};

// Holds a picture while it is drawn, and then gives it smooth edges, bloom and ink outlines.
class FinishPass {
 public:
  // Binds the framebuffer that the scene is to be drawn into.
  void begin(glm::ivec2 size, const Graphics& graphics);
  // Leaves the destination bound.
  void end(const Shading& shading, const Destination& destination);

 private:
  struct Targets {
    Targets(glm::ivec2 size, bool anti_aliasing, bool bloom);

    bool smooth, bright;
    RenderTarget scene;
    std::vector<RenderTarget> blooms;
  };

  void draw(const Shading& shading, unsigned features, const Texture& source, glm::vec2 stride);

  std::optional<Targets> targets_;
  Variants programs_{"finish", {"BRIGHT", "BLUR", "BLOOM", "INK"}};
  VertexArray no_vertices_;
};

}  // namespace sandtable::runtime

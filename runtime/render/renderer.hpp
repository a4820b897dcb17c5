#pragma once

#include <memory>

#include "formats/image/image.hpp"
#include "runtime/render/camera.hpp"
#include "runtime/render/graphics.hpp"

namespace sandtable::runtime {

class Ui;

// Draws scenes into the bound framebuffer and viewport, which need depth and stencil. It is made
// and used with one OpenGL context current, and destroyed with that context or none.
class Renderer {
 public:
  explicit Renderer(const Graphics& graphics = graphics_of(usual_quality()));
  ~Renderer();

  // They may be changed between any two pictures.
  [[nodiscard]] Graphics& settings() { return settings_; }

  // Reports that the scene's terrain changed in place. It needs no current context.
  void ground_changed(sim::CellRect cells);

  // Remakes and uploads the ground that is in view and out of date. draw() does this itself.
  void prepare_ground(const Scene& scene, const Viewpoint& view);

  // Draws all but the labels. A `still` is a picture that will stay on the screen.
  const DrawProfile& draw(const Scene& scene, const Viewpoint& view, bool still = false);
  // Of the last picture.
  [[nodiscard]] const DrawProfile& profile() const { return profile_; }

  // The model from its front quarter on a clear background, `size` pixels square. A unit with no
  // model is shown as its plain shape. These three bind a framebuffer and viewport of their own.
  [[nodiscard]] formats::Image portrait(const formats::ModelAsset& asset, formats::Colour team,
                                        int size);
  [[nodiscard]] formats::Image portrait(const std::shared_ptr<const formats::Stage>& stage,
                                        sim::TypeIndex type, sim::TeamIndex team, int size);
  // The head and shoulders of a model that has a node named `head`, or else the whole of it.
  [[nodiscard]] formats::Image face(const formats::ModelAsset& asset, formats::Colour team,
                                    int size);

 private:
  struct Passes;
  std::unique_ptr<Passes> passes_;
  Graphics settings_;
  DrawProfile profile_;
};

// These read the bound framebuffer.
[[nodiscard]] formats::Image read_pixels(int width, int height);
[[nodiscard]] formats::Image read_opaque_pixels(int width, int height);

// Call between the Ui's begin() and end(), having given it the labels' glyphs before.
void draw_labels(const Scene& scene, const Viewpoint& view, Ui& ui);

}  // namespace sandtable::runtime

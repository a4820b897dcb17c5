#pragma once

#include <memory>
#include <optional>
#include <span>

#include "formats/image/image.hpp"
#include "runtime/render/camera.hpp"
#include "runtime/render/graphics.hpp"
#include "runtime/render/headless_context.hpp"

// Pictures made with no window and no display. Each call fails with a plain message if there is no
// usable OpenGL or the size is beyond it, and leaves no OpenGL context current.
namespace sandtable::runtime {

struct ShotOptions {
  int width = 1280, height = 720;
  std::optional<Camera> camera;  // by default it takes in all the units, or else the whole map
  Graphics graphics = graphics_of(Quality::high);
};

// For pictures of this size.
[[nodiscard]] Result<std::unique_ptr<HeadlessContext>> open_context(int width, int height);

[[nodiscard]] Result<formats::Image> draw_scene(const Scene& scene, const ShotOptions& options);

// A PNG of one tick of a mission.
[[nodiscard]] Result<Bytes> frame_png(std::shared_ptr<const formats::Stage> stage,
                                      const Frame& frame, const ShotOptions& options);

// A square picture of each model, on a clear background.
[[nodiscard]] Result<std::vector<formats::Image>> model_thumbnails(
    std::span<const formats::ModelAsset> models, formats::Colour team, int size);

// A PNG sheet of the models, each with its name and triangle count.
[[nodiscard]] Result<Bytes> gallery_png(std::span<const formats::ModelAsset> models, int width,
                                        int height);

}  // namespace sandtable::runtime

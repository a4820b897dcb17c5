#include "runtime/render/renderer.hpp"

#include <algorithm>
#include <ranges>

#include "runtime/render/light.hpp"
#include "runtime/render/picture.hpp"
#include "runtime/render/ui.hpp"

namespace sandtable::runtime {
namespace {

void clear(glm::vec4 colour) {
  glClearColor(colour.r, colour.g, colour.b, colour.a);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
}

// Frames the model's first pose as closely as a square allows.
Camera portrait_camera(const BakedModel& model) {
  // It looks from the sunny side, north-east at a model that faces south.
  Camera camera{0, model.height / 2, 0, model.reach * 5, 38, 24};
  for (int round = 0; round < 3; ++round) {
    const Lens lens({camera, 2, 2}, 1);
    glm::vec2 low(std::numeric_limits<float>::max()), high(std::numeric_limits<float>::lowest());
    for (const glm::vec3& point : model.outline) {
      const glm::vec2 pixel = lens.pixel(lens.offset(point)).value_or(glm::vec2(1));
      low = glm::min(low, pixel);
      high = glm::max(high, pixel);
    }
    const Place focus =
        lens.eye() + lens.ray({(low.x + high.x) / 2, (low.y + high.y) / 2}) * camera.distance;
    const double fill = std::max(high.x - low.x, high.y - low.y) / 1.8;
    camera = {focus.x,        focus.y,
              focus.z,        std::max(camera.distance * fill, model.reach * 0.5),
              camera.bearing, camera.pitch};
  }
  return camera;
}

}  // namespace

struct Renderer::Passes {
  GroundPass ground;
  ModelPass models;
  SpritePass sprites;
  Scenery scenery;
  Sprites on_ground, in_air, on_top;
  Program sky{"sky"};
  VertexArray no_vertices;
  float capacity = is_software_opengl() ? 700 : 20'000;

  void draw_sky(const Lens& lens) const {
    lens.apply(sky, {1, 1});
    sky.set("screen_to_world", glm::inverse(lens.matrix()));
    no_vertices.bind();
    glDrawArrays(GL_TRIANGLES, 0, 3);
  }

  formats::Image portrait(DrawnModel* model, Rgba team, int size) {
    const RenderTarget target(size, size);
    target.bind();
    clear(glm::vec4(0));
    if (model != nullptr) {
      const Lens lens({portrait_camera(model->baked()), 2, 2}, 1e9);
      model->add(
          {.origin = lens.offset({0, 0, 0}), .frame = model->frame_at(0, false), .team = team}, 0,
          false);
      models.draw_bodies(lens, Spot(1e9));
    }
    target.resolve();
    formats::Image image = read_pixels(size, size);
    // Resolving blended the edges with clear black.
    for (std::size_t pixel = 0; pixel < image.rgba.size(); pixel += 4) {
      std::uint8_t* rgba = &image.rgba[pixel];
      for (int channel = 0; channel < 3 && rgba[3] > 0; ++channel) {
        rgba[channel] = static_cast<std::uint8_t>(std::min(rgba[channel] * 255 / rgba[3], 255));
      }
    }
    return image;
  }
};

Renderer::Renderer() : passes_(std::make_unique<Passes>()) {}
Renderer::~Renderer() = default;

void Renderer::ground_changed(sim::CellRect cells) { passes_->ground.changed(cells); }

void Renderer::prepare_ground(const Scene& scene, const Viewpoint& view) {
  passes_->ground.prepare(scene, Lens(view, Ground(scene).cell()));
}

int Renderer::draw(const Scene& scene, const Viewpoint& view, bool rough) {
  Passes& passes = *passes_;
  if (!scene.stage || !scene.terrain) {
    clear({haze_colour, 1});
    passes.draw_sky(Lens({{.pitch = -10}, view.width, view.height}, 1));
    return 1;
  }
  const Ground ground(scene);
  const Lens lens(view, ground.cell());
  passes.ground.prepare(scene, lens);
  passes.models.follow(scene.stage);
  for (Sprites* layer : {&passes.on_ground, &passes.in_air, &passes.on_top}) layer->begin(lens);
  Picture picture{scene,         ground,        lens,           passes.models, passes.on_ground,
                  passes.in_air, passes.on_top, passes.capacity};
  picture.appearances.resize(scene.stage->types.size() + 1);
  passes.scenery.add(picture, passes.ground);
  add_figures(picture);
  add_effects(picture);
  add_marks(picture);

  clear({haze_colour, 1});
  glEnable(GL_CULL_FACE);
  int calls = passes.ground.draw(scene, lens);
  if (view.camera.pitch < Lens::field_of_view * 0.7) {
    passes.draw_sky(lens);
    ++calls;
  }
  calls += passes.models.draw_shadows(lens, ground.extent(),
                                      rough ? 0 : static_cast<std::size_t>(passes.capacity * 2));
  calls += passes.sprites.draw(passes.on_ground, false);
  calls += passes.models.draw_bodies(lens, ground.extent(), scene.wireframe);
  calls += passes.models.draw_silhouettes(lens, ground.extent());
  calls += passes.sprites.draw(passes.in_air, true);
  return calls + passes.sprites.draw(passes.on_top, false);
}

formats::Image Renderer::portrait(const formats::ModelAsset& asset, formats::Colour team,
                                  int size) {
  // Clear alpha leaves a model with no team material in its own colours.
  return passes_->portrait(passes_->models.model(asset), as_rgba(team, 0), size);
}

formats::Image Renderer::portrait(const std::shared_ptr<const formats::Stage>& stage,
                                  sim::TypeIndex type, sim::TeamIndex team, int size) {
  ModelPass& models = passes_->models;
  models.follow(stage);
  const auto index = stage->types[type].model;
  DrawnModel* model = index ? models.model(*index) : nullptr;
  return passes_->portrait(model != nullptr ? model : &models.plain(build_of(*stage, type)),
                           as_rgba(stage->teams[team].colour), size);
}

formats::Image read_pixels(int width, int height) {
  const std::ptrdiff_t row = std::ptrdiff_t{4} * width;
  formats::Image image{width, height, Bytes(row * height)};
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
  for (auto top = image.rgba.begin(), bottom = image.rgba.end() - row; top < bottom;
       top += row, bottom -= row) {
    std::swap_ranges(top, top + row, bottom);
  }
  return image;
}

void draw_labels(const Scene& scene, const Viewpoint& view, Ui& ui) {
  if (!scene.stage || !scene.terrain) return;
  const Ground ground(scene);
  const Lens lens(view, ground.cell());
  // The last are the newest, and so have first claim on their places.
  for (const Label& label : scene.marks.labels | std::views::reverse) {
    const Place place = ground.on_top(as_spot(label.at)) + Place(0, to_metres(label.above), 0);
    if (const auto at = lens.pixel(lens.offset(place))) {
      ui.caption({at->x, at->y - 24}, label.text, label.colour);
    }
  }
}

}  // namespace sandtable::runtime

#include "runtime/render/renderer.hpp"

#include <algorithm>
#include <chrono>
#include <ranges>

#include "runtime/render/finish_pass.hpp"
#include "runtime/render/picture.hpp"
#include "runtime/render/ui.hpp"

namespace sandtable::runtime {
namespace {

// Milliseconds from one call to the next.
class Stopwatch {
 public:
  double lap() {
    const auto before = std::exchange(last_, std::chrono::steady_clock::now());
    return std::chrono::duration<double, std::milli>(last_ - before).count();
  }

 private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

// Flat shadows need ground to lie on, so a set always has a shadow map. From far off a map is slow
// and adds little, so a still goes without.
Graphics graphics_for(const Scene& scene, const Camera& camera, Graphics graphics, bool still) {
  const bool polished = still && graphics.polishes_stills;
  graphics.anti_aliasing |= polished;
  if (graphics.shadow_map == 0 && (scene.on_set() || (polished && camera.distance < 350)))
    graphics.shadow_map = polished ? 2048 : 1024;
  return graphics;
}

// Where lamps light no pixel of the ground, a pool of their colour stands in.
void add_pools_of_light(const Picture& picture) {
  for (const PointLight& lamp : picture.shading.lamps) {
    const Place place = picture.lens.eye() + Place(lamp.at);
    const Spot spot(place.x, place.z);
    const auto height = static_cast<float>(place.y - picture.ground.top(spot));
    const float bright = std::max({lamp.colour.r, lamp.colour.g, lamp.colour.b, 1e-3F});
    const float near = std::max(1 - height / lamp.reach, 0.0F);
    picture.stain(lamp.at - glm::vec3(0, height, 0), picture.ground.slope(spot, lamp.reach / 4),
                  lamp.reach * 0.6F,
                  {Shape::glow, as_rgba(glm::sqrt(lamp.colour / bright),
                                        std::min(bright * near * near * 0.08F, 0.3F))});
  }
}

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
  FogLayer fog;
  LastShots shots;
  Sprites stains, on_ground, in_air, on_top;
  std::vector<Sighted> sighted;
  std::optional<ShadowMap> shadows;
  FinishPass finish;
  Variants sky{"sky", {}};
  VertexArray no_vertices;

  void draw_sky(const Shading& shading) {
    shading.apply(sky[0]);
    sky[0].set("screen_to_world", glm::inverse(shading.lens.matrix()));
    no_vertices.bind();
    glDrawArrays(GL_TRIANGLES, 0, 3);
    shading.count(1);
  }

  void gather(const Scene& scene, const Graphics& graphics, Shading& shading) {
    models.follow(scene.stage);
    for (Sprites* layer : {&stains, &on_ground, &in_air, &on_top}) layer->begin(shading.lens);
    const Ground land(scene);
    Picture picture{scene,  graphics, land,      shading.lens, fog,   shading,
                    models, stains,   on_ground, in_air,       on_top};
    picture.appearances.resize((scene.stage->types.size() + 1) * (scene.stage->teams.size() + 1));
    if (!scene.on_set()) {
      scenery.add(picture, ground);
      add_figures(picture, shots, sighted);
      add_effects(picture);
    }
    add_staging(picture);
    add_marks(picture);
    shading.ration_lamps();
    if (graphics.shadow_map == 0) add_pools_of_light(picture);
    models.merge_levels(static_cast<std::size_t>(graphics.detailed_models) * 5);
  }

  void draw(const Scene& scene, const Graphics& graphics, Shading& shading) {
    const Destination destination;
    glEnable(GL_DEPTH_TEST);
    if (graphics.shadow_map > 0) {
      if (!shadows || shadows->side() != graphics.shadow_map) shadows.emplace(graphics.shadow_map);
      shadows->begin(shading.lens, shading.towards_sun(), shading.indoors);
      models.draw_casters(shading, shadows->matrix());
      shading.shadows = &*shadows;
    }
    const bool finished = graphics.anti_aliasing || graphics.bloom || shading.cel;
    finished ? finish.begin(destination.size(), graphics) : destination.bind();
    clear(shading.indoors ? glm::vec4(0.03F, 0.035F, 0.045F, 1)
                          : glm::vec4(haze_colour * shading.tint, 1));
    glEnable(GL_CULL_FACE);
    if (!shading.indoors) {
      ground.draw(scene, shading, fog);
      if (shading.lens.ray({shading.lens.size().x / 2, 0}).y > -0.12) draw_sky(shading);
    }
    sprites.draw(shading, stains, SpritePass::blots);
    if (shading.shadows == nullptr) models.draw_flat_shadows(shading);
    sprites.draw(shading, on_ground, SpritePass::marks);
    models.draw_bodies(shading, scene.wireframe);
    models.draw_silhouettes(shading);
    sprites.draw(shading, in_air, SpritePass::blots);
    if (finished) finish.end(shading, destination);
    sprites.draw(shading, on_top, SpritePass::marks);
  }

  formats::Image portrait(DrawnModel* model, Rgba team, int size, bool face = false) {
    const RenderTarget target(size, size);
    target.bind();
    clear(glm::vec4(0));
    if (model != nullptr) {
      const glm::vec4 head = model->baked().head;
      const Camera close{head.x, head.y - head.w * 0.2, head.z, head.w * 5.2, 20, 4};
      const Lens lens({face && head.w > 0 ? close : portrait_camera(model->baked()), 2, 2}, 1e9);
      model->add(
          {.origin = lens.offset({0, 0, 0}), .frame = model->frame_at(0, false), .team = team}, 0,
          false);
      DrawProfile unused;
      models.draw_bodies({lens, Spot(1e9), unused});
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

Renderer::Renderer(const Graphics& graphics)
    : passes_(std::make_unique<Passes>()), settings_(graphics) {}
Renderer::~Renderer() = default;

void Renderer::ground_changed(sim::CellRect cells) { passes_->ground.changed(cells); }

void Renderer::prepare_ground(const Scene& scene, const Viewpoint& view) {
  passes_->ground.prepare(scene, Lens(view, Ground(scene).cell()));
}

const DrawProfile& Renderer::draw(const Scene& scene, const Viewpoint& view, bool still) {
  Passes& passes = *passes_;
  profile_ = {};
  if (!scene.stage || !scene.terrain) {
    clear({haze_colour, 1});
    passes.draw_sky({Lens({{.pitch = -10}, view.width, view.height}, 1), {1, 1}, profile_});
    return profile_;
  }
  const Graphics graphics = graphics_for(scene, view.camera, settings_, still);
  const Ground ground(scene);
  const Lens lens(view, ground.cell());
  Shading shading{lens,
                  ground.extent(),
                  profile_,
                  scene.on_set(),
                  scene.stage->style == formats::Style::cel,
                  as_vector(scene.stage->light)};
  Stopwatch watch;
  if (!scene.on_set()) passes.ground.prepare(scene, lens);
  profile_.ground_ms = watch.lap();
  passes.fog.follow(scene.frame ? scene.frame->fog : nullptr);
  profile_.fog_ms = watch.lap();
  passes.gather(scene, graphics, shading);
  profile_.gather_ms = watch.lap();
  passes.draw(scene, graphics, shading);
  profile_.driver_ms = watch.lap();
  return profile_;
}

formats::Image Renderer::face(const formats::ModelAsset& asset, formats::Colour team, int size) {
  return passes_->portrait(passes_->models.model(asset), as_rgba(team, 0), size, true);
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
  const auto index = model_of(*stage, type, team);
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

formats::Image read_opaque_pixels(int width, int height) {
  formats::Image image = read_pixels(width, height);
  for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4) image.rgba[alpha] = 255;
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

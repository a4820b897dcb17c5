#pragma once

#include "runtime/render/ground_pass.hpp"
#include "runtime/render/model_pass.hpp"
#include "runtime/render/sprites.hpp"

namespace sandtable::runtime {

// How a unit type is drawn.
struct Appearance {
  Build build;
  DrawnModel* model = nullptr;
  float scale = 1;
  float size = 1;  // metres across or high, whichever is more
};

// One frame's instances and sprites, while they are being gathered.
struct Picture {
  const Scene& scene;
  const Ground& ground;
  const Lens& lens;
  ModelPass& models;
  Sprites& on_ground;  // under the models
  Sprites& in_air;     // among them
  Sprites& on_top;
  float capacity;  // roughly how many models can be drawn in good time
  std::vector<std::optional<Appearance>> appearances;  // by type, as they come to be needed

  [[nodiscard]] const Appearance& appearance(sim::TypeIndex type);
  // Where a unit's origin is, from the eye.
  [[nodiscard]] glm::vec3 origin(sim::Point at, bool flies) const {
    return lens.offset(ground.on_top(as_spot(at)) + Place(0, flies ? flying_height : 0, 0));
  }
  // A square that lies on the slope of the ground.
  void lay(glm::vec3 centre, glm::vec2 slope, float half, Ink ink) const;
};

[[nodiscard]] Rgba ghost_tint(Presence presence);

// Units and wrecks as models or, from afar, symbols; with their rings and health bars.
void add_figures(Picture& picture);
// Shots, impacts, explosions and smoke.
void add_effects(Picture& picture);
// Lines, circles and the selection box.
void add_marks(Picture& picture);

// The stage's props, sorted into a grid so that those out of view cost nothing.
class Scenery {
 public:
  void add(Picture& picture, const GroundPass& ground);

 private:
  static constexpr int side = 64;

  struct Plot {
    std::vector<std::uint32_t> props;
    float largest = 0;  // reach in metres
  };

  void sort(const Picture& picture);

  std::shared_ptr<const formats::Stage> stage_;
  Spot extent_{0};
  std::vector<Plot> plots_;
};

}  // namespace sandtable::runtime

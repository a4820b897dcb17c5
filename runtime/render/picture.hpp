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
  // What the game knows of one of the scene's figures; null in the editor, and for a ghost.
  [[nodiscard]] const UnitView* unit_of(const Figure& figure) const {
    const auto index = static_cast<std::size_t>(&figure - scene.figures.data());
    return scene.frame && index < scene.frame->units.size() ? &scene.frame->units[index] : nullptr;
  }
  // A square that lies on the slope of the ground.
  void lay(glm::vec3 centre, glm::vec2 slope, float half, Ink ink) const;
};

// A figure that is in view.
struct Sighted {
  const Figure* figure;
  glm::vec3 origin;
  float scale;  // pixels a metre
};

[[nodiscard]] Rgba ghost_tint(Presence presence);
[[nodiscard]] Rgba team_colour(const Scene& scene, sim::TeamIndex team);

// The bars and pips over a unit: health, building, capture, suppression, morale, load and rank.
void add_badges(const Picture& picture, const Sighted& sighted, const Appearance& look);
// Symbols for figures too small to draw. Of those in one place, only one is drawn.
void add_symbols(Picture& picture, const std::vector<Sighted>& small);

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

#pragma once

#include <unordered_map>

#include "runtime/render/ground_pass.hpp"
#include "runtime/render/model_pass.hpp"
#include "runtime/render/sprites.hpp"

namespace sandtable::runtime {

// How one team's units of one type are drawn.
struct Appearance {
  Build build;
  DrawnModel* model = nullptr;
  float scale = 1;
  float size = 1;  // metres across or high, whichever is more
  Rgba colour;
  Shape symbol = Shape::disc;
  std::uint8_t pattern = 0;  // as in Ink
};

// When each unit that has fired lately last did so.
class LastShots {
 public:
  void follow(const Scene& scene);
  // Seconds; huge if it has not fired lately.
  [[nodiscard]] float age(sim::UnitId unit, double now) const;

 private:
  std::unordered_map<sim::UnitId, double> times_;
  sim::Ticks tick_, swept_;
};

// One frame's instances and sprites, while they are being gathered.
struct Picture {
  const Scene& scene;
  const Graphics& graphics;
  const Ground& ground;
  const Lens& lens;
  const FogLayer& fog;
  Shading& shading;
  ModelPass& models;
  Sprites& stains;     // in the ground; blots and glows only
  Sprites& on_ground;  // under the models; no puffs or stains
  Sprites& in_air;     // among them; lines, glows, puffs and fire
  Sprites& on_top;     // no puffs or stains
  std::vector<std::optional<Appearance>>
      appearances;  // by type and team, as they come to be needed

  // A type or a team that the stage lacks gets the spare entry after the rest.
  [[nodiscard]] const Appearance& appearance(sim::TypeIndex type, sim::TeamIndex team) {
    const std::size_t teams = scene.stage->teams.size();
    std::optional<Appearance>& look =
        appearances[std::min<std::size_t>(type, scene.stage->types.size()) * (teams + 1) +
                    std::min<std::size_t>(team, teams)];
    if (!look) look = work_out(type, team);
    return *look;
  }
  [[nodiscard]] Appearance work_out(sim::TypeIndex type, sim::TeamIndex team) const;
  // Roughly how many models can be drawn in good time.
  [[nodiscard]] float capacity() const { return static_cast<float>(graphics.detailed_models); }
  // Where a unit's origin is, from the eye.
  [[nodiscard]] glm::vec3 origin(sim::Point at, bool flies) const {
    return lens.offset(ground.on_top(as_spot(at)) + Place(0, flies ? flying_height : 0, 0));
  }
  // What the game knows of one of the scene's figures; null in the editor, and for a ghost.
  [[nodiscard]] const UnitView* unit_of(const Figure& figure) const {
    const auto index = static_cast<std::size_t>(&figure - scene.figures.data());
    return scene.frame && index < scene.frame->units.size() ? &scene.frame->units[index] : nullptr;
  }
  // Squares that lie on the slope of the ground. A hill hides a stain.
  void lay(glm::vec3 centre, glm::vec2 slope, float half, Ink ink) const;
  void stain(glm::vec3 centre, glm::vec2 slope, float half, Ink ink) const;
  // A local light, of a linear colour.
  void shine(glm::vec3 at, float reach, glm::vec3 colour) const;
};

// A figure that is in view.
struct Sighted {
  const Figure* figure;
  const Appearance* look;
  glm::vec3 origin;
  float scale;  // pixels a metre
};

// For a model that is not a unit's, and so has no radius to be fitted to.
[[nodiscard]] inline float natural_scale(const formats::ModelAsset& asset) {
  return asset.scale > 0 ? asset.scale : 1;
}
// Its faction's own, or else its type's.
[[nodiscard]] std::optional<formats::ModelIndex> model_of(const formats::Stage& stage,
                                                          sim::TypeIndex type, sim::TeamIndex team);
[[nodiscard]] Shape symbol_of(const formats::Stage& stage, sim::TypeIndex type, const Build& build);
[[nodiscard]] Rgba ghost_tint(Presence presence);
[[nodiscard]] Rgba team_colour(const Scene& scene, sim::TeamIndex team);

// The bars and pips over a unit: health, building, capture, suppression, morale, load and rank.
void add_badges(const Picture& picture, const Sighted& sighted, const Appearance& look);
// Symbols for figures too small to draw. Of those in one place, only one is drawn.
void add_symbols(const Picture& picture, const std::vector<Sighted>& small);

// Units and wrecks as models or, from afar, symbols; with their rings and health bars.
// `sighted` is room to work in.
void add_figures(Picture& picture, LastShots& shots, std::vector<Sighted>& sighted);
// The light of a model's lamps, and the steam from its vents.
void add_fittings(const Picture& picture, const DrawnModel& model, const Instance& instance);
// From a damaged unit or a wreck.
void add_smoke(const Picture& picture, const Figure& figure, const Appearance& look,
               glm::vec3 origin, float thickness, float fire);
// A cutscene's set, cast, lamps and effects.
void add_staging(Picture& picture);
// Shots, impacts and explosions, and the marks that they and traffic leave on the ground.
void add_effects(Picture& picture);
// Lines, circles, pins and the selection box.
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

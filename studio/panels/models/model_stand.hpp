#pragma once

#include "formats/model/roles.hpp"
#include "runtime/hud/input.hpp"
#include "runtime/render/baked_model.hpp"
#include "runtime/render/camera.hpp"

namespace sandtable::studio {

// How the model viewer shows a model. None of it is stored.
struct Showing {
  std::optional<std::size_t> clip;
  double seconds = 0;
  std::optional<sim::TeamIndex> team;
  std::size_t level = 0;
  double turret = 0;  // degrees clockwise
  bool wireframe = false, axes = true, soldier = true;
  // What a slider that is still held would store.
  std::optional<float> trial_scale;
  std::optional<sim::Angle> trial_turn;
};

// One model on a ruled floor, drawn just as the game draws it.
class ModelStand {
 public:
  // `user` is the unit type that the model is fitted to; with none it is scenery.
  [[nodiscard]] static Result<ModelStand> of(formats::ModelAsset asset,
                                             std::optional<runtime::Build> user);

  [[nodiscard]] const formats::Model& model() const { return model_; }
  [[nodiscard]] const formats::Roles& roles() const { return roles_; }
  [[nodiscard]] std::vector<std::size_t> triangles_by_level() const;
  // The one that is set, or else the one that the game chooses.
  [[nodiscard]] float scale() const;
  // Its width, height and length in metres.
  [[nodiscard]] glm::vec3 size(float scale) const;
  // The side of the floor's squares.
  [[nodiscard]] sim::Length square() const { return floor_->cell_size; }

  [[nodiscard]] runtime::Scene scene(const Showing& showing);
  [[nodiscard]] runtime::Camera first_camera(float aspect) const;

 private:
  ModelStand(formats::ModelAsset asset, std::optional<runtime::Build> user, formats::Model model);

  [[nodiscard]] sim::Point middle() const;
  [[nodiscard]] float longest_side() const;
  void add_axes(runtime::Marks& marks, float scale) const;

  formats::ModelAsset asset_;
  std::optional<runtime::Build> user_;
  formats::Model model_;
  formats::Roles roles_;
  runtime::BakedModel baked_;
  std::shared_ptr<const sim::Terrain> floor_;
  std::shared_ptr<const formats::Stage> stage_;
};

// Turns a camera about its point with any drag or the arrows, and moves it in and out with the
// wheel. Each call returns whether it moved.
class Orbit {
 public:
  bool pointer(const runtime::PointerEvent& event, runtime::Camera& camera, double usual_distance);
  static bool key(runtime::Key key, runtime::Camera& camera);

 private:
  runtime::Pixel last_;
};

}  // namespace sandtable::studio

#pragma once

#include <map>

#include "runtime/render/baked_model.hpp"
#include "runtime/render/shading.hpp"

namespace sandtable::runtime {

// One drawing of a model, as shaders/model.vert reads it.
struct Instance {
  glm::vec3 origin{0};  // from the eye
  float scale = 1;
  glm::vec3 forward{0, 0, 1};
  float frame = 0;
  glm::vec3 up{0, 1, 0};
  float footing = 0;            // how far its lowest vertices reach down
  glm::vec2 turret{0, 1};       // the sine and cosine of its clockwise turn
  float recoil = 0;             // in the model's units
  float sight = 1;              // 0 in unexplored fog
  glm::vec2 slope{0};           // of the ground that takes its shadow
  float altitude = 0;           // above that ground
  float shadow_margin = 0;      // how far that ground may stray from a plane
  Rgba team{190, 190, 190, 0};  // with no alpha, only a true team material takes it
  Rgba tint{.alpha = 0};
  float frames_on = 1;  // to the frame that the fraction of `frame` blends towards
};

// A model on the graphics card, with the instances gathered for it this frame.
class DrawnModel {
 public:
  explicit DrawnModel(BakedModel baked);

  [[nodiscard]] const BakedModel& baked() const { return baked_; }

  // Chooses the coarsest level that strays by no more than `allowed_error` metres.
  void add(const Instance& instance, float allowed_error, bool casts_shadow);
  // Shows an instance's shape in its team's colour through whatever hides it.
  void add_silhouette(const Instance& instance) { silhouettes_.push_back(instance); }
  // The `allowed_error` that chooses this level, or the coarsest if there are fewer.
  [[nodiscard]] float error_of(std::size_t level, float scale) const {
    return baked_.levels[std::min(level, baked_.levels.size() - 1)].error * scale;
  }
  [[nodiscard]] float frame_at(double seconds, bool moving) const {
    return (moving ? baked_.move : baked_.idle).frame_at(seconds);
  }

 private:
  friend class ModelPass;

  BakedModel baked_;
  VertexArray vertex_array_;
  Buffer vertices_, indices_, instances_;
  Texture poses_;
  std::vector<Texture> skins_;
  std::vector<std::vector<Instance>> bodies_, shadows_;  // by level
  std::vector<Instance> silhouettes_;
};

// Keeps models, and draws all the instances of one level of one model in one call.
class ModelPass {
 public:
  // Null if the file cannot be read. The model is kept until a follow() leaves it out.
  [[nodiscard]] DrawnModel* model(const formats::ModelAsset& asset,
                                  const std::vector<std::string>& clips = {});
  [[nodiscard]] DrawnModel& plain(const Build& build);

  // Makes `model(index)` refer to this stage's models.
  void follow(const std::shared_ptr<const formats::Stage>& stage);
  [[nodiscard]] DrawnModel* model(formats::ModelIndex index) {
    if (index >= by_index_.size()) return nullptr;
    if (!by_index_[index]) by_index_[index] = model(stage_->models[index]);
    return *by_index_[index];
  }

  // The same, posed for these clips too.
  [[nodiscard]] DrawnModel* model(formats::ModelIndex index,
                                  const std::vector<std::string>& clips) {
    return index < by_index_.size() ? model(stage_->models[index], clips) : nullptr;
  }

  // Saves draw calls by drawing a level's instances more finely, where that adds few triangles.
  void merge_levels(std::size_t spare_triangles);

  // Each forgets the instances that it drew. Shadows are drawn by one or other of the first two.
  void draw_casters(const Shading& shading, const glm::mat4& to_sun_clip);
  void draw_flat_shadows(const Shading& shading);
  void draw_bodies(const Shading& shading, bool wireframe = false);
  void draw_silhouettes(const Shading& shading);

 private:
  void draw_level(const Shading& shading, const DrawnModel& model, std::size_t level,
                  unsigned features, const std::vector<Instance>& instances);
  void draw_shadow_levels(const Shading& shading, unsigned features);

  std::map<std::string, std::unique_ptr<DrawnModel>> models_;
  std::array<DrawnModel*, 4> plains_{};
  std::shared_ptr<const formats::Stage> stage_;
  std::vector<std::optional<DrawnModel*>> by_index_;
  Variants programs_{"model",
                     {"TEXTURED", "SHADOWED", "CEL", "FLAT_SHADOW", "CASTER", "SILHOUETTE"}};
};

}  // namespace sandtable::runtime

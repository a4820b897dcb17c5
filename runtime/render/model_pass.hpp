#pragma once

#include <map>

#include "runtime/render/baked_model.hpp"
#include "runtime/render/gl.hpp"
#include "runtime/render/lens.hpp"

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
  [[nodiscard]] float frame_at(double seconds, bool moving) const;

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
  [[nodiscard]] DrawnModel* model(const formats::ModelAsset& asset);
  [[nodiscard]] DrawnModel& plain(const Build& build);

  // Makes `model(index)` refer to this stage's models.
  void follow(const std::shared_ptr<const formats::Stage>& stage);
  [[nodiscard]] DrawnModel* model(formats::ModelIndex index) {
    if (index >= by_index_.size()) return nullptr;
    if (!by_index_[index]) by_index_[index] = model(stage_->models[index]);
    return *by_index_[index];
  }

  // Each returns its number of draw calls, and forgets the instances that it drew. Shadows have
  // soft edges unless there are more than `most_softened`.
  int draw_shadows(const Lens& lens, Spot map_extent, std::size_t most_softened);
  int draw_bodies(const Lens& lens, Spot map_extent, bool wireframe = false);
  int draw_silhouettes(const Lens& lens, Spot map_extent);

 private:
  static int draw_level(const DrawnModel& model, std::size_t level, const Program& plain,
                        const Program* textured, const std::vector<Instance>& instances);

  std::map<std::string, std::unique_ptr<DrawnModel>> models_;
  std::array<DrawnModel*, 4> plains_{};
  std::shared_ptr<const formats::Stage> stage_;
  std::vector<std::optional<DrawnModel*>> by_index_;
  Program plain_{"model"}, textured_{"model", {"TEXTURED"}}, shadow_{"model", {"SHADOW"}};
  Program silhouette_{"model", {"SILHOUETTE"}};
};

}  // namespace sandtable::runtime

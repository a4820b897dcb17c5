#include "runtime/render/model_pass.hpp"

#include <algorithm>
#include <set>

#include "runtime/render/light.hpp"

namespace sandtable::runtime {
namespace {

constexpr int pose_row = 2048;  // as in shaders/model.vert

// Everything that changes the baked model. Scale is applied to each instance instead.
std::string key_of(const formats::ModelAsset& asset) {
  return fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}", asset.glb_hash, asset.turn.raw,
                     asset.turret_node, asset.barrel_node, asset.muzzle_node, asset.team_material,
                     asset.idle_clip, asset.move_clip);
}

Texture upload_poses(std::vector<glm::vec4> poses) {
  const int rows = static_cast<int>(poses.size() / pose_row) + 1;
  poses.resize(static_cast<std::size_t>(rows) * pose_row);
  return {Texels::rgba_float, pose_row, rows, poses.data(), Sampling::nearest};
}

}  // namespace

DrawnModel::DrawnModel(BakedModel baked)
    : baked_(std::move(baked)),
      poses_(upload_poses(std::move(baked_.poses))),
      bodies_(baked_.levels.size()),
      shadows_(baked_.levels.size()) {
  for (BakedModel::Skin& skin : baked_.skins) {
    const formats::Image image = std::move(skin.image);
    skins_.emplace_back(Texels::rgba8, image.width, image.height, image.rgba.data(),
                        Sampling::mipmapped, skin.repeats);
  }
  vertex_array_.bind();
  indices_.fill<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, baked_.indices);
  using Vertex = BakedModel::Vertex;
  vertices_.fill<Vertex>(GL_ARRAY_BUFFER, baked_.vertices);
  set_attribute(0, 4, Stored::byte_fractions, sizeof(Vertex), offsetof(Vertex, paint));
  set_attribute(1, 3, Stored::floats, sizeof(Vertex), offsetof(Vertex, uv));
  instances_.bind(GL_ARRAY_BUFFER);
  for (GLuint row = 0; row < 5; ++row) {
    set_attribute(2 + row, 4, Stored::floats, sizeof(Instance), row * sizeof(glm::vec4), true);
  }
  set_attribute(7, 4, Stored::byte_fractions, sizeof(Instance), offsetof(Instance, team), true);
  set_attribute(8, 4, Stored::byte_fractions, sizeof(Instance), offsetof(Instance, tint), true);
}

void DrawnModel::add(const Instance& instance, float allowed_error, bool casts_shadow) {
  const auto level_within = [&](float error) {
    std::size_t level = baked_.levels.size() - 1;
    while (level > 0 && baked_.levels[level].error * instance.scale > error) --level;
    return level;
  };
  bodies_[level_within(allowed_error)].push_back(instance);
  if (casts_shadow) shadows_[level_within(allowed_error * 2.0F)].push_back(instance);
}

float DrawnModel::frame_at(double seconds, bool moving) const {
  const BakedModel::Cycle& cycle = moving ? baked_.move : baked_.idle;
  return static_cast<float>(cycle.first + glm::fract(seconds / cycle.seconds) * cycle.frames);
}

DrawnModel* ModelPass::model(const formats::ModelAsset& asset) {
  const auto [entry, fresh] = models_.try_emplace(key_of(asset));
  if (fresh && asset.glb) {
    if (const auto loaded = formats::load_model(*asset.glb)) {
      entry->second = std::make_unique<DrawnModel>(bake_model(*loaded, asset));
    }
  }
  return entry->second.get();
}

DrawnModel& ModelPass::plain(const Build& build) {
  const int kind = build.structure ? 0 : build.flies ? 1 : build.on_foot ? 2 : 3;
  if (plains_[kind] == nullptr) {
    auto& model = models_[fmt::format("plain {}", kind)];
    model = std::make_unique<DrawnModel>(plain_shape(build));
    plains_[kind] = model.get();
  }
  return *plains_[kind];
}

void ModelPass::follow(const std::shared_ptr<const formats::Stage>& stage) {
  if (stage == stage_) return;
  stage_ = stage;
  std::set<std::string> wanted;
  for (const formats::ModelAsset& asset : stage->models) wanted.insert(key_of(asset));
  std::erase_if(models_, [&](const auto& entry) { return !wanted.contains(entry.first); });
  plains_ = {};
  by_index_.assign(stage->models.size(), std::nullopt);
}

int ModelPass::draw_level(const DrawnModel& model, std::size_t level, const Program& plain,
                          const Program* textured, const std::vector<Instance>& instances) {
  if (instances.empty()) return 0;
  const BakedModel& baked = model.baked_;
  model.vertex_array_.bind();
  model.instances_.fill<Instance>(GL_ARRAY_BUFFER, instances, GL_STREAM_DRAW);
  model.poses_.bind(1);
  (baked.double_sided ? glDisable : glEnable)(GL_CULL_FACE);
  for (const BakedModel::Batch& batch : baked.levels[level].batches) {
    const Program& program = batch.skin && textured != nullptr ? *textured : plain;
    program.use();
    program.set("poses", 1);
    program.set("vertex_count", static_cast<int>(baked.vertices.size()));
    program.set("animated", baked.move.frames > 0);
    program.set("turret_pivot", baked.pivot);
    program.set("barrel_axis", baked.barrel_axis);
    program.set("model_height", baked.height);
    if (&program == textured) {
      model.skins_[*batch.skin].bind(0);
      program.set("cut_out_below", baked.skins[*batch.skin].cut_out ? 0.5F : -1);
    }
    glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(batch.count), GL_UNSIGNED_INT,
                            reinterpret_cast<const void*>(batch.first * sizeof(std::uint32_t)),
                            static_cast<GLsizei>(instances.size()));
  }
  return static_cast<int>(baked.levels[level].batches.size());
}

// A shadow is the model pressed flat along the sun's rays. It multiplies the ground's colour, and
// the stencil lets it do so only once at each pixel. Several faint suns give it a soft edge.
int ModelPass::draw_shadows(const Lens& lens, Spot map_extent, std::size_t most_softened) {
  std::size_t count = 0;
  for (const auto& [key, model] : models_) {
    for (std::size_t level = 0; model && level < model->shadows_.size(); ++level)
      count += model->shadows_[level].size();
  }
  const int suns = count <= most_softened ? 4 : 1;
  lens.apply(shadow_, map_extent);
  shadow_.set("shadow_share", 1.0F / static_cast<float>(suns));
  glEnable(GL_STENCIL_TEST);
  glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ZERO, GL_SRC_COLOR);
  glDepthMask(GL_FALSE);
  int calls = 0;
  for (int sun = 1; sun <= suns; ++sun) {
    const float round = 0.9F + 1.571F * static_cast<float>(sun), spread = suns > 1 ? 0.035F : 0;
    shadow_.set("to_sun", to_sun + glm::vec3(std::cos(round), 0, std::sin(round)) * spread);
    glStencilFunc(GL_NOTEQUAL, sun, 255);
    for (auto& [key, model] : models_) {
      for (std::size_t level = 0; model && level < model->shadows_.size(); ++level) {
        calls += draw_level(*model, level, shadow_, nullptr, model->shadows_[level]);
        if (sun == suns) model->shadows_[level].clear();
      }
    }
  }
  glDepthMask(GL_TRUE);
  glDisable(GL_BLEND);
  glDisable(GL_STENCIL_TEST);
  return calls;
}

int ModelPass::draw_silhouettes(const Lens& lens, Spot map_extent) {
  constexpr int mark = 255;  // in the stencil, where no shadow has it
  lens.apply(silhouette_, map_extent);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_NOTEQUAL, mark, 255);
  glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
  glEnable(GL_BLEND);
  glBlendColor(0, 0, 0, 0.72F);
  glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
  glDepthFunc(GL_GREATER);
  glDepthMask(GL_FALSE);
  int calls = 0;
  for (auto& [key, model] : models_) {
    if (!model) continue;
    const std::size_t coarsest_shape = model->bodies_.size() - 2;
    calls += draw_level(*model, std::min<std::size_t>(coarsest_shape, 2), silhouette_, nullptr,
                        model->silhouettes_);
    model->silhouettes_.clear();
  }
  glDepthMask(GL_TRUE);
  glDepthFunc(GL_LEQUAL);
  glDisable(GL_BLEND);
  glDisable(GL_STENCIL_TEST);
  return calls;
}

int ModelPass::draw_bodies(const Lens& lens, Spot map_extent, bool wireframe) {
  lens.apply(plain_, map_extent);
  lens.apply(textured_, map_extent);
  int calls = 0;
  for (auto& [key, model] : models_) {
    for (std::size_t level = 0; model && level < model->bodies_.size(); ++level) {
      std::vector<Instance>& instances = model->bodies_[level];
      if (wireframe) {
        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(1, 1);
      }
      calls += draw_level(*model, level, plain_, &textured_, instances);
      if (wireframe) {
        glDisable(GL_POLYGON_OFFSET_FILL);
        for (Instance& instance : instances) instance.tint = {12, 14, 18};
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        calls += draw_level(*model, level, plain_, nullptr, instances);
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
      }
      instances.clear();
    }
  }
  return calls;
}

}  // namespace sandtable::runtime

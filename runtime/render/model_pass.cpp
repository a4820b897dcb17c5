#include "runtime/render/model_pass.hpp"

#include <algorithm>
#include <set>

#include "runtime/render/light.hpp"

namespace sandtable::runtime {
namespace {

constexpr int pose_row = 2048;  // as in shaders/model.vert

enum Features : unsigned {
  textured = 1,
  shadowed = 2,
  cel = 4,
  flat_shadow = 8,
  caster = 16,
  silhouette = 32
};

// Everything that changes the baked model. Scale is applied to each instance instead.
std::string key_of(const formats::ModelAsset& asset) {
  return fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}", asset.glb_hash, asset.turn.raw,
                     asset.turret_node, asset.barrel_node, asset.muzzle_node, asset.team_material,
                     asset.idle_clip, asset.move_clip);
}

std::size_t triangles_of(const BakedModel::Level& level) {
  std::size_t indices = 0;
  for (const BakedModel::Batch& batch : level.batches) indices += batch.count;
  return indices / 3;
}

void merge(const BakedModel& model, std::vector<std::vector<Instance>>& levels,
           std::size_t spare_triangles) {
  std::size_t finer = 0;
  for (std::size_t level = 1; level < levels.size(); ++level) {
    std::vector<Instance>& instances = levels[level];
    if (instances.empty()) continue;
    const std::size_t fine = triangles_of(model.levels[finer]),
                      coarse = triangles_of(model.levels[level]);
    if (levels[finer].empty() ||
        instances.size() * fine > instances.size() * coarse + spare_triangles) {
      finer = level;
      continue;
    }
    levels[finer].insert(levels[finer].end(), instances.begin(), instances.end());
    instances.clear();
  }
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
  set_attribute(1, 4, Stored::floats, sizeof(Vertex), offsetof(Vertex, uv));
  instances_.bind(GL_ARRAY_BUFFER);
  for (GLuint row = 0; row < 5; ++row) {
    set_attribute(2 + row, 4, Stored::floats, sizeof(Instance), row * sizeof(glm::vec4), true);
  }
  set_attribute(7, 4, Stored::byte_fractions, sizeof(Instance), offsetof(Instance, team), true);
  set_attribute(8, 4, Stored::byte_fractions, sizeof(Instance), offsetof(Instance, tint), true);
  set_attribute(9, 1, Stored::floats, sizeof(Instance), offsetof(Instance, frames_on), true);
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

DrawnModel* ModelPass::model(const formats::ModelAsset& asset,
                             const std::vector<std::string>& clips) {
  std::string key = key_of(asset);
  for (const std::string& clip : clips) key += '\t' + clip;
  const auto [entry, fresh] = models_.try_emplace(key);
  if (fresh && asset.glb) {
    if (const auto loaded = formats::load_model(*asset.glb)) {
      entry->second = std::make_unique<DrawnModel>(bake_model(*loaded, asset, clips));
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
  std::erase_if(models_, [&](const auto& entry) {
    return !wanted.contains(entry.first.substr(0, entry.first.find('\t')));
  });
  plains_ = {};
  by_index_.assign(stage->models.size(), std::nullopt);
}

void ModelPass::merge_levels(std::size_t spare_triangles) {
  for (auto& [key, model] : models_) {
    if (!model) continue;
    merge(model->baked_, model->bodies_, spare_triangles);
    merge(model->baked_, model->shadows_, spare_triangles);
  }
}

// The program for `features` must have had the shading applied.
void ModelPass::draw_level(const Shading& shading, const DrawnModel& model, std::size_t level,
                           unsigned features, const std::vector<Instance>& instances) {
  if (instances.empty()) return;
  const BakedModel& baked = model.baked_;
  model.vertex_array_.bind();
  model.instances_.fill<Instance>(GL_ARRAY_BUFFER, instances, GL_STREAM_DRAW);
  model.poses_.bind(1);
  (baked.double_sided ? glDisable : glEnable)(GL_CULL_FACE);
  for (const BakedModel::Batch& batch : baked.levels[level].batches) {
    const bool skinned = batch.skin && features < flat_shadow;
    const Program& program = programs_[features | (skinned ? textured : 0U)];
    skinned ? shading.apply(program) : program.use();
    program.set("poses", 1);
    program.set("vertex_count", static_cast<int>(baked.vertices.size()));
    program.set("animated", baked.animated);
    program.set("turret_pivot", baked.pivot);
    program.set("barrel_axis", baked.barrel_axis);
    program.set("model_height", baked.height);
    if (skinned) {
      model.skins_[*batch.skin].bind(0);
      program.set("cut_out_below", baked.skins[*batch.skin].cut_out ? 0.5F : -1);
    }
    glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(batch.count), GL_UNSIGNED_INT,
                            reinterpret_cast<const void*>(batch.first * sizeof(std::uint32_t)),
                            static_cast<GLsizei>(instances.size()));
    shading.count(batch.count / 3 * instances.size());
  }
}

void ModelPass::draw_shadow_levels(const Shading& shading, unsigned features) {
  for (auto& [key, model] : models_) {
    for (std::size_t level = 0; model && level < model->shadows_.size(); ++level) {
      draw_level(shading, *model, level, features, model->shadows_[level]);
      model->shadows_[level].clear();
    }
  }
}

void ModelPass::draw_casters(const Shading& shading, const glm::mat4& to_sun_clip) {
  programs_[caster].use();
  programs_[caster].set("view_projection", to_sun_clip);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(1.2F, 4);
  glEnable(GL_DEPTH_CLAMP);
  draw_shadow_levels(shading, caster);
  glDisable(GL_DEPTH_CLAMP);
  glDisable(GL_POLYGON_OFFSET_FILL);
}

// A shadow is the model pressed flat along the sun's rays. It multiplies the ground's colour, and
// the stencil lets it do so only once at each pixel.
void ModelPass::draw_flat_shadows(const Shading& shading) {
  shading.apply(programs_[flat_shadow]);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_NOTEQUAL, 1, 255);
  glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ZERO, GL_SRC_COLOR);
  glDepthMask(GL_FALSE);
  draw_shadow_levels(shading, flat_shadow);
  glDepthMask(GL_TRUE);
  glDisable(GL_BLEND);
  glDisable(GL_STENCIL_TEST);
}

void ModelPass::draw_silhouettes(const Shading& shading) {
  constexpr int mark = 255;  // in the stencil, where no shadow has it
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_NOTEQUAL, mark, 255);
  glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
  glEnable(GL_BLEND);
  glBlendColor(0, 0, 0, 0.72F);
  glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
  glDepthFunc(GL_GREATER);
  glDepthMask(GL_FALSE);
  for (auto& [key, model] : models_) {
    if (!model || model->silhouettes_.empty()) continue;
    shading.apply(programs_[silhouette]);
    const std::size_t coarsest_shape = model->bodies_.size() - 2;
    draw_level(shading, *model, std::min<std::size_t>(coarsest_shape, 2), silhouette,
               model->silhouettes_);
    model->silhouettes_.clear();
  }
  glDepthMask(GL_TRUE);
  glDepthFunc(GL_LEQUAL);
  glDisable(GL_BLEND);
  glDisable(GL_STENCIL_TEST);
}

void ModelPass::draw_bodies(const Shading& shading, bool wireframe) {
  const unsigned features = (shading.shadows != nullptr ? shadowed : 0U) | (shading.cel ? cel : 0U);
  shading.apply(programs_[features]);
  for (auto& [key, model] : models_) {
    for (std::size_t level = 0; model && level < model->bodies_.size(); ++level) {
      std::vector<Instance>& instances = model->bodies_[level];
      if (wireframe) {
        glEnable(GL_POLYGON_OFFSET_FILL);
        glPolygonOffset(1, 1);
      }
      draw_level(shading, *model, level, features, instances);
      if (wireframe) {
        glDisable(GL_POLYGON_OFFSET_FILL);
        for (Instance& instance : instances) instance.tint = {12, 14, 18};
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        draw_level(shading, *model, level, features, instances);
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
      }
      shading.profile.models += instances.size();
      instances.clear();
    }
  }
}

}  // namespace sandtable::runtime

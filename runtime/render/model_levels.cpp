#include <meshoptimizer.h>

#include <algorithm>
#include <glm/geometric.hpp>

#include "runtime/render/baked_model.hpp"
#include "runtime/render/light.hpp"

namespace sandtable::runtime {
namespace {

// The simplifier will not cross a seam, and a flat-shaded model is all seams. So it is given
// vertices welded by position, and each corner that it keeps is then unwelded again.
class Simplifier {
 public:
  explicit Simplifier(const BakedModel& model) : model_(model), welded_(model.vertices.size()) {
    std::vector<glm::vec4> keys = model.poses;
    for (std::size_t index = 0; index < keys.size(); ++index)
      keys[index].w = model.vertices[index].part;
    const std::size_t count = meshopt_generateVertexRemap(
        welded_.data(), nullptr, keys.size(), keys.data(), keys.size(), sizeof(glm::vec4));
    points_.resize(count);
    twins_.resize(count);
    for (std::uint32_t index = 0; index < keys.size(); ++index) {
      points_[welded_[index]] = keys[index];
      twins_[welded_[index]].push_back(index);
    }
    size_ = meshopt_simplifyScale(&points_[0].x, count, sizeof(glm::vec3));
  }

  [[nodiscard]] float size() const { return size_; }

  // `error` is a share of the model's size. Only a sloppy pass can drop small, loose pieces.
  [[nodiscard]] std::vector<std::uint32_t> simplified(const BakedModel::Batch& batch, float error,
                                                      bool sloppy) const {
    std::vector<std::uint32_t> source(batch.count), kept(batch.count);
    for (std::size_t at = 0; at < batch.count; ++at)
      source[at] = welded_[model_.indices[batch.first + at]];
    const float* points = &points_[0].x;
    kept.resize(sloppy
                    ? meshopt_simplifySloppy(kept.data(), source.data(), source.size(), points,
                                             points_.size(), sizeof(glm::vec3), 0, error, nullptr)
                    : meshopt_simplify(kept.data(), source.data(), source.size(), points,
                                       points_.size(), sizeof(glm::vec3), 0, error, 0, nullptr));
    for (std::size_t at = 0; at < kept.size(); at += 3) {
      const glm::vec3 facing = glm::cross(points_[kept[at + 1]] - points_[kept[at]],
                                          points_[kept[at + 2]] - points_[kept[at]]);
      for (std::size_t corner = at; corner < at + 3; ++corner) {
        kept[corner] = std::ranges::max(twins_[kept[corner]], {}, [&](std::uint32_t twin) {
          return glm::dot(unpack_normal(model_.poses[twin].w), facing);
        });
      }
    }
    return kept;
  }

 private:
  const BakedModel& model_;
  std::vector<std::uint32_t> welded_;
  std::vector<glm::vec3> points_;
  std::vector<std::vector<std::uint32_t>> twins_;
  float size_ = 1;
};

void add_simplified_levels(BakedModel& model) {
  constexpr std::size_t simple_enough = 3 * 100;  // indices
  std::size_t count = model.indices.size();
  if (count <= simple_enough) return;
  const Simplifier simplifier(model);
  for (const float error : {0.003F, 0.01F, 0.025F, 0.05F, 0.1F}) {
    const std::size_t before = model.indices.size();
    BakedModel::Level level{.error = error * simplifier.size()};
    for (const BakedModel::Batch& batch : model.levels[0].batches) {
      const std::vector<std::uint32_t> kept = simplifier.simplified(batch, error, error > 0.06F);
      level.batches.push_back({batch.skin, model.indices.size(), kept.size()});
      model.indices.insert(model.indices.end(), kept.begin(), kept.end());
    }
    const std::size_t added = model.indices.size() - before;
    if (added * 4 > count * 3 || added < simple_enough / 4) {
      model.indices.resize(before);
      continue;
    }
    model.levels.push_back(std::move(level));
    count = added;
  }
}

// A smooth, four-sided spindle with the model's outline and mean colour: twelve triangles.
void add_blob(BakedModel& model) {
  glm::vec2 widest(0, model.height / 4);  // radius, and the height at which it is found
  float shoulder = 0;
  for (const glm::vec4& pose : model.poses) {
    const float radius = glm::length(glm::vec2(pose.x, pose.z));
    if (radius > widest.x) widest = {radius, pose.y};
    if (pose.y > 0.66F * model.height) shoulder = std::max(shoulder, radius);
  }
  const auto first = static_cast<std::uint32_t>(model.vertices.size());
  const auto add_vertex = [&](glm::vec3 position, glm::vec3 normal) {
    model.vertices.push_back({as_rgba(model.mean_colour, 0.5F)});
    model.poses.emplace_back(position, pack_normal(normal));
  };
  for (const glm::vec3 out : {glm::vec3(1, 0, 0), {0, 0, -1}, {-1, 0, 0}, {0, 0, 1}}) {
    add_vertex(out * widest.x * 1.1F + glm::vec3(0, std::min(widest.y, 0.25F * model.height), 0),
               out);
    add_vertex(out * std::max(shoulder, widest.x * 0.4F) + glm::vec3(0, 0.72F * model.height, 0),
               out + glm::vec3(0, 0.9F, 0));
  }
  add_vertex({0, model.height, 0}, {0, 1, 0});

  const float error =
      std::max(0.09F * std::max(2 * model.radius, model.height), model.levels.back().error * 1.5F);
  model.levels.push_back({error, {{std::nullopt, model.indices.size(), 36}}});
  for (std::uint32_t side = 0; side < 8; side += 2) {
    const std::uint32_t next = (side + 2) % 8;
    for (const std::uint32_t corner :
         {side, next, side + 1, side + 1, next, next + 1, side + 1, next + 1, 8U}) {
      model.indices.push_back(first + corner);
    }
  }
}

}  // namespace

void add_levels_of_detail(BakedModel& model) {
  add_simplified_levels(model);
  add_blob(model);
}

}  // namespace sandtable::runtime

#pragma once

#include "formats/model/model.hpp"

namespace sandtable::formats {

// The scene's vertices in the model's own space: by node, then by primitive.
struct PosedVertices {
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;  // not of unit length
};

class Pose {
 public:
  // With no clip, the model stands as its file has it. The model must outlive the pose.
  explicit Pose(const Model& model, const Clip* clip = nullptr, float seconds = 0);

  [[nodiscard]] const glm::mat4& placement(std::size_t node) const { return placements_[node]; }
  [[nodiscard]] PosedVertices vertices() const;

 private:
  const Model& model_;
  std::vector<Stance> stances_;
  std::vector<glm::mat4> placements_;
};

// For each vertex, in the order of PosedVertices, the node that moves it most.
[[nodiscard]] std::vector<std::size_t> vertex_owners(const Model& model);

}  // namespace sandtable::formats

#include "formats/model/pose.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

namespace sandtable::formats {
namespace {

glm::quat as_rotation(const float* xyzw) {
  return glm::normalize(glm::quat(xyzw[3], xyzw[0], xyzw[1], xyzw[2]));
}

std::vector<float> sample(const Channel& channel, float seconds) {
  const std::vector<float>& times = channel.times;
  const auto later =
      static_cast<std::size_t>(std::ranges::upper_bound(times, seconds) - times.begin());
  const std::size_t from = std::max<std::size_t>(later, 1) - 1;
  const std::size_t to = std::min(later, times.size() - 1);
  const float span = times[to] - times[from];
  const bool steps = span <= 0 || channel.interpolation == Interpolation::step;
  const float share = steps ? 0 : (seconds - times[from]) / span;
  const auto value = [&](std::size_t index) {
    return channel.values.data() + index * channel.width;
  };

  const bool cubic = channel.interpolation == Interpolation::cubic;
  if (!cubic && channel.property == Property::rotation) {
    const glm::quat turn = glm::slerp(as_rotation(value(from)), as_rotation(value(to)), share);
    return {turn.x, turn.y, turn.z, turn.w};
  }
  std::vector<float> result(channel.width);
  for (std::size_t part = 0; part < channel.width; ++part) {
    if (!cubic) {
      result[part] = glm::mix(value(from)[part], value(to)[part], share);
      continue;
    }
    const float rest = 1 - share;
    result[part] =
        glm::mix(value(3 * from + 1)[part], value(3 * to + 1)[part],
                 share * share * (3 - 2 * share)) +
        span * share * rest * (rest * value(3 * from + 2)[part] - share * value(3 * to)[part]);
  }
  return result;
}

void apply(const Channel& channel, float seconds, Stance& stance) {
  std::vector<float> value = sample(channel, seconds);
  switch (channel.property) {
    case Property::translation: stance.translation = {value[0], value[1], value[2]}; break;
    case Property::rotation: stance.rotation = as_rotation(value.data()); break;
    case Property::scale: stance.scale = {value[0], value[1], value[2]}; break;
    case Property::morph_weights: stance.morph_weights = std::move(value); break;
  }
}

glm::mat4 as_matrix(const Stance& stance) {
  glm::mat4 matrix = glm::mat4_cast(stance.rotation);
  for (int axis = 0; axis < 3; ++axis) matrix[axis] *= stance.scale[axis];
  matrix[3] = {stance.translation, 1};
  return matrix;
}

void morph(const std::vector<glm::vec3>& offsets, float weight, glm::vec3* values) {
  for (std::size_t index = 0; index < offsets.size(); ++index) {
    values[index] += offsets[index] * weight;
  }
}

void append(const Primitive& primitive, const Stance& stance, const glm::mat4& placement,
            const std::vector<glm::mat4>& joints, PosedVertices& posed) {
  const std::size_t first = posed.positions.size();
  posed.positions.insert(posed.positions.end(), primitive.positions.begin(),
                         primitive.positions.end());
  posed.normals.insert(posed.normals.end(), primitive.normals.begin(), primitive.normals.end());
  glm::vec3* positions = &posed.positions[first];
  glm::vec3* normals = &posed.normals[first];
  const std::size_t targets = std::min(primitive.targets.size(), stance.morph_weights.size());
  for (std::size_t target = 0; target < targets; ++target) {
    morph(primitive.targets[target].positions, stance.morph_weights[target], positions);
    morph(primitive.targets[target].normals, stance.morph_weights[target], normals);
  }

  const bool skinned = !joints.empty() && !primitive.joints.empty();
  const glm::mat3 normal_placement = glm::transpose(glm::inverse(glm::mat3(placement)));
  for (std::size_t index = 0; index < primitive.positions.size(); ++index) {
    if (!skinned) {
      positions[index] = placement * glm::vec4(positions[index], 1);
      normals[index] = normal_placement * normals[index];
      continue;
    }
    glm::mat4 blend(0);
    for (int slot = 0; slot < 4; ++slot) {
      const float weight = primitive.weights[index][slot];
      if (weight > 0)
        blend += joints[static_cast<std::size_t>(primitive.joints[index][slot])] * weight;
    }
    // The last element is the sum of the weights, which files do not always keep at one.
    blend = blend[3][3] > 0 ? blend / blend[3][3] : placement;
    positions[index] = blend * glm::vec4(positions[index], 1);
    normals[index] = glm::mat3(blend) * normals[index];
  }
}

}  // namespace

Pose::Pose(const Model& model, const Clip* clip, float seconds) : model_(model) {
  for (const Node& node : model.nodes) stances_.push_back(node.stance);
  if (clip != nullptr) {
    for (const Channel& channel : clip->channels) apply(channel, seconds, stances_[channel.node]);
  }
  for (std::size_t index = 0; index < model.nodes.size(); ++index) {
    const Node& node = model.nodes[index];
    const glm::mat4 local = as_matrix(stances_[index]) * node.matrix;
    placements_.push_back(node.parent ? placements_[*node.parent] * local : local);
  }
}

PosedVertices Pose::vertices() const {
  PosedVertices posed;
  for (std::size_t index = 0; index < model_.nodes.size(); ++index) {
    const Node& node = model_.nodes[index];
    if (!node.mesh) continue;
    std::vector<glm::mat4> joints;
    if (node.skin) {
      const Skin& skin = model_.skins[*node.skin];
      for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
        joints.push_back(placements_[skin.joints[joint]] * skin.inverse_binds[joint]);
      }
    }
    for (const Primitive& primitive : model_.meshes[*node.mesh].primitives) {
      append(primitive, stances_[index], placements_[index], joints, posed);
    }
  }
  return posed;
}

std::vector<std::size_t> vertex_owners(const Model& model) {
  std::vector<std::size_t> owners;
  for (std::size_t index = 0; index < model.nodes.size(); ++index) {
    const Node& node = model.nodes[index];
    if (!node.mesh) continue;
    for (const Primitive& primitive : model.meshes[*node.mesh].primitives) {
      if (!node.skin || primitive.joints.empty()) {
        owners.insert(owners.end(), primitive.positions.size(), index);
        continue;
      }
      for (std::size_t vertex = 0; vertex < primitive.joints.size(); ++vertex) {
        const float* weights = &primitive.weights[vertex].x;
        const auto slot = static_cast<int>(std::max_element(weights, weights + 4) - weights);
        const auto joint = static_cast<std::size_t>(primitive.joints[vertex][slot]);
        owners.push_back(model.skins[*node.skin].joints[joint]);
      }
    }
  }
  return owners;
}

}  // namespace sandtable::formats

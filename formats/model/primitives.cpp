#include "formats/model/primitives.hpp"

#include <tiny_gltf.h>

#include <cmath>
#include <glm/geometric.hpp>
#include <numeric>

#include "formats/model/accessors.hpp"
#include "formats/model/refusal.hpp"

namespace sandtable::formats {
namespace {

// Empty if there is no such attribute. Missing components are 1, as a colour's alpha should be.
template <class Vector>
std::vector<Vector> read_column(const tinygltf::Model& gltf,
                                const std::map<std::string, int>& attributes,
                                const std::string& name, std::optional<std::size_t> count) {
  const auto found = attributes.find(name);
  if (found == attributes.end()) return {};
  const Numbers numbers = read_numbers(gltf, found->second);
  std::vector<Vector> column(numbers.values.size() / numbers.width, Vector(1));
  if (count && column.size() != *count) {
    refuse("a mesh has {} vertices but {} values of {}", *count, column.size(), name);
  }
  const std::size_t width = std::min<std::size_t>(numbers.width, Vector::length());
  for (std::size_t row = 0; row < column.size(); ++row) {
    std::copy_n(&numbers.values[row * numbers.width], width, &column[row].x);
  }
  return column;
}

std::vector<std::uint32_t> read_triangles(const tinygltf::Model& gltf,
                                          const tinygltf::Primitive& source, std::size_t vertices) {
  std::vector<std::uint32_t> order;
  if (source.indices < 0) {
    order.resize(vertices);
    std::iota(order.begin(), order.end(), 0);
  } else {
    for (const float index : read_numbers(gltf, source.indices).values) {
      if (index < 0 || index >= static_cast<float>(vertices)) {
        refuse("a triangle uses vertex {} of a mesh that has {}", index, vertices);
      }
      order.push_back(static_cast<std::uint32_t>(index));
    }
  }
  if (source.mode == TINYGLTF_MODE_TRIANGLES) {
    order.resize(order.size() / 3 * 3);
    return order;
  }
  std::vector<std::uint32_t> triangles;
  for (std::size_t at = 2; at < order.size(); ++at) {
    if (source.mode == TINYGLTF_MODE_TRIANGLE_FAN) {
      triangles.insert(triangles.end(), {order[0], order[at - 1], order[at]});
    } else {
      triangles.insert(triangles.end(),
                       {order[at - 2], order[at - 1 + at % 2], order[at - at % 2]});
    }
  }
  return triangles;
}

// The coordinates that the material's colour texture uses, with its KHR_texture_transform applied.
std::vector<glm::vec2> read_uvs(const tinygltf::Model& gltf, const tinygltf::Primitive& source,
                                std::size_t vertices) {
  if (source.material < 0) return {};
  const tinygltf::TextureInfo& texture =
      item(gltf.materials, source.material, "material").pbrMetallicRoughness.baseColorTexture;
  auto uvs = read_column<glm::vec2>(gltf, source.attributes,
                                    fmt::format("TEXCOORD_{}", texture.texCoord), vertices);
  const auto found = texture.extensions.find("KHR_texture_transform");
  if (found == texture.extensions.end() || !found->second.IsObject()) return uvs;

  const auto pair = [&](const char* key, float otherwise) {
    const tinygltf::Value& value = found->second.Get(key);
    if (value.ArrayLen() != 2) return glm::vec2(otherwise);
    return glm::vec2(value.Get(0).GetNumberAsDouble(), value.Get(1).GetNumberAsDouble());
  };
  const glm::vec2 offset = pair("offset", 0), scale = pair("scale", 1);
  const auto angle = static_cast<float>(found->second.Get("rotation").GetNumberAsDouble());
  const glm::vec2 along(std::cos(angle), -std::sin(angle)), across(-along.y, along.x);
  for (glm::vec2& uv : uvs) uv = offset + along * uv.x * scale.x + across * uv.y * scale.y;
  return uvs;
}

// Gives each triangle its own vertices, facing as it does.
void shade_flat(Primitive& primitive) {
  const auto spread = [&](auto& column) {
    if (column.empty()) return;
    const auto shared = std::move(column);
    column.clear();
    for (const std::uint32_t index : primitive.indices) column.push_back(shared[index]);
  };
  spread(primitive.positions);
  spread(primitive.uvs);
  spread(primitive.colours);
  spread(primitive.joints);
  spread(primitive.weights);
  for (MorphTarget& target : primitive.targets) {
    spread(target.positions);
    target.normals.clear();
  }
  std::iota(primitive.indices.begin(), primitive.indices.end(), 0);
  for (std::size_t at = 0; at < primitive.positions.size(); at += 3) {
    const glm::vec3* corners = &primitive.positions[at];
    const glm::vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    primitive.normals.insert(primitive.normals.end(), 3,
                             normal / std::max(glm::length(normal), 1e-30F));
  }
}

}  // namespace

std::optional<Primitive> read_primitive(const tinygltf::Model& gltf,
                                        const tinygltf::Primitive& source) {
  if (source.mode < TINYGLTF_MODE_TRIANGLES) return std::nullopt;
  Primitive primitive;
  primitive.positions = read_column<glm::vec3>(gltf, source.attributes, "POSITION", std::nullopt);
  const std::size_t count = primitive.positions.size();
  if (count == 0) return std::nullopt;
  primitive.indices = read_triangles(gltf, source, count);
  if (primitive.indices.empty()) return std::nullopt;

  primitive.material = source.material < 0 ? gltf.materials.size() : source.material;
  primitive.normals = read_column<glm::vec3>(gltf, source.attributes, "NORMAL", count);
  primitive.uvs = read_uvs(gltf, source, count);
  primitive.colours = read_column<glm::vec4>(gltf, source.attributes, "COLOR_0", count);
  primitive.joints = read_column<glm::vec4>(gltf, source.attributes, "JOINTS_0", count);
  primitive.weights = read_column<glm::vec4>(gltf, source.attributes, "WEIGHTS_0", count);
  if (primitive.joints.size() != primitive.weights.size()) {
    refuse("a mesh has only one of JOINTS_0 and WEIGHTS_0");
  }
  for (const auto& target : source.targets) {
    primitive.targets.push_back({read_column<glm::vec3>(gltf, target, "POSITION", count),
                                 read_column<glm::vec3>(gltf, target, "NORMAL", count)});
  }
  if (primitive.normals.empty()) shade_flat(primitive);
  return primitive;
}

}  // namespace sandtable::formats

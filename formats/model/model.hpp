#pragma once

#include <glm/ext/quaternion_float.hpp>
#include <glm/mat4x4.hpp>
#include <optional>
#include <string>
#include <vector>

#include "formats/image/image.hpp"

// A glTF scene as plain data. Every index in it is in range and every number is finite.
namespace sandtable::formats {

struct Material {
  std::string name;
  glm::vec4 colour{1};               // linear
  std::optional<std::size_t> image;  // multiplies the colour
  bool repeats = true;               // or else the image is clamped at its edges
  bool cut_out = false;              // where alpha is low, nothing is drawn
  bool double_sided = false;
  bool glows = false;  // the whole of it gives light
};

struct MorphTarget {
  std::vector<glm::vec3> positions, normals;  // offsets; each is empty or has one for each vertex
};

// Triangles of one material. Each vertex has a position and a normal; other columns may be empty.
struct Primitive {
  std::vector<glm::vec3> positions, normals;
  std::vector<glm::vec2> uvs;
  std::vector<glm::vec4> colours;
  std::vector<glm::vec4> joints, weights;  // both or neither; joints are whole numbers
  std::vector<MorphTarget> targets;
  std::vector<std::uint32_t> indices;
  std::size_t material = 0;
};

struct Mesh {
  std::vector<Primitive> primitives;
};

struct Skin {
  std::vector<std::size_t> joints;  // nodes
  std::vector<glm::mat4> inverse_binds;
};

// How a node stands relative to its parent.
struct Stance {
  glm::vec3 translation{0};
  glm::quat rotation{1, 0, 0, 0};
  glm::vec3 scale{1};
  std::vector<float> morph_weights;
};

struct Node {
  std::string name;
  std::optional<std::size_t> parent, mesh, skin;  // only nodes in the scene have a mesh
  glm::mat4 matrix{1};                            // applied before the stance
  Stance stance;
};

enum class Property : std::uint8_t { translation, rotation, scale, morph_weights };
enum class Interpolation : std::uint8_t { step, linear, cubic };

struct Channel {
  std::size_t node = 0;
  Property property{};
  Interpolation interpolation{};
  std::vector<float> times;  // seconds, ascending; at least one
  std::size_t width = 0;     // numbers in one value
  // One value for each time; if cubic, three: the in-tangent, the value and the out-tangent.
  std::vector<float> values;
};

struct Clip {
  std::string name;
  float seconds = 0;
  std::vector<Channel> channels;
};

struct Model {
  std::vector<Node> nodes;  // parents come before their children
  std::vector<Mesh> meshes;
  std::vector<Material> materials;
  std::vector<Image> images;
  std::vector<Skin> skins;
  std::vector<Clip> clips;
  std::size_t triangles = 0;  // in the scene; at least one
};

inline constexpr std::size_t model_vertex_limit = 4'000'000;  // also triangles

// Reads a GLB as import_model() makes them. It opens no file.
[[nodiscard]] Result<Model> load_model(ByteView glb);

}  // namespace sandtable::formats

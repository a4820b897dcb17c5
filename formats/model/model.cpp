#include "formats/model/model.hpp"

#include <tiny_gltf.h>

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>

#include "formats/model/accessors.hpp"
#include "formats/model/document.hpp"
#include "formats/model/primitives.hpp"
#include "formats/model/refusal.hpp"

namespace sandtable::formats {
namespace {

tinygltf::Model parse(ByteView glb) {
  check_for_tinygltf(glb);
  tinygltf::TinyGLTF loader;
  // With no callbacks tinygltf can open no file. Images are decoded later, if they are used.
  loader.SetFsCallbacks({});
  loader.SetImageLoader([](auto...) { return true; }, nullptr);
  tinygltf::Model gltf;
  std::string error, warning;
  if (!loader.LoadBinaryFromMemory(&gltf, &error, &warning, glb.data(),
                                   static_cast<unsigned>(glb.size()))) {
    refuse("it does not follow glTF 2: {}", error.substr(0, error.find('\n')));
  }
  return gltf;
}

std::string name_or(const std::string& name, std::string_view kind, std::size_t index) {
  return name.empty() ? fmt::format("{} {}", kind, index + 1) : name;
}

std::vector<float> as_floats(const std::vector<double>& numbers) {
  std::vector<float> floats(numbers.begin(), numbers.end());
  if (!std::ranges::all_of(floats, [](float number) { return std::isfinite(number); })) {
    refuse("it holds a number that is not finite");
  }
  return floats;
}

class Reader {
 public:
  explicit Reader(ByteView glb) : gltf_(parse(glb)) {}

  Model model() && {
    for (const tinygltf::Material& material : gltf_.materials) add_material(material);
    model_.materials.push_back({.colour = {0.6F, 0.6F, 0.6F, 1}});
    for (const tinygltf::Mesh& mesh : gltf_.meshes) add_mesh(mesh);
    add_nodes();
    for (const tinygltf::Skin& skin : gltf_.skins) add_skin(skin);
    for (const tinygltf::Animation& animation : gltf_.animations) add_clip(animation);
    check_scene();
    return std::move(model_);
  }

 private:
  std::size_t image_index(int source) {
    const auto [found, fresh] = image_indices_.emplace(source, model_.images.size());
    if (fresh) {
      auto image = decode_image(read_view(gltf_, item(gltf_.images, source, "image").bufferView));
      if (!image) refuse("image {}: {}", source, image.error().message);
      model_.images.push_back(*std::move(image));
    }
    return found->second;
  }

  void add_material(const tinygltf::Material& source) {
    Material material{
        .name = name_or(source.name, "material", model_.materials.size()),
        .cut_out = source.alphaMode != "OPAQUE",
        .double_sided = source.doubleSided,
        .glows =
            source.emissiveTexture.index < 0 &&
            std::ranges::any_of(source.emissiveFactor, [](double part) { return part >= 0.25; })};
    const tinygltf::PbrMetallicRoughness& surface = source.pbrMetallicRoughness;
    if (surface.baseColorFactor.size() == 4) {
      material.colour = glm::make_vec4(as_floats(surface.baseColorFactor).data());
    }
    if (surface.baseColorTexture.index >= 0) {
      const auto& texture = item(gltf_.textures, surface.baseColorTexture.index, "texture");
      if (texture.source >= 0) material.image = image_index(texture.source);
      material.repeats =
          texture.sampler < 0 || item(gltf_.samplers, texture.sampler, "sampler").wrapS !=
                                     TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
    }
    model_.materials.push_back(std::move(material));
  }

  void add_mesh(const tinygltf::Mesh& source) {
    Mesh& mesh = model_.meshes.emplace_back();
    for (const tinygltf::Primitive& entry : source.primitives) {
      std::optional<Primitive> primitive = read_primitive(gltf_, entry);
      if (!primitive) continue;
      check_limit(vertices_read_ += primitive->positions.size());
      mesh.primitives.push_back(*std::move(primitive));
    }
  }

  static void check_limit(std::size_t count) {
    if (count > model_vertex_limit) {
      refuse("it has more than the limit of {} vertices or triangles", model_vertex_limit);
    }
  }

  void add_node(int index, std::optional<std::size_t> parent, bool in_scene) {
    const tinygltf::Node& source = gltf_.nodes[index];
    Node node{.name = name_or(source.name, "node", index), .parent = parent};
    if (source.matrix.size() == 16) node.matrix = glm::make_mat4(as_floats(source.matrix).data());
    if (source.translation.size() == 3) {
      node.stance.translation = glm::make_vec3(as_floats(source.translation).data());
    }
    if (source.scale.size() == 3)
      node.stance.scale = glm::make_vec3(as_floats(source.scale).data());
    if (const std::vector<float> turn = as_floats(source.rotation); turn.size() == 4) {
      node.stance.rotation = {turn[3], turn[0], turn[1], turn[2]};
    }
    if (source.mesh >= 0 && in_scene) {
      const tinygltf::Mesh& mesh = item(gltf_.meshes, source.mesh, "mesh");
      node.mesh = source.mesh;
      node.stance.morph_weights = as_floats(source.weights.empty() ? mesh.weights : source.weights);
      if (source.skin >= 0) node.skin = source.skin;
    }
    node_indices_[index] = model_.nodes.size();
    model_.nodes.push_back(std::move(node));
  }

  void add_nodes() {
    const std::size_t count = gltf_.nodes.size();
    std::vector<int> parents(count, -1), order;
    for (std::size_t index = 0; index < count; ++index) {
      for (const int child : gltf_.nodes[index].children) {
        if (item(parents, child, "node") >= 0) refuse("node {} has two parents", child);
        parents[child] = static_cast<int>(index);
      }
    }
    std::vector<char> in_scene(count, static_cast<char>(gltf_.scenes.empty()));
    if (!gltf_.scenes.empty()) {
      for (const int root : item(gltf_.scenes, std::max(gltf_.defaultScene, 0), "scene").nodes) {
        item(in_scene, root, "node") = 1;
      }
    }
    for (std::size_t index = 0; index < count; ++index) {
      if (parents[index] < 0) order.push_back(static_cast<int>(index));
    }
    node_indices_.resize(count);
    for (std::size_t next = 0; next < order.size(); ++next) {
      const int index = order[next], parent = parents[index];
      if (parent >= 0 && in_scene[parent] != 0) in_scene[index] = 1;
      add_node(index, parent < 0 ? std::nullopt : std::optional(node_indices_[parent]),
               in_scene[index] != 0);
      const std::vector<int>& children = gltf_.nodes[index].children;
      order.insert(order.end(), children.begin(), children.end());
    }
    if (order.size() < count) refuse("its nodes form a loop");
  }

  void add_skin(const tinygltf::Skin& source) {
    Skin& skin = model_.skins.emplace_back();
    for (const int joint : source.joints) skin.joints.push_back(item(node_indices_, joint, "node"));
    skin.inverse_binds.resize(skin.joints.size(), glm::mat4(1));
    if (source.inverseBindMatrices < 0) return;
    const std::vector<float> numbers = read_numbers(gltf_, source.inverseBindMatrices).values;
    if (numbers.size() < 16 * skin.joints.size()) refuse("a skin has fewer matrices than joints");
    for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
      skin.inverse_binds[joint] = glm::make_mat4(&numbers[16 * joint]);
    }
  }

  [[nodiscard]] Channel read_channel(const tinygltf::AnimationSampler& sampler, int node,
                                     Property property) const {
    Channel channel{.node = item(node_indices_, node, "node"),
                    .property = property,
                    .interpolation = sampler.interpolation == "STEP" ? Interpolation::step
                                     : sampler.interpolation == "CUBICSPLINE"
                                         ? Interpolation::cubic
                                         : Interpolation::linear,
                    .times = read_numbers(gltf_, sampler.input).values,
                    .values = read_numbers(gltf_, sampler.output).values};
    if (channel.times.empty() || !std::ranges::is_sorted(channel.times)) {
      refuse("a clip's keys are missing or out of order");
    }
    const std::size_t values_per_key = channel.interpolation == Interpolation::cubic ? 3 : 1;
    channel.width = channel.values.size() / (channel.times.size() * values_per_key);
    const std::size_t expected = property == Property::rotation ? 4 : 3;
    if (property != Property::morph_weights && channel.width != expected) {
      refuse("a clip has {} keys but {} numbers", channel.times.size(), channel.values.size());
    }
    return channel;
  }

  void add_clip(const tinygltf::Animation& source) {
    const std::map<std::string, Property> properties{{"translation", Property::translation},
                                                     {"rotation", Property::rotation},
                                                     {"scale", Property::scale},
                                                     {"weights", Property::morph_weights}};
    Clip clip{.name = name_or(source.name, "clip", model_.clips.size())};
    for (const tinygltf::AnimationChannel& entry : source.channels) {
      const auto property = properties.find(entry.target_path);
      if (property == properties.end() || entry.target_node < 0) continue;
      clip.channels.push_back(read_channel(item(source.samplers, entry.sampler, "sampler"),
                                           entry.target_node, property->second));
      clip.seconds = std::max(clip.seconds, clip.channels.back().times.back());
    }
    model_.clips.push_back(std::move(clip));
  }

  static void check_joints(const Primitive& primitive, const Skin& skin) {
    for (const glm::vec4& joints : primitive.joints) {
      const auto [low, high] = std::minmax({joints.x, joints.y, joints.z, joints.w});
      if (low < 0 || high >= static_cast<float>(skin.joints.size())) {
        refuse("a vertex uses joint {} of a skin that has {}", high, skin.joints.size());
      }
    }
  }

  void check_scene() {
    std::size_t vertices = 0;
    for (const Node& node : model_.nodes) {
      if (!node.mesh) continue;
      for (const Primitive& primitive : model_.meshes[*node.mesh].primitives) {
        check_limit(vertices += primitive.positions.size());
        check_limit(model_.triangles += primitive.indices.size() / 3);
        if (node.skin) check_joints(primitive, item(model_.skins, *node.skin, "skin"));
      }
    }
    if (model_.triangles == 0) refuse("its scene has no triangles");
  }

  tinygltf::Model gltf_;
  Model model_;
  std::vector<std::size_t> node_indices_;  // ours, for each of the file's
  std::map<int, std::size_t> image_indices_;
  std::size_t vertices_read_ = 0;
};

}  // namespace

Result<Model> load_model(ByteView glb) {
  try {
    return Reader(glb).model();
  } catch (const std::exception& error) {
    return fail("{}", error.what());
  }
}

}  // namespace sandtable::formats

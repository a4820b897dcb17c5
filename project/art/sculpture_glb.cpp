#include <bit>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <map>

#include "formats/model/glb.hpp"
#include "project/art/sculpture.hpp"

namespace sandtable::project {
namespace {

constexpr std::array<std::string_view, 3> finish_materials{
    R"({"name":"body","pbrMetallicRoughness":{"metallicFactor":0}})",
    R"({"name":"team","pbrMetallicRoughness":)"
    R"({"baseColorFactor":[0.03,0.16,0.73,1],"metallicFactor":0}})",
    R"({"name":"glow","emissiveFactor":[0.5,0.5,0.5],"pbrMetallicRoughness":{"metallicFactor":0}})"};

// The items of a JSON array. Every name in a sculpture is ours, and needs no escaping.
struct List {
  std::string items;
  std::size_t size = 0;

  template <class... Args>
  std::size_t add(fmt::format_string<Args...> format, Args&&... args) {
    items += (size == 0 ? "" : ",") + fmt::format(format, std::forward<Args>(args)...);
    return size++;
  }
  // glTF forbids empty arrays.
  [[nodiscard]] std::string member(std::string_view name) const {
    return size == 0 ? "" : fmt::format(R"(,"{}":[{}])", name, items);
  }
};

struct Data {
  Bytes binary;
  List views, accessors;

  std::size_t add(const std::vector<float>& values, std::size_t width) {
    const std::size_t view = views.add(R"({{"buffer":0,"byteOffset":{},"byteLength":{}}})",
                                       binary.size(), values.size() * sizeof(float));
    for (const float value : values) {
      const auto bits = std::bit_cast<std::uint32_t>(value + 0.0F);  // Adding zero unsigns -0.
      for (int byte = 0; byte < 4; ++byte) {
        binary.push_back(static_cast<std::uint8_t>(bits >> 8 * byte));
      }
    }
    List lows, highs;
    for (std::size_t part = 0; part < width; ++part) {
      float low = values[part], high = low;
      for (std::size_t at = part; at < values.size(); at += width) {
        low = std::min(low, values[at]);
        high = std::max(high, values[at]);
      }
      lows.add("{}", low + 0.0F);
      highs.add("{}", high + 0.0F);
    }
    return accessors.add(R"({{"bufferView":{},"componentType":5126,"count":{},"type":"{}"{}{}}})",
                         view, values.size() / width,
                         width == 1 ? "SCALAR" : fmt::format("VEC{}", width), lows.member("min"),
                         highs.member("max"));
  }
};

void add_primitive(const std::vector<Sculpture::Corner>& corners, std::size_t material, Data& data,
                   List& primitives) {
  const auto column = [&](Vec3 Sculpture::Corner::* field) {
    std::vector<float> values;
    // Details are sculpted last; drawn first, they spare the shading of what they cover.
    for (std::size_t index = 0; index < corners.size(); ++index) {
      const Sculpture::Corner& corner = corners[corners.size() - 3 - index / 3 * 3 + index % 3];
      values.insert(values.end(), {(corner.*field).x, (corner.*field).y, (corner.*field).z});
    }
    return data.add(values, 3);
  };
  const std::size_t positions = column(&Sculpture::Corner::position);
  const std::size_t normals = column(&Sculpture::Corner::normal);
  const std::size_t colours = column(&Sculpture::Corner::colour);
  primitives.add(R"({{"attributes":{{"POSITION":{},"NORMAL":{},"COLOR_0":{}}},"material":{}}})",
                 positions, normals, colours, material);
}

List write_clips(const std::vector<Sculpture::Motion>& motions, Data& data) {
  std::map<std::string, std::pair<List, List>> clips;
  for (const Sculpture::Motion& motion : motions) {
    std::vector<float> times, rotations;
    for (const int degrees : motion.degrees) {
      times.push_back(motion.seconds * static_cast<float>(times.size()) /
                      static_cast<float>(motion.degrees.size() - 1));
      const Vec2 half = glm::normalize(on_circle(static_cast<float>(degrees) / 720));
      const Vec3 axis = glm::normalize(motion.axis) * half.x;
      rotations.insert(rotations.end(), {axis.x, axis.y, axis.z, half.y});
    }
    const std::size_t input = data.add(times, 1);
    const std::size_t output = data.add(rotations, 4);
    auto& [samplers, channels] = clips[motion.clip];
    channels.add(R"({{"sampler":{},"target":{{"node":{},"path":"rotation"}}}})",
                 samplers.add(R"({{"input":{},"output":{}}})", input, output), motion.part);
  }
  List animations;
  for (const auto& [name, clip] : clips) {
    animations.add(R"({{"name":"{}"{}{}}})", name, clip.first.member("samplers"),
                   clip.second.member("channels"));
  }
  return animations;
}

}  // namespace

Bytes Sculpture::glb() const {
  Data data;
  List nodes, meshes, materials;
  std::map<std::size_t, std::size_t> material_of;  // by Finish, for those in use
  for (std::size_t index = 0; index < parts_.size(); ++index) {
    const Part& part = parts_[index];
    List primitives, children;
    for (std::size_t finish = 0; finish < part.corners.size(); ++finish) {
      if (part.corners[finish].empty()) continue;
      if (!material_of.contains(finish))
        material_of[finish] = materials.add("{}", finish_materials[finish]);
      add_primitive(part.corners[finish], material_of[finish], data, primitives);
    }
    for (std::size_t child = 0; child < parts_.size(); ++child) {
      if (parts_[child].parent == static_cast<int>(index)) children.add("{}", child);
    }
    std::string mesh;
    if (primitives.size > 0) {
      mesh = fmt::format(R"(,"mesh":{})", meshes.add(R"({{"primitives":[{}]}})", primitives.items));
    }
    const Vec3 offset = part.pivot - (part.parent < 0 ? Vec3(0) : parts_[part.parent].pivot);
    nodes.add(R"({{"name":"{}","translation":[{},{},{}]{}{}}})", part.name, offset.x, offset.y,
              offset.z, mesh, children.member("children"));
  }
  const List animations = write_clips(motions_, data);
  const std::string json =
      fmt::format(R"({{"asset":{{"version":"2.0","generator":"Sandtable"}},"scene":0,)"
                  R"("scenes":[{{"nodes":[0]}}],"buffers":[{{"byteLength":{}}}]{}{}{}{}{}{}}})",
                  data.binary.size(), nodes.member("nodes"), meshes.member("meshes"),
                  materials.member("materials"), animations.member("animations"),
                  data.accessors.member("accessors"), data.views.member("bufferViews"));
  return formats::join_glb({json, data.binary});
}

}  // namespace sandtable::project

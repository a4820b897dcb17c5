#include "runtime/render/baked_model.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>
#include <map>

#include "formats/model/pose.hpp"
#include "formats/model/roles.hpp"
#include "runtime/render/light.hpp"

namespace sandtable::runtime {
namespace {

constexpr float frames_a_second = 24;
constexpr std::size_t most_frames = 48, most_posed_vertices = 1'500'000;  // of one clip

struct Bounds {
  glm::vec3 low{std::numeric_limits<float>::max()}, high{std::numeric_limits<float>::lowest()};

  void add(glm::vec3 point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  [[nodiscard]] bool empty() const { return low.x > high.x; }
  [[nodiscard]] glm::vec3 centre() const { return (low + high) / 2.0F; }
};

glm::vec3 colour_at(const formats::Image& image, glm::vec2 uv) {
  const glm::ivec2 size(image.width, image.height);
  const glm::ivec2 texel =
      glm::clamp(glm::ivec2(glm::fract(uv) * glm::vec2(size)), {0, 0}, size - 1);
  const std::uint8_t* rgb = &image.rgba[(static_cast<std::size_t>(texel.y) * size.x + texel.x) * 4];
  return as_vector({rgb[0], rgb[1], rgb[2]});
}

class Baker {
 public:
  Baker(const formats::Model& model, const formats::ModelAsset& asset)
      : model_(model),
        roles_(formats::find_roles(model, asset)),
        placement_(glm::rotate(glm::mat4(1), -as_radians(asset.turn), {0, 1, 0})) {}

  BakedModel bake(const std::vector<std::string>& clips) && {
    const formats::Pose rest(model_);
    add_vertices(rest);
    assign_parts();
    const formats::PosedVertices posed = rest.vertices();
    measure(rest, posed.positions);
    add_frame(posed);
    find_fittings(rest);
    if (std::ranges::count(roles_.team_materials, true) == 0) lend_team_colour();
    find_mean_colour();
    add_levels_of_detail(baked_);
    if (roles_.idle) baked_.idle = add_cycle(model_.clips[*roles_.idle]);
    baked_.move = roles_.move && roles_.move != roles_.idle ? add_cycle(model_.clips[*roles_.move])
                                                            : baked_.idle;
    if (roles_.attack) baked_.attack = add_cycle(model_.clips[*roles_.attack]);
    for (const std::string& name : clips) {
      const auto clip = std::ranges::find(model_.clips, name, &formats::Clip::name);
      if (clip != model_.clips.end()) baked_.named[name] = add_cycle(*clip);
    }
    baked_.animated = baked_.poses.size() > baked_.vertices.size();
    find_outline(posed.positions.size());
    return std::move(baked_);
  }

 private:
  using Triangles = std::map<std::optional<std::size_t>, std::vector<std::uint32_t>>;  // by image

  void add_primitive(const formats::Primitive& primitive, bool mirrored, Triangles& triangles) {
    const formats::Material& material = model_.materials[primitive.material];
    const bool team = roles_.team_materials[primitive.material];
    const auto image = primitive.uvs.empty() ? std::nullopt : material.image;
    baked_.double_sided |= material.double_sided;
    if (image) {
      baked_.skins[*image].repeats = material.repeats;
      baked_.skins[*image].cut_out |= material.cut_out;
    }
    const auto first = static_cast<std::uint32_t>(baked_.vertices.size());
    std::vector<std::uint32_t>& indices = triangles[image];
    for (std::size_t index = 0; index < primitive.indices.size(); ++index) {
      indices.push_back(first + primitive.indices[mirrored ? index + 2 - index % 3 * 2 : index]);
    }
    for (std::size_t index = 0; index < primitive.positions.size(); ++index) {
      glm::vec3 colour = team ? glm::vec3(1) : glm::vec3(material.colour);
      if (!primitive.colours.empty()) colour *= glm::vec3(primitive.colours[index]);
      // A textured team material keeps some of its pattern.
      const float team_share = !team ? 0 : image ? 0.7F : 1;
      baked_.vertices.push_back(
          {as_rgba(glm::pow(glm::max(colour, 0.0F), glm::vec3(1 / 2.2F)), team_share),
           image ? primitive.uvs[index] : glm::vec2(0), BakedModel::hull_part,
           material.glows ? 1.0F : 0.0F});
    }
  }

  void add_vertices(const formats::Pose& rest) {
    for (const formats::Image& image : model_.images) baked_.skins.push_back({image});
    Triangles triangles;
    for (std::size_t index = 0; index < model_.nodes.size(); ++index) {
      const formats::Node& node = model_.nodes[index];
      if (!node.mesh) continue;
      const bool mirrored = glm::determinant(glm::mat3(rest.placement(index))) < 0;
      for (const formats::Primitive& primitive : model_.meshes[*node.mesh].primitives) {
        add_primitive(primitive, mirrored, triangles);
      }
    }
    BakedModel::Level& full = baked_.levels.emplace_back();
    for (const auto& [image, indices] : triangles) {
      full.batches.push_back({image, baked_.indices.size(), indices.size()});
      baked_.indices.insert(baked_.indices.end(), indices.begin(), indices.end());
    }
  }

  void assign_parts() {
    const std::vector<bool> in_turret = formats::subtree(model_, roles_.turret);
    const std::vector<bool> in_barrel = formats::subtree(model_, roles_.barrel);
    const std::vector<std::size_t> owners = formats::vertex_owners(model_);
    for (std::size_t index = 0; index < owners.size(); ++index) {
      if (in_turret[owners[index]]) baked_.vertices[index].part = BakedModel::turret_part;
      if (in_barrel[owners[index]]) baked_.vertices[index].part = BakedModel::barrel_part;
    }
  }

  [[nodiscard]] glm::vec3 placed(glm::vec3 point) const { return placement_ * glm::vec4(point, 1); }

  void measure(const formats::Pose& rest, const std::vector<glm::vec3>& positions) {
    Bounds whole, body, turret, barrel;
    for (std::size_t index = 0; index < positions.size(); ++index) {
      const glm::vec3 point = placed(positions[index]);
      const float part = baked_.vertices[index].part;
      whole.add(point);
      (part == BakedModel::barrel_part ? barrel : body).add(point);
      if (part == BakedModel::turret_part) turret.add(point);
    }
    if (body.empty()) body = whole;
    // A little below zero is meant to be buried, as a rock's base is; more is a centred origin.
    const glm::vec3 size = whole.high - whole.low;
    const bool bedded = whole.low.y < 0 && -whole.low.y < 0.3F * size.y;
    const glm::vec3 shift(-body.centre().x, bedded ? 0 : -whole.low.y, -body.centre().z);
    placement_[3] = {shift, 1};
    baked_.shift = shift;

    const float least = std::max(glm::length(size) * 0.01F, 1e-6F);
    baked_.height = std::max(whole.high.y + shift.y, least);
    baked_.radius = std::max({body.high.x + shift.x, body.high.z + shift.z, least});
    baked_.reach = std::max(
        glm::length(glm::max(glm::abs(whole.low + shift), glm::abs(whole.high + shift))), least);

    baked_.muzzle = {0, baked_.height * 0.7F, baked_.radius};
    if (!barrel.empty())
      baked_.muzzle = glm::vec3(barrel.centre().x, barrel.centre().y, barrel.high.z) + shift;
    if (roles_.muzzle) baked_.muzzle = placed(rest.placement(*roles_.muzzle)[3]);
    if (!barrel.empty()) {
      const glm::vec3 along = baked_.muzzle - barrel.centre() - shift;
      if (glm::length(along) > least) baked_.barrel_axis = glm::normalize(along);
    }
    if (!turret.empty()) {
      // Exporters often leave a node's origin at the model's; then the turret's middle is better.
      const glm::vec3 origin = placed(rest.placement(*roles_.turret)[3]) - shift;
      const glm::vec3 away = glm::abs(origin - turret.centre()), span = turret.high - turret.low;
      baked_.pivot =
          (away.x < span.x / 4 && away.z < span.z / 4 ? origin : turret.centre()) + shift;
    }
  }

  void find_fittings(const formats::Pose& rest) {
    for (const std::size_t node : roles_.lamps)
      baked_.lamps.push_back(placed(rest.placement(node)[3]));
    for (const std::size_t node : roles_.vents)
      baked_.vents.push_back(placed(rest.placement(node)[3]));
    if (!roles_.head) return;
    const std::vector<bool> in_head = formats::subtree(model_, roles_.head);
    const std::vector<std::size_t> owners = formats::vertex_owners(model_);
    Bounds head;
    for (std::size_t index = 0; index < owners.size(); ++index) {
      if (in_head[owners[index]]) head.add(baked_.poses[index]);
    }
    if (!head.empty()) baked_.head = {head.centre(), (head.high.y - head.low.y) / 2};
  }

  // With no team material, the turret or else the top of the model takes on the team's colour.
  void lend_team_colour() {
    for (std::size_t index = 0; index < baked_.vertices.size(); ++index) {
      BakedModel::Vertex& vertex = baked_.vertices[index];
      const float share =
          !roles_.turret
              ? 0.12F + 0.36F * glm::smoothstep(0.4F, 0.75F, baked_.poses[index].y / baked_.height)
          : vertex.part == BakedModel::turret_part ? 0.72F
                                                   : 0.1F;
      vertex.paint.alpha = static_cast<std::uint8_t>(share * 255);
    }
  }

  // As seen from above and beside, so weighted by area.
  void find_mean_colour() {
    glm::vec4 sum(0);
    glm::vec2 floor(0);
    for (const BakedModel::Batch& batch : baked_.levels[0].batches) {
      for (std::size_t at = batch.first; at < batch.first + batch.count; at += 3) {
        const auto corner = [&](int which) {
          return glm::vec3(baked_.poses[baked_.indices[at + which]]);
        };
        const glm::vec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        const BakedModel::Vertex& vertex = baked_.vertices[baked_.indices[at]];
        glm::vec3 colour = as_vector({vertex.paint.red, vertex.paint.green, vertex.paint.blue});
        if (batch.skin) colour *= colour_at(baked_.skins[*batch.skin].image, vertex.uv);
        floor += glm::vec2(corner(0).y * corner(0).y, corner(0).y) * std::max(area.y, 0.0F);
        sum += glm::vec4(colour, 1) * std::max(area.y + 0.3F * glm::length(area), 0.0F);
      }
    }
    baked_.floor = floor.y > 0 ? floor.x / floor.y : baked_.height;
    if (sum.w > 0) baked_.mean_colour = sum / sum.w;
  }

  void find_outline(std::size_t count) {
    const auto standing =
        std::span(baked_.poses).subspan(baked_.idle.first * baked_.vertices.size(), count);
    for (int index = 0; index < 27; ++index) {
      const glm::vec4 direction(glm::ivec3(index, index / 3, index / 9) % 3 - 1, 0);
      baked_.outline.emplace_back(std::ranges::max(
          standing, {}, [&](glm::vec4 pose) { return glm::dot(pose, direction); }));
    }
  }

  void add_frame(const formats::PosedVertices& posed) {
    for (std::size_t index = 0; index < posed.positions.size(); ++index) {
      baked_.poses.emplace_back(placed(posed.positions[index]),
                                pack_normal(glm::mat3(placement_) * posed.normals[index]));
    }
    // The blob's vertices follow, and never move.
    for (std::size_t index = posed.positions.size(); index < baked_.vertices.size(); ++index) {
      baked_.poses.push_back(baked_.poses[index]);
    }
  }

  BakedModel::Cycle add_cycle(const formats::Clip& clip) {
    const std::size_t affordable =
        std::min(most_frames, most_posed_vertices / baked_.vertices.size());
    if (affordable < 2) return {};
    const BakedModel::Cycle cycle{
        .first = static_cast<int>(baked_.poses.size() / baked_.vertices.size()),
        .frames = static_cast<int>(
            std::clamp(clip.seconds * frames_a_second, 1.0F, static_cast<float>(affordable))),
        .seconds = std::max(clip.seconds, 0.001F)};
    for (int frame = 0; frame <= cycle.frames; ++frame) {
      const float seconds =
          clip.seconds * static_cast<float>(frame) / static_cast<float>(cycle.frames);
      add_frame(formats::Pose(model_, &clip, seconds).vertices());
    }
    return cycle;
  }

  const formats::Model& model_;
  formats::Roles roles_;
  glm::mat4 placement_;
  BakedModel baked_;
};

// A block whose top reaches `taper` of the way forward, and whose front is `point` as wide as its
// back.
formats::Primitive plain_solid(glm::vec3 size, float taper, float point) {
  std::array<glm::vec3, 8> corners;
  for (int corner = 0; corner < 8; ++corner) {
    const bool top = (corner & 4) != 0, front = (corner & 2) != 0;
    const float inset = top ? 0.78F : 1;
    corners[corner] = size * glm::vec3(((corner & 1) != 0 ? inset : -inset) * (front ? point : 1),
                                       top ? 1 : 0, front ? (top ? taper : 1) : -inset);
  }
  formats::Primitive solid;
  constexpr std::array<std::array<int, 4>, 6> faces{
      {{0, 1, 3, 2}, {4, 6, 7, 5}, {0, 4, 5, 1}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 5, 7, 3}}};
  for (const auto& face : faces) {
    const glm::vec3 normal =
        glm::cross(corners[face[2]] - corners[face[0]], corners[face[3]] - corners[face[1]]);
    for (const int corner : {0, 1, 2, 0, 2, 3}) {
      solid.indices.push_back(static_cast<std::uint32_t>(solid.positions.size()));
      solid.positions.push_back(corners[face[corner]]);
      solid.normals.push_back(normal);
    }
  }
  return solid;
}

}  // namespace

BakedModel bake_model(const formats::Model& model, const formats::ModelAsset& asset,
                      const std::vector<std::string>& clips) {
  return Baker(model, asset).bake(clips);
}

int squad_files(const Build& build) {
  return static_cast<int>(std::ceil(std::sqrt(build.soldiers * 1.3)));
}

float fitted_scale(const BakedModel& model, const Build& build) {
  if (build.soldiers > 1) {
    constexpr float tallest_soldier = 3.4F;
    return std::min(build.radius * 1.5F / static_cast<float>(squad_files(build)) / model.radius,
                    tallest_soldier / model.height);
  }
  // A tall, thin model is held to a sensible height. Vehicles are longer than they are round.
  return build.radius * (build.structure ? 1 : 1.12F) / std::max(model.radius, model.height / 4);
}

BakedModel plain_shape(const Build& build) {
  formats::Primitive solid = build.structure ? plain_solid({1, 0.9F, 1}, 0.78F, 1)
                             : build.flies   ? plain_solid({0.9F, 0.25F, 1}, 0.2F, 0.05F)
                             : build.on_foot ? plain_solid({0.8F, 2.8F, 0.8F}, 0.4F, 0.5F)
                                             : plain_solid({0.7F, 0.6F, 1}, 0.2F, 0.6F);
  return bake_model(
      {.nodes = {{.mesh = 0}}, .meshes = {{{std::move(solid)}}}, .materials = {{.name = "team"}}},
      {});
}

float pack_normal(glm::vec3 normal) {
  const float length = glm::length(normal);
  const glm::ivec3 bytes =
      (length > 0 && std::isfinite(length) ? normal / length : glm::vec3(0, 1, 0)) * 127.0F +
      127.5F;
  return static_cast<float>(bytes.x | bytes.y << 8 | bytes.z << 16);
}

glm::vec3 unpack_normal(float packed) {
  const int bits = static_cast<int>(packed);
  return glm::vec3(bits & 255, (bits >> 8) & 255, bits >> 16) / 127.0F - 1.0F;
}

}  // namespace sandtable::runtime

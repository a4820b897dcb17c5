#pragma once

#include <map>

#include "formats/model/model.hpp"
#include "runtime/render/ground.hpp"

namespace sandtable::runtime {

// A model flattened for instancing: one list of vertices, posed ahead for every frame of its
// clips, so that skins, morphs and moving nodes all cost the same to draw. It is turned to face
// +z, centred, stands on y = 0, and keeps the file's own unit of length.
struct BakedModel {
  static constexpr float hull_part = 0, turret_part = 1, barrel_part = 2;

  struct Vertex {
    Rgba paint;  // alpha is the share of team colour
    glm::vec2 uv{0};
    float part = hull_part;
    float glow = 0;  // how much of its light is its own
  };
  struct Cycle {
    int first = 0, frames = 0;  // the frame after the last ends the cycle; none means it is still
    float seconds = 1;

    [[nodiscard]] float frame_at(double time) const {
      // Short of the end, as a float may round up to the frame that begins the next cycle.
      return static_cast<float>(first + glm::min(glm::fract(time / seconds), 0.9999) * frames);
    }
  };
  struct Skin {
    formats::Image image;
    bool repeats = true, cut_out = false;
  };
  struct Batch {
    std::optional<std::size_t> skin;
    std::size_t first = 0, count = 0;  // in `indices`
  };
  struct Level {
    float error = 0;  // the most that it strays from the full model
    std::vector<Batch> batches;
  };

  std::vector<Vertex> vertices;
  // For each frame, each vertex's position and its normal, packed by pack_normal().
  std::vector<glm::vec4> poses;
  std::vector<std::uint32_t> indices;
  std::vector<Skin> skins;
  std::vector<Level> levels;  // the full model first; the last is a mere blob of its size
  Cycle idle, move, attack;
  std::map<std::string, Cycle> named;  // the clips that were asked for
  bool animated = false;
  bool double_sided = false;

  float radius = 1;  // half the longer side of its plan, leaving out the barrel
  float reach = 1;   // from its origin to its farthest point
  float height = 1;
  float floor = 0;  // the mean height of what faces up, which is where a bridge is walked on
  glm::vec3 pivot{0}, muzzle{0}, barrel_axis{0, 0, 1};
  glm::vec3 mean_colour{0.5F};
  std::vector<glm::vec3> outline;  // its farthest points in many directions, as it stands idle
  std::vector<glm::vec3> lamps, vents;
  glm::vec4 head{0};   // its middle and its radius, if it has one
  glm::vec3 shift{0};  // where the file's origin now is

  [[nodiscard]] const Cycle& cycle_named(const std::string& clip) const {
    const auto found = named.find(clip);
    return found != named.end() ? found->second : clip == "walk" ? move : idle;
  }
};

[[nodiscard]] BakedModel bake_model(const formats::Model& model, const formats::ModelAsset& asset,
                                    const std::vector<std::string>& clips = {});

// A squad stands in ranks of this many, which fill the width of its circle.
[[nodiscard]] int squad_files(const Build& build);

// The scale of a unit's model if none is set.
[[nodiscard]] float fitted_scale(const BakedModel& model, const Build& build);

// For a unit type that has no model.
[[nodiscard]] BakedModel plain_shape(const Build& build);

// Adds every level after the first. It must come before any frame after the first.
void add_levels_of_detail(BakedModel& model);

// Eight bits for each axis, as a whole number that a float holds exactly.
[[nodiscard]] float pack_normal(glm::vec3 normal);
[[nodiscard]] glm::vec3 unpack_normal(float packed);

}  // namespace sandtable::runtime

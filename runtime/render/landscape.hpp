#pragma once

#include <array>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "runtime/render/noise.hpp"
#include "runtime/render/scene.hpp"

namespace sandtable::runtime {

// How a surface is painted. Every field can be blended.
struct Coat {
  glm::vec3 colour{0};
  float water = 0;
  glm::vec4 grain{0};  // how much of each detail pattern shows
  float glow = 0;      // lava gives its own light
  float bare = 0;      // rock shows through on a steep slope
  float patchy = 0;    // the colour drifts from place to place
  float canopy = 0;    // it has growth, and stands in for that from far away
  float crag = 0;      // it is broken into facets that catch the light

  void add(const Coat& other, float share) {
    colour += other.colour * share;
    water += other.water * share;
    grain += other.grain * share;
    glow += other.glow * share;
    bare += other.bare * share;
    patchy += other.patchy * share;
    canopy += other.canopy * share;
    crag += other.crag * share;
  }
};

struct Cover {
  Coat coat;
  float claim = 1;       // against its neighbours, so that a thin road stays unbroken
  float raggedness = 1;  // of its edges
  float lean = 0;        // from -1 to 1: the noise moves an edge by the difference across it
  std::optional<formats::ModelIndex> growth;
  double spacing = 0;  // metres
};

// The map's ground, carried on past its edges as made-up country so that it never ends in a void.
// Coordinates are cells and corners, and may lie anywhere; heights are metres.
class Landscape {
 public:
  using CoverIndex = std::uint16_t;  // a surface, or the bed that lies under the water level

  Landscape(std::shared_ptr<const sim::Terrain> terrain, const formats::Stage& stage,
            const Noise& noise);

  // Whether `stage` would paint the ground just as it is painted now.
  [[nodiscard]] bool painted_as(const formats::Stage& stage) const;
  // The new terrain must have the same size and cells.
  void replace_terrain(std::shared_ptr<const sim::Terrain> terrain) {
    terrain_ = std::move(terrain);
  }

  [[nodiscard]] const sim::Terrain& terrain() const { return *terrain_; }
  [[nodiscard]] const Noise& noise() const { return noise_; }
  [[nodiscard]] float cell_metres() const { return cell_metres_; }
  // Far below any ground if there is no water level.
  [[nodiscard]] float water_level() const { return water_level_; }
  [[nodiscard]] glm::vec3 shallows() const { return shallows_; }
  [[nodiscard]] glm::vec3 deeps() const { return deeps_; }
  [[nodiscard]] const std::vector<CoverIndex>& growing() const { return growing_; }
  [[nodiscard]] const Cover& cover(CoverIndex index) const { return covers_[index]; }

  [[nodiscard]] float height(int x, int z) const {
    return terrain_->corners().contains({x, z}) ? map_height({x, z}) : outland_height(x, z);
  }
  // Between the corners.
  [[nodiscard]] float height_at(double x, double z) const;
  [[nodiscard]] CoverIndex cover_at(int x, int z) const;
  // How many cells a point lies beyond the map's edge.
  [[nodiscard]] float beyond(float x, float z) const;
  // All that looks different once these cells of the map have changed.
  [[nodiscard]] sim::CellRect reach_of(sim::CellRect cells) const;

 private:
  static constexpr CoverIndex bed = 256;

  [[nodiscard]] float map_height(sim::Cell corner) const {
    return static_cast<float>(terrain_->height(corner).raw) * 0.001F;
  }
  [[nodiscard]] float outland_height(int x, int z) const;
  [[nodiscard]] sim::SurfaceIndex outland_surface(int x, int z) const;
  [[nodiscard]] glm::vec2 edge_source(int x, int z, float away) const;
  void survey();

  std::shared_ptr<const sim::Terrain> terrain_;
  const Noise& noise_;
  std::vector<formats::SurfaceLook> looks_;
  float cell_metres_, water_level_;
  std::array<Cover, bed + 1> covers_;
  std::vector<CoverIndex> growing_;
  glm::vec3 shallows_{0.31F, 0.62F, 0.66F}, deeps_{0.12F, 0.33F, 0.47F};

  float margin_;  // cells over which the edge gives way to the outland
  float outland_level_ = 0, outland_relief_ = 0, woods_above_ = 2;
  sim::SurfaceIndex open_surface_ = 0, wooded_surface_ = 0;
};

}  // namespace sandtable::runtime

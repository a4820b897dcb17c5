#pragma once

#include <array>

#include "runtime/render/ground.hpp"
#include "runtime/render/landscape.hpp"

// The ground is drawn as a quadtree of square tiles, each with a small mesh and baked textures of
// one size. Only tiles in view are made, so the cost follows the screen and not the map.
namespace sandtable::runtime {

inline constexpr int tile_texels = 128;  // intervals; there is one more texel than this each way
inline constexpr int tile_quads = 32;

struct TileKey {
  int span = 1;      // cells each way: a power of two
  int x = 0, z = 0;  // its north-west cell

  auto operator<=>(const TileKey&) const = default;
  [[nodiscard]] sim::CellRect cells() const { return {x, z, x + span, z + span}; }

  // Light is worked out on a lattice of corners `step()` cells apart, and spread over `spread()`
  // texels between them. One of the two is always 1.
  [[nodiscard]] int step() const { return span > tile_texels ? span / tile_texels : 1; }
  [[nodiscard]] int spread() const { return span < tile_texels ? tile_texels / span : 1; }
};

// A rectangle of a tile's two textures, as shaders/ground.frag reads them.
struct TilePaint {
  sim::CellRect texels;
  std::vector<Rgba> baked, grain;
  bool has_water = false, has_lava = false;
};

// The cells of a tile that look different once the landscape's `changed` cells have.
[[nodiscard]] sim::CellRect cells_to_repaint(TileKey key, sim::CellRect changed);
// A close tile keeps in `memory` a digest of each corner as it was last painted, and paints only
// the part of `cells` that has really changed. That may be nothing.
[[nodiscard]] TilePaint paint_tile(const Landscape& land, TileKey key, sim::CellRect cells,
                                   std::vector<std::uint64_t>& memory);

struct TileMesh {
  // The grid has a ring round it that hangs down, to hide cracks beside a coarser neighbour.
  static constexpr int side = tile_quads + 3;
  static constexpr int coarsenings = 4;

  float low = 0, high = 0;
  std::vector<glm::vec3> points;  // x and z from 0 to 1; y in metres above `low`
  // The worst error in metres from using only every 1st, 2nd, 4th and 8th point.
  std::array<float, coarsenings> errors{};
};

[[nodiscard]] TileMesh mesh_tile(const Landscape& land, TileKey key);
[[nodiscard]] std::vector<std::uint16_t> tile_indices(int coarsening);

// One tree or bush of a surface's growth.
struct Plant {
  Place foot;
  glm::vec2 slope;
  formats::ModelIndex model = 0;
  float scale = 1;
  std::uint32_t variety = 0;  // random bits
};

// Where growth would be too fine to see, a tile has less of it and larger, and then none.
[[nodiscard]] std::vector<Plant> plant_tile(const Landscape& land, TileKey key);
[[nodiscard]] bool too_fine_to_plant(const Landscape& land, TileKey key, double spacing);

}  // namespace sandtable::runtime

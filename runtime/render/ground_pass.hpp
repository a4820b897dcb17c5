#pragma once

#include <map>

#include "runtime/render/fog_layer.hpp"
#include "runtime/render/shading.hpp"
#include "runtime/render/tile.hpp"

namespace sandtable::runtime {

// Chooses, bakes, keeps and draws the ground's tiles.
class GroundPass {
 public:
  GroundPass();

  // Uses no OpenGL, so it can be called at any time.
  void changed(sim::CellRect cells);

  // Brings the tiles in view up to date.
  void prepare(const Scene& scene, const Lens& lens);
  void draw(const Scene& scene, const Shading& shading, const FogLayer& fog);

  template <class Visit>
  void for_each_plant(Visit visit) const {
    for (const Shown& shown : shown_) {
      for (const Plant& plant : shown.tile->plants) visit(plant);
    }
  }

 private:
  struct Tile {
    Texture baked{Texels::rgba8, tile_texels + 1, tile_texels + 1, nullptr, Sampling::linear};
    Texture grain{Texels::rgba8, tile_texels + 1, tile_texels + 1, nullptr, Sampling::nearest};
    Buffer points;
    TileMesh mesh;
    std::vector<Plant> plants;
    std::vector<std::uint64_t> memory;
    bool has_water = false, has_lava = false;
    sim::CellRect stale;  // cells
    std::uint64_t last_shown = 0;
  };
  struct Shown {
    TileKey key;
    Tile* tile = nullptr;
    float distance = 0;
  };

  void follow(const Scene& scene);
  void choose(TileKey key, const Lens& lens);
  void bake();
  void upload_overlay(const Scene& scene);
  // Uses the shader that has just these `Features`, and sets all that is the same for every tile.
  const Program& use_program(unsigned features, const Scene& scene, const Shading& shading,
                             const FogLayer& fog);

  Noise noise_;
  std::optional<Landscape> land_;
  sim::CellRect land_cells_;  // as they were when `land_` was made
  std::map<TileKey, Tile> tiles_;
  std::vector<Shown> shown_;  // nearest first
  std::uint64_t frame_ = 0;
  bool all_stale_ = false;

  Variants programs_{"ground",
                     {"DETAIL", "WATER", "FOG", "OVERLAY", "LINES", "LAVA", "SHADOWED", "CEL"}};
  Texture detail_;
  VertexArray vertex_array_;
  Buffer indices_;
  std::array<std::size_t, TileMesh::coarsenings + 1> index_starts_{};

  std::shared_ptr<const CellOverlay> overlay_;
  std::optional<Texture> overlay_texture_;
};

}  // namespace sandtable::runtime

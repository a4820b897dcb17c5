#include <algorithm>

#include "runtime/render/tile.hpp"
#include "sim/math/random.hpp"

namespace sandtable::runtime {
namespace {

constexpr int grid_side = tile_quads + 1;
using Grid = std::array<std::array<float, grid_side>, grid_side>;

// How far the points added at `stride` lie from the lines between those twice as far apart.
float refinement(const Grid& heights, int stride) {
  float worst = 0;
  for (int row = 0; row < grid_side; row += stride) {
    for (int column = 0; column < grid_side; column += stride) {
      const int down = row & stride, across = column & stride;
      const float between =
          (heights[row - down][column + across] + heights[row + down][column - across]) / 2;
      worst = std::max(worst, std::abs(heights[row][column] - between));
    }
  }
  return worst;
}

double texel_metres(const Landscape& land, TileKey key) {
  return double{land.cell_metres()} * key.span / tile_texels;
}

constexpr double closest_planting = 2.6;  // texels

void plant_cover(const Landscape& land, TileKey key, Landscape::CoverIndex index,
                 std::vector<Plant>& plants) {
  const Cover& cover = land.cover(index);
  const int stride = cover.spacing < closest_planting * texel_metres(land, key) ? 2 : 1;
  const double cell = land.cell_metres(), pitch = cover.spacing / cell;
  const auto first = [&](int cells) {
    return static_cast<int>(std::ceil(cells / pitch / stride)) * stride;
  };
  for (int row = first(key.z), rows = first(key.z + key.span); row < rows; row += stride) {
    for (int column = first(key.x), columns = first(key.x + key.span); column < columns;
         column += stride) {
      const std::uint64_t bits = sim::scramble(sim::scramble(row) + column);
      const auto share = [&](int byte) {
        return static_cast<double>((bits >> 8 * byte) & 255) / 255;
      };
      const Spot at =
          (Spot(column, row) + (Spot(share(0), share(1)) - 0.5) * (0.85 * stride)) * pitch;
      const glm::ivec2 home = glm::floor(at);
      if (land.cover_at(home.x, home.y) != index) continue;
      const float height = land.height_at(at.x, at.y), corner = land.height(home.x, home.y);
      if (height < land.water_level()) continue;
      const glm::vec2 rise(land.height(home.x + 1, home.y) - corner,
                           land.height(home.x, home.y + 1) - corner);
      plants.push_back(
          {.foot = {at.x * cell, height, at.y * cell},
           .slope = rise / land.cell_metres(),
           .model = *cover.growth,
           .scale = static_cast<float>((0.75 + 0.5 * share(2)) * (stride == 1 ? 1 : 1.5)),
           .variety = static_cast<std::uint32_t>(bits >> 32)});
    }
  }
}

}  // namespace

TileMesh mesh_tile(const Landscape& land, TileKey key) {
  TileMesh mesh{.low = std::numeric_limits<float>::max(),
                .high = std::numeric_limits<float>::lowest()};
  Grid heights;
  const double pitch = static_cast<double>(key.span) / tile_quads;
  for (int row = 0; row < grid_side; ++row) {
    for (int column = 0; column < grid_side; ++column) {
      const float height = heights[row][column] =
          std::max(land.height_at(key.x + column * pitch, key.z + row * pitch), land.water_level());
      mesh.low = std::min(mesh.low, height);
      mesh.high = std::max(mesh.high, height);
    }
  }
  for (int level = 1; level < TileMesh::coarsenings; ++level) {
    mesh.errors[level] = mesh.errors[level - 1] / 2 + refinement(heights, 1 << (level - 1));
    mesh.errors[level] = std::max(mesh.errors[level], mesh.errors[level - 1]);
  }
  const float skirt = 2 * mesh.errors.back() + static_cast<float>(2 * texel_metres(land, key));
  mesh.points.reserve(std::size_t{TileMesh::side} * TileMesh::side);
  for (int row = -1; row <= grid_side; ++row) {
    for (int column = -1; column <= grid_side; ++column) {
      const glm::ivec2 at = glm::clamp(glm::ivec2(column, row), 0, tile_quads);
      const float drop = at == glm::ivec2(column, row) ? 0 : skirt;
      mesh.points.emplace_back(static_cast<float>(at.x) / tile_quads,
                               heights[at.y][at.x] - mesh.low - drop,
                               static_cast<float>(at.y) / tile_quads);
    }
  }
  return mesh;
}

std::vector<std::uint16_t> tile_indices(int coarsening) {
  std::vector<int> lines{0};
  for (int line = 0; line < grid_side; line += 1 << coarsening) lines.push_back(line + 1);
  lines.push_back(TileMesh::side - 1);
  std::vector<std::uint16_t> indices;
  for (std::size_t row = 1; row < lines.size(); ++row) {
    for (std::size_t column = 1; column < lines.size(); ++column) {
      const int north = lines[row - 1] * TileMesh::side, south = lines[row] * TileMesh::side;
      const int west = lines[column - 1], east = lines[column];
      for (const int index :
           {north + west, south + west, north + east, north + east, south + west, south + east}) {
        indices.push_back(static_cast<std::uint16_t>(index));
      }
    }
  }
  return indices;
}

bool too_fine_to_plant(const Landscape& land, TileKey key, double spacing) {
  return 2 * spacing < closest_planting * texel_metres(land, key);
}

std::vector<Plant> plant_tile(const Landscape& land, TileKey key) {
  std::vector<Plant> plants;
  for (const Landscape::CoverIndex index : land.growing()) {
    if (!too_fine_to_plant(land, key, land.cover(index).spacing))
      plant_cover(land, key, index, plants);
  }
  return plants;
}

}  // namespace sandtable::runtime

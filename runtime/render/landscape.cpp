#include "runtime/render/landscape.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "runtime/render/ground.hpp"
#include "runtime/render/light.hpp"

namespace sandtable::runtime {
namespace {

using formats::Texture;

constexpr float no_water = -1e9F;

float level_of(const formats::Stage& stage) {
  return stage.water_level ? static_cast<float>(to_metres(*stage.water_level)) : no_water;
}

Cover cover_of(Texture texture) {
  switch (texture) {
    case Texture::grass: return {{.grain = {0.32F, 0, 0, 0}, .bare = 1, .patchy = 1}};
    case Texture::soil: return {{.grain = {0.06F, 0.4F, 0.08F, 0}, .bare = 1, .patchy = 0.6F}};
    case Texture::sand: return {{.grain = {0, 0.14F, 0.04F, 0.02F}, .bare = 1, .patchy = 0.25F}};
    case Texture::snow: return {{.grain = {0, 0.05F, 0.05F, 0}, .bare = 0.8F, .patchy = 0.08F}};
    case Texture::rock:
      return {{.grain = {0, 0.2F, 0.42F, 0}, .bare = 0.5F, .patchy = 0.45F, .crag = 1}};
    case Texture::paving: return {{.grain = {0, 0.26F, 0, 0}, .patchy = 0.25F}, 1.3F, 0.55F};
    case Texture::crop: return {{.grain = {0.1F, 0, 0, 0.26F}, .patchy = 0.35F}, 1, 0.2F};
    case Texture::water: return {{.water = 1, .patchy = 0.1F}, 1.15F, 0.5F};
    case Texture::lava: return {{.grain = {0, 0.1F, 0, 0}, .glow = 1}, 1.15F, 0.7F};
  }
  return {};
}

}  // namespace

Landscape::Landscape(std::shared_ptr<const sim::Terrain> terrain, const formats::Stage& stage,
                     const Noise& noise)
    : terrain_(std::move(terrain)),
      noise_(noise),
      looks_(stage.surfaces),
      cell_metres_(static_cast<float>(to_metres(terrain_->cell_size))),
      water_level_(level_of(stage)),
      margin_(
          std::max(4.0F, 0.14F * static_cast<float>(std::max(terrain_->width, terrain_->depth)))) {
  covers_.fill(cover_of(Texture::sand));
  for (Cover& cover : covers_) cover.coat.colour = {0.70F, 0.65F, 0.49F};
  std::vector<glm::vec3> waters;
  for (std::size_t index = 0; index < std::min<std::size_t>(looks_.size(), bed); ++index) {
    const formats::SurfaceLook& look = looks_[index];
    Cover& cover = covers_[index] = cover_of(look.texture);
    cover.coat.colour = as_vector(look.colour);
    cover.lean = index == 0 ? -1.0F : 1.0F - 0.3F * static_cast<float>(index % 4);
    if (look.texture == Texture::water) waters.push_back(cover.coat.colour);
    if (!look.growth || look.growth_spacing.raw <= 0) continue;
    cover.growth = look.growth;
    cover.spacing = to_metres(look.growth_spacing);
    cover.coat.canopy = 1;
    growing_.push_back(static_cast<CoverIndex>(index));
  }
  if (!waters.empty()) {
    const auto brightness = [](glm::vec3 colour) { return glm::length(colour); };
    const auto [darkest, lightest] = std::ranges::minmax(waters, {}, brightness);
    shallows_ = lightest;
    deeps_ = waters.size() > 1 ? darkest : darkest * 0.6F;
  }
  survey();
}

bool Landscape::painted_as(const formats::Stage& stage) const {
  const auto alike = [](const formats::SurfaceLook& ours, const formats::SurfaceLook& theirs) {
    return ours.colour == theirs.colour && ours.texture == theirs.texture &&
           ours.growth == theirs.growth && ours.growth_spacing == theirs.growth_spacing;
  };
  return water_level_ == level_of(stage) && std::ranges::equal(looks_, stage.surfaces, alike);
}

// The outland takes its level, its relief and its surfaces from samples near the map's edge.
void Landscape::survey() {
  constexpr int steps = 48, rim = 3;
  std::array<int, bed> open{}, wooded{};
  float count = 0, woods = 0;
  std::vector<float> heights;
  for (int row = 0; row <= steps; ++row) {
    for (int column = 0; column <= steps; ++column) {
      if (std::min({row, column, steps - row, steps - column}) > rim) continue;
      const sim::Cell cell{(terrain_->width - 1) * column / steps,
                           (terrain_->depth - 1) * row / steps};
      const sim::SurfaceIndex surface = terrain_->surface(cell);
      heights.push_back(map_height(cell));
      ++count;
      woods += covers_[surface].coat.canopy;
      if (heights.back() >= water_level_) ++(covers_[surface].growth ? wooded : open)[surface];
    }
  }
  std::ranges::sort(heights);
  outland_level_ = heights[heights.size() / 2];
  outland_relief_ = (heights[heights.size() * 9 / 10] - heights[heights.size() / 10]) * 0.55F;
  open_surface_ = static_cast<sim::SurfaceIndex>(std::ranges::max_element(open) - open.begin());
  wooded_surface_ =
      static_cast<sim::SurfaceIndex>(std::ranges::max_element(wooded) - wooded.begin());
  if (woods > 0) woods_above_ = 0.6F - 1.2F * woods / count;
}

float Landscape::beyond(float x, float z) const {
  const glm::vec2 at(x, z);
  return glm::distance(at,
                       glm::clamp(at, glm::vec2(0), glm::vec2(terrain_->width, terrain_->depth)));
}

// The point of the edge that an outland point carries on from. It wanders, so that roads and
// valleys wind away instead of running straight.
glm::vec2 Landscape::edge_source(int x, int z, float away) const {
  const glm::vec2 at(x, z), size(terrain_->width, terrain_->depth);
  const glm::vec2 in_noise = at * (18 / margin_);
  const glm::vec2 drift(noise_.at(in_noise.x, in_noise.y), noise_.at(in_noise.y + 90, in_noise.x));
  const glm::vec2 source =
      glm::clamp(at + drift * std::min(away, margin_ * 0.4F), glm::vec2(0), size);
  const auto pinned = [](float whole, float drifted, float limit) {
    return whole < 0 ? 0 : whole > limit ? limit : drifted;
  };
  return {pinned(at.x, source.x, size.x), pinned(at.y, source.y, size.y)};
}

float Landscape::outland_height(int x, int z) const {
  const glm::vec2 at(x, z);
  const float away = beyond(at.x, at.y);
  const glm::vec2 in_noise = at * (13 / margin_);
  const float rolling = outland_level_ + outland_relief_ * noise_.at(in_noise.x + 40, in_noise.y);
  const float hills = outland_level_ > water_level_ ? std::max(rolling, water_level_ + 1) : rolling;
  if (away >= margin_ && water_level_ == no_water) return hills;
  const auto edge = static_cast<float>(
      to_metres(terrain_->height_at(as_point(edge_source(x, z, away) * cell_metres_))));
  const float near = std::max(1 - away / margin_, 0.0F);
  // Rivers and coasts go on to the horizon, between banks like their own.
  const float banks = std::max(outland_level_ - water_level_, 1.0F);
  const float low = std::clamp(1.15F - (edge - water_level_) / banks, 0.0F, 1.0F);
  return glm::mix(hills, edge, std::max(near * near, low));
}

sim::SurfaceIndex Landscape::outland_surface(int x, int z) const {
  const glm::vec2 at(x, z);
  const float away = beyond(at.x, at.y);
  const glm::vec2 in_noise = at * (17 / margin_);
  const float patch = noise_.at(in_noise.x, in_noise.y + 128);
  const glm::ivec2 from = edge_source(x, z, away);
  const sim::Cell source{std::min(from.x, terrain_->width - 1),
                         std::min(from.y, terrain_->depth - 1)};
  if (away < margin_ * (0.25F + 0.2F * patch) || map_height(source) < water_level_ + 0.5F) {
    return terrain_->surface(source);
  }
  return patch > woods_above_ ? wooded_surface_ : open_surface_;
}

float Landscape::height_at(double x, double z) const {
  const int west = static_cast<int>(std::floor(x)), north = static_cast<int>(std::floor(z));
  const auto east = static_cast<float>(x - west), south = static_cast<float>(z - north);
  if (east == 0 && south == 0) return height(west, north);
  return glm::mix(glm::mix(height(west, north), height(west + 1, north), east),
                  glm::mix(height(west, north + 1), height(west + 1, north + 1), east), south);
}

Landscape::CoverIndex Landscape::cover_at(int x, int z) const {
  const bool on_map = terrain_->cells().contains({x, z});
  const sim::SurfaceIndex surface = on_map ? terrain_->surface({x, z}) : outland_surface(x, z);
  if (covers_[surface].coat.water == 0 || water_level_ == no_water) return surface;
  // Under the water level the shore follows the heights, which is finer than following cells.
  const bool flooded = !on_map || std::min({height(x, z), height(x + 1, z), height(x, z + 1),
                                            height(x + 1, z + 1)}) < water_level_;
  return flooded ? bed : surface;
}

sim::CellRect Landscape::reach_of(sim::CellRect cells) const {
  const bool at_edge = cells.x0 <= 1 || cells.z0 <= 1 || cells.x1 >= terrain_->width - 1 ||
                       cells.z1 >= terrain_->depth - 1;
  if (!at_edge) return cells;
  constexpr int horizon = 1 << 16;
  const sim::CellRect drifted = cells.grown(static_cast<int>(margin_ * 0.7F) + 1);
  return {drifted.x0 <= 0 ? -horizon : drifted.x0, drifted.z0 <= 0 ? -horizon : drifted.z0,
          drifted.x1 >= terrain_->width ? horizon : drifted.x1,
          drifted.z1 >= terrain_->depth ? horizon : drifted.z1};
}

}  // namespace sandtable::runtime

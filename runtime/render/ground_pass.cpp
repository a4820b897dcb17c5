#include "runtime/render/ground_pass.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "runtime/render/light.hpp"

namespace sandtable::runtime {
namespace {

constexpr float largest_texel = 2.8F;  // pixels
constexpr float finest_texel = 0.2F;   // metres; the detail texture takes over from there
constexpr float largest_error = 1.4F;  // pixels
constexpr double detail_metres = 64;   // as in shaders/ground.vert
constexpr std::size_t tiles_kept = 400;

enum Features : unsigned {
  detailed = 1,
  watery = 2,
  fogged = 4,
  overlaid = 8,
  ruled = 16,
  molten = 32,
  shadowed = 64,
  cel = 128
};

Texture detail_texture() {
  const formats::Image image = detail_patterns();
  return {Texels::rgba8, image.width, image.height, image.rgba.data(), Sampling::mipmapped, true};
}

sim::CellRect joined(sim::CellRect first, sim::CellRect second) {
  if (first.empty()) return second;
  if (second.empty()) return first;
  return {std::min(first.x0, second.x0), std::min(first.z0, second.z0),
          std::max(first.x1, second.x1), std::max(first.z1, second.z1)};
}

template <class T>
sim::CellRect differences(const std::vector<T>& before, const std::vector<T>& after, int width) {
  sim::CellRect changed;
  for (int row = 0; row < static_cast<int>(before.size()) / width; ++row) {
    const T *old_row = &before[row * width], *new_row = &after[row * width];
    if (std::memcmp(old_row, new_row, width * sizeof(T)) == 0) continue;
    int first = 0, last = width;
    while (old_row[first] == new_row[first]) ++first;
    while (old_row[last - 1] == new_row[last - 1]) --last;
    changed = joined(changed, {first, row, last, row + 1});
  }
  return changed;
}

}  // namespace

GroundPass::GroundPass() : detail_(detail_texture()) {
  std::vector<std::uint16_t> indices;
  for (int coarsening = 0; coarsening < TileMesh::coarsenings; ++coarsening) {
    std::ranges::copy(tile_indices(coarsening), std::back_inserter(indices));
    index_starts_[coarsening + 1] = indices.size();
  }
  vertex_array_.bind();
  indices_.fill<std::uint16_t>(GL_ELEMENT_ARRAY_BUFFER, indices);
}

void GroundPass::changed(sim::CellRect cells) {
  if (!land_ || cells.empty()) return;
  // So large a change may alter the character of the outland too.
  const sim::CellRect part = cells.clipped(land_cells_);
  all_stale_ |=
      part.width() * 4 > land_cells_.width() * 3 && part.depth() * 4 > land_cells_.depth() * 3;
  const sim::CellRect reach = land_->reach_of(cells);
  for (auto& [key, tile] : tiles_) tile.stale = joined(tile.stale, cells_to_repaint(key, reach));
}

void GroundPass::follow(const Scene& scene) {
  const sim::Terrain& terrain = *scene.terrain;
  const bool comparable =
      land_ && land_cells_ == terrain.cells() && land_->terrain().cells() == land_cells_ &&
      land_->cell_metres() == static_cast<float>(to_metres(terrain.cell_size)) &&
      land_->painted_as(*scene.stage);
  if (comparable && &land_->terrain() != &terrain) {
    changed(joined(differences(land_->terrain().heights, terrain.heights, terrain.width + 1),
                   differences(land_->terrain().surfaces, terrain.surfaces, terrain.width)));
    land_->replace_terrain(scene.terrain);
  }
  if (comparable && !all_stale_) return;
  all_stale_ = false;
  tiles_.clear();
  land_.emplace(scene.terrain, *scene.stage, noise_);
  land_cells_ = terrain.cells();
}

void GroundPass::choose(TileKey key, const Lens& lens) {
  // The heights are guessed from a few samples, as the tile may never need to be made.
  float low = std::numeric_limits<float>::max(), high = std::numeric_limits<float>::lowest();
  for (int row = 0; row <= 4; ++row) {
    for (int column = 0; column <= 4; ++column) {
      const float height =
          std::max(land_->height(key.x + key.span * column / 4, key.z + key.span * row / 4),
                   land_->water_level());
      low = std::min(low, height);
      high = std::max(high, height);
    }
  }
  const double cell = land_->cell_metres();
  const auto width = static_cast<float>(key.span * cell);
  const glm::vec3 north_west = lens.offset({key.x * cell, low, key.z * cell});
  const glm::vec3 south_east = north_west + glm::vec3(width, high - low, width);
  const glm::vec3 doubt(0, (high - low) / 2 + width * 0.08F, 0), trees(6, 12, 6);
  if (!lens.sees_box(north_west - doubt - trees, south_east + doubt + trees)) return;

  const float distance = distance_to_box(north_west, south_east);
  const bool near_map = !key.cells().grown(key.span / 2).clipped(land_cells_).empty();
  const float texel = width / tile_texels;
  if (key.span == 1 || texel < 2 * finest_texel ||
      texel * lens.pixels_per_metre(distance) < largest_texel * (near_map ? 1.0F : 1.6F)) {
    const auto [entry, fresh] = tiles_.try_emplace(key);
    if (fresh) entry->second.stale = key.cells();
    entry->second.last_shown = frame_;
    shown_.push_back({key, &entry->second, distance});
    return;
  }
  const int half = key.span / 2;
  for (int quarter = 0; quarter < 4; ++quarter) {
    choose({half, key.x + quarter % 2 * half, key.z + quarter / 2 * half}, lens);
  }
}

void GroundPass::bake() {
  std::vector<Shown> stale;
  std::ranges::copy_if(shown_, std::back_inserter(stale),
                       [](const Shown& shown) { return !shown.tile->stale.empty(); });
  std::vector<TilePaint> paints(stale.size());
  tbb::parallel_for(std::size_t{0}, stale.size(), [&](std::size_t index) {
    const auto& [key, tile, distance] = stale[index];
    paints[index] = paint_tile(*land_, key, tile->stale, tile->memory);
    tile->stale = {};
    if (paints[index].texels.empty()) return;
    tile->mesh = mesh_tile(*land_, key);
    tile->plants = plant_tile(*land_, key);
  });
  for (std::size_t index = 0; index < stale.size(); ++index) {
    Tile& tile = *stale[index].tile;
    const TilePaint& paint = paints[index];
    const sim::CellRect area = paint.texels;
    if (area.empty()) continue;
    tile.baked.update(area.x0, area.z0, area.width(), area.depth(), paint.baked.data());
    tile.grain.update(area.x0, area.z0, area.width(), area.depth(), paint.grain.data());
    tile.points.fill<glm::vec3>(GL_ARRAY_BUFFER, tile.mesh.points);
    tile.has_water |= paint.has_water;
    tile.has_lava |= paint.has_lava;
  }
}

void GroundPass::prepare(const Scene& scene, const Lens& lens) {
  follow(scene);
  ++frame_;
  shown_.clear();
  // Haze hides the outland within two map widths.
  const auto span = static_cast<int>(
      2 * std::bit_ceil(static_cast<unsigned>(std::max(land_cells_.x1, land_cells_.z1))));
  for (int row = -1; row <= 1; ++row) {
    for (int column = -1; column <= 1; ++column) choose({span, column * span, row * span}, lens);
  }
  std::ranges::sort(shown_, {}, &Shown::distance);
  bake();
  for (std::uint64_t age = 64; age > 0 && tiles_.size() > tiles_kept; age /= 4) {
    std::erase_if(tiles_,
                  [&](const auto& entry) { return frame_ - entry.second.last_shown >= age; });
  }
}

void GroundPass::upload_overlay(const Scene& scene) {
  if (scene.overlay != overlay_) {
    overlay_ = scene.overlay;
    overlay_texture_.reset();
    if (overlay_)
      overlay_texture_.emplace(Texels::rgba8, overlay_->width, overlay_->depth,
                               overlay_->cells.data(), Sampling::nearest);
  }
  if (overlay_) overlay_texture_->bind(4);
}

const Program& GroundPass::use_program(unsigned features, const Scene& scene,
                                       const Shading& shading, const FogLayer& fog) {
  const Program& program = programs_[features];
  shading.apply(program);
  int unit = 0;
  for (const char* sampler : {"baked", "grain", "detail", "fog", "overlay"})
    program.set(sampler, unit++);
  program.set("seconds", static_cast<float>(std::fmod(scene.seconds, 1000)));
  program.set("grid_cells", scene.grid ? glm::vec2(land_cells_.x1, land_cells_.z1) : glm::vec2(0));
  if (fog.any()) program.set("fog_scale", glm::vec2(shading.map_extent / fog.extent()));
  return program;
}

void GroundPass::draw(const Scene& scene, const Shading& shading, const FogLayer& fog) {
  const Lens& lens = shading.lens;
  upload_overlay(scene);
  if (fog.any()) fog.texture().bind(3);
  detail_.bind(2);
  vertex_array_.bind();
  const bool contours = scene.contour_interval.raw > 0;
  const unsigned layers = (fog.any() ? fogged : 0U) | (shading.shadows != nullptr ? shadowed : 0U) |
                          (shading.cel ? cel : 0U) | (overlay_ ? overlaid : 0U) |
                          (scene.grid || contours ? ruled : 0U);
  const double cell = to_metres(scene.terrain->cell_size);
  std::optional<unsigned> in_use;
  for (const auto& [key, tile, distance] : shown_) {
    const float scale = lens.pixels_per_metre(distance);
    const float detail = std::clamp(scale * 2.5F - 0.8F, 0.0F, 1.0F);
    const unsigned features = layers | (detail > 0 ? detailed : 0U) |
                              (tile->has_water ? watery : 0U) | (tile->has_lava ? molten : 0U);
    const Program& program = std::exchange(in_use, features) == features
                                 ? programs_[features]
                                 : use_program(features, scene, shading, fog);
    const Spot corner = Spot(key.x, key.z) * cell;
    program.set("tile",
                glm::vec4(lens.offset({corner.x, tile->mesh.low, corner.y}), key.span * cell));
    program.set("detail_origin", glm::vec2(glm::fract(corner / detail_metres)));
    program.set("detail_strength", detail);
    const double lines = contours ? 1 / to_metres(scene.contour_interval) : 0;
    program.set("contours", glm::vec2(lines, std::fmod(tile->mesh.low * lines, 5)));
    tile->baked.bind(0);
    tile->grain.bind(1);
    tile->points.bind(GL_ARRAY_BUFFER);
    set_attribute(0, 3, Stored::floats, sizeof(glm::vec3), 0);

    // Contours are drawn from the mesh, and show its every facet.
    const float allowed = largest_error / scale * (contours ? 0.1F : 1);
    int coarsening = TileMesh::coarsenings - 1;
    while (tile->mesh.errors[coarsening] > allowed) --coarsening;
    const std::size_t first = index_starts_[coarsening];
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(index_starts_[coarsening + 1] - first),
                   GL_UNSIGNED_SHORT, reinterpret_cast<const void*>(first * sizeof(std::uint16_t)));
    shading.count((index_starts_[coarsening + 1] - first) / 3);
  }
}

}  // namespace sandtable::runtime

#include "studio/tools/ground_cover.hpp"

#include <algorithm>
#include <bitset>

#include "project/edits/maps.hpp"

namespace sandtable::studio {

sim::Length height_above(const sim::Terrain& terrain, sim::Percent share) {
  // A prime step does not fall into step with the rows.
  const std::size_t step = terrain.heights.size() > 1'000'000 ? 97 : 1;
  std::vector<sim::Length> sample;
  for (std::size_t index = 0; index < terrain.heights.size(); index += step) {
    sample.push_back(terrain.heights[index]);
  }
  const auto rank = sample.begin() + (std::ssize(sample) - 1) * share.raw / 100;
  std::ranges::nth_element(sample, rank);
  return *rank;
}

Cover natural_cover(const Content& content, const sim::Terrain& terrain,
                    std::optional<sim::Length> water_level) {
  const auto [lowest, highest] = std::ranges::minmax(terrain.heights);
  const auto up = [low = lowest, high = highest](int percent) {
    return low + (high - low) / 100 * percent;
  };
  const auto between = [](sim::Length low, sim::Length high) {
    return GroundLimits{.by_height = true, .min_height = low, .max_height = high};
  };
  const bool hilly = highest - lowest >= sim::metres(30);
  Cover cover;
  const auto add = [&](std::string_view name, const GroundLimits& limits, int share) {
    if (const Record* surface = content.named(Kind::surface, name)) {
      cover.rules.push_back({surface->id, limits, {share}});
    }
  };
  add("grass", {}, 100);
  add("forest", hilly ? between(up(8), up(60)) : GroundLimits{}, 30);
  if (water_level) add("sand", between(lowest, *water_level + sim::Length{700}), 100);
  if (hilly) add("rock", between(up(68), highest), 75);
  if (hilly) add("snow", between(up(82), highest), 100);
  add("rock", {.by_slope = true, .min_slope = {70}, .max_slope = sim::limits::slope}, 100);
  return cover;
}

void paint_cover(const Content& content, const Cover& cover, sim::Terrain& terrain,
                 formats::Symmetry symmetry) {
  std::vector<project::PaintRule> rules;
  for (const CoverRule& rule : cover.rules) {
    if (const auto* surface = content.find<formats::Surface>(rule.surface)) {
      rules.push_back({{surface->slot, rule.limits.filter()}, rule.cover});
    }
  }
  std::bitset<sim::limits::surfaces> kept;
  for (const auto* surface : content.all<formats::Surface>()) {
    kept[surface->slot] = cover.keep_ways && (surface->texture == formats::Texture::paving ||
                                              surface->texture == formats::Texture::water);
  }
  const std::vector<sim::SurfaceIndex> before = terrain.surfaces;
  project::paint_by_rules(terrain, rules, cover.seed, symmetry);
  for (std::size_t cell = 0; cell < before.size(); ++cell) {
    if (kept[before[cell]]) terrain.surfaces[cell] = before[cell];
  }
}

Result<> paint_cover(Content& content, const Cover& cover, RecordId map) {
  return project::edit_terrain(content, map,
                               [&](sim::Terrain& terrain, formats::Symmetry symmetry) {
                                 paint_cover(content, cover, terrain, symmetry);
                                 return project::Touched{terrain.cells()};
                               });
}

Result<> paint_mask(Content& content, RecordId map, const std::filesystem::path& picture,
                    const project::Paint& paint) {
  const Result<project::Mask> mask = project::read_mask(picture);
  if (!mask) return failure(mask);
  return project::edit_terrain(content, map,
                               [&](sim::Terrain& terrain, formats::Symmetry symmetry) {
                                 return project::paint_mask(terrain, *mask, paint, symmetry);
                               });
}

}  // namespace sandtable::studio

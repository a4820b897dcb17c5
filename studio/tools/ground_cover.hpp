#pragma once

#include "studio/tools/session.hpp"
#include "studio/tools/settings.hpp"

// Painting a whole map at once.
namespace sandtable::studio {

struct CoverRule {
  RecordId surface{};
  GroundLimits limits;
  sim::Percent cover{100};
};

struct Cover {
  std::vector<CoverRule> rules;  // later ones win
  std::int32_t seed = 1;
  bool keep_ways = true;  // roads and painted water stay as they are
};

// Meadows, woods, shores, crags and snow, fitted to this ground, from the surfaces that exist.
[[nodiscard]] Cover natural_cover(const Content& content, const sim::Terrain& terrain,
                                  std::optional<sim::Length> water_level);

void paint_cover(const Content& content, const Cover& cover, sim::Terrain& terrain,
                 formats::Symmetry symmetry);
[[nodiscard]] Result<> paint_cover(Content& content, const Cover& cover, RecordId map);

// Paints where a picture, stretched over the map, is bright and opaque.
[[nodiscard]] Result<> paint_mask(Content& content, RecordId map,
                                  const std::filesystem::path& picture,
                                  const project::Paint& paint);

// The height that this share of the ground lies below.
[[nodiscard]] sim::Length height_above(const sim::Terrain& terrain, sim::Percent share);

}  // namespace sandtable::studio

#pragma once

#include <optional>
#include <span>

#include "project/terrain/symmetry.hpp"

// Painting surfaces by area. Brushes are in stroke.hpp, roads and rivers in course.hpp.
namespace sandtable::project {

// Which cells may be painted. Each bound is inclusive.
struct GroundFilter {
  std::optional<sim::Length> min_height, max_height;
  std::optional<sim::Percent> min_slope, max_slope;
  std::optional<sim::SurfaceIndex> only_on;

  bool operator==(const GroundFilter&) const = default;
  [[nodiscard]] bool admits(const sim::Terrain& terrain, sim::Cell cell) const;
};

struct Paint {
  sim::SurfaceIndex surface = 0;
  GroundFilter filter;
  bool operator==(const Paint&) const = default;
};

// To replace one surface by another, paint all cells with `filter.only_on` set.
Touched paint_rect(sim::Terrain& terrain, sim::CellRect cells, const Paint& paint,
                   Symmetry symmetry);

// Paints the cells that are joined to `from` by their edges and share its surface.
Touched paint_fill(sim::Terrain& terrain, sim::Point from, const Paint& paint, Symmetry symmetry);

// A picture stretched over the whole map.
struct Mask {
  std::int32_t width = 0, depth = 0;
  std::vector<bool> set;  // in rows from the north-west
};
Touched paint_mask(sim::Terrain& terrain, const Mask& mask, const Paint& paint, Symmetry symmetry);

struct PaintRule {
  Paint paint;
  sim::Percent cover{100};  // under 100, about this share of the ground is painted, in patches
  sim::Length patch_size = sim::metres(120);
};

// Applies each rule to the whole map in turn, so later rules win.
Touched paint_by_rules(sim::Terrain& terrain, std::span<const PaintRule> rules, std::uint64_t seed,
                       Symmetry symmetry);

}  // namespace sandtable::project

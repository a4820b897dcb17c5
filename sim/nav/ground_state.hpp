#pragma once

#include <span>
#include <vector>

#include "sim/scenario/scenario.hpp"

namespace sandtable::sim {

// A surface laid during the match.
struct SurfaceChange {
  CellRect cells;
  std::uint32_t surface = 0;
  Ticks until = never;
  bool operator==(const SurfaceChange&) const = default;
};

// The scenario's terrain as it is now: with the surfaces laid and the structures standing.
class GroundState {
 public:
  GroundState(const Terrain& terrain, std::span<const SurfaceRules> rules);

  [[nodiscard]] const Terrain& terrain() const { return terrain_; }
  [[nodiscard]] const std::vector<SurfaceIndex>& surfaces() const {
    return surfaces_.empty() ? terrain_.surfaces : surfaces_;
  }
  [[nodiscard]] bool is_level(SurfaceIndex surface) const { return level_[surface]; }
  [[nodiscard]] bool built_on(std::size_t cell_index) const {
    return !structures_on_.empty() && structures_on_[cell_index] != 0;
  }

  // Each takes the whole list, does only the work of its difference from the last one, and
  // returns the cells that may have changed. So a tick and a restored snapshot share one path.
  std::vector<CellRect> set_surface_changes(std::span<const SurfaceChange> changes);
  std::vector<CellRect> set_footprints(std::vector<CellRect> footprints);

 private:
  const Terrain& terrain_;
  std::array<bool, limits::surfaces> level_{};
  std::vector<SurfaceChange> changes_;
  std::vector<CellRect> footprints_;  // sorted
  // Both stay empty until they are needed.
  std::vector<SurfaceIndex> surfaces_;
  std::vector<std::uint32_t> structures_on_;
};

}  // namespace sandtable::sim

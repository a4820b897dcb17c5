#pragma once

#include <unordered_map>
#include <vector>

#include "sim/fog/knowledge.hpp"
#include "sim/fog/sight.hpp"
#include "sim/math/parallel.hpp"
#include "sim/nav/ground_state.hpp"
#include "sim/world/state.hpp"

namespace sandtable::sim {

// What one unit adds to its side's sight.
struct Lookout {
  Point at;
  Length sight;
  SideIndex side = 0;
  bool sees_over = false;  // nothing blocks it
};

// Draws each side's fog of war into the state. Only the tiles whose viewers have changed cell,
// come or gone are drawn again.
class Fog {
 public:
  static constexpr Ticks period{5};

  Fog(const Scenario& scenario, const GroundState& ground, Length farthest_sight);

  // Fog cells are terrain cells unless those are tiny beside the longest sight.
  [[nodiscard]] Cell cell_at(Point point) const {
    return {point.x.raw / cell_size_.raw, point.z.raw / cell_size_.raw};
  }
  // No lookout sees farther.
  [[nodiscard]] Length widest_view() const;
  [[nodiscard]] std::size_t sides() const { return sides_; }

  [[nodiscard]] Knowledge knowledge(const State& state, SideIndex side, Cell cell) const;
  [[nodiscard]] FogMap map(const State& state, SideIndex side) const;
  // A bit for each side that sees the cell, or any of the terrain cells.
  [[nodiscard]] std::uint16_t sides_seeing(const State& state, Cell cell) const {
    std::uint64_t seen = 0;
    for (std::size_t side = 0; side < sides_; ++side) {
      seen |= (state.fog_visible[word_index(side, cell)] >> (cell.x % tile_cells) & 1) << side;
    }
    return static_cast<std::uint16_t>(seen);
  }
  [[nodiscard]] std::uint16_t sides_seeing(const State& state, CellRect terrain_cells) const;

  void allocate(State& state) const;
  void share_explored(State& state, SideIndex from, SideIndex to) const;
  // Takes up new surfaces on these terrain cells. Says whether what blocks sight has changed.
  bool update_blockers(CellRect terrain_cells);
  void redraw(State& state, std::span<const Lookout> lookouts, const ParallelFor& parallel_for);

 private:
  struct Eye {
    std::uint16_t x, z;
    std::uint16_t radius;
    std::uint16_t flies;
  };
  struct Viewer {
    Eye eye;
    const View* view;
  };
  struct CastView {
    View view;
    std::uint32_t last_redraw = 0;
  };

  [[nodiscard]] std::size_t tile_count() const {
    return static_cast<std::size_t>(tile_columns_) * tile_rows_;
  }
  [[nodiscard]] std::size_t word_index(std::size_t side, Cell cell) const {
    const auto x = static_cast<std::size_t>(cell.x);
    const auto z = static_cast<std::size_t>(cell.z);
    const std::size_t tile = z / tile_cells * tile_columns_ + x / tile_cells;
    return (side * tile_count() + tile) * tile_cells + z % tile_cells;
  }
  [[nodiscard]] CellRect fog_cells(CellRect terrain_cells) const;
  [[nodiscard]] const View& open_view(Eye eye);
  [[nodiscard]] const View& view_of(Eye eye);
  void gather_viewers(std::span<const Lookout> lookouts);
  void forget_old_views();
  void draw_tile(State& state, std::size_t tile) const;

  const Scenario& scenario_;
  const GroundState& ground_;
  std::int32_t scale_;  // terrain cells across a fog cell
  Length cell_size_;
  CellRect cells_;
  std::int32_t tile_columns_, tile_rows_;
  std::size_t sides_ = 0;
  Blockers blockers_;
  std::vector<std::vector<View>> open_views_;  // by radius and place in a tile; made when needed
  // By eye. A view depends only on the blockers, so what is remembered never changes a result.
  std::unordered_map<std::uint64_t, CastView> cast_views_;
  std::vector<std::pair<Eye, View*>> uncast_;
  std::size_t cast_words_ = 0, forget_above_ = 0;
  std::uint32_t redraws_ = 0;
  std::vector<std::vector<Viewer>> viewers_;  // by side and tile
};

}  // namespace sandtable::sim

#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sim/math/units.hpp"

// Sight in fog cells. The fog is kept in square tiles, with one word for each row of a tile.
namespace sandtable::sim {

inline constexpr int tile_shift = 6;
inline constexpr std::int32_t tile_cells = 1 << tile_shift;
using Tile = std::array<std::uint64_t, tile_cells>;

// The cells that an eye sees: for each column of tiles that they reach, a word for each row.
class View {
 public:
  View() = default;
  // All the cells within `radius`.
  View(std::int32_t eye_x, std::int32_t radius);

  // The same view serves any eye that is as far from its tile's west edge.
  void stamp(Cell eye, Cell corner, Tile& tile) const;
  [[nodiscard]] std::size_t words() const { return words_.size(); }

 private:
  friend class Blockers;

  [[nodiscard]] std::int32_t rows() const { return 2 * radius_ + 1; }
  [[nodiscard]] std::int32_t first_column(Cell eye) const {
    return (eye.x - radius_) >> tile_shift;
  }

  std::int32_t radius_ = 0;
  std::vector<std::uint64_t> words_;
};

// The cells that block sight.
class Blockers {
 public:
  Blockers(std::int32_t tile_columns, std::int32_t tile_rows);

  // Says whether that was a change.
  bool set(Cell cell, bool blocks);
  [[nodiscard]] bool any_in(CellRect cells) const;

  // What an eye sees of `open`, its view of open ground: each cell whose centre no blocker hides,
  // and the blockers next to those.
  [[nodiscard]] View cast(Cell eye, const View& open) const;

 private:
  [[nodiscard]] std::uint64_t word(std::int32_t column, std::int32_t z) const {
    return words_[static_cast<std::size_t>(z) * columns_ + column];
  }
  // The first cell of row `z` from `x` on whose bit equals `blocks`, or `end`.
  [[nodiscard]] std::int32_t find(std::int32_t z, std::int32_t x, std::int32_t end,
                                  bool blocks) const;

  std::int32_t columns_, rows_;
  std::vector<std::uint64_t> words_;
  std::vector<std::uint16_t> count_in_tile_;
};

}  // namespace sandtable::sim

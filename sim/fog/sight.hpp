#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sim/math/units.hpp"

// Sight in fog cells. The fog is kept in square tiles, with one word for each row of a tile.
namespace sandtable::sim {

inline constexpr std::int32_t tile_cells = 64;
using Tile = std::array<std::uint64_t, tile_cells>;

// The cells within a radius, ready to be stamped at any offset from a tile.
class Disc {
 public:
  Disc() = default;
  explicit Disc(std::int32_t radius);

  [[nodiscard]] std::int32_t radius() const { return radius_; }
  // Adds the disc around `centre`, which is counted from the tile's corner and may lie outside.
  void stamp(Cell centre, Tile& tile) const;

 private:
  std::int32_t radius_ = 0;
  std::vector<std::uint64_t> rows_;  // for each offset, 2 * radius + 1 of them
};

// The cells that block sight.
class Blockers {
 public:
  Blockers(std::int32_t tile_columns, std::int32_t tile_rows);

  // Says whether that was a change.
  bool set(Cell cell, bool blocks);
  // May be true when only the tiles around `cells` have some.
  [[nodiscard]] bool any_near(CellRect cells) const;

  // Adds what an eye at `eye` sees of the tile whose corner is `corner`: each cell of the disc
  // whose centre no blocker hides, and the blockers next to those.
  void cast(Cell eye, const Disc& disc, Cell corner, Tile& tile) const;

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

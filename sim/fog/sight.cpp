#include "sim/fog/sight.hpp"

#include <algorithm>
#include <bit>

#include "sim/math/geometry.hpp"

namespace sandtable::sim {
namespace {

// The bits from `first` to `last`, of those that a word has.
std::uint64_t bits(std::int64_t first, std::int64_t last) {
  first = std::max<std::int64_t>(first, 0);
  last = std::min<std::int64_t>(last, tile_cells - 1);
  if (first > last) return 0;
  return (~std::uint64_t{0} << first) & (~std::uint64_t{0} >> (tile_cells - 1 - last));
}

// Rays are told apart by their slope: cells east for each row away from the eye.
constexpr int slope_bits = 16;
constexpr std::int32_t flattest = 1 << 28;

std::int32_t slope(std::int32_t half_cells_east, std::int32_t half_rows) {
  return half_cells_east * (1 << slope_bits) / half_rows;
}

// The rays that nothing has stopped yet, as sorted ranges of slope.
class Beams {
 public:
  struct Beam {
    std::int32_t west, east;
  };

  Beams(std::int32_t west, std::int32_t east) { beams_[0] = {west, east}; }

  [[nodiscard]] const Beam* begin() const { return beams_.data(); }
  [[nodiscard]] const Beam* end() const { return beams_.data() + count_; }

  // Stops the rays that touch the cells from `first` to `last` east of the eye, between
  // `half_rows` half rows away and one more.
  void block(std::int32_t first, std::int32_t last, std::int32_t half_rows) {
    const std::int32_t west = slope(2 * first - 1, half_rows + (first > 0 ? 1 : 0));
    const std::int32_t east = slope(2 * last + 1, half_rows + (last < 0 ? 1 : 0));
    for (std::size_t i = count_; i > 0 && beams_[i - 1].east >= west; --i) {
      const Beam beam = beams_[i - 1];
      if (beam.west > east) continue;
      const bool west_part = beam.west < west;
      const bool east_part = beam.east > east;
      Beam* const place = &beams_[i - 1];
      if (west_part && east_part) {
        std::copy_backward(place, beams_.data() + count_, beams_.data() + count_ + 1);
        ++count_;
        place[1].west = east + 1;
      }
      if (west_part) {
        place->east = west - 1;
      } else if (east_part) {
        place->west = east + 1;
      } else {
        std::copy(place + 1, beams_.data() + count_--, place);
      }
    }
  }

 private:
  // Each shadow is at least a cell wide where it is cast, which bounds the gaps between them.
  std::array<Beam, 1024> beams_;
  std::size_t count_ = 1;
};

}  // namespace

View::View(std::int32_t eye_x, std::int32_t radius) : radius_(radius) {
  for (std::int32_t west = first_column({eye_x, 0}) * tile_cells; west <= eye_x + radius;
       west += tile_cells) {
    for (std::int32_t z = -radius; z <= radius; ++z) {
      const std::int64_t half = square_root(radius * radius + radius - z * z);
      words_.push_back(bits(eye_x - west - half, eye_x - west + half));
    }
  }
}

void View::stamp(Cell eye, Cell corner, Tile& tile) const {
  const std::int32_t top = std::max(corner.z, eye.z - radius_);
  const std::int32_t count = std::min(corner.z + tile_cells, eye.z + radius_ + 1) - top;
  const std::int32_t column = (corner.x >> tile_shift) - first_column(eye);
  const std::uint64_t* __restrict source = &words_[column * rows() + top - eye.z + radius_];
  std::uint64_t* __restrict target = &tile[top - corner.z];
  for (std::int32_t z = 0; z < count; ++z) target[z] |= source[z];
}

Blockers::Blockers(std::int32_t tile_columns, std::int32_t tile_rows)
    : columns_(tile_columns),
      rows_(tile_rows),
      words_(static_cast<std::size_t>(tile_columns) * tile_rows * tile_cells),
      count_in_tile_(static_cast<std::size_t>(tile_columns) * tile_rows) {}

bool Blockers::set(Cell cell, bool blocks) {
  std::uint64_t& row = words_[static_cast<std::size_t>(cell.z) * columns_ + cell.x / tile_cells];
  const std::uint64_t bit = std::uint64_t{1} << (cell.x % tile_cells);
  if (((row & bit) != 0) == blocks) return false;
  row ^= bit;
  std::uint16_t& count = count_in_tile_[cell.z / tile_cells * columns_ + cell.x / tile_cells];
  count = static_cast<std::uint16_t>(count + (blocks ? 1 : -1));
  return true;
}

bool Blockers::any_in(CellRect cells) const {
  cells = cells.clipped({0, 0, columns_ * tile_cells, rows_ * tile_cells});
  for (std::int32_t z = cells.z0 >> tile_shift; z * tile_cells < cells.z1; ++z) {
    for (std::int32_t x = cells.x0 >> tile_shift; x * tile_cells < cells.x1; ++x) {
      if (count_in_tile_[z * columns_ + x] == 0) continue;
      const std::uint64_t mask = bits(cells.x0 - x * tile_cells, cells.x1 - 1 - x * tile_cells);
      const std::int32_t end = std::min(cells.z1, (z + 1) * tile_cells);
      for (std::int32_t row = std::max(cells.z0, z * tile_cells); row < end; ++row) {
        if ((word(x, row) & mask) != 0) return true;
      }
    }
  }
  return false;
}

std::int32_t Blockers::find(std::int32_t z, std::int32_t x, std::int32_t end, bool blocks) const {
  for (; x < end; x = (x / tile_cells + 1) * tile_cells) {
    const std::uint64_t row = word(x / tile_cells, z);
    const std::uint64_t rest = (blocks ? row : ~row) >> (x % tile_cells);
    if (rest != 0) return std::min(end, x + std::countr_zero(rest));
  }
  return end;
}

View Blockers::cast(Cell eye, const View& open) const {
  const std::int32_t radius = open.radius_;
  const std::int32_t first = std::max(0, eye.x - radius);
  const std::int32_t end = std::min(columns_ * tile_cells, eye.x + radius + 1);
  View view = open;
  std::ranges::fill(view.words_, 0);
  // Lights the cells from `west` to `east` of the eye in row `z`, and the blockers beside them
  // and in row `beyond`.
  const auto light = [&](std::int32_t z, std::int64_t west, std::int64_t east,
                         std::int32_t beyond) {
    const bool beyond_counts =
        std::abs(beyond - eye.z) <= radius && beyond >= 0 && beyond < rows_ * tile_cells;
    for (std::int32_t column = first >> tile_shift; column * tile_cells < end; ++column) {
      const std::int32_t origin = eye.x - column * tile_cells;
      std::uint64_t* const lit =
          &view.words_[(column - view.first_column(eye)) * view.rows() + radius];
      const std::uint64_t span = bits(origin + west, origin + east);
      lit[z - eye.z] |= span | (bits(origin + west - 1, origin + east + 1) & word(column, z));
      if (beyond_counts) lit[beyond - eye.z] |= span & word(column, beyond);
    }
  };

  const std::int32_t east_wall = find(eye.z, eye.x + 1, end, true);
  std::int32_t west_wall = first - 1;
  for (std::int32_t x = find(eye.z, first, eye.x, true); x < eye.x;
       x = find(eye.z, x + 1, eye.x, true)) {
    west_wall = x;
  }
  for (const std::int32_t away : {-1, 1}) {
    light(eye.z, west_wall + 1 - eye.x, east_wall - 1 - eye.x, eye.z + away);
    Beams beams(west_wall < first ? -flattest : slope(2 * (west_wall - eye.x) + 1, 1) + 1,
                east_wall == end ? flattest : slope(2 * (east_wall - eye.x) - 1, 1) - 1);
    const std::int32_t depth = std::min(radius, away < 0 ? eye.z : rows_ * tile_cells - 1 - eye.z);
    for (std::int32_t rows = 1; rows <= depth && beams.begin() != beams.end(); ++rows) {
      const std::int32_t z = eye.z + rows * away;
      const std::int32_t first_blocker = find(z, first, end, true);
      const auto cross_half_of_row = [&](std::int32_t half_rows) {
        for (std::int32_t x = first_blocker; x < end;) {
          const std::int32_t run_end = find(z, x, end, false);
          beams.block(x - eye.x, run_end - 1 - eye.x, half_rows);
          x = find(z, run_end, end, true);
        }
      };
      cross_half_of_row(2 * rows - 1);
      for (const auto& beam : beams) {
        const std::int64_t west = -(-std::int64_t{beam.west} * rows >> slope_bits);
        const std::int64_t east = std::int64_t{beam.east} * rows >> slope_bits;
        if (west <= east) light(z, west, east, z + away);
      }
      cross_half_of_row(2 * rows);
    }
  }

  for (std::size_t index = 0; index < view.words_.size(); ++index)
    view.words_[index] &= open.words_[index];
  return view;
}

}  // namespace sandtable::sim

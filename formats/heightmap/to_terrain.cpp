#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/base/measures.hpp"
#include "formats/heightmap/heightmap.hpp"
#include "sim/scenario/limits.hpp"

namespace sandtable::formats {
namespace {

struct Grid {
  std::int32_t width = 0, depth = 0;
  std::vector<float> values;

  // Off the grid, the nearest value on it.
  [[nodiscard]] float at(std::int32_t x, std::int32_t z) const {
    return values[index(std::clamp(x, 0, width - 1), std::clamp(z, 0, depth - 1))];
  }
  [[nodiscard]] std::size_t index(std::int32_t x, std::int32_t z) const {
    return static_cast<std::size_t>(z) * width + x;
  }
};

sim::CellRect window_of(const Heightmap& heightmap, const HeightImport& options) {
  return options.crop.value_or(sim::CellRect{0, 0, heightmap.size.width, heightmap.size.depth});
}

Grid cropped(const Heightmap& heightmap, sim::CellRect window) {
  Grid grid{window.width(), window.depth()};
  grid.values.reserve(grid.index(0, grid.depth));
  for (std::int64_t z = window.z0; z < window.z1; ++z) {
    const auto row = heightmap.samples.begin() + z * heightmap.size.width;
    grid.values.insert(grid.values.end(), row + window.x0, row + window.x1);
  }
  return grid;
}

template <class Visit>
void each_neighbour(const Grid& grid, sim::Cell at, Visit visit) {
  const auto around = sim::CellRect{at.x, at.z, at.x + 1, at.z + 1}.grown(1).clipped(
      {0, 0, grid.width, grid.depth});
  for (std::int32_t z = around.z0; z < around.z1; ++z) {
    for (std::int32_t x = around.x0; x < around.x1; ++x) visit(sim::Cell{x, z}, grid.index(x, z));
  }
}

// NaN if no neighbour is known.
float mean_of_known_neighbours(const Grid& grid, sim::Cell at) {
  float sum = 0, count = 0;
  each_neighbour(grid, at, [&](sim::Cell, std::size_t index) {
    if (std::isnan(grid.values[index])) return;
    sum += grid.values[index];
    ++count;
  });
  return count > 0 ? sum / count : NAN;
}

// Fills each void from its rim inwards, a ring at a time, so no filled value is beyond its rim's.
void fill_voids(Grid& grid) {
  std::vector<bool> queued(grid.values.size());
  std::vector<sim::Cell> ring;
  const auto queue_voids_around = [&](sim::Cell known) {
    each_neighbour(grid, known, [&](sim::Cell cell, std::size_t index) {
      if (queued[index] || !std::isnan(grid.values[index])) return;
      queued[index] = true;
      ring.push_back(cell);
    });
  };
  for (std::int32_t z = 0; z < grid.depth; ++z) {
    for (std::int32_t x = 0; x < grid.width; ++x) {
      if (!std::isnan(grid.at(x, z))) queue_voids_around({x, z});
    }
  }
  while (!ring.empty()) {
    const std::vector<sim::Cell> filling = std::exchange(ring, {});
    std::vector<float> means(filling.size());
    std::ranges::transform(filling, means.begin(),
                           [&](sim::Cell cell) { return mean_of_known_neighbours(grid, cell); });
    for (std::size_t at = 0; at < filling.size(); ++at) {
      grid.values[grid.index(filling[at].x, filling[at].z)] = means[at];
      queue_voids_around(filling[at]);
    }
  }
}

// Blurs repeatedly, while holding each value to the level that it was rounded to.
void smooth_levels(Grid& grid) {
  const std::vector<float> levels = grid.values;
  std::vector<float> blurred(levels.size());
  for (int pass = 0; pass < 12; ++pass) {
    for (std::int32_t z = 0; z < grid.depth; ++z) {
      for (std::int32_t x = 0; x < grid.width; ++x) {
        const float around =
            grid.at(x - 1, z) + grid.at(x + 1, z) + grid.at(x, z - 1) + grid.at(x, z + 1);
        const float level = levels[grid.index(x, z)];
        blurred[grid.index(x, z)] =
            std::clamp((around + grid.at(x, z)) / 5, level - 0.5F, level + 0.5F);
      }
    }
    grid.values.swap(blurred);
  }
}

double catmull_rom(double offset) {
  const double far = std::abs(offset);
  if (far < 1) return (1.5 * far - 2.5) * far * far + 1;
  return far < 2 ? ((-0.5 * far + 2.5) * far - 4) * far + 2 : 0;
}

// Resamples each row to `count` values, ends on ends, and writes it as a column. The filter widens
// when it shrinks a row, so that fine detail does not alias.
Grid resampled_and_transposed(const Grid& grid, std::int32_t count) {
  Grid out{grid.depth, count, std::vector<float>(static_cast<std::size_t>(grid.depth) * count)};
  const double step = (grid.width - 1.0) / (count - 1);
  const double scale = std::max(step, 1.0);
  std::vector<double> weights(static_cast<std::size_t>(4 * scale) + 2);
  for (std::int32_t x = 0; x < count; ++x) {
    const auto first = static_cast<std::int32_t>(std::floor(x * step - 2 * scale));
    double total = 0;
    for (std::int32_t tap = 0; tap < std::ssize(weights); ++tap) {
      total += weights[tap] = catmull_rom((first + tap - x * step) / scale);
    }
    for (std::int32_t z = 0; z < grid.depth; ++z) {
      double sum = 0;
      for (std::int32_t tap = 0; tap < std::ssize(weights); ++tap) {
        sum += weights[tap] * grid.at(first + tap, z);
      }
      out.values[out.index(z, x)] = static_cast<float>(sum / total);
    }
  }
  return out;
}

Result<> check_size(const Heightmap& heightmap, const HeightImport& options) {
  const sim::CellRect window = window_of(heightmap, options);
  const GridSize size = heightmap.size;
  if (window.empty() || window != window.clipped({0, 0, size.width, size.depth})) {
    return fail("--crop must lie within the file's {} x {} samples", size.width, size.depth);
  }
  if (window.width() < 2 || window.depth() < 2) {
    return fail("a map needs at least 2 x 2 samples, not {} x {}", window.width(), window.depth());
  }
  const GridSize cells = imported_cells(heightmap, options);
  const std::int32_t longest = std::max(cells.width, cells.depth);
  if (std::min(cells.width, cells.depth) < 1 || longest > sim::limits::map_cells) {
    return fail("{} x {} cells is outside the limit of 1 to {} each way; crop or resample it",
                cells.width, cells.depth, sim::limits::map_cells);
  }
  if (options.cell_size < sim::limits::smallest_cell ||
      options.cell_size > sim::limits::largest_cell) {
    return fail("the cell size (--cell) must be from {} to {} m",
                to_metres(sim::limits::smallest_cell), to_metres(sim::limits::largest_cell));
  }
  const double extent = to_metres(options.cell_size) * longest;
  if (extent > to_metres(sim::limits::map_extent)) {
    return fail("the map would be {} km across, past the limit of {} km", extent / 1000,
                to_metres(sim::limits::map_extent) / 1000);
  }
  return {};
}

}  // namespace

GridSize imported_cells(const Heightmap& heightmap, const HeightImport& options) {
  if (options.cells) return *options.cells;
  const sim::CellRect window = window_of(heightmap, options);
  GridSize cells{window.width() - 1, window.depth() - 1};
  if (options.correct_aspect && heightmap.spacing) {
    const double true_width = cells.width * heightmap.spacing->east / heightmap.spacing->south;
    cells.width = static_cast<std::int32_t>(std::lround(std::clamp(true_width, 1.0, 1e9)));
  }
  return cells;
}

Result<ImportedTerrain> to_terrain(const Heightmap& heightmap, const HeightImport& options) {
  if (const Result<> fits = check_size(heightmap, options); !fits) return failure(fits);
  if (heightmap.top_level && !(options.range.low < options.range.high)) {
    return fail("the range (--range LOW HIGH) must rise, but runs from {} to {}", options.range.low,
                options.range.high);
  }
  Grid grid = cropped(heightmap, window_of(heightmap, options));
  const auto no_data = static_cast<std::size_t>(
      std::ranges::count_if(grid.values, [](float value) { return std::isnan(value); }));
  if (no_data == grid.values.size()) return fail("every sample is marked as having no data");
  if (no_data > 0) fill_voids(grid);
  if (options.smooth) smooth_levels(grid);
  const GridSize cells = imported_cells(heightmap, options);
  if (cells != GridSize{grid.width - 1, grid.depth - 1}) {
    grid = resampled_and_transposed(grid, cells.width + 1);
    grid = resampled_and_transposed(grid, cells.depth + 1);
  }

  const HeightRange range = heightmap.top_level ? options.range : HeightRange{0, 1};
  const double per_level = (range.high - range.low) / heightmap.top_level.value_or(1);
  sim::Terrain terrain = sim::Terrain::flat(cells.width, cells.depth, options.cell_size);
  for (std::size_t index = 0; index < grid.values.size(); ++index) {
    const double height = (range.low + grid.values[index] * per_level) * options.vertical_scale;
    if (!(std::abs(height) <= to_metres(sim::limits::height))) {
      return fail("a height of {:g} m is past the limit of {} m either side of zero", height,
                  to_metres(sim::limits::height));
    }
    terrain.heights[index] = from_metres(height);
  }
  return ImportedTerrain{std::move(terrain), no_data};
}

}  // namespace sandtable::formats

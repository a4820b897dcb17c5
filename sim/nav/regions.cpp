#include "sim/nav/regions.hpp"

#include <limits>
#include <numeric>

namespace sandtable::sim {
namespace {

constexpr std::int32_t stride = Regions::sector_cells + 3;
constexpr std::uint8_t unlabelled = 254;
constexpr std::uint8_t wall = 255;

// A sector's cells with a wall around them.
using Labels = std::array<std::uint8_t, static_cast<std::size_t>(stride) * stride>;

std::size_t local_index(CellRect cells, Cell cell) {
  return (cell.z - cells.z0 + 1) * stride + cell.x - cells.x0 + 1;
}

// No move cuts a corner, so four neighbours give the same regions as eight.
std::uint8_t label_regions(Labels& labels) {
  std::array<std::uint16_t, std::tuple_size_v<Labels>> stack;
  std::uint8_t count = 0;
  for (std::size_t seed = 0; seed < labels.size(); ++seed) {
    if (labels[seed] != unlabelled) continue;
    std::size_t size = 0;
    const auto claim = [&](std::size_t cell) {
      if (labels[cell] != unlabelled) return;
      labels[cell] = count;
      stack[size++] = static_cast<std::uint16_t>(cell);
    };
    claim(seed);
    while (size > 0) {
      const std::size_t cell = stack[--size];
      for (const std::size_t next : {cell - 1, cell + 1, cell - stride, cell + stride}) claim(next);
    }
    ++count;
  }
  return count;
}

std::int32_t sectors_across(std::int32_t cells) {
  return std::max(1, (cells + Regions::sector_cells - 2) / Regions::sector_cells);
}

std::int64_t squared_cells(Cell a, Cell b) {
  return std::int64_t{a.x - b.x} * (a.x - b.x) + std::int64_t{a.z - b.z} * (a.z - b.z);
}

template <class Visit>
void for_each_in_ring(Cell centre, std::int32_t ring, CellRect bounds, Visit visit) {
  const CellRect box = only(centre).grown(ring).clipped(bounds);
  for (std::int32_t z = box.z0; z < box.z1; ++z) {
    const std::int32_t step = std::abs(z - centre.z) == ring ? 1 : 2 * ring;
    for (std::int32_t x = centre.x - ring; x <= centre.x + ring; x += step) {
      if (box.contains({x, z})) visit(Cell{x, z});
    }
  }
}

}  // namespace

Regions::Regions(const CostGrid& grid)
    : grid_(grid),
      columns_(sectors_across(grid.cells().x1)),
      rows_(sectors_across(grid.cells().z1)),
      sectors_(static_cast<std::size_t>(columns_) * rows_),
      labels_(static_cast<std::size_t>(grid.cells().x1) * grid.cells().z1, wall) {}

CellRect Regions::cells_of(Cell sector) const {
  const Cell first{sector.x * sector_cells, sector.z * sector_cells};
  return CellRect{first.x, first.z, first.x + sector_cells + 1, first.z + sector_cells + 1}.clipped(
      grid_.cells());
}

CellRect Regions::sectors_around(CellRect cells) const {
  const CellRect touched = cells.grown(1).clipped(grid_.cells());
  const Cell first = sector_of({touched.x0, touched.z0});
  const Cell last = sector_of({touched.x1 - 1, touched.z1 - 1});
  return {first.x, first.z, last.x + 1, last.z + 1};
}

void Regions::repair(std::span<const Cell> sectors, const ParallelFor& parallel_for) {
  parallel_for(sectors.size(), [&](std::size_t index) { survey(sectors[index]); });
  for (const Cell sector : sectors) {
    for (const Gate& gate : gates_of(sector)) {
      gate_id_limit_ = std::max<std::size_t>(gate_id_limit_, gate.id + 1);
    }
  }
  join_islands();
}

void Regions::survey(Cell sector) {
  const CellRect cells = cells_of(sector);
  Sector& surveyed = sectors_[index(sector)];
  const StepCost first_cost = grid_.at({cells.x0, cells.z0});
  Labels labels;
  labels.fill(wall);
  bool even = true;
  bool open = true;
  for (std::int32_t z = cells.z0; z < cells.z1; ++z) {
    const StepCost* costs = grid_.address({cells.x0, z});
    std::uint8_t* row = &labels[local_index(cells, {cells.x0, z})];
    for (std::int32_t x = 0; x < cells.width(); ++x) {
      row[x] = costs[x] == blocked ? wall : unlabelled;
      even &= costs[x] == first_cost;
      open &= costs[x] != blocked;
    }
  }
  if (open) labels.fill(0);
  surveyed.even = even && open;
  surveyed.islands.assign(open ? 1 : label_regions(labels), no_island);

  // The east and south border lines are at home in the next sectors, if there are any.
  const std::int32_t home_width = cells.width() - (sector.x + 1 < columns_ ? 1 : 0);
  const std::int32_t home_end = cells.z1 - (sector.z + 1 < rows_ ? 1 : 0);
  for (std::int32_t z = cells.z0; z < home_end; ++z) {
    std::copy_n(&labels[local_index(cells, {cells.x0, z})], home_width,
                &labels_[static_cast<std::size_t>(z) * grid_.cells().x1 + cells.x0]);
  }

  surveyed.gates.clear();
  if (sector.x > 0) add_gates(surveyed, sector, false, 1);
  if (sector.z > 0) add_gates(surveyed, sector, true, 1);
  if (sector.x + 1 < columns_) add_gates(surveyed, {sector.x + 1, sector.z}, false, 0);
  if (sector.z + 1 < rows_) add_gates(surveyed, {sector.x, sector.z + 1}, true, 0);
  for (Gate& gate : surveyed.gates) gate.region = labels[local_index(cells, gate.cell)];
}

// A stretch's gate is its cheapest cell, so that routes find roads; the most central of those.
void Regions::add_gates(Sector& sector, Cell owner, bool north_border, std::uint8_t side) const {
  const CellRect cells = cells_of(owner);
  const std::int32_t count = north_border ? cells.width() : cells.depth();
  const auto cell = [&](std::int32_t along) {
    return north_border ? Cell{cells.x0 + along, cells.z0} : Cell{cells.x0, cells.z0 + along};
  };
  auto id = static_cast<GateId>(index(owner) * 2 + (north_border ? 1 : 0));
  for (std::int32_t begin = 0; begin < count; ++begin) {
    if (grid_.at(cell(begin)) == blocked) continue;
    std::int32_t end = begin;
    while (end < count && grid_.at(cell(end)) != blocked) ++end;
    // One step of cost weighs as much as a cell and a half of distance from the middle.
    const auto badness = [&](std::int32_t along) {
      return 3 * grid_.at(cell(along)) + std::abs(2 * along - (begin + end - 1));
    };
    std::int32_t best = begin;
    for (std::int32_t along = begin; along < end; ++along) {
      if (badness(along) < badness(best)) best = along;
    }
    sector.gates.push_back({.id = id, .cell = cell(best), .side = side});
    id += static_cast<GateId>(sectors_.size() * 2);
    begin = end;
  }
}

void Regions::join_islands() {
  Island count = 1;
  for (Sector& sector : sectors_) {
    for (Island& island : sector.islands) island = count++;
  }
  std::vector<Island> parent(count);
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](Island island) {
    while (parent[island] != island) island = parent[island] = parent[parent[island]];
    return island;
  };
  std::vector<Island> first_met(gate_id_limit_, no_island);
  for (const Sector& sector : sectors_) {
    for (const Gate& gate : sector.gates) {
      const Island island = sector.islands[gate.region];
      if (first_met[gate.id] == no_island) first_met[gate.id] = island;
      parent[root(island)] = root(first_met[gate.id]);
    }
  }
  for (Sector& sector : sectors_) {
    for (Island& island : sector.islands) island = root(island);
  }
}

std::uint32_t Regions::region_of(Cell cell) const {
  return static_cast<std::uint32_t>(index(sector_of(cell)) << 8 | label(cell));
}

Island Regions::island_of(Cell cell) const {
  return grid_.at(cell) == blocked ? no_island : at(sector_of(cell)).islands[label(cell)];
}

std::optional<Cell> Regions::nearest(Cell to, Island island) const {
  const auto wanted = [island](Island found) {
    return island == no_island ? found != no_island : found == island;
  };
  std::optional<Cell> best;
  std::int64_t best_distance = std::numeric_limits<std::int64_t>::max();
  const auto search = [&](Cell sector) {
    const CellRect cells = cells_of(sector);
    const Cell closest{std::clamp(to.x, cells.x0, cells.x1 - 1),
                       std::clamp(to.z, cells.z0, cells.z1 - 1)};
    if (squared_cells(closest, to) >= best_distance) return;
    if (std::ranges::none_of(at(sector).islands, wanted)) return;
    for (std::int32_t z = cells.z0; z < cells.z1; ++z) {
      for (std::int32_t x = cells.x0; x < cells.x1; ++x) {
        const std::int64_t distance = squared_cells({x, z}, to);
        if (distance >= best_distance || !wanted(island_of({x, z}))) continue;
        best = Cell{x, z};
        best_distance = distance;
      }
    }
  };
  for (std::int32_t ring = 0; ring < std::max(columns_, rows_); ++ring) {
    const std::int64_t at_least = std::max(0, ring - 1) * sector_cells;
    if (at_least * at_least >= best_distance) break;
    for_each_in_ring(sector_of(to), ring, sectors(), search);
  }
  return best;
}

}  // namespace sandtable::sim
